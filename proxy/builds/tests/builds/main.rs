//! Builds in each format, written by encoders that share nothing with the readers.
#![cfg(test)]

mod block_entities;
mod encode;
mod files;
mod limits;
mod nbt;
mod spawn;
mod states;
mod worlds;
