//! Enemies: how strong they are, when they come and what they do.

pub(crate) mod angel;
mod area_attack;
mod artillery;
mod ghost_army;
mod kind;
pub(crate) mod scorpion;
mod sentinel;
mod strength;
mod volatile;
mod waves;

pub(crate) use self::area_attack::AreaAttacks;
pub(crate) use self::ghost_army::{GhostArmy, GhostArmyRules};
pub(crate) use self::kind::EnemyKind;
pub(crate) use self::strength::{BossRules, EnemyRules, SpeedScale, Strength};
pub(crate) use self::waves::{PlayerMotion, WaveRules};
use crate::prelude::*;
use crate::world::{FloorCache, Site};

/// Anything that weapons can hit.
#[derive(Debug)]
pub(crate) struct Enemy {
    pub(crate) species: Species,
    pub(crate) contact_damage: f64,
    pub(crate) shards: u64,
    pub(crate) emeralds: u64,
}

#[derive(Debug)]
pub(crate) enum Species {
    Slime,
    Volatile(volatile::Fuse),
    Artillery(artillery::Artillery),
    Sentinel(sentinel::Sentinel),
    Ghost,
    Scorpion(scorpion::Scorpion),
    Angel(angel::Angel),
    /// Not an enemy, but weapons break it like one.
    Vase(Site),
}

/// What can hurt a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub(crate) enum Attacker {
    Slime,
    Volatile,
    Artillery,
    Sentinel,
    Ghost,
    GhostArmy,
    Scorpion,
    Angel,
    DeathOrb,
}

/// Damage to whoever stands in an area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub(crate) area: Area,
    pub(crate) damage: f64,
    pub(crate) attacker: Attacker,
}

/// What the enemies' AI reads and changes in one tick.
pub(crate) struct AiContext<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) effects: &'a mut Effects,
    pub(crate) area_attacks: &'a mut AreaAttacks,
    pub(crate) ground: &'a FloorCache,
    pub(crate) enemies: &'a EnemyRules,
    pub(crate) bosses: &'a BossRules,
    /// The nearest player to the enemy whose turn it is.
    pub(crate) target: &'a PlayerMotion,
    /// How many sentinels are taking aim, and how many volatiles are about to blow up.
    pub(crate) lasers: usize,
    pub(crate) fuses: usize,
    /// The attacks that land in this tick.
    pub(crate) landed: Vec<Attack>,
    /// Whether the angel calls for minions.
    pub(crate) summons: bool,
}

impl<'a> AiContext<'a> {
    /// Lets one enemy decide what it does in this tick.
    pub(crate) fn tick(&mut self, mob: &mut Mob<Enemy>, targets: &[Target<&'a PlayerMotion>]) {
        if matches!(mob.kind.species, Species::Slime | Species::Ghost | Species::Vase(_)) {
            return;
        }
        let Some(nearest) = Target::nearest(targets, mob.body.place()) else { return };
        self.target = nearest.id;
        let (damage, body) = (mob.kind.contact_damage, &mut mob.body);
        let mut attacked = false;
        match &mut mob.kind.species {
            Species::Volatile(fuse) => fuse.tick(self, body, damage),
            Species::Artillery(artillery) => attacked = artillery.tick(self, body, damage),
            Species::Sentinel(sentinel) => attacked = sentinel.tick(self, body, damage),
            Species::Scorpion(scorpion) => scorpion.tick(self, body),
            Species::Angel(angel) => attacked = angel.tick(self, body, damage),
            Species::Slime | Species::Ghost | Species::Vase(_) => {}
        }
        mob.wind_up(self.stage, mob.kind.is_winding_up());
        if attacked {
            self.stage.animate(mob.entity(), Animation::Swing);
        }
    }
}

impl Enemy {
    fn new(species: Species, strength: &Strength) -> Self {
        let Strength { damage, shards, emeralds, .. } = *strength;
        Self { species, contact_damage: damage, shards, emeralds }
    }

    pub(crate) fn attacker(&self) -> Option<Attacker> {
        Some(match self.species {
            Species::Slime => Attacker::Slime,
            Species::Volatile(_) => Attacker::Volatile,
            Species::Artillery(_) => Attacker::Artillery,
            Species::Sentinel(_) => Attacker::Sentinel,
            Species::Ghost => Attacker::Ghost,
            Species::Scorpion(_) => Attacker::Scorpion,
            Species::Angel(_) => Attacker::Angel,
            Species::Vase(_) => return None,
        })
    }

    pub(crate) fn is_boss(&self) -> bool {
        matches!(self.species, Species::Scorpion(_) | Species::Angel(_))
    }

    /// Whether a bomb kills it, and its death is a sacrifice.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.attacker().is_some() && !self.is_boss()
    }

    pub(crate) fn is_lit(&self) -> bool {
        matches!(self.species, Species::Volatile(volatile::Fuse::Lit(_)))
    }

    pub(crate) fn has_blown_up(&self) -> bool {
        matches!(self.species, Species::Volatile(volatile::Fuse::Spent))
    }

    pub(crate) fn is_aiming(&self) -> bool {
        matches!(&self.species, Species::Sentinel(sentinel) if sentinel.is_aiming())
    }

    fn is_winding_up(&self) -> bool {
        match &self.species {
            Species::Artillery(artillery) => artillery.is_about_to_fire(),
            _ => self.marked().is_some(),
        }
    }

    /// The ground that it has marked for an attack of its own.
    pub(crate) fn marked(&self) -> Option<Area> {
        match &self.species {
            Species::Volatile(fuse) => fuse.marked(),
            Species::Sentinel(sentinel) => sentinel.marked(),
            Species::Scorpion(scorpion) => scorpion.marked(),
            _ => None,
        }
    }

    /// Removes the entities that it has besides its body. Call it when the enemy is removed.
    pub(crate) fn despawn_extras(&self, stage: &mut Stage) {
        if let Species::Sentinel(sentinel) = &self.species {
            sentinel.despawn_line(stage);
        }
    }

    pub(crate) fn hurt_sound(&self, alive: bool) -> SoundKind {
        let (hurt, death) = match self.species {
            Species::Slime => (sound!("entity.slime.hurt"), sound!("entity.slime.death")),
            Species::Volatile(_) => (sound!("entity.creeper.hurt"), sound!("entity.creeper.death")),
            Species::Artillery(_) => (sound!("entity.blaze.hurt"), sound!("entity.blaze.death")),
            Species::Sentinel(_) => {
                (sound!("entity.guardian.hurt"), sound!("entity.guardian.death"))
            }
            Species::Ghost => (sound!("entity.vex.hurt"), sound!("entity.vex.death")),
            Species::Scorpion(_) => (sound!("entity.spider.hurt"), sound!("entity.spider.death")),
            Species::Angel(_) => (sound!("entity.wither.hurt"), sound!("entity.wither.death")),
            Species::Vase(_) => {
                (sound!("block.decorated_pot.hit"), sound!("block.decorated_pot.shatter"))
            }
        };
        if alive { hurt } else { death }
    }
}

impl Attacker {
    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.enemy.{}", self.into_str()))
    }
}
