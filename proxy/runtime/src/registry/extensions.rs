//! The extension points, and what modules have added to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_model::ModuleName;
use vestibule_module::{Extension, ExtensionPoint, Handler, Task};

/// Each by the name of the point.
#[derive(Clone, Default)]
pub(crate) struct Extensions {
    pub(super) points: BTreeMap<String, Arc<ExtensionPoint>>,
    added: BTreeMap<String, Vec<(Arc<Extension>, Handler)>>,
}

impl Extensions {
    pub(super) fn add(&mut self, point: String, extension: Arc<Extension>, handler: Handler) {
        self.added.entry(point).or_default().push((extension, handler));
    }

    /// `is_on` tells whether a module has had its chance to declare the point.
    pub(super) fn check(
        &self,
        point: &str,
        extension: &Extension,
        is_on: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let (id, module) = (extension.id(), point.split('.').next().unwrap_or(point));
        let checked = match self.points.get(point) {
            _ if self.handler(point, &id).is_some() => Err("it is there already".to_owned()),
            Some(declared) => declared.check(extension, self.of(point).len()),
            None if is_on(module) => Err(format!("`{module}` takes no such additions")),
            None => Ok(()),
        };
        checked.map_err(|cause| format!("cannot add `{id}` to `{point}`: {cause}"))
    }

    pub(crate) fn handler(&self, point: &str, id: &str) -> Option<&Handler> {
        let mut added = self.added.get(point)?.iter();
        added.find(|(extension, _)| extension.id() == id).map(|(_, handler)| handler)
    }

    /// All but those that these modules have added.
    pub(crate) fn without(&self, modules: &[ModuleName]) -> Self {
        let mut rest = self.clone();
        for added in rest.added.values_mut() {
            added.retain(|(extension, _)| !modules.contains(&extension.module));
        }
        rest
    }

    /// A task for each point that is new since `before`, or whose extensions have changed.
    /// A module that a reload leaves running keeps the very declarations that it had.
    pub(crate) fn changes_since(&self, before: &Self) -> Vec<(ModuleName, Task)> {
        let changes = self.points.iter().filter_map(|(name, point)| {
            let (now, then) = (self.of(name), before.of(name));
            let is_same = before.points.get(name).is_some_and(|it| Arc::ptr_eq(it, point))
                && now.iter().map(Arc::as_ptr).eq(then.iter().map(Arc::as_ptr));
            (!is_same).then(|| (point.module, point.task(&now)))
        });
        changes.collect()
    }

    fn of(&self, point: &str) -> Vec<Arc<Extension>> {
        let added = self.added.get(point).into_iter().flatten();
        added.map(|(extension, _)| Arc::clone(extension)).collect()
    }
}
