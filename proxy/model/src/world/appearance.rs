use glam::{Quat, Vec3};

use crate::{Block, Color, EntityKind, Item, Localize, Reader, Skin, Text};

/// How an `Entity` looks. A setting that its shape has no use for is ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// What it is.
    pub shape: Shape,
    /// A name tag that always shows.
    pub name: Option<Text>,
    /// Whether it has an outline that shows through walls.
    pub glowing: bool,
    /// Whether its body is hidden. An outline, a name and equipment still show, and a mob flashes
    /// into sight when it is hurt or dies.
    pub invisible: bool,
    /// Its size. A mob takes one number, `scale.y`.
    pub scale: Vec3,
    /// The size of a slime or magma cube: 1 is the smallest.
    pub slime_size: u8,
    /// What a mob is up to.
    pub stance: Stance,
    /// What a mob holds in its main hand.
    pub held: Option<Item>,
    /// What a mob wears, from head to feet.
    pub armor: [Option<Item>; 4],
    /// The skin of a mob of the kind `player`. With none, it has one of the game's own.
    pub skin: Option<Skin>,
    /// Moves a display away from its position. A block display starts at its lowest corner.
    pub translation: Vec3,
    /// Turns a display.
    pub rotation: Quat,
    /// Whether a display turns towards each viewer. A mob does so while they are near.
    pub faces_viewer: bool,
    /// Whether a display is fully lit wherever it is.
    pub bright: bool,
    /// The colour of a glowing display's outline.
    pub glow_color: Option<Color>,
    /// Whether a text display has a dark plate behind it.
    pub backdrop: bool,
    /// The ticks, up to 59, that a display takes to reach a new position, scale or rotation.
    pub glide: u8,
}

/// What an entity is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// One of the game's mobs or projectiles. It does nothing of its own accord, and is silent.
    /// Nothing may block a player, so a shulker shows as a guardian, a happy ghast as a ghast, and
    /// a boat as a minecart.
    Mob(EntityKind),
    /// An item that bobs and spins as if dropped.
    Drop(Item),
    /// A display of floating text.
    Text(Text),
    /// A display of a block.
    Block(Block),
    /// A display of an item.
    Item(Item),
    /// An invisible box that players can click.
    Hitbox {
        /// Its width and depth, in blocks.
        width: f32,
        /// Its height, in blocks.
        height: f32,
    },
}

/// What a mob is up to. Each kind shows it in its own way, if the game gives it one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// At rest, as a statue or a pet is.
    #[default]
    Calm,
    /// In a fight: a skeleton raises its weapon, a wolf snarls, a creaking's eyes glow.
    Hostile,
    /// About to attack: a creeper swells, an archer draws, a bear rears, a goat lowers its head.
    WindingUp,
    /// In the middle of an attack. [`Animation::Swing`](super::Animation::Swing) puts a mob in
    /// this stance for half a second.
    Striking,
}

/// A moment of movement that the client plays by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Animation {
    /// A red flash; for a player, a jolt of the view too.
    Hurt,
    /// An attack. Whatever has an arm swings it, a mob with an attack of its own makes that, and
    /// any other lunges.
    Swing,
    /// A mob falls over. Remove it within a second.
    Death,
}

impl Appearance {
    /// A shape as the game shows it. Text faces the viewer and is fully lit.
    pub fn new(shape: Shape) -> Self {
        let is_text = matches!(shape, Shape::Text(_));
        Self {
            shape,
            name: None,
            glowing: false,
            invisible: false,
            scale: Vec3::ONE,
            slime_size: 1,
            stance: Stance::Calm,
            held: None,
            armor: Default::default(),
            skin: None,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            faces_viewer: is_text,
            bright: is_text,
            glow_color: None,
            backdrop: false,
            glide: 0,
        }
    }

    /// Changes any of its settings: `.with(|slime| slime.slime_size = 2)`.
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Sets its size on every axis.
    #[must_use]
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// The width and height of a mob that looks like this, in blocks. `None` for any other shape.
    pub fn mob_size(&self) -> Option<(f32, f32)> {
        let Shape::Mob(kind) = self.shape else { return None };
        let is_slime = matches!(kind.name(), "slime" | "magma_cube" | "sulfur_cube");
        let scale = self.scale.y * if is_slime { self.slime_size.max(1).into() } else { 1.0 };
        Some((kind.width() * scale, kind.height() * scale))
    }
}

impl From<Shape> for Appearance {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Localize for Appearance {
    fn localize(&mut self, reader: &dyn Reader) {
        match &mut self.shape {
            Shape::Drop(item) | Shape::Item(item) => item.localize(reader),
            Shape::Text(text) => text.localize(reader),
            Shape::Mob(_) | Shape::Block(_) | Shape::Hitbox { .. } => {}
        }
        self.name.localize(reader);
        self.held.localize(reader);
        self.armor.localize(reader);
    }
}
