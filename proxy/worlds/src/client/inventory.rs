use vestibule_api::{Avatar, Inventory, TICKS_PER_SECOND};
use vestibule_model::Localize;

use crate::Out;

/// The inventory that a client has been sent.
#[derive(Default)]
pub(super) struct SentInventory {
    /// As the world wrote it, and as the player reads it.
    written: Box<Inventory>,
    read: Box<Inventory>,
    /// Whether the client still has what it was sent.
    intact: bool,
    ticks_since_read: u32,
}

impl SentInventory {
    /// The client has moved, used or dropped something, on its own screen.
    pub(super) fn resend(&mut self) {
        self.intact = false;
    }

    /// Sends only the slots that differ: a new item in the hand starts a dig over.
    pub(super) fn update(&mut self, avatar: &Avatar, out: &mut Out<'_>) {
        self.ticks_since_read += 1;
        if self.ticks_since_read >= TICKS_PER_SECOND || *self.written != avatar.inventory {
            (*self.written, self.ticks_since_read) = (avatar.inventory.clone(), 0);
            let mut read = avatar.inventory.clone();
            for slots in [&mut read.hotbar[..], &mut read.storage, &mut read.armor] {
                slots.localize(avatar.player());
            }
            read.offhand.localize(avatar.player());
            if self.intact {
                out.update_inventory(&self.read, &read);
            }
            *self.read = read;
        }
        if !std::mem::replace(&mut self.intact, true) {
            out.inventory(&self.read);
        }
    }
}
