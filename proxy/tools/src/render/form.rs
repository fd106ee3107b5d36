//! The rough shapes of blocks, told from their names and states.

use vestibule_api::Block;
use vestibule_api::glam::{Vec3, vec3};

const SIDES: [&str; 4] = ["north", "south", "west", "east"];

/// A part of a block, whose whole reaches from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cuboid {
    pub(super) min: Vec3,
    pub(super) max: Vec3,
}

impl Cuboid {
    pub(super) const FULL: Self = Self { min: Vec3::ZERO, max: Vec3::ONE };

    fn post(width: f32, height: f32) -> Self {
        let inset = (1.0 - width) / 2.0;
        Self { min: vec3(inset, 0.0, inset), max: vec3(1.0 - inset, height, 1.0 - inset) }
    }

    /// An upright board through the middle, along x or else along z.
    fn panel(is_along_z: bool) -> Self {
        let inset = if is_along_z { vec3(0.44, 0.0, 0.0) } else { vec3(0.0, 0.0, 0.44) };
        Self { min: inset, max: Vec3::ONE - inset }
    }

    fn between(self, bottom: f32, top: f32) -> Self {
        Self { min: self.min.with_y(bottom), max: self.max.with_y(top) }
    }

    /// The same, but reaching from one side of the block to `depth` into it.
    fn against(self, side: &str, depth: f32) -> Self {
        let Self { min, max } = self;
        match side {
            "north" => Self { min: min.with_z(0.0), max: max.with_z(depth) },
            "south" => Self { min: min.with_z(1.0 - depth), max: max.with_z(1.0) },
            "west" => Self { min: min.with_x(0.0), max: max.with_x(depth) },
            _ => Self { min: min.with_x(1.0 - depth), max: max.with_x(1.0) },
        }
    }
}

pub(super) fn of(block: Block) -> Vec<Cuboid> {
    let is = |property, value| block.property(property) == Some(value);
    let facing = block.property("facing").unwrap_or("north");
    let layer = |is_top: bool, height: f32| {
        let bottom = if is_top { 1.0 - height } else { 0.0 };
        Cuboid::FULL.between(bottom, bottom + height)
    };
    let name = block.name();
    let on_wall = |depth| Cuboid::FULL.against(opposite(facing), depth);
    // What stands free is turned in sixteenths, from facing south.
    let turn = block.property("rotation").and_then(|turn| turn.parse::<u8>().ok());
    let is_crosswise =
        turn.map_or(matches!(facing, "west" | "east"), |turn| (2..6).contains(&(turn % 8)));
    let panel = Cuboid::panel(is_crosswise);
    let part = match name.rsplit('_').next().unwrap_or(name) {
        _ if name.starts_with("potted_") => Cuboid::post(0.4, 0.7),
        "sign" if name.ends_with("hanging_sign") => panel.between(0.0, 0.6),
        "sign" if turn.is_some() => return vec![Cuboid::post(0.1, 0.5), panel.between(0.5, 1.0)],
        "sign" => on_wall(0.1).between(0.25, 0.75),
        "banner" if turn.is_some() => panel.between(0.0, 1.85),
        "banner" => on_wall(0.1).between(-0.85, 0.85),
        "gate" => panel.between(0.35, 0.95),
        "button" | "lever" if is("face", "wall") => {
            Cuboid::post(0.35, 1.0).between(0.35, 0.65).against(opposite(facing), 0.12)
        }
        "button" | "lever" if is("face", "ceiling") => Cuboid::post(0.35, 1.0).between(0.88, 1.0),
        "button" | "lever" => Cuboid::post(0.35, 0.12),
        "stairs" => {
            let is_top = is("half", "top");
            return vec![layer(is_top, 0.5), layer(!is_top, 0.5).against(facing, 0.5)];
        }
        "wall" => return joined(block, 0.5, Cuboid::post(0.375, 0.875)),
        "fence" => return joined(block, 0.25, Cuboid::post(0.125, 1.0).between(0.5, 0.9)),
        "pane" | "bars" => return joined(block, 0.125, Cuboid::post(0.125, 1.0)),
        "slab" if !is("type", "double") => layer(is("type", "top"), 0.5),
        "trapdoor" if !is("open", "true") => layer(is("half", "top"), 0.2),
        "trapdoor" | "door" | "ladder" => on_wall(0.2),
        "carpet" | "plate" | "rail" | "pad" | "petals" | "litter" | "snow" | "wire"
        | "repeater" | "comparator" => layer(false, 0.1),
        "campfire" | "bed" => layer(false, 0.5),
        "lantern" if block.property("hanging").is_some() => Cuboid::post(0.4, 0.55),
        "chain" | "rod" | "bamboo" => Cuboid::post(0.2, 1.0),
        "torch" | "candle" => Cuboid::post(0.2, 0.6),
        "skull" | "head" | "pot" | "cluster" | "bud" => Cuboid::post(0.5, 0.5),
        "dripstone" | "vine" | "vines" | "cane" => Cuboid::post(0.4, 1.0),
        "cactus" | "chest" | "anvil" | "cobweb" | "fire" => Cuboid::post(0.85, 0.95),
        "portal" | "gateway" => Cuboid::FULL,
        _ if block.is_solid() || block.is_fluid() => Cuboid::FULL,
        _ if block.property("half").is_some() => Cuboid::post(0.35, 1.0),
        _ => Cuboid::post(0.35, 0.5),
    };
    vec![part]
}

/// A post, with an arm towards each side that it joins.
fn joined(block: Block, width: f32, arm: Cuboid) -> Vec<Cuboid> {
    let joins = |side: &&str| !matches!(block.property(side), None | Some("false" | "none"));
    let arms = SIDES.into_iter().filter(joins).map(|side| arm.against(side, (1.0 - width) / 2.0));
    arms.chain([Cuboid::post(width, 1.0)]).collect()
}

fn opposite(side: &str) -> &'static str {
    SIDES[SIDES.iter().position(|known| *known == side).unwrap_or(0) ^ 1]
}
