//! Noticing a trigger that sets itself off again, through the backend or a game.

use std::collections::BTreeMap;

use vestibule_api::TICKS_PER_SECOND;

use crate::deal::{Cause, Deal, Triggered};

/// For how many ticks a trigger is taken to follow from its backend command, and from its journey.
const COMMAND_ECHO: u64 = TICKS_PER_SECOND as u64 / 2;
const JOURNEY_ECHO: u64 = 10 * TICKS_PER_SECOND as u64;

/// A trigger that actions can set off, by qualified name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Event(String),
    Enter(String),
    Leave(String),
}

/// One player's triggers whose actions have just reached outside.
#[derive(Default)]
pub(crate) struct Echoes(BTreeMap<Source, Echo>);

struct Echo {
    depth: u32,
    until: u64,
}

impl Echoes {
    /// How many times in a row this trigger has led back to itself.
    pub(crate) fn depth(&self, source: &Source, now: u64) -> u32 {
        self.0.get(source).filter(|echo| now <= echo.until).map_or(0, |echo| echo.depth)
    }

    pub(crate) fn note(&mut self, Deal { cause, plan, .. }: &Deal, now: u64) {
        let Cause::Triggered(Triggered { chain: Some((source, depth)), .. }) = cause else {
            // What follows from this journey is no trigger's doing.
            if plan.hands_over() {
                self.0.clear();
            }
            return;
        };
        let ticks = match source {
            _ if plan.hands_over() => JOURNEY_ECHO,
            // A backend command can move a player, but cannot reach a game.
            Source::Enter(_) | Source::Leave(_) if !plan.errands.is_empty() => COMMAND_ECHO,
            _ => return,
        };
        self.0.insert(source.clone(), Echo { depth: depth + 1, until: now + ticks });
    }
}
