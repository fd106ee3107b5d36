//! Text displays, at the size that a client draws them.

use vestibule_api::glam::{Vec3, vec2};
use vestibule_api::{Color, Player, Shape, Stage};

use super::faces::Face;
use super::lettering::{GLYPH, dots};
use super::paint::rgb;

/// In blocks, at a scale of 1. The game's letters differ in width, and this is the commonest.
const LETTER_WIDTH: f32 = 0.15;
const LETTER_HEIGHT: f32 = 0.2;
const LINE_HEIGHT: f32 = 0.25;
const BACKDROP_OPACITY: f32 = 0.25;

/// They all face a level camera that looks along `forward`.
pub(super) fn faces(stage: &Stage, viewer: &Player, forward: Vec3) -> Vec<Face> {
    let mut faces = Vec::new();
    for (_, entity) in stage.entities() {
        let Some(look) = entity.seen_by(viewer) else { continue };
        let Shape::Text(text) = &look.shape else { continue };
        let foot = entity.position.as_vec3() + look.translation;
        let (right, up) = (forward.cross(Vec3::Y) * look.scale.x, Vec3::Y * look.scale.y);
        let patch = |left: f32, bottom: f32, width: f32, height: f32, color| Face {
            origin: foot + right * left + up * bottom,
            edges: [right * width, up * height],
            color,
            opacity: 1.0,
            light: [1.0; 4],
        };
        let lines = viewer.read(text.clone()).lines();
        let width =
            |line: &vestibule_api::Text| line.to_string().chars().count() as f32 * LETTER_WIDTH;
        if look.backdrop {
            let widest = lines.iter().map(width).fold(0.0, f32::max);
            let plate =
                patch(-widest / 2.0, 0.0, widest, lines.len() as f32 * LINE_HEIGHT, Vec3::ZERO);
            faces.push(Face {
                origin: plate.origin + forward * 0.01,
                opacity: BACKDROP_OPACITY,
                ..plate
            });
        }
        let dot = vec2(LETTER_WIDTH, LETTER_HEIGHT) / GLYPH as f32;
        for (row, line) in lines.iter().rev().enumerate() {
            let letters =
                line.spans().flat_map(|(text, style)| text.chars().map(move |it| (it, style)));
            for (column, (letter, style)) in letters.enumerate() {
                let left = column as f32 * LETTER_WIDTH - width(line) / 2.0;
                let top = row as f32 * LINE_HEIGHT + LETTER_HEIGHT;
                let color = rgb(style.color.unwrap_or(Color::WHITE));
                let offsets = dots(letter).map(|at| at.as_vec2() * dot);
                faces.extend(offsets.map(|at| patch(left + at.x, top - at.y, dot.x, dot.y, color)));
            }
        }
    }
    faces
}
