use crate::Name;

/// A permission node, and whether players hold it unless the owner says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permission {
    node: Name<{ Permission::MAX_LENGTH }>,
    by_default: bool,
}

impl Permission {
    /// How many bytes of a [named](Self::named) node count.
    pub const MAX_LENGTH: usize = 200;

    /// A node that every player holds by default.
    pub const fn everyone(node: &'static str) -> Self {
        Self { node: Name::literal(node), by_default: true }
    }

    /// A node that only admins hold by default.
    pub const fn staff(node: &'static str) -> Self {
        Self { node: Name::literal(node), by_default: false }
    }

    /// A node whose name comes from a config file.
    pub fn named(node: &str, by_default: bool) -> Self {
        Self { node: Name::truncated(node), by_default }
    }

    /// Its name, such as `survivors.play`.
    pub fn node(&self) -> &str {
        &self.node
    }

    /// Whether every player holds it by default.
    pub const fn is_default(self) -> bool {
        self.by_default
    }
}
