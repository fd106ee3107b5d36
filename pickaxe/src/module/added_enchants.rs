//! What the pickaxe offers to the modules that add enchants.

use std::sync::Arc;

use vestibule_api::{Call, Context, Outcome, Refusal, Setup};

use super::{Pickaxe, mines};
use crate::mine::{MOST_BLOCKS, Mine};
use crate::rules::AddedEnchant;

pub(super) fn declare(setup: &mut Setup<'_, Pickaxe>) {
    setup.extension_point(AddedEnchant::POINT, AddedEnchant::MOST, AddedEnchant::read, on_change);
    setup.action("break", break_blocks);
}

fn on_change(pickaxe: &mut Pickaxe, cx: &mut Context<Pickaxe>, mut all: Vec<Arc<AddedEnchant>>) {
    all.retain(|_| pickaxe.config.systems.enchants);
    pickaxe.config.added.replace(&all);
    for mine in pickaxe.mines.all() {
        let all = all.clone();
        cx.tell(mine, move |mine, cx| mine.set_added_enchants(cx, &all));
    }
    for player in cx.players() {
        pickaxe.backend.refresh(cx, &player);
    }
}

/// Outside a mine it does nothing, so that an enchant need not ask where it fired.
fn break_blocks(_: &mut Pickaxe, cx: &mut Context<Pickaxe>, call: Call) -> Outcome {
    let places = call.positions("blocks").ok_or(Refusal::Gone)?;
    let places = Vec::from_iter(places.iter().copied().take(MOST_BLOCKS));
    if let Some(mine) = cx.world_of::<Mine>(&call.player) {
        cx.tell(mine, move |mine, cx| {
            let request = mine.break_more(cx, &call.player, &places);
            mines::pass_on(cx, &call.player, request);
        });
    }
    Ok(())
}
