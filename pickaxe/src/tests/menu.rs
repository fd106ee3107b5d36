use vestibule_api::{Call, ExhibitKind, Language};

use super::{Shift, assert_has, kit, tooltip};
use crate::Pickaxe;
use crate::rules::{Crystal, Enchant};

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

#[test]
fn the_grid_shows_four_states_and_a_maxed_enchant_still_opens() {
    let mut shift =
        Shift::new("").at_level(3).with(Enchant::Efficiency, 50).with(Enchant::Fortune, 2);
    shift.browse(&[]);
    assert_has(&shift.tile("Efficiency"), "Maxed: level 50");
    assert_has(&shift.tile("Fortune"), "Active: level 2/200\nNow: +10% items from each block");
    assert_has(&shift.tile("Exp Boost"), "Available");
    assert_has(&shift.tile("Nuke"), "Locked");
    shift.click("Nuke");
    shift.click("Efficiency");
    assert_has(&shift.tile("Buy 1"), "at its highest level");
    shift.click("Remove 10");
    assert_has(&shift.pickaxe(), "Efficiency 40");
}

#[test]
fn a_system_that_is_off_has_no_button() {
    let systems = [
        ("skins", "Skins"),
        ("crystals", "Crystals"),
        ("masteries", "Masteries"),
        ("abilities", "Abilities"),
        ("skill-tree", "Skill tree"),
        ("pets", "Pets"),
        ("armour", "Armour"),
        ("stats", "Stats"),
        ("settings", "Settings"),
        ("currencies", "Your balances"),
    ];
    for (off, _) in systems {
        let mut shift = Shift::new(&format!("systems.{off} = false"));
        shift.browse(&[]);
        for (system, button) in systems {
            assert_eq!(shift.find(button).is_some(), system != off, "{button} without {off}");
        }
    }
}

/// The kit panics on a key that no locale has.
#[test]
fn every_button_of_every_page_can_be_read_and_clicked_in_each_language() {
    for (language, level) in [(Language::English, 1), (Language::Spanish, 500)] {
        let mut shift =
            Shift::new("mine.tiers = [{ level = 1, width = 5, depth = 1, ores.stone = 1 }]")
                .at_level(level)
                .funded("money", 1 << 40)
                .funded("tokens", 1 << 40);
        for kind in ["sapphire", "ruby", "topaz", "jade", "amethyst"] {
            shift
                .seed(|progress| progress.crystals.add(&Crystal { kind: kind.into(), tier: 1 }, 9));
        }
        shift.kit.speak(&shift.player, language);
        for door in [8, 19, 34].into_iter().chain(45..54) {
            shift.browse(&[]);
            shift.kit.click(&shift.player, door);
            let size = shift.kit.view(&shift.player).menu().map_or(0, <[_]>::len);
            for slot in 9..size.saturating_sub(9) {
                shift.kit.click(&shift.player, slot);
            }
            let items = shift.kit.view(&shift.player).menu().into_iter().flatten().flatten();
            assert!(items.map(|item| tooltip(&shift.player, item)).all(|text| !text.contains('{')));
        }
        assert!(!shift.was_told("{"));
    }
}

#[test]
fn an_owner_can_move_and_hide_buttons_and_a_short_grid_turns_pages() {
    let layout = "[pages.main]\ngrid = [[10, 11, 12, 13, 14]]\nbuttons.pets.slot = 1\nbuttons.skins.slot = -1";
    let mut shift = Shift::in_kit(kit("").file("menus/pickaxe.toml", layout).start().unwrap());
    shift.browse(&[]);
    assert_eq!((shift.slot("Pets"), shift.slot("Efficiency")), (1, 10));
    assert!(shift.find("Skins").is_none() && shift.find("Previous").is_none());
    shift.browse(&["Next page", "Next page"]);
    assert!(shift.slot("Nuke") == 13 && shift.find("Next page").is_none());
}

#[test]
fn the_hub_is_offered_the_pickaxe_and_its_right_click_obeys_the_setting() {
    let mut shift = Shift::new("").at_level(4);
    for is_on in [true, false] {
        let carried = shift.kit.module(|_: &mut Pickaxe, cx| {
            let exhibit = cx.exhibits().iter().find(|it| it.kind == ExhibitKind::Carried).cloned();
            cx.act(exhibit.as_ref()?.action.as_ref()?, Call::new(&shift.player)).ok()?;
            exhibit?.icon_for(&shift.player)
        });
        assert_eq!(tooltip(&shift.player, &carried.unwrap()), shift.pickaxe());
        assert_eq!(shift.kit.view(&shift.player).menu().is_some(), is_on);
        shift.browse(&["Settings", "Right-click menu", "Back", "Close"]);
    }
}

#[test]
fn without_the_permission_there_is_no_menu_and_an_open_one_is_deaf() {
    let mut shift = Shift::new("").funded("tokens", 100);
    shift.browse(&["Efficiency"]);
    shift.kit.deny("pickaxe.menu");
    shift.click("Buy 1");
    assert_eq!(shift.balances(), (0, 100));
    shift.command("mine leave");
    let bea = shift.kit.join("Bea");
    shift.kit.command(&bea, "mine");
    shift.player = bea;
    shift.right_click(0);
    assert!(shift.kit.view(&shift.player).menu().is_none());
}
