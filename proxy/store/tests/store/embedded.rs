//! What can befall a folder.

use std::fs;

use vestibule_store::{Source, Store, StoreError};

use crate::support::{ALEX, TestStore, copy_files, export, put, record};

/// What a crash of a store that knows Alex would leave, and its last export.
fn crashed() -> (TestStore, String) {
    let (running, left) = (TestStore::embedded(), TestStore::embedded());
    let mut store = running.open();
    store.admit(ALEX, "Alex").unwrap();
    put(&mut store, &[(ALEX, "a", "1")]);
    copy_files(&running.store_folder(), &left.store_folder());
    (left, export(&mut store))
}

#[test]
fn what_was_written_survives_a_crash() {
    let (subject, before) = crashed();
    assert_eq!(export(&mut subject.open()), before);
}

#[test]
fn a_second_process_is_told_that_one_is_running() {
    let subject = TestStore::embedded();
    let _first = subject.open();
    assert!(matches!(subject.location.open(), Err(StoreError::InUse)));
}

#[test]
fn a_ruined_store_never_opens_as_an_empty_one_and_is_kept_by_a_restore() {
    for (file, ruin) in [("db", Some(vec![0; 100])), ("db", None), ("conf", Some(vec![7; 60]))] {
        let (subject, backup) = crashed();
        let path = subject.store_folder().join(file);
        ruin.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        for _ in 0..2 {
            let error = subject.try_open().err();
            assert!(matches!(error, Some(StoreError::Damaged(_))), "{file}: {error:?}");
        }
        let backup = subject.file(&backup);
        assert!(matches!(subject.import(&backup), Err(StoreError::Damaged(_))));
        let restored = subject.restore(&Source::new(&backup)).unwrap();
        assert!(restored.replaced.unwrap().join("confirmed").exists());
        assert_eq!(subject.open().records(ALEX).unwrap(), [record("a", "1")]);
    }
}

#[test]
fn a_restore_that_died_between_its_renames_is_completed() {
    let (subject, before) = crashed();
    let folder = subject.store_folder();
    fs::rename(&folder, folder.with_extension("ready")).unwrap();
    assert_eq!(export(&mut Store::open(&folder).unwrap()), before);
}

#[test]
fn a_restore_that_died_at_any_other_step_leaves_no_copy_behind() {
    let (subject, before) = crashed();
    let folder = subject.store_folder();
    let leftovers = ["draft", "ready", "outgoing"].map(|step| folder.with_extension(step));
    leftovers.iter().for_each(|leftover| copy_files(&folder, leftover));
    assert_eq!(export(&mut subject.open()), before);
    assert!(!leftovers.iter().any(|leftover| leftover.exists()));
}

#[test]
fn a_restore_keeps_what_the_owner_has_put_in_the_folder() {
    let (subject, backup) = crashed();
    let backup = subject.file(&backup);
    let restore = || subject.restore(&Source::new(&backup)).unwrap();
    assert!(restore().replaced.unwrap().is_file());
    fs::write(subject.folder.path().join("store/db.old"), "the only copy").unwrap();
    assert!(restore().replaced.unwrap().join("db.old").exists());
}
