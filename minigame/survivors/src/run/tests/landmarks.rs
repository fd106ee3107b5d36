use super::*;
use crate::drops::Loot;
use crate::world::Tier;

#[test]
fn a_chest_charges_what_it_shows_and_offers_weak_passives() {
    let mut game = Game::quiet(&["rewards.luck-spread = 0"]);
    let chest = game.find(Structure::Chest);
    game.command("cheat emeralds 49");
    game.click(chest);
    assert!(game.reads("for 50 emeralds") && game.was_told("1 more emeralds"));
    game.command("cheat emeralds 11");
    game.click(chest);
    game.kit.tick(1);
    assert_eq!(game.survivor().emeralds, 10);
    let options = game.run(|run, _| run.who.rewards.offer.as_ref().unwrap().options().to_vec());
    let is_weak = |reward: &Reward| {
        matches!(reward, Reward::Equipment(Equipment::Passive(_), _, Origin::Chest))
    };
    assert_eq!(options.iter().filter(|reward| is_weak(reward)).count(), 3);
    assert_eq!(game.run(|run, _| run.field.landmarks.click(chest)), None);

    game.take_first_reward();
    let shrine = game.find(Structure::Shrine);
    game.click(shrine);
    assert!(game.reads("for 37 emeralds"));
}

#[test]
fn a_shrine_stays_goes_or_gives_nothing() {
    for (keep, spend, expected) in
        [(1, 0, (true, true)), (0, 1, (true, false)), (0, 0, (false, true))]
    {
        let chances =
            format!("structures.shrine = {{ keep-chance = {keep}, spend-chance = {spend} }}");
        let mut game = Game::quiet(&[&chances]);
        let shrine = game.find(Structure::Shrine);
        game.command("cheat emeralds 25");
        game.click(shrine);
        game.kit.tick(1);
        assert_eq!((game.view().dialog().is_some(), game.reads("Try your luck")), expected);
        assert_eq!(game.survivor().emeralds, 0);
    }
}

#[test]
fn nothing_is_sold_or_claimed_while_a_boss_is_about() {
    let mut game = Game::quiet(&[IMMORTAL, UNARMED]);
    game.command("cheat emeralds 500");
    game.summon_the_scorpion();
    let point = game.run(|run, _| run.field.land.points().next().unwrap());
    for site in [game.find(Structure::Chest), game.find(Structure::Shrine), point] {
        game.click(site);
        assert!(!game.run(|run, _| run.field.landmarks.is_spent(site)));
    }
    assert!(game.was_told("Not while a boss") && game.survivor().emeralds == 500);
}

#[test]
fn a_loot_chest_gives_a_passive_with_its_luck_and_fifteen_shards() {
    for (tier, rarity) in [(Tier::Rare, "Common"), (Tier::Legendary, "Uncommon")] {
        let mut game = Game::quiet(&[NO_LEVELS, "rewards.luck-spread = 0\nplayer.luck = 10"]);
        let chest = game.find(Structure::LootChest(tier));
        game.click(chest);
        game.walk_to(chest.place());
        game.kit.tick(30);
        assert!(game.was_told(&format!("· {rarity} · New!")));
        assert!((15.0..16.0).contains(&game.survivor().experience.points));
    }
}

#[test]
fn weapons_break_a_vase_for_five_shards_and_it_stays_broken() {
    let mut game = Game::enter(builder(&[NO_WAVES, NO_LEVELS].concat()), "Endless", "Mystic");
    game.kit.tick(60);
    let vase = game.find(Structure::Vase);
    for _ in 0..2 {
        game.walk_to(vase.place() + 2.0);
        game.kit.tick(60);
        assert_eq!(
            (game.survivor().experience.points, game.bar(1)),
            (5.0, "Sacrifices 0/100".into())
        );
        assert_eq!(game.view().sidebar()[2], "Enemies: 0");
        game.walk_to(vase.place() + 500.0);
        game.kit.tick(1);
    }
}

#[test]
fn a_fifth_of_vases_hold_a_magnet_and_three_in_twenty_a_chicken() {
    let mut game = Game::enter(builder(NO_WAVES), "Endless", "Mystic");
    let vase = game.find(Structure::Vase);
    let spills: Vec<[bool; 2]> = game.run(|run, cx| {
        let spill = |_| {
            crate::field::deaths::break_vase(cx.stage(), run.field, vase);
            let loot = run.field.pickups.take_all(cx.stage());
            [Loot::Magnet, Loot::Chicken].map(|kind| loot.contains(&(kind, 1)))
        };
        (0..10_000).map(spill).collect()
    });
    // The two are rolled apart, so 3 in 100 hold both.
    for (spill, chance) in [([true, false], 0.17), ([false, true], 0.12), ([true, true], 0.03)] {
        let share = spills.iter().filter(|&&other| other == spill).count() as f64 / 10_000.0;
        assert!((share - chance).abs() < 0.012, "{spill:?}: {share}");
    }
}

#[test]
fn the_blood_altar_takes_three_shares_of_health_and_never_too_much() {
    let mut game = Game::quiet(&[NO_LEVELS, "player.health = 100"]);
    game.go_to_world(2);
    game.command("sacrifice");
    assert!(game.was_told("no blood altar"));
    let altar = game.find(Structure::BloodAltar);
    game.click(altar);
    assert!(game.health() == 75.0 && game.reads("Give 50%"));
    (0..2).for_each(|_| game.command("sacrifice"));
    assert!(game.health() == 37.5 && game.was_told("too little health"));
    game.run(|run, _| run.who.survivor.vitals.heal(42.5));
    game.command("sacrifice");
    game.kit.tick(60);
    assert_eq!((game.health(), game.survivor().experience.points), (20.0, 250.0 + 375.0 + 600.0));
    assert!(!game.reads("Blood altar"));
}

#[test]
fn a_magnet_shrine_draws_in_every_shard_for_fifteen_seconds() {
    let mut game = Game::quiet(&[NO_LEVELS]);
    let shrine = game.find(Structure::MagnetShrine);
    game.walk_to(shrine.place());
    game.until(2, |game| game.run(|run, _| run.who.magnet_ticks > 0));
    for (wait, total) in [(200, 1.0), (0, 1.0)] {
        game.kit.tick(wait);
        game.run(|run, cx| run.field.drop_loot(cx.stage(), Loot::Shard, 1, shrine.place() + 70.0));
        game.kit.tick(101);
        assert_eq!(game.survivor().experience.points, total);
    }
    assert!(game.run(|run, _| run.field.landmarks.sites().all(|site| site != shrine)));
}

#[test]
fn a_pile_of_magnets_or_of_bombs_is_worth_all_of_them() {
    let mut game = Game::quiet(&[NO_LEVELS, UNARMED]);
    for magnets in [3, 1] {
        game.run(|run, cx| loot::pick_up(cx, run.field, run.who, Loot::Magnet, magnets));
        assert_eq!(game.run(|run, _| run.who.magnet_ticks), 45 * 20);
    }

    let pile = |game: &mut Game| {
        game.run(|run, _| run.field.pickups.iter().find(|&(loot, _)| loot == Loot::Bomb))
    };
    game.run(|run, cx| {
        run.field.drop_loot(cx.stage(), Loot::Bomb, 3, run.who.movement.feet.xz() + 10.0)
    });
    for kills in 1..=3 {
        let (_, at) = pile(&mut game).unwrap();
        game.spawn(EnemyKind::Slime, DVec2::X * 60.0);
        game.walk_to(at.xz());
        game.kit.tick(40);
        assert_eq!(game.survivor().kills, kills);
    }
    assert_eq!(pile(&mut game), None);
}

#[test]
fn a_time_shrine_stops_the_match_for_ten_seconds() {
    let mut game = Game::quiet(&[]);
    game.go_to_world(3);
    let shrine = game.find(Structure::TimeShrine);
    game.walk_to(shrine.place());
    game.kit.tick(1);
    game.spawn(EnemyKind::Slime, DVec2::X * 2.0);
    let stopped = game.state();
    game.kit.tick(199);
    assert_eq!(game.state(), stopped);
    assert!(game.saw_title("still\n10 s") && game.saw_title("still\n1 s"));
    game.kit.tick(1);
    assert_eq!(game.run(|run, _| (run.field.clock, run.who.survivor.kills)), (stopped.0 + 1, 1));
}
