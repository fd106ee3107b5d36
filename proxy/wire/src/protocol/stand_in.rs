//! What a client is shown for something that its version lacks. A block keeps its shape first,
//! since players walk on it, and then its colour.

use vestibule_model::Block;

pub(super) fn block(block: Block) -> String {
    let plain = if block.is_solid() { "stone" } else { "air" };
    material(block.name()).unwrap_or_else(|| plain.to_owned())
}

pub(super) fn item(name: &str) -> Option<String> {
    let known = match name {
        "music_disc_bounce" => "music_disc_cat",
        "shelf_mushroom" => "brown_mushroom",
        "sulfur_cube_bucket" => "powder_snow_bucket",
        "sulfur_cube_spawn_egg" => "slime_spawn_egg",
        _ if name.ends_with("_map") => "filled_map",
        _ if name.ends_with("_cushion") => return Some(name.replace("cushion", "carpet")),
        _ => return material(name).or_else(|| Some("paper".to_owned())),
    };
    Some(known.to_owned())
}

pub(super) fn entity(name: &str) -> Option<String> {
    Some(match name {
        "sulfur_cube" => "slime".to_owned(),
        "cushion" => "armor_stand".to_owned(),
        _ => material(name).unwrap_or_else(|| "marker".to_owned()),
    })
}

/// One that has none is not played.
pub(super) fn sound(name: &str) -> Option<String> {
    let (source, event) = name.rsplit_once('.')?;
    let source = match source {
        "block.poplar_leaves" | "block.red_shrub" | "block.straw_bed" => "block.grass",
        "entity.sulfur_cube" | "entity.small_sulfur_cube" => "entity.slime",
        "entity.cushion" => "block.wool",
        _ if source.starts_with("block.") => "block.stone",
        _ => return None,
    };
    Some(format!("{source}.{event}"))
}

pub(super) fn particle(name: &str) -> Option<String> {
    let known = match name {
        "sulfur_cube_goo" => "item_slime",
        "sulfur_bubbles" => "bubble_pop",
        "item_snowball" => "snowflake",
        _ if name.ends_with("_leaves") => "pale_oak_leaves",
        _ => "cloud",
    };
    Some(known.to_owned())
}

/// For a block, and for the item or boat that is made of it.
fn material(name: &str) -> Option<String> {
    let known = match name {
        "red_shrub" => "dead_bush",
        "shelf_mushroom" => "cocoa",
        "straw_bed" => "yellow_bed",
        "sulfur_spike" => "pointed_dripstone",
        _ if name.ends_with("poplar_leaves") => "birch_leaves",
        _ if name.contains("poplar") => return Some(name.replace("poplar", "birch")),
        _ => match name.rsplit_once('_') {
            Some((stuff, shape @ ("slab" | "stairs" | "wall"))) => {
                return Some(format!("{}_{shape}", cut_material(stuff)));
            }
            // These take as long to dig.
            _ if name.contains("cinnabar") => "granite",
            _ if name.contains("sulfur") => "horn_coral_block",
            _ => return None,
        },
    };
    Some(known.to_owned())
}

/// A material of much the same colour that every version has slabs and stairs of.
fn cut_material(stuff: &str) -> &'static str {
    match stuff.trim_end_matches("_wool").trim_end_matches("_concrete") {
        "white" => "quartz",
        "gray" => "polished_deepslate",
        "black" => "blackstone",
        "brown" => "spruce",
        "red" => "red_nether_brick",
        "orange" => "red_sandstone",
        "yellow" | "lime" => "bamboo",
        "green" => "mossy_cobblestone",
        "cyan" | "blue" => "warped",
        "light_blue" => "prismarine_brick",
        "purple" | "magenta" => "purpur",
        "pink" => "cherry",
        _ if stuff.contains("cinnabar") => "granite",
        _ if stuff.contains("sulfur") => "sandstone",
        _ => "andesite",
    }
}
