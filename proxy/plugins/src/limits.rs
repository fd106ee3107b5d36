//! The bounds on a plugin that owners cannot set. `docs/plugins.md` lists them.

use std::time::Duration;

use crate::error::fault;

const KIB: usize = 1024;

/// How long `main.luau` may take to load.
pub(crate) const LOAD_TIME: Duration = Duration::from_secs(1);

/// How much time past `tick-ms` it may take in a minute, to see players quit before it ends.
pub(crate) const OVERTIME: Duration = Duration::from_millis(500);

/// A plugin that passes its limit on time or memory this often within a minute is stopped.
pub(crate) const STRIKES: usize = 3;
pub(crate) const MINUTE_TICKS: u64 = 1200;

/// So is one that uses all of its time in this many ticks in a row.
pub(crate) const SATURATED_TICKS: u32 = 100;

/// Files in a plugin's folder, and the bytes of its scripts, config and texts together.
pub(crate) const FILES: usize = 1024;
pub(crate) const SOURCE_BYTES: u64 = 2048 * KIB as u64;

/// The arguments of one call, and how deeply their tables may nest.
pub(crate) const VALUE_BYTES: usize = 272 * KIB;
pub(crate) const VALUE_DEPTH: usize = 32;
pub(crate) const TEXT_BYTES: usize = 16 * KIB;
pub(crate) const TEXT_VALUES: usize = 64;

/// Each of handlers, timers, waiting calls and queued calls, in one VM.
pub(crate) const PENDING: usize = 10_000;

/// All that `main.luau` declares.
pub(crate) const DECLARATIONS: usize = 512;

/// The words of its commands, with each alias counted again. Every client is sent them.
pub(crate) const COMMAND_WORDS: usize = 2048;

/// Each of kinds of world, exhibits and leaderboards.
pub(crate) const FEATURES: usize = 16;

/// What is stored, as JSON, for one player and for the whole server.
pub(crate) const PLAYER_DATA_BYTES: usize = 16 * KIB;
pub(crate) const SHARED_DATA_BYTES: usize = 256 * KIB;
pub(crate) const DELIVERY_DATA_BYTES: usize = 2 * KIB;
pub(crate) const BOARD_ROWS: usize = 100;

/// In one transaction.
pub(crate) const MOVEMENTS: usize = 256;

/// Each of boss bars and waypoints, for one player.
pub(crate) const HUD_KEYS: usize = 16;
pub(crate) const DIALOG_PARTS: usize = 256;

/// The most room that a placeholder can be declared with, and what it has otherwise.
pub(crate) const PLACEHOLDER_BYTES: usize = 4 * KIB;
pub(crate) const USUAL_PLACEHOLDER_BYTES: usize = 512;

/// In one world. A changed section stays in memory, at 8 KiB.
pub(crate) const ENTITIES: usize = 512;
pub(crate) const EDITED_SECTIONS: usize = 512;

/// The looks of a world's entities together. A player who enters is sent them all at once.
pub(crate) const LOOK_BYTES: usize = 2048 * KIB;

/// The fills of a terrain are drawn again for every chunk.
pub(crate) const FILLS: usize = 4096;
pub(crate) const FILLED_BLOCKS: u64 = 16 << 20;

/// Of one kind, for `world.find_blocks`.
pub(crate) const FOUND_BLOCKS: usize = 10_000;

/// One enchant's options. Its texts are in every pickaxe's lore and menu, outside any budget.
pub(crate) const ENCHANT_BYTES: usize = 2 * KIB;

pub(crate) const HTTP_BYTES: usize = 256 * KIB;
pub(crate) const HTTP_HEADERS: usize = 64;
pub(crate) const HTTP_REQUESTS: usize = 8;
pub(crate) const HTTP_TIMEOUT: Duration = Duration::from_secs(10);

/// A budget of bytes that refills with each tick.
pub(crate) struct Rate {
    pub(crate) burst: usize,
    pub(crate) per_tick: usize,
    /// What is said of a plugin that passes it.
    pub(crate) excess: &'static str,
}

/// What one player is shown. A client that cannot keep up would be dropped.
pub(crate) const SCREEN: Rate =
    Rate { burst: 256 * KIB, per_tick: 8 * KIB, excess: "shows one player too much at once" };

/// What a world's viewers are sent of its blocks, entities, sounds and particles.
pub(crate) const STAGE: Rate =
    Rate { burst: 512 * KIB, per_tick: 8 * KIB, excess: "changes its world too fast" };

/// Messages, events, writes and requests, which queue up for other threads.
pub(crate) const REQUESTS: Rate =
    Rate { burst: 4096 * KIB, per_tick: 64 * KIB, excess: "sends or stores too much at once" };

/// The log, for all of a plugin's VMs. What passes it is dropped.
pub(crate) const LOG: Rate = Rate { burst: 64 * KIB, per_tick: 64, excess: "logs too much" };
pub(crate) const LOG_LINE_CHARS: usize = 2000;

/// What each of these costs of its budget, beside the bytes of its arguments.
pub(crate) const CALL_COST: usize = 64;
pub(crate) const BLOCK_COST: usize = 8;
pub(crate) const STORE_COST: usize = KIB;
pub(crate) const REMOTE_COST: usize = 32 * KIB;

/// How much of a [`Rate`] is in use.
#[derive(Default)]
pub(crate) struct Allowance {
    used: usize,
    tick: u64,
}

impl Allowance {
    pub(crate) fn spend(&mut self, rate: &Rate, cost: usize, tick: u64) -> mlua::Result<()> {
        let ticks = tick.saturating_sub(std::mem::replace(&mut self.tick, tick));
        self.used = self.used.saturating_sub(rate.per_tick.saturating_mul(ticks as usize));
        if cost > rate.burst - self.used {
            return Err(fault(format!("the plugin {}", rate.excess)));
        }
        self.used += cost;
        Ok(())
    }
}

/// Fails if there are `most` of something already.
pub(crate) fn require_room(count: usize, most: usize, what: &str) -> mlua::Result<()> {
    if count < most { Ok(()) } else { Err(fault(format!("there may be at most {most} {what}"))) }
}
