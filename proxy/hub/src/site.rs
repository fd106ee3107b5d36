//! One of the owner's files, with its build loaded.

use std::sync::Arc;

use vestibule_api::glam::DVec3;
use vestibule_api::{BiomeId, Build, ConfigError, DimensionId, Doors, Exhibit, Permission, Setup};

use crate::config::{Config, Id};
use crate::{Hub, check};

pub(crate) const HUB_FILE: &str = "hub.toml";
pub(crate) const WORLDS_FOLDER: &str = "hub/worlds";

/// Each stays in memory with its build, and ticks while it is empty.
const MAX_WORLDS: usize = 64;
/// With its prefix, it must fit the name of a dimension.
const MAX_WORLD_NAME: usize = 32;
/// How far below a build a player has fallen off it, unless the owner says.
const FALL_DEPTH: f64 = 8.0;
/// How far outside a build a place still counts as part of its world.
const MARGIN: f64 = 16.0;

#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) name: Id,
    /// Of its file, from the config folder.
    pub(crate) path: String,
    pub(crate) config: Arc<Config>,
    pub(crate) build: Build,
    pub(crate) dimension: DimensionId,
    pub(crate) biome: BiomeId,
    /// The names of the hub and of every further world, on or off.
    pub(crate) worlds: Arc<[Id]>,
    /// Every module's, from the start on.
    pub(crate) exhibits: Arc<[Exhibit]>,
}

impl Site {
    /// The hub if it has a build, and the further worlds that are switched on.
    pub(crate) fn load_all(
        hub: Config,
        setup: &mut Setup<'_, Hub>,
    ) -> Result<Vec<Self>, ConfigError> {
        let mut sites = Vec::new();
        if hub.build.is_some() {
            sites.push(Self::load(Id::hub(), HUB_FILE.to_owned(), hub, setup));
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
                Some(name) => Self::load(name, path, file.contents, setup),
                None => Err(ConfigError::new(
                    &path,
                    format!(
                        "a world's name is up to {MAX_WORLD_NAME} of a to z, 0 to 9 and `-`, and \
                         is not `hub`; rename the file"
                    ),
                )),
            });
        }
        let with_worlds = |site| Self { worlds: Arc::clone(&worlds), ..site };
        ConfigError::gather(sites.into_iter().map(|site| site.map(with_worlds)))
    }

    fn load(
        name: Id,
        path: String,
        config: Config,
        setup: &mut Setup<'_, Hub>,
    ) -> Result<Self, ConfigError> {
        let missing =
            || ConfigError::new(&path, r#"it needs a line like `build = "builds/a.schem"`"#);
        let build = setup.build(config.build.as_ref().ok_or_else(missing)?)?;
        let key = match name == Id::hub() {
            true => name.to_string(),
            false => format!("hub_{name}").replace('-', "_"),
        };
        let dimension = setup.dimension(build.dimension(&key, config.sky()));
        let biome = setup.biome(config.biome(&key));
        let (config, worlds, exhibits) = (Arc::new(config), Arc::default(), Arc::default());
        let site = Self { name, path, config, build, dimension, biome, worlds, exhibits };
        check::warnings(&site).into_iter().for_each(|warning| setup.warn(warning));
        check::faults(&site).map(|()| site)
    }

    pub(crate) fn is_hub(&self) -> bool {
        self.name == Id::hub()
    }

    /// What it takes to enter a further world.
    pub(crate) fn permission(&self) -> Option<Permission> {
        let (node, is_public) = (format!("hub.world.{}", self.name), self.config.public);
        (!self.is_hub()).then(|| Permission::named(&node, is_public.unwrap_or(true)))
    }

    pub(crate) fn doors(&self) -> Doors {
        self.config.doors.unwrap_or(Doors::Personal)
    }

    pub(crate) fn spawn(&self) -> DVec3 {
        self.config.spawn.map_or_else(|| self.build.spawn(), |spawn| spawn.position())
    }

    /// Below this, a player has fallen off.
    pub(crate) fn fall_y(&self) -> f64 {
        let lowest = f64::from(self.build.min().y) - FALL_DEPTH;
        self.config.fall_y.map_or(lowest, |own| own.max(lowest))
    }

    /// Whether a place is in the build or near it. One that is not a number is neither.
    pub(crate) fn covers(&self, at: DVec3) -> bool {
        let (min, max) = (self.build.min().as_dvec3(), self.build.max().as_dvec3() + 1.0);
        at.cmpge(min - MARGIN).all() && at.cmple(max + MARGIN).all()
    }
}
