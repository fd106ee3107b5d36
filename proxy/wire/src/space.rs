//! Positions and angles, in the forms that packets carry them.

use azalea_core::position::{BlockPos, Vec3};
use glam::{DVec3, IVec3};

use crate::decode::{Decoded, Reader};
use crate::encode::finite;

/// The edge of the game's world, in blocks.
const WORLD_EDGE: f64 = 3.0e7;

/// Where an entity is and where it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Its feet.
    pub position: DVec3,
    /// In degrees: 0 is towards +z and 90 towards -x.
    pub yaw: f32,
    /// In degrees downwards.
    pub pitch: f32,
    /// Whether it stands on something.
    pub on_ground: bool,
}

/// The nearest vector that a client can hold.
pub(crate) fn vector(vector: DVec3) -> Vec3 {
    let bound = |axis: f64| if axis.is_nan() { 0.0 } else { axis.clamp(-WORLD_EDGE, WORLD_EDGE) };
    Vec3::new(bound(vector.x), bound(vector.y), bound(vector.z))
}

/// An angle in 256ths of a turn.
pub(crate) fn angle(degrees: f32) -> i8 {
    (finite(degrees) % 360.0 * (256.0 / 360.0)).round() as i32 as i8
}

pub(crate) fn block_position(at: IVec3) -> BlockPos {
    BlockPos::new(at.x, at.y, at.z)
}

pub(crate) fn read_block_position(body: &mut Reader<'_>) -> Decoded<IVec3> {
    let packed = body.u64()?.cast_signed();
    Ok(IVec3::new((packed >> 38) as i32, (packed << 52 >> 52) as i32, (packed << 26 >> 38) as i32))
}
