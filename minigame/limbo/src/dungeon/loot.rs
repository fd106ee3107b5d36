//! What enemies leave, and memories. Whatever is picked up is stored at once.

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Context, Item, Particles, Sound, Title, item, particle, sound, tr};
use vestibule_combat::{Ground, Mob, Pull, Target};

use super::Dungeon;
use super::foe::{Foe, Rank};
use crate::content::Lesson;
use crate::journey::{Journey, tally};
use crate::level::Room;

const NEAR: Pull = Pull { radius: 2.5, drift_range: 0.0, drift_speed: 0.0 };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loot {
    Heart,
    Memory,
    /// Of the enemy at this place in the atlas.
    Material(usize),
}

impl Dungeon {
    /// Returns where the boss fell, if it did.
    pub(super) fn bury_foes(&mut self, cx: &mut Context<Self>, room: &Room) -> Option<DVec2> {
        let fallen = self.foes.remove_dead(cx.stage(), &mut self.effects);
        for foe in &fallen {
            self.note_lesson(cx, Lesson::Strike);
            if !self.trip.is_training() {
                self.enter_in_bestiary(cx, &foe.kind);
            }
            self.drop_loot(cx, foe, room.point(foe.body.place()));
        }
        fallen.iter().find(|foe| foe.kind.rank == Rank::Boss).map(|boss| boss.body.place())
    }

    fn enter_in_bestiary(&self, cx: &mut Context<Self>, Foe { enemy, .. }: &Foe) {
        let before = self.player.record::<Journey>();
        self.player.update(|ledger| tally(&mut ledger.record::<Journey>().bestiary, &enemy.id, 1));
        if before.beaten(&enemy.id) == 0 {
            cx.screen(&self.player).message(tr!("limbo.dungeon.new-enemy", enemy = enemy.name()));
        }
        self.announce_strong(cx, &before);
    }

    /// Tells of each strong enemy that they have unlocked since `before`.
    pub(super) fn announce_strong(&self, cx: &mut Context<Self>, before: &Journey) {
        let (zone, now) = (&self.trip.zone, self.player.record::<Journey>());
        for strong in &zone.strong {
            if now.has_unlocked(zone, strong) && !before.has_unlocked(zone, strong) {
                cx.screen(&self.player).message(tr!("limbo.dungeon.strong", zone = zone.name()));
            }
        }
    }

    fn drop_loot(&mut self, cx: &mut Context<Self>, foe: &Mob<Foe>, at: DVec3) {
        let enemy = &foe.kind.enemy;
        let is_earned = foe.kind.rank != Rank::Minion && !self.trip.is_training();
        let index = self.atlas.enemies.keys().position(|id| *id == enemy.id);
        if let Some((material, index)) = enemy.material.zip(index).filter(|_| is_earned) {
            self.pickups.spawn(cx.stage(), Loot::Material(index), 1, material.into(), at);
        } else if self.rng.random_bool(*self.config.hero.heart_chance) {
            self.pickups.spawn(cx.stage(), Loot::Heart, 1, item!("red_dye").into(), at);
        }
    }

    /// A room of memories gives one only in colour, and otherwise only rest.
    pub(super) fn offer_memory(&mut self, cx: &mut Context<Self>, room: &Room) {
        self.heal(cx, *self.config.hero.room_heals * 2.0);
        if !self.in_colour {
            cx.screen(&self.player).message(tr!("limbo.dungeon.faded-memory"));
        } else if !self.drop_memory(cx, room.heart()) {
            cx.screen(&self.player).notice(tr!("limbo.dungeon.rest"));
        }
    }

    /// Returns whether the zone has one left to give.
    pub(super) fn drop_memory(&mut self, cx: &mut Context<Self>, at: DVec3) -> bool {
        let remains = self.player.record::<Journey>().next_memory(&self.trip.zone).is_some();
        if remains {
            let page = Item::new(item!("paper")).glint(true);
            self.pickups.spawn(cx.stage(), Loot::Memory, 1, page, at);
            let motes = Particles::new(particle!("end_rod")).cloud(30, Vec3::new(0.3, 1.0, 0.3));
            cx.stage().particles(at + DVec3::Y, motes);
        }
        remains
    }

    /// Once a room is clear, all that lies in it comes to the player.
    pub(super) fn collect(&mut self, cx: &mut Context<Self>) {
        let pull = if self.encounter().is_some() { NEAR } else { Pull::IRRESISTIBLE };
        let targets = [Target { id: (), feet: self.hero.feet }];
        for ((), loot, count) in self.pickups.attract(cx.stage(), &targets, |(), _| pull) {
            self.pick_up(cx, loot, count);
        }
    }

    /// For a winner who leaves before their loot has reached them.
    pub(super) fn collect_the_rest(&mut self, cx: &mut Context<Self>) {
        for (loot, count) in self.pickups.take_all(cx.stage()) {
            self.pick_up(cx, loot, count);
        }
    }

    fn pick_up(&mut self, cx: &mut Context<Self>, loot: Loot, count: u64) {
        cx.screen(&self.player).sound(Sound::new(sound!("entity.item.pickup")).volume(0.6));
        match loot {
            Loot::Heart => self.heal(cx, *self.config.hero.heart_heals * count as f64),
            Loot::Memory => self.remember(cx),
            Loot::Material(index) => self.pocket(cx, index, count as u32),
        }
    }

    fn pocket(&mut self, cx: &mut Context<Self>, index: usize, count: u32) {
        let Some(enemy) = self.atlas.enemies.values().nth(index) else { return };
        tally(&mut self.haul, &enemy.id, count);
        let total = self.player.update(|ledger| {
            let journey = ledger.record::<Journey>();
            tally(&mut journey.materials, &enemy.id, count);
            journey.material(&enemy.id)
        });
        let material = enemy.material_name();
        cx.screen(&self.player).notice(tr!(
            "limbo.dungeon.found",
            material = material,
            total = total
        ));
    }

    fn remember(&self, cx: &mut Context<Self>) {
        let zone = &self.trip.zone;
        let Some(age) = self.player.record::<Journey>().next_memory(zone) else { return };
        self.player.update(|ledger| ledger.record::<Journey>().progress(zone).memories.insert(age));
        let mut screen = cx.screen(&self.player);
        screen.message(tr!("limbo.dungeon.memory", age = age, memory = zone.memory(age)));
        screen.sound(Sound::new(sound!("block.amethyst_block.chime")).volume(2.0).pitch(0.7));
        if self.wave.is_none() {
            screen.title(Title::new("").subtitle(tr!("limbo.dungeon.remembered")));
        }
    }
}
