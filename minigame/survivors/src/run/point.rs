//! What each point of interest gives.

use vestibule_api::rand::seq::IteratorRandom;

use super::{Config, Cx, Field, Participant};
use crate::equipment::{Equipment, Rarity};
use crate::field::deaths;
use crate::passive::Passive;
use crate::prelude::*;
use crate::survivor::Survivor;
use crate::world::Point;

const SEALED: [Passive; 4] =
    [Passive::Luck, Passive::ShadowStep, Passive::ShadowJump, Passive::EbonyHeart];

pub(super) fn claim(cx: &mut Cx, field: &mut Field, who: &mut Participant, point: Point) {
    let (config, rng, survivor) = (&*field.config, &mut field.rng, &mut who.survivor);
    let mut detail = None;
    match point {
        Point::EchoCache => who.bank_echoes(cx, *config.points.echoes),
        Point::OneUp => survivor.perks.lives += 1,
        Point::Geyser => who.gain_xp(cx, config, *config.points.experience),
        Point::SealedShard => {
            detail = SEALED.iter().choose(rng).map(|&it| add_charm(survivor, config, it))
        }
        Point::LostPassive => {
            // Any passive that is in no slot. There are always more of them than slots.
            let level = |passive| survivor.loadout.piece(Equipment::Passive(passive)).level;
            let lost: Vec<_> = Passive::iter().filter(|&passive| level(passive) == 0).collect();
            detail = lost.iter().choose(rng).map(|&it| add_charm(survivor, config, it));
        }
        Point::Feast => {
            survivor.vitals.heal(survivor.stats.max_health);
            survivor.vitals.overshield(survivor.stats.max_shields);
        }
        Point::ArcaneShard => detail = Some(add_arcanum(survivor, config, rng)),
        Point::Bomb | Point::Banner => {
            let range =
                if point == Point::Bomb { f64::INFINITY } else { *config.points.banner_radius };
            survivor.kills += deaths::detonate(cx.stage(), field, who.movement.feet, range);
        }
        Point::WeaponStone => detail = Some(upgrade(survivor, config, rng, true)),
        Point::PassiveStone => detail = Some(upgrade(survivor, config, rng, false)),
        Point::Tribute => survivor.tributes += 1,
    }
    cx.screen(&who.player)
        .title(Title::new(point.name()))
        .message(point.name() + " " + detail.unwrap_or_else(|| point.about()))
        .sound(sound!("ui.toast.challenge_complete"));
}

fn add_charm(survivor: &mut Survivor, config: &Config, passive: Passive) -> Text {
    let bonus = *config.passives[&passive].base;
    survivor.update_loadout(config, |loadout| loadout.add_charm(passive, bonus));
    tr!("survivors.stats.charm", name = Equipment::Passive(passive).name())
}

fn add_arcanum(survivor: &mut Survivor, config: &Config, rng: &mut Rng) -> Text {
    let bonus = *config.points.arcana;
    let (stat, passive) = match rng.random_range(0..3) {
        0 => (tr!("survivors.stat.area"), None),
        1 => (tr!("survivors.stat.attack-speed"), Some(Passive::AttackSpeed)),
        _ => (tr!("survivors.stat.critical"), Some(Passive::CriticalChance)),
    };
    survivor.update_loadout(config, |loadout| match passive {
        Some(passive) => loadout.add_charm(passive, bonus),
        None => loadout.area += bonus,
    });
    tr!("survivors.point.arcanum", stat = stat, bonus = percent(bonus))
}

/// Gives one weapon several Common levels, or one passive levels of each rarity by turns.
fn upgrade(survivor: &mut Survivor, config: &Config, rng: &mut Rng, weapon: bool) -> Text {
    let carried = survivor.loadout.pieces().map(|(equipment, _)| equipment);
    let chosen = carried.filter(|piece| piece.is_weapon() == weapon).choose(rng);
    let Some(equipment) = chosen else { return tr!("survivors.point.nothing-to-whet") };
    let levels = *config.points.stone_levels;
    let rarities: &[Rarity] = if weapon { &[Rarity::Common] } else { Rarity::VARIANTS };
    for &rarity in rarities.iter().cycle().take(levels) {
        survivor.acquire(equipment, rarity, config);
    }
    tr!("survivors.point.whetted", name = equipment.name(), levels = levels)
}
