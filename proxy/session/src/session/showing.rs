//! Between the session and the presentation layer.

use vestibule_wire::{ContainerClick, DialogPress, Writer};

use super::phase::{Location, Phase};
use super::{Event, Session};
use crate::hosted::{Action, OWN_ENTITY_ID};
use crate::presentation::{BackendScreen, Body, WindowEvent, Windows};

impl Session {
    /// Draws what has changed, if the client has a world to draw it over.
    pub(super) fn present(&mut self) {
        if let Phase::Playing(place) = self.client.phase {
            let entity = match place {
                Location::Backend { entity, .. } => entity,
                Location::World { .. } => OWN_ENTITY_ID,
            };
            let body = Body { entity, position: self.client.position };
            if let Some(mut client) = self.client.play() {
                self.presentation.draw(&mut client, body, self.now);
            }
        }
        while let Some(event) = self.presentation.windows.poll_event() {
            match event {
                WindowEvent::Answer(owner, ticket, answer) => {
                    self.events.push_back(Event::Answer(owner, ticket, answer));
                }
                WindowEvent::MenuOpened => {
                    self.backend_play().iter_mut().for_each(Writer::container_close);
                }
                WindowEvent::InventoryStale => {
                    self.backend_play().iter_mut().for_each(Writer::resend_inventory);
                    self.act(Action::ResendInventory);
                }
            }
        }
    }

    pub(super) fn make_way(&mut self, screen: BackendScreen) {
        if let Some(mut client) = self.client.play() {
            self.presentation.windows.make_way(screen, &mut client);
        }
    }

    /// A dialog takes one press however many come, so presses need no budget.
    pub(super) fn on_dialog_press(&mut self, press: &DialogPress) -> bool {
        self.presentation.windows.press(press);
        false
    }

    /// Returns whether the click is the backend's.
    pub(super) fn on_container_click(&mut self, click: ContainerClick) -> bool {
        if !Windows::is_ours(click.window) {
            self.act(Action::ResendInventory);
            return true;
        }
        let counts = self.may_request();
        self.presentation.windows.click(click, counts);
        false
    }

    pub(super) fn on_container_close(&mut self, window: i32) -> bool {
        self.presentation.windows.client_closed(window);
        self.act(Action::ResendInventory);
        !Windows::is_ours(window)
    }
}
