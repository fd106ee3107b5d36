//! A client and a backend that follow the game's rules, and panic when the session does not.
//! Each notes the replies that it owes, for the test to send when it likes.

use std::collections::{BTreeSet, VecDeque};

use vestibule_wire::id::{
    clientbound_config, clientbound_login, clientbound_play, serverbound_config, serverbound_login,
    serverbound_play,
};
use vestibule_wire::{Compression, Frames, Limits};

pub(super) const BACKEND_ENTITY: u8 = 77;

pub(super) fn frame(id: u32, body: &[u8]) -> Vec<u8> {
    let varint = |value: usize| match value {
        0..128 => vec![value as u8],
        _ => vec![value as u8 | 0x80, (value >> 7) as u8],
    };
    let packet = [&varint(id as usize), body].concat();
    [varint(packet.len()), packet].concat()
}

pub(super) fn string(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

fn packets(bytes: &[u8]) -> Vec<(u32, Vec<u8>)> {
    let mut frames = Frames::new(bytes, Compression::OFF, Limits::PROTOCOL);
    let all = std::iter::from_fn(|| frames.next_frame().unwrap());
    all.map(|frame| (frame.id(), frame.body().unwrap().into_owned())).collect()
}

#[derive(Default)]
pub(super) struct FakeClient {
    pub(super) owed: VecDeque<Vec<u8>>,
    pub(super) in_play: bool,
    pub(super) entity: Option<u8>,
    pub(super) disconnected: bool,
    /// The play packets since the last reconfiguration.
    pub(super) seen: Vec<(u32, Vec<u8>)>,
    pub(super) bars: BTreeSet<Vec<u8>>,
    pub(super) objectives: BTreeSet<Vec<u8>>,
    registries: BTreeSet<Vec<u8>>,
    in_bundle: bool,
}

impl FakeClient {
    pub(super) fn receive(&mut self, bytes: &[u8]) {
        for (id, body) in packets(bytes) {
            assert!(!self.disconnected, "a packet after the disconnect");
            if self.in_play { self.on_play(id, body) } else { self.on_config(id, body) }
        }
    }

    pub(super) fn count(&self, wanted: u32) -> usize {
        self.seen.iter().filter(|(id, _)| *id == wanted).count()
    }

    fn on_config(&mut self, id: u32, body: Vec<u8>) {
        use clientbound_config::*;
        match id {
            SELECT_KNOWN_PACKS => self.owe(serverbound_config::SELECT_KNOWN_PACKS, &[0]),
            KEEP_ALIVE => self.owe(serverbound_config::KEEP_ALIVE, &body),
            REGISTRY_DATA => assert!(self.registries.insert(body), "a registry came twice"),
            FINISH_CONFIGURATION => {
                assert_eq!(
                    std::mem::take(&mut self.registries).len(),
                    1,
                    "not one set of registries"
                );
                self.in_play = true;
                self.owe(serverbound_config::FINISH_CONFIGURATION, &[]);
            }
            DISCONNECT => self.disconnected = true,
            CUSTOM_PAYLOAD => {}
            _ => panic!("packet {id} in configuration"),
        }
    }

    fn on_play(&mut self, id: u32, body: Vec<u8>) {
        use clientbound_play::*;
        match id {
            START_CONFIGURATION => {
                assert!(!self.in_bundle, "a reconfiguration inside a bundle");
                *self = Self { owed: std::mem::take(&mut self.owed), ..Self::default() };
                return self.owe(serverbound_play::CONFIGURATION_ACKNOWLEDGED, &[]);
            }
            DISCONNECT => {
                assert!(!self.in_bundle, "a disconnect inside a bundle");
                self.disconnected = true;
            }
            LOGIN => assert!(self.entity.replace(body[3]).is_none(), "a second login"),
            _ if self.entity.is_none() => panic!("packet {id} before login"),
            BUNDLE_DELIMITER => self.in_bundle ^= true,
            KEEP_ALIVE => self.owe(serverbound_play::KEEP_ALIVE, &body),
            BOSS_EVENT => match (body[..16].to_vec(), body[16]) {
                (bar, 0) => drop(self.bars.insert(bar)),
                (bar, 1) => drop(self.bars.remove(&bar)),
                (bar, _) => assert!(self.bars.contains(&bar), "an update of an unknown bar"),
            },
            SET_OBJECTIVE => match body.split_at(usize::from(body[0]) + 1) {
                (name, [0, ..]) => {
                    assert!(self.objectives.insert(name.to_vec()), "an objective twice")
                }
                (name, [1, ..]) => drop(self.objectives.remove(name)),
                _ => {}
            },
            _ => {}
        }
        self.seen.push((id, body));
    }

    fn owe(&mut self, id: u32, body: &[u8]) {
        self.owed.push_back(frame(id, body));
    }
}

#[derive(Default)]
pub(super) struct FakeBackend {
    pub(super) owed: VecDeque<Vec<u8>>,
    /// The play packets that reached it.
    pub(super) seen: Vec<(u32, Vec<u8>)>,
    reads: Reads,
    writes_play: bool,
    keep_alive: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Reads {
    #[default]
    Handshake,
    Login,
    KnownPacks,
    Finish,
    Play,
}

impl FakeBackend {
    pub(super) fn receive(&mut self, bytes: &[u8]) {
        for (id, body) in packets(bytes) {
            match (self.reads, id) {
                (Reads::Handshake, _) => self.reads = Reads::Login,
                (Reads::Login, serverbound_login::HELLO) => {
                    self.owe(clientbound_login::LOGIN_FINISHED, &[])
                }
                (Reads::Login, serverbound_login::LOGIN_ACKNOWLEDGED) => self.configure(),
                (Reads::KnownPacks, serverbound_config::SELECT_KNOWN_PACKS) => {
                    self.owe(clientbound_config::REGISTRY_DATA, b"biomes");
                    self.owe(clientbound_config::FINISH_CONFIGURATION, &[]);
                    self.reads = Reads::Finish;
                }
                (Reads::Finish, serverbound_config::FINISH_CONFIGURATION) => {
                    let up_to_dimension = [0, 0, 0, BACKEND_ENTITY, 0, 0, 0, 0, 0, 0, 0, 0, 0];
                    self.owe(
                        clientbound_play::LOGIN,
                        &[&up_to_dimension[..], &string("x:y")].concat(),
                    );
                    (self.reads, self.writes_play) = (Reads::Play, true);
                }
                (Reads::Play, serverbound_play::CONFIGURATION_ACKNOWLEDGED) => {
                    assert!(!self.writes_play, "an acknowledgement that it did not ask for");
                    self.configure();
                }
                (Reads::Play, serverbound_play::KEEP_ALIVE) => {
                    let asked = self.keep_alive.take().map(u64::to_be_bytes);
                    assert_eq!(
                        asked.as_ref().map(|id| &id[..]),
                        Some(&body[..]),
                        "a wrong keep-alive"
                    );
                }
                (Reads::Play, _) => self.seen.push((id, body)),
                _ => panic!("packet {id} out of turn"),
            }
        }
    }

    /// Says something in play, if that is its phase.
    pub(super) fn say(&mut self, id: u32, body: &[u8]) {
        if self.writes_play {
            self.owe(id, body);
        }
    }

    pub(super) fn ask_keep_alive(&mut self) {
        if self.writes_play && self.keep_alive.is_none() {
            self.keep_alive = Some(u64::MAX);
            self.owe(clientbound_play::KEEP_ALIVE, &u64::MAX.to_be_bytes());
        }
    }

    pub(super) fn reconfigure(&mut self) {
        self.say(clientbound_play::START_CONFIGURATION, &[]);
        self.writes_play = false;
    }

    fn configure(&mut self) {
        self.owe(clientbound_config::SELECT_KNOWN_PACKS, &[0]);
        (self.reads, self.keep_alive) = (Reads::KnownPacks, None);
    }

    fn owe(&mut self, id: u32, body: &[u8]) {
        self.owed.push_back(frame(id, body));
    }
}
