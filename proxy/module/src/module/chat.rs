//! Modules that may cancel a line of chat.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use vestibule_model::ModuleName;

use crate::{ChatVerdict, Context, Module, Player, Task};

/// A line on its way through the filters.
pub struct PendingChat {
    speaker: Player,
    message: String,
    is_cancelled: AtomicBool,
}

/// A module's handler of chat.
#[derive(Clone)]
pub struct ChatFilter {
    /// Where to post its tasks.
    pub module: ModuleName,
    /// Makes the task that judges a line, unless that is cancelled by then.
    pub task: Arc<dyn Fn(Arc<PendingChat>) -> Task + Send + Sync>,
}

impl PendingChat {
    /// A line that no filter has seen yet.
    pub fn new(speaker: &Player, message: String) -> Arc<Self> {
        Arc::new(Self { speaker: speaker.clone(), message, is_cancelled: false.into() })
    }

    /// That of the filters which have run so far.
    pub fn verdict(&self) -> ChatVerdict {
        if self.is_cancelled.load(Relaxed) { ChatVerdict::Cancel } else { ChatVerdict::Allow }
    }
}

impl ChatFilter {
    pub(super) fn new<M: Module>(
        module: ModuleName,
        handler: impl Fn(&mut M, &mut Context<M>, &Player, &str) -> ChatVerdict + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(handler);
        let task = Arc::new(move |line: Arc<PendingChat>| {
            let handler = Arc::clone(&handler);
            // It serves no player, so that a panic does not end the speaker's activity.
            Task::plain(move |module: &mut M, cx| {
                if line.verdict() == ChatVerdict::Allow {
                    let verdict = handler(module, cx, &line.speaker, &line.message);
                    line.is_cancelled.store(verdict == ChatVerdict::Cancel, Relaxed);
                }
            })
        });
        Self { module, task }
    }
}
