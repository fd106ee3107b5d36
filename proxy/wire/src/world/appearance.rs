//! An [`Appearance`] as an entity type and its metadata. The client disconnects on an index that
//! the type lacks, or on a value of the wrong kind.

use glam::{Quat, Vec3};
use vestibule_model::{
    Appearance, Block, EntityKind, HeadOwner, Item, Shape, Skin, SkinExt, Text, entity,
};

use super::mob;
use crate::prelude::*;
use crate::show::put_item;
use crate::text::put_text;

const INVISIBLE: u8 = 1 << 5;
const GLOWING: u8 = 1 << 6;
const END: u8 = 0xff;

const BILLBOARD_CENTRE: u8 = 3;
const FULL_BRIGHTNESS: i32 = 15 << 20 | 15 << 4;
const NO_OVERRIDE: i32 = -1;
const BACKDROP: i32 = 0x4000_0000;
const MAX_GLIDE: u8 = 59;
const MAX_HITBOX: f32 = 64.0;

/// How far a display is drawn, as a multiple of the 64 blocks at which it would otherwise vanish.
const VIEW_RANGE: f32 = 2.0;

/// In pixels: wide enough that only a line break starts a new line.
const LINE_WIDTH: i32 = 4096;

pub(super) mod index {
    pub(crate) const FLAGS: u8 = 0;
    pub(crate) const NAME: u8 = 2;
    pub(crate) const NAME_VISIBLE: u8 = 3;
    pub(crate) const SILENT: u8 = 4;
    pub(crate) const NO_GRAVITY: u8 = 5;
    pub(crate) const POSE: u8 = 6;

    pub(crate) const SKIN_PARTS: u8 = 16;
    pub(crate) const MANNEQUIN_PROFILE: u8 = 17;
    pub(crate) const MANNEQUIN_DESCRIPTION: u8 = 19;
    pub(crate) const SLIME_SIZE: u8 = 16;
    pub(crate) const DROPPED_ITEM: u8 = 8;
    pub(crate) const HITBOX_WIDTH: u8 = 8;
    pub(crate) const HITBOX_HEIGHT: u8 = 9;

    pub(crate) const GLIDE_DELAY: u8 = 8;
    pub(crate) const TRANSFORM_GLIDE: u8 = 9;
    pub(crate) const POSITION_GLIDE: u8 = 10;
    pub(crate) const TRANSLATION: u8 = 11;
    pub(crate) const SCALE: u8 = 12;
    pub(crate) const ROTATION: u8 = 13;
    pub(crate) const BILLBOARD: u8 = 15;
    pub(crate) const BRIGHTNESS: u8 = 16;
    pub(crate) const VIEW_RANGE: u8 = 17;
    pub(crate) const GLOW_COLOR: u8 = 22;
    pub(crate) const DISPLAYED: u8 = 23;
    pub(crate) const LINE_WIDTH: u8 = 24;
    pub(crate) const BACKGROUND: u8 = 25;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Metadata<'a> {
    Byte(u8),
    Int(i32),
    /// Of a size at which a varlong is a varint.
    Long(u32),
    Float(f32),
    Text(&'a Text),
    OptionalText(Option<&'a Text>),
    Item(&'a Item),
    Bool(bool),
    Block(Block),
    Pose(u32),
    Vector(Vec3),
    Rotation(Quat),
    Profile(Option<&'a Skin>),
}

/// The kind that a client of this version is shown.
pub(super) fn kind_of(appearance: &Appearance, protocol: &Protocol) -> EntityKind {
    let kind = match appearance.shape {
        // The client shows a player only for an account on its tab list.
        Shape::Mob(kind) if kind == entity!("player") => entity!("mannequin"),
        // It discards a drop that has no item.
        Shape::Mob(kind) if kind == entity!("item") => entity!("marker"),
        Shape::Mob(kind) => mob::without_collision(kind),
        Shape::Drop(_) => entity!("item"),
        Shape::Text(_) => entity!("text_display"),
        Shape::Block(_) => entity!("block_display"),
        Shape::Item(_) => entity!("item_display"),
        Shape::Hitbox { .. } => entity!("interaction"),
        _ => entity!("marker"),
    };
    protocol.entity(kind).kind
}

/// The entries that turn an entity of one kind from `before`, or from new, into `after`.
pub(super) fn changes<'a>(
    before: Option<&Appearance>,
    after: &'a Appearance,
    protocol: &Protocol,
) -> Vec<(u8, Metadata<'a>)> {
    let mut changed = entries(after, protocol);
    if let Some(before) = before.map(|before| entries(before, protocol)) {
        changed.retain(|entry| !before.contains(entry));
        // A display glides to a new transform only when it is told again when to start.
        let transform = index::TRANSLATION..=index::ROTATION;
        if changed.iter().any(|(index, _)| transform.contains(index)) {
            changed.push((index::GLIDE_DELAY, Metadata::Int(0)));
        }
    }
    changed
}

fn entries<'a>(look: &'a Appearance, protocol: &Protocol) -> Vec<(u8, Metadata<'a>)> {
    use Metadata::*;
    let flags = (u8::from(look.invisible) * INVISIBLE) | (u8::from(look.glowing) * GLOWING);
    let mut entries = vec![
        (index::FLAGS, Byte(flags)),
        (index::NAME, OptionalText(look.name.as_ref())),
        (index::NAME_VISIBLE, Bool(look.name.is_some())),
        // The client moves drops and projectiles by itself.
        (index::NO_GRAVITY, Bool(true)),
    ];
    if let Shape::Mob(_) = look.shape {
        // The client plays some mobs' sounds by itself, such as a warden's heartbeat.
        entries.push((index::SILENT, Bool(true)));
        mob::add_state(kind_of(look, protocol), look, &mut entries);
    }
    match &look.shape {
        Shape::Mob(_) => match kind_of(look, protocol).name() {
            "slime" | "magma_cube" | "sulfur_cube" => {
                let index =
                    index::SLIME_SIZE + if protocol.has(Change::BabySlimes) { 2 } else { 0 };
                entries.push((index, Int(look.slime_size.clamp(1, 127).into())));
            }
            "mannequin" => entries.extend([
                (index::MANNEQUIN_PROFILE, Profile(look.skin.as_ref())),
                (index::MANNEQUIN_DESCRIPTION, OptionalText(None)),
            ]),
            _ => {}
        },
        Shape::Drop(item) => entries.push((index::DROPPED_ITEM, Item(item))),
        Shape::Block(block) => entries.extend(display(look, Block(*block))),
        Shape::Item(item) => entries.extend(display(look, Item(item))),
        Shape::Text(text) => {
            entries.extend(display(look, Text(text)));
            entries.push((index::LINE_WIDTH, Int(LINE_WIDTH)));
            entries.push((index::BACKGROUND, Int(if look.backdrop { BACKDROP } else { 0 })));
        }
        Shape::Hitbox { width, height } => {
            entries.push((index::HITBOX_WIDTH, Float(width.clamp(0.0, MAX_HITBOX))));
            entries.push((index::HITBOX_HEIGHT, Float(height.clamp(0.0, MAX_HITBOX))));
        }
        _ => {}
    }
    entries
}

fn display<'a>(look: &Appearance, displayed: Metadata<'a>) -> [(u8, Metadata<'a>); 10] {
    use Metadata::*;
    let glide = Int(look.glide.min(MAX_GLIDE).into());
    let glow = look.glow_color.map_or(NO_OVERRIDE, |color| color.rgb().cast_signed());
    [
        (index::TRANSFORM_GLIDE, glide),
        (index::POSITION_GLIDE, glide),
        (index::TRANSLATION, Vector(look.translation)),
        (index::SCALE, Vector(look.scale)),
        (index::ROTATION, Rotation(look.rotation)),
        (index::BILLBOARD, Byte(if look.faces_viewer { BILLBOARD_CENTRE } else { 0 })),
        (index::BRIGHTNESS, Int(if look.bright { FULL_BRIGHTNESS } else { NO_OVERRIDE })),
        (index::VIEW_RANGE, Float(VIEW_RANGE)),
        (index::GLOW_COLOR, Int(glow)),
        (index::DISPLAYED, displayed),
    ]
}

impl Writer<'_, ClientPlay> {
    pub(super) fn metadata<'m>(&mut self, entity: i32, entries: impl AsRef<[(u8, Metadata<'m>)]>) {
        if entries.as_ref().is_empty() {
            return;
        }
        let protocol = self.protocol();
        self.packet(ClientboundPlay::SetEntityData, |body| {
            body.put_varint(entity.cast_unsigned());
            for (index, value) in entries.as_ref() {
                body.put_u8(*index);
                body.put_varint(value.serializer());
                value.put(body, protocol);
            }
            body.put_u8(END);
        });
    }
}

impl Metadata<'_> {
    fn serializer(self) -> u32 {
        match self {
            Self::Byte(_) => 0,
            Self::Int(_) => 1,
            Self::Long(_) => 2,
            Self::Float(_) => 3,
            Self::Text(_) => 5,
            Self::OptionalText(_) => 6,
            Self::Item(_) => 7,
            Self::Bool(_) => 8,
            Self::Block(_) => 14,
            Self::Pose(_) => 20,
            Self::Vector(_) => 39,
            Self::Rotation(_) => 40,
            Self::Profile(_) => 41,
        }
    }

    fn put(self, out: &mut Vec<u8>, protocol: &Protocol) {
        let mut floats =
            |values: &[f32]| values.iter().for_each(|value| out.put_f32(finite(*value)));
        match self {
            Self::Float(value) => floats(&[value]),
            Self::Vector(vector) => floats(&vector.to_array()),
            Self::Rotation(rotation) => floats(&rotation.to_array()),
            Self::Byte(byte) => out.put_u8(byte),
            Self::Int(int) => out.put_varint(int.cast_unsigned()),
            Self::Long(long) => out.put_varint(long),
            Self::Text(text) => put_text(out, text),
            Self::OptionalText(text) => out.put_optional(text, put_text),
            Self::Item(item) => put_item(out, Some(item), protocol),
            Self::Bool(flag) => out.put_bool(flag),
            Self::Block(block) => out.put_varint(protocol.state_id(block).into()),
            Self::Pose(pose) => out.put_varint(pose),
            Self::Profile(skin) => put_partial_profile(out, skin.map(Skin::owner)),
        }
    }
}

/// A client looks a profile up only if it has a name or a UUID, and nothing else.
fn put_partial_profile(out: &mut Vec<u8>, owner: Option<&HeadOwner>) {
    let (name, id, textures) = match owner {
        Some(HeadOwner::Name(name)) => (Some(name), None, None),
        Some(HeadOwner::Id(id)) => (None, Some(id), None),
        Some(HeadOwner::Textures(value)) => (None, None, Some(value)),
        None => (None, None, None),
    };
    let (is_complete, is_signed) = (false, false);
    out.put_bool(is_complete);
    out.put_optional(name, |out, name| out.put_string(name));
    out.put_optional(id, |out, id| out.put_slice(id.as_bytes()));
    out.put_list(textures, |out, value| {
        out.put_string("textures");
        out.put_string(value);
        out.put_bool(is_signed);
    });
    // No resource pack's body, cape, elytra or model goes over it.
    out.put_slice(&[0; 4]);
}
