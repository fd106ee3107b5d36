//! One box of blocks, saved in each format.

use glam::{IVec2, IVec3};
use vestibule_builds::Build;
use vestibule_model::{BiomeId, Block, Chunk, DimensionId, Sky, Terrain};

use crate::nbt::{Tag, compound};

pub(crate) const V1_21_4: i32 = 4189;
pub(crate) const V26_3: i32 = 5023;

#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) size: IVec3,
    pub(crate) data_version: i32,
    palette: Vec<String>,
    /// With x fastest and y slowest.
    indices: Vec<usize>,
    entities: Vec<(IVec3, Tag)>,
}

pub(crate) fn positions(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product())
        .map(move |n| IVec3::new(n % size.x, n / size.x / size.z, n / size.x % size.z))
}

impl Sample {
    pub(crate) fn new<S: AsRef<str>>(size: [i32; 3], state_at: impl Fn(IVec3) -> S) -> Self {
        let mut palette = vec!["minecraft:air".to_owned()];
        let index = |at| {
            let state = state_at(at);
            let namespace = if state.as_ref().contains(':') { "" } else { "minecraft:" };
            let state = format!("{namespace}{}", state.as_ref());
            palette.iter().position(|known| *known == state).unwrap_or_else(|| {
                palette.push(state);
                palette.len() - 1
            })
        };
        let indices = positions(size.into()).map(index).collect();
        Self { size: size.into(), data_version: V1_21_4, palette, indices, entities: Vec::new() }
    }

    /// Across several sections, with about `kinds` states.
    pub(crate) fn varied(size: [i32; 3], kinds: i32) -> Self {
        Self::new(size, |at| match (at.x * 7 + at.y * 31 + at.z * 113) % kinds {
            0 => "air".to_owned(),
            n => format!("{:?}", Block::all().nth(n as usize * 61).unwrap()),
        })
    }

    pub(crate) fn saved_by(self, data_version: i32) -> Self {
        Self { data_version, ..self }
    }

    pub(crate) fn with_entity(mut self, at: IVec3, data: Tag) -> Self {
        self.entities.push((at, data));
        self
    }

    pub(crate) fn block(&self, at: IVec3) -> Block {
        let index = (at.y * self.size.z + at.z) * self.size.x + at.x;
        self.palette[self.indices[index as usize]].parse().unwrap()
    }

    pub(crate) fn load(&self) -> Build {
        Build::from_bytes(&self.sponge_3(IVec3::ZERO).gzipped()).unwrap()
    }

    pub(crate) fn sponge_2(&self) -> Tag {
        let entities = self.entities.iter().map(|(at, data)| data.clone().with("Pos", ints(*at)));
        self.sponge_header(2)
            .with("Palette", self.numbered_palette())
            .with("BlockData", self.varints())
            .with("BlockEntities", Tag::list(entities))
    }

    pub(crate) fn sponge_3(&self, offset: IVec3) -> Tag {
        let entity =
            |(at, data): &(IVec3, Tag)| compound!("Pos" => ints(*at), "Data" => data.clone());
        let blocks = compound! {
            "Palette" => self.numbered_palette(),
            "Data" => self.varints(),
            "BlockEntities" => Tag::list(self.entities.iter().map(entity)),
        };
        let schematic = self.sponge_header(3).with("Blocks", blocks).with("Offset", ints(offset));
        compound!("Schematic" => schematic)
    }

    /// With its lowest corner at `min`. Along the axes where `signs` is -1, it was marked backwards.
    pub(crate) fn litematic_region(&self, min: IVec3, signs: IVec3) -> Tag {
        let bits = self.bits().max(2);
        let mut words = vec![0; (self.indices.len() * bits).div_ceil(64)];
        for (cell, index) in self.indices.iter().enumerate() {
            for bit in 0..bits {
                let place = cell * bits + bit;
                words[place / 64] |= (*index as u64 >> bit & 1) << (place % 64);
            }
        }
        let first_marked = IVec3::select(signs.cmplt(IVec3::ZERO), min + self.size - 1, min);
        compound! {
            "Position" => placed(compound!(), first_marked),
            "Size" => placed(compound!(), self.size * signs),
            "BlockStatePalette" => self.listed_palette(),
            "BlockStates" => Tag::Longs(words),
            "TileEntities" => self.placed_entities(IVec3::ZERO),
        }
    }

    pub(crate) fn litematic(&self) -> Tag {
        let regions = compound!("a" => self.litematic_region(IVec3::splat(-3), IVec3::NEG_ONE));
        compound!("Version" => 6, "MinecraftDataVersion" => self.data_version, "Regions" => regions)
    }

    pub(crate) fn structure(&self) -> Tag {
        let block = |(at, index): (IVec3, &usize)| {
            let block = compound!("pos" => Tag::list(at.to_array()), "state" => *index as i32);
            let data = self.entities.iter().filter(|(own, _)| *own == at);
            data.fold(block, |block, (_, data)| block.with("nbt", data.clone()))
        };
        compound! {
            "DataVersion" => self.data_version,
            "size" => Tag::list(self.size.to_array()),
            "palette" => self.listed_palette(),
            "blocks" => Tag::list(positions(self.size).zip(&self.indices).map(block)),
        }
    }

    /// A chunk whose only section with blocks is this, which is 16 a side. `section` counts sections.
    pub(crate) fn chunk(&self, section: IVec3) -> Tag {
        let bits = self.bits().max(4);
        let word = |cells: &[usize]| cells.iter().rfold(0, |all, it| all << bits | *it as u64);
        let states = compound! {
            "palette" => self.listed_palette(),
            "data" => Tag::Longs(self.indices.chunks(64 / bits).map(word).collect()),
        };
        let sections = [
            compound!("Y" => Tag::Byte(-5), "SkyLight" => Tag::Bytes(vec![0; 2048])),
            compound!("Y" => Tag::Byte(section.y as i8), "block_states" => states),
        ];
        compound! {
            "DataVersion" => self.data_version,
            "sections" => Tag::list(sections),
            "block_entities" => self.placed_entities(section * 16),
        }
    }

    pub(crate) fn every_format(&self) -> [Tag; 4] {
        [self.sponge_2(), self.sponge_3(IVec3::ZERO), self.litematic(), self.structure()]
    }

    pub(crate) fn listed_palette(&self) -> Tag {
        let [name_key, properties_key] =
            if self.data_version < V26_3 { ["Name", "Properties"] } else { ["id", "properties"] };
        Tag::list(self.palette.iter().map(|state| match state.split_once('[') {
            None if self.data_version >= V26_3 => Tag::from(state.as_str()),
            None => compound!(name_key => state.as_str()),
            Some((name, pairs)) => {
                let pairs =
                    pairs.trim_end_matches(']').split(',').flat_map(|it| it.split_once('='));
                let properties = pairs.fold(compound!(), |all, (key, value)| all.with(key, value));
                compound!(name_key => name, properties_key => properties)
            }
        }))
    }

    fn bits(&self) -> usize {
        (0..).find(|bits| 1 << bits >= self.palette.len()).unwrap()
    }

    fn sponge_header(&self, version: i32) -> Tag {
        let [width, height, length] = self.size.to_array().map(|side| Tag::Short(side as i16));
        compound! {
            "Version" => version,
            "DataVersion" => self.data_version,
            "Width" => width,
            "Height" => height,
            "Length" => length,
        }
    }

    fn numbered_palette(&self) -> Tag {
        let numbers = (0..self.palette.len() as i32).map(Tag::Int);
        Tag::Compound(self.palette.iter().cloned().zip(numbers).rev().collect())
    }

    fn varints(&self) -> Tag {
        let varint = |&index: &usize| match index {
            ..128 => vec![index as u8],
            _ => vec![index as u8 | 0x80, (index >> 7) as u8],
        };
        Tag::Bytes(self.indices.iter().flat_map(varint).collect())
    }

    fn placed_entities(&self, corner: IVec3) -> Tag {
        Tag::list(self.entities.iter().map(|(at, data)| placed(data.clone(), corner + *at)))
    }
}

pub(crate) fn ints(at: IVec3) -> Tag {
    Tag::Ints(at.to_array().into())
}

fn placed(data: Tag, at: IVec3) -> Tag {
    data.with("x", at.x).with("y", at.y).with("z", at.z)
}

/// The chunk that holds `at`, as a world would make it.
pub(crate) fn chunk_of(build: &Build, at: IVec3) -> Chunk {
    let dimension = DimensionId::new(0, &build.dimension("test", Sky::Day));
    let mut chunk = Chunk::new(IVec2::new(at.x >> 4, at.z >> 4), dimension, BiomeId::new(0));
    build.generate(&mut chunk);
    chunk
}

pub(crate) fn refusal(bytes: &[u8]) -> String {
    Build::from_bytes(bytes).unwrap_err().to_string()
}
