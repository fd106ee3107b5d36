use super::*;
use crate::equipment::Stats;
use crate::meta::ECHOES;
use crate::testing::assert_near;
use crate::weapon::Weapon;
use crate::world::Point;

fn claim(game: &mut Game, point: Point) -> Survivor {
    game.run(|run, cx| crate::run::point::claim(cx, run.field, run.who, point));
    game.survivor()
}

#[test]
fn a_point_is_on_the_compass_until_it_is_claimed_and_its_tribute_travels() {
    let mut game = Game::quiet(&[]);
    let is_tribute = |site: &Site| site.structure == Structure::Point(Point::Tribute);
    let tribute = game.run(|run, _| run.field.land.points().find(is_tribute).unwrap());
    assert!(game.view().action_bar().unwrap().contains('♛'));
    game.click(tribute);
    game.walk_to(DVec2::ZERO);
    game.kit.tick(3);
    assert!(!game.view().action_bar().unwrap().contains('♛'));
    game.go_to_world(2);
    game.kit.tick(3);
    assert!(game.view().action_bar().unwrap().contains('♛'));
    assert_eq!(game.survivor().tributes, 1);
}

#[test]
fn the_cache_the_life_the_geyser_and_the_feast() {
    let mut game = Game::quiet(&[NO_LEVELS]);
    claim(&mut game, Point::EchoCache);
    assert_eq!(game.player.balance(ECHOES), 50);
    assert_eq!(claim(&mut game, Point::OneUp).perks.lives, 1);
    assert_eq!(claim(&mut game, Point::Geyser).experience.points, 500.0);
    game.give(Passive::Shields, Rarity::Common);
    game.run(|run, _| run.who.survivor.vitals.drain(7.0));
    let vitals = claim(&mut game, Point::Feast).vitals;
    assert_near([vitals.health(), vitals.shields()], [10.0, 11.0]);
}

#[test]
fn shards_and_lost_passives_take_no_slot() {
    let charms = |point| {
        let mut game = Game::quiet(&[]);
        game.give(Passive::Dodge, Rarity::Common);
        let loadout = (0..200).map(|_| claim(&mut game, point).loadout).last().unwrap();
        assert_eq!(loadout.pieces().count(), 2);
        loadout.charms().collect::<Vec<_>>()
    };
    let sealed = [Passive::EbonyHeart, Passive::Luck, Passive::ShadowJump, Passive::ShadowStep];
    assert_eq!(charms(Point::SealedShard), sealed);
    let lost = charms(Point::LostPassive);
    assert!(
        lost.len() == 13
            && lost.contains(&Passive::TwilightCoin)
            && !lost.contains(&Passive::Dodge)
    );
}

#[test]
fn each_arcane_shard_adds_a_tenth_to_one_of_three_stats() {
    let mut game = Game::quiet(&["weapons.censer.radius = 4"]);
    let Stats { area, attack_speed, critical_chance, .. } =
        (0..15).map(|_| claim(&mut game, Point::ArcaneShard).stats).last().unwrap();
    assert!(area > 1.0 && attack_speed > 1.0 && critical_chance > 0.0);
    assert_near([area + attack_speed + critical_chance], [2.0 + 1.5]);
    game.spawn(EnemyKind::Artillery, DVec2::X * 4.0 * area);
    game.kit.tick(1);
    assert_eq!(game.survivor().kills, 1);
}

#[test]
fn stones_give_five_levels() {
    let mut game = Game::quiet(&[]);
    let censer =
        claim(&mut game, Point::WeaponStone).loadout.piece(Equipment::Weapon(Weapon::Censer));
    assert_near([censer.level.into(), censer.power], [6.0, 6.67 * 1.2_f64.powi(5)]);
    claim(&mut game, Point::PassiveStone);
    assert!(game.was_told("nothing for it to improve"));
    game.give(Passive::Luck, Rarity::Common);
    assert_eq!(claim(&mut game, Point::PassiveStone).stats.luck, 1.0 + 15.0);
}

#[test]
fn the_banner_reaches_forty_blocks_and_the_bomb_any_distance() {
    let mut game = Game::quiet(&[]);
    [39.0, 41.0].into_iter().for_each(|far| game.spawn(EnemyKind::Slime, DVec2::X * far));
    assert_eq!([Point::Banner, Point::Bomb].map(|point| claim(&mut game, point).kills), [1, 2]);
}
