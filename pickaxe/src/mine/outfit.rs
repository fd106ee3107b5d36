//! What a miner carries and wears, and the attributes that their stats give them.

use crate::display;
use crate::prelude::*;
use crate::rules::{Config, Enchant, HIGHEST_ATTRIBUTE, Piece, Progress, Setting, Stat, Swing};

/// What each level of the game's Haste effect adds, in percent.
const HASTE_STEP: f64 = 20.0;
/// Any faster, and a player outruns their chunks.
const FASTEST_WALK: f64 = 4.0;

/// What the hotbar holds, by slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Pickaxe = 0,
    Sell = 6,
    Lift = 7,
    Exit = 8,
}

impl Tool {
    pub(super) fn held_by(avatar: &Avatar) -> Option<Self> {
        let slot = avatar.held_slot();
        avatar.inventory.hotbar[slot].as_ref()?;
        [Self::Pickaxe, Self::Sell, Self::Lift, Self::Exit]
            .into_iter()
            .find(|&it| it as usize == slot)
    }
}

pub(super) fn equip(avatar: &mut Avatar, config: &Config, progress: &Progress) {
    let hotbar = &mut avatar.inventory.hotbar;
    let packs = config.systems.currencies && !config.is_on(progress, Setting::AutoSell);
    let tool = |kind, name| Some(Item::new(kind).name(name));
    hotbar[Tool::Pickaxe as usize] = Some(display::held_item(config, progress));
    hotbar[Tool::Sell as usize] =
        tool(item!("gold_ingot"), tr!("pickaxe.mine.sell")).filter(|_| packs);
    hotbar[Tool::Lift as usize] = tool(item!("feather"), tr!("pickaxe.mine.lift"));
    hotbar[Tool::Exit as usize] = tool(item!("compass"), tr!("pickaxe.mine.exit"));
    avatar.inventory.armor = Piece::ALL.map(|piece| {
        let set = config.armour.iter().find(|set| progress.armour.wears(set, piece))?;
        Some(Item::new(set.items[piece as usize]).name(set.name_of(piece)))
    });
}

/// Sets the attributes and effects that a swing's stats give, until the next swing.
pub(super) fn apply_stats(avatar: &mut Avatar, swing: &Swing) {
    let value = |enchant| swing.value_of(enchant).unwrap_or(0.0);
    // The effect is there to be seen. The attribute makes up the rest of the stat.
    let haste = (value(Enchant::Haste) / HASTE_STEP) as u8;
    let hasted = 1.0 + f64::from(haste) * HASTE_STEP / 100.0;
    let digging = swing.stats.multiplier(Stat::MiningSpeed) / hasted;
    let walking = swing.stats.multiplier(Stat::WalkSpeed).min(FASTEST_WALK);
    avatar.attributes.extend([
        (Attribute::MiningEfficiency, value(Enchant::Efficiency).min(HIGHEST_ATTRIBUTE)),
        (Attribute::BlockBreakSpeed, digging.min(HIGHEST_ATTRIBUTE)),
        (Attribute::MovementSpeed, Attribute::MovementSpeed.base() * walking),
    ]);
    let sight = swing.value_of(Enchant::NightVision).is_some().into();
    let effects = [(Effect::Haste, haste), (Effect::NightVision, sight)];
    avatar.effects = effects.into_iter().filter(|(_, level)| *level > 0).collect();
}
