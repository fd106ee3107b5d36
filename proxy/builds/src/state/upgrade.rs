//! What releases since 1.13 did to blocks. A property that was only added needs nothing here.
//!
//! A change that cannot be mistaken is made whatever version a file claims, since converters often
//! stamp their own.

use super::State;

/// 1.14 called the old stone slab smooth, and gave its name to a new one.
const SMOOTH_STONE_SLAB: i32 = 1802;
/// 1.16 began to save a wire's loose ends as they are drawn.
const WIRE_ENDS: i32 = 2531;

const SIDES: [[&str; 2]; 2] = [["north", "south"], ["east", "west"]];

pub(super) fn upgrade(state: &mut State<'_>, data_version: i32) {
    match state.name {
        "sign" => state.name = "oak_sign",
        "wall_sign" => state.name = "oak_wall_sign",
        "grass_path" => state.name = "dirt_path",
        "grass" => state.name = "short_grass",
        "chain" => state.name = "iron_chain",
        "stone_slab" if data_version < SMOOTH_STONE_SLAB => state.name = "smooth_stone_slab",
        "redstone_wire" if data_version < WIRE_ENDS => extend_wire(state),
        "cauldron" => match state.get("level") {
            None | Some("0") => state.properties.clear(),
            Some(_) => state.name = "water_cauldron",
        },
        "torchflower_crop" if state.get("age") == Some("2") => *state = State::parse("torchflower"),
        _ => {}
    }
    for property in &mut state.properties {
        *property = match (state.name, *property) {
            ("jigsaw", ("facing", facing)) => ("orientation", orientation(facing)),
            ("creaking_heart", ("active" | "creaking", value)) => {
                ("creaking_heart_state", heart_state(value))
            }
            (name, (side @ ("north" | "south" | "east" | "west"), joined @ ("true" | "false")))
                if name.ends_with("_wall") =>
            {
                (side, if joined == "true" { "low" } else { "none" })
            }
            (_, same) => same,
        };
    }
}

impl<'a> State<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.properties.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
    }
}

/// A wire reaches both ways along an axis, unless something joins it across that axis.
fn extend_wire(state: &mut State<'_>) {
    let is_joined = |side: &str| state.get(side).is_some_and(|value| value != "none");
    let is_crossed = [SIDES[1], SIDES[0]].map(|across| across.into_iter().any(is_joined));
    let sides = SIDES.into_iter().zip(is_crossed).filter(|(_, is_crossed)| !is_crossed);
    let loose: Vec<_> = sides.flat_map(|(sides, _)| sides).filter(|it| !is_joined(it)).collect();
    state.properties.extend(loose.into_iter().map(|side| (side, "side")));
}

fn orientation(facing: &str) -> &str {
    match facing {
        "down" => "down_south",
        "up" => "up_north",
        "north" => "north_up",
        "south" => "south_up",
        "west" => "west_up",
        "east" => "east_up",
        other => other,
    }
}

fn heart_state(old: &str) -> &str {
    match old {
        "true" | "active" => "awake",
        "false" | "disabled" => "uprooted",
        other => other,
    }
}
