//! The thread on which modules' changes to the config folder are made, one after another.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;

use vestibule_config::Source;
use vestibule_limits::FILE_EDITS;
use vestibule_module::FileEdit;
use vestibule_store::files::replace;

/// The thread ends when this is dropped.
pub(crate) struct FileEditor(SyncSender<FileEdit>);

impl FileEditor {
    pub(crate) fn spawn(config: PathBuf) -> io::Result<Self> {
        let (sender, edits) = mpsc::sync_channel::<FileEdit>(FILE_EDITS);
        let mut source = Source::Folder(config);
        let work = move || edits.into_iter().for_each(|edit| edit.make(&mut source, replace));
        thread::Builder::new().name("files".to_owned()).spawn(work).map(|_| Self(sender))
    }

    pub(crate) fn send(&self, edit: FileEdit) {
        if let Err(TrySendError::Full(edit) | TrySendError::Disconnected(edit)) =
            self.0.try_send(edit)
        {
            edit.refuse();
        }
    }
}
