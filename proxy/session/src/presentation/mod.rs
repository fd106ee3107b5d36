//! The one owner of what a client shows of ours. Modules state what should be there; each part
//! here knows what the client has, settles who gets what there is only one of, and sends the
//! difference. After a reconfiguration the client has nothing, so the same code puts it all back.

mod action_bar;
mod claims;
mod keyed;
mod slot;
mod transients;
mod windows;

use std::time::Duration;

use vestibule_api::glam::DVec3;
use vestibule_api::{BossBar, Sidebar, Sound, TabList, Waypoint};
use vestibule_module::{ActorId, Show};
use vestibule_wire::{BackendTabList, ClientPlay, Writer};

use self::action_bar::ActionBars;
use self::keyed::Keyed;
use self::slot::Slot;
use self::transients::{Line, OneShot, Transients};
pub(crate) use self::windows::{BackendScreen, WindowEvent, Windows};
use crate::limits;

type Out<'a> = Writer<'a, ClientPlay>;

/// What modules want one client to show, and what it has been sent.
#[derive(Default)]
pub struct Presentation {
    bars: Keyed<BossBar>,
    pub(crate) sidebar: Slot<Sidebar, String>,
    pub(crate) action_bar: ActionBars,
    pub(crate) tab_list: Slot<TabList, BackendTabList>,
    waypoints: Keyed<Waypoint>,
    pub(crate) windows: Windows,
    transients: Transients,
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
            Show::Message(text) => self.transients.say(Line::Message(text)),
            Show::Title(title) => self.transients.hold(owner, OneShot::Title(title), now),
            Show::Sound(sound) => self.transients.hold(owner, OneShot::Sound(sound), now),
            Show::Particles(offset, particles) => {
                self.transients.hold(owner, OneShot::Particles(offset, particles), now);
            }
            Show::Notice(text) => self.transients.hold(owner, OneShot::Notice(text), now),
            Show::Bar(key, bar) => self.bars.set(owner, key, bar),
            Show::Sidebar(sidebar) => self.sidebar.set(owner, sidebar.map(|it| (it.priority, it))),
            Show::ActionBar(action_bar) => self.action_bar.set(owner, action_bar),
            Show::TabList(text) => self.tab_list.set(owner, text.map(|it| (it.priority, it))),
            Show::Waypoint(key, waypoint) => self.waypoints.set(owner, key, waypoint),
            Show::Dialog(ticket, dialog) => self.windows.open_dialog(owner, ticket, dialog),
            Show::Menu(ticket, menu) => self.windows.open_menu(owner, ticket, menu),
            Show::Close(ticket) => self.windows.close(owner, Some(ticket)),
            Show::Forget => {
                self.transients.forget(owner);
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
            self.transients.hold(ActorId::HOST, OneShot::Sound(sound), now);
        } else {
            self.transients.remember(ActorId::HOST, OneShot::Sound(sound), now);
        }
    }

    pub(crate) fn announce(&mut self, name: String, joined: bool) {
        self.transients.say(Line::Announcement { name, joined });
    }

    /// Brings the client up to date. This runs after every read, and is a few tests when idle.
    pub fn draw(&mut self, out: &mut Out<'_>, body: Body, now: Duration) {
        // Updating a bar that the client lacks disconnects it.
        self.bars.draw(|id, shown, wanted| match (shown, wanted) {
            (None, Some(wanted)) => out.add_boss_bar(id, wanted),
            (Some(shown), Some(wanted)) => out.update_boss_bar(id, shown, wanted),
            (_, None) => out.remove_boss_bar(id),
        });
        self.sidebar.draw(out);
        self.tab_list.draw(out);
        self.waypoints.draw(|id, _, wanted| out.waypoint(id, wanted.copied()));
        self.transients.draw_chat(out);
        self.loading = match self.loading {
            Loading::Coming => Loading::Since(now),
            Loading::Since(then) if now.saturating_sub(then) >= limits::LOADING => Loading::Over,
            loading => loading,
        };
        if !self.is_loading() {
            self.windows.draw(out);
            self.transients.draw(out, &mut self.action_bar, body, now);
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
        self.transients.interrupt(now);
    }

    /// The client has respawned in another world. It keeps its HUD, and loses its window.
    pub(crate) fn respawned(&mut self, now: Duration) {
        self.expect_loading(now);
        self.transients.respawned(now);
        self.windows.reset();
    }

    /// The client has started configuration, and so has dropped all that it showed.
    pub(crate) fn reset(&mut self, now: Duration) {
        self.respawned(now);
        self.bars.reset();
        self.sidebar.reset();
        self.action_bar.reset();
        self.tab_list.reset();
        self.waypoints.reset();
    }
}
