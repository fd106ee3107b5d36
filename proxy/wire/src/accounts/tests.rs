use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::encode::Encode;
use crate::testing::{receive, written};
use crate::{Property, Reason};

const ACCOUNT: Uuid = Uuid::from_u128(7);

/// One account, which the backend knows as `Old`.
struct Renamed {
    hosted: bool,
}

impl Accounts for Renamed {
    fn behind(&self, backend_id: Uuid) -> Option<Known> {
        (backend_id == offline_uuid("Old"))
            .then(|| Known { profile: Arc::new(profile()), hosted: self.hosted })
    }
}

fn profile() -> Profile {
    let skin = Property { name: "textures".into(), value: "e30=".into(), signature: None };
    Profile { id: ACCOUNT, name: "Newer".into(), properties: vec![skin] }
}

fn relayed(id: u32, body: &[u8], hosted: bool) -> Option<Vec<u8>> {
    let accounts = Renamed { hosted };
    let mut packets = receive(id, body, |frame| {
        written(|out| out.forward_for_accounts(frame, &accounts).unwrap())
    });
    packets.pop().map(|(_, body)| body)
}

fn system_chat(text: &Value) -> Vec<u8> {
    [Reason::from_value(text).nbt(), &[0]].concat()
}

#[test]
fn a_tab_list_entry_gets_the_accounts_uuid_name_and_skin() {
    let update = |first: &Profile| {
        let mut body = vec![0xff, 2];
        for profile in [first, &Profile::offline("Stranger")] {
            profile.put(&mut body);
            body.put_slice(&[0, 3, 1, 0xc8, 1, 1]);
            nbt::put_text(&mut body, &profile.name);
            body.put_slice(&[9, 1]);
        }
        body
    };
    let sent = relayed(to_client::PLAYER_INFO_UPDATE, &update(&Profile::offline("Old")), false);
    assert_eq!(sent, Some(update(&profile())));
}

#[test]
fn a_player_in_a_hosted_world_stays_listed() {
    let removal = |ids: &[Uuid]| {
        let mut body = Vec::new();
        body.put_list(ids, |body, id| body.put_slice(id.as_bytes()));
        Some(body)
    };
    let theirs = removal(&[offline_uuid("Old"), Uuid::max()]).unwrap();
    assert_eq!(
        relayed(to_client::PLAYER_INFO_REMOVE, &theirs, false),
        removal(&[ACCOUNT, Uuid::max()])
    );
    assert_eq!(relayed(to_client::PLAYER_INFO_REMOVE, &theirs, true), removal(&[Uuid::max()]));
}

#[test]
fn chat_changes_its_sender_and_not_its_words() {
    let chat = |id: Uuid, name: &str| {
        let mut body = [&[5], &id.as_bytes()[..], &[0, 0]].concat();
        body.put_string("Old");
        body.put_bytes(0, 16 + 3);
        body.put_u8(1);
        nbt::put_json(&mut body, &json!({"text": name, "insertion": "Old"}));
        body.put_bool(false);
        body
    };
    let sent = relayed(to_client::PLAYER_CHAT, &chat(offline_uuid("Old"), "Old"), false);
    assert_eq!(sent, Some(chat(ACCOUNT, "Newer")));
}

#[test]
fn only_the_comings_and_goings_of_our_players_are_dropped() {
    let says =
        |key: &str, name: &str| system_chat(&json!({"translate": key, "with": [{"text": name}]}));
    let relayed = |body: Vec<u8>| relayed(to_client::SYSTEM_CHAT, &body, true);
    assert_eq!(relayed(says("multiplayer.player.left", "Old")), None);
    assert_eq!(relayed(says("multiplayer.player.joined.renamed", "Old")), None);
    assert_eq!(
        relayed(says("multiplayer.player.left", "Bot")),
        Some(says("multiplayer.player.left", "Bot"))
    );
    assert_eq!(relayed(says("death.attack.lava", "Old")), Some(says("death.attack.lava", "Newer")));
}

proptest! {
    #[test]
    fn what_names_no_account_keeps_its_bytes(
        id in prop::sample::select((0..256).filter(|&id| NAMING_PLAYERS.contains(id)).collect::<Vec<_>>()),
        body in prop::collection::vec(0..13u8, 0..80),
    ) {
        prop_assert_eq!(relayed(id, &body, false), Some(body));
    }
}
