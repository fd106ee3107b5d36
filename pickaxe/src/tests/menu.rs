use super::{Shift, kit, tooltip};

const MINE_SLOT: usize = 0;
const PICKAXE_SLOT: usize = 4;

#[test]
fn the_menu_opens_on_the_backend_and_leads_into_the_mine() {
    for command in ["pickaxe", "pico", "pick"] {
        let mut kit = kit("").start().unwrap();
        let player = kit.join("Ana");
        kit.command(&player, command);
        let slots = kit.view(&player).menu().unwrap();
        let read = |slot: usize| tooltip(&player, slots[slot].as_ref().unwrap());
        assert!(read(PICKAXE_SLOT).contains("Level 1/500"));
        assert_eq!(
            read(MINE_SLOT),
            "Go to your mine\nTier 1: 9 × 9 blocks, 5 deep\nIt grows at level 3"
        );
        kit.click(&player, MINE_SLOT);
        assert!(kit.is_hosted(&player) && kit.view(&player).menu().is_none());
    }
}

#[test]
fn a_right_click_opens_it_with_live_progress_and_a_way_out() {
    let mut shift = Shift::new("");
    shift.mine(2);
    shift.right_click(3);
    assert!(shift.kit.view(&shift.player).menu().is_none());
    shift.right_click(0);
    let pickaxe = shift.kit.view(&shift.player).menu().unwrap()[PICKAXE_SLOT].as_ref().unwrap();
    assert!(tooltip(&shift.player, pickaxe).contains("Blocks mined: 2"));
    shift.kit.click(&shift.player, MINE_SLOT);
    assert!(!shift.kit.is_hosted(&shift.player));
}
