use vestibule_api::{entity, sound};
use vestibule_combat::Intent;

use super::*;

const WALKING_SPEED: f64 = 4.3 / 20.0;

fn each_class_with_seeds(seeds: u64) -> impl Iterator<Item = (&'static str, u64)> {
    CLASSES.into_iter().flat_map(move |class| (0..seeds).map(move |seed| (class, seed)))
}

impl Game {
    fn click_the_nearest_portal(&mut self) {
        let portal = self.run(|run, _| run.field.landmarks.nearest_portals[0]);
        self.click(portal);
    }

    pub(super) fn summon_the_scorpion(&mut self) {
        self.run(|run, _| run.field.portal.sacrifices = run.field.portal.required);
        self.click_the_nearest_portal();
        assert_eq!(self.until(6, |game| game.mobs(entity!("spider")) == 1), 100);
    }

    pub(super) fn clear_the_world(&mut self) {
        self.summon_the_scorpion();
        self.until(30, |game| game.bar(1) == "World cleared");
        self.kit.tick(80);
    }

    fn walk_to_an_hourglass(&mut self) -> DVec2 {
        let site =
            self.run(|run, _| run.field.land.sites(Structure::Hourglass, DVec2::ZERO, 512).next());
        let place = site.unwrap().place() + 4.0;
        self.walk_to(place);
        self.kit.tick(1);
        place
    }
}

#[test]
fn every_class_reaches_a_level_alive_by_standing_or_walking() {
    // In blocks and in radians, each tick: standing, going straight, and going round.
    let gaits = [(0.0, 0.0), (WALKING_SPEED, 0.0), (WALKING_SPEED, 0.03)];
    for (class, seed) in each_class_with_seeds(3) {
        for (speed, turn) in gaits {
            let mut game = Game::enter(builder("").seed(seed), "Endless", class);
            let mut step = DVec2::X * speed;
            game.until(120, |game| {
                let is_late =
                    game.run(|run, _| run.field.seconds() >= if speed > 0.0 { 110 } else { 57 });
                assert!(!is_late && !game.saw_title("You died"), "{class} {seed} {speed} {turn}");
                if speed > 0.0 {
                    step = DVec2::from_angle(turn).rotate(step);
                    game.step(step);
                }
                let levelled =
                    game.view().dialog().is_some_and(|dialog| dialog.starts_with("Level"));
                game.take_first_reward();
                levelled
            });
        }
    }
}

#[test]
fn a_player_who_does_nothing_outlives_the_first_minute() {
    for (class, seed) in each_class_with_seeds(4) {
        let mut game = Game::enter(builder("").seed(seed), "Endless", class);
        game.until(70, |game| {
            game.take_first_reward();
            game.run(|run, _| run.field.seconds() == 60)
        });
        assert!(game.health() > 0.0, "{class} {seed}");
    }
}

#[test]
fn a_level_up_pauses_the_match_until_a_reward_is_taken() {
    let mut game = Game::start("Duelist", &["player.passive-slots = 0\nrewards.luck-spread = 0"]);
    game.until(60, |game| game.view().dialog().is_some());
    assert_eq!(game.view().buttons(), ["Whip", "Healing", "Emeralds"]);
    assert!(game.dialog().contains("Damage: 5 → 6"));

    let paused = game.state();
    game.kit.tick(200);
    assert_eq!(game.state(), paused);

    game.press("Whip");
    let whip = game.avatar(|avatar| avatar.inventory.hotbar[0].clone()).unwrap();
    assert_eq!(game.player.read(whip.lore[1].clone()).to_string(), "Damage: 6");
    game.kit.tick(1);
    assert_eq!((game.state().0, game.view().dialog()), (paused.0 + 1, None));
}

#[test]
fn several_levels_at_once_open_one_screen_unless_the_owner_says_otherwise() {
    for (config, screens) in [("", 1), ("experience.reward-every-level = true", 3)] {
        let mut game = Game::start("Reaper", &[NO_WAVES, config]);
        game.gain_xp(5 + 6 + 8);
        let opened = (0..10).filter(|_| {
            game.take_first_reward();
            game.kit.tick(1);
            game.view().dialog().is_some()
        });
        assert_eq!(opened.count(), screens);
    }
}

#[test]
fn the_experience_boost_multiplies_shards() {
    let mut game = Game::start("Reaper", &[NO_WAVES]);
    game.give(Passive::ExperienceBoost, Rarity::Legendary);
    game.gain_xp(2);
    game.kit.tick(1);
    assert_eq!(game.bar(0), "Level 1 -- 3/5");
}

#[test]
fn a_portal_says_how_many_kills_it_still_wants() {
    let mut game = Game::start("Duelist", &[IMMORTAL, NO_LEVELS]);
    game.until(60, |game| game.survivor().kills > 3);
    game.click_the_nearest_portal();
    let kills = game.survivor().kills;
    assert!(game.was_told(&format!("{} to go", 100 - kills)));
    assert_eq!(game.bar(1), format!("Sacrifices {kills}/100"));
    game.kit.tick(120);
    assert_eq!(game.mobs(entity!("spider")), 0);
}

#[test]
fn the_scorpion_marks_its_charge_and_keeps_to_the_mark() {
    let mut game =
        Game::start("Reaper", &[NO_WAVES, IMMORTAL, NORMAL, "weapons.scythe.damage = 0"]);
    game.summon_the_scorpion();
    game.click_the_nearest_portal();
    assert!(game.was_told("already been opened"));

    let body = |game: &mut Game| game.first_enemy(|mob| mob.body.clone());
    game.until(6, |game| body(game).intent == Intent::Hold);
    assert!(game.view().heard(sound!("entity.spider.ambient")));
    let (from, target) = (body(&mut game).place(), game.feet().xz());
    let aim = (target - from).normalize();
    game.walk_to(target + aim.perp() * 3.0);
    let health = game.health();
    assert_eq!(game.until(2, |game| body(game).intent != Intent::Hold), 25);
    game.until(2, |game| body(game).intent == Intent::Chase);
    assert!(body(&mut game).place().distance(from + aim * 16.0) < 0.3);
    assert_eq!(game.health(), health);
}

#[test]
fn killing_the_scorpion_gives_a_level_and_a_fresh_world() {
    let mut game = Game::start("Mystic", &[NO_WAVES, NORMAL]);
    let portals = |game: &mut Game| game.run(|run, _| run.field.landmarks.nearest_portals.clone());
    let before = portals(&mut game);
    game.clear_the_world();
    assert!(game.saw_title("World 2") && game.view().dialog().is_none());
    let bars = [0, 1, 2].map(|index| game.bar(index));
    assert_eq!(bars, ["Level 2 -- 1/6", "Sacrifices 0/200", "Ghost army in 05:00"]);
    assert_ne!(portals(&mut game), before);
    assert_eq!(game.feet().xz(), DVec2::splat(0.5));
    assert_ne!(game.view().sidebar()[1], "Time: 00:00");
}

#[test]
fn an_hourglass_rewards_a_long_enough_stay_once() {
    let mut game = Game::start("Reaper", &[NO_WAVES, "rewards.luck-spread = 0"]);
    let mut stay = |seconds: u32| {
        let place = game.walk_to_an_hourglass();
        game.kit.tick(seconds * 20);
        game.walk_to(place + 20.0);
        game.kit.tick(1);
        let offer = game.view().dialog();
        game.take_first_reward();
        offer.map(|offer| offer.matches("· Rare ·").count())
    };
    assert_eq!([stay(4), stay(25), stay(25)], [None, Some(3), None]);
    assert!(game.was_told("6 s too soon"));
}

#[test]
fn an_hourglass_sleeps_once_the_world_is_cleared() {
    let mut game = Game::start("Mystic", &[NO_WAVES, NORMAL, IMMORTAL]);
    game.summon_the_scorpion();
    game.until(30, |game| game.bar(1) == "World cleared");
    game.walk_to_an_hourglass();
    game.kit.tick(20);
    assert!(game.bar(1) == "World cleared" && !game.was_told("too soon"));
}

#[test]
fn the_chronomancer_brings_legendary_sooner() {
    let mut game = Game::start("Reaper", &[NO_WAVES]);
    game.give(Passive::Chronomancer, Rarity::Legendary);
    game.walk_to_an_hourglass();
    assert_eq!(game.bar(3), "Hourglass -- Uncommon in 5 s");
    assert_eq!(game.until(31, |game| game.view().dialog().is_some()) / 20, 30);
    assert_eq!(game.dialog().matches("Legendary").count(), 3);
    assert_eq!(game.view().bars().len(), 3);
}
