//! The log: on standard output, and in a file for each day.

use std::io::{self, IsTerminal, Write};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;
use vestibule_host::Folder;

/// Lines that may wait for a slow terminal or disk. More are dropped, so that no player waits.
const QUEUED_LINES: usize = 4096;

/// What is still queued is written when the result is dropped.
pub(crate) fn start(
    folder: &Folder,
    days: usize,
    screen: Box<dyn Write + Send>,
) -> Vec<WorkerGuard> {
    let mut guards = Vec::new();
    let mut layer = |writer: Box<dyn Write + Send>, has_colour| {
        let queue = NonBlockingBuilder::default().buffered_lines_limit(QUEUED_LINES);
        let (writer, guard) = queue.thread_name("log").finish(writer);
        guards.push(guard);
        fmt::layer().with_target(false).with_ansi(has_colour).with_writer(writer)
    };
    let (files, fault) = match (days > 0).then(|| daily_files(folder, days)).transpose() {
        Ok(files) => (files, None),
        Err(fault) => (None, Some(fault)),
    };
    // Layers share how they format a field, so the one without colour goes first.
    let mut layers = Vec::from_iter(files.map(|files| layer(Box::new(files), false)));
    layers.push(layer(screen, io::stdout().is_terminal()));
    tracing_subscriber::registry().with(layers).with(LevelFilter::INFO).init();
    if let Some(error) = fault {
        tracing::warn!(%error, "the log cannot be kept in {}", folder.logs().display());
    }
    guards
}

fn daily_files(folder: &Folder, days: usize) -> anyhow::Result<RollingFileAppender> {
    std::fs::create_dir_all(folder.logs())?;
    let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(days);
    Ok(files.filename_prefix("vestibule").filename_suffix("log").build(folder.logs())?)
}
