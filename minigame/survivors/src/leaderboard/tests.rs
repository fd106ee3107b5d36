use vestibule_api::testkit::Kit;
use vestibule_api::{Uuid, serde_json};

use super::*;
use crate::Survivors;
use crate::testing::joined;

fn post(kit: &mut Kit, mode: Mode, name: &str, wave: u32, seconds: u32) -> Option<usize> {
    let entry = Entry { account: Uuid::max(), name: name.to_owned(), wave, seconds };
    kit.module(|survivors: &mut Survivors, _| {
        survivors.leaderboards.post(mode, Difficulty::Hard, entry)
    })
}

#[test]
fn challenges_rank_by_speed_and_endless_matches_by_wave_and_then_time() {
    let mut kit = Kit::new::<Survivors>();
    for (name, seconds) in [("Slow", 700), ("Old", 600), ("New", 600)] {
        post(&mut kit, Mode::Challenge, name, 16, seconds);
    }
    for (name, wave, seconds) in [("Long", 9, 350), ("Deep", 10, 340), ("Short", 9, 330)] {
        post(&mut kit, Mode::Endless, name, wave, seconds);
    }
    kit.tick(20);
    kit.crash();
    let player = kit.join("Alex");
    kit.command(&player, "mbs top");
    let expected = [
        "Survivors leaderboards",
        "Challenge · Hard",
        "1. New 10:00",
        "2. Old 10:00",
        "3. Slow 11:40",
        "Endless · Hard",
        "1. Deep wave 10 05:40",
        "2. Long wave 9 05:50",
        "3. Short wave 9 05:30",
    ];
    assert_eq!(kit.view(&player).dialog().unwrap(), expected.join("\n"));
}

#[test]
fn a_board_keeps_a_hundred_shows_ten_and_stays_small() {
    let mut kit = Kit::new::<Survivors>();
    let mut post = |seconds| post(&mut kit, Mode::Endless, "SixteenLetters16", 999, seconds);
    assert!((30_000..30_120).all(|seconds| post(seconds) == Some(1)));
    assert_eq!([post(30_020), post(30_019)], [Some(100), None]);
    kit.module(|survivors: &mut Survivors, _| {
        let kept = &survivors.leaderboards.boards.last().unwrap().ranking.get().entries;
        assert_eq!(kept.len(), 100);
        assert!(serde_json::to_vec(kept).unwrap().len() < 8000);
        assert_eq!(survivors.leaderboards.pages()[0].to_string().lines().count(), 1 + 10);
    });
}

#[test]
fn the_hologram_turns_through_the_boards_that_have_entries() {
    let (mut kit, player) = joined();
    let read = || player.read(Text::markup("%survivors_top%")).to_string();
    assert!(read().contains("Nobody"));
    post(&mut kit, Mode::Challenge, "Ana", 1, 61);
    post(&mut kit, Mode::Endless, "Bo", 2, 75);
    let pages = [(); 3].map(|()| {
        kit.tick(PAGE_TICKS);
        read()
    });
    let (challenge, endless) =
        ("Challenge · Hard\n1. Ana 01:01", "Endless · Hard\n1. Bo wave 2 01:15");
    assert_eq!(pages, [endless, challenge, endless]);
}

#[test]
fn a_board_is_stored_under_its_own_name_and_an_entry_as_a_list() {
    assert_eq!(board::record_name(Mode::Endless, Difficulty::Hard), "survivors.top.endless.hard");

    let entry = Entry { account: Uuid::nil(), name: "Ana".to_owned(), wave: 2, seconds: 75 };
    let stored = r#"["00000000-0000-0000-0000-000000000000","Ana",2,75]"#;
    assert_eq!(serde_json::to_string(&entry).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Entry>(stored).unwrap(), entry);
}
