//! What `vestibule simulate` and `vestibule preview` ask of the game. Both run it in a test kit.

use std::sync::Arc;

use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Color, ConfigError, Player, Rng, Scene, TICKS_PER_SECOND};
use vestibule_combat::Ground;

use crate::Survivors;
use crate::meta::{Track, Upgrades};
pub use crate::run::Moment;
use crate::run::{Deed, Pilot, Run};
use crate::setup::Choices;
pub use crate::setup::{Difficulty, Mode};
use crate::summary::LastMatch;
pub use crate::summary::Summary;
pub use crate::weapon::Weapon;
use crate::world::{Land, MIDDLE, Structure, Tier};

/// A match for a scripted player to play.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// How it ends.
    pub mode: Mode,
    /// How fast its enemies are.
    pub difficulty: Difficulty,
    /// The class.
    pub weapon: Weapon,
    /// The level of every track of the shrine, up to each one's cap.
    pub shrine: usize,
    /// The player quits after this long.
    pub minutes: u32,
    /// The same seed plays the same match.
    pub seed: u64,
}

impl Trial {
    /// Plays it to its end, with the config that `kit` has.
    pub fn play(self, kit: KitBuilder) -> Result<Summary, ConfigError> {
        let mut flight = Flight::begin(self, kit)?;
        while flight.advance() {}
        let Flight { mut kit, player, .. } = flight;
        kit.quit(&player);
        Ok(player.record::<LastMatch>().summary.clone().unwrap_or_default())
    }

    /// Plays it up to the thick of the minute after `seconds`: the blow that is struck with the
    /// most enemies near. Gives `None` if the match ends before there is one.
    pub fn still(self, kit: KitBuilder, seconds: u32) -> Result<Option<Still>, ConfigError> {
        let mut rehearsal = Flight::begin(self, kit.clone())?;
        let moments = std::iter::from_fn(|| rehearsal.advance().then(|| rehearsal.moment()));
        let mut dealt = 0.0;
        let thickest = (1..)
            .zip(moments.take_while(|moment| moment.seconds < seconds.saturating_add(60)))
            .filter(|(_, now)| std::mem::replace(&mut dealt, now.dealt) < now.dealt)
            .filter(|(_, moment)| moment.seconds >= seconds)
            .max_by_key(|(_, moment)| (!moment.marks.is_empty(), moment.enemies.len()));
        let Some((ticks, moment)) = thickest else { return Ok(None) };
        let mut flight = Flight::begin(self, kit)?;
        (0..ticks).for_each(|_| _ = flight.advance());
        Ok(Some(Still { kit: flight.kit, player: flight.player, moment }))
    }
}

/// A match that was stopped, to draw.
pub struct Still {
    /// It has the match's stage.
    pub kit: Kit,
    /// Who plays.
    pub player: Player,
    /// What is not on the stage.
    pub moment: Moment,
}

/// A trial that is under way.
pub(crate) struct Flight {
    pub(crate) kit: Kit,
    pub(crate) player: Player,
    pilot: Pilot,
    ticks_left: u64,
}

impl Flight {
    pub(crate) fn begin(trial: Trial, kit: KitBuilder) -> Result<Self, ConfigError> {
        let Trial { mode, difficulty, weapon, shrine, minutes, seed } = trial;
        let mut kit = start(kit.seed(seed))?;
        let player = kit.join("Pilot");
        player.update(|ledger| {
            Track::ALL.into_iter().for_each(|track| ledger.record::<Upgrades>().set(track, shrine));
        });
        kit.module(|survivors: &mut Survivors, cx| {
            survivors.finish_setup(cx, &player, Choices { mode, difficulty, weapon });
        });
        let ticks_left = u64::from(minutes) * 60 * u64::from(TICKS_PER_SECOND);
        Ok(Self { kit, player, pilot: Pilot::new(seed), ticks_left })
    }

    /// Plays one tick, and returns whether the match goes on.
    pub(crate) fn advance(&mut self) -> bool {
        let Self { kit, player, pilot, ticks_left } = self;
        let Some(left) = ticks_left.checked_sub(1) else { return false };
        *ticks_left = left;
        kit.tick(1);
        if !kit.is_hosted(player) {
            return false;
        }
        match kit.world(player, |run: &mut Run, _| pilot.act(run)) {
            Deed::Press(index) => {
                // There is no button yet while the rewards are being revealed.
                if let Some(label) = kit.view(player).buttons().get(index) {
                    kit.press(player, label);
                }
            }
            Deed::Walk { to, yaw, click } => {
                kit.walk(player, to, yaw);
                click.into_iter().for_each(|click| kit.input(player, click));
            }
        }
        true
    }

    fn moment(&mut self) -> Moment {
        self.kit.world(&self.player, |run: &mut Run, _| run.moment())
    }
}

/// A world, to draw.
pub struct Survey {
    /// It knows the biomes.
    pub kit: Kit,
    /// The terrain.
    pub scene: Scene,
    /// The middle of the world.
    pub centre: DVec3,
    /// Where each structure is, with a colour and a name for it. Scenery has no name.
    pub sights: Vec<(DVec3, Color, &'static str)>,
}

impl Survey {
    /// Makes the `number`th world of a Challenge, and finds what is within `range` of its middle.
    pub fn new(kit: KitBuilder, number: u32, seed: u64, range: i32) -> Result<Self, ConfigError> {
        let mut kit = start(kit)?;
        let (config, backdrops) = kit.module(|survivors: &mut Survivors, _| {
            (Arc::clone(&survivors.config), survivors.backdrops)
        });
        // A land wants all the bits of its seed random, as a match gives them, and people type 7.
        let seed = Rng::seed_from_u64(seed).random();
        let land = Arc::new(Land::new(config, Mode::Challenge.realm(number), seed));
        let sights = land.survey(MIDDLE, range).into_iter().filter_map(|site| {
            let (color, name) = legend(site.structure)?;
            Some((land.point(site.place()), color, name))
        });
        let scene = land.scene(backdrops);
        let spawn = (land.point(scene.spawn.xz()), Color::WHITE, "Spawn");
        Ok(Self { kit, scene, centre: land.point(MIDDLE), sights: sights.chain([spawn]).collect() })
    }
}

fn legend(structure: Structure) -> Option<(Color, &'static str)> {
    Some(match structure {
        Structure::Tree | Structure::Wall | Structure::Tower => return None,
        Structure::Vase => (Color::hex(0xc8784b), ""),
        Structure::Chest => (Color::GREEN, "Chest"),
        Structure::Shrine => (Color::GREEN, "Shrine"),
        Structure::MagnetShrine => (Color::GRAY, "Magnet"),
        Structure::TimeShrine => (Color::BLUE, "Time stop"),
        Structure::BloodAltar => (Color::RED, "Blood altar"),
        Structure::Hourglass => (Color::YELLOW, "Hourglass"),
        Structure::Portal => (Color::LIGHT_PURPLE, "Portal"),
        Structure::LootChest(Tier::Rare) => (Color::AQUA, "Loot"),
        Structure::LootChest(Tier::Legendary) => (Color::GOLD, "Loot"),
        Structure::Point(point) => (point.mark().1, "Point of interest"),
    })
}

fn start(kit: KitBuilder) -> Result<Kit, ConfigError> {
    let mut kit = kit.module::<Survivors>().start()?;
    if !kit.has_module::<Survivors>() {
        return Err(ConfigError::new("survivors.toml", "`enabled = false` switches the game off"));
    }
    Ok(kit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIAL: Trial = Trial {
        mode: Mode::Challenge,
        difficulty: Difficulty::Easy,
        weapon: Weapon::Whip,
        shrine: 4,
        minutes: 4,
        seed: 1,
    };

    #[test]
    fn the_pilot_clears_a_world_and_the_same_seed_plays_the_same() {
        let [first, again, other] =
            [1, 1, 2].map(|seed| Trial { seed, ..TRIAL }.play(Kit::builder()).unwrap());
        assert!(first.world > 1 && first.dealt["whip"] > 0.0, "{first:?}");
        assert!(first == again && first != other);
    }

    #[test]
    fn small_seeds_survey_different_hills() {
        let heights =
            [1, 2, 3, 4].map(|seed| Survey::new(Kit::builder(), 2, seed, 16).unwrap().centre.y);
        assert!(heights.iter().any(|&height| height != heights[0]), "{heights:?}");
    }

    #[test]
    fn a_game_that_is_switched_off_is_refused() {
        let error =
            TRIAL.play(Kit::builder().file("survivors.toml", "enabled = false")).unwrap_err();
        assert!(error.to_string().contains("switches the game off"));
    }
}
