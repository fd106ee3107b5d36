//! One of a stage's entities as a client has it. An invisible mob takes a second entity there, as
//! a label for its name.

use vestibule_api::glam::DVec3;
use vestibule_api::{Animation, Appearance, Entity, EntityId, Player, Shape, Stance, Text, entity};
use vestibule_model::Localize;
use vestibule_module::EntityExt;
use vestibule_wire::{MobAttack, MobTraits, Pose};

use super::Ids;
use crate::Out;

/// A client spreads each move of a living mob over this many ticks. So, as from the game's own
/// server, one move in as many ticks looks as smooth as one in each, and trails no further behind.
const STRIDE_TICKS: u8 = 3;
/// A mob that has gone this far was thrown or put there, which should show at once.
const LEAP: f64 = 1.5;
/// How long the client shows an attack, or the red flash of a hit.
const ANIMATION_TICKS: u8 = 10;
/// How far a lunge goes, in blocks. It takes one stride out and one back.
const LUNGE: f64 = 0.7;
/// From the top of a mob to the foot of its name.
const LABEL_GAP: f64 = 0.3;
/// How near a viewer must be for a mob to face them.
const FACING_RANGE: f64 = 12.0;
/// How far up a standing player's eyes are, in blocks and as a share of their height.
const EYES: (f64, f64) = (1.62, 0.9);

pub(super) struct TrackedEntity {
    pub(super) key: EntityId,
    pub(super) id: i32,
    pub(super) appearance: Box<Appearance>,
    /// Whether it rides on a player. A move would throw it out of its seat for a frame.
    pub(super) seated: bool,
    pose: Pose,
    /// The ticks until its next step is sent.
    cooldown: u8,
    revision: u32,
    /// Whether it has a key or a placeholder, which can come to read differently.
    is_localized: bool,
    traits: Option<MobTraits>,
    /// Few have any, and the rest should cost nothing for them.
    extras: Option<Box<Extras>>,
}

#[derive(Default, PartialEq)]
struct Extras {
    /// The ticks for which it still strikes, and for which it shows though it is invisible.
    striking: u8,
    revealed: u8,
    /// The client hides the name of an invisible mob.
    label: Option<Label>,
}

/// A display that keeps pace with a mob.
#[derive(PartialEq)]
struct Label {
    id: i32,
    appearance: Appearance,
    pose: Pose,
}

/// Who is being shown it.
pub(super) struct Recipient<'a, 'o> {
    pub(super) player: &'a Player,
    pub(super) feet: DVec3,
    pub(super) ids: &'a mut Ids,
    pub(super) out: &'a mut Out<'o>,
}

impl TrackedEntity {
    pub(super) fn add(
        key: EntityId,
        entity: &Entity,
        appearance: &Appearance,
        recipient: &mut Recipient<'_, '_>,
    ) -> Self {
        let read = appearance.clone().localized(recipient.player);
        let is_localized = read != *appearance;
        let (body, name) = Extras::default().adapt(read);
        let (id, traits) = (recipient.ids.issue(), MobTraits::of(&body, recipient.out.protocol()));
        // A new mob is in the air until a move says otherwise.
        let pose = Pose { on_ground: traits.is_none(), ..pose_of(entity, traits) };
        recipient.out.add_entity(id, &body, &pose);
        let (revision, appearance) = (entity.revision(), Box::new(body));
        let mut shown = Self {
            key,
            id,
            appearance,
            seated: false,
            pose,
            cooldown: 0,
            revision,
            is_localized,
            traits,
            extras: None,
        };
        shown.update_label(name, recipient);
        shown
    }

    /// With `reread`, its texts are read again.
    #[inline]
    pub(super) fn update(
        &mut self,
        entity: &Entity,
        appearance: &Appearance,
        reread: bool,
        recipient: &mut Recipient<'_, '_>,
    ) {
        let animated = self.extras.as_mut().is_some_and(|extras| extras.count_down());
        if animated || (reread && self.is_localized) || self.revision != entity.revision() {
            self.update_appearance(entity, appearance, recipient);
        }
        if !self.seated {
            self.follow(entity, recipient.feet, recipient.out);
        }
    }

    pub(super) fn resend_held(&self, out: &mut Out<'_>) {
        if self.traits.is_some() {
            out.main_hand(self.id, self.appearance.held.as_ref());
        }
    }

    pub(super) fn animate(&mut self, animation: Animation, out: &mut Out<'_>) {
        if self.traits.is_none() {
            return;
        }
        let is_revealed = self.extras.as_ref().is_some_and(|extras| extras.revealed > 0);
        let is_invisible = self.appearance.invisible || is_revealed;
        // One more than its length, since `update` counts a tick off before it shows anything.
        let start = ANIMATION_TICKS + 1;
        match animation {
            Animation::Swing if self.extras.as_ref().is_some_and(|it| it.striking == start) => {
                return;
            }
            Animation::Swing => (self.extras().striking, self.cooldown) = (start, 0),
            Animation::Hurt if is_invisible => self.extras().revealed = start,
            Animation::Death if is_invisible => self.extras().revealed = 2 * start,
            _ => {}
        }
        out.animate_entity(self.id, &self.appearance, animation);
    }

    /// Its label's, and its own.
    pub(super) fn into_ids(self) -> impl Iterator<Item = i32> {
        let label = self.extras.and_then(|extras| Some(extras.label?.id));
        label.into_iter().chain([self.id])
    }

    fn update_appearance(
        &mut self,
        entity: &Entity,
        appearance: &Appearance,
        recipient: &mut Recipient<'_, '_>,
    ) {
        let read = appearance.clone().localized(recipient.player);
        (self.revision, self.is_localized) = (entity.revision(), read != *appearance);
        let (body, name) = self.extras.as_deref().unwrap_or(&Extras::default()).adapt(read);
        if body != *self.appearance {
            recipient.out.update_entity(self.id, &self.appearance, &body, &self.pose);
            self.traits = MobTraits::of(&body, recipient.out.protocol());
            if self.traits.is_some() && body.shape != self.appearance.shape {
                self.pose.on_ground = false;
            }
            *self.appearance = body;
        }
        self.update_label(name, recipient);
    }

    /// Adds, changes or removes its label.
    fn update_label(&mut self, name: Option<Text>, recipient: &mut Recipient<'_, '_>) {
        if name.is_none() && self.extras.is_none() {
            return;
        }
        let overhead = self.overhead();
        let label =
            name.map(|name| Appearance::new(Shape::Text(name)).with(|it| it.backdrop = true));
        Label::set(&mut self.extras().label, label, overhead, recipient);
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    fn follow(&mut self, entity: &Entity, viewer: DVec3, out: &mut Out<'_>) {
        self.cooldown = self.cooldown.saturating_sub(1);
        let mut pose = pose_of(entity, self.traits);
        // A hop touches the ground for one tick, which must not fall between two strides.
        let lands = pose.on_ground && !self.pose.on_ground;
        let leaps = || pose.position.distance_squared(self.pose.position) >= LEAP * LEAP;
        if self.cooldown > 0 && !lands && !leaps() {
            return;
        }
        if self.appearance.faces_viewer {
            (pose.yaw, pose.pitch) = self.gaze_at(viewer).unwrap_or((pose.yaw, pose.pitch));
        }
        if self.is_lunging() {
            let (sin, cos) = f64::from(pose.yaw).to_radians().sin_cos();
            pose.position += DVec3::new(-sin, 0.0, cos) * LUNGE;
        }
        if pose == self.pose {
            return;
        }
        let from = std::mem::replace(&mut self.pose, pose);
        self.cooldown = if self.traits.is_some() { STRIDE_TICKS } else { 0 };
        if let Some(overhead) = self.extras.is_some().then(|| self.overhead())
            && let Some(label) = &mut self.extras().label
        {
            label.move_to(overhead, out);
        }
        out.move_entity(self.id, &from, &pose);
    }

    /// The yaw and pitch at which a mob looks a player in the eye, if they are near.
    fn gaze_at(&self, feet: DVec3) -> Option<(f32, f32)> {
        let height = f64::from(self.appearance.mob_size()?.1);
        let way = feet - self.pose.position + DVec3::Y * (EYES.0 - height * EYES.1);
        let (yaw, pitch) = ((-way.x).atan2(way.z), (-way.y).atan2(way.x.hypot(way.z)));
        (way.length() <= FACING_RANGE).then(|| (yaw.to_degrees() as f32, pitch.to_degrees() as f32))
    }

    fn is_lunging(&self) -> bool {
        self.extras.as_ref().is_some_and(|it| it.striking > ANIMATION_TICKS - STRIDE_TICKS)
            && self.traits.is_some_and(|traits| traits.attack == MobAttack::Lunge)
    }

    fn overhead(&self) -> DVec3 {
        let height = self.appearance.mob_size().map_or(0.0, |(_, height)| height);
        self.pose.position + DVec3::Y * (f64::from(height) + LABEL_GAP)
    }

    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

impl Extras {
    /// Returns whether an animation has just begun or ended.
    fn count_down(&mut self) -> bool {
        let at_an_end = |ticks: u8| ticks == 1 || ticks > ANIMATION_TICKS;
        let changes = at_an_end(self.striking) || at_an_end(self.revealed);
        for ticks in [&mut self.striking, &mut self.revealed] {
            *ticks = ticks.saturating_sub(1);
        }
        changes
    }

    /// What the client must be given to show `look` just now, and the name for its label.
    fn adapt(&self, mut look: Appearance) -> (Appearance, Option<Text>) {
        if self.striking > 0 {
            look.stance = Stance::Striking;
        }
        if !look.invisible || !matches!(look.shape, Shape::Mob(kind) if kind.is_living()) {
            return (look, None);
        }
        // An invisible illusioner is drawn four times, and nowhere near where it is.
        if look.shape == Shape::Mob(entity!("illusioner")) {
            look.shape = Shape::Mob(entity!("vindicator"));
        }
        // The red flash of a hit is drawn on the body.
        look.invisible = self.revealed == 0;
        let name = look.name.take();
        (look, name)
    }
}

impl Label {
    fn set(
        slot: &mut Option<Self>,
        wanted: Option<Appearance>,
        position: DVec3,
        recipient: &mut Recipient<'_, '_>,
    ) {
        match (slot.as_mut(), wanted.map(|look| look.with(|it| it.glide = STRIDE_TICKS))) {
            (Some(shown), Some(wanted)) => {
                recipient.out.update_entity(shown.id, &shown.appearance, &wanted, &shown.pose);
                shown.appearance = wanted;
                shown.move_to(position, recipient.out);
            }
            (None, Some(appearance)) => {
                let pose = Pose { position, yaw: 0.0, pitch: 0.0, on_ground: false };
                let id = recipient.ids.issue();
                recipient.out.add_entity(id, &appearance, &pose);
                *slot = Some(Self { id, appearance, pose });
            }
            (_, None) => recipient.out.remove_entities(slot.take().map(|shown| shown.id)),
        }
    }

    fn move_to(&mut self, position: DVec3, out: &mut Out<'_>) {
        let pose = Pose { position, ..self.pose };
        out.move_entity(self.id, &std::mem::replace(&mut self.pose, pose), &pose);
    }
}

fn pose_of(entity: &Entity, traits: Option<MobTraits>) -> Pose {
    let on_ground = traits.is_none_or(|traits| traits.is_on_ground(entity.position.y));
    Pose { position: entity.position, yaw: entity.yaw, pitch: entity.pitch, on_ground }
}
