//! What a restore refuses, keeps and reports.

use std::fs;
use std::path::PathBuf;

use uuid::Uuid;
use vestibule_store::{Restored, Source, StoreError};

use crate::contract::on_both;
use crate::support::{ALEX, SAM, TestStore, export, put, record};

const STEVE: Uuid = Uuid::from_u128(3);
const STRANGER: Uuid = Uuid::from_u128(4);

/// Alex has 100, and Kim is banned.
fn backed_up(subject: &TestStore) -> PathBuf {
    let mut store = subject.open();
    store.admit(ALEX, "Alex").unwrap();
    put(&mut store, &[(ALEX, "wallet", "[100]")]);
    store.set_rule("ban/kim", Some(b"1")).unwrap();
    subject.backups().add(store.snapshot().unwrap(), 9).unwrap()
}

/// Steve joins, and Alex becomes Queen.
fn go_on(subject: &TestStore) {
    let mut store = subject.open();
    let accounts = [store.admit(STEVE, "Steve").unwrap(), store.admit(ALEX, "Queen").unwrap()];
    assert!(subject.backups().log_accounts(&accounts).unwrap());
    put(&mut store, &[(STEVE, "wallet", "[5]")]);
}

fn restore(subject: &TestStore, source: &Source<'_>) -> Result<Restored, StoreError> {
    subject.expire_leases();
    subject.restore(source)
}

fn assert_names_are_kept(subject: &TestStore) {
    let mut store = subject.open();
    let stranger = store.admit(STRANGER, "steve").unwrap();
    assert_eq!((&*stranger.backend_name, stranger.claimed_names.len()), ("steve_1004", 0));
    assert!(store.admit(STRANGER, "Queen").unwrap().claimed_names.is_empty());
    assert_eq!(store.admit(STEVE, "Renamed").unwrap().backend_name, "Steve");
    assert_eq!(store.account(ALEX).unwrap().unwrap().claimed_names, ["Alex", "Queen"]);
    assert_eq!(store.records(STEVE).unwrap(), []);
    assert_eq!(store.records(ALEX).unwrap(), [record("wallet", "[100]")]);
}

on_both! {
    fn names_outlive_a_restore_which_reports_the_rules_that_it_changes(subject) {
        let backup = backed_up(subject);
        go_on(subject);
        fs::remove_dir_all(subject.backups().0.join("names")).unwrap();
        subject.open().set_rule("ban/kim", None).unwrap();
        subject.open().set_rule(&format!("ban/{STEVE}"), Some(b"2")).unwrap();
        let restored = restore(subject, &Source::new(&backup)).unwrap();
        assert!(restored.knows_all_changes && restored.is_intact && restored.newcomers == 1);
        let changes = restored.rule_changes.iter();
        let changes = changes.map(|it| (it.player.as_deref(), it.before.is_some(), it.after.is_some()));
        assert_eq!(Vec::from_iter(changes), [(Some("Steve"), true, false), (None, false, true)]);
        assert_names_are_kept(subject);
    }

    fn names_outlive_a_store_that_is_gone(subject) {
        let backup = backed_up(subject);
        go_on(subject);
        subject.lose_store();
        assert!(!restore(subject, &Source::new(&backup)).unwrap().knows_all_changes);
        assert_names_are_kept(subject);
    }

    fn a_later_backup_has_the_names_too(subject) {
        let backup = backed_up(subject);
        go_on(subject);
        subject.backups().add(subject.open().snapshot().unwrap(), 9).unwrap();
        fs::remove_dir_all(subject.backups().0.join("names")).unwrap();
        subject.lose_store();
        restore(subject, &Source::new(&backup)).unwrap();
        assert_names_are_kept(subject);
    }

    fn the_file_decides_a_backend_name_that_two_have_had(subject) {
        let backup = backed_up(subject);
        subject.lose_store();
        subject.open().admit(SAM, "alex").unwrap();
        let restored = restore(subject, &Source::new(&backup)).unwrap();
        assert_eq!(Vec::from_iter(restored.displaced.iter().map(|it| it.id)), [SAM]);
        assert_eq!(subject.open().admit(SAM, "alex").unwrap().backend_name, "alex_1002");
    }

    fn the_names_of_an_erased_newcomer_stay_erased(subject) {
        let backup = backed_up(subject);
        let mut store = subject.open();
        store.admit(STEVE, "Steve").unwrap();
        let account = store.admit(STEVE, "Secret").unwrap();
        subject.backups().log_accounts(std::slice::from_ref(&account)).unwrap();
        store.forget_names(&account).unwrap();
        drop(store);
        restore(subject, &Source::new(&backup)).unwrap();
        let mut store = subject.open();
        assert_eq!(store.find("Secret").unwrap(), None);
        assert!(!export(&mut store).contains("Secret"));
    }

    fn a_changed_file_is_refused_and_a_slip_in_it_is_named(subject) {
        let whole = fs::read_to_string(backed_up(subject)).unwrap();
        let line = |number: usize| whole.split_inclusive('\n').nth(number - 1).unwrap();
        let doubled = |number| whole.replace(line(number), &line(number).repeat(2));
        let slips = [
            (doubled(2), "line 3: line 2 has the account"),
            (doubled(3), "line 4: line 3 has the name"),
            (doubled(4), "line 5: line 4 has the record"),
            (doubled(5), "line 6: line 5 has the rule"),
            (whole.replace(line(2), ""), "line 2: no line has the account"),
            (whole.replace("\"version\"", "\"verison\":1,\"version\""), "line 4: unknown field `verison`"),
        ];
        for (contents, cause) in slips {
            let file = subject.file(&contents);
            for is_edited in [false, true] {
                let error = restore(subject, &Source { is_edited, ..Source::new(&file) }).unwrap_err();
                assert!(error.to_string().contains(cause), "{error} should say {cause}");
            }
        }
        let unsummed = format!("{}}}", whole.split(",\"checksum\"").next().unwrap());
        for contents in [unsummed, whole.replace("\"format\":2", "\"format\":1"), whole.replace("[100]", "[900]")] {
            let refusal = restore(subject, &Source::new(&subject.file(&contents)));
            assert!(matches!(refusal, Err(StoreError::Changed(_))));
        }
        assert_eq!(export(&mut subject.open()), whole);

        let from_windows = subject.file(&format!("\u{feff}{}", whole.replace('\n', "\r\n")));
        assert!(restore(subject, &Source::new(&from_windows)).unwrap().is_intact);
        let edited = subject.file(&whole.replace("[100]", "[900]").replace(line(3), ""));
        restore(subject, &Source { is_edited: true, ..Source::new(&edited) }).unwrap();
        assert_eq!(subject.open().records(ALEX).unwrap(), [record("wallet", "[900]")]);
        assert!(subject.open().admit(SAM, "Alex").unwrap().claimed_names.is_empty());
    }

    fn a_backup_with_more_accounts_than_the_store_is_not_rotated_away(subject) {
        go_on_from_a_backup(subject);
        subject.lose_store();
        subject.open().admit(SAM, "Sam").unwrap();
        for _ in 0..3 {
            subject.backups().add(subject.open().snapshot().unwrap(), 1).unwrap();
        }
        let files = subject.backups().0.read_dir().unwrap().map(|file| file.unwrap().path());
        let texts = Vec::from_iter(files.filter_map(|path| fs::read_to_string(path).ok()));
        assert_eq!((texts.len(), texts.iter().filter(|it| it.contains("Steve")).count()), (2, 1));
    }

    fn an_erasure_finds_the_names_that_were_not_claimed_also_after_a_restore(subject) {
        let mut store = subject.open();
        for (id, name) in [(SAM, "Early"), (SAM, "Late"), (ALEX, "Alex"), (ALEX, "Early")] {
            store.admit(id, name).unwrap();
        }
        store.admit(ALEX, "Middle").unwrap();
        let file = subject.file(&export(&mut store));
        drop(store);
        restore(subject, &Source::new(&file)).unwrap();
        let mut store = subject.open();
        for (id, name) in [(ALEX, "Late"), (ALEX, "Last"), (SAM, "Middle")] {
            store.admit(id, name).unwrap();
        }
        store.forget_names(&store.account(ALEX).unwrap().unwrap()).unwrap();
        let holders = ["Alex", "Early", "Middle", "Late", "Last"].map(|it| store.find(it).unwrap());
        assert_eq!(holders.map(|it| it.map(|it| it.id)), [None, None, Some(SAM), None, None]);
    }
}

fn go_on_from_a_backup(subject: &TestStore) {
    backed_up(subject);
    go_on(subject);
    subject.backups().add(subject.open().snapshot().unwrap(), 1).unwrap();
}

#[test]
fn names_are_salvaged_from_a_damaged_store() {
    let subject = TestStore::embedded();
    let backup = backed_up(&subject);
    go_on(&subject);
    fs::remove_dir_all(subject.backups().0.join("names")).unwrap();
    fs::remove_file(subject.folder.path().join("store/confirmed")).unwrap();
    assert!(restore(&subject, &Source::new(&backup)).unwrap().replaced.unwrap().is_dir());
    assert_names_are_kept(&subject);
}
