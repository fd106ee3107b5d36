//! Where a player is: their own moves once checked, and the world's teleports and throws.

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Block, Player, Stage};
use vestibule_module::AvatarExt;
use vestibule_wire::Movement as Move;

use crate::checks::{Abilities, Movement, Verdict, is_in_bounds};
use crate::chunks::Changes;
use crate::limits::{TIMEOUT_TICKS, VOID_DEPTH};
use crate::{OWN_ENTITY_ID, Out, Tick};

/// How far from a player a change of block may upset their next jumps.
const JUMPING_RANGE: u32 = 8;

#[derive(Default)]
pub(super) struct Motion {
    movement: Movement,
    /// Where a refused move puts them back: their last teleport, or last stand clear of all blocks.
    last_safe: DVec3,
    last_teleport: u32,
    /// When that teleport went, until the client confirms it. Its moves until then start from
    /// somewhere else.
    unconfirmed: Option<Tick>,
    /// The yaw and pitch that the client is known to have.
    rotation: Option<(f32, f32)>,
}

impl Motion {
    /// Its teleports are numbered from after `last_teleport`.
    pub(super) fn new(last_teleport: u32) -> Self {
        Self { last_teleport, ..Self::default() }
    }

    pub(super) fn is_confirmed(&self) -> bool {
        self.unconfirmed.is_none()
    }

    pub(super) fn confirm(&mut self, teleport: u32) {
        self.unconfirmed.take_if(|_| teleport == self.last_teleport);
    }

    pub(super) fn forget_rotation(&mut self) {
        self.rotation = None;
    }

    pub(super) fn note_changes(&mut self, now: Tick, position: DVec3, changes: &Changes) {
        if changes.any_near(position.as_ivec3(), JUMPING_RANGE) {
            self.movement.note_block_change(now);
        }
    }

    pub(super) fn note_moved_door(&mut self, now: Tick) {
        self.movement.note_block_change(now);
    }

    /// Takes a client's move and returns its start and end, or teleports it back. `seen` gives the
    /// block that the client has in place of the stage's.
    pub(super) fn report(
        &mut self,
        now: Tick,
        stage: &mut Stage,
        player: &Player,
        to: Move,
        seen: impl Fn(IVec3, Block) -> Block,
    ) -> Option<(DVec3, DVec3)> {
        let body = stage.avatar(player)?.body();
        if body.teleported || self.unconfirmed.is_some() {
            return None;
        }
        let from = body.position;
        let verdict = to.position.map_or(Ok(from), |to| self.judge(now, stage, from, to, seen));
        let avatar = stage.avatar_mut(player)?;
        if let Some((yaw, pitch)) = to.look {
            let body = avatar.body_mut();
            (body.yaw, body.pitch) = *self.rotation.insert((yaw % 360.0, pitch.clamp(-90.0, 90.0)));
        }
        match verdict {
            Ok(position) => {
                avatar.move_to(position);
                avatar.body_mut().on_ground = to.on_ground;
            }
            Err(back) => avatar.teleport(back),
        }
        verdict.ok().map(|to| (from, to))
    }

    /// A refusal says where to put them back. Blocks may have come there since.
    fn judge(
        &mut self,
        now: Tick,
        stage: &mut Stage,
        from: DVec3,
        to: DVec3,
        seen: impl Fn(IVec3, Block) -> Block,
    ) -> Result<DVec3, DVec3> {
        let void = f64::from(stage.scene().dimension.min_y()) - VOID_DEPTH;
        match self.movement.judge(now, from, to, |at| seen(at, stage.block(at))) {
            Verdict::Refused => return Err(stage.free_place(self.last_safe)),
            _ if to.y < void => return Err(stage.free_place(stage.scene().spawn)),
            Verdict::Safe => self.last_safe = to,
            Verdict::Allowed => {}
        }
        Ok(to)
    }

    pub(super) fn show(
        &mut self,
        now: Tick,
        stage: &mut Stage,
        player: &Player,
        out: &mut Out<'_>,
    ) {
        let spawn = stage.scene().spawn;
        let Some(avatar) = stage.avatar_mut(player) else { return };
        if !is_in_bounds(avatar.position()) {
            avatar.teleport(spawn);
        }
        self.movement.set_abilities(now, avatar.position(), Abilities::of(avatar));
        let body = avatar.body_mut();
        let overdue = self.unconfirmed.is_some_and(|since| now - since >= TIMEOUT_TICKS);
        if std::mem::take(&mut body.teleported) || overdue {
            // Unless the world turned them, sending a rotation would undo their latest turn.
            let rotation = (body.yaw, body.pitch);
            let turned = self.rotation.replace(rotation) != Some(rotation);
            self.last_teleport = self.last_teleport % i32::MAX.cast_unsigned() + 1;
            self.unconfirmed = Some(now);
            self.last_safe = body.position;
            self.movement.place(now, body.position);
            out.teleport(self.last_teleport, body.position, turned.then_some(rotation));
        }
        if let Some(velocity) = body.velocity.take().filter(|velocity| is_in_bounds(*velocity)) {
            self.movement.throw(now, body.position, velocity);
            out.velocity(OWN_ENTITY_ID, velocity);
        }
        let leap = body.leap.take().map(|upward| DVec3::ZERO.with_y(upward));
        if let Some(leap) = leap.filter(|leap| is_in_bounds(*leap)) {
            self.movement.throw(now, body.position, leap);
            out.leap(leap.y);
        }
    }
}
