//! A flight over new terrain among mobs, with each packet as frequent as in a recorded session.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use vestibule_wire::id::clientbound_play as play;

use super::terrain::Terrain;
use crate::packet::Packet;

const CHUNKS_IN_A_ROW: i32 = 15;

/// The frames of each tick.
pub(super) fn ticks(count: usize) -> impl Iterator<Item = Vec<u8>> {
    let (mut random, terrain, mut chunks_sent) = (Pcg32::seed_from_u64(775), Terrain::new(), 0);
    (0..count).map(move |tick| {
        let mut packets = mobs(&mut random);
        // Seven batches in 25 ticks, and one in four has two chunks.
        if tick * 7 % 25 < 7 {
            let count = 1 + usize::from(tick % 4 == 0);
            packets.push(Packet::new(play::CHUNK_BATCH_START));
            for _ in 0..count {
                let (x, z) = (chunks_sent / CHUNKS_IN_A_ROW, chunks_sent % CHUNKS_IN_A_ROW);
                packets.push(terrain.chunk(x, z, &mut random));
                chunks_sent += 1;
                if x >= CHUNKS_IN_A_ROW {
                    let forget = Packet::new(play::FORGET_LEVEL_CHUNK).raw(z.to_be_bytes());
                    packets.push(forget.raw((x - CHUNKS_IN_A_ROW).to_be_bytes()));
                }
            }
            packets.push(Packet::new(play::CHUNK_BATCH_FINISHED).varint(count));
        }
        packets.iter().flat_map(Packet::frame).collect()
    })
}

fn mobs(random: &mut Pcg32) -> Vec<Packet> {
    // The id, how many in a tick, how many random bytes follow the entity, and then what.
    const KINDS: [(u32, f64, usize, &[u8]); 8] = [
        (play::ADD_ENTITY, 0.127, 16, &[32; 31]),
        (play::MOVE_ENTITY_POS, 18.7, 6, &[1]),
        (play::MOVE_ENTITY_POS_ROT, 0.22, 8, &[1]),
        (play::MOVE_ENTITY_ROT, 0.62, 2, &[1]),
        (play::ROTATE_HEAD, 1.75, 1, &[]),
        (play::SET_ENTITY_DATA, 0.13, 0, &[0, 0, 1, 0xff]),
        (play::HURT_ANIMATION, 0.055, 0, &[0; 4]),
        (play::DAMAGE_EVENT, 0.055, 0, &[31, 0, 0, 0]),
    ];
    let mut packets = Vec::new();
    for (id, mean, noise, rest) in KINDS {
        let count = (mean * random.random_range(0.5..1.5) + random.random::<f64>()) as usize;
        packets.extend((0..count).map(|_| {
            let (entity, noise) =
                (random.random_range(200..350), &random.random::<[u8; 16]>()[..noise]);
            Packet::new(id).varint(entity).raw(noise).raw(rest)
        }));
    }
    packets
}
