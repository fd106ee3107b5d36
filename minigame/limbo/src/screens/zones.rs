//! Every zone in order, and one zone in detail.

use std::sync::Arc;

use vestibule_api::{Button, Context, Dialog, Player, Text, tr};

use super::{back_to_zones, bestiary, crafting, deck, journal, link};
use crate::Limbo;
use crate::content::{Atlas, Strong, Zone};
use crate::dungeon::Rotated;
use crate::journey::{Journey, Standing};

pub(crate) fn zones(limbo: &Limbo, cx: &mut Context<Limbo>, player: &Player) {
    let (journey, zones) = (player.record::<Journey>(), &limbo.atlas.zones);
    let restored = journey.restored_in(&limbo.atlas);
    let dialog = Dialog::new(tr!("limbo.zones.title"))
        .text(tr!("limbo.zones.text", restored = restored, zones = zones.len()))
        .columns(3);
    let buttons = zones.iter().map(|zone| zone_button(&limbo.atlas, zone, &journey)).chain([
        link(tr!("limbo.zones.deck"), deck),
        link(tr!("limbo.zones.craft"), crafting),
        link(tr!("limbo.zones.bestiary"), bestiary),
        link(tr!("limbo.zones.journal"), journal),
    ]);
    cx.screen(player).dialog(buttons.map(|button| button.width(128)).fold(dialog, Dialog::button));
}

/// A newcomer is one press from the tutorial.
fn zone_button(atlas: &Atlas, zone: &Arc<Zone>, journey: &Journey) -> Button<Limbo> {
    let (standing, name, zone) = (journey.standing(zone), zone.name(), Arc::clone(zone));
    let tooltip =
        if standing == Standing::Locked { way_in(atlas, &zone) } else { zone.text("lore") };
    let label = match standing {
        Standing::Grey if !zone.lessons.is_empty() => {
            return descend(tr!("limbo.zones.tutorial"), zone, None).tooltip(tooltip);
        }
        Standing::Locked => tr!("limbo.zones.locked", zone = name),
        Standing::Grey => tr!("limbo.zones.grey", zone = name),
        Standing::Restored => tr!("limbo.zones.restored", zone = name.color(zone.color)),
    };
    link(label, move |limbo, cx, player| detail(limbo, cx, player, &zone)).tooltip(tooltip)
}

fn detail(limbo: &Limbo, cx: &mut Context<Limbo>, player: &Player, zone: &Arc<Zone>) {
    let (journey, atlas) = (player.record::<Journey>(), &limbo.atlas);
    let mut dialog = Dialog::new(zone.name()).item(zone.icon, zone.text("lore"));
    let (level, standing) = (journey.next_level(zone), journey.standing(zone));
    if standing == Standing::Locked {
        cx.screen(player).dialog(dialog.text(way_in(atlas, zone)).button(back_to_zones()));
        return;
    }
    let found = zone.memories.iter().filter(|age| journey.remembers(zone, ***age)).count();
    let clears = journey.clears(&zone.id);
    let lines = [
        tr!("limbo.zone.hazard", hazard = zone.text("hazard")),
        tr!("limbo.zone.progress", clears = clears, found = found, memories = zone.memories.len()),
    ];
    let strong = zone.strong.iter().map(|strong| condition(atlas, zone, strong, &journey));
    let rotated = Rotated::at(zone, cx.now()).map(|now| rotation(atlas, zone, &now, &journey));
    dialog = dialog.text(Text::join(lines.into_iter().chain(strong).chain(rotated), "\n"));
    let is_training = standing == Standing::Restored && !zone.lessons.is_empty();
    let label =
        if is_training { tr!("limbo.zone.train") } else { tr!("limbo.zone.enter", level = level) };
    dialog = dialog.button(descend(label, Arc::clone(zone), None));
    for easier in [level - 1, 1].into_iter().take(level as usize - 1).filter(|_| !is_training) {
        let label = tr!("limbo.zone.again", level = easier);
        dialog = dialog.button(descend(label, Arc::clone(zone), Some(easier)));
    }
    cx.screen(player).dialog(dialog.button(back_to_zones()));
}

fn descend(label: Text, zone: Arc<Zone>, level: Option<u32>) -> Button<Limbo> {
    Button::new(label, move |limbo: &mut Limbo, cx, call| {
        limbo.descend(cx, &call.player, &zone, level)
    })
}

/// What a locked zone asks for.
pub(crate) fn way_in(atlas: &Atlas, zone: &Zone) -> Text {
    let earlier = zone.unlocked_by.as_ref().and_then(|id| atlas.zone(id));
    tr!("limbo.zone.locked", zone = earlier.map(|zone| zone.name()).unwrap_or_default())
}

/// Where the player stands with a strong enemy. Its name is kept until they have beaten it.
pub(super) fn condition(atlas: &Atlas, zone: &Zone, strong: &Strong, journey: &Journey) -> Text {
    let clears = journey.clears(&zone.id);
    match &strong.hunt {
        _ if journey.beaten(&strong.enemy) > 0 && journey.has_unlocked(zone, strong) => {
            tr!("limbo.strong.known", enemy = atlas.enemy(&strong.enemy).name())
        }
        _ if journey.has_unlocked(zone, strong) => tr!("limbo.strong.unlocked"),
        Some(hunt) if journey.beaten(&hunt.enemy) < *hunt.count => tr!(
            "limbo.strong.hunt",
            enemy = atlas.enemy(&hunt.enemy).name(),
            done = journey.beaten(&hunt.enemy),
            needed = *hunt.count,
        ),
        _ => tr!("limbo.strong.clears", done = clears, needed = strong.clears()),
    }
}

fn rotation(atlas: &Atlas, zone: &Zone, now: &Rotated, journey: &Journey) -> Text {
    let bosses = Text::join(now.bosses.iter().map(|boss| atlas.enemy(boss).name()), ", ");
    let is_unclaimed =
        journey.zones.get(&zone.id).is_none_or(|progress| now.is_unclaimed(progress));
    let reward = now.reward.as_ref().filter(|_| is_unclaimed);
    let reward = reward.map_or(tr!("limbo.zone.no-reward"), |card| atlas.cards[card].name());
    tr!("limbo.zone.rotation", bosses = bosses, reward = reward, hours = now.hours_left)
}
