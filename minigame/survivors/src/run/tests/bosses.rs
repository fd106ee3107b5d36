use vestibule_api::{block, entity, item};

use super::*;
use crate::drops::Loot;
use crate::meta::ECHOES;
use crate::world::{MIDDLE, Realm};

/// At wave level 10, where a boss has 150 health and its touch takes 8.
fn in_the_arena(tributes: u32, distance: f64, config: &[&str]) -> Game {
    let mut game = Game::quiet(&[&["player.health = 1000\n"], config].concat());
    game.run(|run, _| (run.field.clock, run.who.survivor.tributes) = (360 * 20, tributes));
    game.go_to_world(4);
    game.walk_to(MIDDLE + DVec2::X * distance);
    game
}

fn marks(game: &mut Game) -> usize {
    game.run(|run, _| run.field.horde.area_attacks.areas().count())
}

#[test]
fn a_scorpion_s_rarity_multiplies_its_strength_and_its_loot() {
    for (elite, nightmare, bar, times, echoes) in [
        (0, 0, "Scorpion 6/6", 1, 10..=15),
        (1, 0, "Elite Scorpion 24/24", 4, 15..=24),
        (0, 1, "Nightmare Scorpion 48/48", 8, 25..=35),
    ] {
        let chances = format!(
            "bosses.scorpion = {{ elite-chance = {elite}, nightmare-chance = {nightmare} }}"
        );
        let mut game = Game::quiet(&[IMMORTAL, NO_LEVELS, &chances]);
        game.summon_the_scorpion();
        assert_eq!(game.bar(1), bar);
        assert_eq!(game.first_enemy(|mob| mob.kind.contact_damage), f64::from(2 * times));
        game.until(60, |game| game.saw_title("World 2"));
        assert_eq!(game.view().sidebar()[3], format!("Emeralds: {}", 10 * times));
        assert_eq!(game.survivor().experience.points, f64::from(times + 15 * nightmare));
        assert_eq!(game.was_told("You found"), nightmare == 1);
        assert!(echoes.contains(&game.player.balance(ECHOES)));
    }
}

#[test]
fn a_challenge_leads_to_the_arena_and_endless_back_to_the_first_world() {
    for (mode, last) in [("Challenge", Realm::Arena), ("Endless", Realm::First)] {
        let config = [NO_WAVES, NO_LEVELS, NORMAL, IMMORTAL].concat();
        let mut game = Game::enter(builder(&config), mode, "Mystic");
        game.kit.tick(60);
        let realms = [(); 3].map(|()| {
            game.clear_the_world();
            game.run(|run, _| run.field.land.realm)
        });
        assert_eq!(realms, [Realm::Second, Realm::Third, last]);
        assert_eq!(game.view().action_bar().is_none(), last == Realm::Arena);
    }
}

#[test]
fn the_angel_sweeps_a_player_who_is_within_ten_blocks() {
    let mut game = in_the_arena(0, 9.9, &[UNARMED]);
    assert_eq!(game.bar(1), "Angel of Death 375/375");
    assert_eq!(game.until(6, |game| marks(game) == 1), 99);
    for glass in [
        block!("yellow_stained_glass"),
        block!("orange_stained_glass"),
        block!("red_stained_glass"),
    ] {
        assert_eq!(game.displays(|shape| *shape == Shape::Block(glass)), 12);
        game.kit.tick(if glass == block!("red_stained_glass") { 15 } else { 17 });
    }
    game.walk_to(MIDDLE + DVec2::X * 18.5);
    assert_eq!(game.health(), 1000.0);
    game.kit.tick(1);
    assert_eq!(
        (game.health(), game.displays(|shape| matches!(shape, Shape::Block(_)))),
        (992.0, 0)
    );
    assert_eq!(game.first_enemy(|mob| mob.body.place()), MIDDLE);
}

#[test]
fn from_ten_blocks_it_raises_three_pillars_along_the_player_s_way() {
    let mut game = in_the_arena(0, 10.0, &[UNARMED]);
    game.until(6, |game| marks(game) == 3);
    assert_eq!(game.until(3, |game| game.health() == 994.0), 40);

    game.until(6, |game| {
        game.step(DVec2::X * 0.5);
        marks(game) == 3
    });
    game.run(|run, _| {
        let feet = run.who.movement.feet.xz();
        for (area, lead) in run.field.horde.area_attacks.areas().zip([12.0, 24.0, 36.0]) {
            let covers = |beyond| area.covers(feet + DVec2::X * (0.5 * (lead - 1.0) + beyond), 0.0);
            assert_eq!([-4.4, 4.9, 5.6].map(covers), [true, true, false]);
        }
    });
}

#[test]
fn tributes_bring_haste_then_minions_then_orbs() {
    let powers = [0, 1, 2, 3].map(|tributes| {
        let mut game = in_the_arena(tributes, 30.0, &[UNARMED]);
        let first_attack = game.until(6, |game| marks(game) > 0) + 1;
        game.kit.tick(300 - first_attack);
        let orbs = game.displays(|shape| *shape == Shape::Item(item!("ender_eye").into()));
        let orb_damage =
            game.run(|run, _| run.who.tally.taken.contains_key(&crate::enemy::Attacker::DeathOrb));
        (first_attack, game.mobs(entity!("creeper")), game.mobs(entity!("vex")), orbs, orb_damage)
    });
    let expected =
        [(100, 0, 0, 0, false), (50, 0, 0, 0, false), (50, 2, 1, 0, false), (50, 2, 1, 2, true)];
    assert_eq!(powers, expected);
}

#[test]
fn a_bomb_kills_its_minions_and_spares_the_angel_and_its_orbs() {
    let mut game = in_the_arena(3, 30.0, &[UNARMED]);
    game.kit.tick(300);
    game.run(|run, cx| {
        let horde = &run.field.horde;
        assert_eq!((horde.enemies[3].max_health(), horde.orbs[0].kind), (75.0, 4.0));
        loot::pick_up(cx, run.field, run.who, Loot::Bomb, 1);
        assert_eq!((run.field.horde.enemies.len(), run.field.horde.orbs.len()), (1, 2));
    });
}

#[test]
fn slaying_it_wins_pays_and_ranks_unless_a_cheat_was_used() {
    for cheats in [false, true] {
        let mut game = in_the_arena(2, 3.0, &["weapons.censer.damage = 400"]);
        if cheats {
            game.command("cheat emeralds 1");
        }
        game.until(5, |game| game.is_over());
        assert!(game.was_told("Victory! Kills: 1"));
        assert_eq!(game.was_told("number 1 in Challenge · Medium"), !cheats);
        game.command("top");
        assert_eq!(game.dialog().contains("1. Admin 06:00"), !cheats);
        game.kit.crash();
        assert_eq!(game.kit.join("Admin").balance(ECHOES), 225);
    }
}
