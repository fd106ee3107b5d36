//! Zones, enemies and cards, as the files under `limbo/` describe them.

mod card;
mod check;
mod enemy;
mod power;
#[cfg(test)]
mod tests;
mod zone;

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::{ConfigError, Located, Origin, Setup};

pub(crate) use self::card::Card;
pub(crate) use self::enemy::{Behaviour, Enemy};
pub(crate) use self::power::{Affliction, Attack, Form};
pub(crate) use self::zone::{Hazard, Lesson, Peril, Strong, Zone};
use crate::Limbo;
use crate::config::Grey;

/// Everything that can be met in Limbo. Each name in it refers to something in it.
pub(crate) struct Atlas {
    /// Each comes after the zone that unlocks it.
    pub(crate) zones: Vec<Arc<Zone>>,
    pub(crate) enemies: BTreeMap<String, Arc<Enemy>>,
    pub(crate) cards: BTreeMap<String, Arc<Card>>,
}

impl Atlas {
    pub(crate) fn load(setup: &mut Setup<'_, Limbo>, grey: &Grey) -> Result<Self, ConfigError> {
        let enemies = read_entries(setup, "limbo/enemies");
        let cards = read_entries(setup, "limbo/cards");
        let zones = setup.read_folder("limbo/zones");
        // A name can be judged only if the files that may define it could be read.
        let (enemies, cards) = match ConfigError::both(enemies, cards) {
            Ok(both) => both,
            Err(unread) => return ConfigError::both(Err(unread), zones).map(|(never, _)| never),
        };
        let known = Known { materials: enemy::materials(&enemies), cards: &cards };
        let zones = zones.and_then(|zones| zone::load(setup, zones, &known, grey));
        let cast = ConfigError::both(enemy::load(setup, &enemies), card::load(setup, &known));
        let ((enemies, cards), zones) = ConfigError::both(cast, zones)?;
        Ok(Self { zones, enemies, cards })
    }

    pub(crate) fn zone(&self, id: &str) -> Option<&Arc<Zone>> {
        self.zones.iter().find(|zone| zone.id == id)
    }

    /// For a name that a zone, card or enemy of this atlas gives.
    pub(crate) fn enemy(&self, id: &str) -> &Arc<Enemy> {
        &self.enemies[id]
    }
}

/// The enemies and cards that are written down, whether or not they have faults of their own.
struct Known<'a> {
    /// For each enemy, whether it drops one.
    materials: BTreeMap<String, bool>,
    cards: &'a BTreeMap<String, Entry<Card>>,
}

/// One table of a file that holds many.
struct Entry<T> {
    spec: Located<T>,
    origin: Arc<Origin>,
}

/// The tables of all files in `folder`, by their names.
fn read_entries<T: serde::de::DeserializeOwned>(
    setup: &Setup<'_, Limbo>,
    folder: &str,
) -> Result<BTreeMap<String, Entry<T>>, ConfigError> {
    let (mut entries, mut faults) = (BTreeMap::new(), Vec::new());
    for file in setup.read_folder::<BTreeMap<String, Located<T>>>(folder)? {
        let origin = Arc::new(file.origin);
        for (id, spec) in file.contents {
            if entries.contains_key(&id) {
                let cause = format!("another file in {folder} has `{id}` already");
                faults.push(origin.fault(&spec, cause));
                continue;
            }
            entries.insert(id, Entry { spec, origin: Arc::clone(&origin) });
        }
    }
    ConfigError::all(faults).map(|()| entries)
}

/// What `name` refers to among `known`, which are each a `what`.
fn look_up<'a, T>(
    known: &'a BTreeMap<String, T>,
    what: &str,
    name: &Located<String>,
    origin: &Origin,
) -> Result<&'a T, ConfigError> {
    known.get(&**name).ok_or_else(|| origin.unknown(what, name, known.keys()))
}

/// The locale key of one text about a zone, enemy or card.
fn text_key(what: &str, id: &str, text: &str) -> String {
    format!("limbo-world.{what}.{id}.{text}")
}

/// Refuses `at` unless the locales have `key`.
fn require_text<T>(
    setup: &Setup<'_, Limbo>,
    key: &str,
    at: &Located<T>,
    origin: &Origin,
) -> Result<(), ConfigError> {
    if setup.has_text(key) {
        return Ok(());
    }
    let key = key.trim_start_matches("limbo-world.");
    Err(origin.fault(at, format!("locales/en/limbo-world.toml has no text `{key}` for this")))
}
