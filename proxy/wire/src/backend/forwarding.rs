//! Velocity's modern forwarding, by which Paper and its kin are told who a player really is.

use std::net::IpAddr;

use hmac::{Hmac, Mac};
use sha2::Sha256;

use crate::Profile;
use crate::prelude::*;

pub(super) const CHANNEL: &str = "velocity:player_info";

/// Versions 2 and 3 carry a chat key, which clients no longer send at login.
const BASIC: u32 = 1;
const WITHOUT_KEY: u32 = 4;

impl Writer<'_, BackendLogin> {
    /// Answers a [`LoginQuery::Forwarding`](crate::LoginQuery::Forwarding), signed with `secret`.
    pub fn forward_player(
        &mut self,
        (id, version): (u32, u8),
        secret: &[u8],
        address: IpAddr,
        profile: &Profile,
    ) {
        let mut claim = Vec::new();
        claim.put_varint(if u32::from(version) >= WITHOUT_KEY { WITHOUT_KEY } else { BASIC });
        claim.put_string(&address.to_canonical().to_string());
        profile.put(&mut claim);
        let signer =
            Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes a key of any length");
        let signature = signer.chain_update(&claim).finalize().into_bytes();
        self.packet(ServerboundLogin::CustomQueryAnswer, |body| {
            let understood = true;
            body.put_varint(id);
            body.put_bool(understood);
            body.put_slice(&signature);
            body.put_slice(&claim);
        });
    }
}
