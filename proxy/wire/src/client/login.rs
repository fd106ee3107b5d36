use azalea_protocol::packets::login::ClientboundLoginCompression;
use uuid::Uuid;

use crate::phase::ClientLogin;
use crate::prelude::*;
use crate::profile::MAX_NAME;
use crate::{Compression, KeyResponse, Profile, Reason};

/// What a client says during [`ClientLogin`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromClientLogin {
    /// The name that it claims: at most 16 characters, of any kind.
    Hello(String),
    /// Its half of the key exchange. Without [`Change::LoginOptions`], every later byte is
    /// encrypted, both ways.
    Key(KeyResponse),
    /// It answers [`Writer::ask_to_encrypt`]. Every later byte is encrypted, both ways.
    OptionsApplied,
    /// It has moved on to configuration.
    Acknowledged,
}

/// What is to start once the packet that carries these is acknowledged.
#[derive(Clone, Copy)]
pub(crate) struct LoginOptions {
    pub(crate) encryption: bool,
    pub(crate) compression: bool,
}

impl LoginOptions {
    pub(crate) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        body.u8().map(|bits| Self { encryption: bits & 1 != 0, compression: bits & 2 != 0 })
    }

    fn put(self, out: &mut Vec<u8>) {
        out.put_u8(u8::from(self.encryption) | u8::from(self.compression) << 1);
    }
}

impl FromClientLogin {
    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        let kind = frame.kind();
        frame.decode(kind, |body| match kind {
            ServerboundLogin::Hello => {
                let (name, _claimed_id) = (body.string(MAX_NAME)?, body.uuid()?);
                Ok(Self::Hello(name.to_owned()))
            }
            ServerboundLogin::Key => KeyResponse::read(body, frame.protocol()).map(Self::Key),
            ServerboundLogin::OptionsApplied => Ok(Self::OptionsApplied),
            ServerboundLogin::LoginAcknowledged => Ok(Self::Acknowledged),
            _ => Err(Malformed::UnexpectedId(frame.id())),
        })
    }
}

impl Writer<'_, ClientLogin> {
    /// For a client with [`Change::LoginOptions`]. Nothing may be written until it has answered.
    pub fn ask_to_encrypt(&mut self) {
        let options = LoginOptions { encryption: true, compression: false };
        self.packet(ClientboundLogin::ApplyOptions, |body| options.put(body));
    }

    /// Accepts the client as `profile`. Its leg has `compression` from its acknowledgement on, and
    /// that itself comes in this writer's [`format`](Self::format).
    pub fn accept(&mut self, profile: &Profile, compression: Compression) {
        let protocol = self.protocol();
        let options =
            LoginOptions { encryption: false, compression: compression != Compression::OFF };
        let threshold =
            ClientboundLoginCompression { compression_threshold: compression.threshold() };
        if options.compression && protocol.has(Change::LoginOptions) {
            self.send(ClientboundLogin::SetupCompression, threshold);
        } else if options.compression {
            self.send(ClientboundLogin::LoginCompression, threshold);
            self.set_compression(compression);
        }
        self.packet(ClientboundLogin::LoginFinished, |body| {
            profile.put(body);
            if protocol.has(Change::SessionId) {
                let any_session = Uuid::nil();
                body.put_slice(any_session.as_bytes());
            }
            if protocol.has(Change::LoginOptions) {
                options.put(body);
            }
        });
    }

    /// Refuses the client.
    pub fn disconnect(&mut self, reason: &Reason) {
        let json = reason.to_json().to_string();
        self.packet(ClientboundLogin::LoginDisconnect, |body| body.put_prefixed(json.as_bytes()));
    }
}
