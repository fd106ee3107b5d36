//! All the files that are on, and what they may name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use vestibule_api::{ConfigError, Module, Offers, Origin, Permission, Player, Setup};

use crate::format::{Definition, Name};
use crate::{Config, TomlModules, check};

pub(crate) struct Library {
    pub(crate) config: Config,
    /// With what the files add to it.
    pub(crate) offers: Offers,
    pub(crate) has_rcon: bool,
    scripts: BTreeMap<String, Arc<Script>>,
    logged: Mutex<BTreeSet<String>>,
}

/// One owner's module.
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    definition: Definition,
}

impl Library {
    pub(crate) fn load(
        config: Config,
        setup: &mut Setup<'_, TomlModules>,
    ) -> Result<Self, ConfigError> {
        let (mut offers, mut scripts, mut faults) = (setup.offers(), BTreeMap::new(), Vec::new());
        let mut off = BTreeSet::from_iter(example_names().map(str::to_owned));
        for file in setup.read_each::<Definition>("modules") {
            match file {
                Err(fault) => faults.push(fault),
                Ok(file) => match (file.contents, check_name(&file.name, &offers)) {
                    (None, _) => drop(off.insert(file.name)),
                    (Some(_), Err(fault)) => faults.push(fault),
                    (Some(definition), Ok(())) => {
                        let script =
                            Script { name: file.name.clone(), origin: file.origin, definition };
                        scripts.insert(file.name, Arc::new(script));
                    }
                },
            }
        }
        let is_whole = faults.is_empty();
        offers.modules_off.extend(off.into_iter().filter(|name| !scripts.contains_key(name)));
        faults.extend(scripts.values().flat_map(|script| check::add_offers(script, &mut offers)));
        let has_rcon = setup.has_rcon();
        let library = Self { config, offers, has_rcon, scripts, logged: Mutex::default() };
        let (found, mut nodes) = check::check(&library, is_whole);
        faults.extend(found);
        let actions = library.scripts().flat_map(|script| script.actions.values());
        nodes.extend(actions.filter_map(|action| Some(action.permission.as_ref()?.0.clone())));
        nodes.iter().for_each(|node| setup.permission(library.permission(node)));
        ConfigError::all(faults).map(|()| library)
    }

    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Arc<Script>> {
        self.scripts.values()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.scripts.keys()
    }

    pub(crate) fn script(&self, name: &str) -> Option<&Arc<Script>> {
        self.scripts.get(name)
    }

    pub(crate) fn scripts_for(&self, player: &Player) -> impl Iterator<Item = &Arc<Script>> {
        self.scripts().filter(|script| script.serves(player))
    }

    /// The file and the action that `name` means in `from`, unless a Rust module has it.
    pub(crate) fn action<'a>(
        &'a self,
        from: &'a Arc<Script>,
        name: &'a str,
    ) -> Option<(&'a Arc<Script>, &'a str)> {
        match name.split_once('.') {
            Some((script, name)) => Some((self.scripts.get(script)?, name)),
            None => Some((from, name)),
        }
    }

    pub(crate) fn permission(&self, node: &str) -> Permission {
        Permission::named(node, self.offers.default_permissions.contains(node))
    }

    /// Each fault is logged once until the next reload, since a timer would repeat it for ever.
    pub(crate) fn log(&self, script: &Script, fault: &str) {
        let line = format!("modules/{}.toml: {fault}", script.name);
        if self.logged.lock().is_ok_and(|mut logged| logged.insert(line.clone())) {
            tracing::warn!("{line}");
        }
    }

    #[cfg(test)]
    pub(crate) fn has_logged(&self, text: &str) -> bool {
        self.logged.lock().unwrap().iter().any(|line| line.contains(text))
    }
}

impl Script {
    /// Whether it works where the player is.
    pub(crate) fn serves(&self, player: &Player) -> bool {
        player.has_module(TomlModules::NAME) && player.has_module(&self.name)
    }

    /// The name by which all modules know one of its things.
    pub(crate) fn qualify(&self, name: &str) -> String {
        format!("{}.{name}", self.name)
    }

    pub(crate) fn placeholder(&self, variable: &str) -> String {
        format!("{}_{variable}", self.name)
    }
}

impl Deref for Script {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

/// An example that the owner has no copy of is off.
fn example_names() -> impl Iterator<Item = &'static str> {
    let paths = TomlModules::FILES.iter().map(|file| file.path());
    paths.filter_map(|path| path.strip_prefix("modules/")?.strip_suffix(".toml"))
}

fn check_name(name: &str, offers: &Offers) -> Result<(), ConfigError> {
    let refuse = |cause| {
        ConfigError::new(&format!("modules/{name}.toml"), format!("rename the file: {cause}"))
    };
    Name::try_from(name.to_owned()).map_err(refuse)?;
    if name == TomlModules::NAME
        || offers.modules.contains(name)
        || offers.modules_off.contains(name)
    {
        return Err(refuse(format!("a built-in module is called `{name}`")));
    }
    Ok(())
}
