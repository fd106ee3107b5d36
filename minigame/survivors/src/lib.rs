//! MegaBlock Survivors, a roguelike: weapons strike by themselves, and the waves never stop.
//!
//! The module, [`Survivors`], takes a player through `setup` and opens a `run` for them: one
//! match, in a world of its own. The other folders hold the rules that a run applies, each with
//! its table of `survivors.toml`.
//!
//! | It offers | Name | Values |
//! |---|---|---|
//! | Action | `survivors.start` | |
//! | Event | `survivors.match-started` | `mode`, `difficulty`, `weapon` |
//! | Event | `survivors.level-up` | `level` |
//! | Event | `survivors.world-cleared` | `world` |
//! | Event | `survivors.match-ended` | `outcome` (`death`, `victory` or `quit`), `mode`, `difficulty`, `kills`, `level`, `wave`, `seconds` |
//! | Permission | `survivors.play` | Everyone's by default |

mod command;
mod config;
mod drops;
mod enemy;
mod equipment;
mod experience;
mod module;
mod reward;
mod run;
mod setup;
mod survivor;
#[cfg(test)]
mod testing;
mod time;
mod weapon;
mod world;

pub use config::Config;
pub use module::Survivors;
