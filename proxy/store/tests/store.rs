//! The store's promises, seen from outside.

#![cfg(test)]

use std::path::Path;

use tempfile::TempDir;
use uuid::Uuid;
use vestibule_api::runtime::StoredRecord;
use vestibule_store::{Store, StoreError};

const ALEX: Uuid = Uuid::from_u128(1);
const SAM: Uuid = Uuid::from_u128(2);

fn fresh() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    (folder, store)
}

/// What a crash at this moment would leave.
fn snapshot(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in folder.read_dir().unwrap().map(Result::unwrap).filter(|f| f.path().is_file()) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn record(name: &str) -> StoredRecord {
    StoredRecord { name: name.to_owned(), version: 3, json: b"{}".to_vec() }
}

#[test]
fn what_was_written_survives_a_crash() {
    let (folder, mut store) = fresh();
    store.admit(ALEX, "Alex").unwrap();
    store.write(&[(ALEX, record("a")), (ALEX, record("b")), (SAM, record("c"))]).unwrap();

    let copy = snapshot(folder.path());
    let mut reopened = Store::open(copy.path()).unwrap();
    assert_eq!(reopened.records(ALEX).unwrap(), [record("a"), record("b")]);
    assert_eq!(reopened.admit(ALEX, "Renamed").unwrap().backend_name, "Alex");
}

#[test]
fn a_name_that_was_given_up_is_never_given_again() {
    let (_folder, mut store) = fresh();
    store.admit(ALEX, "SixteenLetters16").unwrap();
    store.admit(ALEX, "Alex").unwrap();
    let newcomer = store.admit(SAM, "sixteenletters16").unwrap();
    assert_eq!(newcomer.name, "sixteenletters16");
    assert_eq!(newcomer.backend_name, "sixteenlett_1002");
    let third = store.admit(Uuid::from_u128(3), "sixteenlett_1002").unwrap();
    assert_eq!(third.backend_name, "sixteenlett_1003");
    assert_eq!(store.renamed().unwrap().len(), 3);
}

#[test]
fn an_account_claims_the_names_that_it_was_first_to_log_in_with() {
    let (_folder, mut store) = fresh();
    store.prospect(SAM, "Alex").unwrap();
    store.admit(ALEX, "Alex").unwrap();
    assert_eq!(store.admit(ALEX, "Alexandra").unwrap().claimed_names, ["Alex", "Alexandra"]);
    assert_eq!(store.admit(SAM, "alex").unwrap().claimed_names, [""; 0]);
}

#[test]
fn a_name_finds_whoever_last_logged_in_with_it() {
    let (_folder, mut store) = fresh();
    let holder = |store: &Store| store.find("ALEX").unwrap().map(|account| account.id);
    assert_eq!(holder(&store), None);
    for account in [ALEX, SAM, ALEX] {
        store.admit(account, "Alex").unwrap();
        assert_eq!(holder(&store), Some(account));
    }
}

#[test]
fn a_second_process_is_told_that_one_is_running() {
    let (folder, _store) = fresh();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::InUse)));
}

#[test]
fn a_ruined_store_does_not_open_as_an_empty_one() {
    let (folder, mut store) = fresh();
    store.admit(ALEX, "Alex").unwrap();
    let copy = snapshot(folder.path());
    std::fs::write(copy.path().join("db"), [0; 100]).unwrap();
    assert!(matches!(Store::open(copy.path()), Err(StoreError::Damaged(_))));
}
