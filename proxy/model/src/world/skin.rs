use std::str::FromStr;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::HeadOwner;

const MAX_NAME: usize = 16;
/// Mojang's have about 500 characters.
const MAX_TEXTURES: usize = 4096;
/// A client loads skins from nowhere else.
const TEXTURE_URL: &str = "textures.minecraft.net/texture/";

/// What a player-shaped entity wears. Each client fetches it from Mojang by itself.
///
/// It is parsed from an account's name or UUID, a URL at `textures.minecraft.net`, or the value of
/// a profile's `textures` property, which needs no signature.
#[derive(Clone, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Skin(Arc<HeadOwner>);

impl FromStr for Skin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let is_name = (1..=MAX_NAME).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let owner = (is_name.then(|| HeadOwner::Name(text.to_owned())))
            .or_else(|| Uuid::try_parse(text).ok().map(HeadOwner::Id))
            .or_else(|| textures(text).map(HeadOwner::Textures));
        owner.map(|owner| Self(Arc::new(owner))).ok_or(
            "a skin is an account's name or UUID, a URL at textures.minecraft.net, or a whole texture value",
        )
    }
}

impl TryFrom<String> for Skin {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// The protocol's side of a skin.
pub trait SkinExt {
    /// The textures, or what a client looks them up by.
    fn owner(&self) -> &HeadOwner;
}

impl SkinExt for Skin {
    fn owner(&self) -> &HeadOwner {
        &self.0
    }
}

/// The texture value for a URL, or for a value that may have been wrapped or lost its padding.
fn textures(text: &str) -> Option<String> {
    let json = match texture_id(text) {
        Some(id) => {
            let url = format!("http://{TEXTURE_URL}{id}");
            json!({"textures": {"SKIN": {"url": url}}}).to_string().into_bytes()
        }
        None => {
            let bare = text.replace(|c: char| c.is_whitespace() || c == '=', "");
            let json = BASE64_STANDARD_NO_PAD.decode(bare).ok()?;
            let value = serde_json::from_slice::<Value>(&json).ok()?;
            texture_id(value.pointer("/textures/SKIN/url")?.as_str()?)?;
            json
        }
    };
    Some(BASE64_STANDARD.encode(json)).filter(|value| value.len() <= MAX_TEXTURES)
}

fn texture_id(url: &str) -> Option<&str> {
    let bare = ["https://", "http://", ""].iter().find_map(|scheme| url.strip_prefix(scheme))?;
    let is_id = |id: &&str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    bare.strip_prefix(TEXTURE_URL).filter(is_id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_and_its_texture_value_are_one_skin() {
        let skin: Skin = "https://textures.minecraft.net/texture/1a2b".parse().unwrap();
        let HeadOwner::Textures(value) = skin.owner() else { panic!("{skin:?}") };
        let wrapped = format!("{}\n  {}", &value[..20], value[20..].trim_end_matches('='));
        assert_eq!(wrapped.parse(), Ok(skin.clone()));
        assert!(value[..value.len() - 8].parse::<Skin>().is_err());
    }

    #[test]
    fn what_no_client_would_load_is_refused() {
        let foreign = r#"{"textures":{"SKIN":{"url":"http://example.com/texture/1a2b"}}}"#;
        let foreign = BASE64_STANDARD.encode(foreign);
        for text in ["", "two words", "seventeen_letters", "https://example.com/a.png", &foreign] {
            assert!(text.parse::<Skin>().is_err(), "{text}");
        }
    }
}
