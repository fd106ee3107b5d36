//! What is in a hosted world while it runs.

mod avatar;
mod blocks;
mod entity;
mod input;
mod room;

use std::borrow::Cow;

use glam::{DVec3, IVec2, IVec3};
use slotmap::SlotMap;
use vestibule_model::{Animation, Block, Chunk, DimensionId, Particles, Scene, Sound};

use self::blocks::Blocks;
use crate::{Player, Visit};

pub use avatar::{Avatar, AvatarExt, Body};
pub use entity::{Entity, EntityExt, EntityId};
pub use input::Input;

/// Everything that is in a hosted world: blocks, entities and players.
/// After each tick the host shows every viewer what changed.
pub struct Stage {
    scene: Scene,
    scene_number: u32,
    terrain_number: u32,
    /// Whether the scene has changed, and no connection knows of it yet.
    has_scene_changed: bool,
    blocks: Blocks,
    entities: SlotMap<EntityId, Entity>,
    avatars: Vec<Avatar>,
    cues: Vec<Cue>,
}

/// Something that happens once, for those near enough to notice.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Cue {
    Sound(DVec3, Sound),
    Particles(DVec3, Particles),
    Entity(EntityId, Animation),
    Avatar(Player, Animation),
}

impl Stage {
    /// The place where the world is played.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Moves everyone to the spawn of another scene. Entities and changed blocks stay behind.
    pub fn set_scene(&mut self, scene: Scene) {
        for avatar in &mut self.avatars {
            avatar.teleport(scene.spawn);
            avatar.turn(scene.spawn_yaw);
            avatar.body.sneaking = false;
        }
        self.replace_terrain(scene);
        self.scene_number += 1;
        self.has_scene_changed = true;
        self.entities.clear();
    }

    /// Replaces the scene around the players and entities, with no loading screen. Changed blocks
    /// are lost. Follow it by moving whoever it has buried to a [free place](Self::free_place).
    ///
    /// For a scene of another dimension, this is [`set_scene`](Self::set_scene).
    pub fn reshape(&mut self, scene: Scene) {
        if scene.dimension == self.scene.dimension {
            self.replace_terrain(scene);
        } else {
            self.set_scene(scene);
        }
    }

    /// Changes where players appear from now on, and where they face. It moves nobody.
    pub fn set_spawn(&mut self, spawn: DVec3, yaw: f32) {
        (self.scene.spawn, self.scene.spawn_yaw) = (spawn, yaw);
    }

    /// The block at `at`. This may generate its chunk, so mobs should ask the terrain instead.
    pub fn block(&mut self, at: IVec3) -> Block {
        self.blocks.get(&self.scene, at, self.avatars.len())
    }

    /// Changes a block. Its chunk then stays in memory until the scene changes.
    pub fn set_block(&mut self, at: IVec3, block: Block) {
        self.blocks.set(&self.scene, at, block);
    }

    /// Adds an entity.
    pub fn spawn(&mut self, entity: Entity) -> EntityId {
        self.entities.insert(entity)
    }

    /// Removes an entity.
    pub fn remove(&mut self, id: EntityId) -> Option<Entity> {
        self.entities.remove(id)
    }

    /// An entity, unless it was removed.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// An entity to move or change.
    pub fn entity_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.entities.get_mut(id)
    }

    /// Every entity, in an order that depends only on what the world has done.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = (EntityId, &Entity)> {
        self.entities.iter()
    }

    /// A player's body, while they are in this world.
    pub fn avatar(&self, player: &Player) -> Option<&Avatar> {
        self.avatars.iter().find(|avatar| avatar.player() == player)
    }

    /// A player's body, to change.
    pub fn avatar_mut(&mut self, player: &Player) -> Option<&mut Avatar> {
        self.avatars.iter_mut().find(|avatar| avatar.player() == player)
    }

    /// Everyone here, spectators too, in the order that they came.
    pub fn avatars(&self) -> &[Avatar] {
        &self.avatars
    }

    /// Everyone here, to change.
    pub fn avatars_mut(&mut self) -> impl Iterator<Item = &mut Avatar> {
        self.avatars.iter_mut()
    }

    /// Plays a sound for everyone near `at`. If a change of world or scene cuts it off for one of
    /// them, they hear it after their loading screen.
    pub fn sound(&mut self, at: DVec3, sound: impl Into<Sound>) {
        self.cues.push(Cue::Sound(at, sound.into()));
    }

    /// Shows particles to everyone near `at`.
    pub fn particles(&mut self, at: DVec3, particles: impl Into<Particles>) {
        self.cues.push(Cue::Particles(at, particles.into()));
    }

    /// Animates a mob.
    pub fn animate(&mut self, id: EntityId, animation: Animation) {
        self.cues.push(Cue::Entity(id, animation));
    }

    /// Animates a player, for themselves too.
    pub fn animate_player(&mut self, player: &Player, animation: Animation) {
        self.cues.push(Cue::Avatar(player.clone(), animation));
    }

    /// How often the scene has changed.
    pub fn scene_number(&self) -> u32 {
        self.scene_number
    }

    /// A chunk as it is now, with its changed blocks.
    pub fn chunk(&self, position: IVec2) -> Cow<'_, Chunk> {
        self.blocks.chunk(&self.scene, position)
    }

    pub(crate) fn admit(&mut self, player: &Player, visit: Visit, entered: DimensionId) {
        self.avatars.push(Avatar::new(player.clone(), visit, entered));
        self.send_to_spawn(player);
    }

    pub(crate) fn send_to_spawn(&mut self, player: &Player) {
        let Scene { spawn, spawn_yaw, .. } = self.scene;
        if let Some(avatar) = self.avatar_mut(player) {
            avatar.teleport(spawn);
            avatar.turn(spawn_yaw);
        }
    }

    pub(crate) fn forget_moves(&mut self) {
        self.avatars.iter_mut().for_each(|avatar| avatar.moves.clear());
    }

    pub(crate) fn expel(&mut self, player: &Player) {
        self.avatars.retain(|avatar| avatar.player() != player);
        self.entities.values_mut().for_each(|entity| entity.reset_for(player));
    }

    fn replace_terrain(&mut self, scene: Scene) {
        (self.scene, self.blocks) = (scene, Blocks::default());
        self.terrain_number += 1;
    }
}

/// The host's side of a stage: what it has yet to send. A test can look at that too.
pub trait StageExt: Sized {
    /// An empty stage.
    fn new(scene: Scene) -> Self;

    /// How often the scene has changed or been reshaped.
    fn terrain_number(&self) -> u32;

    /// The blocks that changed since the last call. One may be listed twice.
    fn take_block_changes(&mut self) -> Vec<IVec3>;

    /// Whether the scene has changed since the last call.
    fn take_scene_change(&mut self) -> bool;

    /// The sounds, particles and animations since they were last taken.
    fn cues(&self) -> &[Cue];

    /// Takes the [cues](Self::cues).
    fn take_cues(&mut self) -> Vec<Cue>;
}

impl StageExt for Stage {
    fn new(scene: Scene) -> Self {
        Self {
            scene,
            scene_number: 0,
            terrain_number: 0,
            has_scene_changed: false,
            blocks: Blocks::default(),
            entities: SlotMap::with_key(),
            avatars: Vec::new(),
            cues: Vec::new(),
        }
    }

    fn terrain_number(&self) -> u32 {
        self.terrain_number
    }

    fn take_block_changes(&mut self) -> Vec<IVec3> {
        std::mem::take(&mut self.blocks.changes)
    }

    fn take_scene_change(&mut self) -> bool {
        std::mem::take(&mut self.has_scene_changed)
    }

    fn cues(&self) -> &[Cue] {
        &self.cues
    }

    fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }
}
