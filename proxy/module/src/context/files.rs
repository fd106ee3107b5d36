//! Changing the owner's files.

use std::sync::Arc;

use vestibule_config::{ConfigError, Source, WriteFile};
use vestibule_model::{Refusal, Text, tr};

use super::Context;

/// A change to one file, for the platform to make where it may block.
pub struct FileEdit(Box<Edit>);

type Edit = dyn FnOnce(Option<(&mut Source, WriteFile)>) + Send;

impl FileEdit {
    /// Makes it, and tells the module.
    pub fn make(self, source: &mut Source, write: WriteFile) {
        (self.0)(Some((source, write)));
    }

    /// Tells the module that it was not made.
    pub fn refuse(self) {
        (self.0)(None);
    }
}

impl<S: Send + 'static> Context<S> {
    /// Replaces the text of a file in the config folder, whole or not at all, after those that were
    /// asked for before. On another thread, `change` turns the text as it is then into the new one
    /// and a value for `then`. The next reload sets this module up afresh.
    ///
    /// `path` must never come from a player.
    pub fn edit_file<T: Send + 'static>(
        &mut self,
        path: &str,
        change: impl FnOnce(&str) -> Result<(String, T), Refusal> + Send + 'static,
        then: impl FnOnce(&mut S, &mut Self, Result<T, Refusal>) + Send + 'static,
    ) {
        let then = self.plain_callback(then);
        let (path, runtime) = (path.to_owned(), Arc::clone(&self.runtime));
        let edit = move |files: Option<(&mut Source, WriteFile)>| {
            let not_saved = |fault: ConfigError| {
                tr!("vestibule.refusal.not-saved", fault = Text::plain(fault.to_string()))
            };
            let (source, write) = files.ok_or_else(|| tr!("vestibule.command.too-fast"))?;
            let (text, value) = change(&source.editable_text(&path).map_err(not_saved)?)?;
            source.rewrite(&path, &text, write).map_err(not_saved)?;
            Ok(value)
        };
        let edit = FileEdit(Box::new(move |files| runtime.reply(then, edit(files))));
        self.runtime.edit_file(self.module.name, edit);
    }
}
