//! One thread's share of the worlds.

use std::collections::BTreeMap;
use std::time::Instant;

use vestibule_api::runtime::WorldId;

use super::hosted::Hosted;
use super::inbox::{Inbox, Letter};
use super::schedule::Schedule;
use super::{Tick, WorldSettings};
use crate::limits::CHUNK_TIME;

/// Runs a shard by the clock until its inbox closes.
pub(super) fn run(inbox: &Inbox, settings: WorldSettings) {
    let started = Instant::now();
    let (mut shard, mut schedule) = (Shard::new(settings), Schedule::default());
    let mut letters = Vec::new();
    loop {
        let idle = shard.is_empty();
        let open = inbox.collect((!idle).then(|| started + schedule.next_due()), &mut letters);
        let now = Schedule::tick_at(started.elapsed());
        letters.drain(..).for_each(|(id, letter)| shard.deliver(now, id, letter));
        if !open {
            return;
        }
        if idle {
            schedule.skip_to(now);
        }
        if schedule.take(now) {
            shard.tick(now);
            let deadline = started + Schedule::start_of(now) + CHUNK_TIME;
            shard.stream(now, || Instant::now() < deadline);
        }
    }
}

pub(super) struct Shard {
    settings: WorldSettings,
    worlds: BTreeMap<WorldId, Hosted>,
    /// The world that is first in line for chunks.
    turn: WorldId,
}

impl Shard {
    pub(super) fn new(settings: WorldSettings) -> Self {
        Self { settings, worlds: BTreeMap::new(), turn: WorldId(0) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.worlds.is_empty()
    }

    pub(super) fn deliver(&mut self, now: Tick, id: WorldId, letter: Letter) {
        match (letter, self.worlds.get_mut(&id)) {
            (Letter::Run(actor), _) => {
                _ = self.worlds.insert(id, Hosted::new(actor, self.settings))
            }
            (Letter::Mail(mail), Some(world)) => world.deliver(mail),
            (Letter::Attach(viewer), Some(world)) => world.attach(now, *viewer),
            (Letter::Act(session, visit, action), Some(world)) => {
                world.act(now, session, visit, action);
            }
            (_, None) => {}
        }
    }

    pub(super) fn tick(&mut self, now: Tick) {
        self.worlds.retain(|_, world| {
            world.tick(now);
            !world.is_closed()
        });
    }

    /// Makes chunks in the time that a tick has left over, to go out with the next one. So they
    /// never make a tick late or uneven. However short the time, one chunk is made.
    pub(super) fn stream(&mut self, now: Tick, mut has_time: impl FnMut() -> bool) {
        let mut runs_out = |(id, world): (&WorldId, &mut Hosted)| {
            world.stream(now, &mut has_time).is_break().then_some(*id)
        };
        let last = self.worlds.range_mut(self.turn..).find_map(&mut runs_out);
        let last = last.or_else(|| self.worlds.range_mut(..self.turn).find_map(&mut runs_out));
        if let Some(WorldId(last)) = last {
            self.turn = WorldId(last + 1);
        }
    }
}
