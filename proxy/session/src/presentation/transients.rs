//! What is shown or heard only once. It waits while the client is between worlds, and all but chat
//! waits for the loading screen too.

use std::collections::VecDeque;
use std::time::Duration;

use vestibule_api::glam::Vec3;
use vestibule_api::{Particles, Sound, Text, Title};
use vestibule_module::ActorId;

use super::action_bar::ActionBars;
use super::{Body, Out};
use crate::limits;

pub(super) enum Line {
    Message(Text),
    Announcement { name: String, joined: bool },
}

pub(super) enum OneShot {
    Title(Title),
    Notice(Text),
    Sound(Sound),
    Particles(Vec3, Particles),
}

struct Entry {
    shot: OneShot,
    owner: ActorId,
    /// When it was asked for, or once it has been played, when that was.
    since: Duration,
}

#[derive(Default)]
pub(super) struct Transients {
    lines: VecDeque<Line>,
    held: VecDeque<Entry>,
    /// The last title, the last notice and the last different sounds.
    played: Vec<Entry>,
    /// The sound seed, which picks among a sound's recordings.
    sounds_played: u64,
}

impl Transients {
    pub(super) fn say(&mut self, line: Line) {
        push(&mut self.lines, line);
    }

    pub(super) fn hold(&mut self, owner: ActorId, shot: OneShot, now: Duration) {
        push(&mut self.held, Entry { shot, owner, since: now });
    }

    /// Notes what has just been played, in case it is cut off.
    pub(super) fn remember(&mut self, owner: ActorId, shot: OneShot, now: Duration) {
        if matches!(shot, OneShot::Particles(..)) {
            return;
        }
        self.played.retain(|earlier| !shot.replaces(&earlier.shot));
        self.played.push(Entry { shot, owner, since: now });
        if self.played.iter().filter(|it| it.is_sound()).count() > limits::REPLAYED_SOUNDS
            && let Some(oldest) = self.played.iter().position(Entry::is_sound)
        {
            self.played.remove(oldest);
        }
    }

    /// The client is about to get a loading screen, which stops every sound and hides all else.
    pub(super) fn interrupt(&mut self, now: Duration) {
        for entry in self.played.drain(..).filter(|entry| entry.is_recent(now)) {
            push(&mut self.held, entry);
        }
    }

    /// What a world had yet to show stays behind with it. Only the last sounds come along.
    pub(super) fn respawned(&mut self, now: Duration) {
        self.held.retain(|entry| match entry.shot {
            OneShot::Sound(_) => entry.is_recent(now),
            _ => matches!(entry.owner, ActorId::Module(_)),
        });
    }

    /// Its sounds stay, since a world is forgotten just as its player leaves.
    pub(super) fn forget(&mut self, owner: ActorId) {
        let stays = |entry: &Entry| entry.owner != owner || entry.is_sound();
        self.held.retain(stays);
        self.played.retain(stays);
    }

    pub(super) fn draw_chat(&mut self, out: &mut Out<'_>) {
        for line in self.lines.drain(..) {
            match line {
                Line::Message(text) => out.message(&text),
                Line::Announcement { name, joined } => out.announce(&name, joined),
            }
        }
    }

    pub(super) fn draw(
        &mut self,
        out: &mut Out<'_>,
        action_bar: &mut ActionBars,
        body: Body,
        now: Duration,
    ) {
        while let Some(Entry { shot, owner, .. }) = self.held.pop_front() {
            match &shot {
                OneShot::Title(title) => out.title(title),
                OneShot::Notice(text) => action_bar.notice(text.clone(), now),
                OneShot::Sound(sound) => {
                    self.sounds_played += 1;
                    out.sound_on(body.entity, sound, self.sounds_played);
                }
                OneShot::Particles(offset, particles) => {
                    out.particles(body.position + offset.as_dvec3(), particles);
                }
            }
            self.remember(owner, shot, now);
        }
    }
}

impl OneShot {
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Title(_), Self::Title(_)) | (Self::Notice(_), Self::Notice(_)) => true,
            (Self::Sound(sound), Self::Sound(earlier)) => sound.kind == earlier.kind,
            _ => false,
        }
    }
}

impl Entry {
    fn is_sound(&self) -> bool {
        matches!(self.shot, OneShot::Sound(_))
    }

    fn is_recent(&self, now: Duration) -> bool {
        now.saturating_sub(self.since) <= limits::REPLAY
    }
}

fn push<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == limits::HELD_TRANSIENTS {
        queue.pop_front();
    }
    queue.push_back(item);
}
