//! Text, given once or for each language.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Mutex;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use vestibule_api::{Language, Player, Text};

/// Text as the owner wrote it.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    phrase: Phrase,
    /// Its `{names}`.
    pub(crate) names: BTreeSet<&'static str>,
    pub(crate) placeholders: BTreeSet<String>,
}

/// Text with its `{names}` filled in, for readers of any language.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    usual: Text,
    spanish: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ByLanguage {
    en: Option<String>,
    es: Option<String>,
}

impl Words {
    pub(crate) fn fill(&self, value_of: impl Fn(&str) -> Option<Text>) -> Phrase {
        let values = self.names.iter().filter_map(|&name| Some((name, value_of(name)?)));
        values.fold(self.phrase.clone(), |Phrase { usual, spanish }, (name, value)| Phrase {
            spanish: spanish.map(|text| text.arg(name, value.clone())),
            usual: usual.arg(name, value),
        })
    }

    fn parse<E: Error>(usual: &str, spanish: Option<&str>) -> Result<Self, E> {
        let markup = |source| Text::deserialize(StrDeserializer::<E>::new(source));
        let phrase = Phrase { usual: markup(usual)?, spanish: spanish.map(markup).transpose()? };
        let (mut names, mut placeholders) = (BTreeSet::new(), BTreeSet::new());
        for source in spanish.into_iter().chain([usual]) {
            names.extend(enclosed(source, '{', '}').into_iter().map(lasting));
            placeholders.extend(enclosed(source, '%', '%').into_iter().map(str::to_owned));
        }
        Ok(Self { phrase, names, placeholders })
    }
}

impl Phrase {
    pub(crate) fn for_reader(&self, reader: &Player) -> Text {
        let spanish = self.spanish.as_ref().filter(|_| reader.language() == Language::Spanish);
        spanish.unwrap_or(&self.usual).clone()
    }
}

/// The names that markup would find between these two characters.
fn enclosed(mut source: &str, opening: char, closing: char) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, after)) = source.split_once(opening) {
        source = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
        let name = &after[..after.len() - source.len()];
        if let Some(rest) = source.strip_prefix(closing)
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            names.push(name);
            source = rest;
        }
    }
    names
}

/// [`Text::arg`] takes names that last for ever. Each is kept once, however many reloads name it.
fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordsVisitor)
    }
}

impl JsonSchema for Words {
    fn schema_name() -> Cow<'static, str> {
        "Words".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<ByLanguage>()]})
    }
}

struct WordsVisitor;

impl<'de> Visitor<'de> for WordsVisitor {
    type Value = Words;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"text in quotes, or { en = "…", es = "…" }"#)
    }

    fn visit_str<E: Error>(self, source: &str) -> Result<Words, E> {
        Words::parse(source, None)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Words, A::Error> {
        let ByLanguage { en, es } = ByLanguage::deserialize(MapAccessDeserializer::new(map))?;
        let usual = en.as_ref().or(es.as_ref()).ok_or_else(|| A::Error::missing_field("en"))?;
        Words::parse(usual, es.as_deref())
    }
}
