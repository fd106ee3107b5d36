//! The modules' way to their files. It notes what they ask for, which gives the schemas, and
//! shows what nothing reads.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;

use super::lint::{Texts, lint};
use super::salvage::Salvage;
use super::{ConfigError, Document, File, Schema, Source};

pub(crate) struct Library {
    pub(crate) source: Source,
    asked: Arc<Mutex<Asked>>,
}

#[derive(Default)]
struct Asked {
    schemas: Vec<Schema>,
    texts: BTreeSet<String>,
    /// With its default. One that stands alone has none.
    files: BTreeMap<String, Option<&'static str>>,
    warnings: Vec<ConfigError>,
}

/// What a module's own file says.
pub(crate) enum Switched<T> {
    Off,
    /// With nothing, if the file is beyond salvage.
    On(Option<T>),
}

impl Library {
    pub(crate) fn new(source: Source) -> Self {
        Self { source, asked: Arc::default() }
    }

    /// The same, as if the owner had written nothing.
    pub(crate) fn built_in(&self) -> Self {
        Self { source: Source::Memory([].into()), asked: Arc::clone(&self.asked) }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, file: &File) -> Result<T, ConfigError> {
        self.note(Schema::of::<T>(file));
        self.note_file(file);
        self.source.read(file)
    }

    /// A module's own file, [salvaged](Source::salvage).
    pub(crate) fn read_switched<T: DeserializeOwned>(
        &self,
        file: &File,
        faults: &mut Vec<ConfigError>,
    ) -> Switched<T> {
        self.note(Schema::of::<T>(file).with_switch());
        let origin = self.source.origin(file.path, file.default).map_err(|it| faults.push(it));
        match origin.as_ref().map(Salvage::new) {
            Ok(salvage) if salvage.is_switched_off() => Switched::Off,
            Ok(salvage) => {
                self.note_file(file);
                Switched::On(salvage.without_switch().read(faults))
            }
            Err(()) => Switched::On(None),
        }
    }

    /// The `.toml` files right inside `folder`, the owner's and those of `defaults`, by name.
    pub(crate) fn read_folder<T: DeserializeOwned>(
        &self,
        folder: &str,
        defaults: &[File],
    ) -> Result<Vec<Document<T>>, ConfigError> {
        self.note(Schema::of_folder::<T>(folder));
        ConfigError::gather(self.source.names(folder, defaults)?.into_iter().map(|name| {
            let path = format!("{folder}/{name}.toml");
            let default = defaults.iter().find(|file| file.path == path);
            let default = default.map_or("", |file| file.default);
            let origin = self.source.origin(&path, default)?;
            self.asked.lock().files.insert(path, Some(default));
            Ok(Document { name, contents: Salvage::new(&origin).strictly()?, origin })
        }))
    }

    /// The owner's `.toml` files right inside `folder`, each by itself, and unread if it is off.
    pub(crate) fn read_each<T: DeserializeOwned>(
        &self,
        folder: &str,
    ) -> Vec<Result<Document<Option<T>>, ConfigError>> {
        self.note(Schema::of_folder::<T>(folder));
        let read = |name: String| {
            let origin = self.source.origin(&format!("{folder}/{name}.toml"), "")?;
            let salvage = Some(Salvage::new(&origin)).filter(|it| !it.is_switched_off());
            self.asked.lock().files.extend(salvage.as_ref().map(|_| (origin.path.clone(), None)));
            Ok(Document { name, contents: salvage.map(Salvage::strictly).transpose()?, origin })
        };
        match self.source.names(folder, &[]) {
            Ok(names) => names.into_iter().map(read).collect(),
            Err(fault) => vec![Err(fault)],
        }
    }

    pub(crate) fn digest(&self, path: &str, digest: &mut impl Hasher) {
        self.source.digest(path, digest);
    }

    pub(crate) fn note_file(&self, file: &File) {
        self.asked.lock().files.insert(file.path.to_owned(), Some(file.default));
    }

    pub(crate) fn warn(&self, warning: ConfigError) {
        self.asked.lock().warnings.push(warning);
    }

    /// The modules' own, and those about the files that they read.
    pub(crate) fn take_warnings(&self, placeholders: &BTreeSet<String>) -> Vec<ConfigError> {
        let Asked { files, warnings, .. } = &mut *self.asked.lock();
        let of_files = files.iter().flat_map(|(path, default)| {
            let texts = match default {
                None => Texts::Checked,
                Some(_) if path.starts_with("locales/") => Texts::Locale(placeholders),
                Some(_) => Texts::Any(placeholders),
            };
            self.lint(path, default.unwrap_or_default(), texts)
        });
        of_files.chain(warnings.drain(..)).collect()
    }

    pub(crate) fn lint(&self, path: &str, default: &str, texts: Texts<'_>) -> Vec<ConfigError> {
        let is_written = matches!(self.source.text(path), Ok(Some(_)));
        let origin = is_written.then(|| self.source.origin(path, default).ok()).flatten();
        origin.map(|origin| lint(&origin, texts)).unwrap_or_default()
    }

    pub(crate) fn note_text(&self, key: &str) {
        self.asked.lock().texts.insert(key.to_owned());
    }

    pub(crate) fn was_asked_for_text(&self, key: &str) -> bool {
        self.asked.lock().texts.contains(key)
    }

    pub(crate) fn schemas(&self) -> Vec<Schema> {
        self.asked.lock().schemas.clone()
    }

    fn note(&self, schema: Schema) {
        let schemas = &mut self.asked.lock().schemas;
        if schemas.iter().all(|known| known.file_name() != schema.file_name()) {
            schemas.push(schema);
        }
    }
}
