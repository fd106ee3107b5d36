//! The memories, which are found out of order and read in the order that they were lived.

use super::back_to_zones;
use crate::Limbo;
use crate::journey::Journey;
use crate::prelude::*;

pub(super) fn open(limbo: &Limbo, cx: &mut Context<Limbo>, player: &Player) {
    let (journey, zones) = (player.record::<Journey>(), limbo.content.zones.iter());
    let ages = zones.flat_map(|zone| zone.memories.iter().map(move |age| (**age, zone)));
    let mut life: Vec<_> = ages.map(|(age, at)| (age, at, journey.remembers(at, age))).collect();
    life.sort_by_key(|(age, ..)| *age);
    let found = life.iter().filter(|(.., is_found)| *is_found).count();
    let summary = tr!("limbo.journal.text", found = found, memories = life.len());
    let mut dialog = Dialog::new(tr!("limbo.journal.title")).text(summary);
    // Neighbours that are both missing make one gap.
    for run in life.chunk_by(|(.., one), (.., next)| !one && !next) {
        dialog = dialog.text(match run {
            [(age, zone, true)] => {
                let place = zone.coloured_name();
                tr!("limbo.journal.entry", age = *age, zone = place, memory = zone.memory(*age))
            }
            gap => tr!("limbo.journal.gap", dots = "· ".repeat(gap.len())),
        });
    }
    cx.screen(player).dialog(dialog.button(back_to_zones()));
}
