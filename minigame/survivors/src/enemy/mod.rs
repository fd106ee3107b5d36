//! Enemies: how strong they are, when they come and what they do.

pub(crate) mod angel;
mod artillery;
mod barrage;
mod ghost;
mod ghost_army;
pub(crate) mod scorpion;
mod sentinel;
mod slime;
mod strength;
mod volatile;
mod waves;

use vestibule_api::{Animation, EntityKind, SoundKind, Stage, Text, sound, tr};
use vestibule_combat::{Area, BodyType, Effects, Gait, Mob};

pub(crate) use self::barrage::Barrage;
pub(crate) use self::ghost_army::{GhostArmy, GhostArmyRules};
pub(crate) use self::strength::{BossRules, EnemyRules, Strength};
#[cfg(test)]
pub(crate) use self::waves::Recruit;
pub(crate) use self::waves::{Quarry, WaveRules};
use crate::Config;
use crate::world::{Land, Site};

/// What a match knows of something that weapons can hit.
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
    Artillery(artillery::Gun),
    Sentinel(sentinel::Eye),
    Ghost,
    Scorpion(scorpion::Tactic),
    Angel(angel::Tactic),
    /// No enemy, but weapons break it like one.
    Vase(Site),
}

/// What can hurt a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Foe {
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

/// A blow to whoever stands in an area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub(crate) area: Area,
    pub(crate) damage: f64,
    pub(crate) foe: Foe,
}

/// One tick of a fight, as the enemies see it.
pub(crate) struct Hunt<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) effects: &'a mut Effects,
    pub(crate) barrage: &'a mut Barrage,
    pub(crate) land: &'a Land,
    pub(crate) config: &'a Config,
    pub(crate) quarry: Quarry,
    /// How many sentinels are taking aim, and how many volatiles are about to blow up.
    pub(crate) lasers: usize,
    pub(crate) fuses: usize,
    /// The attacks that land in this tick.
    pub(crate) landed: Vec<Attack>,
    /// Whether the angel calls for minions.
    pub(crate) summons: bool,
}

impl Hunt<'_> {
    /// Lets one enemy decide what it does in this tick.
    pub(crate) fn steer(&mut self, mob: &mut Mob<Enemy>) {
        let (damage, body) = (mob.kind.contact_damage, &mut mob.body);
        let mut attacked = false;
        match &mut mob.kind.species {
            Species::Volatile(fuse) => fuse.burn(self, body, damage),
            Species::Artillery(gun) => attacked = gun.serve(self, body, damage),
            Species::Sentinel(eye) => attacked = eye.watch(self, body, damage),
            Species::Scorpion(tactic) => tactic.steer(self, body),
            Species::Angel(tactic) => attacked = tactic.judge(self, body, damage),
            Species::Slime | Species::Ghost | Species::Vase(_) => return,
        }
        mob.wind_up(self.stage, mob.kind.is_winding_up());
        if attacked {
            self.stage.animate(mob.entity(), Animation::Swing);
        }
    }
}

impl Enemy {
    fn new(species: Species, strength: &Strength) -> Self {
        Self {
            species,
            contact_damage: strength.damage,
            shards: strength.shards,
            emeralds: strength.emeralds,
        }
    }

    pub(crate) fn foe(&self) -> Option<Foe> {
        Some(match self.species {
            Species::Slime => Foe::Slime,
            Species::Volatile(_) => Foe::Volatile,
            Species::Artillery(_) => Foe::Artillery,
            Species::Sentinel(_) => Foe::Sentinel,
            Species::Ghost => Foe::Ghost,
            Species::Scorpion(_) => Foe::Scorpion,
            Species::Angel(_) => Foe::Angel,
            Species::Vase(_) => return None,
        })
    }

    pub(crate) fn is_boss(&self) -> bool {
        matches!(self.species, Species::Scorpion(_) | Species::Angel(_))
    }

    /// Whether a bomb kills it, and its death is a sacrifice.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.foe().is_some() && !self.is_boss()
    }

    pub(crate) fn is_lit(&self) -> bool {
        matches!(self.species, Species::Volatile(volatile::Fuse::Lit(_)))
    }

    pub(crate) fn has_blown_up(&self) -> bool {
        matches!(self.species, Species::Volatile(volatile::Fuse::Spent))
    }

    pub(crate) fn is_aiming(&self) -> bool {
        matches!(&self.species, Species::Sentinel(eye) if eye.is_aiming())
    }

    fn is_winding_up(&self) -> bool {
        match &self.species {
            Species::Artillery(gun) => gun.is_about_to_fire(),
            _ => self.marked().is_some(),
        }
    }

    /// The ground that it has marked for an attack of its own.
    pub(crate) fn marked(&self) -> Option<Area> {
        match &self.species {
            Species::Volatile(fuse) => fuse.marked(),
            Species::Sentinel(eye) => eye.marked(),
            Species::Scorpion(tactic) => tactic.marked(),
            _ => None,
        }
    }

    /// Takes down what it shows besides its body. Call it as it leaves the fight.
    pub(crate) fn withdraw(&self, stage: &mut Stage) {
        if let Species::Sentinel(eye) = &self.species {
            eye.close(stage);
        }
    }

    pub(crate) fn cry(&self, alive: bool) -> SoundKind {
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

impl Foe {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Slime => "slime",
            Self::Volatile => "volatile",
            Self::Artillery => "artillery",
            Self::Sentinel => "sentinel",
            Self::Ghost => "ghost",
            Self::GhostArmy => "ghost-army",
            Self::Scorpion => "scorpion",
            Self::Angel => "angel",
            Self::DeathOrb => "death-orb",
        }
    }

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.enemy.{}", self.key()))
    }
}

/// The build of a walker that is as large as it looks.
fn walker(model: EntityKind, scale: f32) -> BodyType {
    BodyType {
        radius: f64::from(model.width() * scale) / 2.0,
        height: f64::from(model.height() * scale),
        gait: Gait::Walk,
        immovable: false,
    }
}
