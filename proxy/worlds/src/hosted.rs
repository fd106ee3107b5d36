//! One running world and the clients that see it.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use vestibule_api::{GameMode, Player, Stage};
use vestibule_module::{Mail, PlayerExt, SessionId, StageExt, Visit, WorldActor};

use super::chunks::{Changes, ChunkCache};
use super::entities::Figure;
use super::guest::{Guest, News};
use super::{Action, Tick, Viewer, WorldSettings};
use crate::limits::TIMEOUT_TICKS;

pub(super) struct Hosted {
    actor: Box<dyn WorldActor>,
    settings: WorldSettings,
    /// In the order that they came.
    guests: Vec<Guest>,
    /// Viewers whose avatars have not appeared, and since when. Some never will.
    expected: Vec<(Viewer, Tick)>,
    figures: Vec<Figure>,
    cache: ChunkCache,
    /// The guest who is first in line for chunks.
    turn: usize,
}

impl Hosted {
    pub(super) fn new(actor: Box<dyn WorldActor>, settings: WorldSettings) -> Self {
        let (guests, expected, figures, cache) = Default::default();
        Self { actor, settings, guests, expected, figures, cache, turn: 0 }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.actor.is_closed()
    }

    pub(super) fn stage(&mut self) -> &mut Stage {
        self.actor.stage()
    }

    pub(super) fn attach(&mut self, now: Tick, viewer: Viewer) {
        self.expected.push((viewer, now));
    }

    pub(super) fn deliver(&mut self, now: Tick, mail: Mail) {
        let mut leaver = None;
        match &mail {
            Mail::Entered(player, visit, _) => self.admit(player, *visit),
            Mail::Left(player) => {
                leaver = self.guests.extract_if(.., |guest| guest.player() == player).last();
            }
            _ => {}
        }
        self.guard(|world| world.actor.deliver(mail));
        if let Some(guest) = leaver {
            guest.leave(now, self.actor.stage().cues());
        }
    }

    pub(super) fn act(&mut self, now: Tick, session: SessionId, visit: Visit, action: Action) {
        self.guard(|Self { actor, guests, .. }| {
            let guest = guests.iter_mut().find(|guest| guest.is(session, visit))?;
            let input = guest.act(now, actor.stage(), action)?;
            actor.input(guest.player(), input);
            Some(())
        });
    }

    pub(super) fn tick(&mut self, now: Tick) {
        self.expected.retain(|(_, since)| now - since < TIMEOUT_TICKS);
        self.guard(|world| {
            for guest in &mut world.guests {
                if let Some(input) = guest.go_on_digging(now, world.actor.stage()) {
                    world.actor.input(guest.player(), input);
                }
            }
            if !world.is_waiting() {
                world.actor.tick();
            }
            if !world.is_closed() {
                world.show(now);
            }
        });
    }

    /// Gives each guest in turn a batch of chunks. Breaks when the time has run out.
    pub(super) fn stream(
        &mut self,
        now: Tick,
        has_time: &mut impl FnMut() -> bool,
    ) -> ControlFlow<()> {
        let flow = self.guard(|Self { actor, guests, cache, turn, .. }| {
            (0..guests.len()).try_for_each(|_| {
                *turn = (*turn + 1) % guests.len();
                guests[*turn].stream(now, actor.stage(), cache, has_time)
            })
        });
        flow.unwrap_or(ControlFlow::Continue(()))
    }

    /// Whether all who play here are behind a loading screen.
    fn is_waiting(&mut self) -> bool {
        let stage = &*self.actor.stage();
        let plays = |guest: &&Guest| {
            stage.avatar(guest.player()).is_some_and(|avatar| avatar.mode != GameMode::Spectator)
        };
        let mut players = self.guests.iter().filter(plays).peekable();
        players.peek().is_some() && players.all(|guest| guest.is_loading(stage))
    }

    fn admit(&mut self, player: &Player, visit: Visit) {
        let is_theirs =
            |viewer: &Viewer| (viewer.session, viewer.visit) == (player.session(), visit);
        let theirs = self.expected.iter().position(|(viewer, _)| is_theirs(viewer));
        if let Some((viewer, _)) = theirs.map(|index| self.expected.swap_remove(index)) {
            self.guests.push(Guest::new(player.clone(), viewer, self.settings));
        }
        if self.guests.len() > 1 {
            self.cache.share();
        }
    }

    fn show(&mut self, now: Tick) {
        let stage = self.actor.stage();
        // The next frames tell the clients of it.
        stage.take_scene_change();
        let (changes, cues) = (Changes::take(stage), stage.take_cues());
        self.cache.revise(stage.terrain_number(), &changes);
        self.figures.clear();
        self.figures.extend(self.guests.iter_mut().filter_map(|guest| guest.figure(now, stage)));
        let news = News { now, changes: &changes, cues: &cues, figures: &self.figures };
        for guest in &mut self.guests {
            guest.show(stage, &mut self.cache, &news);
        }
    }

    /// Terrains, looks and placeholders are a module's code, called from outside its own guard.
    fn guard<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.is_closed() {
            return None;
        }
        catch_unwind(AssertUnwindSafe(|| run(self))).inspect_err(|_| self.actor.fail()).ok()
    }
}
