//! The progress bar of commands that take a while.

use std::cell::Cell;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A file of this size takes long enough to be worth some lines in a log.
const LARGE_FILE_BYTES: u64 = 16 << 20;

/// It shows only on a terminal, on standard error, and leaves nothing behind.
pub fn bar(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:40} {pos}/{len}, {eta} left");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// The same, for work of unknown length. Its message is the latest news.
pub fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Several passes over one file. With no terminal, each tenth of a large file gets a line.
pub struct FileProgress {
    bar: ProgressBar,
    is_logged: bool,
    shown: Cell<(&'static str, u64)>,
}

impl FileProgress {
    /// For a file of this size.
    pub fn new(bytes: u64) -> Self {
        let bar = bar("", 100);
        Self {
            is_logged: bar.is_hidden() && bytes >= LARGE_FILE_BYTES,
            bar,
            shown: Cell::default(),
        }
    }

    /// Shows what is being done, and how far that is.
    pub fn show(&self, doing: &'static str, percent: u64) {
        let (did, before) = self.shown.replace((doing, percent));
        if did != doing {
            self.bar.reset();
            self.bar.set_message(doing);
        }
        if before != percent {
            self.bar.set_position(percent);
        }
        if self.is_logged && (did, before / 10) != (doing, percent / 10) {
            eprintln!("{doing}: {percent}%");
        }
    }
}
