//! JSON Schemas for editors, from the types that files are read into.

mod adapt;
mod annotate;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use crate::File;
use crate::source::name_within;
use crate::tree::Node;

/// Names the type of a config file, so that `vestibule init` writes a JSON Schema for it.
#[derive(Clone, Copy)]
pub struct Schema {
    path: &'static str,
    generate: fn(SchemaGenerator) -> schemars::Schema,
}

impl Schema {
    /// For the file at `path` in the config folder, or for each file in the folder at `path`.
    pub const fn of<T: JsonSchema>(path: &'static str) -> Self {
        Self { path, generate: SchemaGenerator::into_root_schema_for::<T> }
    }
}

/// A generated [`Schema`].
pub struct SchemaFile {
    path: &'static str,
    /// Its contents.
    pub json: Value,
}

impl SchemaFile {
    /// Takes comments and defaults from its file among `defaults`. The file that is named after
    /// `module` also takes `enabled`.
    pub fn new(Schema { path, generate }: Schema, defaults: &[File], module: Option<&str>) -> Self {
        let mut settings = SchemaSettings::draft07();
        settings.transforms.insert(0, Box::new(RecursiveTransform(adapt::adapt)));
        let mut json = generate(settings.into_generator()).to_value();
        if module.is_some_and(|name| path.strip_suffix(".toml") == Some(name)) {
            json["properties"]["enabled"] = json!({"type": "boolean"});
        }
        if let Some(file) = defaults.iter().find(|file| file.path == path)
            && let Ok(root) = Node::parse(file.default, 0)
        {
            let whole = json.clone();
            annotate::annotate(&mut json, &whole, &root, file.default);
        }
        Self { path, json }
    }

    /// Whether it is for the file at `path` in the config folder.
    pub fn covers(&self, path: &str) -> bool {
        self.path == path || name_within(self.path, path).is_some()
    }

    /// The name to save it under.
    pub fn file_name(&self) -> String {
        // `modules/` and `modules.toml` must not share one.
        let is_top_folder = !self.path.ends_with(".toml") && !self.path.contains('/');
        let stem = self.path.trim_end_matches(".toml").replace('/', "-");
        stem + if is_top_folder { "-each.json" } else { ".json" }
    }
}
