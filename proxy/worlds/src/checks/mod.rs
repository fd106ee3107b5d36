//! Whether what a client claims is possible. Nothing here reads a clock or a world.

mod abilities;
mod allowance;
mod digging;
mod flight;
mod material;
mod movement;
mod reach;
mod speed;
mod surroundings;
mod walls;

#[cfg(test)]
mod tests;

pub(super) use abilities::Abilities;
pub(super) use digging::{Cracks, Digger, Digging, Haste};
pub(super) use movement::{Movement, Verdict, is_in_bounds};
pub(super) use reach::Reach;
