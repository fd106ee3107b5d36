//! One thread's share of the worlds.

use std::collections::BTreeMap;
use std::mem;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use vestibule_api::Stage;
use vestibule_limits::Heartbeat;
use vestibule_module::WorldId;

use super::hosted::HostedWorld;
use super::inbox::{Inbox, Message};
use super::load::{Gauge, TickCost};
use super::schedule::Schedule;
use super::{Tick, WorldSettings};
use crate::limits::CHUNK_TIME;

/// What others hold of a thread that runs a shard.
#[derive(Default)]
pub(super) struct Handle {
    pub(super) inbox: Inbox,
    pub(super) gauge: Mutex<Gauge>,
}

/// Runs a shard by the clock until its inbox closes, and reports each world that has `closed`.
pub(super) fn run(handle: &Handle, settings: WorldSettings, closed: impl Fn(WorldId)) {
    let Handle { inbox, gauge } = handle;
    let started = Instant::now();
    let (mut shard, mut schedule) = (Shard::new(settings), Schedule::default());
    let (mut messages, mut play) = (Vec::new(), Duration::ZERO);
    let heartbeat = Heartbeat::of_this_thread();
    loop {
        let idle = shard.is_empty();
        let due = (!idle).then(|| started + schedule.next_due());
        let open = heartbeat.idle(|| inbox.collect(due, &mut messages));
        let woken = started.elapsed();
        let now = Schedule::tick_at(woken);
        messages.drain(..).for_each(|(id, message)| shard.deliver(now, id, message));
        if !open {
            return;
        }
        if idle {
            schedule.skip_to(now);
        }
        let ended = schedule.take(now).then(|| shard.tick(now));
        let played = started.elapsed();
        play += played - woken;
        let Some(ended) = ended else { continue };

        let deadline = started + Schedule::start_of(now) + CHUNK_TIME;
        shard.stream(now, || Instant::now() < deadline);
        let (chunks, late_ticks) = (started.elapsed() - played, schedule.finish(played));
        gauge.lock().record(TickCost { play: mem::take(&mut play), chunks, late_ticks });
        for id in ended {
            gauge.lock().close();
            closed(id);
        }
    }
}

pub(super) struct Shard {
    settings: WorldSettings,
    worlds: BTreeMap<WorldId, HostedWorld>,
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

    pub(super) fn stage(&mut self, id: WorldId) -> Option<&mut Stage> {
        self.worlds.get_mut(&id).map(HostedWorld::stage)
    }

    pub(super) fn deliver(&mut self, now: Tick, id: WorldId, message: Message) {
        match (message, self.worlds.get_mut(&id)) {
            (Message::Run(actor), _) => {
                _ = self.worlds.insert(id, HostedWorld::new(actor, self.settings))
            }
            (Message::Mail(mail), Some(world)) => world.deliver(now, mail),
            (Message::Attach(viewer), Some(world)) => world.attach(now, *viewer),
            (Message::Act(session, visit, action), Some(world)) => {
                world.act(now, session, visit, action);
            }
            (_, None) => {}
        }
    }

    /// Returns the worlds that have closed.
    pub(super) fn tick(&mut self, now: Tick) -> Vec<WorldId> {
        let closed = self.worlds.extract_if(.., |_, world| {
            world.tick(now);
            world.is_closed()
        });
        closed.map(|(id, _)| id).collect()
    }

    /// Makes chunks in the time that a tick has left over, to go out with the next one. So they
    /// never make a tick late or uneven. However short the time, one chunk is made.
    pub(super) fn stream(&mut self, now: Tick, mut has_time: impl FnMut() -> bool) {
        let mut runs_out = |(id, world): (&WorldId, &mut HostedWorld)| {
            world.stream(now, &mut has_time).is_break().then_some(*id)
        };
        let last = self.worlds.range_mut(self.turn..).find_map(&mut runs_out);
        let last = last.or_else(|| self.worlds.range_mut(..self.turn).find_map(&mut runs_out));
        if let Some(WorldId(last)) = last {
            self.turn = WorldId(last + 1);
        }
    }
}
