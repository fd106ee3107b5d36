use vestibule_api::{Attribute, entity, sound};

use super::*;

/// One wave, of enemies that barely move and take a long time to kill.
const DUMMIES: &str = "waves.interval-seconds = 86400\nenemies.health.base = 998.4\n\
    enemies.acceleration = { base = 0, slope = 0 }\n";

/// Stands the first enemies at `offsets` from the player, who faces +z.
fn line_up(game: &mut Game, offsets: &[[f64; 2]]) {
    let feet = game.feet();
    game.kit.walk(&game.player, feet, 0.0);
    game.kit.tick(1);
    game.run(|run, _| {
        for (mob, &offset) in run.field.horde.enemies.iter_mut().zip(offsets) {
            mob.body.relocate(run.field.land.point(feet.xz() + DVec2::from(offset)));
        }
    });
}

/// To the hundredth.
fn damage_taken(game: &mut Game, count: usize) -> Vec<f64> {
    game.run(|run, _| {
        let taken = run.field.horde.enemies.iter().map(|mob| mob.max_health() - mob.health());
        taken.take(count).map(|taken| (taken * 100.0).round() / 100.0).collect()
    })
}

fn one_attack(class: &str, offsets: &[[f64; 2]]) -> (Game, Vec<f64>) {
    let reach = "weapons.scythe = { radius = 5, arc-degrees = 150, knockback = 2.5 }\n\
        weapons.censer.radius = 4\nweapons.whip.range = 12\nweapons.crossbow.aim-range = 14";
    let mut game = Game::start(class, &[DUMMIES, reach]);
    line_up(&mut game, offsets);
    game.kit.tick(25);
    let taken = damage_taken(&mut game, offsets.len());
    (game, taken)
}

#[test]
fn the_scythe_sweeps_what_is_in_front_and_throws_it_back() {
    let (mut game, taken) =
        one_attack("Reaper", &[[0.0, 4.0], [3.0, 2.0], [0.0, -3.0], [0.0, 8.0]]);
    assert_eq!(taken, [6.67, 6.67, 0.0, 0.0]);
    assert!(game.view().heard(sound!("entity.player.attack.sweep")));
    let ahead =
        game.run(|run, _| run.field.horde.enemies[0].body.place().y - run.who.movement.feet.z);
    assert!((ahead - 6.5).abs() < 0.01, "{ahead}");
}

#[test]
fn the_censer_burns_all_around_once_a_window() {
    let (game, taken) = one_attack("Mystic", &[[0.0, 2.0], [0.0, -4.0], [6.0, 0.0]]);
    assert_eq!(taken, [6.67, 6.67, 0.0]);
    assert!(game.view().heard(sound!("item.firecharge.use")));
}

#[test]
fn the_whip_bounces_twice() {
    let (game, taken) =
        one_attack("Duelist", &[[11.0, 0.0], [20.0, 0.0], [29.0, 0.0], [32.0, 0.0]]);
    assert_eq!(taken, [5.0, 5.0, 5.0, 0.0]);
    assert!(game.view().heard(sound!("entity.lightning_bolt.impact")));
}

#[test]
fn an_arrow_pierces_everything_for_thirty_blocks() {
    let offsets = [[-5.0, 0.0], [-17.0, 0.0], [-29.0, 0.0], [-35.0, 0.0], [7.0, 0.0]];
    let (game, taken) = one_attack("Marksman", &offsets);
    assert_eq!(taken, [6.67, 6.67, 6.67, 0.0, 0.0]);
    assert!(game.view().heard(sound!("item.crossbow.shoot")));
}

#[test]
fn attack_speed_and_critical_hits_are_real() {
    let dealt = |passive: Option<Passive>| {
        let mut game = Game::start("Duelist", &[DUMMIES, "weapons.whip.knockback = 0"]);
        passive.into_iter().cycle().take(4).for_each(|p| game.give(p, Rarity::Legendary));
        line_up(&mut game, &[[5.0, 0.0]]);
        game.kit.tick(300);
        damage_taken(&mut game, 1)[0]
    };
    let builds = [None, Some(Passive::AttackSpeed), Some(Passive::CriticalChance)];
    assert_eq!(builds.map(dealt), [50.0, 100.0, 100.0]);
}

#[test]
fn passives_reach_the_avatar() {
    let mut game = Game::start("Reaper", &[NO_WAVES, "player.passive-slots = 6"]);
    for passive in [
        Passive::ShadowStep,
        Passive::ShadowJump,
        Passive::ShadowGlide,
        Passive::HealthBoost,
        Passive::Shields,
    ] {
        game.give(passive, Rarity::Common);
    }
    game.kit.tick(1);
    let attributes = [
        Attribute::MovementSpeed,
        Attribute::JumpStrength,
        Attribute::Gravity,
        Attribute::MaxHealth,
    ];
    let values = game.avatar(|avatar| attributes.map(|attribute| avatar.attribute(attribute)));
    crate::testing::assert_near(values, [0.10667, 0.462, 0.072, 15.0]);
    assert_eq!(game.avatar(|avatar| avatar.inventory.offhand.clone()).unwrap().count, 6);
}

#[test]
fn a_touch_hurts_once_a_second_but_less_often_in_the_first_wave() {
    let mut game = Game::start("Reaper", &[DUMMIES, "weapons.scythe.knockback = 0"]);
    line_up(&mut game, &[[0.3, 0.0]]);
    game.kit.tick(60);
    assert_eq!(game.avatar(|avatar| avatar.health), 9.0);
    game.run(|run, _| run.field.clock = 72 * 20);
    game.kit.tick(60);
    assert_eq!(game.avatar(|avatar| avatar.health), 6.0);
}

#[test]
fn waves_come_every_nine_seconds_and_stragglers_come_back() {
    let mut game = Game::start("Mystic", &[UNARMED]);
    game.kit.tick(180);
    assert_eq!(game.mobs(entity!("slime")), 7);
    game.kit.tick(1);
    assert_eq!(game.mobs(entity!("slime")), 14);
    let far = DVec2::new(1000.0, 0.0);
    game.walk_to(far);
    game.kit.tick(20);
    assert!(game.run(|run, _| {
        run.field.horde.enemies.iter().all(|m| m.body.place().distance(far) <= 90.0)
    }));
}

#[test]
fn a_great_horde_stays_within_its_caps() {
    let horde = "waves.budget.base = 150\nwaves.interval-seconds = 1\n";
    let mut game = Game::start("Mystic", &[IMMORTAL, NO_LEVELS, horde]);
    let (mut enemies, mut entities) = (0, 0);
    for _ in 0..60 * 20 {
        game.kit.tick(1);
        let now = game.run(|run, cx| (run.field.horde.enemies.len(), cx.stage().entities().len()));
        (enemies, entities) = (enemies.max(now.0), entities.max(now.1));
    }
    assert_eq!(enemies, 200);
    assert!(entities < 400, "{entities}");
    assert!(
        game.run(|run, _| run.who.survivor.experience.points > f64::from(run.who.survivor.kills))
    );
}

#[test]
fn the_ghost_army_comes_when_its_countdown_ends_and_its_touch_kills() {
    let mut game = Game::start("Mystic", &[NO_WAVES, IMMORTAL]);
    game.kit.tick(300 * 20 - 1);
    assert_eq!((game.bar(2).as_str(), game.mobs(entity!("vex"))), ("Ghost army in 00:01", 0));
    game.kit.tick(2 + 60);
    assert_eq!((game.bar(2).as_str(), game.mobs(entity!("vex"))), ("The ghost army is here", 2));
    assert_eq!(game.view().sidebar()[2], "Enemies: 0");
    game.until(20, |game| game.saw_title("You died"));
}

#[test]
fn an_enemy_goes_for_the_nearest_participant_who_alone_is_hurt() {
    let mut game = Game::quiet(&[UNARMED]);
    let friend = game.kit.join("Bo");
    game.kit.world(&game.player, |run: &mut Run, cx| {
        run.party.push(Participant::new(friend.clone(), run.party[0].class, &run.field.config));
        cx.join(&friend, cx.world_of::<Run>(&game.player).unwrap()).unwrap();
    });
    let far = game.run(|run, _| run.field.land.point(DVec2::X * 30.0));
    game.kit.walk(&friend, far, 0.0);
    game.spawn(EnemyKind::Slime, DVec2::X * 25.0);
    game.until(10, |game| game.kit.stage(&friend).avatar(&friend).unwrap().health < 10.0);
    assert_eq!(game.health(), 10.0);
}
