//! No sequence of what players and machines do creates or loses value.

use proptest::prelude::*;
use proptest::sample::select;
use vestibule_api::Player;
use vestibule_api::testkit::Kit;

use super::kit;
use crate::Pickaxe;
use crate::rules::{Amount, Change, Crystal, Currency, Enchant, Piece, Progress};

const NAMES: [&str; 2] = ["Ana", "Bea"];
const TRADED: [Enchant; 3] = [Enchant::Efficiency, Enchant::Merchant, Enchant::Speed];

#[derive(Clone, Debug)]
enum Step {
    Change(Change),
    Pay(Currency, u64),
    Reconnect,
    BreakStore(bool),
    /// The proxy comes back with another price for Efficiency.
    Crash(Currency, u32, u32),
}

fn step() -> impl Strategy<Value = Step> {
    let currency = || select(Currency::ALL.to_vec());
    let amount = prop_oneof![(1..15u32).prop_map(Amount::Levels), Just(Amount::All)];
    let trade = (select(TRADED.to_vec()), amount);
    let crystal = || (1..=5usize).prop_map(|tier| Crystal { kind: "ruby".into(), tier });
    let change = prop_oneof![
        4 => trade.clone().prop_map(|(enchant, amount)| Change::Buy(enchant, amount)),
        4 => trade.prop_map(|(enchant, amount)| Change::Remove(enchant, amount)),
        2 => (crystal(), 1..20u64).prop_map(|(crystal, most)| Change::Fuse { crystal, most }),
        1 => crystal().prop_map(Change::SetCrystal),
        1 => (0..3usize).prop_map(|slot| Change::UnsetCrystal { slot }),
        1 => select(Piece::ALL.to_vec()).prop_map(|piece| Change::Armour(0, piece)),
        1 => Just(Change::SellBackpack),
    ];
    prop_oneof![
        14 => change.prop_map(Step::Change),
        3 => (currency(), 1..40_000u64).prop_map(|(currency, amount)| Step::Pay(currency, amount)),
        1 => Just(Step::Reconnect),
        2 => any::<bool>().prop_map(Step::BreakStore),
        2 => (currency(), 0..500u32, 0..99u32).prop_map(|(a, b, c)| Step::Crash(a, b, c)),
    ]
}

struct Market {
    kit: Kit,
    players: [Player; 2],
    rules: String,
}

impl Market {
    fn new(refund_percent: u8) -> Self {
        let rules = format!("disenchant.refund-percent = {refund_percent}\n");
        let mut kit = kit(&rules).start().unwrap();
        let players = NAMES.map(|name| kit.join(name));
        for player in &players {
            player.update(|ledger| {
                Currency::ALL.iter().for_each(|it| ledger.deposit(it.id(), 50_000).unwrap());
                let progress = ledger.record::<Progress>();
                progress.level = 40;
                progress.backpack.insert("stone".into(), 500);
                progress.crystals.add(&Crystal { kind: "ruby".into(), tier: 1 }, 100);
            });
        }
        kit.tick(20);
        Self { kit, players, rules }
    }

    fn take(&mut self, who: usize, step: &Step) {
        let (kit, player) = (&mut self.kit, &self.players[who]);
        match step {
            Step::Change(change) => {
                kit.module(|it: &mut Pickaxe, cx| it.change(cx, player, change))
            }
            Step::Pay(currency, amount) => {
                kit.command(player, &format!("pay {} {amount} {}", NAMES[1 - who], currency.id()));
            }
            Step::Reconnect => {
                kit.quit(player);
                self.players[who] = kit.join(NAMES[who]);
            }
            Step::BreakStore(is_broken) => {
                kit.break_store(*is_broken);
                kit.tick(20);
            }
            Step::Crash(currency, base, growth) => {
                let price = format!(
                    "currency = '{}', base = {base}, multiplier = 1.{growth}",
                    currency.id()
                );
                kit.edit(
                    "pickaxe.toml",
                    &format!("{}enchants.efficiency.price = {{ {price} }}", self.rules),
                );
                kit.crash();
                self.players = NAMES.map(|name| kit.join(name));
            }
        }
    }

    /// Money and tokens, and first-tier crystals: what there would be if everything were undone.
    fn worth(&mut self) -> ([u64; 2], u64) {
        let config = self.kit.module(|pickaxe: &mut Pickaxe, _| pickaxe.config.clone());
        let (mut funds, mut earned, mut crystals) = ([0u64; 2], 0, 0);
        for player in &self.players {
            let progress = player.record::<Progress>();
            let refunds = TRADED.iter().flat_map(|&it| config.refund(&progress, it, Amount::All));
            let balances = Currency::ALL.map(|currency| (currency, player.balance(currency.id())));
            for (currency, sum) in refunds.flat_map(|refund| refund.sums).chain(balances) {
                funds[currency as usize] += sum;
            }
            let set = &config.armour[0];
            let pieces = Piece::ALL.into_iter().filter(|&it| progress.armour.owns(set, it)).count();
            funds[0] += pieces as u64 * *set.piece_price;
            earned += progress.money_earned;
            // The stone is either in the backpack or paid for, and never both.
            let is_sold = progress.backpack.is_empty();
            assert!(if is_sold { 1000..10_000 } else { 0..1 }.contains(&progress.money_earned));

            let set = progress.crystals.set.iter().map(|crystal| (crystal.clone(), 1));
            let all = progress.crystals.loose().chain(set);
            crystals += all.map(|(it, count)| count * 3u64.pow(it.tier as u32 - 1)).sum::<u64>();
        }
        // What was earned may since have been paid to the other, or lost in a partial refund.
        funds[0] = funds[0].saturating_sub(earned);
        (funds, crystals)
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn with_full_refunds_value_is_exactly_kept(steps in prop::collection::vec((0..2usize, step()), 1..60)) {
        let mut market = Market::new(100);
        for (who, step) in &steps {
            market.take(*who, step);
            prop_assert_eq!(market.worth(), ([100_000; 2], 200));
        }
    }

    #[test]
    fn with_partial_refunds_none_is_created(
        percent in 0..100u8,
        steps in prop::collection::vec((0..2usize, step()), 1..40),
    ) {
        let mut market = Market::new(percent);
        for (who, step) in &steps {
            market.take(*who, step);
            prop_assert!(market.worth().0.iter().all(|&funds| funds <= 100_000));
        }
    }
}
