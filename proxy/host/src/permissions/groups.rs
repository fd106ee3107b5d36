//! `permissions.toml`

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use vestibule_api::{ConfigError, File, Located, Origin};
use vestibule_config::{Schema, Source};

use super::Grant;

pub(crate) const FILE: File =
    File::new("permissions.toml", include_str!("../../../../config/permissions.toml"));

/// The groups that staff can be put in.
#[derive(Default)]
pub struct Groups {
    /// Each group's grants, after those that it inherits.
    whole: BTreeMap<String, Vec<Grant>>,
    written: BTreeMap<String, Vec<Grant>>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupsFile {
    groups: BTreeMap<String, Group>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Group {
    #[serde(default)]
    inherits: Vec<Located<String>>,
    #[serde(default)]
    permissions: Vec<Grant>,
}

impl Groups {
    pub(crate) const SCHEMA: Schema = Schema::of::<GroupsFile>(FILE.path());

    pub(crate) fn load(source: &Source) -> Result<Self, ConfigError> {
        let (file, origin) = source.read_with_origin::<GroupsFile>(&FILE)?;
        let (mut groups, mut faults) = (BTreeMap::new(), Vec::new());
        for (name, group) in &file.groups {
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_uppercase()) {
                let cause = format!("the group `{name}` needs a name of one word, in lower case");
                faults.push(ConfigError::at_key(FILE.path(), &format!("groups.{name}"), cause));
            }
            faults.extend(group.inherits.iter().filter_map(|it| file.check(name, it, &origin)));
            let lineage = file.lineage(name).into_iter().filter_map(|name| file.groups.get(name));
            groups.insert(name.clone(), lineage.flat_map(|it| it.permissions.clone()).collect());
        }
        let written = file.groups.into_iter().map(|(name, it)| (name, it.permissions)).collect();
        ConfigError::all(faults).map(|()| Self { whole: groups, written })
    }

    /// A group's grants, after those that it inherits.
    pub fn grants(&self, group: &str) -> Option<&[Grant]> {
        self.whole.get(group).map(Vec::as_slice)
    }

    pub(super) fn as_written(&self) -> &BTreeMap<String, Vec<Grant>> {
        &self.written
    }

    /// In alphabetical order.
    pub fn names(&self) -> Vec<String> {
        self.whole.keys().cloned().collect()
    }
}

impl GroupsFile {
    fn check(&self, heir: &str, parent: &Located<String>, origin: &Origin) -> Option<ConfigError> {
        let name = parent.as_str();
        if !self.groups.contains_key(name) {
            Some(origin.unknown("group", parent, self.groups.keys()))
        } else if self.lineage(name).contains(&heir) {
            Some(origin.fault(parent, format!("`{heir}` would inherit from itself")))
        } else {
            None
        }
    }

    /// A group and all that it inherits, each once, and before its heirs.
    fn lineage<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let (mut lineage, mut seen, mut stack) = (Vec::new(), BTreeSet::new(), vec![(name, false)]);
        while let Some((name, has_parents_listed)) = stack.pop() {
            if has_parents_listed {
                lineage.push(name);
            } else if seen.insert(name) {
                stack.push((name, true));
                let parents = self.groups.get(name).into_iter().flat_map(|it| &it.inherits);
                stack.extend(parents.rev().map(|parent| (parent.as_str(), false)));
            }
        }
        lineage
    }
}
