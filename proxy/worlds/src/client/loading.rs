//! A client's loading screen. In a hosted world this alone judges when it has closed.

use crate::Tick;
use crate::limits::LOADING_TICKS;

pub(super) struct Loading {
    since: Option<Tick>,
    /// Whether the screen before was cut short, so that its end may yet be reported.
    interrupted: bool,
    /// Whether it has closed, and the connection has yet to be told.
    just_closed: bool,
}

impl Loading {
    pub(super) fn new(interrupted: bool) -> Self {
        Self { since: None, interrupted, just_closed: false }
    }

    pub(super) fn is_up(&self) -> bool {
        self.since.is_some()
    }

    pub(super) fn begin(&mut self, now: Tick) {
        self.interrupted |= self.since.replace(now).is_some();
        self.just_closed = false;
    }

    /// The client says that it has loaded. It confirms its place in a scene before it loads that.
    pub(super) fn report(&mut self, is_in_place: bool) {
        if self.is_up() && (is_in_place || !self.interrupted) {
            self.end();
        }
    }

    /// Nobody can type behind the screen, but a line from the scene before may be on its way.
    pub(super) fn note_typing(&mut self, is_in_place: bool) {
        if is_in_place {
            self.report(is_in_place);
        }
    }

    pub(super) fn expire(&mut self, now: Tick) {
        self.just_closed |= self.since.take_if(|since| now - *since >= LOADING_TICKS).is_some();
    }

    pub(super) fn end(&mut self) {
        *self = Self { just_closed: true, ..Self::new(false) };
    }

    /// Whether it has closed since the last call.
    pub(super) fn take_closed(&mut self) -> bool {
        std::mem::take(&mut self.just_closed)
    }
}
