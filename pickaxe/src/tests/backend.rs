//! The pickaxe on the backend, where time and failures must be chosen exactly.

use proptest::prelude::*;
use vestibule_api::glam::IVec3;
use vestibule_api::testkit::Kit;
use vestibule_api::{BackendEvent, BackendPosition, Player, RconError, RconReply, block};

use super::kit;
use crate::enchant::Enchant;
use crate::progress::Progress;

const REGION: &str = "backend.sell-seconds = 1\nbackend.regions = \
    [{ dimension = 'overworld', from = [9, 9, 9], to = [0, 0, 0], auto-sell = true }]\n";
const DIAMOND_PRICE: u64 = 60;

/// A player on a backend that keeps only what these tests ask about.
struct Stay {
    kit: Kit,
    player: Player,
    items: Items,
}

#[derive(Default)]
struct Items {
    has_pickaxe: bool,
    pickaxes_given: u32,
    diamonds: u64,
}

impl Items {
    fn run(&mut self, command: &str) -> RconReply {
        let words: Vec<_> = command.split(' ').collect();
        let reply = match words[..] {
            ["give", ..] => {
                (self.has_pickaxe, self.pickaxes_given) = (true, self.pickaxes_given + 1);
                "Gave 1 [Diamond Pickaxe] to Ana".to_owned()
            }
            ["clear", _, _, "0"] if self.has_pickaxe => {
                "Found 1 matching item(s) on player Ana".to_owned()
            }
            ["clear", _, item, most] if item.starts_with("diamond") && self.diamonds > 0 => {
                let removed = self.diamonds.min(most.parse().unwrap());
                self.diamonds -= removed;
                format!("Removed {removed} item(s) from player Ana")
            }
            ["clear", ..] => "No items were found on player Ana".to_owned(),
            ["data", ..] => "Ana has the following entity data: 0b".to_owned(),
            _ if words.contains(&"modify") => "Replaced a slot on Ana with [Pickaxe]".to_owned(),
            _ => "Test passed. Count: 1".to_owned(),
        };
        Ok(reply)
    }
}

impl Stay {
    fn new(config: &str) -> Self {
        let mut kit = kit(config).rcon().start().unwrap();
        let mut stay = Self { player: kit.join("Ana"), kit, items: Items::default() };
        stay.wait(30);
        stay
    }

    /// Returns the commands that were run meanwhile.
    fn wait(&mut self, ticks: u32) -> Vec<String> {
        self.kit.tick(ticks);
        self.kit.answer_rcon(|command| self.items.run(command))
    }

    fn event(&mut self, event: BackendEvent) {
        self.kit.on_backend(&self.player, event);
    }

    fn mine(&mut self, dimension: &str, x: i32) {
        let at = BackendPosition { dimension: dimension.into(), block: IVec3::X * x };
        self.event(BackendEvent::Broke { at, block: block!("diamond_ore"), slot: 0 });
        self.wait(0);
    }

    fn mine_and_pick_up(&mut self) {
        self.mine("minecraft:overworld", 0);
        self.items.diamonds += 1;
        self.event(BackendEvent::Rearranged);
    }

    fn die_for(&mut self, ticks: u32) {
        self.items.has_pickaxe = false;
        self.event(BackendEvent::Died);
        assert_eq!(self.wait(ticks), [""; 0]);
        self.event(BackendEvent::Respawned);
        self.wait(30);
    }
}

#[test]
fn it_returns_only_to_one_who_respawns_in_time() {
    let mut stay = Stay::new("recovery-timeout-minutes = 1");
    stay.die_for(1200);
    assert!(stay.items.has_pickaxe);
    stay.die_for(1201);
    assert!(!stay.items.has_pickaxe && stay.kit.view(&stay.player).was_told("/pickaxe give"));
    stay.kit.command(&stay.player, "pickaxe give");
    stay.wait(30);
    assert_eq!(stay.items.pickaxes_given, 3);
}

#[test]
fn unprotected_it_has_no_curse_and_does_not_return() {
    let mut stay = Stay::new("prevent-death-drop = false");
    stay.die_for(1);
    assert!(!stay.items.has_pickaxe);
    stay.kit.command(&stay.player, "pickaxe give");
    let commands = stay.wait(30).concat();
    assert!(stay.items.has_pickaxe && !commands.contains("vanishing_curse:1"));
}

#[test]
fn a_give_with_no_reply_is_not_repeated_if_it_ran() {
    let mut stay = Stay::new("");
    stay.items.has_pickaxe = false;
    stay.kit.command(&stay.player, "pickaxe give");
    stay.kit.answer_rcon(|command| match stay.items.run(command) {
        _ if command.starts_with("give") => Err(RconError::Unknown),
        reply => reply,
    });
    assert!(!stay.wait(100).is_empty());
    assert_eq!(stay.items.pickaxes_given, 2);
}

#[test]
fn regions_can_narrow_what_counts() {
    let mut stay = Stay::new(&format!("{REGION}backend.regions-only = true"));
    stay.mine("minecraft:overworld", 10);
    stay.mine("minecraft:the_nether", 9);
    assert_eq!(stay.player.record::<Progress>().blocks_mined, 0);
    stay.mine("minecraft:overworld", 9);
    assert_eq!(stay.player.record::<Progress>().blocks_mined, 1);
}

#[test]
fn only_enchants_that_change_no_other_block_fire() {
    let mut stay = Stay::new(
        "enchants.explosive = { chance.first = 100, announce = true }\n\
         enchants.token_finder = { chance.first = 100, announce = true }",
    );
    stay.player.update(|ledger| {
        for enchant in [Enchant::Explosive, Enchant::TokenFinder] {
            ledger.record::<Progress>().enchants.entry(enchant).or_default().set_level(1);
        }
    });
    stay.mine("minecraft:overworld", 0);
    let view = stay.kit.view(&stay.player);
    assert!(view.was_told("Token Finder") && !view.was_told("Explosive"));
}

#[test]
fn a_sale_pays_for_the_count_removed_times_fortune() {
    let mut stay = Stay::new(&format!("{REGION}enchants.fortune.value.first = 100"));
    stay.player.update(|ledger| {
        ledger.record::<Progress>().enchants.entry(Enchant::Fortune).or_default().set_level(1);
    });
    stay.mine("minecraft:overworld", 1);
    stay.mine_and_pick_up();
    stay.wait(30);
    assert_eq!(stay.player.balance("money"), 2 * DIAMOND_PRICE, "one of two was never picked up");
}

#[test]
fn the_lore_waits_until_they_rest_and_a_slow_block_is_no_rest() {
    let mut stay = Stay::new("");
    stay.mine("minecraft:overworld", 0);
    stay.event(BackendEvent::StartedDigging);
    assert_eq!(stay.wait(150), [""; 0]);
    stay.event(BackendEvent::StoppedDigging);
    assert_eq!(stay.wait(49), [""; 0]);
    assert!(stay.wait(5).concat().contains("set_lore"));
    assert_eq!(stay.kit.view(&stay.player).action_bar(), None);
}

#[test]
fn nothing_is_removed_until_the_intent_is_stored() {
    let mut stay = Stay::new(REGION);
    stay.kit.break_store(true);
    stay.mine_and_pick_up();
    stay.wait(60);
    assert_eq!((stay.items.diamonds, stay.player.balance("money")), (1, 0));
    stay.kit.break_store(false);
    stay.wait(60);
    assert_eq!((stay.items.diamonds, stay.player.balance("money")), (0, DIAMOND_PRICE));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// Staff pay every sale in doubt at the end. Each of those ran, and found all that it sought.
    #[test]
    fn whatever_fails_each_diamond_is_kept_or_paid_for_once(
        failures in prop::collection::vec(0..4u8, 1..8),
    ) {
        let mut stay = Stay::new(REGION);
        for failure in &failures {
            stay.mine_and_pick_up();
            stay.kit.tick(24);
            stay.kit.answer_rcon(|command| match failure {
                1 if command.contains(" diamond[") => Err(RconError::NotSent),
                2 if command.contains(" diamond[") => {
                    stay.items.run(command).and(Err(RconError::Unknown))
                }
                _ => stay.items.run(command),
            });
            if *failure == 3 {
                stay.kit.crash();
                stay.player = stay.kit.join("Ana");
                stay.wait(0);
            }
        }
        let staff = stay.kit.join("Admin");
        for sale in (1..=20).chain(1..=20) {
            stay.kit.command(&staff, &format!("pickaxe sales pay Ana {sale}"));
        }
        let sold = failures.len() as u64 - stay.items.diamonds;
        prop_assert_eq!(stay.player.balance("money"), sold * DIAMOND_PRICE);
    }
}
