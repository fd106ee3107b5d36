use std::collections::BTreeSet;

use parking_lot::Mutex;

/// A permission node, and whether players hold it unless the owner says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permission {
    node: &'static str,
    by_default: bool,
}

impl Permission {
    /// A node that every player holds by default.
    pub const fn everyone(node: &'static str) -> Self {
        Self { node, by_default: true }
    }

    /// A node that only admins hold by default.
    pub const fn staff(node: &'static str) -> Self {
        Self { node, by_default: false }
    }

    /// A node whose name comes from a config file. Each name is kept for as long as the proxy runs.
    pub fn named(node: &str, by_default: bool) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock();
        let node = names.get(node).copied().unwrap_or_else(|| node.to_owned().leak());
        names.insert(node);
        Self { node, by_default }
    }

    /// Its name, such as `survivors.play`.
    pub const fn node(self) -> &'static str {
        self.node
    }

    /// Whether every player holds it by default.
    pub const fn is_default(self) -> bool {
        self.by_default
    }
}
