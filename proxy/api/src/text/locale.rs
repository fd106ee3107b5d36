use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Text;
use crate::config::{ConfigError, File, Source, did_you_mean};

/// A language that Vestibule speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Language {
    /// For every client whose own language has no locale.
    #[default]
    English,
    /// For every `es_*` client.
    Spanish,
}

impl Language {
    /// The language for a client's setting, such as `es_mx`.
    pub fn of_client(locale: &str) -> Self {
        let code = locale.split('_').next().unwrap_or_default();
        Self::from_code(&code.to_ascii_lowercase()).unwrap_or_default()
    }

    pub(super) const ALL: [Self; 2] = [Self::English, Self::Spanish];

    pub(super) fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }

    fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.code() == code)
    }
}

/// Every text of every locale file, by language and key.
#[derive(Clone, Default)]
pub(crate) struct Locales {
    texts: BTreeMap<Language, HashMap<String, Arc<Text>>>,
}

/// A key that the owner wrote and the default file lacks.
pub(crate) struct Stray {
    pub(crate) key: String,
    file: &'static str,
    /// The keys of the default file.
    known: Arc<[String]>,
}

impl Stray {
    /// For if nothing turns out to read it. To `suggest` a key is the costly part.
    pub(crate) fn warning(&self, suggest: bool) -> ConfigError {
        let key = self.key.split_once('.').map_or(&*self.key, |(_, key)| key);
        let nearest = if suggest { did_you_mean(key, self.known.iter()) } else { String::new() };
        ConfigError::at_key(self.file, key, format!("nothing reads `{key}`{nearest}"))
    }
}

impl Locales {
    /// Adds those of `files` that are named `locales/<language>/<prefix>.toml`.
    /// A faulty text is replaced by its default.
    pub(crate) fn load(
        &mut self,
        files: &[File],
        source: &Source,
        faults: &mut Vec<ConfigError>,
    ) -> Vec<Stray> {
        let mut strays = Vec::new();
        for file in files {
            let Some((language, prefix)) = language_and_prefix(file.path()) else { continue };
            let mut read = |source: &Source| source.salvage(file, faults).map(Entry::flattened);
            let default = read(&Source::Memory([].into())).unwrap_or_default();
            let own = read(source).unwrap_or_else(|| default.clone());
            let known: Arc<[String]> = default.keys().cloned().collect();
            for key in own.keys().filter(|key| !default.contains_key(*key)) {
                let (key, known) = (format!("{prefix}.{key}"), Arc::clone(&known));
                strays.push(Stray { key, file: file.path(), known });
            }
            let texts = own.into_iter().map(|(key, text)| (format!("{prefix}.{key}"), text));
            self.texts.entry(language).or_default().extend(texts);
        }
        strays
    }

    pub(crate) fn get(&self, language: Language, key: &str) -> Option<&Arc<Text>> {
        [language, Language::English].iter().find_map(|spoken| self.texts.get(spoken)?.get(key))
    }

    /// Keeps the texts of a module that was switched off, which its last worlds still show.
    pub(crate) fn fall_back_on(&mut self, earlier: &Self) {
        for (language, earlier) in &earlier.texts {
            let texts = self.texts.entry(*language).or_default();
            for (key, text) in earlier {
                texts.entry(key.clone()).or_insert_with(|| Arc::clone(text));
            }
        }
    }

    /// The keys that some language has and another lacks.
    pub(crate) fn untranslated(&self) -> Vec<&str> {
        let keys = self.texts.values().flat_map(HashMap::keys);
        keys.filter(|key| self.texts.values().any(|texts| !texts.contains_key(*key)))
            .map(String::as_str)
            .collect()
    }
}

fn language_and_prefix(path: &str) -> Option<(Language, &str)> {
    let (code, prefix) = path.strip_prefix("locales/")?.strip_suffix(".toml")?.split_once('/')?;
    Some((Language::from_code(code)?, prefix))
}

enum Entry {
    Text(Text),
    Group(BTreeMap<String, Entry>),
}

impl Entry {
    fn flattened(group: BTreeMap<String, Self>) -> BTreeMap<String, Arc<Text>> {
        let mut texts = BTreeMap::new();
        for (name, entry) in group {
            match entry {
                Self::Text(text) => texts.extend([(name, Arc::new(text))]),
                Self::Group(group) => texts.extend(
                    Self::flattened(group)
                        .into_iter()
                        .map(|(key, it)| (format!("{name}.{key}"), it)),
                ),
            }
        }
        texts
    }
}

/// Not `untagged`, which would blame a whole table for one of its texts.
impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E>(self, markup: &str) -> Result<Entry, E> {
        Ok(Entry::Text(Text::markup(markup)))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Entry, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(entries)).map(Entry::Group)
    }
}
