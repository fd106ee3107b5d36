//! A batch, as one call of `vestibule.write`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use uuid::Uuid;
use vestibule_api::runtime::{SERVER_ACCOUNT, StoredRecord, Writes};

use super::Postgres;
use crate::Written;
use crate::engine::Result;

const WRITE: &str = "SELECT WHERE vestibule.write($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)";

/// Records, as the arrays that `unnest` makes rows of.
#[derive(Default)]
pub(super) struct Columns<'a> {
    pub(super) accounts: Vec<Uuid>,
    pub(super) names: Vec<&'a str>,
    pub(super) versions: Vec<i64>,
    pub(super) data: Vec<Cow<'a, str>>,
}

impl<'a> Columns<'a> {
    /// Those of accounts, and those of the server.
    pub(super) fn of(records: impl Iterator<Item = &'a (Uuid, StoredRecord)>) -> (Self, Self) {
        let (mut own, mut shared) = (Self::default(), Self::default());
        for (account, StoredRecord { name, version, json }) in records {
            let columns = if *account == SERVER_ACCOUNT { &mut shared } else { &mut own };
            columns.accounts.push(*account);
            columns.names.push(name);
            columns.versions.push((*version).into());
            columns.data.push(String::from_utf8_lossy(json));
        }
        (own, shared)
    }
}

impl Postgres {
    pub(super) fn write_fenced(&mut self, writes: &Writes) -> Result<Written> {
        self.enlist()?;
        let (own, shared) = Columns::of(writes.records.iter().chain(&writes.credits));
        let (collectors, collected): (Vec<_>, Vec<_>) = writes.collected.iter().cloned().unzip();
        let held = writes.records.iter().map(|(account, _)| account).chain(&collectors);
        let held = BTreeSet::from_iter(held.filter(|account| **account != SERVER_ACCOUNT));
        let (held, tokens): (Vec<Uuid>, Vec<_>) =
            held.into_iter().map(|account| (account, self.token_of(*account))).unzip();
        let seen = Vec::from_iter(shared.names.iter().map(|name| self.revisions.get(*name)));
        // Both are the same when a write is tried again.
        let serial = self.serial + 1;
        let revision =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((self.id, serial)).cast_signed();

        #[rustfmt::skip]
        let rows = self.query(WRITE, &[
            &self.id, &serial,
            &held, &tokens,
            &own.accounts, &own.names, &own.versions, &own.data,
            &collectors, &collected,
            &shared.names, &shared.versions, &shared.data, &seen, &revision,
        ])?;
        self.serial = serial;
        if rows.is_empty() {
            return Ok(Written::Overtaken);
        }
        self.revisions.extend(shared.names.iter().map(|&name| (name.to_owned(), revision)));
        Ok(Written::Done)
    }
}
