use vestibule_api::glam::{IVec3, ivec3};
use vestibule_api::testkit::StageExt;
use vestibule_api::{Attribute, Effect, Input, Text, block, sound};

use super::{Shift, assert_has, stone_pit, sure};
use crate::mine::Pit;
use crate::rules::{Enchant, Progress};

const MIDDLE: IVec3 = ivec3(0, Pit::TOP - 2, 0);
const CORNER: IVec3 = ivec3(4, Pit::TOP - 4, 4);
const STEADY: &str = "progression.base-requirement = 1e9\nmine.refill-percent = 100\n";

fn enchanted(enchants: &[(Enchant, f64)]) -> Shift {
    let config: String = enchants.iter().map(|&(enchant, value)| sure(enchant, value)).collect();
    let shift = Shift::new(&(stone_pit(9, 5) + STEADY + &config));
    enchants.iter().fold(shift, |shift, &(enchant, _)| shift.with(enchant, 1))
}

fn priced(base: u32, currency: &str) -> String {
    format!(
        "enchants.efficiency.price = {{ currency = '{currency}', base = {base}, multiplier = 1.5 }}\n"
    )
}

#[test]
fn a_bulk_price_is_the_sum_of_the_single_ones() {
    let shop = || Shift::new(&priced(7, "tokens")).funded("tokens", 1000);
    let (mut singly, mut bulk) = (shop(), shop());
    singly.browse(&["Efficiency"]);
    (0..10).for_each(|_| singly.click("Buy 1"));
    bulk.browse(&["Efficiency", "Buy 10"]);
    let prices = [7, 11, 16, 24, 35, 53, 80, 120, 179, 269];
    assert_eq!(bulk.balances(), (0, 1000 - prices.iter().sum::<u64>()));
    assert_eq!(singly.balances(), bulk.balances());
    assert_has(&bulk.pickaxe(), "Efficiency 10");
    assert_has(&bulk.after_crash().pickaxe(), "Efficiency 10");
}

#[test]
fn all_is_what_the_balance_allows_and_a_set_amount_is_all_or_nothing() {
    let mut shift = Shift::new(&priced(7, "tokens")).funded("tokens", 40);
    shift.browse(&["Efficiency", "Buy 10"]);
    assert!(shift.was_told("You need 754 more tokens"));
    shift.click("Buy all");
    shift.click("Buy all");
    assert!(shift.was_told("You need 18 more tokens"));
    let level = shift.player.read(Text::markup("%pulseprison_pickaxe_enchant_efficiency%"));
    assert_eq!((level.to_string().as_str(), shift.balances()), ("3", (0, 6)));
}

#[test]
fn a_price_that_no_balance_could_hold_is_not_sold() {
    let config = "enchants.efficiency.price = { base = 1e12, multiplier = 100 }";
    let mut shift = Shift::new(config).funded("tokens", u64::MAX);
    shift.browse(&["Efficiency", "Buy all", "Buy 100"]);
    assert_has(&shift.pickaxe(), "Efficiency 4");
    assert!(shift.was_told("more than a balance can hold"));
}

#[test]
fn a_refund_is_of_what_was_paid_whatever_the_prices_and_boosters_are_now() {
    let mut shift = Shift::new(&priced(100, "tokens")).funded("tokens", 250).funded("money", 2250);
    shift.browse(&["Efficiency", "Buy 1", "Buy 1"]);
    let boosters = sure(Enchant::Merchant, 900.0);
    shift.kit.edit("pickaxe.toml", &(priced(1000, "money") + &boosters));
    let mut shift = shift.after_crash().at_level(9).with(Enchant::Merchant, 1);
    shift.seed(|progress| progress.skills.extend([("collector".into(), 5)]));
    shift.browse(&["Efficiency", "Buy 1"]);
    assert_eq!(shift.balances(), (0, 0));

    // Staff add a level that nobody paid for.
    let mut shift = shift.with(Enchant::Efficiency, 4);
    for refunded in [(0, 0), (1125, 0), (1125, 75), (1125, 125), (1125, 125)] {
        shift.browse(&["Efficiency", "Remove 1"]);
        assert_eq!(shift.balances(), refunded);
    }
}

#[test]
fn removing_can_be_switched_off() {
    let mut shift = Shift::new("disenchant.enabled = false").with(Enchant::Efficiency, 3);
    shift.browse(&["Efficiency"]);
    assert!(shift.find("Remove").is_none());
}

#[test]
fn the_enchants_of_one_block_pay_their_values() {
    let earned = |enchant, value| {
        let mut shift = enchanted(&[(enchant, value)]);
        shift.mine(10);
        (shift.progress().1, shift.balances())
    };
    assert_eq!(earned(Enchant::ExpBoost, 3.0), (103, (20, 10)));
    assert_eq!(earned(Enchant::Fortune, 200.0), (100, (60, 10)));
    assert_eq!(earned(Enchant::Merchant, 15.0), (100, (23, 10)));
    assert_eq!(earned(Enchant::TokenFinder, 7.0), (100, (20, 80)));
}

#[test]
fn the_enchants_of_the_body_reach_the_avatar_and_leave_it() {
    use Enchant::{Efficiency, Haste, NightVision, Speed};
    let mut shift =
        enchanted(&[(Efficiency, 9.0), (Haste, 54.0), (Speed, 50.0), (NightVision, 0.0)]);
    let body = |shift: &mut Shift| {
        let avatar = &shift.kit.stage(&shift.player).avatars()[0];
        let asked =
            [Attribute::MiningEfficiency, Attribute::BlockBreakSpeed, Attribute::MovementSpeed];
        let hundredths = asked.map(|it| (avatar.attribute(it) * 100.0).round() as u32);
        (hundredths, Vec::from_iter(avatar.effects.clone()))
    };
    // Haste II is 1.4 times as fast, and 1.4 × 1.1 is the 54%.
    assert_eq!(
        body(&mut shift),
        ([900, 110, 15], vec![(Effect::Haste, 2), (Effect::NightVision, 1)])
    );
    shift.seed(|progress| progress.enchants.clear());
    assert_eq!(body(&mut shift), ([0, 100, 10], vec![]));
}

#[test]
fn a_chance_is_kept_to() {
    let config = "enchants.token_finder = { chance.first = 25, value.first = 1000 }\nsystems.masteries = false";
    let mut shift = Shift::new(&(stone_pit(9, 5) + STEADY + config)).with(Enchant::TokenFinder, 1);
    shift.mine(400);
    assert!((75..125).contains(&(shift.balances().1 / 1000)), "{:?}", shift.balances());
}

#[test]
fn area_enchants_stay_inside_the_mine_and_every_block_is_sold() {
    let shapes = [
        (Enchant::Vein, 6.0, 7, 7),
        (Enchant::Explosive, 1.5, 19, 7),
        (Enchant::Laser, 3.0, 13, 7),
        (Enchant::Laser, 1e6, 17, 17),
        (Enchant::Jackhammer, 2.0, 162, 81),
        (Enchant::Explosive, 1e6, 405, 405),
    ];
    for (enchant, value, in_the_middle, in_a_corner) in shapes {
        for (at, broken) in [(MIDDLE, in_the_middle), (CORNER, in_a_corner)] {
            let mut shift = enchanted(&[(enchant, value)]);
            shift.dig(at);
            let changed = shift.kit.stage(&shift.player).take_block_changes().len() as u64;
            assert_eq!((changed, 405 - shift.ore().len() as u64), (broken, broken), "{enchant:?}");
            assert_eq!(shift.progress(), (1, broken * 10, broken));
            assert_eq!(shift.balances(), (broken * 2, broken));
        }
    }
}

#[test]
fn a_vein_follows_only_the_ore_that_was_dug() {
    let mut shift = Shift::new(&(sure(Enchant::Vein, 50.0) + STEADY)).with(Enchant::Vein, 1);
    let before = shift.ore();
    let &(at, ore) = before.iter().skip(200).find(|(_, ore)| *ore == block!("stone")).unwrap();
    shift.dig(at);
    let after = shift.ore();
    let gone: Vec<_> = before.iter().filter(|block| !after.contains(block)).collect();
    assert!(gone.len() > 1 && gone.iter().all(|(_, block)| *block == ore));
}

#[test]
fn enchants_do_not_set_each_other_off_or_pay_for_a_block_twice() {
    use Enchant::{Explosive, Laser, TokenFinder};
    let mut shift = enchanted(&[(Explosive, 1.0), (Laser, 2.0), (TokenFinder, 1000.0)]);
    shift.dig(MIDDLE);
    assert_eq!((shift.progress().2, shift.balances()), (11, (22, 1011)));
}

#[test]
fn a_nuke_of_the_largest_mine_is_one_reward_and_one_update_of_each_section() {
    let config = stone_pit(48, 30) + STEADY + &sure(Enchant::Nuke, 50.0);
    let mut shift = Shift::new(&config).with(Enchant::Nuke, 1);
    shift.dig(MIDDLE);
    let paid = 1 + 48 * 48 * 30 / 2;
    assert_eq!((shift.progress().2, shift.balances()), (paid, (paid * 2, paid)));
    // What still shows is paid for already.
    shift.dig(CORNER);
    assert_eq!(shift.progress().2, paid);

    let (mut sections, mut cleared) = (Vec::new(), 1);
    while cleared < 48 * 48 * 30 {
        shift.kit.tick(1);
        let changes = shift.kit.stage(&shift.player).take_block_changes();
        assert!((1..12_288).contains(&changes.len()), "{}", changes.len());
        cleared += changes.len();
        let mut touched = Vec::from_iter(changes.iter().map(|at| (*at >> 4_i32).to_array()));
        touched.dedup();
        sections.extend(touched);
    }
    assert_eq!(sections.len(), 4 * 4 * 3);
    shift.kit.tick(60);
    assert_eq!(shift.ore().len(), 405);
    assert_eq!(shift.kit.writes(&shift.player), 1);
}

#[test]
fn mining_writes_once_a_second() {
    let mut shift =
        enchanted(&[(Enchant::TokenFinder, 5.0), (Enchant::CrystalFinder, 0.0)]).at_level(20);
    shift.kit.input(&shift.player, Input::Drop);
    for _ in 0..60 {
        shift.mine(1);
        shift.kit.tick(1);
    }
    assert_eq!(shift.kit.writes(&shift.player), 3);
}

#[test]
fn messages_and_effects_are_each_a_setting() {
    for off in [None, Some("Enchant messages"), Some("Effects")] {
        let mut shift = enchanted(&[(Enchant::Jackhammer, 1.0)]);
        off.inspect(|setting| shift.browse(&["Settings", setting]));
        shift.dig(MIDDLE);
        let heard = shift.kit.view(&shift.player).heard(sound!("item.mace.smash_ground_heavy"));
        assert_eq!(heard, off != Some("Effects"));
        assert_eq!(shift.was_told("Jackhammer! +$162 +81 tokens"), off != Some("Enchant messages"));
    }
}

#[test]
fn mastery_comes_of_firing_improves_the_enchant_and_outlasts_its_removal() {
    let config = "enchants.exp_boost = { mastery = 4, value.first = 100 }\nmasteries.percent-per-rank = 50\n";
    let mut shift = Shift::new(&(STEADY.to_owned() + config)).with(Enchant::ExpBoost, 1);
    shift.mine(5);
    assert!(shift.was_told("Exp Boost mastery: rank 1"));
    assert_eq!(shift.progress().1, 4 * 20 + 25);
    let mut shift = shift.with(Enchant::ExpBoost, 0);
    shift.browse(&["Masteries"]);
    assert_has(&shift.tile("Exp Boost"), "5/10 activations");
}

#[test]
fn a_lowered_maximum_caps_the_effect_and_keeps_the_levels() {
    let mut shift = Shift::new("enchants.fortune.max-level = 3").with(Enchant::Fortune, 9);
    assert_has(&shift.pickaxe(), "Fortune 3");
    assert_eq!(shift.player.record::<Progress>().enchants[&Enchant::Fortune].level(), 9);
}
