//! All that belongs to one player in a dungeon.

mod bounds;
mod colour;
mod hand;
mod hud;
mod loot;
mod rewards;
mod view;

use self::bounds::Bounds;
use self::hand::Hand;
pub(super) use self::hud::{HUD_TICKS, Status};
use self::loot::Loot;
use self::view::ZoneView;
use super::{Afflictions, Cx, Hero, Rooms, Scenario};
use crate::level::RoomKind;
use crate::prelude::*;

/// Passages climb in single steps, and nobody should have to jump up each one.
const STEP_HEIGHT: f64 = 1.1;

pub(super) struct Participant {
    scenario: Arc<Scenario>,
    pub(super) hero: Hero,
    pub(super) hand: Hand,
    pub(super) bounds: Bounds,
    pub(super) loot: Loot,
    pub(super) view: ZoneView,
    pub(super) has_won: bool,
}

impl Participant {
    pub(super) fn new(scenario: &Arc<Scenario>, player: &Player) -> Self {
        let mut hand = Hand::default();
        hand.deal(&scenario.content, &player.record());
        Self {
            scenario: Arc::clone(scenario),
            hero: Hero::new(scenario, player),
            hand,
            bounds: Bounds { last_safe: scenario.room(0).floor_centre(), ticks_outside: 0 },
            loot: Loot::new(scenario, player),
            view: ZoneView::new(scenario, &player.record()),
            has_won: false,
        }
    }

    pub(super) fn is(&self, player: &Player) -> bool {
        self.hero.player == *player
    }

    /// `None` in a passage or out of bounds.
    pub(super) fn room(&self) -> Option<usize> {
        self.scenario.level.room_at(self.hero.place()).filter(|_| self.bounds.ticks_outside == 0)
    }

    pub(super) fn enter(&self, cx: &mut Cx) {
        let Scenario { zone, config, .. } = &*self.scenario;
        if let Some(avatar) = cx.stage().avatar_mut(&self.hero.player) {
            avatar.attributes.insert(Attribute::StepHeight, STEP_HEIGHT);
            avatar.attributes.insert(Attribute::EntityReach, *config.strike.reach);
        }
        let title = Title::new(self.view.zone_name()).subtitle(self.scenario.caption());
        let arrival = tr!("limbo.dungeon.arrival", lore = zone.text("lore"));
        let arrival = arrival.arg("hazard", zone.text("hazard"));
        cx.screen(&self.hero.player).title(title.timing(10, 50, 20)).message(arrival);
    }

    pub(super) fn begin_tick(&mut self, cx: &mut Cx, rooms: &Rooms) {
        self.bounds.check(cx, &mut self.hero, rooms, &self.view.searched);
        self.hand.advance();
        self.hero.advance(cx);
    }

    pub(super) fn end_tick(&mut self, cx: &mut Cx, rooms: &Rooms) {
        for found in self.loot.attract(cx.stage(), self.hero.feet, rooms.closed.is_some()) {
            self.loot.pick_up(cx, &mut self.hero, found, self.view.is_spreading());
        }
        self.view.play_ambience(cx, &self.hero);
    }

    /// For a winner who leaves before their loot has reached them.
    pub(super) fn collect_all_loot(&mut self, cx: &mut Cx) {
        for found in self.loot.pickups.take_all(cx.stage()) {
            self.loot.pick_up(cx, &mut self.hero, found, self.view.is_spreading());
        }
    }

    /// Between fights, a change of deck takes effect.
    pub(super) fn explore(&mut self, cx: &mut Cx) {
        if cx.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.hand.deal(&self.scenario.content, &self.hero.player.record());
        }
        self.search_room(cx);
    }

    pub(super) fn explore_after_win(&mut self, cx: &mut Cx) {
        self.search_room(cx);
        self.view.spread_colour(cx, &self.hero);
    }

    /// A memory room heals, and gives a memory only once the zone is in colour.
    fn search_room(&mut self, cx: &mut Cx) {
        let is_memory = |room: &usize| self.scenario.room(*room).kind == RoomKind::Memory;
        let is_new = |room: &usize| !self.view.searched.contains(room);
        let Some(room) = self.room().filter(is_memory).filter(is_new) else { return };
        self.view.searched.push(room);
        self.hero.heal(cx.stage(), *self.scenario.config.hero.room_heals * 2.0);
        if !self.view.in_colour {
            cx.screen(&self.hero.player).message(tr!("limbo.dungeon.faded-memory"));
        } else if !self.loot.drop_memory(cx.stage(), self.scenario.room(room).floor_centre()) {
            cx.screen(&self.hero.player).notice(tr!("limbo.dungeon.rest"));
        }
    }

    /// `boss` is where the boss fell, if this was its room.
    pub(super) fn finish_room(&mut self, cx: &mut Cx, boss: Option<DVec2>) {
        self.hero.afflictions = Afflictions::default();
        self.hero.heal(cx.stage(), *self.scenario.config.hero.room_heals);
        if let Some(place) = boss {
            return self.win(cx, place);
        }
        let shutter = sound!("block.trial_spawner.open_shutter");
        cx.screen(&self.hero.player).notice(tr!("limbo.dungeon.room-cleared")).sound(shutter);
    }

    fn win(&mut self, cx: &mut Cx, boss: DVec2) {
        let (scenario, is_first) = (&self.scenario, !self.view.in_colour);
        self.has_won = true;
        let title = if is_first {
            self.view.start_colour(boss);
            Title::new(scenario.zone.coloured_name()).subtitle(tr!("limbo.dungeon.restored"))
        } else {
            Title::new(tr!("limbo.dungeon.cleared")).subtitle(scenario.caption())
        };
        let fanfare = sound!("ui.toast.challenge_complete");
        cx.screen(&self.hero.player).title(title.timing(5, 25, 10)).sound(fanfare);
        if is_first || !scenario.level.rooms.iter().any(|room| room.kind == RoomKind::Memory) {
            self.loot.drop_memory(cx.stage(), scenario.level.boss_room().point(boss));
        }
        if !scenario.is_training() {
            rewards::record_clear(cx, scenario, &self.hero.player, is_first);
        }
    }

    pub(super) fn lose(&mut self, cx: &mut Cx, blind_ticks: u32) {
        let has_loot = !self.loot.summary().is_empty();
        let kept = if has_loot { tr!("limbo.dungeon.kept") } else { Text::default() };
        cx.screen(&self.hero.player)
            .title(Title::new(tr!("limbo.dungeon.fallen")).subtitle(kept))
            .sound(Sound::new(sound!("block.bell.resonate")).pitch(0.5));
        self.hero.afflictions.blinded = blind_ticks;
    }

    /// Updates the avatar, and with a `status`, the hotbar and the texts too.
    pub(super) fn show(&self, cx: &mut Cx, status: Option<&Status>) {
        let Some(avatar) = cx.stage().avatar_mut(&self.hero.player) else { return };
        hud::show_body(avatar, &self.hero, &self.hand, &self.scenario.config);
        let Some(status) = status else { return };
        hud::show_hotbar(avatar, &self.hero, &self.hand, &self.scenario.config);
        let sidebar = Sidebar::new(self.view.zone_name().bold()).line(self.scenario.caption());
        status.show(&mut cx.screen(&self.hero.player), sidebar, self.loot.summary());
    }
}
