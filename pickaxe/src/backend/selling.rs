//! Auto-sell on the backend: the items are counted, and each kind is then a delivery, which removes
//! them and pays for what the backend says it removed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::{Value as Json, json};
use vestibule_api::{
    Block, Context, Delivery, DeliveryError, DeliveryStep, ItemKind, Ledger, Module, Player,
    RconReport, RconStatus, Rng, Text, Verdict, tr,
};

use super::placed::Spot;
use super::{Commands, SECOND, console};
use crate::economy::{Currency, Items};
use crate::progress::Progress;
use crate::reward::Swing;
use crate::settings::Setting;
use crate::stats::Stats;
use crate::{Config, Pickaxe};

/// How long after their last block a player's loot is still sold when they pick it up.
const PICK_UP_TICKS: u64 = 30 * SECOND;

/// What an inventory holds.
const MOST_UNSOLD: u64 = 36 * 64;

/// With this many unsettled, a player's items are left alone until staff have decided.
const MOST_UNSETTLED: usize = 32;

/// The intent to remove items and pay for them. Once they are removed, `most` is how many were.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sale {
    pub(super) item: String,
    pub(super) most: u64,
}

impl Sale {
    pub(super) fn of(delivery: &Delivery) -> Self {
        Self::deserialize(&delivery.data).unwrap_or_default()
    }

    pub(super) fn into_delivery(self) -> Delivery {
        Delivery::new(json!(self))
    }
}

/// What a player's blocks may have dropped. No more than this is ever taken from them.
#[derive(Default)]
pub(super) struct Unsold {
    items: Items,
    /// Those that they may have picked up since the last sale.
    picked_up: BTreeSet<ItemKind>,
    next_sale: u64,
    expires: u64,
}

impl Unsold {
    pub(super) fn may_have_come(&mut self, has_come: impl Fn(ItemKind) -> bool) {
        self.picked_up.extend(self.items.keys().copied().filter(|item| has_come(*item)));
    }

    fn add(&mut self, item: ItemKind, count: u64) {
        if count > 0 {
            let unsold = self.items.entry(item).or_default();
            *unsold = (*unsold + count).min(MOST_UNSOLD);
        }
    }

    /// For what a sale did not take. Unless the backend was asked, they may still hold it.
    fn put_back(&mut self, item: ItemKind, count: u64, was_asked: bool) {
        self.add(item, count);
        self.may_have_come(|unsold| unsold == item && !was_asked);
    }

    fn take_picked_up(&mut self) -> Items {
        let picked_up = std::mem::take(&mut self.picked_up);
        self.items.extract_if(.., |item, _| picked_up.contains(item)).collect()
    }
}

impl Pickaxe {
    pub(super) fn expect_loot(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        at: &Spot,
        block: Block,
    ) {
        let (rules, prices) = (&self.config.backend, &self.config.economy.prices);
        let loot = rules.loot(block).filter(|(item, _)| prices.contains_key(item));
        if let Some((item, most)) = loot.filter(|_| rules.sells(at) && self.auto_sells(player))
            && let Some(visitor) = self.backend.visitors.get_mut(player)
        {
            visitor.unsold.add(item, most);
            visitor.unsold.expires = cx.ticks() + PICK_UP_TICKS;
        }
    }

    pub(super) fn sell_if_due(&mut self, cx: &mut Context<Self>, player: &Player) {
        let (now, auto_sells) = (cx.ticks(), self.auto_sells(player));
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        let unsold = &mut visitor.unsold;
        if now > unsold.expires || !auto_sells {
            *unsold = Unsold::default();
        }
        if now < unsold.next_sale || unsold.picked_up.is_empty() {
            return;
        }
        unsold.next_sale = now + *self.config.backend.sell_seconds * SECOND;
        let due = unsold.take_picked_up();
        self.count_loot(cx, player, due, Items::new());
    }

    /// Counting first means that no intent is stored while RCON is down, nor for more than is held.
    fn count_loot(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        mut due: Items,
        mut held: Items,
    ) {
        let Some((item, most)) = due.pop_first() else { return self.sell_loot(cx, player, held) };
        let (player, visit) = (player.clone(), self.visit_of(player));
        cx.rcon_checked(Commands::of(&player).count_plain(item), move |pickaxe, cx, reply| {
            let visitor = pickaxe.backend.visitors.get_mut(&player);
            let Some(visitor) = visitor.filter(|it| Some(it.visit) == visit) else { return };
            let found = reply.as_ref().ok().and_then(console::counted).unwrap_or(0).min(most);
            visitor.unsold.put_back(item, most - found, reply.is_ok());
            held.extend((found > 0).then_some((item, found)));
            pickaxe.count_loot(cx, &player, due, held);
        });
    }

    fn sell_loot(&mut self, cx: &mut Context<Self>, player: &Player, items: Items) {
        for (item, most) in items {
            let command = Commands::of(player).clear_plain(item, most);
            let step = DeliveryStep::new(command, move |report, sale| judge(report, sale, most));
            let (seller, sale) = (player.clone(), Sale { item: item.name().to_owned(), most });
            let begin = |_: &mut Ledger<'_>| Ok(sale.into_delivery());
            cx.deliver(player, vec![step], begin, move |pickaxe, cx, result| {
                pickaxe.finish_sale(cx, &seller, (item, most), result);
            });
        }
    }

    fn finish_sale(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        (item, most): (ItemKind, u64),
        result: Result<Delivery, DeliveryError>,
    ) {
        let (removed, money, was_asked) = match result {
            Ok(sold) => (Sale::of(&sold).most, sold.pays.values().sum(), true),
            Err(DeliveryError::Refused(_)) => (0, 0, true),
            Err(DeliveryError::NotBegun(_) | DeliveryError::NotSent) => (0, 0, false),
            Err(_) => {
                cx.screen(player).message(tr!("pickaxe.backend.in-doubt"));
                return;
            }
        };
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        visitor.unsold.put_back(item, most - removed, was_asked);
        if money > 0 {
            let gains = &mut visitor.streak(cx.ticks()).gains;
            gains.money = gains.money.saturating_add(money);
            self.show_progress(cx, player);
        }
    }

    fn auto_sells(&self, player: &Player) -> bool {
        self.config.systems.currencies
            && self.config.is_on(&player.record(), Setting::AutoSell)
            && player.open_deliveries(Self::NAME).len() < MOST_UNSETTLED
    }
}

/// Notes in the sale how many the `clear` took.
fn judge(report: &RconReport, sale: &mut Json, most: u64) -> Verdict {
    let removed =
        if report.status == RconStatus::NotRun { Some(0) } else { console::counted(report) };
    match removed.filter(|removed| *removed <= most) {
        Some(0) => Verdict::Failed(Text::default()),
        Some(removed) => {
            sale["most"] = removed.into();
            Verdict::Done
        }
        None => Verdict::Unknown,
    }
}

impl Config {
    /// Sets what a confirmed sale pays. Fortune cannot change what the backend drops, so it counts
    /// here, as more items sold.
    pub(crate) fn price_sale(&self, ledger: &mut Ledger<'_>, sale: &mut Delivery, rng: &mut Rng) {
        let Sale { item, most } = Sale::of(sale);
        let Ok(item) = item.parse::<ItemKind>() else { return };
        let progress = ledger.record::<Progress>();
        let items = Swing::certain(self, progress).with_fortune([(item, most)].into(), rng);
        let money = self.economy.sell(progress, &Stats::of(self, progress), &items);
        sale.pays.insert(Currency::Money.id().to_owned(), money);
    }
}
