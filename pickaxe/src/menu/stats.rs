//! The pages of stats and settings.

use super::{Painter, Tile};
use crate::prelude::*;
use crate::rules::{Change, Setting, Source, Stat};
use crate::{display, number};

impl Painter<'_> {
    pub(super) fn stats(&self) -> Vec<Tile> {
        Stat::iter().map(|stat| self.stat(stat)).collect()
    }

    fn stat(&self, stat: Stat) -> Tile {
        let sources = Source::iter().filter_map(|source| {
            let percent =
                Some(self.stats.percent(stat, source)).filter(|&percent| percent > 0.0)?;
            let name = tr!(format!("pickaxe.stats.sources.{source}"));
            Some(tr!("pickaxe.stats.source", source = name, percent = number::decimal(percent)))
        });
        let sources: Vec<_> = sources.collect();
        let multiplier = number::decimal(self.stats.multiplier(stat));
        let total = tr!("pickaxe.stats.total", stat = stat.name(), multiplier = multiplier);
        let tile = Tile::new(icon_of(stat), total);
        if sources.is_empty() {
            tile.line(tr!("pickaxe.stats.none"))
        } else {
            tile.glint(true).lines(sources).footer(tr!("pickaxe.stats.rule"))
        }
    }

    pub(super) fn settings(&self) -> Vec<Tile> {
        let offered = Setting::iter().filter(|&setting| self.config.offers(setting));
        let tiles = offered.map(|setting| {
            let is_on = self.config.is_on(&self.progress, setting);
            self.setting(setting, if is_on { item!("lime_dye") } else { item!("red_dye") })
        });
        tiles.collect()
    }

    pub(super) fn setting(&self, setting: Setting, icon: ItemKind) -> Tile {
        let text = |table| tr!(format!("pickaxe.settings.{table}.{setting}"));
        let is_on = self.config.is_on(&self.progress, setting);
        let state = display::switch(is_on);
        Tile::new(icon, tr!("pickaxe.settings.state", setting = text("names"), state = state))
            .glint(is_on)
            .line(text("meanings"))
            .footer(tr!("pickaxe.settings.switch"))
            .changes(Change::Toggle(setting))
    }
}

fn icon_of(stat: Stat) -> ItemKind {
    match stat {
        Stat::PickaxeExp => item!("experience_bottle"),
        Stat::SellPrice => item!("gold_ingot"),
        Stat::TokenGain => item!("sunflower"),
        Stat::Fortune => item!("emerald"),
        Stat::EnchantChance => item!("enchanted_book"),
        Stat::CrystalChance => item!("amethyst_shard"),
        Stat::MiningSpeed => item!("golden_pickaxe"),
        Stat::WalkSpeed => item!("sugar"),
        Stat::Backpack => item!("chest"),
    }
}
