//! Reads the files, and loads their builds.

use std::sync::Arc;

use vestibule_api::{ConfigError, Module, Setup};

use crate::check;
use crate::config::{Config, Id};
use crate::site::Site;

pub(crate) const HUB_FILE: &str = "hub.toml";
pub(crate) const WORLDS_FOLDER: &str = "hub/worlds";

/// Each stays in memory with its build, and ticks while it is empty.
const MAX_WORLDS: usize = 64;
/// With its prefix, it must fit the name of a dimension.
const MAX_WORLD_NAME: usize = 32;

/// The hub if it has a build, and the further worlds that are switched on.
pub(crate) fn load_all(
    hub: Config,
    setup: &mut Setup<'_, impl Module>,
) -> Result<Vec<Site>, ConfigError> {
    let mut sites = Vec::new();
    if hub.build.is_some() {
        sites.push(load(Id::hub(), HUB_FILE.to_owned(), hub, setup));
    } else if hub.things().next().is_some() {
        setup.warn(ConfigError::new(HUB_FILE, "nothing here shows until `build` names one"));
    }
    let mut files = setup.read_folder::<Config>(WORLDS_FOLDER).unwrap_or_else(|fault| {
        sites.push(Err(fault));
        Vec::new()
    });
    let names = files.iter().filter_map(|file| Id::new(&file.name));
    let worlds = Arc::from_iter([Id::hub()].into_iter().chain(names));
    files.retain(|file| file.contents.enabled != Some(false));
    if files.len() > MAX_WORLDS {
        let cause = format!("it may hold {MAX_WORLDS} worlds that are switched on");
        return Err(ConfigError::new(WORLDS_FOLDER, cause));
    }
    for file in files {
        let path = format!("{WORLDS_FOLDER}/{}.toml", file.name);
        let is_usable = |name: &Id| *name != Id::hub() && name.as_str().len() <= MAX_WORLD_NAME;
        sites.push(match Id::new(&file.name).filter(is_usable) {
            Some(name) => load(name, path, file.contents, setup),
            None => Err(ConfigError::new(
                &path,
                format!(
                    "a world's name is up to {MAX_WORLD_NAME} of a to z, 0 to 9 and `-`, and \
                         is not `hub`; rename the file"
                ),
            )),
        });
    }
    let with_worlds = |site| Site { worlds: Arc::clone(&worlds), ..site };
    ConfigError::gather(sites.into_iter().map(|site| site.map(with_worlds)))
}

fn load(
    name: Id,
    path: String,
    config: Config,
    setup: &mut Setup<'_, impl Module>,
) -> Result<Site, ConfigError> {
    let missing = || ConfigError::new(&path, r#"it needs a line like `build = "builds/a.schem"`"#);
    let build = setup.build(config.build.as_ref().ok_or_else(missing)?)?;
    let key = match name == Id::hub() {
        true => name.to_string(),
        false => format!("hub_{name}").replace('-', "_"),
    };
    let dimension = setup.dimension(build.dimension(&key, config.sky()));
    let biome = setup.biome(config.biome(&key));
    let (config, worlds, exhibits) = (Arc::new(config), Arc::default(), Arc::default());
    let site = Site { name, path, config, build, dimension, biome, worlds, exhibits };
    check::warnings(&site).into_iter().for_each(|warning| setup.warn(warning));
    check::faults(&site).map(|()| site)
}
