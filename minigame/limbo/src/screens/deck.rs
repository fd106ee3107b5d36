//! The saved decks on top, the one in use under them, and then every card that the player has.

use super::Page;
use crate::Limbo;
use crate::journey::{DECK_SIZE, Journey};
use crate::prelude::*;

const IN_USE_SLOTS: [usize; DECK_SIZE] = [10, 12, 14, 16];

pub(super) fn open(limbo: &Limbo, cx: &mut Context<Limbo>, player: &Player, page: usize) {
    let (journey, rules) = (player.record::<Journey>(), &limbo.config.cards);
    let mut menu = Menu::new(tr!("limbo.deck.title"), 6);
    for number in 0..*rules.decks {
        let slot = (9 - *rules.decks) / 2 + number;
        menu = menu.button(slot, cover(limbo, &journey, number), move |limbo, cx, click| {
            click.player.update(|ledger| ledger.record::<Journey>().deck_in_use = number);
            cx.screen(&click.player).sound(sound!("item.book.page_turn"));
            open(limbo, cx, &click.player, page);
            Ok(())
        });
    }
    for slot in IN_USE_SLOTS {
        menu = menu.item(slot, Item::new(item!("glass_pane")).name(tr!("limbo.deck.empty")));
    }
    let in_use = journey.deck(&limbo.content, journey.deck_in_use);
    let owned = Vec::from_iter(limbo.content.cards.values().filter(|it| journey.rank(it) > 0));
    let (count, page) = (owned.len(), Page { number: page, first_slot: 27 });
    for (slot, card) in IN_USE_SLOTS.into_iter().zip(in_use.clone()).chain(page.of(owned)) {
        let is_in = in_use.iter().any(|other| other.id == card.id);
        let hint = if is_in { tr!("limbo.deck.take-out") } else { tr!("limbo.deck.put-in") };
        let face = card.face(journey.rank(card), rules).glint(is_in).lore(hint);
        let card = Arc::clone(card);
        menu = menu.button(slot, face, move |limbo, cx, Click { player, .. }| {
            if !player.update(|ledger| ledger.record::<Journey>().toggle(&limbo.content, &card)) {
                cx.screen(&player).sound(sound!("block.note_block.bass"));
                return Err(tr!("limbo.deck.full").into());
            }
            cx.screen(&player).sound(sound!("item.book.put"));
            open(limbo, cx, &player, page.number);
            Ok(())
        });
    }
    cx.screen(player).menu(page.add_footer(menu, count, open));
}

fn cover(limbo: &Limbo, journey: &Journey, number: usize) -> Item {
    let (kind, hint) = match number == journey.deck_in_use {
        true => (item!("enchanted_book"), tr!("limbo.deck.in-use")),
        false => (item!("book"), tr!("limbo.deck.use")),
    };
    let names = journey.deck(&limbo.content, number).into_iter().map(|card| card.name());
    let cards = tr!("limbo.deck.cards", cards = Text::join(names, ", "));
    Item::new(kind).name(tr!("limbo.deck.name", number = number + 1)).lore(cards).lore(hint)
}
