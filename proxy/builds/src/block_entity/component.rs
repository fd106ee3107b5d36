//! The game's text components, reduced to letters and their style. Nothing in one can act: clicks,
//! hovers, selectors and scores are left behind, and its letters are never read as markup.

use serde_json::{Map, Value};
use vestibule_model::{Color, Style, Text, TextExt};

use crate::nbt::{Compound, List, Tag};

/// The most that a client lets be typed on a line of a sign. Far less fits.
const MAX_CHARACTERS: usize = 384;
/// A line with a colour for each letter has about 25.
const MAX_SPANS: usize = 64;
/// Of the tags of one side of a sign.
const MAX_TAGS: usize = 4096;
const MAX_DEPTH: u8 = 32;

/// The first that a component has says what it reads. A list of mixed types uses the empty one.
const CONTENTS: [&str; 5] = ["text", "", "fallback", "translate", "keybind"];

pub(super) fn to_text(component: &Value) -> Text {
    let mut line = Line { text: Text::default(), characters: MAX_CHARACTERS, spans: MAX_SPANS };
    line.append(component, Style::default());
    line.text
}

/// With the room that is left in it.
struct Line {
    text: Text,
    characters: usize,
    spans: usize,
}

impl Line {
    /// Returns the component's own style.
    fn append(&mut self, component: &Value, outer: Style) -> Style {
        match component {
            Value::Null => {}
            Value::String(letters) => self.append_coded(letters, outer),
            Value::Bool(_) | Value::Number(_) => self.push(&component.to_string(), outer),
            // The first is the parent of the rest.
            Value::Array(parts) => {
                let Some((first, rest)) = parts.split_first() else { return outer };
                let style = self.append(first, outer);
                rest.iter().for_each(|part| _ = self.append(part, style));
                return style;
            }
            Value::Object(fields) => {
                let style = restyled(outer, fields);
                let content = CONTENTS.into_iter().find_map(|key| fields.get(key));
                let extra = fields.get("extra").and_then(Value::as_array).into_iter().flatten();
                content.into_iter().chain(extra).for_each(|part| _ = self.append(part, style));
                return style;
            }
        }
        outer
    }

    /// A client obeys `§` codes in any text, and plugins have long coloured signs with them.
    fn append_coded(&mut self, letters: &str, base: Style) {
        let (mut pieces, mut style) = (letters.split('§'), base);
        self.push(pieces.next().unwrap_or_default(), style);
        for mut piece in pieces.map(str::chars) {
            match piece.next().map(|code| code.to_ascii_lowercase()) {
                Some('k') => style.obfuscated = true,
                Some('l') => style.bold = true,
                Some('m') => style.strikethrough = true,
                Some('n') => style.underlined = true,
                Some('o') => style.italic = true,
                Some('r') => style = base,
                code => {
                    if let Some(color) = code.and_then(Color::from_code) {
                        style = Style::default();
                        style.color = Some(color);
                    }
                }
            }
            self.push(piece.as_str(), style);
        }
    }

    fn push(&mut self, letters: &str, style: Style) {
        let letters = letters.chars().filter(|letter| !letter.is_control());
        let letters = String::from_iter(letters.take(self.characters));
        if !letters.is_empty() && self.spans > 0 {
            self.characters -= letters.chars().count();
            self.spans -= 1;
            self.text += Text::span(letters, style);
        }
    }
}

fn restyled(mut style: Style, fields: &Map<String, Value>) -> Style {
    let color = fields.get("color").and_then(Value::as_str).and_then(Color::from_name);
    style.color = color.or(style.color);
    for (key, flag) in [
        ("bold", &mut style.bold),
        ("italic", &mut style.italic),
        ("underlined", &mut style.underlined),
        ("strikethrough", &mut style.strikethrough),
        ("obfuscated", &mut style.obfuscated),
    ] {
        *flag = fields.get(key).map_or(*flag, |value| *value == true || *value == "true");
    }
    style
}

/// A list of components, as JSON would have them.
pub(super) fn from_nbt(components: List<'_>) -> Vec<Value> {
    Converter { tags: MAX_TAGS }.list(components, MAX_DEPTH)
}

/// With the tags that it may yet take.
struct Converter {
    tags: usize,
}

impl Converter {
    fn list(&mut self, list: List<'_>, depth: u8) -> Vec<Value> {
        let mut values = Vec::new();
        for text in list.strings().unwrap_or_default() {
            values.extend(self.take(depth).map(|_| Value::from(text.to_string_lossy())));
        }
        for compound in list.compounds().unwrap_or_default() {
            values.extend(self.take(depth).map(|depth| self.compound(compound, depth)));
        }
        for inner in list.lists().unwrap_or_default() {
            values.extend(self.take(depth).map(|depth| Value::Array(self.list(inner, depth))));
        }
        values
    }

    fn compound(&mut self, compound: Compound<'_>, depth: u8) -> Value {
        let mut fields = Map::new();
        for (key, tag) in compound.iter() {
            let Some(depth) = self.take(depth) else { break };
            fields.insert(key.to_string_lossy().into_owned(), self.tag(tag, depth));
        }
        let wrapped = if fields.len() == 1 { fields.remove("") } else { None };
        wrapped.unwrap_or(Value::Object(fields))
    }

    fn tag(&mut self, tag: Tag<'_>, depth: u8) -> Value {
        let text = tag.string().map(|text| Value::from(text.to_string_lossy()));
        text.or_else(|| tag.byte().map(|byte| Value::Bool(byte != 0)))
            .or_else(|| tag.compound().map(|compound| self.compound(compound, depth)))
            .or_else(|| tag.list().map(|list| Value::Array(self.list(list, depth))))
            .unwrap_or_default()
    }

    /// The depth that is left for one more tag, if there is room for it.
    fn take(&mut self, depth: u8) -> Option<u8> {
        self.tags = self.tags.checked_sub(1)?;
        depth.checked_sub(1)
    }
}
