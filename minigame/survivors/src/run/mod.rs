//! One match, from its countdown to its summary.

mod countdown;
mod ending;
mod field;
mod fight;
mod horde;
mod hourglass;
mod hud;
mod landmarks;
mod loot;
mod portal;
mod reward_screen;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::{Context, Input, Player, Rng, Scene, TICKS_PER_SECOND, Text, World, tr};

use self::ending::Ending;
use self::field::Field;
use self::hud::Hud;
use self::reward_screen::Occasion;
use crate::setup::Choices;
use crate::survivor::Survivor;
use crate::world::Backdrop;
use crate::{Config, Survivors};

pub(crate) struct Run {
    config: Arc<Config>,
    backdrop: Backdrop,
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
    Paused {
        ticks_left: u32,
    },
    Over {
        ending: Ending,
        ticks_left: u32,
    },
}

impl Run {
    pub(crate) fn new(
        config: Arc<Config>,
        backdrop: Backdrop,
        player: Player,
        choices: Choices,
        seed: u64,
    ) -> Self {
        let mut rng = Rng::seed_from_u64(seed);
        Self {
            survivor: Survivor::new(choices.weapon, &config),
            field: Field::new(&config, 1, rng.random()),
            config,
            backdrop,
            player,
            choices,
            rng,
            phase: Phase::Waiting,
            clock: 0,
            owed: VecDeque::new(),
            hud: Hud::default(),
        }
    }

    /// One tick of play.
    fn play(&mut self, cx: &mut Context<Self>) {
        if !self.field.is_cleared() {
            self.advance_horde(cx);
        }
        self.attack(cx);
        self.bury_the_dead(cx);
        self.collect_loot(cx);
        self.endure(cx);
        self.clock += 1;
        self.field.age += 1;
        if !self.survivor.vitals.is_alive() {
            return self.end(cx, Ending::Death);
        }
        self.advance_hourglass(cx);
        self.advance_portal(cx);
        if self.phase == Phase::Playing
            && let Some(occasion) = self.owed.pop_front()
        {
            self.open_reward_screen(cx, occasion);
        }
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
        self.field.land.scene(self.backdrop)
    }

    fn confinement(&self) -> Option<Text> {
        Some(tr!("survivors.refusal.confined"))
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        if *player == self.player {
            self.begin_countdown(cx);
        }
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        if *player == self.player
            && self.phase == Phase::Playing
            && let Some(portal) = self.field.landmarks.clicked_portal(input)
        {
            self.click_portal(cx, portal);
        }
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        let Some(avatar) = cx.stage().avatar(&self.player) else { return };
        self.field.follow(avatar);
        self.field.effects.advance(cx.stage());
        self.field.landmarks.advance(cx.stage(), &self.field.land, self.field.feet);
        match &mut self.phase {
            Phase::Waiting => {}
            &mut Phase::Countdown { ticks_left } => self.count_down(cx, ticks_left - 1),
            Phase::Playing => self.play(cx),
            Phase::Paused { ticks_left: 1 } => self.abandon(cx),
            Phase::Over { ticks_left: 1, .. } => cx.dismiss(&self.player),
            Phase::Paused { ticks_left } | Phase::Over { ticks_left, .. } => *ticks_left -= 1,
        }
        self.refresh_hud(cx);
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, player: &Player) {
        if *player == self.player {
            self.sum_up(cx);
        }
    }
}
