//! Fits a derived schema, which describes JSON as serde reads it, to TOML as we read it.

use serde_json::{Map, Value, json};

type Keywords = Map<String, Value>;

/// A map with more possible keys than this is keyed by the game's blocks, items or the like.
const MAX_LISTED_KEYS: usize = 100;

pub(super) fn adapt(schema: &mut schemars::Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    remove_null(schema);
    // A missing key takes its default. Comments and defaults come from the default file, since
    // doc comments are written for programmers. The formats are Rust's types of number.
    for keyword in ["required", "title", "description", "default", "format"] {
        schema.remove(keyword);
    }
    // With nothing required and names in any spelling, a value can match several variants.
    if let Some(variants) = schema.remove("oneOf") {
        schema.insert("anyOf".into(), variants);
    }
    allow_other_spellings(schema);
    share_value_schema(schema);
}

/// TOML has no null: an `Option` is a key that may be missing.
fn remove_null(schema: &mut Keywords) {
    let list = |schema: &Keywords, keyword| schema.get(keyword)?.as_array().cloned();
    if let Some([Value::Object(some), none]) = list(schema, "anyOf").as_deref()
        && none["type"] == "null"
    {
        *schema = some.clone();
    }
    if let Some([some, none]) = list(schema, "type").as_deref()
        && none == "null"
    {
        schema["type"] = some.clone();
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}

/// Accepts any name with capitals, a namespace or a block state, which only the proxy can check.
fn allow_other_spellings(schema: &mut Keywords) {
    if schema.get("type").is_some_and(|kind| kind == "string")
        && let Some(names) =
            schema.remove("enum").or_else(|| Some(json!([schema.remove("const")?])))
    {
        schema.insert("anyOf".into(), json!([{"enum": names}, {"pattern": "[A-Z:\\[]"}]));
    }
}

/// schemars repeats a map's value schema for each possible key, which is too much for the catalog.
fn share_value_schema(schema: &mut Keywords) {
    if let Some(Value::Object(keys)) = schema.get("properties")
        && keys.len() > MAX_LISTED_KEYS
        && let Some(value) = keys.values().next().cloned()
        && keys.values().all(|other| *other == value)
    {
        let names = json!({"type": "string", "enum": Vec::from_iter(keys.keys())});
        schema.remove("properties");
        schema.insert("propertyNames".into(), names);
        schema.insert("additionalProperties".into(), value);
    }
}
