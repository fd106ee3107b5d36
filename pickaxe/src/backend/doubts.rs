//! `/pickaxe sales`: the sales whose outcome nobody knows, for staff to pay or dismiss.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vestibule_api::{
    Argument, Call, Command, Context, Erasure, Ledger, Outcome, Player, Record, Text, tr,
};

use super::Dealings;
use super::selling::Sale;
use crate::Pickaxe;
use crate::economy::Currency;
use crate::staff::ADMIN;

/// The names of those who may have a sale in doubt. A player is listed from their first loot
/// until they leave with none, so that a crash cannot hide one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sellers(BTreeSet<String>);

impl Record for Sellers {
    const NAME: &'static str = "pickaxe.sellers";
}

pub(crate) fn erase(erasure: &Erasure<'_>) {
    let name = erasure.name().to_owned();
    erasure.shared().update(move |Sellers(names)| names.retain(|it| *it != name));
}

pub(crate) fn command() -> Command<Pickaxe> {
    let verdict = |word, pays| {
        let sale = Command::argument("sale", Argument::integer(0..=u32::MAX.into()))
            .run(move |_, cx, call| decide(cx, &call, pays));
        Command::new(word).then(Command::argument("player", Argument::name()).then(sale))
    };
    let list = Command::<Pickaxe>::new("sales").requires(ADMIN).run(|pickaxe, cx, call| {
        let names = pickaxe.backend.sellers.get().0.clone();
        list(cx, &call.player, names, Vec::new());
        Ok(())
    });
    list.then(verdict("pay", true)).then(verdict("dismiss", false))
}

/// Looks the accounts up one after another, since most may be offline.
fn list(
    cx: &mut Context<Pickaxe>,
    staff: &Player,
    mut names: BTreeSet<String>,
    mut lines: Vec<Text>,
) {
    let Some(name) = names.pop_first() else {
        let heading = if lines.is_empty() { "none" } else { "list" };
        lines.insert(0, tr!(format!("pickaxe.backend.sales.{heading}")));
        cx.screen(staff).message(Text::join(lines, "\n"));
        return;
    };
    let asker = staff.clone();
    cx.find_player(staff, &name.clone(), move |pickaxe, cx, seller| {
        lines.extend(pickaxe.doubts(&seller).into_iter().map(|(id, Sale { item, most })| {
            let player = name.as_str();
            tr!("pickaxe.backend.sales.line", player = player, sale = id, most = most, item = item)
        }));
        if !seller.is_online() && seller.record::<Dealings>().sales.is_empty() {
            pickaxe.unlist_seller(name);
        }
        list(cx, &asker, names, lines);
        Ok(())
    });
}

fn decide(cx: &mut Context<Pickaxe>, call: &Call, pays: bool) -> Outcome {
    let (staff, name) = (call.player.clone(), call.text("player").unwrap_or_default());
    let id = call.integer("sale").unwrap_or_default() as u32;
    cx.find_player(&call.player, name, move |pickaxe, cx, seller| {
        let doubt = pickaxe.doubts(&seller).into_iter().find(|(doubt, _)| *doubt == id);
        let (_, sale) = doubt.ok_or_else(|| tr!("pickaxe.backend.sales.unknown", sale = id))?;
        let (item, mut rng) = (sale.item.parse().ok().filter(|_| pays), cx.rng().clone());
        let close = |ledger: &mut Ledger<'_>| {
            ledger.record::<Dealings>().sales.remove(&id);
            item.map_or(Ok(0), |item| pickaxe.config.buy_loot(ledger, item, sale.most, &mut rng))
        };
        cx.transact(&seller.clone(), close, move |_, cx, paid| {
            // A refusal that we returned would be shown to the seller.
            let report = paid.map_or_else(Text::from, |money| {
                let (player, sum) = (seller.name(), Currency::Money.sum(money));
                tr!("pickaxe.backend.sales.closed", sale = id, player = player, sum = sum)
            });
            cx.screen(&staff).message(report);
            Ok(())
        });
        Ok(())
    });
    Ok(())
}

impl Pickaxe {
    /// For a player who is arriving or leaving.
    pub(super) fn review_seller(&self, player: &Player) {
        if player.record::<Dealings>().sales.is_empty() {
            self.unlist_seller(player.name().to_owned());
        } else {
            self.list_seller(player);
        }
    }

    pub(super) fn list_seller(&self, player: &Player) {
        if !self.backend.sellers.get().0.contains(player.name()) {
            let name = player.name().to_owned();
            self.backend.sellers.update(move |Sellers(names)| names.extend([name.clone()]));
        }
    }

    fn unlist_seller(&self, name: String) {
        if self.backend.sellers.get().0.contains(&name) {
            self.backend.sellers.update(move |Sellers(names)| names.retain(|it| *it != name));
        }
    }

    fn doubts(&self, seller: &Player) -> Vec<(u32, Sale)> {
        let sales = seller.record::<Dealings>().sales.clone().into_iter();
        sales
            .filter(|(id, _)| !self.backend.sales_under_way.contains(&(seller.id(), *id)))
            .collect()
    }
}
