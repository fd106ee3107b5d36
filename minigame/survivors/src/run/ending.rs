//! How a match ends, and what is stored of it.

use super::{Config, Cx, Phase};
use crate::drops::Loot;
use crate::enemy::Attacker;
use crate::field::{Field, MatchSettings};
use crate::leaderboard::{Entry, Leaderboards};
use crate::mode::Mode;
use crate::participant::{Participant, Tally};
use crate::prelude::*;
use crate::summary::{LastMatch, Summary, headline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub(super) enum Ending {
    Death(Attacker),
    Victory,
    /// By command, by disconnecting, or by staying paused.
    Quit,
}

/// Stops play, and leaves the players a moment to see why.
pub(super) fn end(cx: &mut Cx, config: &Config, party: &[Participant], ending: Ending) -> Phase {
    let (subtitle, sound) = match ending {
        Ending::Victory => (tr!("survivors.angel.slain"), sound!("ui.toast.challenge_complete")),
        Ending::Death(killer) => {
            (tr!("survivors.ending.killer", enemy = killer.name()), sound!("entity.player.death"))
        }
        Ending::Quit => (Text::default(), sound!("entity.player.death")),
    };
    let title = Title::new(headline(ending.into())).subtitle(subtitle);
    for who in party {
        cx.screen(&who.player).title(title.clone()).sound(sound);
    }
    Phase::Over { ending, ticks_left: config.run.ending_seconds.ticks() }
}

/// Ends a match that has been paused for too long.
pub(super) fn abandon(cx: &mut Cx, config: &Config, party: &[Participant]) -> Phase {
    let minutes = config.run.pause_limit_minutes.get();
    for who in party {
        let why = tr!("survivors.ending.paused-too-long", minutes = minutes);
        cx.screen(&who.player).close().message(why);
    }
    Phase::Over { ending: Ending::Quit, ticks_left: 1 }
}

/// Reports and stores a player's result. Every way out of a match passes here, once.
pub(super) fn record(
    cx: &mut Cx,
    field: &mut Field,
    who: &mut Participant,
    leaderboards: &Leaderboards,
    ending: Ending,
) {
    let in_flight = field.pickups.take_all(cx.stage()).into_iter();
    for (_, echoes) in in_flight.filter(|&(loot, _)| loot == Loot::Echo) {
        who.bank_echoes(cx, echoes);
    }
    let summary = summarize(field, who, ending);
    cx.screen(&who.player).message(tr!(
        "survivors.ending.summary",
        outcome = headline(&summary.outcome),
        kills = summary.kills,
        level = summary.level,
        time = clock(summary.seconds),
        echoes = summary.echoes,
    ));
    if matches!(
        (field.settings.mode, ending),
        (_, Ending::Victory) | (Mode::Endless, Ending::Death(_))
    ) && let Some(message) = post_score(field, who, leaderboards)
    {
        cx.screen(&who.player).message(message);
    }
    let ended = Call::new(&who.player)
        .with("outcome", summary.outcome.as_str())
        .with("mode", summary.mode.as_str())
        .with("difficulty", summary.difficulty.as_str())
        .with("kills", summary.kills)
        .with("level", summary.level)
        .with("wave", summary.wave)
        .with("seconds", summary.seconds);
    // An update is kept even if the store is failing. The empty transaction flushes it now.
    who.player.update(|ledger| ledger.record::<LastMatch>().summary = Some(summary));
    cx.transact(&who.player, |_: &mut Ledger<'_>| Ok(()), |_, _, _| Ok(()));
    cx.publish("match-ended", ended);
}

/// Returns what to tell the player, if anything.
fn post_score(field: &Field, who: &Participant, leaderboards: &Leaderboards) -> Option<Text> {
    if who.tally.cheated {
        return Some(tr!("survivors.top.cheated"));
    }
    let MatchSettings { mode, difficulty, .. } = field.settings;
    let (account, name) = (who.player.id(), who.player.name().to_owned());
    let entry = Entry { account, name, wave: field.wave_level(), seconds: field.seconds() };
    let rank = leaderboards.post(mode, difficulty, entry)?;
    Some(tr!(
        "survivors.top.ranked",
        rank = rank,
        mode = mode.name(),
        difficulty = difficulty.name()
    ))
}

fn summarize(field: &Field, who: &Participant, ending: Ending) -> Summary {
    let (pieces, Tally { dealt, taken, .. }) = (who.survivor.loadout.pieces(), &who.tally);
    Summary {
        outcome: ending.into_str().to_owned(),
        mode: field.settings.mode.key().to_owned(),
        difficulty: field.settings.difficulty.key().to_owned(),
        world: field.number,
        wave: field.wave_level(),
        seconds: field.seconds(),
        kills: who.survivor.kills,
        level: who.survivor.experience.level,
        echoes: who.tally.echoes,
        equipment: pieces.map(|(held, piece)| (held.key().to_owned(), piece.level)).collect(),
        dealt: dealt.iter().map(|(weapon, &sum)| (weapon.key().to_owned(), sum)).collect(),
        taken: taken.iter().map(|(attacker, &sum)| (attacker.into_str().to_owned(), sum)).collect(),
        killer: if let Ending::Death(by) = ending { Some(by.into_str().to_owned()) } else { None },
    }
}
