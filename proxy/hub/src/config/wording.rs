//! An owner's text: one string or a list of lines, given once or for each language.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use vestibule_api::{Language, Text, did_you_mean, fold_name};

#[derive(Clone)]
pub(crate) struct Wording {
    /// For every language that has no text of its own.
    usual: Text,
    others: BTreeMap<Language, Text>,
}

impl Wording {
    pub(crate) fn usual(&self) -> &Text {
        &self.usual
    }

    /// The text that this language has in place of the usual one.
    pub(crate) fn translation(&self, language: Language) -> Option<&Text> {
        self.others.get(&language)
    }

    pub(crate) fn in_language(&self, language: Language) -> Text {
        self.translation(language).unwrap_or(&self.usual).clone()
    }
}

impl From<Text> for Wording {
    fn from(usual: Text) -> Self {
        Self { usual, others: BTreeMap::new() }
    }
}

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(WordingVisitor)
    }
}

impl JsonSchema for Wording {
    fn schema_name() -> Cow<'static, str> {
        "Wording".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let lines = json_schema!({"type": ["string", "array"], "items": {"type": "string"}});
        let languages = BTreeMap::from(Language::ALL.map(|it| (it.code(), lines.clone())));
        let table = json_schema!({"type": "object", "properties": languages, "additionalProperties": false});
        json_schema!({"anyOf": [lines, table]})
    }
}

struct WordingVisitor;

impl<'de> Visitor<'de> for WordingVisitor {
    type Value = Wording;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes, a list of lines, or a table of those by language")
    }

    fn visit_str<E: Error>(self, source: &str) -> Result<Wording, E> {
        Ok(Text::markup(source.trim_end_matches('\n')).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Wording, A::Error> {
        let lines = std::iter::from_fn(|| list.next_element::<Text>().transpose());
        Ok(Text::join(lines.collect::<Result<Vec<_>, _>>()?, "\n").into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Wording, A::Error> {
        let mut others = BTreeMap::new();
        while let Some((code, wording)) = table.next_entry::<String, Wording>()? {
            let language = Language::from_code(&fold_name(&code)).ok_or_else(|| {
                let hint = did_you_mean(&code, Language::ALL.map(Language::code));
                A::Error::custom(format!("there is no language `{code}`{hint}"))
            })?;
            others.insert(language, wording.usual);
        }
        let usual = others.remove(&Language::default()).or_else(|| Some(others.pop_first()?.1));
        Ok(Wording { usual: usual.ok_or_else(|| A::Error::custom("this has no text"))?, others })
    }
}
