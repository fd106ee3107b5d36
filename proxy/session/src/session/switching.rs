//! Moving the client between backends and hosted worlds. From one hosted world to another it
//! respawns. Every other move is a reconfiguration, which wipes all that it shows.

use std::sync::Arc;

use vestibule_api::DimensionId;
use vestibule_module::{ConnectRequest, Visit, WorldId};

use super::backend::Stage;
use super::phase::{Goal, Location, Phase, Source};
use super::{BackendError, Common, Event, Fault, Session};
use crate::hosted::WorldEntry;

const BRAND: &str = "Vestibule";

impl Session {
    pub(super) fn set_goal(&mut self, goal: Goal) {
        if self.client.phase == Phase::Closed {
            return;
        }
        self.give_up_joining();
        self.hang_up();
        self.goal = Some(goal);
    }

    /// Takes the next step towards the goal, and brings the screen up to date.
    pub(super) fn advance(&mut self) {
        match (self.client.phase, self.goal) {
            (Phase::Configuring(source), Some(goal)) if source != Some(goal.source()) => {
                self.begin_configuring(goal.source());
            }
            (Phase::Joining(Source::Hosted), Some(Goal::World { visit, world, dimension })) => {
                self.enter_world(visit, world, dimension);
            }
            (Phase::Joining(source), Some(goal)) if source != goal.source() => self.leave(),
            (
                Phase::Playing(Location::World { visit: present, .. }),
                Some(Goal::World { visit, world, dimension }),
            ) if present != visit => self.enter_world(visit, world, dimension),
            (Phase::Playing(place), Some(goal)) if place.visit() != goal.visit() => self.leave(),
            _ => {}
        }
        self.present();
    }

    pub(super) fn leave(&mut self) {
        let in_bundle = std::mem::take(&mut self.client.in_bundle);
        let Some(mut client) = self.client.play() else { return };
        if in_bundle {
            client.bundle_delimiter();
        }
        client.start_configuration();
        self.client.enter(Phase::Leaving, self.now);
        self.presentation.reset(self.now);
    }

    pub(super) fn on_configuration_acknowledged(&mut self) -> Result<(), Fault> {
        if self.client.phase != Phase::Leaving {
            return Err(Fault::OutOfTurn);
        }
        let mut source = None;
        if let Some(backend) = self.backend.as_mut().filter(|b| b.stage == Stage::Reconfiguring) {
            backend.answer_all_keep_alives();
            if let Some(mut play) = backend.play() {
                play.acknowledge_configuration();
            }
            (backend.stage, backend.last_heard) = (Stage::Configuring, self.now);
            source = Some(Source::Backend(backend.request.visit));
        }
        self.client.enter(Phase::Configuring(source), self.now);
        Ok(())
    }

    fn begin_configuring(&mut self, source: Source) {
        if let Some(backend) = &mut self.backend {
            // An answer to an earlier offer must not reach the backend as if it were to its own.
            if self.client.open_offers > 0 {
                return;
            }
            backend.login().acknowledge();
            self.packs.begin_login(&backend.request.backend);
            (backend.stage, backend.last_heard) = (Stage::Configuring, self.now);
            if let Some(mut config) = backend.config() {
                self.brand.iter().for_each(|brand| config.brand(brand));
                self.mod_list.iter().for_each(|mods| config.plugin_message(mods));
                self.information.iter().for_each(|settings| config.client_information(settings));
            }
        } else if let Some(mut client) = self.client.config() {
            client.brand(BRAND);
            client.offer_known_packs();
            self.client.open_offers = self.client.open_offers.saturating_add(1);
        }
        self.client.enter(Phase::Configuring(Some(source)), self.now);
    }

    pub(super) fn on_known_packs(&mut self, has_core_pack: bool) {
        let awaited = self.client.open_offers == 1
            && self.client.phase == Phase::Configuring(Some(Source::Hosted));
        self.client.open_offers = self.client.open_offers.saturating_sub(1);
        if !awaited {
            return;
        }
        if !matches!(self.goal, Some(Goal::World { .. })) {
            return self.client.enter(Phase::Configuring(None), self.now);
        }
        if let Some(mut client) = self.client.config() {
            self.registries = self.common.registries.load_full();
            client.framed(&self.registries.frames(client.format(), has_core_pack));
            client.finish();
        }
        self.client.enter(Phase::Finishing(Source::Hosted), self.now);
    }

    pub(super) fn on_configuration_finished(&mut self) -> Result<(), Fault> {
        let Phase::Finishing(source) = self.client.phase else { return Err(Fault::OutOfTurn) };
        if let Some(backend) = self.backend.as_mut().filter(|b| b.stage == Stage::Finishing) {
            if let Some(mut config) = backend.config() {
                config.finish();
            }
            (backend.stage, backend.last_heard) = (Stage::Playing, self.now);
        }
        self.client.enter(Phase::Joining(source), self.now);
        Ok(())
    }

    fn enter_world(&mut self, visit: Visit, world: WorldId, dimension: DimensionId) {
        // A reload has added to the registries, and this world may need what is new.
        if !Arc::ptr_eq(&self.registries, &self.common.registries.load()) {
            return self.leave();
        }
        let respawns = self.client.is_playing();
        self.client.enter(Phase::Playing(Location::World { visit, world }), self.now);
        let Some(mut client) = self.client.play() else { return };
        if respawns {
            self.entry = self.entry.follow(&mut client, dimension, self.presentation.is_loading());
            self.presentation.respawned(self.now);
            self.reset_listed_modes();
        } else {
            let Common { view_distance, online_mode, .. } = *self.common;
            let name = &self.identity.profile.name;
            self.entry =
                WorldEntry::log_in(&mut client, dimension, view_distance, online_mode, name);
            self.list_everyone();
        }
        self.send_commands();
        self.events.push_back(Event::ArrivedInWorld(visit, world));
    }

    pub(super) fn lose_backend(&mut self, error: BackendError) {
        if let Some(request) = self.hang_up() {
            self.goal = None;
            self.events.push_back(Event::BackendLost(request, error));
        }
    }

    pub(super) fn hang_up(&mut self) -> Option<ConnectRequest> {
        let backend = self.backend.take()?;
        self.stop_watching();
        self.events.push_back(Event::HangUp);
        Some(backend.request)
    }
}
