//! Limbo with no client: a scripted player for `vestibule simulate`, and scenes for
//! `vestibule preview`. Both need a kit that has the [`Limbo`] module.

mod bot;
mod preview;

use vestibule_api::testkit::Kit;

pub(crate) use self::bot::Bot;
pub use self::preview::{LevelPreview, hub, level, restore_everything};
use crate::Limbo;
use crate::content::Strong;
use crate::journey::{DECK_SIZE, Journey};
use crate::prelude::*;

/// A player who loses this often in one zone is taken to be stuck.
const MAX_DEFEATS: u32 = 10;
/// Allowed on top of the clears that a zone's strong enemies and memories ask for.
const SPARE_CLEARS: u32 = 12;

/// How a scripted player fared in one zone.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The name of the zone's file.
    pub zone: String,
    /// The levels won.
    pub clears: u32,
    /// The levels lost.
    pub defeats: u32,
    /// The ticks that the first clear took.
    pub first_clear_ticks: u32,
    /// The ticks of all clears together.
    pub clear_ticks: u32,
    /// The health lost in all attempts.
    pub damage_taken: f64,
    /// The memories found, and how many there are.
    pub memories: (usize, usize),
    /// The kinds of enemy beaten, and how many there are.
    pub enemies: (usize, usize),
}

impl Report {
    /// Whether the zone is restored, with every memory found and every enemy beaten.
    pub fn is_complete(&self) -> bool {
        self.clears > 0 && self.memories.0 == self.memories.1 && self.enemies.0 == self.enemies.1
    }
}

/// The zones' names, in the order that they unlock.
pub fn zones(kit: &mut Kit) -> Vec<String> {
    kit.module(|limbo: &mut Limbo, _| {
        limbo.content.zones.iter().map(|zone| zone.id.clone()).collect()
    })
}

/// Plays a zone's levels until it has nothing new left, crafting what it can in between.
/// The player sees a mark only `reaction` ticks after it appears.
pub fn complete(kit: &mut Kit, player: &Player, zone: &str, reaction: u32) -> Report {
    let mut report = Report { zone: zone.to_owned(), ..Report::default() };
    let Some(zone) = kit.module(|limbo: &mut Limbo, _| limbo.content.zone(zone).cloned()) else {
        return report;
    };
    let asked = zone.strong.iter().map(Strong::clears).fold(zone.memories.len() as u32, u32::max);
    let most_clears = asked + SPARE_CLEARS;
    while !report.is_complete() && report.defeats < MAX_DEFEATS && report.clears < most_clears {
        kit.command(player, &format!("limbo enter {}", zone.id));
        let attempt = Bot::new(reaction).play(kit, player);
        let journey = player.record::<Journey>();
        if attempt.won {
            report.clears += 1;
            report.clear_ticks += attempt.ticks;
        } else {
            report.defeats += 1;
        }
        if (attempt.won, report.clears) == (true, 1) {
            report.first_clear_ticks = attempt.ticks;
        }
        report.damage_taken += attempt.damage_taken;
        report.memories = (journey.memories_found(&zone), zone.memories.len());
        let beaten = zone.all_enemies().filter(|enemy| journey.beaten(enemy) > 0).count();
        report.enemies = (beaten, zone.all_enemies().count());
        craft(kit, player);
    }
    report
}

/// Crafts the first card that the player can afford, through the menus. Then swaps the deck's last
/// card for the last one that is not in it.
fn craft(kit: &mut Kit, player: &Player) {
    let find = |kit: &Kit, wanted: &dyn Fn(&Item) -> bool| -> Vec<usize> {
        let slots = kit.view(player).menu().into_iter().flatten().enumerate();
        slots.filter(|(_, item)| item.as_ref().is_some_and(wanted)).map(|(slot, _)| slot).collect()
    };
    kit.command(player, "limbo craft");
    let Some(&affordable) = find(kit, &|offer| offer.glint).first() else { return };
    kit.click(player, affordable);
    kit.command(player, "limbo deck");
    let controls = [item!("book"), item!("enchanted_book"), item!("soul_lantern"), item!("arrow")];
    let spare = find(kit, &|card| !card.glint && !controls.contains(&card.kind));
    if let Some((&last, &spare)) = find(kit, &|it| it.glint).get(DECK_SIZE - 1).zip(spare.last()) {
        kit.click(player, last);
        kit.click(player, spare);
    }
}
