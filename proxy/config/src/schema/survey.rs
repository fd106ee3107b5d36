//! A whole type's schema, from one [probe](super::probe) for each path in it.

use serde_json::{Map, Value, json};
use vestibule_model::names_schema;

use super::probe::{Asked, Names, Shape, Step};

pub(super) fn survey(ask: fn(&[Step]) -> Asked) -> Value {
    let mut survey = Survey { ask, open: Vec::new(), recursive: Vec::new(), shared: Map::new() };
    let mut schema = survey.describe(&[]);
    schema["definitions"] = survey.shared.into();
    schema
}

struct Survey {
    ask: fn(&[Step]) -> Asked,
    /// The types that the path has gone through.
    open: Vec<&'static str>,
    /// Those that were met within themselves.
    recursive: Vec<&'static str>,
    shared: Map<String, Value>,
}

impl Survey {
    fn describe(&mut self, path: &[Step]) -> Value {
        match (self.ask)(path) {
            // What has a title is a long list of names, and is written once.
            Asked::Leaf(schema) => match schema["title"].as_str().map(str::to_owned) {
                Some(title) => {
                    self.shared.insert(title.clone(), schema);
                    reference(&title)
                }
                None => schema,
            },
            Asked::Branch(shape, name) => self.branch(path, shape, name),
            _ => json!({}),
        }
    }

    fn branch(&mut self, path: &[Step], shape: Shape, name: &'static str) -> Value {
        let label = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        if self.open.contains(&name) {
            self.recursive.push(name);
        }
        if self.recursive.contains(&name) {
            return reference(&label);
        }
        self.open.push(name);
        let schema = self.shape(path, shape);
        self.open.pop();
        if self.recursive.contains(&name) {
            self.shared.insert(label, schema.clone());
        }
        schema
    }

    fn shape(&mut self, path: &[Step], shape: Shape) -> Value {
        let only = match self.ask_below(path, Step::Named("\0")) {
            Asked::Only(keys) => Some(keys),
            _ => None,
        };
        match (shape, only) {
            (Shape::Enum(variants), _) => self.variants(path, variants),
            (Shape::List, _) => json!({"type": "array", "items": self.below(path, Step::Item)}),
            (Shape::Tuple { length, is_array }, _) => {
                let items = if is_array { self.below(path, Step::Item) } else { json!({}) };
                json!({"type": "array", "items": items, "minItems": length, "maxItems": length})
            }
            (Shape::Struct(keys), None) => {
                json!({"type": "object", "properties": self.properties(path, keys)})
            }
            (Shape::Struct(_) | Shape::Map, Some(keys)) => closed(self.properties(path, keys)),
            (Shape::Map, None) => {
                let mut map = json!({"type": "object"});
                map["additionalProperties"] = self.below(path, Step::Value);
                // A key is text, whatever it is read as.
                let keys = self.below(path, Step::Key);
                if keys.get("$ref").is_some() {
                    map["propertyNames"] = keys;
                }
                map
            }
            // With no `type`, each keyword binds only the values of its own kind.
            (Shape::Any, None) => json!({"items": self.below(path, Step::Item)}),
            (Shape::Any, Some(keys)) => json!({
                "items": self.below(path, Step::Item),
                "properties": self.properties(path, keys),
                "additionalProperties": false,
            }),
        }
    }

    fn variants(&mut self, path: &[Step], variants: Names) -> Value {
        let is_bare =
            |name: &&'static str| matches!(self.ask_below(path, Step::Named(name)), Asked::Unit);
        let (bare, tables): (Vec<_>, Vec<_>) = variants.iter().copied().partition(is_bare);
        let mut table = closed(self.properties(path, &tables));
        (table["minProperties"], table["maxProperties"]) = (1.into(), 1.into());
        match (bare.is_empty(), tables.is_empty()) {
            (true, _) => table,
            (_, true) => names_schema(bare),
            _ => json!({"anyOf": [names_schema(bare), table]}),
        }
    }

    fn properties(&mut self, path: &[Step], keys: &[&'static str]) -> Value {
        keys.iter().map(|&key| (key, self.below(path, Step::Named(key)))).collect()
    }

    fn below(&mut self, path: &[Step], step: Step) -> Value {
        self.describe(&[path, &[step]].concat())
    }

    fn ask_below(&self, path: &[Step], step: Step) -> Asked {
        (self.ask)(&[path, &[step]].concat())
    }
}

fn closed(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn reference(label: &str) -> Value {
    json!({"$ref": format!("#/definitions/{label}")})
}
