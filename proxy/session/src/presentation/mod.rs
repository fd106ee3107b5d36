//! The one owner of what a client shows of ours. Modules state what should be there; each part
//! here knows what the client has, settles who gets what there is only one of, and sends the
//! difference. After a reconfiguration the client has nothing, so the same code puts it all back.

mod action_bar;
mod bars;
mod claims;
mod moments;
mod sidebar;
mod tab_list;
mod waypoints;
mod windows;

use std::time::Duration;

use vestibule_api::Sound;
use vestibule_api::glam::DVec3;
use vestibule_module::{ActorId, Show};
use vestibule_wire::{ClientPlay, Writer};

use self::action_bar::ActionBars;
use self::bars::Bars;
use self::moments::{Line, Moment, Moments};
use self::sidebar::Sidebars;
use self::tab_list::TabLists;
use self::waypoints::Waypoints;
pub(crate) use self::windows::{BackendScreen, Consequence, Windows};
use crate::limits;

type Out<'a> = Writer<'a, ClientPlay>;

/// What modules want one client to show, and what it has been sent.
#[derive(Default)]
pub struct Presentation {
    bars: Bars,
    pub(crate) sidebar: Sidebars,
    pub(crate) action_bar: ActionBars,
    pub(crate) tab_list: TabLists,
    waypoints: Waypoints,
    pub(crate) windows: Windows,
    moments: Moments,
    loading: Loading,
}

/// The client's loading screen, from when a change of world begins.
#[derive(Clone, Copy, Default, PartialEq)]
enum Loading {
    #[default]
    Coming,
    Since(Duration),
    Over,
}

/// The player, as their client knows them.
#[derive(Clone, Copy)]
pub struct Body {
    /// Their entity id.
    pub entity: i32,
    /// Where their feet are.
    pub position: DVec3,
}

impl Presentation {
    /// Takes a module's or a world's change. Nothing is sent until [`Self::draw`].
    pub fn apply(&mut self, owner: ActorId, show: Show, now: Duration) {
        match show {
            Show::Message(text) => self.moments.say(Line::Message(text)),
            Show::Title(title) => self.moments.hold(owner, Moment::Title(title), now),
            Show::Sound(sound) => self.moments.hold(owner, Moment::Sound(sound), now),
            Show::Particles(offset, particles) => {
                self.moments.hold(owner, Moment::Particles(offset, particles), now);
            }
            Show::Notice(text) => self.moments.hold(owner, Moment::Notice(text), now),
            Show::Bar(key, bar) => self.bars.set(owner, key, bar),
            Show::Sidebar(sidebar) => self.sidebar.set(owner, sidebar),
            Show::ActionBar(action_bar) => self.action_bar.set(owner, action_bar),
            Show::TabList(tab_list) => self.tab_list.set(owner, tab_list),
            Show::Waypoint(key, waypoint) => self.waypoints.set(owner, key, waypoint),
            Show::Dialog(ticket, dialog) => self.windows.open_dialog(owner, ticket, dialog),
            Show::Menu(ticket, menu) => self.windows.open_menu(owner, ticket, menu),
            Show::Close(ticket) => self.windows.close(owner, Some(ticket)),
            Show::Forget => {
                self.moments.forget(owner);
                self.bars.forget(owner);
                self.sidebar.set(owner, None);
                self.action_bar.set(owner, None);
                self.tab_list.set(owner, None);
                self.waypoints.forget(owner);
                self.windows.close(owner, None);
            }
        }
    }

    /// Plays a world's sound after the change of world that has begun, or that is about to.
    pub(crate) fn replay(&mut self, sound: Sound, now: Duration) {
        if self.is_loading() {
            self.moments.hold(ActorId::HOST, Moment::Sound(sound), now);
        } else {
            self.moments.remember(ActorId::HOST, Moment::Sound(sound), now);
        }
    }

    pub(crate) fn announce(&mut self, name: String, joined: bool) {
        self.moments.say(Line::Announcement { name, joined });
    }

    /// Brings the client up to date. This runs after every read, and is a few tests when idle.
    pub fn draw(&mut self, out: &mut Out<'_>, body: Body, now: Duration) {
        self.bars.draw(out);
        self.sidebar.draw(out);
        self.tab_list.draw(out);
        self.waypoints.draw(out);
        self.moments.draw_chat(out);
        self.loading = match self.loading {
            Loading::Coming => Loading::Since(now),
            Loading::Since(then) if now.saturating_sub(then) >= limits::LOADING => Loading::Over,
            loading => loading,
        };
        if !self.is_loading() {
            self.windows.draw(out);
            self.moments.draw(out, &mut self.action_bar, body, now);
        }
        self.action_bar.draw(out, now);
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loading != Loading::Over
    }

    /// The client's loading screen has closed.
    pub fn loaded(&mut self) {
        self.loading = Loading::Over;
    }

    /// The client is about to get a loading screen.
    pub(crate) fn expect_loading(&mut self, now: Duration) {
        self.loading = Loading::Coming;
        self.moments.interrupt(now);
    }

    /// The client has respawned in another world. It keeps its HUD, and loses its window.
    pub(crate) fn moved_on(&mut self, now: Duration) {
        self.expect_loading(now);
        self.moments.moved_on(now);
        self.windows.wiped();
    }

    /// The client has started configuration, and so has dropped all that it showed.
    pub(crate) fn wiped(&mut self, now: Duration) {
        self.moved_on(now);
        self.bars.wiped();
        self.sidebar.wiped();
        self.action_bar.wiped();
        self.tab_list.wiped();
        self.waypoints.wiped();
    }
}
