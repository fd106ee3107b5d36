//! The four kinds of world, and how each looks.

use crate::prelude::*;

/// Three chunk sections: rock, hills, and structures.
const HEIGHT: u16 = 48;
/// Enough to make out an enemy in any shade, and little enough for lamps to stand out.
const AMBIENT_LIGHT: f32 = 0.2;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    IntoStaticStr,
    VariantArray,
    JsonSchema,
)]
#[strum(serialize_all = "kebab-case", const_into_str)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Realm {
    First,
    Second,
    Third,
    Arena,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct WorldRules {
    pub(crate) ground: Block,
    pub(crate) patches: Block,
    pub(super) hill_height: Within<f32, 0, 15>,
    pub(super) hill_width: Within<f32, 32, 1000>,
    sky: Color,
    sky_light: Color,
    fog: Color,
    pub(crate) fog_start: Within<f32, 0, 512>,
    pub(crate) fog_end: Within<f32, 16, 512>,
}

/// What a realm's buildings are made of.
pub(super) struct Palette {
    pub(super) brick: Block,
    pub(super) worn: Block,
    pub(super) trim: Block,
    pub(super) light: Block,
}

/// Each realm's dimension and biome, which are declared at start-up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimensions([(DimensionId, BiomeId); Realm::VARIANTS.len()]);

impl Realm {
    /// Those that have portals, in the order that they lead to each other.
    pub(crate) const EXPLORABLE: [Self; 3] = [Self::First, Self::Second, Self::Third];

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.world.{}", self.into_str()))
    }

    pub(super) fn palette(self) -> Palette {
        match self {
            Self::First | Self::Arena => Palette {
                brick: block!("stone_bricks"),
                worn: block!("mossy_stone_bricks"),
                trim: block!("polished_deepslate"),
                light: block!("sea_lantern"),
            },
            Self::Second => Palette {
                brick: block!("polished_blackstone_bricks"),
                worn: block!("gilded_blackstone"),
                trim: block!("polished_basalt"),
                light: block!("shroomlight"),
            },
            Self::Third => Palette {
                brick: block!("quartz_bricks"),
                worn: block!("calcite"),
                trim: block!("purpur_pillar"),
                light: block!("pearlescent_froglight"),
            },
        }
    }
}

impl Dimensions {
    pub(crate) fn declare(
        setup: &mut Setup<'_, impl Module>,
        worlds: &BTreeMap<Realm, WorldRules>,
    ) -> Self {
        Self(std::array::from_fn(|index| {
            let realm = Realm::VARIANTS[index];
            let (name, rules) = (format!("survivors_{}", realm.into_str()), &worlds[&realm]);
            let sky = match realm {
                Realm::First | Realm::Arena => Sky::Night,
                Realm::Second => Sky::Fog,
                Realm::Third => Sky::End,
            };
            let dimension = Dimension::new(&name, HEIGHT, sky).ambient_light(AMBIENT_LIGHT);
            let biome = Biome::new(&name, rules.sky, rules.fog).sky_light(rules.sky_light);
            let biome = biome.fog_distance(*rules.fog_start, *rules.fog_end);
            (setup.dimension(dimension), setup.biome(biome))
        }))
    }

    pub(super) fn of(self, realm: Realm) -> (DimensionId, BiomeId) {
        self.0[realm as usize]
    }
}
