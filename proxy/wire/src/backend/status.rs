use azalea_protocol::packets::{ClientIntention, status::ServerboundStatusRequest};
use serde_json::Value;

use crate::Status;
use crate::phase::BackendStatus;
use crate::prelude::*;

const READ_FIELDS: [&str; 4] = ["description", "favicon", "players", "version"];

impl Writer<'_, BackendStatus> {
    /// Opens the connection, and asks.
    pub fn ask(&mut self, host: &str, port: u16) {
        self.handshake(self.protocol().number(), (host, port), ClientIntention::Status);
        self.send(ServerboundStatus::StatusRequest, ServerboundStatusRequest);
    }
}

impl Status {
    /// Reads a backend's answer.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        frame.decode(ClientboundStatus::StatusResponse, |body| {
            let json = serde_json::from_str::<Value>(body.string(MAX_STRING)?);
            let json = json.ok().filter(Value::is_object).ok_or(Malformed::Invalid("JSON"))?;
            let count = |key| json["players"][key].as_u64().unwrap_or_default() as usize;
            let mut extras = json.as_object().cloned().unwrap_or_default();
            extras.retain(|key, _| !READ_FIELDS.contains(&key.as_str()));
            Ok(Self {
                extras,
                sample: json["players"]["sample"].as_array().cloned().unwrap_or_default(),
                description: json.get("description").cloned().unwrap_or_else(|| "".into()),
                icon: json["favicon"].as_str().map(str::to_owned),
                online: count("online"),
                max: count("max"),
                protocol: json["version"]["protocol"].as_i64().and_then(|it| it.try_into().ok()),
                version: json["version"]["name"].as_str().map(str::to_owned),
            })
        })
    }
}
