use serde::{Deserialize, Serialize};
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Argument, Biome, Color, Command, Dimension, Record, Setup, Sky};

use crate::probe::{Game, Probe, Script, probe};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score;

impl Record for Score {
    const NAME: &'static str = "first.score";
}

fn claim_names<S: Script>(setup: &mut Setup<'_, Probe<S>>) {
    setup.command(Command::new(S::NAME).alias("go").run(|_, _, _| Ok(())));
    setup.record::<Score>();
    setup.currency("gold", "gold");
    setup.placeholder("score", |_| 0);
    setup.dimension(Dimension::new("arena", 16, Sky::Day));
    setup.biome(Biome::new("dunes", Color::BLUE, Color::WHITE));
    setup.action("play", |_, _, _| Ok(()));
}

probe!(First, "first", claim_names);
probe!(Second, "second", claim_names);

fn both() -> KitBuilder {
    Kit::builder().module::<Probe<First>>().module::<Probe<Second>>()
}

fn error(kit: KitBuilder) -> String {
    kit.start().err().expect("the proxy should not start").to_string()
}

#[test]
fn a_name_that_is_taken_stops_the_start_and_all_are_listed() {
    let error = error(both());
    assert!(error.starts_with("second.toml: "), "{error}");
    for name in [
        "command `go`",
        "record `first.score`",
        "currency `gold`",
        "placeholder `score`",
        "dimension `arena`",
        "biome `dunes`",
    ] {
        assert!(error.contains(name), "{name} is not in: {error}");
    }
    assert!(!error.contains("action"), "each module's actions are its own");
}

#[test]
fn a_repeated_action_or_an_unusable_name_stops_the_start() {
    probe!(Sloppy, "sloppy", |setup| {
        (0..2).for_each(|_| setup.action("play", |_, _, _| Ok(())));
        setup.command(Command::new("two words"));
        setup.command(Command::argument("loose", Argument::word()));
        setup.dimension(Dimension::new("Big Arena", 16, Sky::Day));
    });
    let error = error(Kit::builder().module::<Probe<Sloppy>>());
    for name in ["`sloppy.play`", "`two words`", "`loose`", "`Big Arena`"] {
        assert!(error.contains(name), "{name} is not in: {error}");
    }
}

#[test]
fn two_modules_cannot_share_a_name() {
    let twins = Kit::builder().module::<Probe<Game>>().module::<Probe<Game>>();
    assert_eq!(error(twins), "game.toml: two modules have the name `game`");
}

#[test]
fn a_module_that_is_switched_off_claims_nothing() {
    let mut kit = both().file("first.toml", "enabled = false").start().unwrap();
    let ana = kit.join("Ana");
    assert_eq!(kit.complete(&ana, ""), ["second", "go"]);
}
