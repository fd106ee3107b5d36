//! The store's thread: it keeps the profiles in memory and the store in step.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use uuid::Uuid;
use vestibule_api::runtime::{Account, Profile, Runtime, Search, Writes};
use vestibule_api::{Refusal, Text, tr};
use vestibule_store::{Claim, News, Store, StoreError, Token, Written};

use super::AdmissionError;
use super::storage::Signals;
use crate::{limits, metrics};

pub(crate) struct Keeper {
    pub(crate) store: Store,
    pub(crate) runtime: Arc<Runtime>,
    signals: Arc<Signals>,
    /// The accounts that are to be let go, and when to stop waiting for the modules.
    leavers: BTreeMap<Uuid, Instant>,
    failing: bool,
}

impl Keeper {
    pub(super) fn new(store: Store, runtime: Arc<Runtime>, signals: Arc<Signals>) -> Self {
        Self { store, runtime, signals, leavers: BTreeMap::new(), failing: false }
    }

    /// Each second: all progress is written, and a store that failed is tried again.
    pub(super) fn round(&mut self) {
        let result = self.store.recover().and_then(|()| self.save(true));
        let result = result.and_then(|()| self.catch_up());
        self.note(result.as_ref().copied());
    }

    /// Between rounds, for what someone is waiting for.
    pub(super) fn hurry(&mut self, has_news: bool) {
        if !self.failing {
            let result = if has_news { self.catch_up() } else { Ok(()) };
            let result = result.and_then(|()| self.save(false));
            self.note(result.as_ref().copied());
        }
    }

    pub(super) fn stop(mut self) {
        if let Err(error) = self.store.recover().and_then(|()| self.save(true)) {
            tracing::error!(%error, "the last progress could not be saved");
        }
    }

    pub(super) fn has_leavers(&self) -> bool {
        !self.leavers.is_empty() && !self.failing
    }

    /// An account's profile, for its player. `None` until whoever has it has let go.
    pub(super) fn take_up(
        &mut self,
        id: Uuid,
    ) -> Result<Option<(Arc<Profile>, Token)>, AdmissionError> {
        self.hold(id, Claim::Insist)
    }

    pub(super) fn search(&mut self, search: Search) {
        let found = self.look_up(&search.name).map_err(|error| {
            tracing::error!(%error, "an account cannot be looked up");
            Refusal::StoreUnavailable
        });
        self.runtime.found(search, found);
    }

    /// Removes an account's records, once no proxy has them in memory. Returns whether it has.
    pub(crate) fn erase_records(&mut self, id: Uuid) -> Result<bool, StoreError> {
        if self.runtime.held(id).is_some() {
            self.send_away(id, tr!("vestibule.kick.erased"));
            return Ok(false);
        }
        if self.store.lease(id, Claim::Insist)?.is_none() {
            return Ok(false);
        }
        let erased = self.store.erase_records(id);
        self.store.release(&[id]);
        Ok(erased? == Written::Done)
    }

    /// Writes all progress now.
    pub(crate) fn flush(&mut self) -> Result<(), StoreError> {
        self.save(true).inspect_err(|error| self.note(Err(error)))
    }

    fn save(&mut self, everything: bool) -> Result<(), StoreError> {
        let now = Instant::now();
        let overdue = self.leavers.iter().filter(|(_, deadline)| now >= **deadline);
        overdue.for_each(|(&account, _)| self.runtime.close_profile(account));

        for _ in 0..limits::WRITE_ATTEMPTS {
            let batch = self.runtime.take_unsaved(everything);
            let is_repeat = batch.is_repeat;
            match self.write(&batch.writes) {
                Ok(Written::Done) => self.runtime.saved(batch, true),
                Ok(Written::Overtaken) => {
                    self.runtime.put_back(batch);
                    self.catch_up()?;
                    continue;
                }
                Err(error) => {
                    self.runtime.saved(batch, false);
                    return Err(error);
                }
            }
            if !is_repeat {
                break;
            }
        }
        let idle = self.runtime.take_idle();
        self.leavers.retain(|account, _| !idle.contains(account));
        self.store.release(&idle);
        Ok(())
    }

    fn write(&mut self, writes: &Writes) -> Result<Written, StoreError> {
        if writes.is_empty() {
            return Ok(Written::Done);
        }
        let written = self.store.write(writes);
        metrics::STORE.note_write(written.is_ok());
        written
    }

    fn catch_up(&mut self) -> Result<(), StoreError> {
        let News { lost, wanted, credits, shared, has_new_rules } = self.store.news()?;
        for account in lost {
            tracing::warn!(%account, "another proxy took an account while this one was cut off");
            self.runtime.forfeit(account);
            self.send_away(account, tr!("vestibule.kick.overtaken"));
        }
        credits.iter().for_each(|(account, credit)| self.runtime.collect(*account, credit));
        wanted.into_iter().for_each(|it| self.send_away(it, tr!("vestibule.kick.second-login")));
        shared.into_iter().for_each(|record| self.runtime.renew_shared(record));
        if has_new_rules {
            self.signals.new_rules.notify_one();
        }
        Ok(())
    }

    fn send_away(&mut self, account: Uuid, reason: Text) {
        if self.runtime.held(account).is_some() {
            self.leavers.entry(account).or_insert_with(|| Instant::now() + limits::SETTLING_UP);
            self.runtime.send_away(account, reason);
        }
    }

    fn look_up(&mut self, name: &str) -> Result<Option<(Account, Arc<Profile>)>, AdmissionError> {
        let Some(account) = self.store.find(name)? else { return Ok(None) };
        let profile = match self.hold(account.id, Claim::IfFree)? {
            Some((profile, _)) => profile,
            None => self.runtime.copy(account.id, &self.store.records(account.id)?)?,
        };
        Ok(Some((account, profile)))
    }

    fn hold(
        &mut self,
        id: Uuid,
        claim: Claim,
    ) -> Result<Option<(Arc<Profile>, Token)>, AdmissionError> {
        if self.leavers.contains_key(&id) {
            return Ok(None);
        }
        let Some(token) = self.store.lease(id, claim)? else { return Ok(None) };
        let load = || Ok(self.runtime.hold(id, &self.store.records(id)?)?);
        let profile = self.runtime.held(id).map_or_else(load, Ok::<_, AdmissionError>);
        Ok(Some((profile.inspect_err(|_| self.store.release(&[id]))?, token)))
    }

    fn note(&mut self, result: Result<(), &StoreError>) {
        metrics::STORE.note_recovery(result);
        self.runtime.set_store_failing(result.is_err());
        match (result, self.failing) {
            (Err(error), false) => {
                tracing::error!(%error, "progress cannot be saved, so purchases are refused");
            }
            (Ok(()), true) => tracing::info!("progress is being saved again"),
            _ => {}
        }
        self.failing = result.is_err();
    }
}
