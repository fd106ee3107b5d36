//! Text, given once or for each language.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use vestibule_api::{Language, Player, Text};

/// Text as the owner wrote it.
#[derive(Clone, Debug)]
pub(crate) struct TextTemplate {
    text: LocalizedText,
    /// Its `{names}`.
    pub(crate) names: BTreeSet<String>,
    pub(crate) placeholders: BTreeSet<String>,
}

/// Text with its `{names}` filled in, for readers of any language.
#[derive(Clone, Debug)]
pub(crate) struct LocalizedText {
    default: Text,
    spanish: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ByLanguage {
    en: Option<String>,
    es: Option<String>,
}

impl TextTemplate {
    pub(crate) fn fill(&self, value_of: impl Fn(&str) -> Option<Text>) -> LocalizedText {
        let values = self.names.iter().filter_map(|name| Some((name, value_of(name)?)));
        values.fold(self.text.clone(), |LocalizedText { default, spanish }, (name, value)| {
            LocalizedText {
                spanish: spanish.map(|text| text.arg(name.clone(), value.clone())),
                default: default.arg(name.clone(), value),
            }
        })
    }

    fn parse<E: Error>(default: &str, spanish: Option<&str>) -> Result<Self, E> {
        let markup = |source| Text::deserialize(StrDeserializer::<E>::new(source));
        let text =
            LocalizedText { default: markup(default)?, spanish: spanish.map(markup).transpose()? };
        let (mut names, mut placeholders) = (BTreeSet::new(), BTreeSet::new());
        for source in spanish.into_iter().chain([default]) {
            names.extend(enclosed(source, '{', '}'));
            placeholders.extend(enclosed(source, '%', '%'));
        }
        Ok(Self { text, names, placeholders })
    }
}

impl LocalizedText {
    pub(crate) fn for_reader(&self, reader: &Player) -> Text {
        let spanish = self.spanish.as_ref().filter(|_| reader.language() == Language::Spanish);
        spanish.unwrap_or(&self.default).clone()
    }
}

/// The names that markup would find between these two characters.
fn enclosed(mut source: &str, opening: char, closing: char) -> Vec<String> {
    let mut names = Vec::new();
    while let Some((_, after)) = source.split_once(opening) {
        source = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
        let name = &after[..after.len() - source.len()];
        if let Some(rest) = source.strip_prefix(closing)
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            names.push(name.to_owned());
            source = rest;
        }
    }
    names
}

impl<'de> Deserialize<'de> for TextTemplate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TemplateVisitor)
    }
}

impl JsonSchema for TextTemplate {
    fn schema_name() -> Cow<'static, str> {
        "TextTemplate".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<ByLanguage>()]})
    }
}

struct TemplateVisitor;

impl<'de> Visitor<'de> for TemplateVisitor {
    type Value = TextTemplate;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"text in quotes, or { en = "…", es = "…" }"#)
    }

    fn visit_str<E: Error>(self, source: &str) -> Result<TextTemplate, E> {
        TextTemplate::parse(source, None)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<TextTemplate, A::Error> {
        let ByLanguage { en, es } = ByLanguage::deserialize(MapAccessDeserializer::new(map))?;
        let default = en.as_ref().or(es.as_ref()).ok_or_else(|| A::Error::missing_field("en"))?;
        TextTemplate::parse(default, es.as_deref())
    }
}
