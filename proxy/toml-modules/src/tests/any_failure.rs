//! Whatever fails, once staff have resolved what is listed by what really happened, the player has
//! paid for just what they got, and been paid for just what was taken.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Each order has its own `n`, by which its command is known.
const SHOP: &str = r#"
variables.keys = { type = "integer", default = 100 }
on."game.won" = [{ add = { keys = 1000 } }]
[commands.buy]
arguments = [{ name = "n", type = "integer" }]
do = [{ charge = { money = "{n}" } }, { give = { bread = "{n}" } }]
[commands.sell]
arguments = [{ name = "n", type = "integer" }]
do = [{ rcon = "clear {player} diamond {n}" }, { pay = { money = "3 * {n}" } }]
[commands.open]
arguments = [{ name = "n", type = "integer" }]
do = [{ add = { keys = -1 } }, { give = { apple = "{n}" } }]
"#;

const FUNDS: u64 = 5000;

#[derive(Clone, Copy, Debug)]
enum Step {
    Order(&'static str),
    Answer(Fate),
    Win,
    BreakStore,
    MendStore,
    Wait,
    Relog,
    Reload,
    Stop,
    Crash,
}

#[derive(Clone, Copy, Debug)]
enum Fate {
    Runs,
    Fails,
    NotSent,
    RequestLost,
    ReplyLost,
}

fn step() -> impl Strategy<Value = Step> {
    use {Fate::*, Step::*};
    prop_oneof![
        4 => select(&["buy", "sell", "open"]).prop_map(Order),
        5 => select(&[Runs, Runs, Runs, Fails, NotSent, RequestLost, ReplyLost]).prop_map(Answer),
        3 => select(&[Win, BreakStore, MendStore, MendStore, Wait, Relog, Reload, Stop, Crash]),
    ]
}

/// What the backend has done, by item and number.
#[derive(Default)]
struct Backend(BTreeSet<(String, u64)>);

fn item_and_count(command: &str) -> (String, u64) {
    let mut words = command.rsplit(' ');
    let count = words.next().unwrap().parse().unwrap();
    (words.next().unwrap().to_owned(), count)
}

impl Backend {
    fn answer(&mut self, command: &str, fate: Fate) -> Result<RconReport, RconError> {
        let (item, count) = item_and_count(command);
        if count > 0 && matches!(fate, Fate::Runs | Fate::ReplyLost) {
            assert!(self.0.insert((item, count)), "`{command}` was sent twice");
        }
        let status = match fate {
            Fate::Runs => RconStatus::Succeeded(if count == 0 { 999 } else { count as i32 }),
            Fate::Fails => RconStatus::Failed,
            Fate::NotSent => return Err(RconError::NotSent),
            Fate::RequestLost | Fate::ReplyLost => return Err(RconError::Unknown),
        };
        Ok(RconReport { status, text: "Gave 1 [Bread] to Bea".to_owned(), is_own_text: false })
    }

    fn counts(&self, item: &str) -> Vec<u64> {
        self.0.iter().filter(|it| it.0 == item).map(|it| it.1).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_value_is_created_or_lost(steps in prop::collection::vec(step(), 1..60)) {
        let (mut kit, mut ana) = start(SHOP);
        ana.update(|ledger| ledger.deposit("money", FUNDS - 100)).unwrap();
        kit.tick(20);
        let (mut backend, mut wins) = (Backend::default(), 0);
        for (n, step) in (1..).zip(steps) {
            match step {
                Step::Order(order) => kit.command(&ana, &format!("{order} {n}")),
                Step::Answer(fate) => drop(kit.report_one_rcon(|it| backend.answer(it, fate))),
                // Running progress is only promised once a second has passed.
                Step::Win => {
                    win(&mut kit, &ana, 0);
                    kit.break_store(false);
                    kit.tick(20);
                    wins += 1;
                }
                Step::BreakStore => kit.break_store(true),
                Step::MendStore => kit.break_store(false),
                Step::Wait => kit.tick(60),
                Step::Reload => reload(&mut kit, FILE, &format!("{SHOP}# {n}")),
                Step::Relog => kit.quit(&ana),
                Step::Stop => kit.restart(),
                Step::Crash => kit.crash(),
            }
            if matches!(step, Step::Relog | Step::Stop | Step::Crash) {
                ana = arrive(&mut kit, "Ana");
            }
        }
        kit.crash();
        let admin = kit.join("Admin");
        for line in reply(&mut kit, &admin, "deliveries").lines().skip(1) {
            let number = line.split(' ').nth(1).unwrap();
            let has_run = backend.0.contains(&item_and_count(line));
            let verdict = if has_run { "confirm" } else { "refund" };
            (0..2).for_each(|_| kit.command(&admin, &format!("deliveries {verdict} Ana {number}")));
        }
        kit.crash();
        let ana = arrive(&mut kit, "Ana");
        kit.tick(2 * wins);

        let total = |item| backend.counts(item).iter().sum::<u64>();
        prop_assert_eq!(ana.balance("money"), FUNDS - total("bread") + 3 * total("diamond"));
        let keys = 100 + 1000 * wins as usize - backend.counts("apple").len();
        prop_assert_eq!(variable(&ana, "keys").replace(',', ""), keys.to_string());
        prop_assert!(ana.open_deliveries("modules").is_empty());
    }
}
