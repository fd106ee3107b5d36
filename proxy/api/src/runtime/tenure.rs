//! Taking up profiles and letting them go. One proxy at a time holds an account's.
//! These too are for the store's thread, between two batches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use uuid::Uuid;

use super::{Account, Profile, RecordError, Runtime, StoredRecord};
use crate::record::{Credit, Tenure};
use crate::{Erasure, Player, Refusal, Text, tr};

impl Runtime {
    /// Loads the server's own records. Due before the modules start.
    pub fn load_shared(&self, stored: &[StoredRecord]) -> Result<(), RecordError> {
        let registry = self.registry();
        registry.shared.load(&registry.shared_records, stored)
    }

    /// Another proxy has written one of the server's own records.
    pub fn renew_shared(&self, stored: StoredRecord) {
        self.registry().shared.rebase(stored);
    }

    /// The profile that is in memory, even if it is leaving.
    pub fn held(&self, account: Uuid) -> Option<Arc<Profile>> {
        self.saving.lock().held.get(&account).cloned()
    }

    /// Takes up the profile of an account that is not [held](Self::held).
    pub fn hold(
        &self,
        account: Uuid,
        stored: &[StoredRecord],
    ) -> Result<Arc<Profile>, RecordError> {
        let profile = Arc::<Profile>::default();
        profile.load(&self.registry().records, stored)?;
        self.saving.lock().held.insert(account, Arc::clone(&profile));
        Ok(profile)
    }

    /// A copy of a profile that another proxy holds.
    pub fn copy(
        &self,
        account: Uuid,
        stored: &[StoredRecord],
    ) -> Result<Arc<Profile>, RecordError> {
        let profile = Arc::new(Profile::borrowed());
        profile.load(&self.registry().records, stored)?;
        self.saving.lock().borrowed.push((account, Arc::clone(&profile)));
        Ok(profile)
    }

    /// Adds a credit to the wallet of an account that is held, and tells its player.
    pub fn collect(&self, account: Uuid, stored: &StoredRecord) {
        let Some(Credit { from, amounts }) = self.held(account).and_then(|it| it.collect(stored))
        else {
            return;
        };
        let (Some(player), Some(from)) = (self.online(account), from) else { return };
        for (id, amount) in amounts {
            let currency = self.registry().currency(&id).cloned().unwrap_or_else(|| id.into());
            let news = tr!("vestibule.received", name = from.as_str(), amount = amount);
            self.tell(&player, news.arg("currency", currency));
        }
    }

    /// The connected player of an account.
    pub fn online(&self, account: Uuid) -> Option<Player> {
        self.roster.lock().players_where(|seat| seat.player.id() == account).pop()
    }

    /// Disconnects an account, so that its profile becomes idle once the modules have settled up.
    pub fn send_away(&self, account: Uuid, reason: Text) {
        if let Some(profile) = self.held(account).filter(|it| it.tenure() == Tenure::Held) {
            profile.set_tenure(Tenure::Leaving);
            self.online(account).inspect(|player| self.kick(player, reason));
        }
    }

    /// Disconnects a player who has just joined, if their account was sent away as they did.
    pub fn check_tenure(&self, player: &Player) {
        if player.profile().tenure() != Tenure::Held {
            self.kick(player, tr!("vestibule.kick.second-login"));
        }
    }

    /// Stops waiting for the modules to let go of an account. What they did so far is saved.
    pub fn close_profile(&self, account: Uuid) {
        self.saving.lock().held.get(&account).inspect(|it| it.set_tenure(Tenure::Closed));
    }

    /// Forgets what is unsaved of an account that another proxy has taken, and disconnects it.
    /// The same befalls those who have unsaved deals with it, since half a deal must not be kept.
    pub fn forfeit(&self, account: Uuid) {
        let mut saving = self.saving.lock();
        let mut doomed = Vec::from_iter(saving.held.get(&account).map(|it| (account, it.clone())));
        let mut closed = Vec::new();
        while let Some((account, profile)) = doomed.pop() {
            if profile.tenure() != Tenure::Borrowed {
                profile.set_tenure(Tenure::Closed);
                closed.push(account);
            }
            profile.take_unsaved();
            let is_party = |(_, party): &(Uuid, Arc<Profile>)| Arc::ptr_eq(party, &profile);
            for mut deal in saving.deals.extract_if(.., |it| it.parties.iter().any(is_party)) {
                deal.settle(self, Err(Refusal::StoreUnavailable));
                doomed.extend(deal.parties);
            }
        }
        drop(saving);
        for player in closed.into_iter().filter_map(|account| self.online(account)) {
            self.kick(&player, tr!("vestibule.kick.overtaken"));
        }
    }

    /// Drops the profiles that are saved and no longer used, and returns their accounts.
    pub fn take_idle(&self) -> Vec<Uuid> {
        let is_unused = |profile: &Arc<Profile>| Arc::strong_count(profile) == 1;
        let shared = Arc::clone(&self.registry().shared);
        let mut saving = self.saving.lock();
        saving.borrowed.retain(|(_, profile)| !(is_unused(profile) && profile.is_saved()));
        let idle = saving.held.extract_if(.., |_, profile| {
            let is_done = match profile.tenure() {
                Tenure::Closed => true,
                // Whoever wants it may be erasing it, and must see its last lines on the boards.
                Tenure::Leaving => is_unused(profile) && shared.is_saved(),
                Tenure::Held | Tenure::Borrowed => is_unused(profile),
            };
            is_done && profile.is_saved()
        });
        idle.map(|(account, _)| account).collect()
    }

    /// Runs a module's [`erase`](crate::Module::erase). Returns whether it came to its end.
    pub fn erase_shared(&self, account: &Account, erase: fn(&Erasure<'_>)) -> bool {
        self.delivery_index().erase(account.id);
        let erasure = Erasure { account, shared: &self.registry().shared };
        catch_unwind(AssertUnwindSafe(|| erase(&erasure))).is_ok()
    }
}
