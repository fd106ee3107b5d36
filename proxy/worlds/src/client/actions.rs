//! Turns what a client says into its avatar's state, and into checked inputs for the world.

use vestibule_api::glam::{IVec3, Vec3Swizzles};
use vestibule_api::{Avatar, Block, EntityId, GameMode, Input, Stage, block};
use vestibule_module::AvatarExt;
use vestibule_wire::{DigStage, FromClientPlay as Packet, Movement};

use super::Client;
use crate::checks::{Digger, Reach};
use crate::{Action, Out, Tick};

/// Stands in for a door that a client may have either way: it stops nobody, and holds anybody.
const UNSETTLED_DOOR: Block = block!("scaffolding");

impl Client {
    pub(crate) fn act(&mut self, now: Tick, stage: &mut Stage, action: Action) -> Option<Input> {
        match action {
            Action::Packet(packet) => return self.handle_packet(now, stage, packet),
            Action::Typed => self.loading.note_typing(self.motion.is_confirmed()),
            Action::ResendInventory => self.sent_inventory.resend(),
            Action::Settings { view_distance, skin_parts } => {
                (self.view_distance, self.skin_parts) = (view_distance, skin_parts);
            }
        }
        None
    }

    /// Breaks a block that the client finished too early, once its time is up.
    pub(crate) fn continue_digging(&mut self, now: Tick, stage: &mut Stage) -> Option<Input> {
        let at = self.digging.pending()?;
        let dig = self.diggable(stage, at);
        let breaks = self.digging.continue_pending(now, dig.map(|(_, rate)| rate));
        dig.filter(|_| breaks).map(|(block, _)| self.dug(at, block))
    }

    /// The next pressure plate that their last move took them onto.
    pub(crate) fn take_plate(&mut self) -> Option<Input> {
        self.plates.take_input()
    }

    fn handle_packet(&mut self, now: Tick, stage: &mut Stage, packet: Packet) -> Option<Input> {
        self.swings.note(&packet);
        match packet {
            Packet::TickEnd => self.clicked = None,
            Packet::Move(to) => self.step(now, stage, to),
            Packet::Loaded => self.loading.report(self.motion.is_confirmed()),
            Packet::TeleportAccepted(id) => self.motion.confirm(id),
            Packet::ChunkBatchReceived { chunks_per_tick } => {
                self.chunks.acknowledge_batch(chunks_per_tick);
            }
            Packet::HeldSlot(slot) => {
                stage.avatar_mut(&self.player)?.body_mut().held_slot = slot.min(8)
            }
            Packet::Swing { main_hand: true } if !self.swings.is_click(now) => {}
            // No key works behind a loading screen, so this was meant for the scene before.
            _ if self.is_loading(stage) => {}
            Packet::Sprinting(sprinting) => self.sprinting = sprinting,
            Packet::Keys(keys) => {
                stage.avatar_mut(&self.player)?.body_mut().sneaking = keys.sneak;
                let was_jumping = std::mem::replace(&mut self.is_jumping, keys.jump);
                return (keys.jump && !was_jumping).then_some(Input::Jump);
            }
            Packet::Swing { main_hand: true } => {
                self.swung = true;
                self.digging.swing();
                return Some(Input::Swing);
            }
            Packet::Drop => {
                if self.swings_to_drop(stage) {
                    self.swings.note_drop();
                }
                self.sent_inventory.resend();
                return Some(Input::Drop);
            }
            Packet::SwapHands => return Some(Input::SwapHands),
            Packet::Dig { stage: step, at, sequence } => {
                return self.dig(now, stage, step, at, sequence);
            }
            Packet::Attack { entity } => return self.target(stage, entity).map(Input::Attack),
            other => return self.right_click(now, stage, other),
        }
        None
    }

    /// Whoever walks has loaded, whether or not they say so.
    fn step(&mut self, now: Tick, stage: &mut Stage, to: Movement) {
        let place = |stage: &Stage| stage.avatar(&self.player).map(|it| it.position().xz());
        let before = self.loading.is_up().then(|| place(stage));
        let seen = |at, block: Block| match block {
            _ if block.is_air() || block.is_cube() => block,
            _ if self.doors.is_unsettled(at) => UNSETTLED_DOOR,
            _ => self.format.protocol.shown_block(self.chunks.seen(at, block)),
        };
        if let Some((from, to)) = self.motion.report(now, stage, &self.player, to, seen)
            && self.interacting(stage).is_some()
        {
            self.plates.step(stage, from, to);
        }
        let is_accepted = |avatar: &Avatar| !avatar.body().teleported;
        if before.is_some_and(|before| before != place(stage))
            && stage.avatar(&self.player).is_some_and(is_accepted)
        {
            self.loading.end();
        }
    }

    /// Whether they hold something, and their client reports the swing of dropping it.
    fn swings_to_drop(&self, stage: &Stage) -> bool {
        let holds = |avatar: &Avatar| avatar.inventory.hotbar[avatar.held_slot()].is_some();
        self.reports_every_swing() && self.interacting(stage).is_some_and(holds)
    }

    fn dig(
        &mut self,
        now: Tick,
        stage: &mut Stage,
        step: DigStage,
        at: IVec3,
        sequence: u32,
    ) -> Option<Input> {
        self.chunks.note_prediction(sequence, self.reaches(stage, at).then_some(at));
        if step == DigStage::Abort {
            self.digging.abort(now);
            return None;
        }
        let (block, rate) = self.diggable(stage, at)?;
        let breaks = match step {
            DigStage::Start => self.digging.start(now, at, rate),
            _ => self.digging.finish(now, at, rate),
        };
        breaks.then(|| self.dug(at, block))
    }

    fn dug(&mut self, at: IVec3, block: Block) -> Input {
        self.dug = Some((at, block));
        Input::Dig(at, block)
    }

    /// For one click a client tries its target and then its item, first with one hand and then
    /// with the other, and plays out by itself whatever they would do.
    fn right_click(&mut self, now: Tick, stage: &mut Stage, packet: Packet) -> Option<Input> {
        let (main_hand, input) = match packet {
            Packet::Interact { entity, main_hand } => {
                self.entities.resend_held(entity, &mut Out::new(&mut self.frames, self.format));
                (main_hand, self.target(stage, entity).map(Input::Interact))
            }
            Packet::UseBlock { at, face, main_hand, sequence } => {
                let reached = self.reaches(stage, at);
                self.chunks
                    .note_prediction(sequence, [at, at + face].into_iter().filter(|_| reached));
                let moves_door = reached && main_hand && self.use_door(now, stage, at);
                let input = if moves_door { Input::UseDoor(at) } else { Input::UseBlock(at) };
                (main_hand, reached.then_some(input))
            }
            Packet::UseItem { main_hand, sequence } => {
                self.chunks.note_prediction(sequence, None);
                self.sent_inventory.resend();
                let avatar = self.interacting(stage)?;
                let first_hand = main_hand || avatar.inventory.hotbar[avatar.held_slot()].is_none();
                let answered = self.clicked.take().is_some_and(|then| now - then <= 1);
                return (first_hand && !answered).then_some(Input::UseItem);
            }
            _ => return None,
        };
        self.sent_inventory.resend();
        input.filter(|_| main_hand).inspect(|_| self.clicked = Some(now))
    }

    fn target(&self, stage: &Stage, id: i32) -> Option<EntityId> {
        let (key, appearance) = self.entities.by_client_id(id)?;
        Reach::of(self.interacting(stage)?)
            .entity(stage.entity(key)?.position, appearance)
            .then_some(key)
    }

    /// The block at `at` and the share of it dug in a tick, if they may dig it.
    fn diggable(&self, stage: &mut Stage, at: IVec3) -> Option<(Block, f32)> {
        let avatar = self.interacting(stage).filter(|avatar| avatar.mode == GameMode::Survival)?;
        let digger = Reach::of(avatar).block(at).then(|| Digger::of(avatar))?;
        let block = stage.block(at);
        Some((block, digger.rate(self.format.protocol.shown_block(block))?))
    }

    fn reaches(&self, stage: &Stage, at: IVec3) -> bool {
        self.interacting(stage).is_some_and(|avatar| Reach::of(avatar).block(at))
    }

    /// Their avatar, if it can touch things: it is no spectator, and they see its scene.
    fn interacting<'a>(&self, stage: &'a Stage) -> Option<&'a Avatar> {
        let present = self.scene == Some(stage.scene_number());
        stage.avatar(&self.player).filter(|avatar| present && avatar.mode != GameMode::Spectator)
    }
}
