//! What an owner adds to `pickaxe.toml` is named in the locales, by its id.

use vestibule_api::Setup;

use crate::config::fault;
use crate::{Config, Pickaxe};

/// Warns of each that has no name there, which players would see as a key.
pub(crate) fn check(config: &Config, setup: &Setup<'_, Pickaxe>) {
    let require = |list: &str, table: &str, ids: Vec<&String>| {
        for (index, id) in ids.into_iter().enumerate() {
            if !setup.has_text(&format!("pickaxe.{table}.{id}")) {
                let cause =
                    format!("`{id}` has no name; add `{table}.{id}` to locales/en/pickaxe.toml");
                setup.warn(fault(&format!("{list}.{index}.id"), cause));
            }
        }
    };
    let Config { skins, crystals, abilities, pets, armour, skill_tree, .. } = config;
    require("skins", "skins.names", skins.iter().map(|it| &it.id).collect());
    require("crystals.kinds", "crystals.names", crystals.kinds.iter().map(|it| &it.id).collect());
    require("abilities", "abilities.names", abilities.iter().map(|it| &it.id).collect());
    require("pets.kinds", "pets.names", pets.kinds.iter().map(|it| &it.id).collect());
    require("armour", "armour.names", armour.iter().map(|it| &it.id).collect());
    let branches = &skill_tree.branches;
    require("skill-tree.branches", "skills.branches", branches.iter().map(|it| &it.id).collect());
    for (index, branch) in branches.iter().enumerate() {
        let ids = branch.skills.iter().map(|it| &it.id).collect();
        require(&format!("skill-tree.branches.{index}.skills"), "skills.names", ids);
    }
}
