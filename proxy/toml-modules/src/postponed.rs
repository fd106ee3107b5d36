//! Triggers whose actions could not happen when they fired. They are stored, and run when they can.

use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::Value as Json;
use vestibule_api::{Context, Player};

use crate::TomlModules;
use crate::delivery::held_keys;
use crate::saved::{Saved, from_json, to_json};
use crate::scope::Frame;
use crate::triggers::Trigger;

/// Different ones, for each account. They are all in one record, which should stay small.
const MOST_POSTPONED: usize = 128;

const RETRY_SECONDS: u64 = 10;

/// A trigger of a file, with the values that it fired with.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Firing {
    file: String,
    pub(crate) trigger: Trigger,
    values: BTreeMap<String, Json>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Postponed {
    firing: Firing,
    times: u32,
    until: Until,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Until {
    /// No delivery holds this key.
    Released(String),
    /// In Unix seconds.
    Time(u64),
}

impl Until {
    pub(crate) fn retry(cx: &Context<TomlModules>) -> Self {
        Self::Time(unix_seconds(cx) + RETRY_SECONDS)
    }
}

impl Firing {
    pub(crate) fn new(frame: &Frame, trigger: Trigger) -> Self {
        let values = frame.values.iter().map(|(name, value)| (name.clone(), to_json(value)));
        Self { file: frame.script.name.clone(), trigger, values: values.collect() }
    }

    pub(crate) fn postpone(&self, player: &Player, until: Until) {
        player.update(|ledger| {
            let waiting = &mut ledger.record::<Saved>().postponed;
            let same = waiting.extract_if(.., |it| it.firing == *self);
            let times = same.fold(1, |sum: u32, it| sum.saturating_add(it.times));
            if waiting.len() == MOST_POSTPONED {
                let (file, name) = (&self.file, player.name());
                return tracing::warn!(
                    "modules/{file}.toml: a trigger is dropped, since {MOST_POSTPONED} others wait \
                     for {name}; see /deliveries"
                );
            }
            // What stopped this one would stop them too.
            if matches!(until, Until::Time(_)) {
                let timed = waiting.iter_mut().filter(|it| matches!(it.until, Until::Time(_)));
                timed.for_each(|it| it.until = until.clone());
            }
            waiting.push(Postponed { firing: self.clone(), times, until });
        });
    }
}

impl TomlModules {
    /// Runs the oldest of a player's that is due.
    pub(crate) fn resume_postponed(&mut self, cx: &mut Context<Self>, player: &Player) {
        let saved = player.record::<Saved>();
        if saved.postponed.is_empty() {
            return;
        }
        let (held, now) = (held_keys(player), unix_seconds(cx));
        let due = saved.postponed.iter().enumerate().find_map(|(index, it)| {
            let is_due = match &it.until {
                Until::Released(key) => !held.contains(key),
                Until::Time(time) => now >= *time,
            };
            let script = self.library.script(&it.firing.file)?;
            (is_due && script.serves(player)).then(|| (index, Frame::of(script), &it.firing))
        });
        let Some((index, mut frame, firing)) = due else { return };
        player.update(|ledger| {
            let waiting = &mut ledger.record::<Saved>().postponed;
            waiting[index].times = waiting[index].times.saturating_sub(1);
            waiting.retain(|it| it.times > 0);
        });
        let values = firing.values.iter();
        frame.values.extend(values.filter_map(|(name, it)| Some((name.clone(), from_json(it)?))));
        self.fire(cx, player, &frame, firing.trigger.clone(), true);
    }
}

fn unix_seconds(cx: &Context<TomlModules>) -> u64 {
    cx.now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
