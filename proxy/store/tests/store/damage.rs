//! Whatever befalls its files, the embedded store opens with all that it confirmed, or refuses.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use uuid::Uuid;
use vestibule_store::{Source, Store, StoreError};

use crate::support::{ALEX, SAM, TestStore, copy_files, export, put, record};

const WITNESS: &str = "confirmed";

/// sled keeps a page of this size in a file of its own.
const BLOB_BYTES: usize = 200_000;

#[derive(Clone, Debug)]
enum Step {
    /// Of so many accounts at once.
    Write {
        accounts: u8,
        is_large: bool,
    },
    Erase(u8),
    Restart,
    Crash,
    /// A crash after the log has a write, and before the witness has.
    CrashBeforeConfirming,
    Damage {
        is_crash: bool,
        harms: Vec<(Index, Harm)>,
    },
}

#[derive(Clone, Debug)]
enum Harm {
    Flip(Index, u8),
    Cut(Index),
    Remove,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let harm = prop_oneof![
        6 => (any::<Index>(), 0..8u8).prop_map(|(at, bit)| Harm::Flip(at, bit)),
        2 => any::<Index>().prop_map(Harm::Cut),
        1 => Just(Harm::Remove),
    ];
    let harms = prop::collection::vec((any::<Index>(), harm), 1..3);
    let step = prop_oneof![
        10 => (1..40u8, prop::bool::weighted(0.05))
            .prop_map(|(accounts, is_large)| Step::Write { accounts, is_large }),
        2 => (1..40u8).prop_map(Step::Erase),
        1 => Just(Step::Restart),
        1 => Just(Step::Crash),
        1 => Just(Step::CrashBeforeConfirming),
        4 => (any::<bool>(), harms).prop_map(|(is_crash, harms)| Step::Damage { is_crash, harms }),
    ];
    prop::collection::vec(step, 1..24)
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = [folder.to_owned(), folder.join("blobs")].map(fs::read_dir);
    let files = entries.into_iter().flatten().flatten().flatten().map(|file| file.path());
    files.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

/// The files as they were at one moment, though sled's own thread may be writing.
fn copy_of(subject: &TestStore) -> TestStore {
    loop {
        let (before, copy) = (contents(&subject.store_folder()), TestStore::embedded());
        fs::create_dir_all(copy.store_folder().join("blobs")).unwrap();
        for (path, bytes) in &before {
            fs::write(
                copy.store_folder().join(path.strip_prefix(subject.store_folder()).unwrap()),
                bytes,
            )
            .unwrap();
        }
        if contents(&subject.store_folder()) == before {
            return copy;
        }
    }
}

/// The log ends in padding, where damage does nothing.
fn used(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|byte| *byte != 0).map_or(1, |last| last + 1)
}

fn inflict(subject: &TestStore, file: Index, harm: &Harm) {
    let mut files =
        Vec::from_iter(contents(&subject.store_folder()).into_iter().filter(|it| !it.1.is_empty()));
    files.extend(files.iter().find(|(path, _)| path.ends_with("db")).cloned());
    let (path, mut bytes) = file.get(&files).clone();
    let used = used(&bytes);
    match harm {
        Harm::Flip(at, bit) => bytes[at.index(used)] ^= 1 << bit,
        Harm::Cut(at) => bytes.truncate(at.index(used)),
        Harm::Remove => return fs::remove_file(path).unwrap(),
    }
    fs::write(path, bytes).unwrap();
}

fn play(steps: Vec<Step>) {
    let mut subject = TestStore::embedded();
    let mut store = subject.open();
    let mut confirmed = BTreeMap::new();
    let account = |number: u8| Uuid::from_u128(number.into());
    let check = |store: &Store, confirmed: &BTreeMap<Uuid, String>| {
        for id in (1..40).map(account) {
            let expected = Vec::from_iter(confirmed.get(&id).map(|json| record("wallet", json)));
            assert!(store.records(id).unwrap() == expected, "{id} lost what was confirmed");
        }
    };
    for (number, step) in steps.into_iter().enumerate() {
        match step {
            Step::Write { accounts, is_large } => {
                let padding = |id| if is_large && id == account(1) { BLOB_BYTES } else { 0 };
                let json = |id| format!("[{number},\"{}\"]", "x".repeat(padding(id)));
                let new = Vec::from_iter((1..=accounts).map(account).map(|id| (id, json(id))));
                put(&mut store, &Vec::from_iter(new.iter().map(|(id, it)| (*id, "wallet", &**it))));
                confirmed.extend(new);
            }
            Step::Erase(number) => {
                let _done = store.erase_records(account(number)).unwrap();
                confirmed.remove(&account(number));
            }
            Step::Restart => {
                drop(store);
                store = subject.open();
            }
            Step::Crash | Step::CrashBeforeConfirming => {
                let witness = fs::read(subject.store_folder().join(WITNESS)).unwrap();
                if matches!(step, Step::CrashBeforeConfirming) {
                    store.set_rule("unconfirmed", Some(b"1")).unwrap();
                }
                let left = copy_of(&subject);
                fs::write(left.store_folder().join(WITNESS), witness).unwrap();
                (store, subject) = (left.open(), left);
            }
            Step::Damage { is_crash, harms } => {
                let crashed = is_crash.then(|| copy_of(&subject));
                drop(store);
                let damaged = crashed.unwrap_or_else(|| copy_of(&subject));
                harms.iter().for_each(|(file, harm)| inflict(&damaged, *file, harm));
                let attempts =
                    [(); 2].map(|()| damaged.try_open().map(|it| check(&it, &confirmed)));
                for error in attempts.iter().filter_map(|attempt| attempt.as_ref().err()) {
                    assert!(error.is_damage(), "{error:?} would not name the backup");
                }
                if attempts.iter().all(Result::is_ok) {
                    subject = damaged;
                }
                store = subject.open();
            }
        }
    }
    check(&store, &confirmed);
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    })]

    #[test]
    fn no_mix_of_writes_crashes_and_damage_loses_what_was_confirmed(steps in steps()) {
        play(steps);
    }
}

/// Alex's balance has been confirmed as 1, and so on up to 40.
fn forty_writes() -> TestStore {
    let subject = TestStore::embedded();
    let mut store = subject.open();
    store.admit(ALEX, "Alex").unwrap();
    (1..=40).for_each(|balance| put(&mut store, &[(ALEX, "wallet", &format!("[{balance}]"))]));
    subject
}

fn flip(path: &Path, at: impl FnOnce(&[u8]) -> usize) {
    let mut bytes = fs::read(path).unwrap();
    let at = at(&bytes);
    bytes[at] ^= 1;
    fs::write(path, bytes).unwrap();
}

fn last_place_of(text: &str) -> impl FnOnce(&[u8]) -> usize {
    move |bytes| bytes.windows(text.len()).rposition(|it| it == text.as_bytes()).unwrap()
}

#[test]
fn a_store_that_lost_its_last_writes_is_refused_and_the_rest_can_be_salvaged() {
    let subject = forty_writes();
    flip(&subject.store_folder().join("db"), last_place_of("[38]"));
    let error = subject.try_open().err().unwrap();
    assert!(error.to_string().contains("lacks the last 3"), "{error}");
    let file = subject.salvage();
    subject.restore(&Source::new(&file)).unwrap();
    assert_eq!(subject.open().records(ALEX).unwrap(), [record("wallet", "[37]")]);
}

#[test]
fn a_log_that_would_lose_later_writes_is_refused_before_it_gets_any() {
    let subject = forty_writes();
    let whole = export(&mut subject.open());
    flip(&subject.store_folder().join("db"), |_| 1);
    assert!(matches!(subject.try_open(), Err(StoreError::Incomplete(_))));
    let file = subject.salvage();
    assert_eq!(fs::read_to_string(file).unwrap(), whole);
}

#[test]
fn a_missing_blob_is_damage() {
    let subject = TestStore::embedded();
    put(&mut subject.open(), &[(ALEX, "large", &"1".repeat(BLOB_BYTES))]);
    drop(subject.open());
    fs::remove_dir_all(subject.store_folder().join("blobs")).unwrap();
    assert!(subject.try_open().err().unwrap().is_damage());
}

#[test]
fn damage_to_the_witness_alone_costs_nothing() {
    let subject = forty_writes();
    let (witness, whole) = (subject.store_folder().join(WITNESS), export(&mut subject.open()));
    for at in [0, 7, 11, 12, 23] {
        flip(&witness, |_| at);
        assert_eq!(export(&mut subject.open()), whole);
    }
    fs::remove_file(witness).unwrap();
    assert!(matches!(subject.try_open(), Err(StoreError::Incomplete(_))));
    let file = subject.salvage();
    subject.restore(&Source::new(&file)).unwrap();
    assert_eq!(export(&mut subject.open()), whole);
}

#[test]
fn a_crash_while_a_store_is_opened_or_made_is_no_damage() {
    let subject = forty_writes();
    fs::write(subject.store_folder().join("snap.00000000FFFFFFFF.generating"), "half").unwrap();
    assert_eq!(subject.open().records(ALEX).unwrap(), [record("wallet", "[40]")]);

    let (unfinished, new) = (TestStore::embedded(), TestStore::embedded());
    drop(new.open());
    copy_files(&new.store_folder(), &unfinished.store_folder());
    for (file, contents) in [("unfinished", ""), ("conf", "segment_size: 52"), (WITNESS, "")] {
        fs::write(unfinished.store_folder().join(file), contents).unwrap();
    }
    unfinished.open().admit(ALEX, "Alex").unwrap();
    assert!(unfinished.open().has_accounts().unwrap());
}

#[test]
fn a_store_that_is_removed_while_it_runs_confirms_nothing_more_and_can_be_backed_up() {
    let subject = forty_writes();
    let mut store = subject.open();
    fs::remove_dir_all(subject.store_folder()).unwrap();
    assert!(store.admit(SAM, "Sam").unwrap_err().is_damage());
    assert!(store.recover().unwrap_err().is_damage());
    let backup = export(&mut store);
    assert!(backup.contains("[40]") && !backup.contains("Sam"));
}
