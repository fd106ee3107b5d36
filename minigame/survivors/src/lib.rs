//! MegaBlock Survivors, a roguelike: weapons strike by themselves, and the waves never stop.
//!
//! The module, [`Survivors`], takes a player through `setup` and opens a `run` for them: one
//! match, in a world of its own. The other folders hold the rules that a run applies, each with
//! its table of `survivors.toml`.
//!
//! | It offers | Name | Values |
//! |---|---|---|
//! | Action | `survivors.start`, `survivors.meta`, `survivors.top` | |
//! | Currency | `echoes` | |
//! | Placeholder | `%survivors_top%` | Each leaderboard that has entries, by turns |
//! | Event | `survivors.match-started` | `mode`, `difficulty`, `weapon` |
//! | Event | `survivors.level-up` | `level` |
//! | Event | `survivors.world-cleared` | `world` |
//! | Event | `survivors.match-ended` | `outcome` (`death`, `victory` or `quit`), `mode`, `difficulty`, `kills`, `level`, `wave`, `seconds` |
//! | Permission | `survivors.play` | Everyone's by default |
//! | Permission | `survivors.cheat`, `megablocksurvivors.match.bypass` | Staff's by default |

mod command;
mod config;
mod drops;
mod enemy;
mod equipment;
mod experience;
mod leaderboard;
mod meta;
mod module;
mod reward;
mod run;
mod setup;
mod summary;
mod survivor;
#[cfg(test)]
mod testing;
mod time;
pub mod tools;
mod weapon;
mod world;

pub use config::Config;
pub use module::Survivors;
