//! Every enemy, zone by zone. Those not yet beaten are only hinted at.

use super::{Page, zones};
use crate::Limbo;
use crate::content::{Content, Zone};
use crate::journey::Journey;
use crate::prelude::*;

/// Each zone has a row: its emblem, a gap, and at most six enemies.
pub(super) fn open(limbo: &Limbo, cx: &mut Context<Limbo>, player: &Player, page: usize) {
    let (journey, content) = (player.record::<Journey>(), &limbo.content);
    let row = |zone: &Zone| {
        let emblem = Item::new(zone.icon).name(zone.coloured_name());
        let entries = zone.all_enemies().map(|id| Some(entry(content, zone, id, &journey)));
        let mut row: Vec<_> = [Some(emblem), None].into_iter().chain(entries).collect();
        row.resize(9, None);
        row
    };
    let slots: Vec<_> = content.zones.iter().flat_map(|zone| row(zone)).collect();
    let (count, page) = (slots.len(), Page { number: page, first_slot: 0 });
    let filled = page.of(slots).filter_map(|(slot, item)| Some((slot, item?)));
    let menu = Menu::new(tr!("limbo.bestiary.title"), 6);
    let menu = filled.fold(menu, |menu, (slot, item)| menu.item(slot, item));
    cx.screen(player).menu(page.add_footer(menu, count, open));
}

fn entry(content: &Content, zone: &Zone, id: &str, journey: &Journey) -> Item {
    let (enemy, beaten) = (content.enemy(id), journey.beaten(id));
    if beaten == 0 {
        let strong = zone.strong.iter().find(|strong| *strong.enemy == id);
        let hint = strong.map(|strong| zones::hint(content, zone, strong, journey));
        let unknown = Item::new(item!("gray_dye")).name(tr!("limbo.menu.unknown"));
        return unknown.lore(hint.unwrap_or(tr!("limbo.bestiary.unmet")));
    }
    let drops = enemy.material.map(|_| {
        tr!("limbo.bestiary.drops", material = enemy.material_name(), have = journey.material(id))
    });
    let entry = Item::new(enemy.emblem().unwrap_or(item!("skeleton_skull")))
        .name(enemy.name())
        .lore(tr!("limbo.bestiary.entry", lore = enemy.text("lore"), beaten = beaten));
    drops.into_iter().fold(entry.glint(*zone.boss == id), Item::lore)
}
