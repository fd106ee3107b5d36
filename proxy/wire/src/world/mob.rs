//! What each kind of mob needs in order to look as it should. The client draws a mob from state
//! that the game's own server keeps up through the mob's AI, and ours have none.

use vestibule_model::{Appearance, EntityKind, ItemKind, Stance, entity, item};

use super::appearance::{Metadata, index::POSE, kind_of};
use crate::prelude::*;

const LIVING_FLAGS: u8 = 8;
const USING_ITEM: u8 = 1;

const MOB_FLAGS: u8 = 15;
const NO_AI: u8 = 1;
const AGGRESSIVE: u8 = 1 << 2;

/// The indices of state that only one kind has. They are the same in every version.
mod index {
    pub(super) const BEE_ANGRY_UNTIL: u8 = 19;
    pub(super) const BEE_FLAGS: u8 = 18;
    pub(super) const BLAZE_FLAGS: u8 = 16;
    pub(super) const CREAKING_ACTIVE: u8 = 17;
    pub(super) const CREEPER_SWELL: u8 = 16;
    pub(super) const ENDERMAN_SCREAMING: u8 = 17;
    pub(super) const FOX_FLAGS: u8 = 19;
    pub(super) const GHAST_CHARGING: u8 = 16;
    pub(super) const PILLAGER_CHARGING: u8 = 17;
    pub(super) const POLAR_BEAR_STANDING: u8 = 18;
    pub(super) const PUFFERFISH_PUFF: u8 = 17;
    pub(super) const SPELL: u8 = 17;
    pub(super) const VEX_FLAGS: u8 = 16;
    pub(super) const WOLF_ANGRY_UNTIL: u8 = 22;
}

mod pose {
    pub(super) const STANDING: u32 = 0;
    pub(super) const CROAKING: u32 = 8;
    pub(super) const USING_TONGUE: u32 = 9;
    pub(super) const ROARING: u32 = 11;
    pub(super) const SHOOTING: u32 = 16;
    pub(super) const INHALING: u32 = 17;
}

const BEE_ROLLING: u8 = 1 << 1;
const FOX_CROUCHING: u8 = 1 << 2;
const FOX_POUNCING: u8 = 1 << 4;
const FANGS_SPELL: u8 = 2;
/// A game time three years on.
const FAR_FUTURE: u32 = 2_000_000_000;
const FULLY_PUFFED: i32 = 2;

const LOWER_HEAD_EVENT: u8 = 58;
const RAISE_HEAD_EVENT: u8 = 59;

/// How the client must be told of a living mob's moves and attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MobTraits {
    /// What shows that it attacks.
    pub attack: MobAttack,
    movement: Movement,
}

/// What shows that a mob attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MobAttack {
    /// A swing, which moves only a model with a player's arms.
    Swing,
    /// An entity event that starts an animation of its own.
    Event,
    /// Its state in [`Stance::Striking`].
    Stance,
    /// The game has nothing for it, or too little, so it must be moved at its target.
    Lunge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Movement {
    Walks,
    /// It stretches as it leaves the ground, and squashes as it lands.
    Bounces,
    /// On the ground it would fold its wings.
    Flies,
}

impl MobTraits {
    /// `None` for what is not alive.
    pub fn of(look: &Appearance, protocol: &Protocol) -> Option<Self> {
        let kind = Some(kind_of(look, protocol)).filter(|kind| kind.is_living())?;
        let attack = match kind.name() {
            // Its arms stay on the crossbow.
            "pillager" if holds(look, item!("crossbow")) => MobAttack::Lunge,
            "enderman" | "giant" | "mannequin" => MobAttack::Swing,
            "creaking" | "hoglin" | "iron_golem" | "ravager" | "warden" | "zoglin" => {
                MobAttack::Event
            }
            "breeze" | "evoker" | "frog" | "ghast" | "illusioner" => MobAttack::Stance,
            _ if has_aggressive_pose(kind) => MobAttack::Swing,
            _ => MobAttack::Lunge,
        };
        let movement = match kind.name() {
            "magma_cube" | "slime" | "sulfur_cube" => Movement::Bounces,
            "bee" | "parrot" => Movement::Flies,
            _ => Movement::Walks,
        };
        Some(Self { attack, movement })
    }

    /// Whether to say that it is on the ground, with its feet at `y`.
    #[inline]
    pub fn is_on_ground(self, y: f64) -> bool {
        match self.movement {
            Movement::Walks => true,
            // The top of every block is at a whole sixteenth, so no block need be looked up.
            Movement::Bounces => (y * 16.0) as i64 as f64 == y * 16.0,
            Movement::Flies => false,
        }
    }
}

/// The nearest kind that a player can walk through. No team or flag stops the client from treating
/// a shulker or a boat as a block, or the top of a happy ghast as a floor.
pub(super) fn without_collision(kind: EntityKind) -> EntityKind {
    match kind.name() {
        "shulker" => entity!("guardian"),
        "happy_ghast" => entity!("ghast"),
        name if name.ends_with("_boat") || name.ends_with("_raft") => entity!("minecart"),
        _ => kind,
    }
}

/// Adds the metadata that shows a mob's stance. A kind always has the same indices.
pub(super) fn add_state(
    kind: EntityKind,
    look: &Appearance,
    entries: &mut Vec<(u8, Metadata<'_>)>,
) {
    use Metadata::{Bool, Byte, Int, Long, Pose};
    let hostile = look.stance != Stance::Calm;
    let (winding_up, striking) =
        (look.stance == Stance::WindingUp, look.stance == Stance::Striking);
    let attacking = winding_up || striking;
    let flag = |is_set: bool, flag: u8| u8::from(is_set) * flag;
    let angry_until = Long(if hostile { FAR_FUTURE } else { 0 });
    let pose = |wind_up, strike| match look.stance {
        Stance::WindingUp => (POSE, Pose(wind_up)),
        Stance::Striking => (POSE, Pose(strike)),
        _ => (POSE, Pose(pose::STANDING)),
    };

    if has_aggressive_pose(kind) {
        // A vindicator at rest folds its arms, and hides what it holds.
        let brandishes = kind.name() == "vindicator" && look.held.is_some();
        let draws = winding_up && (holds(look, item!("bow")) || holds(look, item!("crossbow")));
        // With its AI on, a piglin trembles as it does before it turns into a zombie.
        entries.push((MOB_FLAGS, Byte(NO_AI | flag(hostile || brandishes, AGGRESSIVE))));
        entries.push((LIVING_FLAGS, Byte(flag(draws, USING_ITEM))));
    }
    let own = match kind.name() {
        "bee" => {
            entries.push((index::BEE_FLAGS, Byte(flag(striking, BEE_ROLLING))));
            (index::BEE_ANGRY_UNTIL, angry_until)
        }
        "blaze" => (index::BLAZE_FLAGS, Byte(attacking.into())),
        "breeze" => pose(pose::INHALING, pose::SHOOTING),
        "creaking" => (index::CREAKING_ACTIVE, Bool(hostile)),
        "creeper" => (index::CREEPER_SWELL, Int(if winding_up { 1 } else { -1 })),
        "enderman" => (index::ENDERMAN_SCREAMING, Bool(attacking)),
        "evoker" | "illusioner" => (index::SPELL, Byte(flag(attacking, FANGS_SPELL))),
        "fox" => {
            (index::FOX_FLAGS, Byte(flag(winding_up, FOX_CROUCHING) | flag(striking, FOX_POUNCING)))
        }
        "frog" => pose(pose::CROAKING, pose::USING_TONGUE),
        "ghast" => (index::GHAST_CHARGING, Bool(attacking)),
        // It trembles too.
        "hoglin" => (MOB_FLAGS, Byte(NO_AI)),
        "pillager" => {
            (index::PILLAGER_CHARGING, Bool(winding_up && holds(look, item!("crossbow"))))
        }
        "polar_bear" => (index::POLAR_BEAR_STANDING, Bool(winding_up)),
        "pufferfish" => (index::PUFFERFISH_PUFF, Int(FULLY_PUFFED)),
        "vex" => (index::VEX_FLAGS, Byte(attacking.into())),
        "warden" => pose(pose::ROARING, pose::STANDING),
        "wolf" => (index::WOLF_ANGRY_UNTIL, angry_until),
        _ => return,
    };
    entries.push(own);
}

/// The entity event for a change of stance that no metadata shows.
pub(super) fn stance_event(
    kind: EntityKind,
    before: Option<&Appearance>,
    after: &Appearance,
) -> Option<u8> {
    let rams = |look: &Appearance| matches!(look.stance, Stance::WindingUp | Stance::Striking);
    let changes = before.is_some_and(rams) != rams(after) && kind.name() == "goat";
    changes.then(|| if rams(after) { LOWER_HEAD_EVENT } else { RAISE_HEAD_EVENT })
}

/// Whether the way that it holds its arms shows that it is aggressive.
fn has_aggressive_pose(kind: EntityKind) -> bool {
    matches!(
        kind.name(),
        "bogged"
            | "drowned"
            | "husk"
            | "illusioner"
            | "parched"
            | "piglin"
            | "piglin_brute"
            | "pillager"
            | "skeleton"
            | "stray"
            | "vindicator"
            | "wither_skeleton"
            | "zombie"
            | "zombie_villager"
            | "zombified_piglin"
    )
}

fn holds(look: &Appearance, kind: ItemKind) -> bool {
    look.held.as_ref().is_some_and(|item| item.kind == kind)
}
