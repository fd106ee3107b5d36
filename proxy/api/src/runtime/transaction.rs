//! Changes that are confirmed only once they are durable, and finding whom to make them with.

use std::collections::BTreeSet;
use std::sync::Arc;

use uuid::Uuid;

use super::{Account, ActorId, Mail, Profile, Runtime, SessionId};
use crate::record::Tenure;
use crate::{Ledger, Outcome, Player, Refusal, tr};

/// Turns a result into mail for the module or world that waits for it.
type Callback<T> = Box<dyn FnOnce(T) -> (ActorId, Mail) + Send>;

/// A transaction that is not known to be written. Its parties are written together or not at all.
pub(super) struct Deal {
    pub(super) parties: Vec<(Uuid, Arc<Profile>)>,
    confirm: Option<Callback<Outcome>>,
}

/// A module's search for an account that is not connected, to hand to [`Runtime::found`].
pub struct Search {
    /// Nil for the console, and for a module itself.
    pub asker: Uuid,
    pub name: String,
    then: Callback<Result<Player, Refusal>>,
}

impl Deal {
    pub(super) fn accounts(&self) -> impl Iterator<Item = Uuid> {
        self.parties.iter().map(|(account, _)| *account)
    }

    /// Tells its maker, unless they have been told something already.
    pub(super) fn settle(&mut self, runtime: &Runtime, outcome: Outcome) {
        if let Some(confirm) = self.confirm.take() {
            runtime.reply(confirm, outcome);
        }
    }
}

impl Runtime {
    pub fn found(&self, search: Search, found: Result<Option<(Account, Arc<Profile>)>, Refusal>) {
        let nobody = || tr!("vestibule.command.never-joined", typed = search.name.as_str()).into();
        let found = found.and_then(|found| found.ok_or_else(nobody)).map(|(account, profile)| {
            let player = self.player(SessionId::NONE, account, profile);
            player.set_offline();
            player
        });
        self.reply(search.then, found);
    }

    pub(crate) fn find_player(
        &self,
        asker: Uuid,
        name: &str,
        then: impl FnOnce(Result<Player, Refusal>) -> (ActorId, Mail) + Send + 'static,
    ) {
        let online = self.players().into_iter().find(|p| p.name().eq_ignore_ascii_case(name));
        if let Some(player) = online {
            return self.reply(then, Ok(player));
        }
        let search = Search { asker, name: name.to_owned(), then: Box::new(then) };
        if let Err(search) = self.platform.search(search) {
            self.reply(search.then, Err(tr!("vestibule.command.too-fast").into()));
        }
    }

    pub(crate) fn transact<T: Send + 'static, const N: usize>(
        &self,
        players: [&Player; N],
        change: impl FnOnce(&mut [Ledger<'_>; N]) -> Result<T, Refusal>,
        confirm: impl FnOnce(Result<T, Refusal>) -> (ActorId, Mail) + Send + 'static,
    ) {
        if BTreeSet::from(players.map(Player::id)).len() < N {
            return self.reply(confirm, Err(tr!("vestibule.refusal.yourself").into()));
        }
        if self.saving.lock().failing {
            return self.reply(confirm, Err(Refusal::StoreUnavailable));
        }
        // Locked in one order, or two players who pay each other could wait for ever.
        let mut in_order = players;
        in_order.sort_by_key(|player| player.id());
        let _locks = in_order.map(Player::ledger);

        let mut ledgers = players.map(Player::ledger);
        let changed = change(&mut ledgers);
        let value = match changed
            .and_then(|value| ledgers.iter().try_for_each(Ledger::check).map(|()| value))
        {
            Ok(value) => value,
            Err(refusal) => return self.reply(confirm, Err(refusal)),
        };
        // Under this lock, so that one batch takes all of the change.
        let mut saving = self.saving.lock();
        if saving.failing {
            return self.reply(confirm, Err(Refusal::StoreUnavailable));
        }
        if players.iter().any(|player| player.profile().tenure() == Tenure::Closed) {
            return self.reply(confirm, Err(Refusal::Elsewhere));
        }
        for (ledger, player) in ledgers.into_iter().zip(players) {
            ledger.commit(players.iter().find(|it| it.id() != player.id()).map(|it| it.name()));
        }
        saving.deals.push(Deal {
            parties: players.map(|player| (player.id(), Arc::clone(player.profile()))).into(),
            confirm: Some(Box::new(|durable| confirm(durable.map(|()| value)))),
        });
        drop(saving);
        self.platform.save_soon();
    }

    pub(crate) fn reply<T>(&self, callback: impl FnOnce(T) -> (ActorId, Mail), result: T) {
        let (to, mail) = callback(result);
        self.post(to, mail);
    }
}
