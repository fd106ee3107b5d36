//! From `/mbs start` to a match: the reservation, the three dialogs and their time limit.

mod dialogs;
mod difficulty;
mod mode;
#[cfg(test)]
mod tests;

use vestibule_api::rand::Rng as _;
use vestibule_api::{Context, Outcome, Player, TICKS_PER_SECOND, Text, tr};

pub use self::difficulty::Difficulty;
pub(crate) use self::difficulty::Pace;
pub use self::mode::Mode;
use crate::Survivors;
use crate::module::PLAY;
use crate::run::Run;
use crate::weapon::Weapon;

/// The answers to the three dialogs. A class is its starting weapon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub(crate) mode: Mode,
    pub(crate) difficulty: Difficulty,
    pub(crate) weapon: Weapon,
}

impl Survivors {
    pub(crate) fn begin_setup(&mut self, cx: &mut Context<Self>, player: &Player) -> Outcome {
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

    pub(crate) fn finish_setup(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        choices: Choices,
    ) {
        self.choosing.remove(player);
        let seed = cx.rng().random();
        let run = Run::new(self, player.clone(), choices, seed);
        if let Err(refusal) = cx.start(player, run) {
            cx.screen(player).message(refusal);
            self.cancel_setup(cx, player, tr!("survivors.setup.refused"));
        }
    }

    pub(crate) fn cancel_setup(&mut self, cx: &mut Context<Self>, player: &Player, why: Text) {
        self.choosing.remove(player);
        cx.screen(player).close().message(why);
        cx.dismiss(player);
    }

    /// One sweep a second. A timer for each set-up would outlive it, and they could pile up.
    pub(crate) fn expire_setups(&mut self, cx: &mut Context<Self>) {
        let now = cx.ticks();
        let late: Vec<_> = self.choosing.extract_if(.., |_, deadline| *deadline <= now).collect();
        let minutes = self.config.run.setup_limit_minutes.get();
        for (player, _) in late {
            self.cancel_setup(cx, &player, tr!("survivors.setup.timed-out", minutes = minutes));
        }
        cx.after(TICKS_PER_SECOND, Self::expire_setups);
    }
}
