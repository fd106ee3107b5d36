//! What a click does to a door, a trapdoor or a fence gate.

use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Sound, SoundKind};

/// A door, a trapdoor or a fence gate that a hand can move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Door {
    /// The place of its lower half, if it has two.
    pub(crate) at: IVec3,
    kind: Kind,
    lower: Block,
    upper: Option<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Door,
    Trapdoor,
    FenceGate,
}

impl Door {
    /// The one that has a part at `at`.
    pub(crate) fn find(at: IVec3, mut block: impl FnMut(IVec3) -> Block) -> Option<Self> {
        let clicked = block(at);
        let kind = match clicked.name().rsplit_once('_')? {
            ("iron", _) => return None,
            (_, "door") => Kind::Door,
            (_, "trapdoor") => Kind::Trapdoor,
            (_, "gate") => Kind::FenceGate,
            _ => return None,
        };
        let mut half = |at: IVec3, half: &str| {
            Some(block(at))
                .filter(|it| it.name() == clicked.name() && it.property("half") == Some(half))
        };
        let alone = Self { at, kind, lower: clicked, upper: None };
        Some(match clicked.property("half") {
            Some("lower") => Self { upper: half(at + IVec3::Y, "upper"), ..alone },
            Some("upper") => half(at - IVec3::Y, "lower").map_or(alone, |lower| Self {
                at: at - IVec3::Y,
                kind,
                lower,
                upper: Some(clicked),
            }),
            _ => alone,
        })
    }

    /// As a click leaves it. A gate opens away from a player who faces `yaw`.
    pub(crate) fn toggled(self, yaw: f32) -> Self {
        const DIRECTIONS: [&str; 4] = ["south", "west", "north", "east"];
        let direction = |yaw: f32| DIRECTIONS[((yaw / 90.0 + 0.5).floor() as i32 & 3) as usize];
        let opens = !self.is_open();
        let turns = opens
            && self.kind == Kind::FenceGate
            && self.lower.property("facing") == Some(direction(yaw + 180.0));
        let toggle = |block: Block| {
            let block = block.with("facing", direction(yaw)).filter(|_| turns).unwrap_or(block);
            block.with("open", if opens { "true" } else { "false" }).unwrap_or(block)
        };
        Self { lower: toggle(self.lower), upper: self.upper.map(toggle), ..self }
    }

    pub(crate) fn is_open(self) -> bool {
        self.lower.property("open") == Some("true")
    }

    pub(crate) fn is_trapdoor(self) -> bool {
        self.kind == Kind::Trapdoor
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = (IVec3, Block)> {
        let upper = self.upper.map(|block| (self.at + IVec3::Y, block));
        std::iter::once((self.at, self.lower)).chain(upper)
    }

    /// The sound of its coming to be as it is.
    pub(crate) fn sound(self) -> Option<Sound> {
        let name = self.lower.name();
        let material = match name.split('_').next()? {
            _ if name.contains("copper") => "copper_",
            "bamboo" => "bamboo_wood_",
            "cherry" => "cherry_wood_",
            "crimson" | "warped" => "nether_wood_",
            _ if self.kind == Kind::FenceGate => "",
            _ => "wooden_",
        };
        let kind = match self.kind {
            Kind::Door => "door",
            Kind::Trapdoor => "trapdoor",
            Kind::FenceGate => "fence_gate",
        };
        let event = if self.is_open() { "open" } else { "close" };
        format!("block.{material}{kind}.{event}").parse::<SoundKind>().ok().map(Sound::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn door(block: Block) -> Option<Door> {
        Door::find(IVec3::ZERO, |at| if at == IVec3::ZERO { block } else { Block::AIR })
    }

    #[test]
    fn all_that_opens_has_its_sounds_but_for_iron_and_barrels() {
        for block in Block::all() {
            let is_fixed = block.name().starts_with("iron_") || block.name() == "barrel";
            let opens = block.property("open").is_some() && !is_fixed;
            assert_eq!(door(block).and_then(Door::sound).is_some(), opens, "{block:?}");
        }
    }

    #[test]
    fn a_gate_opens_away_from_the_player() {
        let gate = door("oak_fence_gate[facing=north]".parse().unwrap()).unwrap();
        for (yaw, facing) in
            [(-350.0, "south"), (-44.0, "south"), (46.0, "north"), (180.0, "north")]
        {
            assert_eq!(gate.toggled(yaw).lower.property("facing"), Some(facing));
        }
    }
}
