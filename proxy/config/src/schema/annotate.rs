//! Descriptions and defaults, from the default file.

use serde_json::{Value as Json, json};

use crate::excerpt::line_around;
use crate::tree::{Node, Value};

/// `root` is the whole schema, in which references are looked up.
pub(super) fn annotate(schema: &mut Json, root: &Json, table: &Node, text: &str) {
    for (key, node) in table.entries() {
        let known = schema.get_mut("properties").and_then(|all| all.get_mut(key.text()));
        let Some(property) = known.filter(|it| it.is_object()) else { continue };
        let is_table = matches!(node.value, Value::Table(_));
        // Each table of one type has its own comments and defaults, so it gets its own copy.
        while is_table && let Some(definition) = resolve(property, root) {
            *property = definition.clone();
        }
        // Whatever stands beside a reference is ignored.
        if property.get("$ref").is_some() {
            *property = json!({"allOf": [property.take()]});
        }
        if let Some(comment) = comment(text, key, node) {
            property["description"] = comment.into();
        }
        if is_table {
            annotate(property, root, node, text);
        } else {
            property["default"] = as_json(node);
        }
    }
}

fn resolve<'a>(schema: &Json, root: &'a Json) -> Option<&'a Json> {
    root.pointer(schema["$ref"].as_str()?.strip_prefix('#')?).filter(|it| it.is_object())
}

/// What is written after a value on its line, or else right above the key that begins the line.
fn comment(text: &str, key: &Node, node: &Node) -> Option<String> {
    let line = line_around(text, key.span.start)?;
    let after = text.get(node.span.end..line.end).and_then(|it| it.trim().strip_prefix('#'));
    if let Some(after) = after {
        return Some(after.trim().to_owned());
    }
    let is_first = !text[line.start..key.span.start].contains('=');
    let above = text[..line.start].lines().rev().map_while(|line| line.strip_prefix('#'));
    let mut above = Vec::from_iter(above.map(str::trim));
    above.reverse();
    (is_first && !above.is_empty()).then(|| above.join(" "))
}

fn as_json(node: &Node) -> Json {
    match &node.value {
        Value::Bool(flag) => json!(flag),
        Value::Integer(whole) => json!(whole),
        Value::Float(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(as_json).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(key, it)| (key.text(), as_json(it))).collect()
        }
    }
}
