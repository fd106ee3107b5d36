//! Teams and scores hold names, which the client matches against those on its tab list.

use std::collections::HashMap;

use super::Rewrite;
use crate::prelude::*;

const CREATE: u8 = 0;
const ADD_MEMBERS: u8 = 3;
const REMOVE_MEMBERS: u8 = 4;

/// The accounts, connected or not, whose name is not their backend name.
///
/// A client that is told to take a name out of a team that it is not in disconnects. So no two
/// names may ever look alike, and one client must keep one `Renames` for a whole stay.
#[derive(Clone, Debug, Default)]
pub struct Renames {
    by_backend_name: HashMap<String, String>,
    by_name: HashMap<String, String>,
}

impl Renames {
    /// Whether [`note`](Self::note) would change nothing.
    pub fn knows(&self, backend_name: &str, name: &str) -> bool {
        self.shown(backend_name) == name
    }

    /// The account with this backend name is now called `name`, and nobody else is.
    pub fn note(&mut self, backend_name: &str, name: &str) {
        if let Some(earlier_name) = self.by_backend_name.remove(backend_name) {
            self.by_name.remove(&earlier_name);
        }
        if let Some(earlier_holder) = self.by_name.remove(name) {
            self.by_backend_name.remove(&earlier_holder);
        }
        if backend_name != name {
            self.by_backend_name.insert(backend_name.to_owned(), name.to_owned());
            self.by_name.insert(name.to_owned(), backend_name.to_owned());
        }
    }

    pub(super) fn shown(&self, holder: &str) -> String {
        match self.by_backend_name.get(holder) {
            Some(name) => name.clone(),
            // Someone else has the name now, and must not wear this holder's team.
            None if self.by_name.contains_key(holder) => format!("#{holder}"),
            None => holder.to_owned(),
        }
    }
}

impl Rewrite<'_> {
    pub(super) fn team(&mut self) -> Decoded<()> {
        let (_name, method) = (self.copy(Reader::prefixed)?, self.copy(Reader::u8)?);
        if method == CREATE {
            self.team_settings()?;
        }
        if matches!(method, CREATE | ADD_MEMBERS | REMOVE_MEMBERS) {
            (0..self.copy(Reader::varint)?).try_for_each(|_| self.score_holder())?;
        }
        Ok(())
    }

    fn team_settings(&mut self) -> Decoded<()> {
        self.text()?;
        if self.protocol.has(Change::OptionalTeamColor) {
            let (_prefix, _suffix) = (self.text()?, self.text()?);
            self.copy(|input| {
                let (_name_tags, _collisions) = (input.varint()?, input.varint()?);
                let (_color, _flags) = (input.optional(Reader::varint)?, input.u8()?);
                Ok(())
            })
        } else {
            for _flags_name_tags_collisions_color in 0..4 {
                self.copy(Reader::varint)?;
            }
            let (_prefix, _suffix) = (self.text()?, self.text()?);
            Ok(())
        }
    }

    pub(super) fn score_holder(&mut self) -> Decoded<()> {
        let shown = self.renames.shown(self.input.string(MAX_STRING)?);
        self.out.put_string(&shown);
        Ok(())
    }
}
