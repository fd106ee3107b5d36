//! The one owner of what a client shows of ours. Modules state what should be there; each part
//! here knows what the client has, settles who gets what there is only one of, and sends the
//! difference. After a reconfiguration the client has nothing, so the same code puts it all back.

mod action_bar;
mod bars;
mod claims;
mod sidebar;
mod tab_list;
mod waypoints;
mod windows;

use std::collections::VecDeque;
use std::time::Duration;

use vestibule_api::glam::{DVec3, Vec3};
use vestibule_api::runtime::{ActorId, Show};
use vestibule_api::{Particles, Sound, Text, Title};
use vestibule_wire::{ClientPlay, Writer};

use self::action_bar::ActionBars;
use self::bars::Bars;
use self::sidebar::Sidebars;
use self::tab_list::TabLists;
use self::waypoints::Waypoints;
pub(crate) use self::windows::{BackendScreen, Consequence, Windows};
use crate::limits;

type Out<'a> = Writer<'a, ClientPlay>;

#[derive(Default)]
pub(crate) struct Presentation {
    bars: Bars,
    pub(crate) sidebar: Sidebars,
    pub(crate) action_bar: ActionBars,
    pub(crate) tab_list: TabLists,
    waypoints: Waypoints,
    pub(crate) windows: Windows,
    /// They wait while the client is between worlds.
    moments: VecDeque<Moment>,
    /// The sound seed, which picks among a sound's recordings.
    sounds_played: u64,
}

enum Moment {
    Message(Text),
    Announcement { name: String, joined: bool },
    Title(Title),
    Sound(Sound),
    Particles(Vec3, Particles),
}

/// The player, as their client knows them.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(crate) entity: i32,
    pub(crate) position: DVec3,
}

impl Presentation {
    pub(crate) fn apply(&mut self, owner: ActorId, show: Show, now: Duration) {
        match show {
            Show::Message(text) => self.hold(Moment::Message(text)),
            Show::Title(title) => self.hold(Moment::Title(title)),
            Show::Sound(sound) => self.hold(Moment::Sound(sound)),
            Show::Particles(offset, particles) => self.hold(Moment::Particles(offset, particles)),
            Show::Notice(text) => self.action_bar.notice(text, now),
            Show::Bar(key, bar) => self.bars.set(owner, key, bar),
            Show::Sidebar(sidebar) => self.sidebar.set(owner, sidebar),
            Show::ActionBar(action_bar) => self.action_bar.set(owner, action_bar),
            Show::TabList(tab_list) => self.tab_list.set(owner, tab_list),
            Show::Waypoint(key, waypoint) => self.waypoints.set(owner, key, waypoint),
            Show::Dialog(ticket, dialog) => self.windows.open_dialog(owner, ticket, dialog),
            Show::Menu(ticket, menu) => self.windows.open_menu(owner, ticket, menu),
            Show::Close(ticket) => self.windows.close(owner, Some(ticket)),
            Show::Forget => {
                self.bars.forget(owner);
                self.sidebar.set(owner, None);
                self.action_bar.set(owner, None);
                self.tab_list.set(owner, None);
                self.waypoints.forget(owner);
                self.windows.close(owner, None);
            }
        }
    }

    pub(crate) fn announce(&mut self, name: String, joined: bool) {
        self.hold(Moment::Announcement { name, joined });
    }

    /// Brings the client up to date. This runs after every read, and is a few tests when idle.
    pub(crate) fn draw(&mut self, out: &mut Out<'_>, body: Body, now: Duration) {
        self.bars.draw(out);
        self.sidebar.draw(out);
        self.action_bar.draw(out, now);
        self.tab_list.draw(out);
        self.waypoints.draw(out);
        self.windows.draw(out);
        for moment in self.moments.drain(..) {
            match moment {
                Moment::Message(text) => out.message(&text),
                Moment::Announcement { name, joined } => out.announce(&name, joined),
                Moment::Title(title) => out.title(&title),
                Moment::Sound(sound) => {
                    self.sounds_played += 1;
                    out.sound_on(body.entity, &sound, self.sounds_played);
                }
                Moment::Particles(offset, particles) => {
                    out.particles(body.position + offset.as_dvec3(), &particles);
                }
            }
        }
    }

    /// The client has started configuration, and so has dropped all that it showed.
    pub(crate) fn wiped(&mut self) {
        self.bars.wiped();
        self.sidebar.wiped();
        self.action_bar.wiped();
        self.tab_list.wiped();
        self.waypoints.wiped();
        self.windows.wiped();
    }

    fn hold(&mut self, moment: Moment) {
        if self.moments.len() == limits::HELD_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
    }
}
