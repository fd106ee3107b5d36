//! `/pickaxe sales`, and the unresolved sales that the first release kept in the pickaxe's records.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vestibule_api::{
    Command, Context, Erasure, Ledger, Player, Record, StaffReply, Text, UnresolvedDelivery, tr,
};

use super::Dealings;
use super::selling::Sale;
use crate::Pickaxe;
use crate::economy::Currency;
use crate::staff::ADMIN;

pub(crate) fn command() -> Command<Pickaxe> {
    Command::deliveries("sales", ["pay", "dismiss"], wording).requires(ADMIN)
}

fn wording(reply: StaffReply) -> Text {
    match reply {
        StaffReply::List(sales) if sales.is_empty() => tr!("pickaxe.backend.sales.none"),
        StaffReply::List(sales) => {
            let heading = tr!("pickaxe.backend.sales.list");
            Text::join([heading].into_iter().chain(sales.iter().map(line)), "\n")
        }
        StaffReply::NotFound(number) => tr!("pickaxe.backend.sales.unknown", sale = number),
        StaffReply::Resolved(UnresolvedDelivery { player, number, delivery, .. }, _) => {
            let sum = Currency::Money.sum(delivery.pays.values().sum());
            tr!("pickaxe.backend.sales.closed", sale = number, player = player.name(), sum = sum)
        }
    }
}

fn line(sale: &UnresolvedDelivery) -> Text {
    let (player, Sale { item, most }) = (sale.player.name(), Sale::of(&sale.delivery));
    tr!("pickaxe.backend.sales.line", player = player, sale = sale.number, most = most, item = item)
}

/// The names of those whose [`Dealings`] may still have sales.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct FormerSellers(BTreeSet<String>);

impl Record for FormerSellers {
    const NAME: &'static str = "pickaxe.sellers";
}

pub(crate) fn erase(erasure: &Erasure<'_>) {
    let name = erasure.name().to_owned();
    erasure.shared().update(move |FormerSellers(names)| names.retain(|it| *it != name));
}

impl Pickaxe {
    pub(super) fn import_all_former_sales(&self, cx: &mut Context<Self>) {
        let names = Vec::from_iter(self.backend.former_sellers.get().0.iter().cloned());
        cx.find_accounts(names, |pickaxe, cx, found| {
            found.iter().flatten().for_each(|seller| pickaxe.import_former_sales(cx, seller));
        });
    }

    pub(crate) fn import_former_sales(&self, cx: &mut Context<Self>, seller: &Player) {
        let take = |ledger: &mut Ledger<'_>| {
            let sales = std::mem::take(&mut ledger.record::<Dealings>().sales);
            sales.into_iter().map(|(number, sale)| (number, sale.into_delivery())).collect()
        };
        let is_done =
            seller.record::<Dealings>().sales.is_empty() || cx.import_deliveries(seller, take);
        let (sellers, name) = (&self.backend.former_sellers, seller.name().to_owned());
        if is_done && sellers.get().0.contains(&name) {
            sellers.update(move |FormerSellers(names)| names.retain(|it| *it != name));
        }
    }
}
