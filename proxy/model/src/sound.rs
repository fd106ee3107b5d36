//! Sounds, and the volume sliders that they obey.

use crate::SoundKind;

/// One of the game's sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Which one.
    pub kind: SoundKind,
    /// 1 is full volume; more carries further than 16 blocks.
    pub volume: f32,
    /// From 0.5 to 2.
    pub pitch: f32,
    /// Replaces the category that its [kind belongs to](SoundCategory::of).
    pub category: Option<SoundCategory>,
}

/// A volume slider in the player's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundCategory {
    /// Music.
    Music,
    /// Jukeboxes.
    Records,
    /// Rain and thunder.
    Weather,
    /// Blocks.
    Blocks,
    /// Hostile mobs.
    Hostile,
    /// Friendly mobs.
    Neutral,
    /// Players and their items.
    Players,
    /// The environment.
    Ambient,
    /// The interface.
    Ui,
}

impl Sound {
    /// The sound at full volume and its own pitch.
    pub const fn new(kind: SoundKind) -> Self {
        Self { kind, volume: 1.0, pitch: 1.0, category: None }
    }

    /// Sets the volume.
    #[must_use]
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets the pitch.
    #[must_use]
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the slider that it obeys.
    #[must_use]
    pub const fn category(self, category: SoundCategory) -> Self {
        Self { category: Some(category), ..self }
    }
}

impl From<SoundKind> for Sound {
    fn from(kind: SoundKind) -> Self {
        Self::new(kind)
    }
}

impl SoundCategory {
    /// The category of what makes this sound. Note blocks count as the interface: modules use
    /// them as signals, which should not fall silent with the jukeboxes.
    pub fn of(kind: SoundKind) -> Self {
        let mut parts = kind.name().split('.');
        match (parts.next().unwrap_or_default(), parts.next().unwrap_or_default()) {
            ("ui", _) | ("block", "note_block") => Self::Ui,
            ("music", _) => Self::Music,
            ("music_disc", _) => Self::Records,
            ("weather", _) | ("entity", "lightning_bolt") => Self::Weather,
            ("block", _) | ("entity", "tnt") => Self::Blocks,
            ("ambient" | "particle", _) | ("entity", "firework_rocket") => Self::Ambient,
            ("item" | "enchant", _) => Self::Players,
            ("entity", "player" | "item" | "experience_orb" | "arrow" | "generic") => Self::Players,
            ("entity", mob) if MONSTERS.contains(&mob) => Self::Hostile,
            ("event", _) => Self::Hostile,
            _ => Self::Neutral,
        }
    }
}

/// As the names of sounds spell them.
#[rustfmt::skip]
const MONSTERS: &[&str] = &[
    "blaze", "bogged", "breeze", "camel_husk", "creaking", "creeper", "dragon_fireball", "drowned",
    "elder_guardian", "ender_dragon", "enderman", "endermite", "evoker", "evoker_fangs", "ghast",
    "guardian", "hoglin", "hostile", "husk", "illusioner", "magma_cube", "parched", "phantom",
    "piglin", "piglin_brute", "pillager", "ravager", "shulker", "shulker_bullet", "silverfish",
    "skeleton", "slime", "spider", "stray", "vex", "vindicator", "warden", "witch", "wither",
    "wither_skeleton", "zoglin", "zombie", "zombie_villager", "zombified_piglin",
];

#[cfg(test)]
mod tests {
    use super::SoundCategory::{self, *};

    #[test]
    fn a_sound_belongs_to_what_makes_it() {
        for (name, category) in [
            ("ui.button.click", Ui),
            ("block.note_block.pling", Ui),
            ("block.beacon.activate", Blocks),
            ("entity.wither.spawn", Hostile),
            ("entity.wolf.ambient", Neutral),
            ("entity.player.levelup", Players),
            ("entity.lightning_bolt.thunder", Weather),
            ("ambient.cave", Ambient),
            ("music.end", Music),
            ("music_disc.cat", Records),
        ] {
            assert_eq!(SoundCategory::of(name.parse().unwrap()), category, "{name}");
        }
    }
}
