use ServerboundPlay::{Chat, ChatAck, ChatCommand};
use vestibule_module::ChatVerdict::{self, Allow, Cancel};
use vestibule_module::{Order, Ticket};
use vestibule_wire::packet::ServerboundPlay;

use super::peers::string;
use super::rig::Rig;
use crate::limits;
use crate::session::Event;

/// Unsigned, and with no time or salt.
fn line(text: &str, acknowledged: u8) -> Vec<u8> {
    [string(text), vec![0; 17], vec![acknowledged], vec![0; 4]].concat()
}

fn judge(rig: &mut Rig, ticket: u64, verdict: ChatVerdict) {
    rig.order(Order::Chat(Ticket(ticket), verdict));
}

fn relayed(rig: &Rig) -> &[(ServerboundPlay, Vec<u8>)] {
    &rig.backend.as_ref().unwrap().seen
}

/// The lines and commands that the proxy acted on.
fn said(rig: &Rig) -> Vec<&str> {
    let said = rig.events.iter().filter_map(|event| match event {
        Event::Chat { message, .. } | Event::Command(message) => Some(message.as_str()),
        _ => None,
    });
    said.collect()
}

#[test]
fn with_no_filter_nothing_is_held() {
    let mut rig = Rig::on_backend();
    rig.client_sends(Chat, &line("hi", 1));
    rig.client_sends(ChatAck, &[2]);
    assert_eq!(relayed(&rig), [(Chat, line("hi", 1)), (ChatAck, vec![2])]);
    assert_eq!(said(&rig), ["hi"]);
}

#[test]
fn nothing_overtakes_a_held_line_and_a_cancelled_one_is_still_acknowledged() {
    let mut rig = Rig::filtering_chat();
    rig.client_sends(Chat, &line("rude", 3));
    rig.client_sends(ChatCommand, &string("seed"));
    rig.client_sends(ChatAck, &[5]);
    rig.client_sends(Chat, &line("kind", 1));
    rig.client_sends(ChatCommand, &string("hub"));
    judge(&mut rig, 2, Allow);
    assert!(relayed(&rig).is_empty() && said(&rig).is_empty());
    judge(&mut rig, 1, Cancel);
    let seed = (ChatCommand, string("seed"));
    let expected = [(ChatAck, vec![3]), seed, (ChatAck, vec![5]), (Chat, line("kind", 1))];
    assert_eq!(relayed(&rig), expected);
    assert_eq!(said(&rig), ["kind", "hub"]);
}

#[test]
fn a_flood_gets_no_line_past_and_loses_no_acknowledgement() {
    let mut rig = Rig::filtering_chat();
    for _ in 0..100 {
        rig.client_sends(Chat, &line("rude", 1));
        rig.client_sends(ChatCommand, &string("seed"));
    }
    let asked = rig.events.iter().filter(|it| matches!(it, Event::FilterChat(..))).count();
    assert_eq!(asked, limits::CHAT.burst as usize);
    (1..=asked as u64).for_each(|ticket| judge(&mut rig, ticket, Cancel));
    let of_kind = |kind| relayed(&rig).iter().filter(move |(it, _)| *it == kind);
    assert_eq!(of_kind(Chat).count(), 0);
    assert_eq!(of_kind(ChatAck).map(|(_, body)| body[0]).sum::<u8>(), 100);
    assert!(relayed(&rig).len() <= limits::HELD_CHAT + 1);
}

#[test]
fn a_line_with_no_verdict_in_time_is_dropped_and_frees_what_is_behind_it() {
    let mut rig = Rig::filtering_chat();
    rig.client_sends(Chat, &line("slow", 2));
    rig.client_sends(ChatCommand, &string("hub"));
    rig.wait(limits::CHAT_FILTERING.as_secs());
    judge(&mut rig, 1, Allow);
    assert!(rig.events.iter().any(|event| matches!(event, Event::ChatExpired)));
    assert_eq!(relayed(&rig), [(ChatAck, vec![2])]);
    assert_eq!(said(&rig), ["hub"]);
}

#[test]
fn what_was_meant_for_one_backend_does_not_reach_the_next() {
    let mut rig = Rig::filtering_chat();
    rig.client_sends(Chat, &line("bye", 2));
    rig.client_sends(ChatCommand, &string("kill"));
    rig.go_to_backend();
    rig.settle();
    judge(&mut rig, 1, Allow);
    assert!(relayed(&rig).is_empty());
    assert!(matches!(rig.events.last(), Some(Event::Chat { backend: None, .. })));
}
