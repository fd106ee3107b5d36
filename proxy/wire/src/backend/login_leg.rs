//! A backend sets its leg's compression during the login: at once, or from 26.4 on, as of our
//! acknowledgement.

use bytes::BytesMut;

use super::FromBackendLogin;
use crate::client::LoginOptions;
use crate::phase::BackendLogin;
use crate::prelude::*;
use crate::{Compression, Format, Profile};

/// The format of a backend's leg, through its login.
#[derive(Clone, Copy, Debug)]
pub struct LoginLeg {
    format: Format,
    announced: Compression,
    /// What holds once the login is acknowledged.
    after_login: Compression,
}

impl LoginLeg {
    /// For a connection that has just opened.
    pub fn new(protocol: &'static Protocol) -> Self {
        let (announced, after_login) = Default::default();
        Self { format: Format::plain(protocol), announced, after_login }
    }

    /// The format of the login's next frame, in both directions, up to our acknowledgement.
    pub fn format(&self) -> Format {
        self.format
    }

    /// That of every frame after our acknowledgement.
    pub fn format_after_login(&self) -> Format {
        Format { compression: self.after_login, ..self.format }
    }

    /// Reads any frame of the login. One that only changes the format is `None`, and any answer to
    /// it goes to `out`.
    pub fn read(
        &mut self,
        frame: &Frame<'_>,
        out: &mut BytesMut,
    ) -> Result<Option<FromBackendLogin>, Error> {
        let kind = frame.kind();
        let threshold =
            || frame.decode(kind, |body| body.signed_varint()).map(Compression::from_threshold);
        match kind {
            ClientboundLogin::LoginCompression => self.compress(threshold()?),
            ClientboundLogin::SetupCompression => self.announced = threshold()?,
            ClientboundLogin::ApplyOptions => {
                let options = frame.decode(kind, LoginOptions::read)?;
                if options.encryption {
                    return Ok(Some(FromBackendLogin::EncryptionRequest));
                }
                Writer::<BackendLogin>::new(out, self.format)
                    .packet(ServerboundLogin::OptionsApplied, |_| {});
                if options.compression {
                    self.compress(self.announced);
                }
            }
            ClientboundLogin::LoginFinished if frame.protocol().has(Change::LoginOptions) => {
                let options = frame.decode(kind, |body| {
                    let (_profile, _session) = (Profile::skip(body)?, body.uuid()?);
                    LoginOptions::read(body)
                })?;
                if options.compression {
                    self.after_login = self.announced;
                }
                return Ok(Some(match options.encryption {
                    true => FromBackendLogin::EncryptionRequest,
                    false => FromBackendLogin::Finished,
                }));
            }
            _ => return FromBackendLogin::read(frame).map(Some),
        }
        Ok(None)
    }

    fn compress(&mut self, compression: Compression) {
        (self.format.compression, self.after_login) = (compression, compression);
    }
}
