use glam::IVec3;
use proptest::{collection::vec, prelude::*};
use serde_json::json;
use vestibule_model::{Color, FieldValue, Text};

use super::*;
use crate::encode::Encode;
use crate::packet::{
    ClientboundLogin, PacketKind, ServerboundConfig, ServerboundHandshake, ServerboundLogin,
    ServerboundPlay,
};
use crate::testing::{id, receive, written};
use crate::{BackendConfig, BackendLogin, BackendPlay, ClientLogin, Error};
use crate::{Malformed, Reason, nbt};

fn read(id: ServerboundPlay, body: &[u8]) -> Result<FromClientPlay, Error> {
    receive(id, body, FromClientPlay::read)
}

fn click(action: &str, payload: &[u8]) -> Result<FromClientPlay, Error> {
    let mut body = Vec::new();
    body.put_string(action);
    body.put_prefixed(payload);
    read(ServerboundPlay::CustomClickAction, &body)
}

#[test]
fn our_own_opening_reads_as_a_clients() {
    let sent = written::<BackendLogin>(|out| out.start("example.org", 25565, "Apple"));
    let handshake = Handshake { intent: Intent::Login, host: "example.org".into(), protocol: 775 };
    assert_eq!(
        receive(ServerboundHandshake::Intention, &sent[0].1, Handshake::read),
        Ok(handshake)
    );
    let hello = receive(ServerboundLogin::Hello, &sent[1].1, FromClientLogin::read);
    assert_eq!(hello, Ok(FromClientLogin::Hello("Apple".into())));
}

#[test]
fn another_version_is_recognised() {
    let handshake =
        receive(ServerboundHandshake::Intention, b"\x2f\x01h\x63\xdd\x01", Handshake::read)
            .unwrap();
    assert_eq!((handshake.protocol, handshake.intent), (47, Intent::Status));
}

#[test]
fn a_login_refusal_is_json() {
    let reason = Reason::from(&Text::plain("Full").color(Color::RED).bold());
    let (sent, body) = written::<ClientLogin>(|out| out.disconnect(&reason)).remove(0);
    let json: serde_json::Value = serde_json::from_slice(&body[1..]).unwrap();
    assert_eq!(sent, id(ClientboundLogin::LoginDisconnect));
    assert_eq!(json, json!({"text": "Full", "color": "#ff5555", "bold": true}));
}

#[test]
fn settings_reach_a_backend_as_they_came() {
    let body = b"\x05es_mx\x0c\x00\x01\x7f\x01\x00\x01\x02";
    let read = receive(ServerboundConfig::ClientInformation, body, FromClientConfig::read);
    let Ok(FromClientConfig::Information(settings)) = read else { panic!("{read:?}") };
    assert_eq!(
        (&*settings.locale, settings.view_distance, settings.skin_parts),
        ("es_mx", 12, 0x7f)
    );
    assert_eq!(written::<BackendConfig>(|out| out.client_information(&settings))[0].1, body);
}

#[test]
fn only_an_offered_core_pack_counts() {
    let packs = |body: &[u8]| {
        receive(ServerboundConfig::SelectKnownPacks, body, FromClientConfig::read).unwrap()
    };
    assert_eq!(
        packs(b"\x01\x09minecraft\x04core\x0626.1.2"),
        FromClientConfig::KnownPacks { core: true }
    );
    assert_eq!(
        packs(b"\x01\x09minecraft\x04core\x041.21"),
        FromClientConfig::KnownPacks { core: false }
    );
}

#[test]
fn chat_loses_its_signature_and_keeps_its_acknowledgements() {
    let (start, end) = (&b"\x02hi\0\0\0\0\0\0\0\x09"[..], &b"\x03\x01\x02\x03\x04"[..]);
    let signed = [start, &[7; 8], &[1], &[0xaa; 256], end].concat();
    let Ok(FromClientPlay::Chat(chat)) = read(ServerboundPlay::Chat, &signed) else { panic!() };
    assert_eq!((&*chat.text, chat.acknowledged), ("hi", 3));
    assert_eq!(written::<BackendPlay>(|out| out.chat(&chat))[0].1, [start, &[0; 9], end].concat());
}

#[test]
fn a_signed_command_gives_its_acknowledgements() {
    let body = [&b"\x05me hi"[..], &[0; 16], b"\x01\x06action", &[0xaa; 256], &[5, 0, 0, 0, 0]];
    let command = FromClientPlay::Command { line: "me hi".into(), signed: true, acknowledged: 5 };
    assert_eq!(read(ServerboundPlay::ChatCommandSigned, &body.concat()), Ok(command));
}

#[test]
fn a_dialog_press_carries_flat_values() {
    let mut payload = Vec::new();
    nbt::put_compound(&mut payload, |nbt| {
        nbt.bool("hard", true).string("name", "Zoë").float("size", 0.5).compound("odd", |_| {});
    });
    let values = [
        ("hard", FieldValue::Flag(true)),
        ("name", FieldValue::Text("Zoë".into())),
        ("size", FieldValue::Number(0.5)),
    ];
    let values = values.map(|(key, value)| (key.to_owned(), value)).into();
    let press = DialogPress { token: 9, button: 2, values };
    assert_eq!(click("vestibule:dialog/9/2", &payload), Ok(FromClientPlay::DialogPress(press)));

    let bare = DialogPress { token: 9, button: 0, values: Vec::new() };
    assert_eq!(click("vestibule:dialog/9/0", &[0]), Ok(FromClientPlay::DialogPress(bare)));
}

#[test]
fn a_deep_payload_is_refused_if_ours_and_taken_for_text_if_not() {
    let deep = [&[10][..], &[10, 0, 0].repeat(20_000)].concat();
    let error = click("vestibule:dialog/1/0", &deep).unwrap_err();
    assert_eq!(error.to_string(), "bad custom_click_action packet: its NBT is too long");
    assert_eq!(click("datapack:shop", &deep), Ok(FromClientPlay::BackendPress { has_text: true }));
}

#[test]
fn an_attack_names_its_target_by_varint() {
    assert_eq!(
        read(ServerboundPlay::Attack, &[0xac, 0x02]),
        Ok(FromClientPlay::Attack { entity: 300 })
    );
}

#[test]
fn digging_has_a_signed_position_and_a_stab_is_not_digging() {
    let at = IVec3::new(-3, -60, 70_000);
    let action = |kind| {
        let mut body = vec![kind];
        body.put_azalea(&crate::space::block_position(at));
        read(ServerboundPlay::PlayerAction, &[&body[..], &[1, 42]].concat())
    };
    assert_eq!(action(2), Ok(FromClientPlay::Dig { stage: DigStage::Finish, at, sequence: 42 }));
    assert_eq!(action(7), Ok(FromClientPlay::Ignored));
}

#[test]
fn a_click_outside_has_no_slot() {
    let click = ContainerClick { window: 101, slot: None, button: 1, mode: ClickMode::Other };
    let body = [101, 0, 0xfc, 0x19, 1, 4, 0, 0];
    assert_eq!(
        read(ServerboundPlay::ContainerClick, &body),
        Ok(FromClientPlay::ContainerClick(click))
    );
}

#[test]
fn impossible_values_are_refused() {
    let cause = |id, body: &[u8]| match read(id, body) {
        Err(Error::Packet { cause, .. }) => cause,
        other => panic!("{other:?}"),
    };
    let nowhere = [&f64::NAN.to_be_bytes()[..], &[0; 17]].concat();
    assert_eq!(cause(ServerboundPlay::MovePlayerPos, &nowhere), Malformed::Invalid("position"));
    assert_eq!(cause(ServerboundPlay::KeepAlive, &[0; 9]), Malformed::Leftover(1));
    assert_eq!(
        cause(ServerboundPlay::Chat, &[&[0x81, 2][..], &[b'a'; 257]].concat()),
        Malformed::TooLong("string")
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn noise_outside_the_interest_is_never_an_error(id in prop::sample::select(&ServerboundPlay::ALL[1..]), body in vec(any::<u8>(), 0..40)) {
        prop_assume!(id != ServerboundPlay::Punch);
        let packet = read(id, &body);
        prop_assert!(FromClientPlay::INTEREST.contains(id) || packet == Ok(FromClientPlay::Other));
    }
}
