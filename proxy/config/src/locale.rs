use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use vestibule_model::{Language, Reader, Text, did_you_mean};

use crate::{ConfigError, File, Source, TextFile};

/// Every text of every locale file, by language and key.
#[derive(Clone, Default)]
pub struct Locales {
    texts: BTreeMap<Language, HashMap<String, Arc<Text>>>,
}

/// A key that the owner wrote and the default file lacks.
pub struct UnknownKey {
    /// With the name of its file before it.
    pub key: String,
    file: &'static str,
    /// The keys of the default file.
    known: Arc<[String]>,
}

impl UnknownKey {
    /// The warning that nothing reads it. To `suggest` the nearest key is costly.
    pub fn warning(&self, suggest: bool) -> ConfigError {
        let key = self.key.split_once('.').map_or(&*self.key, |(_, key)| key);
        let nearest = if suggest { did_you_mean(key, self.known.iter()) } else { String::new() };
        ConfigError::at_key(self.file, key, format!("nothing reads `{key}`{nearest}"))
    }
}

impl Locales {
    /// Adds those of `files` that are named `locales/<language>/<prefix>.toml`.
    /// A faulty text is replaced by its default.
    pub fn load(
        &mut self,
        files: &[File],
        source: &Source,
        faults: &mut Vec<ConfigError>,
    ) -> Vec<UnknownKey> {
        let mut unknown_keys = Vec::new();
        for file in files {
            let Some((language, prefix)) = language_and_prefix(file.path()) else { continue };
            let mut read =
                |source: &Source| source.read_leniently(file, faults).map(Entry::flattened);
            let default = read(&Source::Memory([].into())).unwrap_or_default();
            let own = read(source).unwrap_or_else(|| default.clone());
            let known: Arc<[String]> = default.keys().cloned().collect();
            for key in own.keys().filter(|key| !default.contains_key(*key)) {
                let (key, known) = (format!("{prefix}.{key}"), Arc::clone(&known));
                unknown_keys.push(UnknownKey { key, file: file.path(), known });
            }
            let texts = own.into_iter().map(|(key, text)| (format!("{prefix}.{key}"), text));
            self.texts.entry(language).or_default().extend(texts);
        }
        unknown_keys
    }

    /// Adds the texts of one file under `prefix`. Returns them by their keys in that file.
    pub fn add(
        &mut self,
        language: Language,
        prefix: &str,
        file: &TextFile,
    ) -> Result<BTreeMap<String, Arc<Text>>, ConfigError> {
        let own = Entry::flattened(file.parse()?);
        let texts = own.iter().map(|(key, text)| (format!("{prefix}.{key}"), Arc::clone(text)));
        self.texts.entry(language).or_default().extend(texts);
        Ok(own)
    }

    /// The text under `key`, in English if `language` lacks it.
    pub fn get(&self, language: Language, key: &str) -> Option<&Arc<Text>> {
        [language, Language::English].iter().find_map(|spoken| self.texts.get(spoken)?.get(key))
    }

    /// Reads texts in a language, for no player in particular, and so with no placeholders.
    pub fn reader(&self, language: Language) -> impl Reader {
        LanguageReader(self, language)
    }

    /// Keeps the texts of a module that was switched off, which its last worlds still show.
    pub fn fall_back_on(&mut self, earlier: &Self) {
        for (language, earlier) in &earlier.texts {
            let texts = self.texts.entry(*language).or_default();
            for (key, text) in earlier {
                texts.entry(key.clone()).or_insert_with(|| Arc::clone(text));
            }
        }
    }

    /// The keys that some language has and another lacks.
    pub fn untranslated(&self) -> Vec<&str> {
        let keys = self.texts.values().flat_map(HashMap::keys);
        keys.filter(|key| self.texts.values().any(|texts| !texts.contains_key(*key)))
            .map(String::as_str)
            .collect()
    }
}

struct LanguageReader<'a>(&'a Locales, Language);

impl Reader for LanguageReader<'_> {
    fn translation(&self, key: &str) -> Option<Arc<Text>> {
        self.0.get(self.1, key).cloned()
    }

    fn placeholder(&self, _name: &str) -> Option<Text> {
        None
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
