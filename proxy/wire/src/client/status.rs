use azalea_protocol::packets::{PROTOCOL_VERSION, status::ClientboundPongResponse};
use serde_json::json;
use vestibule_api::Text;

use crate::encode::Encode;
use crate::id::{clientbound_status as to, serverbound_status as from};
use crate::{Error, Frame, GAME_VERSION, Malformed, Reason, Writer, decode};

/// The phase in which a client fills in its server list.
#[derive(Debug)]
pub enum ClientStatus {}

/// What a client says during [`ClientStatus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FromClientStatus {
    /// It wants the [`Status`].
    Request,
    /// It wants this number back.
    Ping(u64),
}

/// The proxy's entry in a server list.
#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    /// The two lines under its name.
    pub description: &'a Text,
    /// Players now.
    pub online: usize,
    /// Players at most.
    pub max: usize,
}

impl FromClientStatus {
    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        decode::packet(frame, from::NAMES, |body| match frame.id() {
            from::STATUS_REQUEST => Ok(Self::Request),
            from::PING_REQUEST => body.u64().map(Self::Ping),
            id => Err(Malformed::UnexpectedId(id)),
        })
    }
}

impl Writer<'_, ClientStatus> {
    /// Answers [`FromClientStatus::Request`].
    pub fn status(&mut self, status: &Status<'_>) {
        let json = json!({
            "version": {"name": GAME_VERSION, "protocol": PROTOCOL_VERSION},
            "players": {"online": status.online, "max": status.max},
            "description": Reason::from(status.description).to_json(),
        });
        self.packet(to::STATUS_RESPONSE, |body| body.put_string(&json.to_string()));
    }

    /// Answers [`FromClientStatus::Ping`].
    pub fn pong(&mut self, time: u64) {
        self.send(to::PONG_RESPONSE, ClientboundPongResponse { time });
    }
}
