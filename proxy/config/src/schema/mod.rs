//! JSON Schemas for editors, from the types that files are read into.

mod annotate;
mod probe;
mod survey;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::probe::{Asked, Step};
use crate::File;
use crate::source::name_within;
use crate::tree::Node;

/// Of one file, or of every file in a folder.
#[derive(Clone)]
pub struct Schema {
    path: String,
    default: &'static str,
    has_switch: bool,
    ask: fn(&[Step]) -> Asked,
}

impl Schema {
    /// For a file that is read as a `T`.
    pub fn of<T: DeserializeOwned>(file: &File) -> Self {
        Self { default: file.default, ..Self::of_folder::<T>(file.path) }
    }

    pub(crate) fn of_folder<T: DeserializeOwned>(folder: &str) -> Self {
        Self { path: folder.to_owned(), default: "", has_switch: false, ask: probe::ask::<T> }
    }

    pub(crate) fn with_switch(self) -> Self {
        Self { has_switch: true, ..self }
    }

    /// Whether it is for the file at `path` in the config folder.
    pub fn covers(&self, path: &str) -> bool {
        self.path == path || name_within(&self.path, path).is_some()
    }

    /// The folder whose files it is for, if it is not for one file.
    pub fn folder(&self) -> Option<&str> {
        (!self.path.ends_with(".toml")).then_some(&self.path)
    }

    /// The name to save it under.
    pub fn file_name(&self) -> String {
        // `modules/` and `modules.toml` must not share one.
        let is_top_folder = self.folder().is_some_and(|folder| !folder.contains('/'));
        let stem = self.path.trim_end_matches(".toml").replace('/', "-");
        stem + if is_top_folder { "-each.json" } else { ".json" }
    }

    /// Nothing is required in it, since a missing key takes its default.
    pub fn to_json(&self) -> Value {
        let mut schema = survey::survey(self.ask);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        if self.has_switch {
            schema["properties"]["enabled"] = json!({"type": "boolean"});
        }
        if let Ok(default) = Node::parse(self.default, 0) {
            annotate::annotate(&mut schema, &default, self.default);
        }
        schema
    }
}
