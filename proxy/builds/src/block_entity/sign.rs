use serde_json::Value;
use vestibule_model::{Dye, SignSide};

use super::component;
use crate::nbt::{Compound, Fields};

/// From this snapshot of 1.21.5 on, a text is NBT, and no longer JSON in a string.
const NBT_TEXT: i32 = 4290;

#[derive(Default)]
struct SavedSide {
    lines: Vec<Value>,
    color: Option<Dye>,
    is_glowing: bool,
}

/// The front and the back.
pub(super) fn read(data: Compound<'_>, data_version: i32) -> Option<Box<[SignSide; 2]>> {
    let sides = match data.contains("front_text") || data.contains("back_text") {
        true => {
            ["front_text", "back_text"].map(|it| data.compound(it).map(side).unwrap_or_default())
        }
        false => [only_side(data), SavedSide::default()],
    };
    // Some newer schematics still have JSON. Even their empty lines are in quotes.
    let mut strings = sides.iter().flat_map(|side| &side.lines).filter_map(Value::as_str);
    let is_json = data_version < NBT_TEXT || strings.all(|line| parse(line).is_some());

    let sides = sides.map(|SavedSide { lines, color, is_glowing }| {
        let line = |index: usize| {
            let saved = lines.get(index).unwrap_or(&Value::Null);
            let parsed = saved.as_str().filter(|_| is_json).and_then(parse);
            component::to_text(parsed.as_ref().unwrap_or(saved))
        };
        SignSide {
            lines: std::array::from_fn(line),
            color: color.unwrap_or(Dye::BLACK),
            is_glowing,
        }
    });
    let has_text = sides.iter().flat_map(|side| &side.lines).any(|it| it.spans().next().is_some());
    has_text.then(|| Box::new(sides))
}

fn side(saved: Compound<'_>) -> SavedSide {
    SavedSide {
        lines: saved.list("messages").map(component::from_nbt).unwrap_or_default(),
        color: saved.text("color").and_then(|name| Dye::named(&name)),
        is_glowing: saved.number("has_glowing_text") == Some(1),
    }
}

/// As it was before 1.20.
fn only_side(saved: Compound<'_>) -> SavedSide {
    let line = |key| saved.text(key).map_or(Value::Null, Value::from);
    SavedSide {
        lines: ["Text1", "Text2", "Text3", "Text4"].map(line).into(),
        color: saved.text("Color").and_then(|name| Dye::named(&name)),
        is_glowing: saved.number("GlowingText") == Some(1),
    }
}

/// What is not a component stays as it was written, such as `[Shop]` or `1.50`.
fn parse(line: &str) -> Option<Value> {
    let is_component = line.starts_with(['"', '{', '[']) || line == "null";
    is_component.then(|| serde_json::from_str(line).ok()).flatten()
}
