use vestibule_api::item;

use super::*;
use crate::meta::ECHOES;

fn level_up(game: &mut Game) -> Vec<String> {
    game.gain_xp(100);
    game.kit.tick(1);
    game.view().buttons()
}

#[test]
fn a_ban_replaces_an_option_for_the_rest_of_the_match() {
    let mut game = Game::upgraded(&[(Track::BanTokens, 1)], &[]);
    let before = level_up(&mut game);
    assert_eq!(
        before[3..],
        before[..3].iter().map(|name| format!("Ban {name}")).collect::<Vec<_>>()
    );
    game.press(&before[3]);
    let after = game.view().buttons();
    assert_eq!((after.len(), &after[..2]), (3, &before[1..3]));
    for _ in 0..10 {
        assert!(!game.view().buttons().contains(&before[0]));
        game.take_first_reward();
        level_up(&mut game);
    }
}

#[test]
fn a_reroll_deals_again_while_there_are_tokens() {
    let mut game = Game::upgraded(&[(Track::RerollTokens, 2)], &[]);
    let before = level_up(&mut game);
    game.press("Reroll (2)");
    assert_ne!(game.view().buttons()[..3], before[..3]);
    game.press("Reroll (1)");
    assert_eq!(game.view().buttons().len(), 3);
}

#[test]
fn the_reveal_runs_its_course_or_is_skipped() {
    let mut game = Game::quiet(&["rewards.reveal = true"]);
    game.command("skip");
    assert!(game.was_told("no animation") && level_up(&mut game).is_empty());
    assert_eq!(game.until(3, |game| game.view().dialog().is_some()), 40);
    game.take_first_reward();
    assert!(level_up(&mut game).is_empty());
    game.command("skip");
    assert_eq!(game.view().buttons().len(), 3);
}

#[test]
fn the_shrine_s_upgrades_reach_the_match_and_slots_open_at_once() {
    let mut game = Game::upgraded(&[(Track::Hp, 4), (Track::Luck, 1), (Track::Speed, 2)], &[]);
    let stats = game.survivor().stats;
    crate::testing::assert_near([stats.max_health, stats.luck, stats.speed], [18.0, 2.0, 1.1]);
    game.player.update(|ledger| ledger.deposit(ECHOES, 120)).unwrap();
    game.command("meta upgrade weaponslots");
    game.kit.tick(1);
    assert_eq!(game.avatar(|avatar| avatar.inventory.hotbar[1].clone()), None);
}

#[test]
fn passives_are_worn_and_health_floats_overhead() {
    let mut game = Game::quiet(&[]);
    assert!(game.reads("❤ 10/10") && !game.reads("⛨"));
    game.give(Passive::Shields, Rarity::Common);
    game.give(Passive::ShadowStep, Rarity::Common);
    game.go_to_world(2);
    assert!(game.reads("❤ 10/10 ⛨ 6"));
    let armor = game.avatar(|avatar| avatar.inventory.armor.clone().map(|piece| Some(piece?.kind)));
    assert_eq!(
        armor,
        [None, Some(item!("diamond_chestplate")), None, Some(item!("netherite_boots"))]
    );
}
