use bytes::BufMut;
use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::decode::{Decoded, Reader};
use crate::encode::{Encode, truncate};

pub(crate) const MAX_NAME: usize = 16;
const MAX_PROPERTIES: usize = 16;
const MAX_PROPERTY_NAME: usize = 64;
const MAX_SIGNATURE: usize = 1024;

/// The actions of a player_info_update, each of which adds fields to every entry.
pub(crate) mod info_action {
    pub(crate) const ADD: u8 = 1;
    pub(crate) const CHAT_SESSION: u8 = 1 << 1;
    pub(crate) const GAME_MODE: u8 = 1 << 2;
    pub(crate) const LISTED: u8 = 1 << 3;
    pub(crate) const LATENCY: u8 = 1 << 4;
    pub(crate) const DISPLAY_NAME: u8 = 1 << 5;
    pub(crate) const ORDER: u8 = 1 << 6;
    pub(crate) const HAT: u8 = 1 << 7;
}

/// An account as clients see it. Deserializes from the session server's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The account's UUID.
    pub id: Uuid,
    /// Its present name.
    pub name: String,
    /// Its skin and cape.
    #[serde(default)]
    pub properties: Vec<Property>,
}

/// A fact about an account, signed by the session server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Property {
    /// `textures`, in practice.
    pub name: String,
    /// In Base64.
    pub value: String,
    /// In Base64.
    pub signature: Option<String>,
}

impl Profile {
    /// The profile that an offline-mode server gives to a name.
    pub fn offline(name: &str) -> Self {
        Self { id: offline_uuid(name), name: name.to_owned(), properties: Vec::new() }
    }

    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        out.put_slice(self.id.as_bytes());
        self.put_name_and_skin(out);
    }

    pub(crate) fn put_name_and_skin(&self, out: &mut Vec<u8>) {
        out.put_string(truncate(&self.name, MAX_NAME));
        out.put_list(self.properties.iter().take(MAX_PROPERTIES), |out, property| {
            out.put_string(truncate(&property.name, MAX_PROPERTY_NAME));
            out.put_string(&property.value);
            out.put_optional(property.signature.as_deref(), |out, signature| {
                out.put_string(truncate(signature, MAX_SIGNATURE));
            });
        });
    }

    pub(crate) fn skip(input: &mut Reader<'_>) -> Decoded<()> {
        input.uuid().and_then(|_| Self::skip_name_and_skin(input))
    }

    pub(crate) fn skip_name_and_skin(input: &mut Reader<'_>) -> Decoded<()> {
        let _name = input.prefixed()?;
        for _ in 0..input.varint()? {
            let (_name, _value) = (input.prefixed()?, input.prefixed()?);
            let _signature = input.optional(Reader::prefixed)?;
        }
        Ok(())
    }
}

/// The UUID that an offline-mode server derives from a name. Case matters.
pub fn offline_uuid(name: &str) -> Uuid {
    let digest = Md5::new().chain_update("OfflinePlayer:").chain_update(name).finalize();
    uuid::Builder::from_md5_bytes(digest.into()).into_uuid()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offline_uuids_match_the_games() {
        assert_eq!(offline_uuid("Apple").to_string(), "5862580e-aa1b-3ba2-82db-40e501c08259");
    }

    #[test]
    fn reads_the_session_servers_answer() {
        let answer = r#"{"id":"5862580eaa1b3ba282db40e501c08259","name":"Apple","profileActions":[],
            "properties":[{"name":"textures","value":"e30=","signature":"c2ln"}]}"#;
        let profile: Profile = serde_json::from_str(answer).unwrap();
        assert_eq!(profile.id, offline_uuid("Apple"));
        assert_eq!(profile.properties[0].signature.as_deref(), Some("c2ln"));
    }
}
