//! Sounds and particles.

use bytes::BufMut;
use glam::DVec3;
use vestibule_api::runtime::ParticlePayload;
use vestibule_api::{Particles, Sound, block, item};

use super::item::is_something;
use crate::encode::{Encode, finite};
use crate::id::clientbound_play as to;
use crate::space::{block_position, vector};
use crate::{ClientPlay, Writer};

const MASTER_CATEGORY: u32 = 0;

/// How long the particles that fly to a target live.
const TRAVEL_TICKS: u32 = 20;

impl Writer<'_, ClientPlay> {
    /// Plays a sound at a place. `seed` chooses among its recordings.
    pub fn sound_at(&mut self, at: DVec3, sound: &Sound, seed: u64) {
        let at = vector(at);
        self.sound(to::SOUND, sound, seed, |body| {
            [at.x, at.y, at.z].into_iter().for_each(|axis| body.put_i32((axis * 8.0) as i32));
        });
    }

    /// Plays a sound that follows an entity, such as the player's own.
    pub fn sound_on(&mut self, entity: i32, sound: &Sound, seed: u64) {
        self.sound(to::SOUND_ENTITY, sound, seed, |body| body.put_varint(entity.cast_unsigned()));
    }

    /// Shows particles.
    pub fn particles(&mut self, at: DVec3, particles: &Particles) {
        // To the client a count of 0 means one particle, with the spread as its velocity.
        if particles.count == 0 {
            return;
        }
        self.packet(to::LEVEL_PARTICLES, |body| {
            let (beyond_the_usual_range, even_on_minimal) = (false, true);
            body.put_bool(beyond_the_usual_range);
            body.put_bool(even_on_minimal);
            body.put_azalea(&vector(at));
            let motion = particles.spread.extend(particles.speed).to_array();
            motion.into_iter().for_each(|value| body.put_f32(finite(value)));
            body.put_i32(particles.count.into());
            body.put_varint(particles.kind.id().into());
            put_payload(body, at, particles);
        });
    }

    fn sound(&mut self, id: u32, sound: &Sound, seed: u64, put_source: impl FnOnce(&mut Vec<u8>)) {
        self.packet(id, |body| {
            // 0 would announce a sound that is not in the registry.
            body.put_varint(u32::from(sound.kind.id()) + 1);
            body.put_varint(MASTER_CATEGORY);
            put_source(body);
            body.put_f32(finite(sound.volume));
            body.put_f32(finite(sound.pitch));
            body.put_u64(seed);
        });
    }
}

/// azalea omits several of these, and writes an item's count before its id.
fn put_payload(out: &mut Vec<u8>, at: DVec3, particles: &Particles) {
    let color = 0xff00_0000 | particles.color.rgb();
    let size = finite(particles.size).clamp(0.01, 4.0);
    match (particles.kind.payload(), particles.kind.name()) {
        (ParticlePayload::Nothing, _) => {}
        (ParticlePayload::Colour, _) => out.put_u32(color),
        (ParticlePayload::Block, _) => {
            out.put_varint(particles.block.unwrap_or(block!("stone")).id().into());
        }
        (ParticlePayload::Item, _) => {
            let kind = particles.item.filter(|kind| is_something(*kind)).unwrap_or(item!("stone"));
            let (count, added_components, removed_components) = (1, 0, 0);
            out.put_varint(kind.id().into());
            out.put_slice(&[count, added_components, removed_components]);
        }
        (ParticlePayload::Dust, _) | (_, "effect" | "instant_effect") => {
            out.put_u32(color);
            out.put_f32(size);
        }
        (_, "dust_color_transition") => {
            out.put_u32(color);
            out.put_u32(color);
            out.put_f32(size);
        }
        (_, "trail") => {
            out.put_azalea(&vector(at));
            out.put_u32(color);
            out.put_varint(TRAVEL_TICKS);
        }
        (_, "vibration") => {
            let towards_a_block = 0;
            out.put_varint(towards_a_block);
            out.put_azalea(&block_position(at.floor().as_ivec3()));
            out.put_varint(TRAVEL_TICKS);
        }
        // Its delay.
        (_, "shriek") => out.put_varint(0),
        // The power of dragon_breath, or the roll of sculk_charge.
        (ParticlePayload::Other, _) => out.put_f32(1.0),
    }
}
