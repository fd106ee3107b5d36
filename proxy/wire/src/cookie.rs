//! A backend may ask for a cookie during its login, when the client is long past its own.

use crate::prelude::*;

/// A client's answer to a request for a cookie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cookie {
    /// Which cookie.
    pub key: String,
    payload: Vec<u8>,
}

impl Cookie {
    pub(crate) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self { key: body.string(MAX_STRING)?.to_owned(), payload: body.rest().to_vec() })
    }
}

impl Writer<'_, ClientConfig> {
    /// Asks for a cookie.
    pub fn request_cookie(&mut self, key: &str) {
        self.packet(ClientboundConfig::CookieRequest, |body| body.put_string(key));
    }
}

impl Writer<'_, ClientPlay> {
    /// Asks for a cookie.
    pub fn request_cookie(&mut self, key: &str) {
        self.packet(ClientboundPlay::CookieRequest, |body| body.put_string(key));
    }
}

impl Writer<'_, BackendLogin> {
    /// Passes on the client's answer.
    pub fn cookie(&mut self, cookie: &Cookie) {
        self.packet(ServerboundLogin::CookieResponse, |body| {
            body.put_string(&cookie.key);
            body.put_slice(&cookie.payload);
        });
    }
}
