use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Deserialize;

use super::Text;
use crate::config::{ConfigError, File, Source};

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

    fn from_code(code: &str) -> Option<Self> {
        match code {
            "en" => Some(Self::English),
            "es" => Some(Self::Spanish),
            _ => None,
        }
    }
}

/// Every text of every locale file, by language and key.
#[derive(Clone, Default)]
pub(crate) struct Locales {
    texts: BTreeMap<Language, HashMap<String, Arc<Text>>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes")]
enum Entry {
    Text(Text),
    Group(BTreeMap<String, Entry>),
}

impl Locales {
    /// Adds those of `files` that are named `locales/<language>/<prefix>.toml`.
    pub(crate) fn load(&mut self, files: &[File], source: &Source) -> Result<(), ConfigError> {
        for file in files {
            if let Some((language, prefix)) = language_and_prefix(file.path()) {
                let entries = Entry::Group(source.read(file)?);
                flatten(prefix.to_owned(), entries, self.texts.entry(language).or_default());
            }
        }
        Ok(())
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

fn flatten(key: String, entry: Entry, texts: &mut HashMap<String, Arc<Text>>) {
    match entry {
        Entry::Text(text) => {
            texts.insert(key, Arc::new(text));
        }
        Entry::Group(entries) => {
            for (name, entry) in entries {
                flatten(format!("{key}.{name}"), entry, texts);
            }
        }
    }
}
