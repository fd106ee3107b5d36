//! One match, from its countdown to its summary.

mod cheat;
mod countdown;
mod ending;
mod field;
mod fight;
mod horde;
mod hud;
mod interlude;
mod landmark;
mod loot;
mod moment;
mod movement;
mod pilot;
mod reward_screen;
mod spectators;
mod stats_screen;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::{Context, Input, Player, Rng, Scene, TICKS_PER_SECOND, Text, World, tr};

pub(crate) use self::cheat::Cheat;
use self::ending::{Ending, Tally};
use self::field::Field;
use self::hud::Hud;
pub(crate) use self::interlude::show_pausing;
pub(crate) use self::landmark::{AltarRules, ChestRules, ShrineRules, TimeShrineRules, VaseRules};
pub use self::moment::Moment;
pub(crate) use self::pilot::{Deed, Pilot};
use self::reward_screen::{Occasion, Offer};
use crate::leaderboard::Leaderboards;
use crate::meta::Perks;
use crate::setup::Choices;
use crate::survivor::Survivor;
use crate::world::{Backdrops, Realm};
use crate::{Config, Survivors};

pub(crate) struct Run {
    config: Arc<Config>,
    backdrops: Backdrops,
    leaderboards: Leaderboards,
    player: Player,
    choices: Choices,
    /// Everything in a match follows from this and from what the player does.
    rng: Rng,
    phase: Phase,
    /// The ticks of play so far, pauses aside.
    clock: u32,
    survivor: Survivor,
    field: Field,
    /// The reward screens that have been earned and not yet shown.
    owed: VecDeque<Occasion>,
    /// The one that is being shown.
    offer: Option<Offer>,
    /// Whether a dialog from outside the match is on the player's screen.
    covered: bool,
    tally: Tally,
    hud: Hud,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The player is still on their way.
    Waiting,
    Countdown {
        ticks_left: u32,
    },
    Playing,
    /// The animation that comes before a reward screen.
    Revealing {
        ticks_left: u32,
    },
    Paused {
        ticks_left: u32,
    },
    Over {
        ending: Ending,
        ticks_left: u32,
    },
}

impl Run {
    pub(crate) fn new(survivors: &Survivors, player: Player, choices: Choices, seed: u64) -> Self {
        let (config, mut rng) = (Arc::clone(&survivors.config), Rng::seed_from_u64(seed));
        Self {
            survivor: Survivor::new(choices.weapon, Perks::of(&player.record(), &config), &config),
            field: Field::new(&config, 1, Realm::First, rng.random()),
            config,
            backdrops: survivors.backdrops,
            leaderboards: survivors.leaderboards.clone(),
            player,
            choices,
            rng,
            phase: Phase::Waiting,
            clock: 0,
            owed: VecDeque::new(),
            offer: None,
            covered: false,
            tally: Tally::default(),
            hud: Hud::default(),
        }
    }

    pub(crate) fn is_of(&self, player: &Player) -> bool {
        *player == self.player
    }

    /// Slots that are bought during a match count at once. Other upgrades wait for the next.
    pub(crate) fn open_slots(&mut self, buyer: &Player, perks: Perks) {
        if self.is_of(buyer) {
            let loadout = &mut self.survivor.loadout;
            (loadout.weapon_slots, loadout.passive_slots) =
                (perks.weapon_slots, perks.passive_slots);
        }
    }

    /// One tick of play.
    fn play(&mut self, cx: &mut Context<Self>) {
        self.touch_landmarks(cx);
        self.collect_loot(cx);
        if self.field.frozen > 0 {
            self.thaw(cx);
        } else {
            self.fight(cx);
        }
        if self.phase == Phase::Playing
            && let Some(occasion) = self.owed.pop_front()
        {
            self.offer_rewards(cx, occasion);
        }
    }

    /// All that stands still while time is stopped.
    fn fight(&mut self, cx: &mut Context<Self>) {
        let landed = self.advance_horde(cx);
        self.attack(cx);
        self.bury_the_dead(cx);
        self.clock += 1;
        self.field.age += 1;
        if self.phase == Phase::Playing {
            self.endure(cx, &landed);
        }
        if self.phase == Phase::Playing {
            self.advance_hourglass(cx);
            self.advance_portal(cx);
        }
    }

    fn pause(&mut self) {
        self.phase = Phase::Paused { ticks_left: self.config.run.pause_limit_minutes.ticks() };
    }

    fn seconds(&self) -> u32 {
        self.clock / TICKS_PER_SECOND
    }

    fn wave_level(&self) -> u32 {
        self.config.waves.level(self.clock)
    }
}

impl World for Run {
    type Module = Survivors;

    fn scene(&self) -> Scene {
        self.field.land.scene(self.backdrops)
    }

    fn confinement(&self) -> Option<Text> {
        Some(tr!("survivors.refusal.confined"))
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        if self.is_of(player) {
            self.begin_countdown(cx);
        } else {
            self.seat_spectator(cx, player);
        }
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        if !self.is_of(player) {
            return;
        }
        if input == Input::Jump {
            self.jump(cx);
        } else if self.phase == Phase::Playing
            && let Some(site) = self.field.landmarks.clicked(input)
        {
            self.click_landmark(cx, site);
        }
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        self.dismiss_stranded_spectators(cx);
        let Some(avatar) = cx.stage().avatar_mut(&self.player) else { return };
        self.hold_in_place(avatar);
        self.field.follow(avatar);
        self.field.effects.advance(cx.stage());
        self.survey_landmarks(cx.stage());
        match &mut self.phase {
            Phase::Waiting => {}
            &mut Phase::Countdown { ticks_left } => self.count_down(cx, ticks_left - 1),
            Phase::Playing if self.covered => self.pause(),
            Phase::Playing => self.play(cx),
            &mut Phase::Revealing { ticks_left } => self.reveal(cx, ticks_left - 1),
            Phase::Paused { ticks_left: 1 } => self.abandon(cx),
            Phase::Over { ticks_left: 1, .. } => cx.dismiss(&self.player),
            Phase::Paused { ticks_left } | Phase::Over { ticks_left, .. } => *ticks_left -= 1,
        }
        self.refresh_hud(cx);
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, player: &Player) {
        if self.is_of(player) {
            self.sum_up(cx);
        }
    }
}
