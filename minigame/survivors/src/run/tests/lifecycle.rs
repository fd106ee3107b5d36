use vestibule_api::{ConfigError, File, Module, Setup, item};

use super::*;

/// Another module, which notes the events that it hears.
#[derive(Default)]
struct Listener(Vec<String>);

impl Module for Listener {
    const NAME: &'static str = "listener";
    const FILES: &'static [File] = &[File::new("listener.toml", "")];
    type Config = std::collections::BTreeMap<String, bool>;

    fn new(_: Self::Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        for event in ["match-started", "level-up", "match-ended"] {
            setup.on_event(&format!("survivors.{event}"), move |listener, _, call| {
                let detail = call.text("outcome").or(call.text("weapon")).map(str::to_owned);
                let detail = detail.or(call.integer("level").map(|level| level.to_string()));
                listener.0.push(format!("{event} {}", detail.unwrap()));
                Ok(())
            });
        }
        Ok(Self::default())
    }
}

#[test]
fn a_match_opens_with_a_countdown_and_its_whole_hud() {
    let mut game = Game::enter(builder(""), "Challenge", "Reaper");
    game.kit.tick(60);
    let titles = game.view().titles().iter().filter_map(|title| title.lines().next());
    assert_eq!(titles.collect::<Vec<_>>(), ["3", "2", "1", "Survive!"]);
    assert_eq!(game.view().sidebar()[2], "Enemies: 0");

    game.kit.tick(20);
    let bars = [0, 1, 2].map(|index| game.bar(index));
    assert_eq!(bars, ["Level 1 -- 0/5", "Sacrifices 0/100", "Ghost army in 04:59"]);
    assert_eq!(
        game.view().sidebar(),
        ["Wave: 1", "Time: 00:01", "Enemies: 7", "Emeralds: 0", "Luck: 0.0", "Difficulty: Easy"]
    );
    let compass = game.view().action_bar().unwrap();
    assert_eq!((compass.chars().count(), compass.chars().nth(31)), (63, Some('◆')));

    let hotbar = game.avatar(|avatar| avatar.inventory.hotbar.clone().map(|slot| Some(slot?.kind)));
    let (scythe, locked) = (Some(item!("netherite_hoe")), Some(item!("barrier")));
    assert_eq!(hotbar, [scythe, locked, None, None, None, locked, locked, locked, locked]);
    assert_eq!(game.avatar(|avatar| avatar.health), 10.0);
}

#[test]
fn only_quit_leaves_a_match_and_it_leaves_nothing_on_the_screen() {
    let mut game = Game::start("Mystic", &[]);
    game.kit.tick(100);
    let refusal = game.run(|run, cx| cx.send_to_backend(&run.who.player)).unwrap_err();
    assert!(game.player.read(refusal).to_string().contains("Use /mbs quit"));
    assert!(game.kit.is_hosted(&game.player));
    game.command("quit");
    assert!(game.is_over());
    let view = game.view();
    assert!(view.was_told("Match over Kills: 0 · Level: 1 · Time: 00:05"));
    assert!(view.bars().is_empty() && view.sidebar().is_empty() && view.action_bar().is_none());
}

#[test]
fn a_death_is_shown_for_a_moment_and_then_summed_up() {
    let mut game = Game::start("Reaper", &["weapons.scythe = { damage = 0, knockback = 0 }"]);
    game.until(90, |game| game.saw_title("You died"));
    assert_eq!(game.avatar(|avatar| avatar.health), 0.0);
    assert!(!game.was_told("Kills"));
    assert_eq!(game.until(4, |game| game.is_over()), 60);
    assert!(game.was_told("You died Kills: 0 · Level: 1"));
    game.command("start");
    assert!(game.view().dialog().is_some());
}

#[test]
fn a_match_that_stays_paused_ends() {
    let mut game = Game::start("Reaper", &["match.pause-limit-minutes = 1"]);
    game.gain_xp(5);
    assert!(game.until(61, |game| game.is_over()) > 1200);
    assert!(game.was_told("paused for more than 1 min") && game.view().dialog().is_none());
}

#[test]
fn nobody_gains_ground_in_a_pause() {
    let mut game = Game::quiet(&[]);
    let start = game.feet().xz();
    game.command("stats");
    for _ in 0..50 {
        game.kit.tick(1);
        let feet = game.feet().xz();
        assert!(feet.distance(start) <= 0.3, "{feet}");
        game.walk_to(feet + DVec2::X * 0.2);
    }
    // Nor by a last dash in the tick that ends it.
    game.walk_to(start + 5.0);
    game.command("resume");
    game.kit.tick(1);
    assert_eq!(game.feet().xz(), start);
    game.walk_to(start + 5.0);
    game.kit.tick(1);
    assert_eq!(game.feet().xz(), start + 5.0);
}

#[test]
fn other_modules_hear_how_it_goes() {
    let mut game = Game::enter(builder("").module::<Listener>(), "Endless", "Duelist");
    game.gain_xp(11);
    game.kit.quit(&game.player);
    let heard = game.kit.module(|listener: &mut Listener, _| listener.0.clone());
    assert_eq!(heard, ["match-started whip", "level-up 2", "level-up 3", "match-ended quit"]);
}

#[test]
fn the_same_seed_plays_the_same_match() {
    let play = |seed| {
        let mut game = Game::enter(builder(IMMORTAL).seed(seed), "Endless", "Duelist");
        for _ in 0..90 {
            game.kit.tick(20);
            game.take_first_reward();
        }
        game.run(|run, cx| {
            let positions: Vec<_> = cx.stage().entities().map(|(_, e)| e.position).collect();
            format!("{:?} {positions:?}", run.who.survivor)
        })
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}
