//! The colours of blocks.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use vestibule_api::glam::{Vec3, vec3};
use vestibule_api::{Biome, Block, Color};

use super::form::{self, Cuboid};

const UNSEEN: [&str; 4] = ["barrier", "light", "moving_piston", "structure_void"];

/// The colours of each block's top and side.
static MEASURED: LazyLock<HashMap<&str, [Color; 2]>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut words = line.split(' ');
        let name = words.next()?;
        let mut colors = words.map_while(|hex| u32::from_str_radix(hex, 16).ok()).map(Color::hex);
        let top = colors.next()?;
        Some((name, [top, colors.next().unwrap_or(top)]))
    };
    include_str!("generated/colors.txt").lines().filter_map(row).collect()
});

/// The paint of each block that has been met, by its id.
#[derive(Default)]
pub(super) struct Paints(Vec<Option<Option<Paint>>>);

impl Paints {
    pub(super) fn learn(&mut self, block: Block) {
        let id = block.index();
        if id >= self.0.len() {
            self.0.resize_with(id + 1, || None);
        }
        self.0[id].get_or_insert_with(|| Paint::of(block));
    }

    pub(super) fn of(&self, block: Block) -> Option<&Paint> {
        self.0.get(block.index())?.as_ref()?.as_ref()
    }
}

pub(super) struct Paint {
    pub(super) form: Vec<Cuboid>,
    pub(super) opacity: f32,
    pub(super) glows: bool,
    pub(super) hides_neighbours: bool,
    top: Vec3,
    side: Vec3,
    tint: Tint,
}

enum Tint {
    None,
    Fixed(Color),
    Plants,
    PlantsOnTop,
    Water,
}

impl Paint {
    /// `None` for a block that is not drawn.
    pub(super) fn of(block: Block) -> Option<Self> {
        let name = block.name();
        if block.is_air() || UNSEEN.contains(&name) {
            return None;
        }
        let [top, side] = colors(name).map(rgb);
        let (form, opacity) = (form::of(block), opacity(name));
        let hides_neighbours = opacity == 1.0 && form == [Cuboid::FULL];
        let glows = block.light_emitted() >= 10;
        Some(Self { form, opacity, glows, hides_neighbours, top, side, tint: tint(name) })
    }

    pub(super) fn color(&self, is_top: bool, biome: &Biome) -> Vec3 {
        let tint = match self.tint {
            Tint::Fixed(color) => color,
            Tint::Plants => biome.plants,
            Tint::PlantsOnTop if is_top => biome.plants,
            Tint::Water => biome.water,
            Tint::PlantsOnTop | Tint::None => Color::WHITE,
        };
        rgb(tint) * if is_top { self.top } else { self.side }
    }
}

/// Red, green and blue, from 0 to 1.
pub(super) fn rgb(color: Color) -> Vec3 {
    let [_, red, green, blue] = color.rgb().to_be_bytes();
    vec3(red.into(), green.into(), blue.into()) / 255.0
}

/// A block that was not measured borrows from the one whose name is most like its own.
pub(super) fn colors(name: &str) -> [Color; 2] {
    let name = &*look_alike(name);
    let likeness = |other: &str| {
        let shared = other.split('_').filter(|word| name.split('_').any(|own| own == *word));
        (shared.count(), std::cmp::Reverse(other.len()))
    };
    let nearest = || MEASURED.iter().max_by_key(|(other, _)| (likeness(other), **other));
    let measured = MEASURED.get(name).or_else(|| nearest().map(|(_, colors)| colors));
    measured.copied().unwrap_or([Color::GRAY; 2])
}

/// For what has no texture of its own to measure, and for materials newer than the measurements.
fn look_alike(name: &str) -> Cow<'_, str> {
    let dyed = ["_wall_banner", "_banner", "_bed"].into_iter().find_map(|it| name.strip_suffix(it));
    let is_head = name.ends_with("_skull") || name.ends_with("_head");
    let other = match (name, dyed) {
        ("straw_bed", _) => "hay_block",
        (_, Some(dye)) => return format!("{dye}_wool").into(),
        ("redstone_wire", _) => "redstone_block",
        ("red_poplar_leaves" | "red_shrub", _) => "red_terracotta",
        ("orange_poplar_leaves", _) => "orange_terracotta",
        _ if name.contains("cinnabar") => "red_terracotta",
        _ if name.contains("sulfur") || name == "yellow_poplar_leaves" => "yellow_terracotta",
        _ if name.contains("poplar") => return name.replace("poplar", "birch").into(),
        _ if is_head && name.starts_with("skeleton") => "bone_block",
        _ if is_head && (name.starts_with("creeper") || name.starts_with("zombie")) => "moss_block",
        _ => name,
    };
    other.into()
}

fn opacity(name: &str) -> f32 {
    match name {
        "glass" | "glass_pane" => 0.25,
        "water" | "bubble_column" | "ice" | "nether_portal" | "slime_block" | "honey_block" => 0.7,
        "cobweb" | "iron_bars" => 0.6,
        _ if name.contains("glass") => 0.5,
        _ => 1.0,
    }
}

fn tint(name: &str) -> Tint {
    match name {
        "grass_block" => Tint::PlantsOnTop,
        "short_grass" | "tall_grass" | "fern" | "large_fern" | "bush" | "vine" | "oak_leaves"
        | "jungle_leaves" | "acacia_leaves" | "dark_oak_leaves" | "mangrove_leaves" => Tint::Plants,
        _ if name.ends_with("melon_stem") || name.ends_with("pumpkin_stem") => Tint::Plants,
        "water" | "bubble_column" => Tint::Water,
        "birch_leaves" => Tint::Fixed(Color::hex(0x80a755)),
        "spruce_leaves" => Tint::Fixed(Color::hex(0x619961)),
        "lily_pad" => Tint::Fixed(Color::hex(0x208030)),
        "leaf_litter" => Tint::Fixed(Color::hex(0xa37546)),
        _ => Tint::None,
    }
}
