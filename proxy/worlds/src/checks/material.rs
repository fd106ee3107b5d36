//! What each block does to a player, apart from its shape.

use std::sync::LazyLock;

use vestibule_api::Block;

/// What a body is in, from the least that it lets a player do to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Medium {
    #[default]
    Air,
    /// It slows a fall, as a cobweb and the side of a honey block do.
    Sticky,
    Climbable,
    Fluid,
    /// A bubble column that rises.
    Bubbles,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    /// What it is when it is not waterlogged.
    pub(super) medium: Medium,
    pub(super) holds_fluid: bool,
    pub(super) is_slippery: bool,
    pub(super) is_springy: bool,
    pub(super) has_dynamic_shape: bool,
    /// Over a ladder, it is climbed as one.
    pub(super) is_open_trapdoor: bool,
}

impl Material {
    pub(super) fn of(block: Block) -> Self {
        static ALL: LazyLock<Box<[Material]>> =
            LazyLock::new(|| Block::all().map(Material::new).collect());
        ALL[block.index()]
    }

    fn new(block: Block) -> Self {
        let name = block.name();
        let medium = match name {
            "bubble_column" if block.property("drag") == Some("false") => Medium::Bubbles,
            "cobweb" | "honey_block" | "sweet_berry_bush" => Medium::Sticky,
            "ladder" | "vine" => Medium::Climbable,
            _ if name.contains("_vines") => Medium::Climbable,
            // Scaffolding is, and powder snow in leather boots. The rest have ledges at any height.
            _ if block.has_dynamic_shape() => Medium::Climbable,
            _ => Medium::Air,
        };
        Self {
            medium,
            holds_fluid: block.holds_fluid(),
            is_slippery: matches!(name, "ice" | "slime_block") || name.ends_with("_ice"),
            is_springy: matches!(name, "slime_block" | "shelf_mushroom") || name.ends_with("_bed"),
            has_dynamic_shape: block.has_dynamic_shape(),
            is_open_trapdoor: name.ends_with("_trapdoor") && block.property("open") == Some("true"),
        }
    }
}
