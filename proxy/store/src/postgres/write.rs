//! A batch, as one call of `vestibule.write`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_model::{SERVER_ACCOUNT, StoredRecord, Writes};

use super::link::Link;
use crate::error::Result;
use crate::{Token, Written};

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

/// One run of one proxy, with all that the database checks its writes by.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Writer {
    pub(super) id: Uuid,
    pub(super) leases: BTreeMap<Uuid, Token>,
    /// The number of the last write whose outcome is known.
    serial: i64,
    /// Of each shared record, as it last saw it.
    pub(super) revisions: BTreeMap<String, i64>,
}

impl Writer {
    pub(super) fn new(id: Uuid) -> Self {
        Self { id, ..Self::default() }
    }

    /// No lease has the token 0.
    pub(super) fn token_of(&self, account: Uuid) -> i64 {
        self.leases.get(&account).map_or(0, |token| token.0)
    }

    pub(super) fn write(&mut self, link: &Link, writes: &Writes) -> Result<Written> {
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
        let rows = link.query(WRITE, &[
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
