//! The line above the hotbar. The client lets it fade, so a lasting one is sent again and again.

use std::time::Duration;

use vestibule_api::{ActionBar, Text};
use vestibule_module::ActorId;

use super::Out;
use super::claims::Claims;

/// How long the client shows one.
const LIFETIME: Duration = Duration::from_secs(3);

/// It starts to fade after two seconds, and the session ticks once a second.
const REFRESH: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(crate) struct ActionBars {
    claims: Claims<Text>,
    /// With when it ends.
    notice: Option<(Text, Duration)>,
    backends_until: Duration,
    /// The text that the client has, and when it was sent.
    shown: Option<(Text, Duration)>,
}

impl ActionBars {
    /// The backend writes there. Returns whether the client may see it.
    pub(crate) fn backend_writes(&mut self, now: Duration) -> bool {
        self.backends_until = now + LIFETIME;
        let passes = self.wanted(now).is_none();
        if passes {
            self.shown = None;
        }
        passes
    }

    pub(super) fn set(&mut self, owner: ActorId, bar: Option<ActionBar>) {
        self.claims.set(owner, bar.map(|bar| (bar.priority, bar.text)));
    }

    pub(super) fn notice(&mut self, text: Text, now: Duration) {
        self.notice = Some((text, now + LIFETIME));
    }

    pub(super) fn reset(&mut self) {
        (self.shown, self.backends_until) = (None, Duration::ZERO);
    }

    pub(super) fn draw(&mut self, out: &mut Out<'_>, now: Duration) {
        match (&self.shown, self.wanted(now)) {
            (None, None) => {}
            (Some((shown, sent)), Some(wanted)) if shown == wanted && now < *sent + REFRESH => {}
            (_, Some(wanted)) => {
                out.action_bar(wanted);
                self.shown = Some((wanted.clone(), now));
            }
            (Some(_), None) => {
                out.action_bar(&Text::default());
                self.shown = None;
            }
        }
    }

    fn wanted(&self, now: Duration) -> Option<&Text> {
        let notice = self.notice.as_ref().filter(|(_, until)| now < *until);
        notice.map(|(text, _)| text).or_else(|| self.claims.winner(now < self.backends_until))
    }
}
