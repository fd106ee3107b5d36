//! What the games share: mobs, hits, marked attacks and pickups.
//!
//! A game keeps its enemies in a [`Crowd`], which moves them over its [`Ground`]. It finds who
//! stands in an [`Area`], and deals each a [`Hit`]. What is seen for only a moment goes in
//! [`Effects`], and what is left to collect in [`Pickups`]. Both are capped, so a large fight
//! sends a client little more than its mobs.
//!
//! Distances are in blocks and times in ticks. A `DVec2` is a place or a direction on the level:
//! `(x, z)`.

mod area;
mod body;
mod crowd;
mod effects;
mod figure;
mod ground;
mod hit;
mod neighbours;
mod pickups;
mod seconds;
mod telegraph;
#[cfg(test)]
mod testing;
mod vitals;

pub use area::Area;
pub use body::{Body, Build, Gait, Intent, TOUCH_REACH};
pub use crowd::{Crowd, Mob};
pub use effects::Effects;
pub use figure::figure;
pub use ground::{Ground, direction_of, level, yaw_of};
pub use hit::Hit;
pub use pickups::{Pickups, Pull};
pub use seconds::Seconds;
pub use telegraph::Telegraph;
pub use vitals::Vitals;
