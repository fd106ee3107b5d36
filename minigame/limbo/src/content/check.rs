//! What a zone's file must get right about the other files.

use std::ops::RangeInclusive;

use vestibule_api::{ConfigError, Document, Located, Origin, Setup};

use super::zone::Spec;
use super::{Atlas, Form, Hazard, look_up, require_text, text_key};
use crate::Limbo;

const KINDS_OF_ENEMY: RangeInclusive<usize> = 3..=5;
/// It becomes part of the names of a dimension and two biomes.
const LONGEST_ID: usize = 40;

pub(super) fn zone(
    setup: &Setup<'_, Limbo>,
    atlas: &Atlas,
    Document { name: id, contents: zone, origin, .. }: &Document<Spec>,
) -> Result<(), ConfigError> {
    let usable = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    if id.len() > LONGEST_ID || !id.chars().all(usable) {
        let cause = format!("its name must be at most {LONGEST_ID} of a to z, digits and `-`");
        return Err(ConfigError::new(&format!("limbo/zones/{id}.toml"), cause));
    }
    enemies(atlas, zone, origin)?;
    for card in &zone.rewards {
        look_up(&atlas.cards, "card", card, origin)?;
    }
    zone.blocks.check().map_err(|(block, cause)| origin.fault(block, cause))?;
    zone.look.fog.check().map_err(|cause| origin.fault(&zone.look.fog, cause))?;
    if matches!(zone.hazard, Hazard::Traps(trap) if ![Form::Rain, Form::Lane].contains(&trap.form))
    {
        let cause = "in `hazard.traps`, `form` must be `rain` or `lane`";
        return Err(ConfigError::new(&format!("limbo/zones/{id}.toml"), cause));
    }
    for text in ["name", "lore", "hazard"] {
        require_text(setup, &text_key("zone", id, text), &zone.drawing, origin)?;
    }
    zone.memories.iter().try_for_each(|age| {
        require_text(setup, &text_key("zone", id, &format!("memory-{}", **age)), age, origin)
    })
}

fn enemies(atlas: &Atlas, zone: &Spec, origin: &Origin) -> Result<(), ConfigError> {
    let is_strong = |id| look_up(&atlas.enemies, "enemy", id, origin).map(|e| e.material.is_some());
    let refuse = |id: &Located<String>, cause| Err(origin.fault(id, format!("`{}` {cause}", **id)));
    for basic in zone.enemies.iter() {
        if is_strong(basic)? {
            return refuse(basic, "drops a material, so it belongs under `strong`");
        }
    }
    for strong in &zone.strong {
        if !zone.lessons.is_empty() {
            return refuse(
                &strong.enemy,
                "cannot be in a zone with `lessons`, which gives no loot",
            );
        }
        if !is_strong(&strong.enemy)? {
            return refuse(&strong.enemy, "needs a `material` to be a strong enemy");
        }
        // Hunting only what is there from the start, strong enemies cannot wait on each other.
        if let Some(hunt) = &strong.hunt
            && !zone.enemies.iter().any(|basic| **basic == *hunt.enemy)
        {
            return refuse(&hunt.enemy, "is not one of this zone's `enemies`");
        }
    }
    let kinds = zone.enemies.len() + zone.strong.len();
    if zone.enemies.is_empty() || !KINDS_OF_ENEMY.contains(&kinds) {
        let cause = "a zone has 3 to 5 enemies with its strong ones, and at least one is basic";
        return Err(origin.fault(&zone.enemies, cause));
    }
    let rotating = zone.rotation.as_ref().map(|rotation| &rotation.bosses);
    if let Some(none) = rotating.filter(|bosses| bosses.is_empty()) {
        return Err(origin.fault(none, "a rotation needs at least one boss"));
    }
    let mut bosses = rotating.into_iter().flat_map(|bosses| bosses.iter()).chain([&zone.boss]);
    bosses.try_for_each(|boss| is_strong(boss).map(drop))
}
