//! The open deliveries that the first release kept in our own records, until they are handed over.

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::json;
use vestibule_api::{Context, Delivery, Erasure, Ledger, Player, Record, Uuid};

use super::Intent;
use crate::TomlModules;
use crate::saved::{Changes, Saved};
use crate::scope::Sums;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FormerDelivery {
    charges: Sums,
    pays: Sums,
    changes: Changes,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FormerRegister(Vec<Entry>);

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    account: Uuid,
    number: u32,
    player: String,
    module: String,
    commands: String,
    charges: Sums,
}

impl Record for FormerRegister {
    const NAME: &'static str = "modules.deliveries";
}

impl FormerRegister {
    pub(crate) fn erase(erasure: &Erasure<'_>) {
        let account = erasure.id();
        erasure.shared().update(move |Self(entries)| entries.retain(|it| it.account != account));
    }

    fn convert(&self, account: Uuid, number: u32, former: FormerDelivery) -> Delivery {
        let entry = self.0.iter().find(|it| (it.account, it.number) == (account, number));
        let (file, commands) = entry.map_or(("?", "?"), |it| (&*it.module, &*it.commands));
        let intent = Intent {
            file: file.to_owned(),
            commands: commands.to_owned(),
            changes: former.changes,
        };
        Delivery::new(json!(intent)).charge(former.charges).pay(former.pays)
    }
}

impl TomlModules {
    pub(crate) fn import_all_former_deliveries(&self, cx: &mut Context<Self>) {
        let names = self.former_register.get().0.iter().map(|it| it.player.clone()).collect();
        cx.find_accounts(names, |modules, cx, found| {
            found.iter().flatten().for_each(|player| modules.import_former_deliveries(cx, player));
        });
    }

    pub(crate) fn import_former_deliveries(&self, cx: &mut Context<Self>, player: &Player) {
        let (account, register) = (player.id(), self.former_register.get());
        let take = |ledger: &mut Ledger<'_>| {
            let former = std::mem::take(&mut ledger.record::<Saved>().former_deliveries);
            former.into_iter().map(|(n, it)| (n, register.convert(account, n, it))).collect()
        };
        let is_done = player.record::<Saved>().former_deliveries.is_empty()
            || cx.import_deliveries(player, take);
        if is_done && register.0.iter().any(|it| it.account == account) {
            self.former_register
                .update(move |FormerRegister(entries)| entries.retain(|it| it.account != account));
        }
    }
}
