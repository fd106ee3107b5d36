//! Modules that filter chat, and those that only listen.

use vestibule_api::ChatVerdict;
use vestibule_api::testkit::Kit;

use crate::probe::{Game, Probe, Probes, probe, proxy_with};

probe!(Censor, "censor", |setup| {
    setup.on_chat(|_, _, _, message| {
        assert_ne!(message, "crash", "this filter fails on purpose");
        if message == "rude" { ChatVerdict::Cancel } else { ChatVerdict::Allow }
    });
    setup.on_chat(|censor, _, _, message| {
        censor.note(format!("judged {message}")).unwrap();
        ChatVerdict::Allow
    });
    setup.on_event("vestibule.chat", |censor, _, call| {
        censor.note(format!("{} said {}", call.player.name(), call.text("message").unwrap()))
    });
});

#[test]
fn a_cancelled_or_muted_line_reaches_no_player_later_filter_or_listener() {
    let (mut kit, ana) = proxy_with::<Censor>();
    assert!(kit.chat(&ana, "&chello"));
    assert!(!kit.chat(&ana, "rude"));
    assert_eq!(kit.last_message(&ana), "<Ana> &chello");
    kit.mute(&ana);
    assert!(!kit.chat(&ana, "hello"));
    assert_eq!(kit.notes(Censor), ["judged &chello", "Ana said &chello"]);
}

#[test]
fn a_filter_that_panics_lets_the_line_through_and_leaves_the_speaker_where_they_are() {
    let (mut kit, ana) = proxy_with::<Censor>();
    kit.play(Game, &ana).unwrap();
    assert!(kit.chat(&ana, "crash"));
    assert_eq!(kit.notes(Censor), ["judged crash", "Ana said crash"]);
    assert_eq!(kit.place(&ana), "game");
}

#[test]
fn a_filter_judges_nothing_where_it_is_off() {
    let kit = Kit::builder().module::<Probe<Censor>>().backend("free", &["censor"]);
    let mut kit = kit.start().unwrap();
    let ana = kit.join("Ana");
    kit.with(Censor, |_, cx| cx.send_to_server(&ana, "free")).unwrap();
    assert!(kit.chat(&ana, "rude"));
}
