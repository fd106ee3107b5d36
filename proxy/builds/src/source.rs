use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use glam::IVec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, Visitor};

use crate::bounds::Bounds;
use crate::error::BuildError;
use crate::world::{self, DimensionName};
use crate::{Build, files};

/// The game's world border, and the heights that leave a dimension its air under and over a build.
const FURTHEST: IVec3 = IVec3::new(30_000_000, 1984, 30_000_000);

/// Where a [`Build`] is, as a config file names it. Paths start in the config folder.
///
/// ```toml
/// build = "builds/lobby.schem"
/// build = { world = "builds/lobby", from = [-80, -64, -80], to = [80, 40, 80], dimension = "end" }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildSource {
    path: String,
    area: Option<(Bounds, Option<DimensionName>)>,
}

impl BuildSource {
    /// A schematic or a structure.
    pub fn file(path: &str) -> Self {
        Self { path: files::with_slashes(path), area: None }
    }

    /// The blocks of a world between any two opposite corners, both included. With no `dimension`
    /// they are the overworld's, or those of the only one that the folder has.
    pub fn world(
        path: &str,
        corners: [IVec3; 2],
        dimension: Option<&str>,
    ) -> Result<Self, BuildError> {
        let (min, max) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
        let size = Bounds::of_size(max.as_i64vec3() - min.as_i64vec3() + 1)?;
        if min.cmplt(-FURTHEST).any() || max.cmpgt(FURTHEST).any() {
            return Err(BuildError::BadArea(format!(
                "a corner is x, y and z, with x and z within {} of 0, and y within {}",
                FURTHEST.x, FURTHEST.y
            )));
        }
        let dimension = dimension.map(str::parse).transpose()?;
        Ok(Self { area: Some((size.moved(min), dimension)), ..Self::file(path) })
    }

    /// The file or the world's folder, with `/` between its parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reads it, with its path starting in `folder`. That path may lead anywhere, so it must be the
    /// owner's. A module calls `Setup::build` instead.
    pub fn load(&self, folder: &Path) -> Result<Build, BuildError> {
        let path = folder.join(&self.path);
        let loaded = match &self.area {
            None => Build::open(&path),
            Some((area, dimension)) => {
                world::read(&path, dimension.as_ref(), *area).and_then(Build::new)
            }
        };
        if let Err(BuildError::Missing(_)) = loaded
            && let Some(other) = files::elsewhere(folder, &self.path)
        {
            return Err(BuildError::Missing(format!("; did you mean `{other}`?")));
        }
        loaded
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Table {
    /// A .schem, a .litematic or a structure's .nbt.
    file: Option<String>,
    /// The folder that holds level.dat.
    world: Option<String>,
    /// One corner of the area of that world.
    from: Option<[f64; 3]>,
    /// The opposite corner.
    to: Option<[f64; 3]>,
    /// overworld, nether, end, or a data pack's.
    dimension: Option<String>,
}

impl Table {
    fn into_source(self) -> Result<BuildSource, String> {
        match self {
            Self { file: Some(file), world: None, from: None, to: None, dimension: None } => {
                Ok(BuildSource::file(&file))
            }
            Self { file: None, world: Some(world), from: Some(from), to: Some(to), dimension } => {
                // A position copied from the debug screen has decimals.
                let corners = [from, to].map(|at| IVec3::from(at.map(|it| it.floor() as i32)));
                BuildSource::world(&world, corners, dimension.as_deref())
                    .map_err(|it| it.to_string())
            }
            _ => {
                Err("a build takes either `file`, or `world` with the corners `from` and `to`"
                    .into())
            }
        }
    }
}

impl<'de> Deserialize<'de> for BuildSource {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(PathOrTable)
    }
}

impl JsonSchema for BuildSource {
    fn schema_name() -> Cow<'static, str> {
        "BuildSource".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<Table>()]})
    }
}

struct PathOrTable;

impl<'de> Visitor<'de> for PathOrTable {
    type Value = BuildSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a file's path, or a table with `world`, `from` and `to`")
    }

    fn visit_str<E: Error>(self, path: &str) -> Result<BuildSource, E> {
        Ok(BuildSource::file(path))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<BuildSource, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(table))?.into_source().map_err(Error::custom)
    }
}
