//! Lets one module add to another, as a plugin adds an enchant to the pickaxe.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};
use vestibule_model::{ModuleName, Text};

use crate::{Context, Module, Task};

/// What a module [adds](crate::Setup::extend) to another's
/// [extension point](crate::Setup::extension_point), whose docs say which keys it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extension {
    /// The module that adds it. [`Setup::extend`](crate::Setup::extend) fills this in.
    pub module: ModuleName,
    /// Its name within that module.
    pub name: String,
    /// Its numbers and other data.
    pub settings: Map<String, Value>,
    /// What players read of it.
    pub texts: BTreeMap<String, Text>,
}

impl Extension {
    /// An extension with a name and nothing else.
    pub fn new(name: &str) -> Self {
        let (settings, texts) = Default::default();
        Self { module: ModuleName::literal(""), name: name.to_owned(), settings, texts }
    }

    /// Adds a setting.
    #[must_use]
    pub fn setting(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.to_owned(), value.into());
        self
    }

    /// Adds a text.
    #[must_use]
    pub fn text(mut self, key: &str, text: impl Into<Text>) -> Self {
        self.texts.insert(key.to_owned(), text.into());
        self
    }

    /// `<module>.<name>`, which no other extension of its point has.
    pub fn id(&self) -> String {
        format!("{}.{}", self.module, self.name)
    }
}

/// Where a module takes extensions.
pub struct ExtensionPoint {
    /// Where to post its tasks.
    pub module: ModuleName,
    most: usize,
    check: Box<Check>,
    task: Box<MakeTask>,
}

type MakeTask = dyn Fn(&[Arc<Extension>]) -> Task + Send + Sync;
type Check = dyn Fn(&Extension) -> Result<(), String> + Send + Sync;

impl ExtensionPoint {
    pub(super) fn new<M: Module, T: Send + 'static>(
        module: ModuleName,
        most: usize,
        read: fn(&Extension) -> Result<T, String>,
        on_change: fn(&mut M, &mut Context<M>, Vec<T>),
    ) -> Self {
        // Those of modules that were set up before this one have not been checked.
        let read_or_log = move |extension: &Arc<Extension>| {
            let log = |cause: &String| {
                tracing::warn!("{module} ignores `{}`: {cause}", extension.id());
            };
            read(extension).inspect_err(log).ok()
        };
        let task = move |all: &[Arc<Extension>]| {
            let all = all.iter().filter_map(read_or_log).take(most).collect();
            Task::plain(move |module: &mut M, cx| on_change(module, cx, all))
        };
        Self { module, most, check: Box::new(move |it| read(it).map(drop)), task: Box::new(task) }
    }

    /// Says what is wrong with an extension that would join `others` more.
    pub fn check(&self, extension: &Extension, others: usize) -> Result<(), String> {
        if others >= self.most {
            return Err(format!("all modules together may add {}", self.most));
        }
        (self.check)(extension)
    }

    /// The task that tells its module which extensions there are now.
    pub fn task(&self, extensions: &[Arc<Extension>]) -> Task {
        (self.task)(extensions)
    }
}
