//! Where a world keeps each dimension's regions.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::error::{BuildError, Result};
use crate::files;

const OVERWORLD: &str = "minecraft/overworld";
const NETHER: &str = "minecraft/the_nether";
const END: &str = "minecraft/the_end";

/// A dimension, as its folder in `dimensions`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DimensionName(String);

impl DimensionName {
    pub(super) fn is_overworld(&self) -> bool {
        self.0 == OVERWORLD
    }
}

impl FromStr for DimensionName {
    type Err = BuildError;

    /// Reads `nether`, `The End`, `minecraft:overworld` or `pack:mine`.
    fn from_str(text: &str) -> Result<Self> {
        let id = text.trim().to_ascii_lowercase();
        let (namespace, name) = id.split_once(':').unwrap_or(("minecraft", &id));
        let folder = match (namespace, name.replace([' ', '-'], "_").trim_start_matches("the_")) {
            ("minecraft", "nether") => NETHER.to_owned(),
            ("minecraft", "end") => END.to_owned(),
            _ => format!("{namespace}/{name}"),
        };
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let is_name = |part: &str| !matches!(part, "" | "." | "..") && part.chars().all(is_allowed);
        if !folder.split('/').all(is_name) {
            return Err(BuildError::BadArea(format!(
                "`{}` is not a dimension; write overworld, nether, end, or an id like pack:mine",
                text.escape_debug()
            )));
        }
        Ok(Self(folder))
    }
}

pub(super) fn region_folder(world: &Path, dimension: Option<&DimensionName>) -> Result<PathBuf> {
    let world = world.canonicalize().map_err(|error| files::fault(world, error))?;
    if !world.is_dir() {
        return Err(BuildError::Unsupported(
            "it is a file, and only a world's folder takes the corners of an area",
        ));
    }
    let name = dimension.map_or(OVERWORLD, |name| &name.0);
    // Before 26.1, Paper kept these beside the world. What is then in the world itself is stale.
    let beside = |suffix: &str, folder: &str| {
        let mut path = world.clone().into_os_string();
        path.push(suffix);
        [PathBuf::from(path).join(folder), world.join(folder)]
    };
    let mut homes = vec![world.join("dimensions").join(name)];
    match name {
        OVERWORLD => homes.push(world.clone()),
        NETHER => homes.extend(beside("_nether", "DIM-1")),
        END => homes.extend(beside("_the_end", "DIM1")),
        _ => {}
    }
    let mut folders = Vec::from_iter(homes.iter().map(|home| home.join("region")));
    if dimension.is_none() {
        // The folder may be Paper's for another dimension, or hold the regions themselves.
        folders.extend([world.join("DIM-1/region"), world.join("DIM1/region"), world.clone()]);
    }
    if let Some(folder) = folders.iter().find(|folder| has_file_ending(folder, "mca")) {
        return Ok(folder.clone());
    }
    Err(if folders.iter().any(|folder| has_file_ending(folder, "mcr")) {
        BuildError::OldWorld
    } else if world.join("db").is_dir() {
        BuildError::Unsupported(
            "it is a world of Bedrock Edition; convert it to Java Edition with a tool such as Chunker",
        )
    } else {
        BuildError::BadArea(format!(
            "it has no .mca region files for {}; a world is the folder that holds level.dat",
            name.replacen('/', ":", 1)
        ))
    })
}

fn has_file_ending(folder: &Path, extension: &str) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|own| own == extension))
}
