//! The rolls of `random`. One stands until a list that uses it happens, so a player gains nothing
//! by arranging for the others to fail.

use std::collections::BTreeMap;

use vestibule_api::Rng;
use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::serde_json::Value as Json;

use crate::saved::{Change, Saved};
use crate::scope::Situation;

/// Those that one list has made, by their keys in [`Saved::values`], where a seed is kept.
pub(crate) struct Rolls {
    seeds: Rng,
    made: BTreeMap<String, (u64, Rng)>,
}

impl Rolls {
    pub(crate) fn new(seeds: Rng) -> Self {
        Self { seeds, made: BTreeMap::new() }
    }

    /// For the `random` under `key`, which a list may reach several times.
    pub(crate) fn rng(&mut self, saved: &Saved, key: String) -> &mut Rng {
        let stored = saved.values.get(&key).and_then(Json::as_u64);
        let seed = stored.unwrap_or_else(|| self.seeds.random());
        &mut self.made.entry(key).or_insert_with(|| (seed, Rng::seed_from_u64(seed))).1
    }

    /// Stores the seeds, and has the list use them up if it happens. With `may_fail` false, the
    /// list has nothing to lose, and only uses up those that are stored already.
    pub(crate) fn commit(&self, situation: &mut Situation, may_fail: bool) {
        for (key, &(seed, _)) in &self.made {
            let is_stored = situation.saved.values.contains_key(key);
            if may_fail && !is_stored {
                let player = &situation.player;
                player.update(|it| it.record::<Saved>().values.insert(key.clone(), seed.into()));
            }
            if may_fail || is_stored {
                let change = Change { before: Some(seed.into()), after: Json::Null };
                situation.changes.insert(key.clone(), change);
            }
        }
    }
}
