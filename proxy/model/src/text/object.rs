//! What the client draws or spells out by itself: keys, its own texts, sprites and heads.

use serde_json::{Value, json};
use uuid::Uuid;

use super::Text;

const LONGEST_NAME: usize = 16;

/// Part of a text that the client fills in.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub(super) kind: Kind,
    /// A translation's values, or whose head it is.
    pub(super) args: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Keybind(String),
    Translation { key: String, fallback: Option<String> },
    Sprite { atlas: Option<String>, sprite: String },
    Head { has_hat: bool },
}

impl Object {
    /// The fields of its component, but for the [values](Self::values). None can be refused.
    pub fn fields(&self) -> Vec<(&'static str, Value)> {
        let strings = |fields: &[(&'static str, Option<&String>)]| {
            fields.iter().filter_map(|&(name, value)| Some((name, json!(value?)))).collect()
        };
        match &self.kind {
            Kind::Keybind(key) => strings(&[("keybind", Some(key))]),
            Kind::Translation { key, fallback } => {
                strings(&[("translate", Some(key)), ("fallback", fallback.as_ref())])
            }
            Kind::Sprite { atlas, sprite } => {
                strings(&[("atlas", atlas.as_ref()), ("sprite", Some(sprite))])
            }
            Kind::Head { has_hat } => {
                let who = self.args.first().map(Text::to_string).unwrap_or_default();
                vec![("player", profile(&who).unwrap_or(json!({}))), ("hat", json!(has_hat))]
            }
        }
    }

    /// What goes in its `with`.
    pub fn values(&self) -> &[Text] {
        if matches!(self.kind, Kind::Translation { .. }) { &self.args } else { &[] }
    }

    /// What stands for it where there is no client, as on the console. It is never empty.
    pub(super) fn label(&self) -> &str {
        match &self.kind {
            Kind::Translation { fallback: Some(fallback), .. } if !fallback.is_empty() => fallback,
            Kind::Keybind(key) | Kind::Translation { key, .. } => key,
            Kind::Sprite { .. } | Kind::Head { .. } => "□",
        }
    }
}

/// For a UUID, the path of a skin, or a name that the client allows.
pub(super) fn profile(who: &str) -> Option<Value> {
    if let Ok(id) = Uuid::try_parse(who) {
        let quarters = [96, 64, 32, 0].map(|shift| (id.as_u128() >> shift) as i32);
        return Some(json!({"id": quarters}));
    }
    if who.contains('/') {
        return is_identifier(who).then(|| json!({"texture": who}));
    }
    let fits = (1..=LONGEST_NAME).contains(&who.len());
    (fits && who.bytes().all(|byte| byte.is_ascii_graphic())).then(|| json!({"name": who}))
}

/// Whether the client can read it as `namespace:path`. It disconnects on one that it cannot.
pub(super) fn is_identifier(text: &str) -> bool {
    let (namespace, path) = text.split_once(':').unwrap_or(("", text));
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-.".contains(c);
    namespace != ".."
        && namespace.chars().all(is_allowed)
        && !path.is_empty()
        && path.chars().all(|c| is_allowed(c) || c == '/')
}
