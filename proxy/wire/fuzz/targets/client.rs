//! One packet from a client, read as in every phase, and what the proxy makes of it.

#![no_main]

use vestibule_fuzz::{frames, receive, written};
use vestibule_model::Completion;
use vestibule_wire::{
    BackendConfig, BackendLogin, BackendPlay, ClientPlay, FromClientConfig, FromClientLogin,
    FromClientPlay, FromClientStatus, Handshake, PluginMessage, Protocol, packet::ServerboundPlay,
};

libfuzzer_sys::fuzz_target!(|packet: &[u8]| {
    receive(packet, |frame| {
        let _ = Handshake::read(frame);
        let _ = FromClientStatus::read(frame);
        let _ = FromClientLogin::read(frame);
        let _ = FromClientConfig::read(frame).map(configuration);
        let _ = FromClientPlay::read(frame).map(play);
    });
    receive(&dialog_answer(packet), |frame| drop(FromClientPlay::read(frame)));
});

/// The same bytes as the NBT of an answer to one of our dialogs.
fn dialog_answer(nbt: &[u8]) -> Vec<u8> {
    let action = b"vestibule:dialog/1/0";
    let length = [nbt.len() as u8 | 0x80, (nbt.len() >> 7) as u8];
    let id = Protocol::newest().packet_id(ServerboundPlay::CustomClickAction).unwrap();
    [&[id as u8, action.len() as u8], &action[..], &length, nbt].concat()
}

fn configuration(packet: FromClientConfig) {
    written::<BackendConfig>(|backend| match &packet {
        FromClientConfig::Information(information) => backend.client_information(information),
        FromClientConfig::Message(PluginMessage::Brand(brand)) => backend.brand(brand),
        FromClientConfig::Message(PluginMessage::ModList(it) | PluginMessage::Filtered(it)) => {
            backend.plugin_message(it)
        }
        _ => {}
    });
}

fn play(packet: FromClientPlay) {
    match &packet {
        FromClientPlay::Chat(chat) => {
            let unsigned = written::<BackendPlay>(|backend| backend.chat(chat));
            let again = FromClientPlay::read(&frames(&unsigned).next().unwrap());
            assert_eq!(again.unwrap(), packet);
        }
        FromClientPlay::Command { line, .. } => {
            written::<BackendPlay>(|backend| backend.command(line));
        }
        FromClientPlay::Cookie(cookie) => {
            written::<BackendLogin>(|backend| backend.cookie(cookie));
        }
        FromClientPlay::Suggest(request) => {
            let completion = Completion { start: request.line().len() / 2, words: Vec::new() };
            written::<ClientPlay>(|client| client.suggestions(request, &completion));
        }
        FromClientPlay::Move(movement) => {
            assert!(movement.position.is_none_or(|position| position.is_finite()));
        }
        FromClientPlay::ChunkBatchReceived { chunks_per_tick } => {
            assert!((0.01..=64.0).contains(chunks_per_tick));
        }
        _ => {}
    }
}
