//! Chest menus, and the inventory of a hosted world.

use azalea_protocol::packets::game::ClientboundContainerClose;
use vestibule_model::{Inventory, Item, MenuView};

use super::put_item;
use crate::prelude::*;
use crate::protocol::BuiltIn;
use crate::text::put_text;

const INVENTORY_WINDOW: i32 = 0;
const CRAFTING_SLOTS: usize = 5;

/// The client only repeats it in its clicks, and nothing here reads those.
const STATE_ID: u32 = 0;

impl Writer<'_, ClientPlay> {
    /// Opens a chest, still empty. Backends use the windows from 1 to 100.
    pub fn open_menu(&mut self, window: i32, menu: &MenuView) {
        let kind = format!("generic_9x{}", rows(menu));
        let Some(kind) = self.protocol().id_in(BuiltIn::Menu, &kind) else { return };
        self.packet(ClientboundPlay::OpenScreen, |body| {
            body.put_varint(window.cast_unsigned());
            body.put_varint(kind);
            put_text(body, &menu.title);
        });
    }

    /// Fills the open chest and empties the cursor, which undoes whatever a click predicted.
    /// Without `inventory`, the player's own slots under the chest are left as they are.
    pub fn menu_contents(&mut self, window: i32, menu: &MenuView, inventory: Option<&Inventory>) {
        let chest = (0..rows(menu) * 9).map(|slot| menu.slots.get(slot).unwrap_or(&None));
        let own = inventory.into_iter().flat_map(|own| own.storage.iter().chain(&own.hotbar));
        self.contents(window, chest.chain(own));
    }

    /// Changes one slot of the open chest, if it has that slot.
    pub fn menu_slot(&mut self, window: i32, menu: &MenuView, slot: usize) {
        let Some(item) = menu.slots.get(slot).filter(|_| slot < rows(menu) * 9) else { return };
        let protocol = self.protocol();
        self.packet(ClientboundPlay::ContainerSetSlot, |body| {
            body.put_varint(window.cast_unsigned());
            body.put_varint(STATE_ID);
            body.put_i16(slot as i16);
            put_item(body, item.as_ref(), protocol);
        });
    }

    /// Closes the open screen, whichever window it is.
    pub fn close_menu(&mut self, window: i32) {
        let packet = ClientboundContainerClose { container_id: window };
        self.send(ClientboundPlay::ContainerClose, packet);
    }

    /// Sets the player's whole inventory, and empties the cursor and the crafting grid.
    pub fn inventory(&mut self, inventory: &Inventory) {
        let Inventory { hotbar, storage, armor, offhand, .. } = inventory;
        let crafting = std::iter::repeat_n(&None, CRAFTING_SLOTS);
        let slots = crafting.chain(armor).chain(storage).chain(hotbar).chain([offhand]);
        self.contents(INVENTORY_WINDOW, slots);
    }

    /// Sends the slots that differ.
    pub fn update_inventory(&mut self, before: &Inventory, after: &Inventory) {
        let protocol = self.protocol();
        for (slot, (before, after)) in own_slots(before).zip(own_slots(after)).enumerate() {
            if before != after {
                self.packet(ClientboundPlay::SetPlayerInventory, |body| {
                    body.put_count(slot);
                    put_item(body, after.as_ref(), protocol);
                });
            }
        }
    }

    fn contents<'i>(&mut self, window: i32, slots: impl Iterator<Item = &'i Option<Item>> + Clone) {
        let protocol = self.protocol();
        self.packet(ClientboundPlay::ContainerSetContent, |body| {
            let cursor = None;
            body.put_varint(window.cast_unsigned());
            body.put_varint(STATE_ID);
            body.put_count(slots.clone().count());
            slots.for_each(|item| put_item(body, item.as_ref(), protocol));
            put_item(body, cursor, protocol);
        });
    }
}

fn rows(menu: &MenuView) -> usize {
    menu.slots.len().div_ceil(9).clamp(1, 6)
}

/// In the order of the inventory itself, which is not that of its window.
fn own_slots(inventory: &Inventory) -> impl Iterator<Item = &Option<Item>> {
    let Inventory { hotbar, storage, armor, offhand, .. } = inventory;
    hotbar.iter().chain(storage).chain(armor.iter().rev()).chain([offhand])
}
