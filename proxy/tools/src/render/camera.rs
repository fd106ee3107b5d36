//! Turns faces into pixels.

use vestibule_api::Biome;
use vestibule_api::glam::{FloatExt, IVec2, Mat2, Mat3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::faces::Face;
use super::paint::rgb;
use super::picture::Picture;

const PITCH: f32 = 35_f32.to_radians();
/// The samples along each side of a pixel.
const SAMPLES: usize = 2;
/// The empty border, as a share of the width.
const MARGIN: f32 = 0.04;
/// Faces overlap by this share, so that rounding opens no crack between them.
const OVERLAP: f32 = 0.002;
/// The game's default field of view, from top to bottom.
const FIELD_OF_VIEW: f32 = 70_f32.to_radians();
/// Nothing nearer to an eye than this is drawn.
const NEAR: f32 = 0.05;

/// A direction to look in.
pub(super) struct Camera {
    pub(super) forward: Vec3,
    /// From the world's axes to right, down and away.
    view: Mat3,
}

impl Camera {
    pub(super) fn new(yaw: f32) -> Self {
        Self::pitched(yaw, PITCH)
    }

    pub(super) fn pitched(yaw: f32, pitch: f32) -> Self {
        let (sin, cos) = yaw.to_radians().sin_cos();
        let forward = Vec3::new(-sin, -pitch.tan(), cos).normalize();
        let right = forward.cross(Vec3::Y).normalize();
        Self { forward, view: Mat3::from_cols(right, forward.cross(right), forward).transpose() }
    }
}

pub(super) struct Film {
    view: Mat3,
    offset: Vec3,
    width: usize,
    height: usize,
    samples: Vec<Sample>,
}

#[derive(Clone, Copy)]
struct Sample {
    color: Vec3,
    depth: f32,
}

impl Film {
    /// A film of `biome`'s sky that the faces just fit on, and that is no taller than wide.
    pub(super) fn framing(camera: Camera, faces: &[Face], pixels: usize, biome: &Biome) -> Self {
        let corners = faces.iter().flat_map(|face| corners(face.origin, face.edges));
        let (min, max) = bounds(corners.map(|corner| camera.view * corner));
        let size = (max - min).max(Vec2::ONE);
        let width = pixels * SAMPLES;
        let margin = width as f32 * MARGIN;
        let scale = (width as f32 - 2.0 * margin) / size.max_element();
        let height = ((size.y * scale + 2.0 * margin) as usize).next_multiple_of(SAMPLES);
        let offset = (vec2(width as f32, height as f32) - (min + max) * scale) / 2.0;
        Self::of_sky(camera.view * scale, offset.extend(0.0), (width, height), biome)
    }

    /// A film of the shape of a screen, for [perspective](Self::expose_in_perspective).
    pub(super) fn at_eye(camera: &Camera, eye: Vec3, pixels: usize, biome: &Biome) -> Self {
        let size = (pixels * SAMPLES, pixels * 9 / 16 * SAMPLES);
        Self::of_sky(camera.view, -(camera.view * eye), size, biome)
    }

    fn of_sky(view: Mat3, offset: Vec3, (width, height): (usize, usize), biome: &Biome) -> Self {
        let sky = |row| rgb(biome.sky).lerp(rgb(biome.fog), row as f32 / height as f32);
        let row =
            |row| std::iter::repeat_n(Sample { color: sky(row), depth: f32::INFINITY }, width);
        let samples = (0..height).flat_map(row).collect();
        Self { view, offset, width, height, samples }
    }

    pub(super) fn expose(&mut self, face: &Face) {
        let origin = self.view * face.origin + self.offset;
        let [u, v] = face.edges.map(|edge| self.view * edge);
        let span = Mat2::from_cols(u.xy(), v.xy());
        if span.determinant().abs() < 1e-4 {
            return;
        }
        let to_face = span.inverse();
        self.paint(face, bounds(corners(origin, [u, v]).into_iter()), |sample| {
            let at = to_face * (sample - origin.xy());
            (at, origin.z + u.z * at.x + v.z * at.y)
        });
    }

    pub(super) fn expose_in_perspective(&mut self, face: &Face) {
        let origin = self.view * face.origin + self.offset;
        let [u, v] = face.edges.map(|edge| self.view * edge);
        let middle = vec2(self.width as f32, self.height as f32) / 2.0;
        let focus = middle.y / (FIELD_OF_VIEW / 2.0).tan();
        let [a, b, c, d] = corners(origin, [u, v]);
        // The ends of each edge, as far as it is in front of the eye.
        let edges = [(a, b), (b, a), (b, d), (d, b), (d, c), (c, d), (c, a), (a, c)];
        let outline = edges.into_iter().filter_map(|(end, other)| match end.z >= NEAR {
            true => Some(end),
            false => (other.z >= NEAR).then(|| end.lerp(other, (NEAR - end.z) / (other.z - end.z))),
        });
        let normal = u.cross(v);
        let to_face = [v.cross(normal), normal.cross(u)].map(|it| it / normal.length_squared());
        let area = bounds(outline.map(|at| (at.xy() / at.z * focus + middle).extend(0.0)));
        self.paint(face, area, |sample| {
            let ray = ((sample - middle) / focus).extend(1.0);
            let depth = normal.dot(origin) / normal.dot(ray);
            let at = Vec2::from(to_face.map(|axis| axis.dot(ray * depth - origin)));
            (if depth >= NEAR { at } else { Vec2::NAN }, depth)
        });
    }

    /// `locate` says where on the face a sample lies, and how far away that is.
    fn paint(
        &mut self,
        face: &Face,
        (min, max): (Vec2, Vec2),
        locate: impl Fn(Vec2) -> (Vec2, f32),
    ) {
        let [near, after_u, after_v, far] = face.light;
        for y in min.y as usize..(max.y as usize + 1).min(self.height) {
            for x in min.x as usize..(max.x as usize + 1).min(self.width) {
                let (at, depth) = locate(vec2(x as f32, y as f32) + 0.5);
                let sample = &mut self.samples[y * self.width + x];
                if (at - 0.5).abs().cmple(Vec2::splat(0.5 + OVERLAP)).all() && depth <= sample.depth
                {
                    let light = near.lerp(after_u, at.x).lerp(after_v.lerp(far, at.x), at.y);
                    let color = sample.color.lerp(face.color * light, face.opacity);
                    *sample = Sample { color, depth };
                }
            }
        }
    }

    pub(super) fn develop(&self) -> Picture {
        Picture::from_fn(self.width / SAMPLES, self.height / SAMPLES, |x, y| {
            let rows = (0..SAMPLES).map(|row| (y * SAMPLES + row) * self.width + x * SAMPLES);
            let samples = rows.flat_map(|first| &self.samples[first..first + SAMPLES]);
            samples.map(|sample| sample.color).sum::<Vec3>() / SAMPLES.pow(2) as f32
        })
    }

    pub(super) fn pixel_of(&self, point: Vec3) -> IVec2 {
        ((self.view * point + self.offset).xy() / SAMPLES as f32).as_ivec2()
    }
}

fn corners(origin: Vec3, [u, v]: [Vec3; 2]) -> [Vec3; 4] {
    [origin, origin + u, origin + v, origin + u + v]
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec2, Vec2) {
    let boxes = points.map(|point| (point.xy(), point.xy()));
    boxes.reduce(|(min, max), (point, _)| (min.min(point), max.max(point))).unwrap_or_default()
}
