mod backend;
mod config;
mod levels;
mod menu;
mod mine;
mod quarry;

use vestibule_api::glam::{DVec3, IVec3, ivec3};
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Block, Input, Item, Player, Stage, Text};

use crate::Pickaxe;
use crate::mine::{Mine, Pit};
use crate::progress::Progress;

/// A player in their mine.
struct Shift {
    kit: Kit,
    player: Player,
}

impl Shift {
    fn new(config: &str) -> Self {
        Self::in_kit(kit(config).start().unwrap())
    }

    fn in_kit(mut kit: Kit) -> Self {
        let player = kit.join("Ana");
        kit.command(&player, "mine");
        Self { kit, player }
    }

    fn after_crash(mut self) -> Self {
        self.kit.crash();
        Self::in_kit(self.kit)
    }

    fn stage<T>(&mut self, visit: impl FnOnce(&mut Stage) -> T) -> T {
        self.kit.world(&self.player, |_: &mut Mine, cx| visit(cx.stage()))
    }

    /// What is in the pit of the first tier, from the top layer down.
    fn ore(&mut self) -> Vec<(IVec3, Block)> {
        let places = (0..405).map(|n| ivec3(n % 9 - 4, Pit::TOP - n / 81, n / 9 % 9 - 4));
        self.stage(|stage| {
            places.map(|at| (at, stage.block(at))).filter(|(_, ore)| !ore.is_air()).collect()
        })
    }

    fn mine(&mut self, blocks: usize) {
        for (at, block) in self.ore().into_iter().take(blocks) {
            self.kit.input(&self.player, Input::Dig(at, block));
        }
    }

    fn position(&mut self) -> DVec3 {
        self.stage(|stage| stage.avatars()[0].position())
    }

    fn right_click(&mut self, slot: usize) {
        self.kit.hold(&self.player, slot);
        self.kit.input(&self.player, Input::UseItem);
    }

    fn pickaxe(&mut self) -> String {
        let item = self.stage(|stage| stage.avatars()[0].inventory.hotbar[0].clone());
        tooltip(&self.player, &item.unwrap())
    }

    fn progress(&self) -> (u32, u64, u64) {
        let progress = self.player.record::<Progress>();
        (progress.level, progress.experience, progress.blocks_mined)
    }

    fn titles(&self) -> Vec<&str> {
        let titles = self.kit.view(&self.player).titles();
        titles.iter().filter_map(|title| title.lines().next()).collect()
    }

    fn was_told(&self, text: &str) -> bool {
        self.kit.view(&self.player).was_told(text)
    }
}

fn kit(config: &str) -> KitBuilder {
    Kit::builder().module::<Pickaxe>().file("pickaxe.toml", config)
}

fn tooltip(reader: &Player, item: &Item) -> String {
    reader.read(Text::join(item.name.iter().chain(&item.lore).cloned(), "\n")).to_string()
}
