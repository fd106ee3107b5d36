use std::collections::{BTreeMap, BTreeSet};
use std::fs::DirEntry;
use std::hash::{Hash, Hasher};
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::Deserialize as _;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{ConfigError, Document, File, Origin};

/// Where the owner's files are.
#[doc(hidden)]
pub enum Source {
    Folder(PathBuf),
    Memory(BTreeMap<String, String>),
}

impl Source {
    pub fn read<T: DeserializeOwned>(&self, file: &File) -> Result<T, ConfigError> {
        self.with_table(file, |table| T::deserialize(Deserializer::from(table)))
    }

    /// With its origin, for the faults that show only afterwards.
    pub fn read_with_origin<T: DeserializeOwned>(
        &self,
        file: &File,
    ) -> Result<(T, Origin), ConfigError> {
        let origin = self.origin(file.path, file.default)?;
        Ok((merged(&origin, |table| T::deserialize(Deserializer::from(table)))?, origin))
    }

    /// A module's own file, or `None` if its `enabled` switch is off.
    pub(crate) fn read_if_enabled<T: DeserializeOwned>(
        &self,
        file: &File,
    ) -> Result<Option<T>, ConfigError> {
        #[derive(serde::Deserialize)]
        struct Switch {
            enabled: Option<bool>,
        }
        if self.read::<Switch>(file)?.enabled == Some(false) {
            return Ok(None);
        }
        self.with_table(file, |mut table| {
            table.get_mut().remove("enabled");
            T::deserialize(Deserializer::from(table)).map(Some)
        })
    }

    /// The `.toml` files right inside `folder`, the owner's and those of `defaults`, by name.
    pub(crate) fn read_folder<T: DeserializeOwned>(
        &self,
        folder: &str,
        defaults: &[File],
    ) -> Result<Vec<Document<T>>, ConfigError> {
        let own = self.paths(folder)?;
        let paths = own.iter().map(String::as_str).chain(defaults.iter().map(|file| file.path));
        let names: BTreeSet<_> = paths
            .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml"))
            .filter(|name| !name.contains('/') && !name.starts_with('.'))
            .collect();
        let read = |name: &str| {
            let path = format!("{folder}/{name}.toml");
            let default = defaults.iter().find(|file| file.path == path);
            let origin = self.origin(&path, default.map_or("", |file| file.default))?;
            let contents = merged(&origin, |table| T::deserialize(Deserializer::from(table)))?;
            Ok(Document { name: name.to_owned(), contents, origin })
        };
        names.into_iter().map(read).collect()
    }

    /// The owner's `.toml` files right inside `folder`, each by itself, and unread if it is off.
    pub(crate) fn read_each<T: DeserializeOwned>(
        &self,
        folder: &str,
    ) -> Vec<Result<Document<Option<T>>, ConfigError>> {
        #[derive(serde::Deserialize)]
        struct Switch {
            enabled: Option<bool>,
        }
        let paths = match self.paths(folder) {
            Ok(paths) => BTreeSet::from_iter(paths),
            Err(fault) => return vec![Err(fault)],
        };
        let read = |name: &str| {
            let origin = self.origin(&format!("{folder}/{name}.toml"), "")?;
            let switch = merged(&origin, |table| Switch::deserialize(Deserializer::from(table)))?;
            let contents = (switch.enabled != Some(false))
                .then(|| merged(&origin, |table| T::deserialize(Deserializer::from(table))));
            Ok(Document { name: name.to_owned(), contents: contents.transpose()?, origin })
        };
        paths
            .iter()
            .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml"))
            .filter(|name| !name.contains('/') && !name.starts_with('.'))
            .map(read)
            .collect()
    }

    /// Feeds `digest` the owner's file at `path`, or those right inside it if it is a folder.
    pub(crate) fn digest(&self, path: &str, digest: &mut impl Hasher) {
        let mut paths = self.paths(path).unwrap_or_default();
        paths.retain(|inner| inner.starts_with(path) && inner.ends_with(".toml"));
        paths.push(path.to_owned());
        paths.sort();
        paths.iter().for_each(|path| (path, self.text(path).ok().flatten()).hash(digest));
    }

    fn with_table<T>(
        &self,
        file: &File,
        convert: impl FnOnce(Spanned<DeTable<'_>>) -> Result<T, toml::de::Error>,
    ) -> Result<T, ConfigError> {
        merged(&self.origin(file.path, file.default)?, convert)
    }

    fn origin(&self, path: &str, default: &str) -> Result<Origin, ConfigError> {
        let texts = match self.text(path)? {
            Some(own) => [own, default.to_owned()],
            None => [default.to_owned(), String::new()],
        };
        Ok(Origin { path: path.to_owned(), texts })
    }

    fn paths(&self, folder: &str) -> Result<Vec<String>, ConfigError> {
        let entries = match self {
            Self::Memory(files) => return Ok(files.keys().cloned().collect()),
            Self::Folder(root) => std::fs::read_dir(root.join(folder)),
        };
        let path = |entry: DirEntry| format!("{folder}/{}", entry.file_name().to_string_lossy());
        match entries.and_then(|entries| entries.map(|entry| entry.map(path)).collect()) {
            Ok(paths) => Ok(paths),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(ConfigError::new(folder, format!("it cannot be listed: {error}"))),
        }
    }

    /// The owner's file, if there is one.
    pub fn text(&self, path: &str) -> Result<Option<String>, ConfigError> {
        match self {
            Self::Memory(files) => Ok(files.get(path).cloned()),
            Self::Folder(folder) => match std::fs::read(folder.join(path)) {
                Ok(bytes) => decode(bytes).map(Some).ok_or_else(|| {
                    ConfigError::new(path, "it is not Unicode text; save it as UTF-8")
                }),
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                Err(error) => Err(ConfigError::new(path, format!("it cannot be read: {error}"))),
            },
        }
    }
}

fn merged<T>(
    origin: &Origin,
    convert: impl FnOnce(Spanned<DeTable<'_>>) -> Result<T, toml::de::Error>,
) -> Result<T, ConfigError> {
    let fault = |error: toml::de::Error| origin.fault_at(error.span(), error.message());
    let default = origin.shifted_default();
    let mut table = DeTable::parse(&origin.texts[0]).map_err(fault)?;
    fill_in(table.get_mut(), DeTable::parse(&default).map_err(fault)?.into_inner());
    convert(table).map_err(fault)
}

fn fill_in<'i>(table: &mut DeTable<'i>, defaults: DeTable<'i>) {
    for (key, default) in defaults {
        let Some(value) = table.get_mut(&key) else {
            table.insert(key, default);
            continue;
        };
        if let (DeValue::Table(inner), DeValue::Table(defaults)) =
            (value.get_mut(), default.into_inner())
        {
            fill_in(inner, defaults);
        }
    }
}

/// Notepad may save with a byte order mark, or as UTF-16.
fn decode(bytes: Vec<u8>) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    };
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8(rest.to_vec()).ok(),
        _ => String::from_utf8(bytes).ok(),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::{Located, Within};

    const FILE: File = File::new("game.toml", "enabled = true\n[waves]\nsize = 3\nspeed = 1.5\n");

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Game {
        waves: Waves,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Waves {
        size: Within<u32, 1, 10>,
        speed: Within<f64, 0, 5>,
    }

    fn read(text: &str) -> Result<Option<Game>, String> {
        let source = Source::Memory([(FILE.path.to_owned(), text.to_owned())].into());
        source.read_if_enabled(&FILE).map_err(|error| error.to_string())
    }

    #[test]
    fn a_missing_key_takes_its_default() {
        let waves = read("waves.size = 5.0").unwrap().unwrap().waves;
        assert_eq!((*waves.size, *waves.speed), (5, 1.5));
    }

    #[test]
    fn a_module_that_is_off_is_not_checked() {
        assert!(read("enabled = false\nwaves = 1").unwrap().is_none());
    }

    #[test]
    fn an_error_names_the_file_line_and_cause() {
        let error = |line| read(&format!("\n[waves]\n{line}\n")).unwrap_err();
        assert_eq!(
            error("size = 11"),
            "game.toml, line 3: 11 is not between 1 and 10\n    size = 11"
        );
        assert!(error("size = 1.5").contains("line 3: 1.5 is not a whole number"));
        assert!(error("speed = nan").contains("line 3: NaN is not between"));
        assert!(error("sise = 1").contains("line 3: unknown field `sise`"));
        assert!(error("size = ").contains("line 3"));
    }

    #[test]
    fn a_folder_holds_the_owner_s_files_and_the_defaults_and_each_value_knows_its_line() {
        let own =
            [("maps/a.toml", "\n\nx = 1"), ("maps/c.toml", "x = 3"), ("maps/old/d.toml", "!")];
        let source = Source::Memory(own.map(|(path, text)| (path.into(), text.into())).into());
        let defaults =
            [File::new("maps/a.toml", "x = 0\ny = 5"), File::new("maps/b.toml", "x = 2")];
        let maps = source.read_folder::<BTreeMap<String, Located<u8>>>("maps", &defaults).unwrap();
        let read: Vec<_> = maps.iter().map(|map| (map.name.as_str(), *map.contents["x"])).collect();
        assert_eq!(read, [("a", 1), ("b", 2), ("c", 3)]);
        let fault = |key| maps[0].origin.fault(&maps[0].contents[key], "no").to_string();
        assert_eq!(fault("x"), "maps/a.toml, line 3: no\n    x = 1");
        assert_eq!(fault("y"), "maps/a.toml (as built in), line 2: no\n    y = 5");
    }

    #[test]
    fn files_from_notepad_are_read() {
        let utf16 = "\u{feff}a = \"ñ\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(utf16).unwrap(), "a = \"ñ\"");
        assert_eq!(decode("\u{feff}a".into()).unwrap(), "a");
        assert_eq!(decode(vec![b'a', 0xf1]), None);
    }
}
