//! An enchant of another module's.

use vestibule_api::serde_json::{Map, Value};
use vestibule_api::{Call, ConfigError, Context, Extension, File, Module, Outcome, Setup};

use super::*;

/// Its file holds the settings of its enchant, which breaks the column under the dug block.
#[derive(Default)]
pub(super) struct Storm {
    pub(super) calls: Vec<Call>,
}

const DRILL: &str = "icon = 'lightning_rod'
    max-level = 10
    price = { currency = 'tokens', base = 100, multiplier = 2 }
    value = { first = 2, per-level = 1 }
    chance = { first = 100, per-level = 0 }";

const TOP: IVec3 = ivec3(0, Pit::TOP, 0);

impl Module for Storm {
    const NAME: &'static str = "storm";
    const FILES: &'static [File] = &[File::new("storm.toml", DRILL)];
    type Config = Map<String, Value>;

    fn new(settings: Self::Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let description = Text::markup("drills {value} deep at level {level}");
        let mut drill =
            Extension::new("drill").text("name", "Drill").text("description", description);
        drill.settings = settings;
        setup.extend("pickaxe.enchant", drill, Self::drill);
        Ok(Self::default())
    }
}

impl Storm {
    fn drill(&mut self, cx: &mut Context<Self>, call: Call) -> Outcome {
        let at = IVec3::from(["x", "y", "z"].map(|axis| call.integer(axis).unwrap() as i32));
        let below = (1..=call.number("value").unwrap() as i32).map(|depth| at - IVec3::Y * depth);
        let more = Call::new(&call.player).with("blocks", Vec::from_iter(below));
        self.calls.push(call);
        cx.act("pickaxe.break", more)
    }
}

fn shift(width: u32, depth: u32) -> Shift {
    Shift::in_kit(kit(&stone_pit(width, depth)).module::<Storm>().start().unwrap())
}

fn drilling(width: u32, depth: u32) -> Shift {
    shift(width, depth).with(Enchant::with_id("storm.drill"), 1)
}

impl Shift {
    fn reload(&mut self, file: &str, contents: &str) {
        self.kit.edit(file, contents);
        self.kit.reload().unwrap();
    }

    /// Returns how many blocks that broke.
    fn ask_to_break(&mut self, places: impl IntoIterator<Item = IVec3>) -> u64 {
        let call = Call::new(&self.player).with("blocks", Vec::from_iter(places));
        let before = self.progress().2;
        self.kit.module(|_: &mut Storm, cx| cx.act("pickaxe.break", call)).unwrap();
        self.progress().2 - before
    }
}

#[test]
fn it_is_bought_refunded_and_set_like_any_other() {
    let mut shift = shift(9, 5).funded("tokens", 300);
    shift.browse(&["Drill", "Buy all"]);
    assert_has(&shift.tile("Drill"), "Now: drills 3 deep at level 2");
    assert_has(&shift.pickaxe(), "Drill 2");
    assert_eq!(shift.balances().1, 0);
    shift.click("Remove every");
    assert!(shift.balances().1 > 0 && !shift.pickaxe().contains("Drill"));

    let admin = shift.kit.join("Admin");
    assert_eq!(shift.kit.complete(&admin, "pickaxe admin enchant Ana st"), ["storm.drill"]);
    shift.kit.command(&admin, "pickaxe admin enchant Ana Storm.Drill 7");
    assert_has(&shift.pickaxe(), "Drill 7");
    shift.kit.command(&admin, "pickaxe admin enchant Ana storm.dril 7");
    assert!(shift.kit.view(&admin).was_told("nuke, storm.drill"));
}

#[test]
fn its_module_hears_of_the_block_and_breaks_more_for_the_usual_rewards() {
    let mut shift = drilling(9, 5);
    shift.dig(TOP);
    let calls = shift.kit.module(|storm: &mut Storm, _| storm.calls.clone());
    let [call] = &calls[..] else { panic!("{calls:?}") };
    let heard = (call.integer("level"), call.text("block"), call.flag("in_mine"));
    assert_eq!(heard, (Some(1), Some("stone"), Some(true)));
    assert_eq!(shift.ore().len(), 405 - 3);

    let mut by_hand = self::shift(9, 5);
    by_hand.mine(3);
    assert_eq!((shift.progress(), shift.balances()), (by_hand.progress(), by_hand.balances()));
}

#[test]
fn blocks_break_only_in_the_pit_soon_after_it_fired_and_only_so_many() {
    let layers =
        || (0..31 * 31 * 2).map(|n| TOP + ivec3(n % 31 - 15, -3 - n / 961, n / 31 % 31 - 15));
    let mut shift = drilling(31, 9);
    assert_eq!(shift.ask_to_break(layers()), 0);
    shift.dig(TOP);
    assert_eq!(shift.ask_to_break([IVec3::MAX, IVec3::MIN, TOP + IVec3::X * 16, TOP]), 0);
    assert_eq!(shift.ask_to_break(layers()), 1024 - 2 - 4);
    assert_eq!(shift.ask_to_break([TOP + IVec3::Z]), 0);
    shift.dig(TOP + IVec3::X);
    shift.kit.tick(101);
    assert_eq!(shift.ask_to_break([TOP + IVec3::Z]), 0);
}

#[test]
fn an_open_mine_and_menu_follow_its_module_and_its_levels_outlast_it() {
    let mut shift = drilling(9, 5);
    shift.reload("pickaxe.toml", &(stone_pit(9, 5) + "# The open mine keeps the old config."));
    shift.reload("storm.toml", "value.first = 4");
    shift.dig(TOP);
    assert_eq!(shift.progress().2, 5);

    shift.browse(&["Drill"]);
    shift.reload("storm.toml", "enabled = false");
    shift.click("Buy all");
    assert!(shift.was_told("not available") && !shift.pickaxe().contains("Drill"));
    shift.dig(TOP + IVec3::X);
    shift.kit.tick(20);

    let mut shift = shift.after_crash();
    shift.mine(1);
    shift.kit.tick(20);
    assert_eq!(shift.progress().2, 7);
    shift.reload("storm.toml", "");
    assert_has(&shift.pickaxe(), "Drill 1");
}

#[test]
fn a_bad_setting_is_named_in_the_file_of_the_module_that_adds_it() {
    for (settings, cause) in [
        ("price.multiplier = 0", "price.multiplier: 0 is not between 1 and 100"),
        ("icon = 'lightning'", "icon: "),
        ("levels = 3", "unknown field `levels`"),
        ("mine-only = 3", "mine-only: "),
    ] {
        let error = kit("").module::<Storm>().file("storm.toml", settings).start().err().unwrap();
        ["storm.toml", cause].iter().for_each(|part| assert_has(&error.to_string(), part));
    }
}
