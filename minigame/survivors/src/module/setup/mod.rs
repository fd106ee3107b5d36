//! From `/mbs start` to a match: the reservation, the three dialogs and their time limit.

mod dialogs;
#[cfg(test)]
mod tests;

use super::{Cx, PLAY, Survivors};
use crate::field::{Field, MatchSettings};
use crate::mode::{Difficulty, Mode};
use crate::participant::Participant;
use crate::prelude::*;
use crate::run::Run;
use crate::weapon::Weapon;

/// The answers to the three set-up dialogs. A class is its starting weapon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub(crate) mode: Mode,
    pub(crate) difficulty: Difficulty,
    pub(crate) weapon: Weapon,
}

impl Survivors {
    pub(crate) fn begin_setup(&mut self, cx: &mut Cx, player: &Player) -> Outcome {
        player.require(PLAY)?;
        if cx.holds(player) {
            return Err(tr!("survivors.refusal.already-playing").into());
        }
        cx.reserve(player)?;
        let limit = self.config.run.setup_limit_minutes.ticks();
        self.choosing.insert(player.clone(), cx.ticks() + u64::from(limit));
        cx.screen(player).dialog(dialogs::modes());
        Ok(())
    }

    pub(crate) fn finish_setup(&mut self, cx: &mut Cx, player: &Player, choices: Choices) {
        self.choosing.remove(player);
        let Choices { mode, difficulty, weapon } = choices;
        let settings = MatchSettings { mode, difficulty, dimensions: self.dimensions };
        let rng = Rng::seed_from_u64(cx.rng().random());
        let field = Field::new(self.config.clone(), settings, rng, 1);
        let leader = Participant::new(player.clone(), weapon, &self.config);
        let run = Run::new(field, leader, self.leaderboards.clone());
        if let Err(refusal) = cx.start(player, run) {
            cx.screen(player).message(refusal);
            self.cancel_setup(cx, player, tr!("survivors.setup.refused"));
        }
    }

    pub(crate) fn cancel_setup(&mut self, cx: &mut Cx, player: &Player, why: Text) {
        self.choosing.remove(player);
        cx.screen(player).close().message(why);
        cx.dismiss(player);
    }

    /// One sweep a second. A timer for each set-up would outlive it, and they could pile up.
    pub(crate) fn expire_setups(&mut self, cx: &mut Cx) {
        let now = cx.ticks();
        let late: Vec<_> = self.choosing.extract_if(.., |_, deadline| *deadline <= now).collect();
        let minutes = self.config.run.setup_limit_minutes.get();
        for (player, _) in late {
            self.cancel_setup(cx, &player, tr!("survivors.setup.timed-out", minutes = minutes));
        }
        cx.after(TICKS_PER_SECOND, Self::expire_setups);
    }
}
