//! Pairing the two proofs of a break, which come in either order: the statistic and the update.

use std::collections::VecDeque;
use std::time::Duration;

use vestibule_api::Block;
use vestibule_api::glam::IVec3;

use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Dig {
    pub(super) at: IVec3,
    pub(super) slot: usize,
    /// Whether an update has removed the block.
    pub(super) is_gone: bool,
    kind: Kind,
    since: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    Finish,
    /// It was finished too early, and the backend has since broken the block by itself.
    Delayed,
}

impl Dig {
    pub(super) fn new(at: IVec3, slot: usize, finishes: bool, now: Duration) -> Self {
        let kind = if finishes { Kind::Finish } else { Kind::Start };
        Self { at, slot, is_gone: false, kind, since: now }
    }
}

/// The digs whose statistics have come, and whose blocks are still there.
#[derive(Default)]
pub(super) struct Digs {
    harvested: VecDeque<(Dig, Block)>,
    /// Finished, and not harvested: the backend may be digging on.
    early: VecDeque<Dig>,
}

impl Digs {
    pub(super) fn awaits_updates(&self) -> bool {
        !self.harvested.is_empty() || !self.early.is_empty()
    }

    /// Returns the break, if this completes its proof.
    pub(super) fn answered(&mut self, dig: Dig, mined: &[Block]) -> Option<(Dig, Block)> {
        let block = match (mined, dig.kind) {
            // The second is a delayed break's. More would be a backend that sends all it has.
            ([block] | [block, _], _) => *block,
            // A dig that was asked about in between got this one's statistic.
            ([], Kind::Delayed) => self.harvested.pop_back()?.1,
            ([], Kind::Finish) if dig.is_gone => return None,
            ([], Kind::Finish) => {
                remember(&mut self.early, dig);
                return None;
            }
            _ => return None,
        };
        self.early.retain(|early| early.at != dig.at);
        if !dig.is_gone {
            remember(&mut self.harvested, (dig, block));
        }
        dig.is_gone.then_some((dig, block))
    }

    /// The block at `at` is gone. Returns the break, if this completes its proof.
    pub(super) fn take_harvested(&mut self, at: IVec3) -> Option<(Dig, Block)> {
        self.harvested.remove(self.harvested.iter().position(|(dig, _)| dig.at == at)?)
    }

    /// The block at `at` is gone. Returns a dig to ask about again, if one ended early there.
    pub(super) fn take_early(&mut self, at: IVec3, now: Duration) -> Option<Dig> {
        let early = self.early.remove(self.early.iter().position(|dig| dig.at == at)?)?;
        Some(Dig { is_gone: true, kind: Kind::Delayed, since: now, ..early })
    }

    pub(super) fn expire(&mut self, now: Duration) {
        let is_recent = |dig: &Dig| now.saturating_sub(dig.since) < limits::DIG_PROOF;
        self.harvested.retain(|(dig, _)| is_recent(dig));
        self.early.retain(is_recent);
    }
}

fn remember<T>(digs: &mut VecDeque<T>, dig: T) {
    if digs.len() == limits::OPEN_QUESTIONS {
        digs.pop_front();
    }
    digs.push_back(dig);
}
