use azalea_protocol::packets::game::ServerboundContainerClick;
use vestibule_model::Text;

use super::*;
use crate::packet::{ClientboundLogin, ClientboundPlay, ServerboundLogin};
use crate::testing::{by_azalea, id, receive, version, written};
use crate::{BackendLogin, BackendPlay, ClientPlay, Reason, SIDEBAR_OBJECTIVE, Writer};

/// Reads what we would tell a client as if a backend had said it.
fn echo(write: impl FnOnce(&mut Writer<'_, ClientPlay>)) -> FromBackendPlay {
    let (id, body) = written(write).remove(0);
    receive(version(1).packet_kind::<ClientboundPlay>(id), &body, FromBackendPlay::read).unwrap()
}

#[test]
fn login_queries_are_declined() {
    let answer = |id, body: &[u8]| {
        let Ok(FromBackendLogin::Query(query)) = receive(id, body, FromBackendLogin::read) else {
            panic!()
        };
        written::<BackendLogin>(|out| out.decline(&query)).remove(0)
    };
    let plugin = answer(ClientboundLogin::CustomQuery, b"\x07\x03a:b\x04");
    assert_eq!(plugin, (id(ServerboundLogin::CustomQueryAnswer), vec![7, 0]));
    let cookie = answer(ClientboundLogin::CookieRequest, b"\x03a:b");
    assert_eq!(cookie, (id(ServerboundLogin::CookieResponse), b"\x03a:b\0".to_vec()));
}

#[test]
fn a_kick_keeps_its_bytes() {
    let reason = Reason::from(&Text::markup(&"&cBanned &lfor good. ".repeat(9)));
    assert_eq!(echo(|out| out.disconnect(&reason)), FromBackendPlay::Disconnect(reason));
}

#[test]
fn only_the_sidebar_slot_is_reported() {
    assert_eq!(
        echo(|out| out.display_in_sidebar(Some("kills"))),
        FromBackendPlay::Sidebar(Some("kills".into()))
    );
    assert_eq!(echo(|out| out.display_in_sidebar(None)), FromBackendPlay::Sidebar(None));
    let tab_list =
        receive(ClientboundPlay::SetDisplayObjective, b"\0\x05kills", FromBackendPlay::read);
    assert_eq!(tab_list, Ok(FromBackendPlay::Other));
}

#[test]
fn only_the_removal_of_an_objective_is_reported() {
    assert_eq!(
        echo(|out| out.remove_sidebar()),
        FromBackendPlay::ObjectiveRemoved(SIDEBAR_OBJECTIVE.into())
    );
    assert_eq!(echo(|out| out.add_sidebar(&"Title".into())), FromBackendPlay::Other);
}

#[test]
fn an_overlay_message_is_an_action_bar() {
    let overlay = receive(ClientboundPlay::SystemChat, b"\x08\0\x01a\x01", FromBackendPlay::read);
    assert_eq!(overlay, Ok(FromBackendPlay::ActionBar));
    assert_eq!(echo(|out| out.message(&"a".into())), FromBackendPlay::Other);
}

#[test]
fn the_click_that_resends_the_inventory_touches_nothing() {
    let click: ServerboundContainerClick =
        by_azalea(&written::<BackendPlay>(|out| out.resend_inventory())[0].1);
    assert_eq!((click.container_id, click.state_id, click.slot_num), (0, u32::MAX, -1));
    assert!(click.changed_slots.is_empty() && click.carried_item.0.is_none());
}
