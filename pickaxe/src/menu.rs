//! The pickaxe's chest menu.

use vestibule_api::{Context, Item, Menu, Player, Text, item, tr};

use crate::commands::{MENU, leave_mine};
use crate::config::Mines;
use crate::progress::Progress;
use crate::{Pickaxe, display};

const ROWS: u8 = 3;
pub(crate) const PICKAXE_SLOT: usize = 11;
pub(crate) const MINE_SLOT: usize = 15;

impl Pickaxe {
    pub(crate) fn open_menu(&self, cx: &mut Context<Self>, player: &Player) {
        if !player.can(MENU) {
            return;
        }
        let progress = player.record::<Progress>();
        let about = describe_mine(&self.config.mine, progress.level);
        let menu = Menu::<Self>::new(tr!("pickaxe.menu.title"), ROWS)
            .item(PICKAXE_SLOT, display::item(&self.config, &progress));
        let menu = if cx.holds(player) {
            let door = Item::new(item!("spruce_door")).name(tr!("pickaxe.menu.leave"));
            menu.button(MINE_SLOT, door.lore(about), |_, cx, click| {
                cx.screen(&click.player).close();
                leave_mine(cx, &click.player)
            })
        } else {
            let cart = Item::new(item!("minecart")).name(tr!("pickaxe.menu.enter"));
            menu.button(MINE_SLOT, cart.lore(about), |pickaxe, cx, click| {
                cx.screen(&click.player).close();
                pickaxe.enter_mine(cx, &click.player)
            })
        };
        cx.screen(player).menu(menu);
    }
}

fn describe_mine(mines: &Mines, level: u32) -> Text {
    let index = mines.tier_at(level);
    let (width, depth) = (*mines.tiers[index].width, *mines.tiers[index].depth);
    let outlook = match mines.tiers.get(index + 1) {
        Some(next) => tr!("pickaxe.menu.next-tier", level = *next.level),
        None => tr!("pickaxe.menu.last-tier"),
    };
    tr!("pickaxe.menu.tier", tier = index + 1, width = width, depth = depth) + "\n" + outlook
}
