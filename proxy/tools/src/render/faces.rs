//! The lit faces that a camera can see.

use vestibule_api::glam::{Affine3A, DVec3, IVec3, Quat, Vec3, ivec3, vec3};
use vestibule_api::{Biome, Player, Shape, Stage};

use super::form::Cuboid;
use super::paint::Paint;
use super::volume::Volume;

/// How the game shades a face that looks along each axis.
const SHADES: Vec3 = vec3(0.6, 1.0, 0.8);
/// Where the ceiling cuts through walls, they are dark, so that rooms stand out.
const CUT: f32 = 0.45;
/// How much darker a corner is for each block that crowds it.
const CROWDING: f32 = 0.11;
/// How much one block's brightness may differ from the next, in place of a texture.
const GRAIN: f32 = 0.06;

/// A parallelogram.
pub(super) struct Face {
    pub(super) origin: Vec3,
    pub(super) edges: [Vec3; 2],
    pub(super) color: Vec3,
    pub(super) opacity: f32,
    /// At the origin, at the end of each edge, and at the far corner.
    pub(super) light: [f32; 4],
}

/// From back to front, so that glass is drawn after what it covers.
pub(super) fn of_blocks(volume: &Volume<'_>, forward: Vec3) -> Vec<Face> {
    let back_to_front = |axis: usize| {
        let (min, max) = (volume.min[axis], volume.max[axis]);
        (min..=max).map(move |step| if forward[axis] > 0.0 { min + max - step } else { step })
    };
    let normals =
        IVec3::AXES.map(|axis| if axis.as_vec3().dot(forward) > 0.0 { -axis } else { axis });
    let mut faces = Vec::new();
    for (x, z) in back_to_front(2).flat_map(|z| back_to_front(0).map(move |x| (x, z))) {
        let Some(biome) = volume.biome(ivec3(x, 0, z)) else { continue };
        for at in back_to_front(1).map(|y| ivec3(x, y, z)) {
            let block = volume.block(at);
            let Some(paint) = volume.paints.of(block) else { continue };
            let is_full = paint.form == [Cuboid::FULL];
            for normal in normals {
                let beside = at + normal;
                if is_full
                    && (volume.is_opaque(beside) || volume.block(beside).name() == block.name())
                {
                    continue;
                }
                let (light, corners) = match (paint.glows, is_full) {
                    _ if normal.y > 0 && volume.ceiling == Some(at.y) => (Vec3::ONE, [CUT; 4]),
                    (true, _) => (Vec3::ONE, [1.0; 4]),
                    (false, true) => {
                        (volume.light(beside, biome), crowding(volume, beside, normal))
                    }
                    (false, false) => (volume.light(at, biome), [1.0; 4]),
                };
                let place = Affine3A::from_translation(at.as_vec3());
                let corners = corners.map(|corner| corner * grain(at));
                let face = |part| Face {
                    light: corners,
                    ..face(part, normal, place, paint, biome, light)
                };
                faces.extend(paint.form.iter().map(face));
            }
        }
    }
    faces
}

pub(super) fn of_displays(
    volume: &Volume<'_>,
    stage: &Stage,
    viewer: &Player,
    forward: Vec3,
) -> Vec<Face> {
    let mut faces = Vec::new();
    for (_, entity) in stage.entities() {
        let Some(seen) = entity.seen_by(viewer) else { continue };
        let Shape::Block(block) = seen.shape else { continue };
        let biome = volume.biome(entity.position.floor().as_ivec3());
        let (Some(paint), Some(biome)) = (Paint::of(block), biome) else { continue };
        let middle = (entity.position + DVec3::Y * 0.5).floor().as_ivec3();
        let light =
            if seen.bright || paint.glows { Vec3::ONE } else { volume.light(middle, biome) };
        let turned = Quat::from_rotation_y(-entity.yaw.to_radians())
            * Quat::from_rotation_x(entity.pitch.to_radians());
        let place = Affine3A::from_rotation_translation(turned, entity.position.as_vec3())
            * Affine3A::from_scale_rotation_translation(
                seen.scale,
                seen.rotation,
                seen.translation,
            );
        for axis in IVec3::AXES {
            let normal = if place.transform_vector3(axis.as_vec3()).dot(forward) > 0.0 {
                -axis
            } else {
                axis
            };
            faces.extend(
                paint.form.iter().map(|part| face(part, normal, place, &paint, biome, light)),
            );
        }
    }
    faces
}

fn face(
    part: &Cuboid,
    normal: IVec3,
    place: Affine3A,
    paint: &Paint,
    biome: &Biome,
    light: Vec3,
) -> Face {
    let size = part.max - part.min;
    let outwards = place.transform_vector3(normal.as_vec3()).normalize_or_zero();
    let shade = (outwards * outwards).dot(SHADES);
    Face {
        origin: place.transform_point3(part.min + size * normal.max(IVec3::ZERO).as_vec3()),
        edges: edges(normal).map(|edge| place.transform_vector3(edge.as_vec3() * size)),
        color: paint.color(normal.y > 0, biome) * light * shade,
        opacity: paint.opacity,
        light: [1.0; 4],
    }
}

fn edges(normal: IVec3) -> [IVec3; 2] {
    let IVec3 { x, y, z } = normal.abs();
    [ivec3(z, x, y), ivec3(y, z, x)]
}

/// Ambient occlusion at each corner of the face that looks into `space`.
fn crowding(volume: &Volume<'_>, space: IVec3, normal: IVec3) -> [f32; 4] {
    let [u, v] = edges(normal);
    [(-u, -v), (u, -v), (-u, v), (u, v)].map(|(u, v)| {
        let around = [u, v, u + v].into_iter().filter(|step| volume.is_opaque(space + step));
        1.0 - CROWDING * around.count() as f32
    })
}

fn grain(at: IVec3) -> f32 {
    let mixed = at.wrapping_mul(ivec3(73_856_093, 19_349_663, 83_492_791));
    let noise = ((mixed.x ^ mixed.y ^ mixed.z) as u32).wrapping_mul(0x9e37_79b9) >> 30;
    1.0 + GRAIN * (noise as f32 / 3.0 - 0.5)
}
