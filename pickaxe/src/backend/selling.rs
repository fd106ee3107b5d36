//! Auto-sell on the backend: the items are counted, and each kind is then a delivery, which removes
//! them and pays for what the backend says it removed.

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::{Value as Json, json};
use vestibule_api::{
    Block, Context, Delivery, DeliveryError, DeliveryStep, ItemKind, Ledger, Module, Player,
    RconReport, RconStatus, Rng, Text, Verdict, tr,
};

use super::loot::Loot;
use super::placed::Spot;
use super::{Commands, SECOND, console};
use crate::economy::{Currency, Items};
use crate::progress::Progress;
use crate::reward::Swing;
use crate::settings::Setting;
use crate::stats::Stats;
use crate::{Config, Pickaxe};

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
            visitor.loot.mined(item, most, cx.ticks());
        }
    }

    pub(super) fn sell_if_due(&mut self, cx: &mut Context<Self>, player: &Player) {
        let (now, auto_sells) = (cx.ticks(), self.auto_sells(player));
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        visitor.loot.expire(now);
        if !auto_sells {
            visitor.loot = Loot::default();
        }
        if now < visitor.next_sale {
            return;
        }
        let due = visitor.loot.take_unsold();
        if !due.is_empty() {
            visitor.next_sale = now + *self.config.backend.sell_seconds * SECOND;
            self.count_loot(cx, player, due, Items::new());
        }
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
            if reply.is_err() {
                visitor.loot.put_back(item, most);
            }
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
        let (money, unsent) = match result {
            Ok(sold) => (sold.pays.values().sum(), 0),
            Err(DeliveryError::Refused(_)) => (0, 0),
            Err(DeliveryError::NotBegun(_) | DeliveryError::NotSent) => (0, most),
            Err(_) => {
                cx.screen(player).message(tr!("pickaxe.backend.in-doubt"));
                return;
            }
        };
        let Some(visitor) = self.backend.visitors.get_mut(player) else { return };
        visitor.loot.put_back(item, unsent);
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
