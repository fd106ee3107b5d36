//! What a client has on its screen, worked out from the packets that it got.
//! Each thing that a test shows has a number, and is known by the [`label`] in its text.

use std::collections::BTreeMap;

use vestibule_wire::packet::ClientboundPlay::{self, *};

#[derive(Default)]
pub(super) struct Screen {
    pub(super) bars: BTreeMap<Vec<u8>, u64>,
    /// With its age in seconds.
    pub(super) action_bar: Option<(u64, u64)>,
    pub(super) window: Option<Window>,
    objectives: BTreeMap<Vec<u8>, u64>,
    in_sidebar: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Window {
    /// With what its first button sends.
    Dialog {
        number: u64,
        press: Vec<u8>,
    },
    Chest {
        number: u64,
        id: u8,
    },
}

const LABEL: &str = "label ";

pub(super) fn label(number: u64) -> String {
    format!("{LABEL}{number:04}")
}

impl Screen {
    pub(super) fn receive(&mut self, id: ClientboundPlay, body: &[u8]) {
        let number = number_in(body);
        match (id, number) {
            (Login, _) => *self = Self::default(),
            (BossEvent, Some(number)) => drop(self.bars.insert(body[..16].to_vec(), number)),
            (BossEvent, None) => drop(self.bars.remove(&body[..16])),
            (SetObjective, Some(number)) => drop(self.objectives.insert(string_at(body), number)),
            (SetObjective, None) => {
                self.objectives.remove(&string_at(body));
                if self.in_sidebar == string_at(body) {
                    self.in_sidebar.clear();
                }
            }
            (SetDisplayObjective, _) => self.in_sidebar = string_at(&body[1..]),
            (SetActionBarText, _) => self.action_bar = number.map(|number| (number, 0)),
            (OpenScreen, Some(number)) => self.window = Some(Window::Chest { number, id: body[0] }),
            (ShowDialog, Some(number)) => {
                let action = find(body, "vestibule:").map(|start| string_at(&body[start - 1..]));
                let action = action.unwrap_or_else(|| b"\x06theirs".to_vec());
                self.window = Some(Window::Dialog { number, press: [action, vec![1, 0]].concat() });
            }
            (ClearDialog, _) => drop(self.window.take_if(|w| matches!(w, Window::Dialog { .. }))),
            (ContainerClose | Respawn, _) => self.window = None,
            _ => {}
        }
    }

    pub(super) fn pass_a_second(&mut self) {
        self.action_bar = self.action_bar.map(|(number, age)| (number, age + 1));
        self.action_bar.take_if(|(_, age)| *age >= 3);
    }

    pub(super) fn sidebar(&self) -> Option<u64> {
        self.objectives.get(&self.in_sidebar).copied()
    }
}

impl Window {
    pub(super) fn number(&self) -> u64 {
        let (Self::Dialog { number, .. } | Self::Chest { number, .. }) = self;
        *number
    }
}

fn number_in(body: &[u8]) -> Option<u64> {
    let digits = &body[find(body, LABEL)? + LABEL.len()..][..4];
    str::from_utf8(digits).unwrap().parse().ok()
}

fn find(body: &[u8], text: &str) -> Option<usize> {
    body.windows(text.len()).position(|bytes| bytes == text.as_bytes())
}

/// The string that `bytes` start with, and its length.
fn string_at(bytes: &[u8]) -> Vec<u8> {
    bytes[..=usize::from(bytes[0])].to_vec()
}
