//! A pet's owner, and whom a fox trusts. A client that does not know a pet for its own clicks it
//! with both hands, and the second click undoes the first.
//!
//! Entity data cannot be walked without decoding every item and particle of every version. But
//! an optional UUID is a 1 and then its 16 bytes, and no other 16 bytes are a player's by chance.

use uuid::{Uuid, Variant, Version};

use super::Accounts;
use crate::prelude::*;

const PRESENT: u8 = 1;

/// An id, an entity, an index, a type, an optional UUID and the end. Most entity data is shorter.
const SHORTEST: usize = 4 + 17 + 1;

impl Writer<'_, ClientPlay> {
    pub(super) fn forward_entity_data(
        &mut self,
        frame: &Frame<'_>,
        accounts: &dyn Accounts,
    ) -> Result<(), Error> {
        if frame.size() < SHORTEST {
            return self.forward(frame);
        }
        let Ok(body) = frame.body() else { return self.forward(frame) };
        let mut rewritten = None;
        for (at, [flag, id @ ..]) in body.array_windows::<17>().enumerate() {
            let id = Uuid::from_bytes(*id);
            if *flag == PRESENT
                && is_derived_from_a_name(id)
                && let Some(known) =
                    accounts.by_backend_id(id).filter(|known| known.profile.id != id)
            {
                let rewritten = rewritten.get_or_insert_with(|| body.to_vec());
                rewritten[at + 1..at + 17].copy_from_slice(known.profile.id.as_bytes());
            }
        }
        match rewritten {
            Some(body) => self.numbered(frame.id(), |out| out.extend(body)),
            None => self.forward(frame)?,
        }
        Ok(())
    }
}

fn is_derived_from_a_name(id: Uuid) -> bool {
    id.get_version() == Some(Version::Md5) && id.get_variant() == Variant::RFC4122
}
