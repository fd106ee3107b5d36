use azalea_protocol::packets::login::{ClientboundHello, ClientboundLoginCompression};

use crate::id::{clientbound_login as to, serverbound_login as from};
use crate::{
    Compression, Error, Frame, Malformed, Profile, Reason, ServerKey, VerifyToken, Writer,
};
use crate::{decode, encode::Encode, profile::MAX_NAME};

/// The phase in which a client proves who it is.
#[derive(Debug)]
pub enum ClientLogin {}

/// What a client says during [`ClientLogin`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromClientLogin {
    /// The name that it claims: at most 16 characters, of any kind.
    Hello(String),
    /// Its half of the key exchange. Every later byte is encrypted, both ways.
    Encryption(EncryptionResponse),
    /// It has moved on to configuration.
    Acknowledged,
}

/// A secret and a token under the proxy's key, for [`ServerKey::accept`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncryptionResponse {
    pub(crate) secret: Vec<u8>,
    pub(crate) token: Vec<u8>,
}

impl FromClientLogin {
    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        decode::packet(frame, from::NAMES, |body| match frame.id() {
            from::HELLO => {
                let (name, _claimed_id) = (body.string(MAX_NAME)?, body.uuid()?);
                Ok(Self::Hello(name.to_owned()))
            }
            from::KEY => {
                let (secret, token) = (body.prefixed()?.to_vec(), body.prefixed()?.to_vec());
                Ok(Self::Encryption(EncryptionResponse { secret, token }))
            }
            from::LOGIN_ACKNOWLEDGED => Ok(Self::Acknowledged),
            id => Err(Malformed::UnexpectedId(id)),
        })
    }
}

impl Writer<'_, ClientLogin> {
    /// Asks the client to authenticate with the session server and to choose a secret.
    pub fn encryption_request(&mut self, key: &ServerKey, token: VerifyToken) {
        let request = ClientboundHello {
            server_id: String::new(),
            public_key: key.public_der().to_vec(),
            challenge: token.to_vec(),
            should_authenticate: true,
        };
        self.send(to::HELLO, request);
    }

    /// Switches the leg, and this writer, to `compression`. Says nothing if that is off.
    pub fn enable_compression(&mut self, compression: Compression) {
        if compression != Compression::OFF {
            let compression_threshold = compression.threshold();
            self.send(to::LOGIN_COMPRESSION, ClientboundLoginCompression { compression_threshold });
            self.set_compression(compression);
        }
    }

    /// Accepts the client as `profile`.
    pub fn finished(&mut self, profile: &Profile) {
        self.packet(to::LOGIN_FINISHED, |body| profile.put(body));
    }

    /// Refuses the client.
    pub fn disconnect(&mut self, reason: &Reason) {
        let json = reason.to_json().to_string();
        self.packet(to::LOGIN_DISCONNECT, |body| body.put_prefixed(json.as_bytes()));
    }
}
