//! Sounds and particles.

use glam::DVec3;
use vestibule_model::{Particles, Sound, SoundCategory, block, item};

use super::item::is_not_air;
use crate::prelude::*;
use crate::space::{block_position, vector};

/// How long the particles that fly to a target live.
const TRAVEL_TICKS: u32 = 20;

impl Writer<'_, ClientPlay> {
    /// Plays a sound at a place. `seed` chooses among its recordings.
    pub fn sound_at(&mut self, at: DVec3, sound: &Sound, seed: u64) {
        let at = vector(at);
        self.sound(ClientboundPlay::Sound, sound, seed, |body| {
            [at.x, at.y, at.z].into_iter().for_each(|axis| body.put_i32((axis * 8.0) as i32));
        });
    }

    /// Plays a sound that follows an entity, such as the player's own.
    pub fn sound_on(&mut self, entity: i32, sound: &Sound, seed: u64) {
        self.sound(ClientboundPlay::SoundEntity, sound, seed, |body| {
            body.put_varint(entity.cast_unsigned())
        });
    }

    /// Shows particles.
    pub fn particles(&mut self, at: DVec3, particles: &Particles) {
        let protocol = self.protocol();
        // To the client a count of 0 means one particle, with the spread as its velocity.
        let Some(shown) = protocol.particle(particles.kind).filter(|_| particles.count > 0) else {
            return;
        };
        let put_particle = |body: &mut Vec<u8>| {
            body.put_varint(shown.id);
            put_payload(body, shown.kind.name(), at, particles, protocol);
        };
        let put_place = |body: &mut Vec<u8>| {
            let (beyond_the_usual_range, even_on_minimal) = (false, true);
            body.put_bool(beyond_the_usual_range);
            body.put_bool(even_on_minimal);
            body.put_azalea(&vector(at));
            body.put_azalea(&particles.spread.to_array().map(finite));
        };
        self.packet(ClientboundPlay::LevelParticles, |body| {
            if protocol.has(Change::ParticleFirst) {
                let usual_randomness = 0;
                put_particle(body);
                put_place(body);
                body.put_azalea(&[finite(particles.speed); 3]);
                body.put_varint(particles.count.into());
                body.put_varint(usual_randomness);
            } else {
                put_place(body);
                body.put_f32(finite(particles.speed));
                body.put_i32(particles.count.into());
                put_particle(body);
            }
        });
    }

    fn sound(
        &mut self,
        kind: ClientboundPlay,
        sound: &Sound,
        seed: u64,
        put_source: impl FnOnce(&mut Vec<u8>),
    ) {
        let Some(id) = self.protocol().sound_id(sound.kind) else { return };
        self.packet(kind, |body| {
            // 0 would announce a sound that is not in the registry.
            body.put_varint(id + 1);
            body.put_varint(category_id(sound));
            put_source(body);
            body.put_f32(finite(sound.volume));
            body.put_f32(finite(sound.pitch));
            body.put_u64(seed);
        });
    }
}

fn category_id(sound: &Sound) -> u32 {
    match sound.category.unwrap_or_else(|| SoundCategory::of(sound.kind)) {
        SoundCategory::Music => 1,
        SoundCategory::Records => 2,
        SoundCategory::Weather => 3,
        SoundCategory::Blocks => 4,
        SoundCategory::Hostile => 5,
        SoundCategory::Players => 7,
        SoundCategory::Ambient => 8,
        SoundCategory::Ui => 10,
        // Neutral.
        _ => 6,
    }
}

/// azalea omits several of these, and writes an item's count before its id.
fn put_payload(
    out: &mut Vec<u8>,
    kind: &str,
    at: DVec3,
    particles: &Particles,
    protocol: &Protocol,
) {
    let color = 0xff00_0000 | particles.color.rgb();
    let size = finite(particles.size).clamp(0.01, 4.0);
    match kind {
        "entity_effect" | "flash" | "tinted_leaves" => out.put_u32(color),
        "block" | "block_crumble" | "block_marker" | "dust_pillar" | "falling_dust" => {
            out.put_varint(protocol.state_id(particles.block.unwrap_or(block!("stone"))).into());
        }
        "item" => {
            let kind = particles.item.filter(|kind| is_not_air(*kind)).unwrap_or(item!("stone"));
            let (count, added_components, removed_components) = (1, 0, 0);
            out.put_varint(protocol.item(kind).id);
            out.put_slice(&[count, added_components, removed_components]);
        }
        "dust" | "effect" | "instant_effect" => {
            out.put_u32(color);
            out.put_f32(size);
        }
        "dust_color_transition" => {
            out.put_u32(color);
            out.put_u32(color);
            out.put_f32(size);
        }
        "trail" => {
            out.put_azalea(&vector(at));
            out.put_u32(color);
            out.put_varint(TRAVEL_TICKS);
        }
        "vibration" => {
            let towards_a_block = 0;
            out.put_varint(towards_a_block);
            out.put_azalea(&block_position(at.floor().as_ivec3()));
            out.put_varint(TRAVEL_TICKS);
        }
        // Its delay.
        "shriek" => out.put_varint(0),
        // The blocks of water above its source, and then the force of its burst.
        "geyser" | "geyser_plume" => out.put_i32(1),
        "geyser_base" | "geyser_poof" => {
            out.put_i32(1);
            out.put_f32(1.0);
        }
        // Its power, roll or speed.
        "dragon_breath" | "sculk_charge" => out.put_f32(1.0),
        "bubble_column_up" | "current_down" if protocol.has(Change::BubbleSpeed) => {
            out.put_f32(1.0)
        }
        _ => {}
    }
}
