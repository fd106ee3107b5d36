//! How a match ends, and what is kept of it.

use std::collections::BTreeMap;

use vestibule_api::{Call, Context, Ledger, Text, Title, sound, tr};

use super::{Phase, Run};
use crate::drops::Loot;
use crate::enemy::Foe;
use crate::leaderboard::Entry;
use crate::setup::{Choices, Mode};
use crate::summary::{LastMatch, Summary};
use crate::time::clock;
use crate::weapon::Weapon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Death(Foe),
    Victory,
    /// By command, by disconnecting, or by staying paused.
    Quit,
}

/// What is counted only for the summary and the leaderboards.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) dealt: BTreeMap<Weapon, f64>,
    pub(super) taken: BTreeMap<Foe, f64>,
    pub(super) echoes: u64,
    pub(super) cheated: bool,
}

impl Run {
    pub(super) fn slay_angel(&mut self, cx: &mut Context<Self>) {
        self.rout(cx);
        self.bank_echoes(cx, self.config.bosses.angel.echoes(self.survivor.tributes));
        self.end(cx, Ending::Victory);
    }

    /// Stops play, and leaves the player a moment to see why.
    pub(super) fn end(&mut self, cx: &mut Context<Self>, ending: Ending) {
        self.phase = Phase::Over { ending, ticks_left: self.config.run.ending_seconds.ticks() };
        let (subtitle, sound) = match ending {
            Ending::Victory => {
                (tr!("survivors.angel.slain"), sound!("ui.toast.challenge_complete"))
            }
            Ending::Death(foe) => {
                (tr!("survivors.ending.killer", enemy = foe.name()), sound!("entity.player.death"))
            }
            Ending::Quit => (Text::default(), sound!("entity.player.death")),
        };
        let title = Title::new(self.summary().headline()).subtitle(subtitle);
        cx.screen(&self.player).title(title).sound(sound);
    }

    pub(super) fn abandon(&mut self, cx: &mut Context<Self>) {
        let minutes = self.config.run.pause_limit_minutes.get();
        let why = tr!("survivors.ending.paused-too-long", minutes = minutes);
        cx.screen(&self.player).close().message(why);
        self.phase = Phase::Over { ending: Ending::Quit, ticks_left: 1 };
    }

    /// Every way out of a match passes here, once.
    pub(super) fn sum_up(&mut self, cx: &mut Context<Self>) {
        let in_flight = self.field.pickups.take_all(cx.stage()).into_iter();
        for (_, echoes) in in_flight.filter(|&(loot, _)| loot == Loot::Echo) {
            self.bank_echoes(cx, echoes);
        }
        let summary = self.summary();
        cx.screen(&self.player).message(tr!(
            "survivors.ending.summary",
            outcome = summary.headline(),
            kills = summary.kills,
            level = summary.level,
            time = clock(summary.seconds),
            echoes = summary.echoes,
        ));
        self.post(cx);
        let ended = Call::new(&self.player)
            .with("outcome", summary.outcome.as_str())
            .with("mode", summary.mode.as_str())
            .with("difficulty", summary.difficulty.as_str())
            .with("kills", summary.kills)
            .with("level", summary.level)
            .with("wave", summary.wave)
            .with("seconds", summary.seconds);
        // The update outlasts a failing store. The transaction has it all written now.
        self.player.update(|ledger| ledger.record::<LastMatch>().summary = Some(summary));
        cx.transact(&self.player, |_: &mut Ledger<'_>| Ok(()), |_, _, _| Ok(()));
        cx.publish("match-ended", ended);
    }

    fn post(&self, cx: &mut Context<Self>) {
        let Choices { mode, difficulty, .. } = self.choices;
        if !matches!(
            (mode, self.ending()),
            (_, Ending::Victory) | (Mode::Endless, Ending::Death(_))
        ) {
            return;
        }
        if self.tally.cheated {
            cx.screen(&self.player).message(tr!("survivors.top.cheated"));
            return;
        }
        let (account, name) = (self.player.id(), self.player.name().to_owned());
        let entry = Entry { account, name, wave: self.wave_level(), seconds: self.seconds() };
        if let Some(rank) = self.leaderboards.post(mode, difficulty, entry) {
            let (mode, difficulty) = (mode.name(), difficulty.name());
            let news =
                tr!("survivors.top.ranked", rank = rank, mode = mode, difficulty = difficulty);
            cx.screen(&self.player).message(news);
        }
    }

    fn ending(&self) -> Ending {
        match self.phase {
            Phase::Over { ending, .. } => ending,
            _ => Ending::Quit,
        }
    }

    fn summary(&self) -> Summary {
        let (outcome, killer) = match self.ending() {
            Ending::Death(foe) => ("death", Some(foe.key().to_owned())),
            Ending::Victory => ("victory", None),
            Ending::Quit => ("quit", None),
        };
        let (pieces, Tally { dealt, taken, .. }) = (self.survivor.loadout.pieces(), &self.tally);
        Summary {
            outcome: outcome.to_owned(),
            mode: self.choices.mode.key().to_owned(),
            difficulty: self.choices.difficulty.key().to_owned(),
            world: self.field.number,
            wave: self.wave_level(),
            seconds: self.seconds(),
            kills: self.survivor.kills,
            level: self.survivor.experience.level,
            echoes: self.tally.echoes,
            equipment: pieces.map(|(held, piece)| (held.key().to_owned(), piece.level)).collect(),
            dealt: dealt.iter().map(|(weapon, &sum)| (weapon.key().to_owned(), sum)).collect(),
            taken: taken.iter().map(|(foe, &sum)| (foe.key().to_owned(), sum)).collect(),
            killer,
        }
    }
}
