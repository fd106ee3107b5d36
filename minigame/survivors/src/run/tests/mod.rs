//! Whole matches, played through the test kit.

mod fighting;
mod lifecycle;
mod progress;

use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};
use vestibule_api::testkit::{Kit, KitBuilder, View};
use vestibule_api::{Avatar, Context, EntityKind, Player, Shape};
use vestibule_combat::{Ground, yaw_of};

use super::Run;
use crate::equipment::{Equipment, Passive};
use crate::reward::{Origin, Rarity, Reward};
use crate::testing::builder;
use crate::world::Site;

const CLASSES: [&str; 4] = ["Reaper", "Mystic", "Duelist", "Marksman"];
const NO_WAVES: &str = "waves.budget = { base = 0, per-level = 0 }\n";
const NO_VASES: &str = "structures.vase.cell-chunks = 256\n";
const NORMAL: &str = "bosses.scorpion = { elite-chance = 0, nightmare-chance = 0 }\n";
const IMMORTAL: &str = "player.health = 1000000\n";
const NO_LEVELS: &str = "experience.base = 1000000\n";

struct Game {
    kit: Kit,
    player: Player,
}

impl Game {
    /// An Endless match on Medium, with no vase near, just after its countdown.
    fn start(class: &str, config: &[&str]) -> Self {
        let mut game =
            Self::enter(builder(&[&[NO_VASES], config].concat().concat()), "Endless", class);
        game.kit.tick(60);
        game
    }

    fn enter(kit: KitBuilder, mode: &str, class: &str) -> Self {
        let mut kit = kit.start().unwrap();
        let player = kit.join("Alex");
        kit.command(&player, "mbs start");
        [mode, "Medium", class].iter().for_each(|label| kit.press(&player, label));
        Self { kit, player }
    }

    fn view(&self) -> &View {
        self.kit.view(&self.player)
    }

    fn bar(&self, index: usize) -> String {
        self.view().bars()[index].0.clone()
    }

    fn saw_title(&self, text: &str) -> bool {
        self.view().titles().iter().any(|title| title.contains(text))
    }

    fn run<T>(&mut self, visit: impl FnOnce(&mut Run, &mut Context<Run>) -> T) -> T {
        self.kit.world(&self.player, visit)
    }

    fn avatar<T>(&mut self, look: impl FnOnce(&Avatar) -> T) -> T {
        self.run(|run, cx| look(cx.stage().avatar(&run.player).unwrap()))
    }

    fn feet(&mut self) -> DVec3 {
        self.avatar(Avatar::position)
    }

    fn walk_to(&mut self, place: DVec2) {
        let (from, to) = (self.feet().xz(), self.run(|run, _| run.field.land.point(place)));
        self.kit.walk(&self.player, to, yaw_of(place - from));
    }

    fn click(&mut self, site: Site) {
        self.walk_to(site.place() + 2.5);
        self.kit.tick(1);
        let click = self.run(|run, _| run.field.landmarks.click(site));
        self.kit.input(&self.player, click.expect("there is nothing to click"));
    }

    fn mobs(&mut self, kind: EntityKind) -> usize {
        self.run(|_, cx| {
            cx.stage().entities().filter(|(_, e)| e.appearance().shape == Shape::Mob(kind)).count()
        })
    }

    fn give(&mut self, passive: Passive, rarity: Rarity) {
        let reward = Reward::Equipment(Equipment::Passive(passive), rarity, Origin::Usual);
        self.run(|run, _| run.survivor.take(reward, &run.config));
    }

    /// Ticks until `done`, and returns how many ticks it took.
    #[track_caller]
    fn until(&mut self, most_seconds: u32, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        let ticks = (1..=most_seconds * 20).find(|_| {
            self.kit.tick(1);
            done(self)
        });
        ticks.expect("it did not happen in time")
    }

    fn take_first_reward(&mut self) {
        if let Some(label) = self.view().buttons().first() {
            self.kit.press(&self.player, label);
        }
    }
}
