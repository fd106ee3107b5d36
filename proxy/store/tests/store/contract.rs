//! What both stores promise. Each of these runs on each.

use std::fs;

use uuid::Uuid;
use vestibule_model::{SERVER_ACCOUNT, Writes};
use vestibule_store::{Source, Store, StoreError, Written};

use crate::support::{ALEX, SAM, TestStore, export, put, record, sorted, writes};

macro_rules! on_both {
    ($(fn $name:ident($subject:ident) $body:block)*) => {
        $(fn $name($subject: &TestStore) $body)*

        mod embedded {
            $(#[test] fn $name() { super::$name(&super::TestStore::embedded()) })*
        }

        mod postgres {
            $(
                #[test]
                #[ignore = "needs PostgreSQL"]
                fn $name() { super::$name(&super::TestStore::postgres()) }
            )*
        }
    };
}
pub(crate) use on_both;

/// Parsing this would reorder its keys and round its number.
const AWKWARD: &str =
    r#"{"z":340282366920938463463374607431768211455,"data":"ñ\u0000\n,\"data\":"}"#;

fn fill(store: &mut Store) {
    store.admit(ALEX, "Alex").unwrap();
    store.admit(ALEX, "Alexandra").unwrap();
    store.admit(SAM, "alex").unwrap();
    put(store, &[(ALEX, "a", AWKWARD), (SAM, "a", "2"), (SERVER_ACCOUNT, "top", "[]")]);
    store.set_rule("ban/kim", Some(b"{}")).unwrap();
}

fn filled_export() -> String {
    let subject = TestStore::embedded();
    let mut store = subject.open();
    fill(&mut store);
    export(&mut store)
}

on_both! {
    fn what_was_written_is_there_when_it_is_opened_again(subject) {
        fill(&mut subject.open());
        let mut store = subject.open();
        assert_eq!(store.records(ALEX).unwrap(), [record("a", AWKWARD)]);
        assert_eq!(store.records(SERVER_ACCOUNT).unwrap(), [record("top", "[]")]);
        assert_eq!(store.admit(ALEX, "Renamed").unwrap().backend_name, "Alex");
    }

    fn a_name_that_was_given_up_is_never_given_again(subject) {
        let mut store = subject.open();
        store.admit(ALEX, "SixteenLetters16").unwrap();
        store.admit(ALEX, "Alex").unwrap();
        let newcomer = store.admit(SAM, "sixteenletters16").unwrap();
        assert_eq!(newcomer.name, "sixteenletters16");
        assert_eq!(newcomer.backend_name, "sixteenlett_1002");
        let third = store.admit(Uuid::from_u128(3), "sixteenlett_1002").unwrap();
        assert_eq!(third.backend_name, "sixteenlett_1003");
        assert_eq!(store.renamed().unwrap().len(), 3);
    }

    fn an_account_claims_the_names_that_it_was_first_to_log_in_with(subject) {
        let mut store = subject.open();
        store.prospect(SAM, "Alex").unwrap();
        store.admit(ALEX, "Alex").unwrap();
        store.admit(ALEX, "Alex").unwrap();
        assert_eq!(store.admit(ALEX, "Alexandra").unwrap().claimed_names, ["Alex", "Alexandra"]);
        assert_eq!(store.admit(SAM, "alex").unwrap().claimed_names, [""; 0]);
    }

    fn a_name_finds_whoever_last_logged_in_with_it(subject) {
        let mut store = subject.open();
        let holder = |store: &Store| store.find("ALEX").unwrap().map(|account| account.id);
        assert_eq!((holder(&store), store.find("\0").unwrap()), (None, None));
        for account in [ALEX, SAM, ALEX] {
            store.admit(account, "Alex").unwrap();
            assert_eq!(holder(&store), Some(account));
        }
    }

    fn a_rule_is_set_replaced_and_removed(subject) {
        let mut store = subject.open();
        for (key, json) in [("a", Some("1")), ("b", Some("2")), ("a", Some("3")), ("b", None)] {
            store.set_rule(key, json.map(str::as_bytes)).unwrap();
        }
        assert_eq!(store.rules().unwrap(), [("a".to_owned(), b"3".to_vec())]);
    }

    fn a_credit_needs_no_lease_and_goes_with_the_write_that_collects_it(subject) {
        let (mut store, credit) = (subject.open(), record("vestibule.credit/1", "5"));
        let sent = Writes { credits: vec![(SAM, credit.clone())], ..Writes::default() };
        assert_eq!(store.write(&sent).unwrap(), Written::Done);
        put(&mut store, &[(SAM, "a", "0")]);
        assert_eq!(store.records(SAM).unwrap(), [record("a", "0"), credit.clone()]);
        let taken = Writes { collected: vec![(SAM, credit.name)], ..writes(&[(SAM, "a", "5")]) };
        assert_eq!(store.write(&taken).unwrap(), Written::Done);
        assert_eq!(store.records(SAM).unwrap(), [record("a", "5")]);
    }

    fn an_erased_account_keeps_its_backend_name_and_nobody_claims_its_others(subject) {
        let mut store = subject.open();
        fill(&mut store);
        assert_eq!(store.erase_records(ALEX).unwrap(), Written::Done);
        store.forget_names(&store.account(ALEX).unwrap().unwrap()).unwrap();
        assert_eq!((store.records(ALEX).unwrap().len(), store.records(SAM).unwrap().len()), (0, 1));
        assert_eq!(store.find("Alexandra").unwrap(), None);
        assert!(!export(&mut store).contains("Alexandra"));
        assert_eq!(store.admit(Uuid::max(), "Alexandra").unwrap().claimed_names, [""; 0]);
        assert_eq!(store.admit(ALEX, "Back").unwrap().backend_name, "Alex");
    }

    fn a_snapshot_shows_nothing_that_is_written_after_it(subject) {
        let mut store = subject.open();
        let names = Vec::from_iter((0..2500).map(|number| format!("r{number}")));
        let all = |account, json| Vec::from_iter(names.iter().map(|name| (account, &**name, json)));
        put(&mut store, &[all(ALEX, "1"), all(SAM, "1")].concat());
        let (before, snapshot) = (export(&mut store), store.snapshot().unwrap());
        put(&mut store, &[all(ALEX, "2"), all(Uuid::max(), "2")].concat());
        assert_eq!(store.erase_records(SAM).unwrap(), Written::Done);
        let mut read = Vec::new();
        assert_eq!(snapshot.write_to(&mut read).unwrap().records, 5000);
        assert!(read == before.as_bytes());
    }

    fn it_exports_and_imports_the_same_as_the_embedded_store(subject) {
        let original = filled_export();
        fill(&mut subject.open());
        assert_eq!(sorted(&export(&mut subject.open())), sorted(&original));
        let file = subject.file(&original);
        subject.restore(&Source::new(&file)).unwrap();
        assert_eq!(sorted(&export(&mut subject.open())), sorted(&original));
        assert_ne!(subject.open().admit(Uuid::max(), "ALEX").unwrap().backend_name, "ALEX");
    }

    fn an_import_never_merges_and_a_restore_keeps_what_it_replaces(subject) {
        let file = subject.file(&filled_export());
        assert_eq!(subject.import(&file).unwrap().counts.accounts, 2);
        subject.open().set_rule("later", Some(b"1")).unwrap();
        assert!(matches!(subject.import(&file), Err(StoreError::NotEmpty)));
        let restored = subject.restore(&Source::new(&file)).unwrap();
        assert!(!export(&mut subject.open()).contains("later"));
        assert!(fs::read_to_string(restored.replaced.unwrap()).unwrap().contains("later"));
        assert_eq!(subject.backups().newest(), None);
    }

    fn a_file_that_is_not_whole_changes_nothing(subject) {
        subject.open().set_rule("mine", Some(b"1")).unwrap();
        let (before, whole) = (export(&mut subject.open()), filled_export());
        let without = |kind| String::from_iter(whole.split_inclusive('\n').filter(|it| !it.contains(kind)));
        let faults = [
            (without(r#""end""#), "cut off"),
            (whole[..whole.len() / 2].to_owned(), "cut off"),
            (without(r#""rule""#), "7 entries of 8"),
            (whole.repeat(2), "out of place"),
            (whole.replace(r#""format":2"#, r#""format":3"#), "use a newer one"),
            (whole.replace("alex_1002", "ALEX"), "backend"),
            (String::new(), "not an export"),
        ];
        for (contents, cause) in faults {
            let file = subject.file(&contents);
            let error = subject.restore(&Source::new(&file)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error} should say {cause}");
            assert_eq!(export(&mut subject.open()), before);
        }
    }

    fn a_file_that_another_tool_has_reformatted_is_read(subject) {
        let lines = [
            "\u{feff}{\"format\": 1, \"kind\": \"vestibule\"}",
            r#"{"data": {"a": 1}, "key": "k", "kind": "rule"}"#,
            r#"{"kind":"rule","data":2,"key":"l"}"#,
            "",
            r#"{"entries": 2, "kind": "end"}"#,
        ];
        subject.import(&subject.file(&lines.join("\r\n"))).unwrap();
        let rules = [("k".to_owned(), br#"{"a":1}"#.to_vec()), ("l".to_owned(), b"2".to_vec())];
        assert_eq!(subject.open().rules().unwrap(), rules);
    }

    fn it_is_not_replaced_under_a_running_proxy(subject) {
        let mut running = subject.open();
        running.news().unwrap();
        let refusal = subject.location.restore(&Source::new(&subject.file(&filled_export())), &subject.backups());
        assert!(matches!(refusal, Err(StoreError::InUse)));
    }

    fn only_the_oldest_backups_are_rotated_away(subject) {
        let (mut store, backups) = (subject.open(), subject.backups());
        fs::create_dir(&backups.0).unwrap();
        let old = |day| backups.0.join(format!("backup-2020-01-0{day}T00-00-00.000Z.jsonl"));
        let files = [old(1), old(2), backups.0.join("notes.jsonl")];
        files.iter().for_each(|file| fs::write(file, "").unwrap());
        assert!(matches!(backups.add(store.snapshot().unwrap(), 1), Err(StoreError::Empty)));
        store.set_rule("whitelist/", Some(b"true")).unwrap();
        let new = backups.add(store.snapshot().unwrap(), 2).unwrap();
        assert_eq!(files.map(|file| file.exists()), [false, true, true]);
        assert_eq!((backups.newest().unwrap().1, backups.0.read_dir().unwrap().count()), (new, 3));
    }
}
