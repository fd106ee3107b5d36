//! The enchants that other modules add, through the extension point `pickaxe.enchant`.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use vestibule_api::serde_json::{Value, json};
use vestibule_api::{Extension, ModuleName, Name, Text};

use super::{Enchant, EnchantRules};

/// `<module>.<name>`. No built-in enchant's id has a dot.
pub(crate) type AddedId = Name<64>;

pub(crate) struct AddedEnchant {
    pub(crate) id: AddedId,
    pub(crate) module: ModuleName,
    pub(crate) name: Text,
    /// It may hold `{value}` and `{level}`.
    pub(crate) description: Text,
    pub(crate) is_mine_only: bool,
    pub(super) rules: EnchantRules,
}

/// The one part of the config that changes without a restart of the module.
#[derive(Default)]
pub(crate) struct AddedEnchants(RwLock<BTreeMap<Enchant, Arc<AddedEnchant>>>);

impl AddedEnchant {
    pub(crate) const POINT: &str = "enchant";

    /// Each may send its module one piece of mail for each block that is dug.
    pub(crate) const MOST: usize = 16;

    /// Its settings are those of a table of `[enchants]`, and `mine-only`.
    pub(crate) fn read(extension: &Extension) -> Result<Arc<Self>, String> {
        let id = AddedId::truncated(&extension.id());
        let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
        if extension.name.is_empty() || !extension.name.chars().all(is_allowed) {
            return Err("its id takes only lower-case letters, digits, `_` and `-`".to_owned());
        }
        if id != extension.id() {
            return Err("its id has more than 64 bytes".to_owned());
        }
        let text = |key| extension.texts.get(key).cloned().ok_or(format!("it has no `{key}`"));
        let mut settings = extension.settings.clone();
        let is_mine_only = settings.remove("mine-only").map_or(Some(false), |it| it.as_bool());
        for (key, default) in [
            ("unlock-level", json!(1)),
            ("value", json!({"first": 1, "per-level": 1})),
            ("mastery", json!(100)),
            ("announce", json!(false)),
        ] {
            settings.entry(key).or_insert(default);
        }
        let rules = serde_path_to_error::deserialize(Value::Object(settings));
        Ok(Arc::new(Self {
            id,
            module: extension.module,
            name: text("name")?,
            description: text("description")?,
            is_mine_only: is_mine_only.ok_or("mine-only: expected true or false")?,
            rules: rules.map_err(|error| error.to_string())?,
        }))
    }
}

impl AddedEnchants {
    pub(crate) fn get(&self, enchant: Enchant) -> Option<Arc<AddedEnchant>> {
        let Enchant::Added(_) = enchant else { return None };
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&enchant).cloned()
    }

    pub(crate) fn all(&self) -> Vec<Arc<AddedEnchant>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    /// As in `[enchants]`, a `max-level` of 0 switches one off.
    pub(crate) fn replace(&self, all: &[Arc<AddedEnchant>]) {
        let on = all.iter().filter(|it| *it.rules.max_level > 0);
        let by_id = on.map(|it| (Enchant::Added(it.id), Arc::clone(it))).collect();
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = by_id;
    }
}
