use vestibule_api::testkit::AvatarExt;
use vestibule_api::{GameMode, Input};

use super::*;
use crate::drops::Loot;
use crate::meta::ECHOES;

#[test]
fn stats_pause_the_match_until_close_or_resume() {
    let mut game = Game::quiet(&[]);
    game.give(Passive::Dodge, Rarity::Rare);
    for by_button in [true, false] {
        game.command("stats");
        let (stats, clock) = (game.dialog(), game.clock());
        assert!(
            stats.contains("Health: 10/10") && stats.contains("Dodge level 1\nDodge chance: 3%")
        );
        assert!(!stats.contains("Shields") && !stats.contains("Gravity"));
        game.kit.tick(50);
        if by_button {
            game.press("Close")
        } else {
            game.command("resume")
        }
        game.kit.tick(1);
        assert_eq!((game.clock(), game.view().dialog()), (clock + 1, None));
    }
}

#[test]
fn the_other_dialogs_pause_a_match_too_even_from_its_countdown() {
    let mut first = Game::quiet(&[]);
    first.command("quit");
    let mut game = Game::choose(first.kit, first.player, "Endless", "Mystic");
    for (clock, command) in (0..).zip(["meta", "top", "summary", "meta upgrade hp"]) {
        game.command(command);
        game.kit.tick(100);
        if command == "meta" {
            // An attempt to buy opens the shrine anew.
            game.press(&game.view().buttons()[0]);
            game.kit.tick(20);
        }
        assert_eq!(game.clock(), clock, "{command}");
        game.press("Close");
        game.kit.tick(1);
        assert_eq!((game.clock(), game.view().dialog()), (clock + 1, None));
    }
}

#[test]
fn closing_another_dialog_does_not_get_round_a_reward() {
    let mut game = Game::quiet(&[]);
    game.command("cheat xp 5");
    game.kit.tick(1);
    let waiting = (game.clock(), game.view().dialog());
    game.command("top");
    game.press("Close");
    game.kit.tick(5);
    assert_eq!((game.clock(), game.view().dialog()), waiting);
}

#[test]
fn a_reward_that_replaces_another_dialog_leaves_no_pause_behind() {
    let mut game = Game::quiet(&["rewards.reveal = true"]);
    game.command("cheat xp 5");
    game.kit.tick(1);
    game.command("top");
    game.kit.tick(60);
    game.take_first_reward();
    game.kit.tick(5);
    assert_eq!(game.clock(), 6);
}

#[test]
fn neither_stats_nor_resume_gets_round_a_reward() {
    let mut game = Game::quiet(&[]);
    game.command("cheat xp 5");
    game.kit.tick(1);
    let offer = game.view().dialog();
    ["stats", "resume"].into_iter().for_each(|command| game.command(command));
    assert!(offer.is_some() && game.view().dialog() == offer);
}

#[test]
fn a_disconnect_keeps_the_echoes_and_the_summary_but_ranks_nowhere() {
    let mut game = Game::start("Duelist", &[NO_WAVES]);
    game.command("summary");
    assert!(game.was_told("not played a match"));
    game.spawn(EnemyKind::Slime, DVec2::X * 5.0);
    game.kit.tick(2);
    game.run(|run, cx| run.field.drop_loot(cx.stage(), Loot::Echo, 3, DVec2::X * 50.0));
    game.kit.quit(&game.player);
    game.kit.crash();
    game.player = game.kit.join("Alex");
    assert_eq!(game.player.balance(ECHOES), 3);
    game.command("summary");
    let summary = game.dialog();
    assert!(
        summary.starts_with("Match over\nEndless · Medium") && summary.contains("Whip: 0.6 (100%)")
    );
    game.command("top");
    assert!(game.dialog().contains("Nobody"));
}

#[test]
fn a_death_ranks_in_endless_and_not_in_a_challenge() {
    for (mode, ranks) in [("Endless", true), ("Challenge", false)] {
        let mut game = Game::enter(builder(UNARMED), mode, "Mystic");
        game.until(90, |game| game.is_over());
        assert_eq!(game.was_told("You are number 1"), ranks);
        game.command("summary");
        assert!(game.dialog().contains("Shadow Slime: 10 (100%)"));
    }
}

#[test]
fn cheats_work_for_staff_alone() {
    let mut game = Game::quiet(&[]);
    for cheat in ["god", "world 3", "sacrifices 7", "time 72", "give luck", "give whip"] {
        game.command(&format!("cheat {cheat}"));
    }
    game.kit.tick(1);
    assert_eq!([game.bar(1), game.bar(2)], ["Sacrifices 7/400", "Ghost army in 03:48"]);
    assert_eq!([&game.view().sidebar()[0], &game.view().sidebar()[4]], ["Wave: 2", "Luck: 1.0"]);
    assert!(game.was_told("Whip has no free slot"));
    game.command("cheat time 300");
    game.kit.tick(600);
    assert_eq!(game.health(), 10.0);

    let mut game = Game::start("Reaper", &[]);
    ["cheat god", "help", "version"].into_iter().for_each(|command| game.command(command));
    assert!(!game.survivor().immortal && !game.was_told("god, xp"));
    assert!(game.was_told(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_sign_counts_from_the_present_world() {
    let mut game = Game::quiet(&[]);
    let worlds = ["+2", "-1", "-2", "1"].map(|number| {
        game.command(&format!("cheat world {number}"));
        game.run(|run, _| run.field.number)
    });
    assert_eq!(worlds, [3, 2, 2, 1]);
}

#[test]
fn a_spectator_changes_nothing_and_leaves_with_the_player() {
    let mut game = Game::start("Reaper", &[]);
    let [staff, other] = ["Admin", "Bo"].map(|name| game.kit.join(name));
    game.kit.command(&other, "mbs spectate Alex");
    game.kit.command(&staff, "mbs spectate Bo");
    assert!(!game.kit.is_hosted(&other) && game.kit.view(&staff).was_told("Bo is not in a match"));
    game.kit.command(&staff, "mbs spectate Alex");
    assert_eq!(game.kit.stage(&staff).avatar(&staff).unwrap().mode, GameMode::Spectator);
    game.kit.command(&staff, "mbs cheat god");
    assert!(!game.run(|run, _| run.who.tally.cheated));
    game.command("quit");
    game.kit.tick(20);
    assert!(!game.kit.is_hosted(&staff) && game.kit.view(&staff).was_told("is over"));
}

#[test]
fn there_is_one_jump_in_mid_air_until_the_next_landing() {
    let mut game = Game::quiet(&[]);
    let mut jump = |on_ground| {
        game.kit.stage(&game.player).avatar_mut(&game.player).unwrap().body_mut().on_ground =
            on_ground;
        game.kit.tick(1);
        game.kit.input(&game.player, Input::Jump);
        let avatar = game.kit.stage(&game.player).avatar_mut(&game.player).unwrap();
        avatar.body_mut().leap.take()
    };
    let jumps = [true, false, false, true, false].map(&mut jump);
    assert_eq!(jumps, [None, Some(0.42), None, None, Some(0.42)]);
}

#[test]
fn the_void_returns_a_player_to_their_last_step_and_then_to_the_spawn() {
    let mut game = Game::quiet(&[]);
    let spawn = game.feet();
    game.walk_to(DVec2::splat(5.5));
    game.kit.tick(1);
    let foothold = game.feet();
    let rescues = [(); 4].map(|()| {
        game.kit.walk(&game.player, foothold.with_y(-3.0), 0.0);
        game.kit.tick(2);
        game.feet()
    });
    assert_eq!(rescues, [foothold, foothold, foothold, spawn]);
}
