use vestibule_api::{block, entity};

use super::*;
use crate::drops::Loot;

/// At wave level 10 an enemy has 15 health, and its touch takes 4.
fn at_wave_ten(config: &[&str]) -> Game {
    let rules = "player.health = 100\nenemies.artillery.distance = 20\n\
        enemies.sentinel = { range = 24, damage = 1 }\n";
    let mut game = Game::quiet(&[&[rules], config].concat());
    game.run(|run, _| run.field.clock = 360 * 20);
    game
}

/// The ticks until the player is hurt, and by how much.
fn next_wound(game: &mut Game) -> (u32, f64) {
    let before = game.health();
    (game.until(20, |game| game.health() < before), before - game.health())
}

#[test]
fn a_volatile_blows_up_thirty_ticks_after_it_comes_near() {
    let mut game = at_wave_ten(&[UNARMED]);
    game.spawn(EnemyKind::Volatile, DVec2::X * 2.5);
    assert_eq!(next_wound(&mut game), (1 + 30, 6.0));
    assert_eq!((game.mobs(entity!("creeper")), game.survivor().kills), (0, 0));

    game.spawn(EnemyKind::Volatile, DVec2::X * 2.5);
    game.kit.tick(20);
    game.step(DVec2::NEG_X * 2.0);
    game.kit.tick(20);
    assert_eq!((game.mobs(entity!("creeper")), game.health()), (0, 94.0));
}

#[test]
fn artillery_holds_off_and_its_shells_land_where_they_were_marked() {
    let mut game = at_wave_ten(&[UNARMED]);
    game.spawn(EnemyKind::Artillery, DVec2::X * 25.0);
    assert_eq!([next_wound(&mut game), next_wound(&mut game)], [(1 + 40, 4.0), (80, 4.0)]);
    let (health, gap) = game.run(|run, _| {
        let gun = &run.field.horde.enemies[0];
        (gun.health(), gun.body.place().distance(run.who.movement.feet.xz()))
    });
    assert_eq!((health, gap.round()), (7.5, 20.0));

    game.kit.tick(50);
    game.step(DVec2::Y * 3.5);
    game.kit.tick(40);
    assert_eq!(game.health(), 92.0);
}

#[test]
fn a_laser_follows_the_player_until_its_last_ten_ticks() {
    for (dodge_after, health) in [(28, 96.0), (32, 100.0)] {
        let mut game = at_wave_ten(&[UNARMED]);
        game.spawn(EnemyKind::Sentinel, DVec2::X * 20.0);
        game.kit.tick(dodge_after);
        let colour =
            if health < 100.0 { block!("yellow_concrete") } else { block!("red_concrete") };
        assert_eq!(game.displays(|shape| *shape == Shape::Block(colour)), 1);
        game.step(DVec2::Y * 2.0);
        game.kit.tick(41 - dodge_after);
        assert_eq!(game.health(), health);
    }
}

#[test]
fn a_bomb_takes_a_laser_s_line_with_it_and_pools_the_loot() {
    let mut game = at_wave_ten(&[NO_LEVELS]);
    game.spawn(EnemyKind::Sentinel, DVec2::X * 20.0);
    (0..4).for_each(|_| game.spawn(EnemyKind::Slime, DVec2::Y * 80.0));
    game.kit.tick(5);
    game.run(|run, cx| loot::pick_up(cx, run.field, run.who, Loot::Bomb, 1));
    assert_eq!(game.displays(|shape| matches!(shape, Shape::Block(_) | Shape::Mob(_))), 0);
    game.kit.tick(20);
    assert_eq!([game.bar(0), game.bar(1)], ["Level 1 -- 5/1000000", "Sacrifices 5/100"]);
    assert_eq!(game.view().sidebar()[3], "Emeralds: 1000");
}

#[test]
fn a_second_wind_heals_clears_the_field_and_protects_for_sixty_ticks() {
    let ghosts = "ghost-army = { delay-seconds = 1, blocks-per-second = 60 }\n";
    let mut game = Game::upgraded(&[(Track::ExtraLives, 1)], &[NO_LEVELS, ghosts]);
    game.spawn(EnemyKind::Slime, DVec2::X * 100.0);
    game.until(10, |game| game.saw_title("Second Wind"));
    assert_eq!((game.health(), game.mobs(entity!("slime"))), (10.0, 0));
    assert_eq!(game.until(10, |game| game.saw_title("Slain by: Ghost Army")), 60);
}

#[test]
fn the_waves_of_the_second_hour_stay_finite_and_under_four_hundred_entities() {
    let mut game =
        Game::start("Duelist", &["waves.interval-seconds = 1\nghost-army.delay-seconds = 1"]);
    game.run(|run, _| run.who.survivor.immortal = true);
    let (mut most, mut heading) = (0, DVec2::X * 0.28);
    for second in 0..240 {
        game.run(|run, cx| {
            run.field.clock += 30 * 20;
            run.who.gain_xp(cx, &run.field.config, 100);
        });
        // The last world lasts long enough for most of the ghost army to gather.
        if second < 80 && second % 10 == 9 {
            game.go_to_world(2 + second / 10);
        }
        if second % 2 == 0 {
            let whip = Equipment::Weapon(crate::weapon::Weapon::Whip);
            game.run(|run, _| run.who.survivor.acquire(whip, Rarity::Common, &run.field.config));
        }
        for _ in 0..20 {
            heading = DVec2::from_angle(0.01).rotate(heading);
            game.step(heading);
            game.kit.tick(1);
            game.take_first_reward();
            most = most.max(game.kit.stage(&game.player).entities().len());
        }
    }
    assert!((250..400).contains(&most), "{most}");
    assert!(game.kit.stage(&game.player).entities().all(|(_, entity)| entity.position.is_finite()));
    assert!(
        game.run(|run, _| run.field.wave_level() > 200 && run.who.survivor.emeralds < u64::MAX)
    );
    assert!(game.saw_title("World 9") && game.survivor().experience.level > 50);
    assert!(game.run(|run, _| run.who.rewards.pending.len() < 5));
}
