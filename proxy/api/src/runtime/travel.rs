//! The rules for moving between the backend, the hub and activities.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use super::cell::WorldCell;
use super::roster::{Room, Roster, Seat};
use super::{ActorId, Mail, Order, Runtime, Visit, WorldId};
use crate::{Module, Outcome, Player, Refusal, Text, World, tr};

/// What a connection reports.
impl Runtime {
    /// Seats a player and sends them on their way. An earlier connection of the account goes.
    pub fn join(&self, player: &Player) {
        let mut roster = self.roster.lock();
        let earlier = roster.seats.values().find(|seat| seat.player.id() == player.id());
        let mut seat = Seat::new(player.clone());
        seat.in_fight_until = earlier.map(|earlier| earlier.in_fight_until).unwrap_or_default();
        let earlier = earlier.map(|earlier| earlier.player.clone());
        if let Some(earlier) = &earlier {
            self.unseat(&mut roster, earlier);
        }
        roster.seats.insert(player.session(), seat);
        if self.settings.has_backend {
            self.head_for_backend(&mut roster, player);
        } else {
            self.head_for_hub(&mut roster, player);
        }
        self.tell_modules(|| Mail::Joined(player.clone()));
        drop(roster);
        if let Some(earlier) = earlier {
            let reason = earlier.read(tr!("vestibule.kick.second-login"));
            self.order(&earlier, Order::Disconnect(reason));
        }
    }

    pub fn quit(&self, player: &Player) {
        self.unseat(&mut self.roster.lock(), player);
    }

    pub fn arrived(&self, player: &Player, visit: Visit) {
        let mut roster = self.roster.lock();
        let Some(seat) = roster.seat(player).ok().filter(|seat| seat.visit == visit) else {
            return;
        };
        if seat.bound_for_backend {
            let taken_back = seat.stranding.reach_backend(self.now());
            self.leave_world(&mut roster, player);
            drop(roster);
            if taken_back {
                self.tell(player, tr!("vestibule.backend.back"));
            }
            return;
        }
        seat.entered = true;
        if let Some((id, room)) = roster.room_of(player) {
            self.post(ActorId::World(id), Mail::Entered(player.clone(), visit, room.dimension));
        }
    }

    /// The backend did not take the player, or no longer has them.
    pub fn backend_lost(&self, player: &Player, visit: Visit, reason: Text) {
        let mut roster = self.roster.lock();
        let Some(seat) = roster.seat(player).ok().filter(|seat| seat.visit == visit) else {
            return;
        };
        seat.in_fight_until = Duration::ZERO;
        seat.bound_for_backend = false;
        let is_news = seat.stranding.lose_backend(self.now());
        if !seat.entered {
            self.head_for_hub(&mut roster, player);
        }
        drop(roster);
        if is_news {
            self.tell(player, reason);
        }
    }

    /// The player took damage on the backend.
    pub fn hurt(&self, player: &Player, visit: Visit) {
        if let Some(seat) = self.roster.lock().seat(player).ok().filter(|s| s.visit == visit) {
            seat.in_fight_until = self.now() + self.settings.combat_lock;
        }
    }
}

/// What a module asks for.
impl Runtime {
    pub(crate) fn reserve(&self, player: &Player, module: &'static str) -> Outcome {
        let mut roster = self.roster.lock();
        let seat = roster.seat(player)?;
        if seat.activity.is_some() {
            return Err(Refusal::Busy);
        }
        seat.may_go(Some(module), self.now())?;
        seat.activity = Some(module);
        Ok(())
    }

    pub(crate) fn holds(&self, player: &Player, module: &str) -> bool {
        self.roster.lock().seat(player).is_ok_and(|seat| seat.activity == Some(module))
    }

    pub(crate) fn start<W: World>(
        self: &Arc<Self>,
        player: &Player,
        world: W,
    ) -> Result<WorldId, Refusal> {
        let (scene, confinement) = (world.scene(), world.confinement());
        let activity = Some(W::Module::NAME);
        let mut roster = self.roster.lock();
        roster.seat(player)?.may_go(activity, self.now())?;
        if roster.worlds.len() - roster.hubs.len() >= self.settings.max_worlds {
            return Err(Refusal::Full);
        }
        let id = self.open(&mut roster, world, scene, activity, confinement);
        self.head_for_world(&mut roster, player, id);
        Ok(id)
    }

    pub(crate) fn join_world(&self, player: &Player, id: WorldId) -> Outcome {
        let mut roster = self.roster.lock();
        let activity = roster.worlds.get(&id).ok_or(Refusal::Gone)?.activity;
        let seat = roster.seat(player)?;
        seat.may_go(activity, self.now())?;
        if seat.world != Some(id) {
            self.head_for_world(&mut roster, player, id);
        }
        Ok(())
    }

    pub(crate) fn open_hub<W: World>(self: &Arc<Self>, world: W) -> WorldId {
        let scene = world.scene();
        let mut roster = self.roster.lock();
        let id = self.open(&mut roster, world, scene, None, None);
        roster.hubs.push(id);
        id
    }

    pub(crate) fn dismiss(&self, player: &Player, module: &str) {
        let mut roster = self.roster.lock();
        let in_world = roster.is_in_activity_world(player);
        match roster.seat(player) {
            Ok(seat) if seat.activity != Some(module) => {}
            Ok(_) if in_world => self.head_home(&mut roster, player),
            Ok(seat) => seat.activity = None,
            Err(_) => {}
        }
    }

    pub(crate) fn send_to_hub(&self, player: &Player) -> Outcome {
        let mut roster = self.roster.lock();
        may_leave(&roster, player)?;
        let hub = roster.hubs.last().copied();
        let seat = roster.seat(player)?;
        seat.may_go(None, self.now())?;
        seat.stranding.choose();
        if seat.world == hub && !seat.bound_for_backend {
            return Err(tr!("vestibule.refusal.in-hub").into());
        }
        self.head_for_hub(&mut roster, player);
        Ok(())
    }

    pub(crate) fn send_to_backend(&self, player: &Player) -> Outcome {
        let mut roster = self.roster.lock();
        if !self.settings.has_backend {
            return Err(Refusal::NoBackend);
        }
        may_leave(&roster, player)?;
        roster.seat(player)?.stranding.choose();
        match roster.seat(player)? {
            Seat { bound_for_backend: false, .. } => self.head_for_backend(&mut roster, player),
            Seat { world: None, .. } => return Err(tr!("vestibule.refusal.on-backend").into()),
            _on_their_way => {}
        }
        Ok(())
    }

    pub(crate) fn world_of<W: World>(&self, player: &Player) -> Option<WorldId> {
        let roster = self.roster.lock();
        roster.room_of(player).filter(|(_, room)| room.kind == TypeId::of::<W>()).map(|(id, _)| id)
    }

    /// Returns the players of a world that has failed.
    pub(super) fn evacuate(&self, id: WorldId) {
        let mut roster = self.roster.lock();
        let was_hub = roster.hubs.extract_if(.., |hub| *hub == id).count() > 0;
        let players = roster.players_where(|seat| seat.world == Some(id));
        for player in &players {
            if was_hub {
                self.head_for_hub(&mut roster, player);
            } else {
                self.head_home(&mut roster, player);
            }
        }
        roster.worlds.remove(&id);
        drop(roster);
        players.iter().for_each(|player| self.tell(player, tr!("vestibule.failed")));
    }
}

/// The moves themselves, once they are allowed.
impl Runtime {
    fn open<W: World>(
        self: &Arc<Self>,
        roster: &mut Roster,
        world: W,
        scene: crate::Scene,
        activity: Option<&'static str>,
        confinement: Option<Text>,
    ) -> WorldId {
        let id = WorldId(roster.next_serial());
        let (kind, dimension) = (TypeId::of::<W>(), scene.dimension);
        roster.worlds.insert(id, Room { kind, dimension, activity, confinement, members: 0 });
        let cell = WorldCell::new(id, world, scene, activity.is_none(), self);
        self.platform.run_world(id, Box::new(cell));
        self.post(ActorId::World(id), Mail::Start);
        id
    }

    fn head_home(&self, roster: &mut Roster, player: &Player) {
        if roster.seat(player).is_ok_and(|seat| seat.came_from_backend) {
            self.head_for_backend(roster, player);
            self.leave_world(roster, player);
        } else {
            self.head_for_hub(roster, player);
        }
    }

    /// They stay in their world until the backend has let them in.
    pub(super) fn head_for_backend(&self, roster: &mut Roster, player: &Player) {
        let visit = Visit(roster.next_serial());
        if let Ok(seat) = roster.seat(player) {
            (seat.visit, seat.bound_for_backend) = (visit, true);
            self.order(player, Order::EnterBackend(visit));
        }
    }

    fn head_for_hub(&self, roster: &mut Roster, player: &Player) {
        match roster.hubs.last() {
            Some(&hub) => self.head_for_world(roster, player, hub),
            None => self.leave_world(roster, player),
        }
    }

    fn head_for_world(&self, roster: &mut Roster, player: &Player, id: WorldId) {
        let visit = Visit(roster.next_serial());
        let within_activity = roster.is_in_activity_world(player);
        let Some(room) = roster.worlds.get_mut(&id) else { return };
        room.members += 1;
        let activity = room.activity;
        // The order goes first, so that what the old world says in farewell is shown on arrival.
        self.order(player, Order::EnterWorld(visit, id, room.dimension));
        if let (Ok(seat), false) = (roster.seat(player), within_activity) {
            seat.came_from_backend = seat.world.is_none();
        }
        self.leave_world(roster, player);
        if let Ok(seat) = roster.seat(player) {
            (seat.world, seat.visit, seat.bound_for_backend) = (Some(id), visit, false);
            seat.activity = activity.or(seat.activity);
            seat.stranding.change_course();
            seat.in_fight_until = Duration::ZERO;
        }
    }

    fn leave_world(&self, roster: &mut Roster, player: &Player) {
        let Some(seat) = roster.seats.get_mut(&player.session()) else { return };
        let Some(id) = seat.world.take() else { return };
        seat.entered = false;
        let Some(room) = roster.worlds.get_mut(&id) else { return };
        room.members -= 1;
        self.post(ActorId::World(id), Mail::Left(player.clone()));
        if room.activity.is_some() {
            seat.activity = None;
            if room.members == 0 {
                roster.worlds.remove(&id);
                self.post(ActorId::World(id), Mail::Close);
            }
        }
    }

    fn unseat(&self, roster: &mut Roster, player: &Player) {
        player.set_offline();
        self.leave_world(roster, player);
        if roster.seats.remove(&player.session()).is_some() {
            self.tell_modules(|| Mail::Left(player.clone()));
        }
    }

    fn tell_modules(&self, mail: impl Fn() -> Mail) {
        for module in &self.registry.modules {
            self.post(ActorId::Module(module), mail());
        }
    }
}

fn may_leave(roster: &Roster, player: &Player) -> Outcome {
    let confinement = roster.room_of(player).and_then(|(_, room)| room.confinement.clone());
    confinement.map_or(Ok(()), |way_out| Err(way_out.into()))
}
