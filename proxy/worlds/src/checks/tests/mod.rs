//! The checks against a model of the client's physics, and against cheats, on each kind of block.

mod cheats;
mod course;
mod honest;
mod physics;
