//! The one path by which mined blocks pay, wherever they were mined.
//!
//! A dug block is one [`Swing`], which rolls each enchant once. The blocks that its enchants break
//! join its [`Haul`] and roll nothing, so no enchant can set another off.

use super::{Config, Crystal, Currency, Enchant, Items, Progress, Setting, Stat, Stats};
use crate::prelude::*;

/// One dug block: the enchants that fired on it with their values, and the stats with those in.
pub(crate) struct Swing {
    pub(crate) fired: Vec<(Enchant, f64)>,
    pub(crate) stats: Stats,
    /// False for the blocks that an added enchant breaks afterwards.
    is_dig: bool,
}

/// What a swing broke.
#[derive(Default)]
pub(crate) struct Haul {
    pub(crate) blocks: u64,
    /// Before Fortune. Empty on the backend, where blocks drop real items.
    pub(crate) items: Items,
}

impl Haul {
    pub(crate) fn add(&mut self, item: ItemKind, blocks: u64) {
        self.blocks += blocks;
        *self.items.entry(item).or_default() += blocks;
    }
}

/// What a swing earned.
#[derive(Default)]
pub(crate) struct Reward {
    pub(crate) experience: u64,
    pub(crate) money: u64,
    pub(crate) tokens: u64,
    /// Whether items were sold for lack of room in the backpack.
    pub(crate) overflowed: bool,
    pub(crate) crystal: Option<Crystal>,
    /// The masteries that gained a rank, with that rank.
    pub(crate) ranks: Vec<(Enchant, u32)>,
    /// The name and level of a pet that gained one.
    pub(crate) pet: Option<(Text, u32)>,
}

impl Swing {
    /// Only the enchants that are `allowed` here can fire.
    pub(crate) fn roll(
        config: &Config,
        progress: &Progress,
        allowed: impl Fn(Enchant) -> bool,
        rng: &mut Rng,
    ) -> Self {
        Self::with(config, progress, |enchant, odds| allowed(enchant) && rng.random::<f64>() < odds)
    }

    /// A swing with only the enchants that fire every time.
    pub(crate) fn certain(config: &Config, progress: &Progress) -> Self {
        Self::with(config, progress, |_, odds| odds >= 1.0)
    }

    fn with(
        config: &Config,
        progress: &Progress,
        mut fires: impl FnMut(Enchant, f64) -> bool,
    ) -> Self {
        let mut swing = Self {
            fired: Vec::new(),
            stats: Stats::before_enchants(config, progress),
            is_dig: true,
        };
        for (enchant, strength) in config.strengths(progress) {
            if fires(enchant, strength.odds(&swing.stats)) {
                swing.stats.add_enchant(enchant, strength.value);
                swing.fired.push((enchant, strength.value));
            }
        }
        swing
    }

    /// For blocks that join this swing's haul after it was paid. They have its stats, and bring
    /// nothing that comes once for each swing.
    pub(crate) fn follow_up(&self) -> Self {
        Self { fired: Vec::new(), stats: self.stats.clone(), is_dig: false }
    }

    pub(crate) fn value_of(&self, wanted: Enchant) -> Option<f64> {
        self.fired.iter().find(|(enchant, _)| *enchant == wanted).map(|(_, value)| *value)
    }

    /// Pays a player, as running progress: all of it reaches the store in one write.
    pub(crate) fn pay(
        &self,
        config: &Config,
        player: &Player,
        haul: Haul,
        rng: &mut Rng,
    ) -> Reward {
        player.update(|ledger| {
            let mut reward = self.reward(config, ledger.record(), haul, rng);
            let Reward { money, tokens, .. } = &mut reward;
            for (currency, earned) in [(Currency::Money, money), (Currency::Tokens, tokens)] {
                // A full balance takes what it has room for.
                *earned = (u64::MAX - ledger.balance(currency.id())).min(*earned);
                if ledger.deposit(currency.id(), *earned).is_err() {
                    *earned = 0;
                }
            }
            reward
        })
    }

    /// Applies a haul to a record. The money and tokens are left for the caller to deposit.
    pub(crate) fn reward(
        &self,
        config: &Config,
        progress: &mut Progress,
        haul: Haul,
        rng: &mut Rng,
    ) -> Reward {
        let boost = self.stats.multiplier(Stat::PickaxeExp);
        let finder = self.value_of(Enchant::CrystalFinder);
        let practise = |&(enchant, _): &_| Some((enchant, config.practise(progress, enchant)?));
        let mut reward = Reward {
            ranks: self.fired.iter().filter_map(practise).collect(),
            experience: config.progression.earn(progress, haul.blocks, boost),
            ..Reward::default()
        };
        if self.is_dig {
            reward.crystal = config.crystals.search(progress, &self.stats, finder, rng);
            reward.pet = config.pets.train(progress);
        }
        if let Some(crystal) = &reward.crystal {
            progress.crystals.add(crystal, 1);
        }
        if config.systems.currencies {
            reward.tokens = progress.fractions.tokens.settle(self.tokens(config, haul.blocks));
            let mut items = self.with_fortune(haul.items, rng);
            if !config.is_on(progress, Setting::AutoSell) {
                items = config.economy.pack(progress, &self.stats, &items);
                reward.overflowed = !items.is_empty();
            }
            reward.money = config.economy.sell(progress, &self.stats, &items);
        }
        reward
    }

    fn tokens(&self, config: &Config, blocks: u64) -> f64 {
        let found = self.value_of(Enchant::TokenFinder).unwrap_or(0.0);
        let mined = blocks as f64 * *config.economy.tokens_per_block;
        (mined + found) * self.stats.multiplier(Stat::TokenGain)
    }

    /// A fraction of an item is the chance of one more.
    pub(crate) fn with_fortune(&self, mut items: Items, rng: &mut Rng) -> Items {
        for count in items.values_mut() {
            let exact = *count as f64 * self.stats.multiplier(Stat::Fortune);
            *count = (exact + rng.random::<f64>()) as u64;
        }
        items
    }
}
