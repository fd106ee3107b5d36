use proptest::prelude::*;
use serde::de::IgnoredAny;
use vestibule_api::{
    ConfigError, File, Input, Language, Module, Record, Setup, Text, serde_json, sound,
};

use super::{Shift, kit};
use crate::Pickaxe;
use crate::rules::{Progress, Progression};

fn default_rules() -> Progression {
    kit("").start().unwrap().module(|pickaxe: &mut Pickaxe, _| pickaxe.config.progression)
}

#[test]
fn the_default_curve() {
    let rules = default_rules();
    let needed = [1, 2, 10, 100, 500].map(|level| rules.requirement(level));
    assert_eq!(needed, [Some(250), Some(637), Some(5_597), Some(125_297), None]);
}

#[test]
fn levelling_neither_makes_nor_loses_experience() {
    let rules = default_rules();
    proptest!(|(hauls in prop::collection::vec((0..50_000u64, any::<bool>()), 0..20))| {
        let mut progress = Progress::default();
        for (blocks, store_works) in hauls {
            rules.earn(&mut progress, blocks, 1.0);
            if store_works {
                rules.advance(&mut progress);
                prop_assert!(rules.percent(&progress) < 100);
            }
        }
        let spent: u64 = (1..progress.level).filter_map(|level| rules.requirement(level)).sum();
        prop_assert_eq!(spent + progress.experience, progress.blocks_mined * 10);
    });
}

#[test]
fn the_stored_form_stays_readable() {
    assert_eq!((Progress::NAME, Progress::VERSION), ("pickaxe.progress", 1));
    let stored = r#"{"level":7,"experience":120,"blocks_mined":900}"#;
    let progress = Progress { level: 7, experience: 120, blocks_mined: 900, ..Progress::default() };
    assert_eq!(serde_json::from_str::<Progress>(stored).unwrap(), progress);
}

#[test]
fn the_twenty_fifth_block_levels_up_and_survives_a_crash() {
    let mut shift = Shift::new("");
    shift.mine(24);
    assert_eq!((shift.progress(), shift.titles()), ((1, 240, 24), vec![]));
    shift.mine(1);
    assert_eq!(shift.titles(), ["Level 2"]);
    assert!(shift.kit.view(&shift.player).heard(sound!("entity.player.levelup")));
    assert!(shift.pickaxe().starts_with("⛏ Pickaxe • Lv. 2\n"));
    assert_eq!(shift.after_crash().progress(), (2, 0, 25));
}

#[test]
fn ordinary_blocks_are_saved_within_a_second() {
    let mut shift = Shift::new("");
    shift.mine(3);
    shift.kit.tick(20);
    shift.mine(1);
    assert_eq!(shift.after_crash().progress(), (1, 30, 3));
}

#[test]
fn one_block_can_give_several_levels_and_one_event() {
    let kit = kit("progression.experience-per-block = 900").module::<Herald>();
    let mut shift = Shift::in_kit(kit.start().unwrap());
    shift.mine(1);
    assert_eq!((shift.progress(), shift.titles()), ((3, 13, 1), vec!["Level 3"]));
    assert_eq!(shift.kit.module(|herald: &mut Herald, _| herald.0.clone()), [(Some(1), Some(3))]);
}

#[test]
fn at_the_cap_blocks_count_and_experience_does_not() {
    let mut shift = Shift::new("[progression]\nmax-level = 2\nexperience-per-block = 1e9");
    shift.mine(3);
    assert_eq!((shift.progress(), shift.titles()), ((2, 0, 3), vec!["Level 2"]));
    assert!(shift.pickaxe().contains("100%\nHighest level reached"));
}

#[test]
fn the_title_can_be_switched_off() {
    let mut shift = Shift::new("display.level-up-title = false");
    shift.mine(25);
    assert_eq!((shift.progress().0, shift.titles()), (2, vec![]));
}

#[test]
fn a_failing_store_delays_the_title_and_loses_nothing() {
    // The store either fails under the transaction, or has failed before it and refuses it.
    for ticks_broken in [0, 20] {
        let mut shift = Shift::new("");
        shift.mine(24);
        shift.kit.break_store(true);
        shift.kit.tick(ticks_broken);
        shift.mine(6);
        shift.kit.tick(100);
        assert!(shift.titles().is_empty());
        let messages = shift.kit.view(&shift.player).messages();
        assert_eq!(messages.iter().filter(|line| line.contains("waiting to be saved")).count(), 1);

        shift.kit.break_store(false);
        shift.kit.tick(40);
        assert_eq!(shift.titles(), ["Level 2"]);
        assert_eq!(shift.after_crash().progress(), (2, 50, 30));
    }
}

#[test]
fn a_level_that_was_refused_before_a_quit_comes_with_the_next_block() {
    let mut shift = Shift::new("");
    shift.kit.break_store(true);
    shift.mine(1);
    shift.kit.tick(20);
    shift.mine(24);
    shift.kit.quit(&shift.player);
    shift.kit.break_store(false);
    shift.kit.tick(40);
    let mut shift = shift.after_crash();
    shift.mine(1);
    assert_eq!((shift.progress(), shift.titles()), ((2, 10, 26), vec!["Level 2"]));
}

#[test]
fn the_action_bar_is_live_and_the_lore_waits_for_a_rest() {
    let mut shift = Shift::new("");
    let action_bar = |shift: &Shift| shift.kit.view(&shift.player).action_bar().unwrap();
    let bar = "|".repeat(20);
    shift.mine(5);
    assert_eq!(
        action_bar(&shift),
        format!("+50 XP • Lv. 1 {bar} 20% • +${}", shift.player.balance("money"))
    );

    shift.kit.tick(49);
    shift.kit.input(&shift.player, Input::Swing);
    shift.kit.tick(49);
    assert!(shift.pickaxe().contains("Experience: 0/250\nBlocks mined: 0"));
    shift.kit.tick(1);
    assert!(shift.pickaxe().contains("Experience: 50/250\nBlocks mined: 5"));
    assert_eq!(action_bar(&shift), format!("Lv. 1 {bar} 20%"));

    shift.kit.speak(&shift.player, Language::Spanish);
    assert!(shift.pickaxe().contains("Bloques minados: 5"));
}

#[test]
fn placeholders_give_the_progress() {
    let mut shift = Shift::new("");
    shift.mine(35);
    let read = |name| shift.player.read(Text::markup(&format!("%pulseprison_pickaxe_{name}%")));
    let values = ["level", "exp", "exp_needed", "progress", "blocks_mined"].map(read);
    assert_eq!(values.map(|value| value.to_string()), ["2", "100", "637", "15", "35"]);
}

/// Notes the `previous` and `level` of each level-up.
struct Herald(Vec<(Option<i64>, Option<i64>)>);

impl Module for Herald {
    const NAME: &'static str = "herald";
    const FILES: &'static [File] = &[File::new("herald.toml", "")];
    type Config = IgnoredAny;

    fn new(_: IgnoredAny, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        setup.on_event("pickaxe.level-up", |herald, _, call| {
            herald.0.push((call.integer("previous"), call.integer("level")));
            Ok(())
        });
        Ok(Self(Vec::new()))
    }
}
