//! The Luau types that the bindings mention.

use std::collections::BTreeMap;

/// Something that has a Luau type.
pub(crate) trait Type {
    /// Its type as it is written. One that has a name of its own adds itself to `types`.
    fn name(types: &mut Types) -> String;

    /// The same, as the type of a table's values.
    fn name_in_table(types: &mut Types) -> String {
        Self::name(types)
    }
}

/// By name.
#[derive(Default)]
pub(crate) struct Types(pub(crate) BTreeMap<&'static str, Alias>);

pub(crate) struct Alias {
    pub(crate) doc: &'static str,
    pub(crate) shape: Shape,
}

pub(crate) enum Shape {
    /// An object of the host's, whose members are bindings.
    Class,
    Union(String),
    Table(Vec<Field>),
}

pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) kind: String,
    pub(crate) doc: &'static str,
}

impl Types {
    /// Adds a named type, which may mention itself, and returns its name.
    pub(crate) fn alias(
        &mut self,
        name: &'static str,
        doc: &'static str,
        shape: impl FnOnce(&mut Self) -> Shape,
    ) -> String {
        if !self.0.contains_key(name) {
            self.0.insert(name, Alias { doc, shape: Shape::Class });
            let shape = shape(self);
            self.0.insert(name, Alias { doc: doc.trim(), shape });
        }
        name.to_owned()
    }
}
