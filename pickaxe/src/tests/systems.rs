use vestibule_api::{Input, Shape, entity, item};

use super::{Shift, assert_has, stone_pit, sure};
use crate::rules::{Crystal, Enchant, Progress};

fn miner(level: u32, config: &str) -> Shift {
    let steady = "progression.base-requirement = 1e9\n";
    Shift::new(&(stone_pit(9, 5) + steady + config)).at_level(level)
}

fn sapphire(tier: usize) -> Crystal {
    Crystal { kind: "sapphire".into(), tier }
}

/// One source of experience from each system, in round numbers.
const BOOSTS: &str = "
    enchants.exp_boost.value.first = 100
    skins = [{ id = 'copper', level = 1, material = 'iron_pickaxe', model = 'mace', bonus.pickaxe-exp = 120 }]
    crystals = { chance = 0, tiers = [40] }
    pets.kinds = [{ id = 'wisp', level = 1, mob = 'allay', icon = 'egg', bonus.pickaxe-exp = 600 }]
    [[skill-tree.branches]]
    id = 'miner'
    icon = 'book'
    skills = [{ id = 'apprentice', icon = 'book', cost = 1, ranks = 1, bonus.pickaxe-exp = 400 }]";

fn boosted(config: &str) -> Shift {
    let mut shift = miner(10, &format!("{config}\n{BOOSTS}")).with(Enchant::ExpBoost, 1);
    shift.seed(|progress| {
        (progress.skin, progress.pets.active) = (Some("copper".into()), Some("wisp".into()));
        progress.crystals.set.push(sapphire(1));
        progress.skills.insert("apprentice".into(), 1);
    });
    shift.mine(1);
    shift
}

#[test]
fn experience_is_multiplied_by_exp_boost_the_stat_the_tree_and_the_pet() {
    let mut shift = boosted("");
    assert_eq!(shift.progress().1, 10 * 2 * 3 * 5 * 7);
    shift.browse(&["Stats"]);
    let sources =
        "×210\nEnchants: +100%\nSkin: +120%\nCrystals: +80%\nSkill tree: +400%\nPet: +600%";
    assert_has(&shift.tile("Pickaxe experience"), sources);
}

#[test]
fn a_system_that_is_off_has_no_effect() {
    let left = [
        ("enchants", 1050),
        ("skins", 1260),
        ("crystals", 1540),
        ("skill-tree", 420),
        ("pets", 300),
    ];
    for (system, experience) in left {
        assert_eq!(
            boosted(&format!("systems.{system} = false")).progress().1,
            experience,
            "{system}"
        );
    }
    let mut shift = miner(60, "systems = { armour = false, abilities = false, settings = false }");
    let stored =
        r#"{"level":60,"settings":{"auto-sell":false},"armour":{"worn":{"boots":"magnate"}}}"#;
    shift.seed(|progress| *progress = vestibule_api::serde_json::from_str(stored).unwrap());
    shift.kit.input(&shift.player, Input::Drop);
    shift.mine(50);
    assert_eq!(shift.balances(), (100, 50));
    assert_eq!(shift.kit.view(&shift.player).bars().len(), 1);
}

#[test]
fn a_level_up_says_what_it_unlocked_and_the_sidebar_what_comes_next() {
    let mut shift = Shift::new("progression.experience-per-block = 900");
    shift.mine(1);
    for unlock in ["Fortune enchant", "Exp Boost enchant", "Tier 2 mine"] {
        assert!(shift.was_told(&format!("Unlocked: {unlock}")), "{unlock}");
    }
    let view = shift.kit.view(&shift.player);
    assert_eq!(view.titles(), ["Level 3\nSkill points: +2"]);
    assert_has(&view.sidebar().join("\n"), "At level 4:\nSpeed enchant");
}

#[test]
fn a_skin_changes_material_model_and_name_and_it_is_still_the_pickaxe() {
    let mut shift = miner(40, "");
    shift.browse(&["Skins", "Starfall", "Obsidian Fang"]);
    let held = shift.kit.stage(&shift.player).avatars()[0].inventory.hotbar[0].clone().unwrap();
    assert_eq!((held.kind, held.model), (item!("netherite_pickaxe"), Some(held.kind)));
    assert!(shift.pickaxe().starts_with("Obsidian Fang • Lv. 40\n"));
    shift.mine(1);
    shift.kit.hold(&shift.player, 3);
    shift.mine(1);
    assert!(shift.progress().2 == 1 && shift.was_told("Only your pickaxe"));
    shift.click("Obsidian Fang\n");
    assert!(shift.pickaxe().starts_with("⛏ Pickaxe"));
}

#[test]
fn crystals_are_found_once_there_is_a_slot_and_crystal_finder_finds_better_ones() {
    let tiers = |mut shift: Shift| {
        shift.mine(1);
        Vec::from_iter(shift.player.record::<Progress>().crystals.loose().map(|(it, _)| it.tier))
    };
    assert_eq!(tiers(miner(7, "crystals.chance = 100")), [0; 0]);
    assert_eq!(tiers(miner(8, "crystals.chance = 100")), [1]);
    let finder = sure(Enchant::CrystalFinder, 100.0) + "crystals.chance = 0";
    assert_eq!(tiers(miner(8, &finder).with(Enchant::CrystalFinder, 1)), [5]);
}

#[test]
fn three_crystals_fuse_and_only_open_slots_take_one() {
    let mut shift = miner(8, "");
    shift.seed(|progress| progress.crystals.add(&sapphire(1), 11));
    shift.browse(&["Crystals"]);
    shift.kit.right_click(&shift.player, shift.slot("Sapphire (tier 1)"));
    assert_has(&shift.tile("Sapphire (tier 1)"), "You have 8");
    shift.kit.shift_click(&shift.player, shift.slot("Sapphire (tier 1)"), true);
    shift.kit.right_click(&shift.player, shift.slot("Sapphire (tier 1)"));
    assert!(shift.was_told("It takes 3 alike"));

    shift.click("Sapphire (tier 2)");
    shift.click("Sapphire (tier 1)");
    assert!(shift.was_told("no free crystal slot"));
    assert_has(&shift.tile("Sapphire (tier 2)"), "+4% Pickaxe experience\n\nClick to take it out");
    shift.click("Sapphire (tier 2)");
    assert_has(&shift.tile("Sapphire (tier 2)"), "You have 3");
}

#[test]
fn the_drop_key_uses_the_favourite_ability_and_no_reconnection_shortens_its_cooldown() {
    let mut shift = miner(30, "");
    shift.browse(&["Abilities", "Gold Rush"]);
    let press = |shift: &mut Shift| shift.kit.input(&shift.player, Input::Drop);
    press(&mut shift);
    press(&mut shift);
    assert!(shift.was_told("Gold Rush is still in use"));
    shift.kit.tick(20 * 20 - 1);
    assert_eq!(shift.kit.view(&shift.player).bars()[1].0, "Gold Rush • 1 s");
    shift.mine(1);
    shift.kit.tick(1);
    shift.mine(1);
    assert_eq!(shift.balances(), (4 + 2, 2 + 1));

    press(&mut shift);
    shift.kit.quit(&shift.player);
    shift.kit.tick(20 * 300);
    let mut shift = Shift::in_kit(shift.kit);
    press(&mut shift);
    assert!(shift.was_told("Frenzy is ready in 135 s"));
    shift.kit.tick(20 * 135);
    assert!(shift.kit.view(&shift.player).sidebar().contains(&"Frenzy: press the drop key".into()));
}

#[test]
fn skills_need_points_and_prerequisites_and_a_reset_gives_the_points_back() {
    let mut shift = miner(5, "");
    shift.browse(&["Skill tree", "Steady Hands"]);
    assert!(shift.was_told("Learn this first: Apprentice"));
    shift.browse(&["Skill tree", "Apprentice", "Steady Hands", "Steady Hands", "Reset"]);
    assert!(shift.was_told("still needed: 1"));
    assert_has(&shift.tile("The Miner"), "Points to spend: 1");
    shift.kit.shift_click(&shift.player, shift.slot("Reset"), false);
    assert_has(&shift.tile("The Miner"), "Points to spend: 4");

    let mut shift = shift.at_level(50);
    (0..6).for_each(|_| shift.click("Apprentice"));
    assert_has(&shift.tile("Apprentice"), "Rank 5/5");
    assert_has(&shift.tile("The Miner"), "Points to spend: 44");
}

#[test]
fn one_pet_is_out_at_a_time_and_levels_as_its_owner_mines() {
    let mut shift = miner(20, "pets.blocks-per-level = 2");
    let out = |shift: &mut Shift| {
        shift.kit.tick(10);
        let entities = shift.kit.stage(&shift.player).entities().map(|(_, it)| it.appearance());
        let name = |name: &Option<_>| shift.player.read(name.clone().unwrap()).to_string();
        entities.map(|it| (it.shape.clone(), name(&it.name))).collect::<Vec<_>>()
    };
    shift.browse(&["Pets", "Digby", "Wisp"]);
    shift.mine(8);
    assert!(shift.was_told("Wisp has reached level 3"));
    assert_eq!(out(&mut shift), [(Shape::Mob(entity!("allay")), "Wisp Lv. 3".to_owned())]);
    shift.click("Wisp");
    assert_eq!((out(&mut shift), shift.find("Digby Lv. 1").is_some()), (vec![], true));
}

#[test]
fn armour_is_bought_once_worn_in_the_mine_and_better_as_a_set() {
    let set = "armour = [{ id = 'foreman', level = 2, piece-price = 100, piece-bonus.token-gain = 10, \
        set-bonus.token-gain = 60, items = ['iron_helmet', 'iron_chestplate', 'iron_leggings', 'iron_boots'] }]";
    let mut shift = miner(2, set).funded("money", 400);
    shift.browse(&[
        "Armour",
        "Foreman Helmet",
        "Foreman Chestplate",
        "Foreman Leggings",
        "Foreman Boots",
    ]);
    assert_eq!(shift.balances(), (0, 0));
    shift.mine(10);
    shift.click("Foreman Helmet");
    shift.mine(10);
    let worn =
        shift.stage(|stage| stage.avatars()[0].inventory.armor.clone().map(|it| Some(it?.kind)));
    assert_eq!((worn[0], worn[3]), (None, Some(item!("iron_boots"))));
    shift.click("Foreman Helmet");
    assert_eq!(shift.balances(), (40, 20 + 13));
}
