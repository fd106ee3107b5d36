//! A real process is killed while it makes, opens and writes a store.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use uuid::Uuid;
use vestibule_store::Store;

use crate::support::{TestStore, put};

const FOLDER: &str = "VESTIBULE_TEST_WRITER";
const CONFIRMED: &str = "confirmed ";
const ACCOUNTS: u128 = 24;

/// What each account's record says. A write changes them all.
fn number_in(store: &Store) -> u64 {
    let numbers = Vec::from_iter((1..=ACCOUNTS).map(|id| {
        let records = store.records(Uuid::from_u128(id)).unwrap();
        records.first().map_or(0, |it| serde_json::from_slice(&it.json).unwrap())
    }));
    assert!(numbers.iter().all(|it| *it == numbers[0]), "half a write: {numbers:?}");
    numbers[0]
}

/// Writes enough for sled to reuse its segments and to make blobs.
#[test]
#[ignore = "it is the process that the next test kills"]
fn writer() {
    let Some(folder) = env::var_os(FOLDER) else { return };
    let (mut store, begun) = (Store::open(folder.as_ref()).unwrap(), Instant::now());
    for number in (number_in(&store) + 1..).take_while(|_| begun.elapsed().as_secs() < 20) {
        let json = format!("{number}{}", " ".repeat(if number % 16 == 0 { 20_000 } else { 1000 }));
        put(
            &mut store,
            &Vec::from_iter((1..=ACCOUNTS).map(|id| (Uuid::from_u128(id), "n", &*json))),
        );
        println!("\n{CONFIRMED}{number}");
    }
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_is_never_taken_for_damage() {
    let subject = TestStore::embedded();
    let rounds = env::var("VESTIBULE_TEST_KILLS").map_or(12, |rounds| rounds.parse().unwrap());
    let mut confirmed = 0;
    for round in 0..rounds {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["kill::writer", "--exact", "--ignored", "--nocapture"])
            .env(FOLDER, subject.store_folder())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut numbers = lines.filter_map(|it| it.strip_prefix(CONFIRMED)?.parse::<u64>().ok());
        // Every other one is killed as it starts.
        if round % 2 == 1 {
            confirmed = numbers.nth(round % 20).expect("the store opens and takes writes");
        }
        sleep(Duration::from_micros(round as u64 * 7919 % 60_000));
        writer.kill().and_then(|()| writer.wait()).unwrap();
        confirmed = numbers.last().unwrap_or(confirmed);
        if round % 3 == 2 {
            assert!(number_in(&subject.open()) >= confirmed);
        }
    }
}
