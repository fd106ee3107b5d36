//! What is stored about deliveries. It is plain data under each module's name, so it is kept while
//! that module is off.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_model::{ModuleName, Record};

use super::Delivery;
use crate::{Player, RuntimeServices, Shared};

/// An account's deliveries, by module.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct AccountDeliveries(BTreeMap<String, ModuleDeliveries>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct ModuleDeliveries {
    last_number: u32,
    open: BTreeMap<u32, OpenDelivery>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OpenDelivery {
    pub(super) delivery: Delivery,
    /// On disk before its first command is sent. So after a crash, one without it did nothing.
    pub(super) may_be_sent: bool,
}

impl Record for AccountDeliveries {
    const NAME: &'static str = "vestibule.deliveries";
}

impl AccountDeliveries {
    pub(super) fn of(&self, module: &str) -> impl Iterator<Item = (u32, &OpenDelivery)> {
        self.0.get(module).into_iter().flat_map(|it| &it.open).map(|(number, it)| (*number, it))
    }

    pub(super) fn get(&self, module: &str, number: u32) -> Option<&OpenDelivery> {
        self.0.get(module)?.open.get(&number)
    }

    pub(super) fn get_mut(&mut self, module: &str, number: u32) -> Option<&mut OpenDelivery> {
        self.0.get_mut(module)?.open.get_mut(&number)
    }

    pub(super) fn next_number(&self, module: &str) -> u32 {
        self.0.get(module).map_or(0, |it| it.last_number).wrapping_add(1)
    }

    pub(super) fn insert(&mut self, module: &str, number: u32, delivery: OpenDelivery) {
        let own = self.0.entry(module.to_owned()).or_default();
        own.last_number = own.last_number.max(number);
        own.open.insert(number, delivery);
    }

    pub(super) fn remove(&mut self, module: &str, number: u32) -> Option<OpenDelivery> {
        self.0.get_mut(module)?.open.remove(&number)
    }
}

/// For each module, the accounts that may have an open delivery, with their names. One is listed
/// from its first delivery until it leaves with none, so that few deliveries write this record.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct DeliveryIndex(BTreeMap<String, BTreeMap<Uuid, String>>);

impl Record for DeliveryIndex {
    const NAME: &'static str = "vestibule.delivery-index";
}

impl Shared<DeliveryIndex> {
    pub(super) fn names(&self, module: &str) -> Vec<String> {
        self.get().0.get(module).into_iter().flat_map(BTreeMap::values).cloned().collect()
    }

    pub(super) fn list(&self, module: ModuleName, player: &Player) {
        let (account, name) = (player.id(), player.name().to_owned());
        if self.get().0.get(&*module).and_then(|it| it.get(&account)) != Some(&name) {
            self.update(move |DeliveryIndex(modules)| {
                modules.entry(module.to_string()).or_default().insert(account, name.clone());
            });
        }
    }

    pub(super) fn unlist(&self, module: ModuleName, account: Uuid) {
        if self.get().0.get(&*module).is_some_and(|it| it.contains_key(&account)) {
            self.update(move |DeliveryIndex(modules)| {
                modules.entry(module.to_string()).or_default().remove(&account);
            });
        }
    }

    pub(crate) fn erase(&self, account: Uuid) {
        if self.get().0.values().any(|it| it.contains_key(&account)) {
            self.update(move |DeliveryIndex(modules)| {
                modules.values_mut().for_each(|it| drop(it.remove(&account)));
            });
        }
    }
}

impl dyn RuntimeServices {
    pub(super) fn delivery_index(&self) -> Shared<DeliveryIndex> {
        Shared::declare(&self.shared_profile())
    }
}

impl Player {
    /// Their deliveries of that module which are under way or wait for staff.
    pub fn open_deliveries(&self, module: &str) -> Vec<Delivery> {
        self.record::<AccountDeliveries>().of(module).map(|(_, it)| it.delivery.clone()).collect()
    }
}
