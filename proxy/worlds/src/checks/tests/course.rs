//! Blocks to move among, and the checks that watch.

use std::collections::HashMap;

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Block, block};

use crate::Tick;
use crate::checks::{Movement, Verdict};

/// On the floor, in the middle of the block at x = 0 and z = 0.
pub(super) const START: DVec3 = DVec3::new(0.5, 0.0, 0.5);

/// Blocks over an endless floor of stone, whose top is at y = 0.
#[derive(Clone, Default)]
pub(super) struct Course(HashMap<IVec3, Block>);

impl Course {
    pub(super) fn fill(mut self, min: [i32; 3], max: [i32; 3], name: &str) -> Self {
        let block = name.parse().unwrap();
        for x in min[0]..=max[0] {
            for y in min[1]..=max[1] {
                self.0.extend((min[2]..=max[2]).map(|z| (IVec3::new(x, y, z), block)));
            }
        }
        self
    }

    pub(super) fn with(self, at: [i32; 3], name: &str) -> Self {
        self.fill(at, at, name)
    }

    pub(super) fn set(&mut self, at: IVec3, block: Block) {
        self.0.insert(at, block);
    }

    pub(super) fn block(&self, at: IVec3) -> Block {
        self.0.get(&at).copied().unwrap_or(if at.y < 0 { block!("stone") } else { Block::AIR })
    }
}

/// A course of one box of blocks.
pub(super) fn fill(min: [i32; 3], max: [i32; 3], name: &str) -> Course {
    Course::default().fill(min, max, name)
}

/// Judges one move in each tick.
pub(super) struct Judge<'a> {
    course: &'a Course,
    pub(super) movement: Movement,
    position: DVec3,
    now: Tick,
}

impl<'a> Judge<'a> {
    pub(super) fn new(course: &'a Course, position: DVec3) -> Self {
        let mut movement = Movement::default();
        movement.place(0, position);
        Self { course, movement, position, now: 0 }
    }

    pub(super) fn allows(&mut self, to: DVec3) -> bool {
        self.now += 1;
        let from = std::mem::replace(&mut self.position, to);
        self.movement.judge(self.now, from, to, |at| self.course.block(at)) != Verdict::Refused
    }
}
