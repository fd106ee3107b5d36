//! Several proxies on one database.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::thread;

use uuid::Uuid;
use vestibule_model::{SERVER_ACCOUNT, Writes};
use vestibule_store::{Claim, Notification, Source, Store, StoreError, Written};

use crate::server::server;
use crate::support::{ALEX, SAM, TestStore, export, put, record, url, writes};

const CREDIT: &str = "vestibule.credit/1";

/// What happens to a proxy that says nothing for a term.
fn lapse(subject: &TestStore) {
    // None lapses until the database has been up for that long.
    subject.sql("SELECT pg_sleep_until(pg_postmaster_start_time() + interval '10 s')");
    subject.sql("UPDATE vestibule.proxies SET expires = now()");
}

fn payment() -> Writes {
    Writes { credits: vec![(SAM, record(CREDIT, "5"))], ..writes(&[(ALEX, "wallet", "5")]) }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn proxies_that_start_and_admit_at_once_share_no_name() {
    let subject = TestStore::postgres();
    let start = Barrier::new(4);
    let admit = |proxy: u128| {
        start.wait();
        let mut store = subject.open();
        // The same variant comes first for them all.
        let id = |round: u128| Uuid::from_u128(9000 * (4 * round + proxy + 1));
        Vec::from_iter((0..20).map(|round| store.admit(id(round), &format!("Kim{round}")).unwrap()))
    };
    let accounts = thread::scope(|scope| {
        let proxies = [0, 1, 2, 3].map(|proxy| scope.spawn(move || admit(proxy)));
        proxies.map(|proxy| proxy.join().unwrap()).concat()
    });
    assert_eq!(BTreeSet::from_iter(accounts.iter().map(|it| &it.backend_name)).len(), 80);
    assert_eq!(accounts.iter().flat_map(|it| &it.claimed_names).count(), 20);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lease_passes_on_only_when_it_is_given_up() {
    let subject = TestStore::postgres();
    let (mut first, mut second) = (subject.open(), subject.open());
    let token = first.lease(ALEX, Claim::IfFree).unwrap().unwrap();
    assert_eq!(second.lease(ALEX, Claim::IfFree).unwrap(), None);
    assert!(first.news().unwrap().wanted.is_empty());
    assert_eq!(second.lease(ALEX, Claim::Insist).unwrap(), None);
    assert_eq!(second.write(&writes(&[(ALEX, "a", "1")])).unwrap(), Written::Overtaken);
    assert_eq!(first.news().unwrap().wanted, [ALEX]);
    first.release(&[ALEX]);
    assert!(second.lease(ALEX, Claim::IfFree).unwrap().unwrap() > token);
    drop(second);
    assert!(first.lease(ALEX, Claim::IfFree).unwrap().is_some());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_proxy_that_was_frozen_keeps_what_nobody_took_and_writes_none_of_the_rest() {
    let subject = TestStore::postgres();
    let (mut frozen, mut other) = (subject.open(), subject.open());
    put(&mut frozen, &[(ALEX, "wallet", "10"), (SAM, "wallet", "0")]);
    lapse(&subject);
    put(&mut other, &[(ALEX, "wallet", "3")]);
    other.release(&[ALEX]);

    let before = export(&mut other);
    assert_eq!(frozen.write(&payment()).unwrap(), Written::Overtaken);
    assert_eq!(frozen.erase_records(ALEX).unwrap(), Written::Overtaken);
    assert_eq!(export(&mut other), before);
    assert_eq!(frozen.news().unwrap().lost, [ALEX]);
    assert_eq!(frozen.write(&writes(&[(SAM, "wallet", "1")])).unwrap(), Written::Done);
    assert_eq!(other.lease(SAM, Claim::IfFree).unwrap(), None);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_first_proxy_back_from_an_outage_leaves_the_others_time_to_return() {
    let subject = TestStore::postgres();
    let (mut slow, mut quick) = (subject.open(), subject.open());
    put(&mut slow, &[(ALEX, "wallet", "10")]);
    put(&mut quick, &[(SAM, "wallet", "10")]);
    lapse(&subject);
    assert_eq!(quick.lease(ALEX, Claim::IfFree).unwrap(), None);
    quick.news().unwrap();
    assert_eq!(quick.lease(ALEX, Claim::IfFree).unwrap(), None);
    subject.sql("UPDATE vestibule.proxies SET returned = returned - interval '10 s'");
    assert!(quick.lease(ALEX, Claim::IfFree).unwrap().is_some());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_proxy_that_was_frozen_during_a_restore_cannot_write_over_it() {
    let subject = TestStore::postgres();
    let mut frozen = subject.open();
    put(&mut frozen, &[(ALEX, "wallet", "10"), (SERVER_ACCOUNT, "top", "1")]);
    let file = subject.file(&export(&mut frozen));
    lapse(&subject);
    subject.location.restore(&Source::new(&file), &subject.backups()).unwrap();
    for stale in [payment(), writes(&[(SERVER_ACCOUNT, "top", "2")])] {
        assert_eq!(frozen.write(&stale).unwrap(), Written::Overtaken);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_shared_record_is_written_only_by_whoever_has_seen_its_last_change() {
    let subject = TestStore::postgres();
    let (mut first, mut second) = (subject.open(), subject.open());
    for json in ["1", "2"] {
        put(&mut first, &[(SERVER_ACCOUNT, "top", json)]);
        let stale = writes(&[(SERVER_ACCOUNT, "top", "0")]);
        assert_eq!(second.write(&stale).unwrap(), Written::Overtaken);
        assert_eq!(second.news().unwrap().shared, [record("top", json)]);
    }
    put(&mut second, &[(SERVER_ACCOUNT, "top", "3")]);
    assert_eq!((first.news().unwrap().shared.len(), second.news().unwrap().shared.len()), (1, 0));
}

/// A way to the database that swallows one answer when it is told to, and hangs up.
fn lossy_way() -> (u16, Arc<AtomicBool>) {
    let (listener, loses) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicBool>::default());
    let way = (listener.local_addr().unwrap().port(), loses.clone());
    thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            let mut database = TcpStream::connect(("127.0.0.1", server().port)).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), database.try_clone().unwrap());
            thread::spawn(move || std::io::copy(&mut from, &mut to));
            let (loses, mut bytes) = (loses.clone(), [0; 4096]);
            thread::spawn(move || {
                while let Ok(count @ 1..) = database.read(&mut bytes)
                    && !loses.swap(false, SeqCst)
                    && client.write_all(&bytes[..count]).is_ok()
                {}
                client.shutdown(std::net::Shutdown::Both)
            });
        }
    });
    way
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_commit_whose_answer_was_lost_is_not_made_twice() {
    let subject = TestStore::postgres();
    let (port, loses) = lossy_way();
    let way = url(&format!("127.0.0.1:{port}/{}?sslmode=disable", subject.database));
    let (mut payer, mut payee) = (Store::connect(&way).unwrap(), subject.open());
    put(&mut payer, &[(ALEX, "wallet", "10")]);
    put(&mut payee, &[(SAM, "wallet", "0")]);

    loses.store(true, SeqCst);
    assert!(matches!(payer.write(&payment()), Err(StoreError::Database(_))));
    assert!(payer.records(ALEX).is_err(), "it fails at once until it has recovered");
    assert_eq!(payee.news().unwrap().credits, [(SAM, record(CREDIT, "5"))]);
    let taken = Writes { collected: vec![(SAM, CREDIT.into())], ..writes(&[(SAM, "wallet", "5")]) };
    assert_eq!(payee.write(&taken).unwrap(), Written::Done);

    payer.recover().unwrap();
    assert_eq!(payer.write(&payment()).unwrap(), Written::Done);
    assert_eq!(payee.news().unwrap().credits, []);
    assert_eq!(payee.records(ALEX).unwrap(), [record("wallet", "5")]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lease_that_could_not_be_given_up_is_given_up_later() {
    let subject = TestStore::postgres();
    let (mut first, mut second) = (subject.open(), subject.open());
    put(&mut first, &[(ALEX, "a", "1")]);
    subject.sql("ALTER TABLE vestibule.leases RENAME TO away");
    first.release(&[ALEX]);
    subject.sql("ALTER TABLE vestibule.away RENAME TO leases");
    assert_eq!(second.lease(ALEX, Claim::IfFree).unwrap(), None);
    first.recover().unwrap();
    assert!(first.news().unwrap().lost.is_empty());
    assert!(second.lease(ALEX, Claim::IfFree).unwrap().is_some());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_newer_schema_is_refused() {
    let subject = TestStore::postgres();
    subject.open();
    subject.sql("UPDATE vestibule.meta SET format = 99");
    assert!(matches!(subject.location.open(), Err(StoreError::TooNew { found: 99, .. })));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn proxies_hear_each_other_and_of_new_rules() {
    let subject = TestStore::postgres();
    let (mut first, mut second) = (subject.open(), subject.open());
    let [speaker, listener] = [&first, &second].map(|store| store.exchange().unwrap());
    let ((line, _echo), (_line, mut heard)) =
        (speaker.dial().await.unwrap(), listener.dial().await.unwrap());
    let words = ["a b", "a b", &"ñ".repeat(vestibule_store::PeerConnection::MESSAGE_BYTES / 2)]
        .map(str::to_owned);
    line.send(&words).await.unwrap();
    for word in words {
        assert_eq!(heard.recv().await, Some(Notification::Message(speaker.id(), word)));
    }
    second.news().unwrap();
    first.set_rule("ban/kim", Some(b"{}")).unwrap();
    assert_eq!(heard.recv().await, Some(Notification::News));
    assert!(second.news().unwrap().has_new_rules && !second.news().unwrap().has_new_rules);
}
