//! Markers and captions.

use std::ops::Range;

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use vestibule_api::glam::{IVec2, Vec3, ivec2};

use super::Marker;
use super::paint::rgb;
use super::picture::Picture;

const INK: Vec3 = Vec3::ONE;
const PLATE: Vec3 = Vec3::splat(0.08);
pub(super) const GLYPH: i32 = 8;
const PADDING: i32 = 3;
const STALK: i32 = 22;

/// A label that would cover another is raised above it.
pub(super) fn pin(picture: &mut Picture, mut pins: Vec<(IVec2, &Marker)>) {
    let size = ivec2(picture.width as i32, picture.height as i32);
    pins.retain(|(at, _)| at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all());
    pins.sort_by_key(|(at, _)| -at.y);
    let mut plates: Vec<(IVec2, IVec2, &str)> = Vec::new();
    for (at, marker) in pins {
        let color = rgb(marker.color);
        if !marker.label.is_empty() {
            let plate = plate_size(&marker.label);
            let left = (at.x - plate.x / 2).min(size.x - plate.x).max(0);
            let mut corner = ivec2(left, at.y - STALK - plate.y);
            while plates.iter().any(|(other, extent, _)| {
                corner.cmple(other + extent).all() && other.cmple(corner + plate).all()
            }) {
                corner.y -= PADDING;
            }
            corner.y = corner.y.max(0);
            picture.fill(ivec2(at.x - 1, corner.y), ivec2(2, at.y - corner.y), color);
            picture.fill(corner - 1, plate + 2, color);
            plates.push((corner, plate, &marker.label));
        }
        picture.fill(at - 4, IVec2::splat(8), PLATE);
        picture.fill(at - 3, IVec2::splat(6), color);
    }
    for (corner, _, label) in plates {
        write(picture, corner, label, 1);
    }
}

pub(super) fn caption(picture: &mut Picture, columns: Range<i32>, text: &str) {
    if !text.is_empty() {
        let fits_doubled = 2 * (plate_size(text).x + GLYPH) <= columns.end - columns.start;
        write(picture, ivec2(columns.start, 0) + GLYPH, text, if fits_doubled { 2 } else { 1 });
    }
}

fn write(picture: &mut Picture, corner: IVec2, text: &str, zoom: i32) {
    picture.fill(corner, plate_size(text) * zoom, PLATE);
    for (column, letter) in (0..).zip(text.chars()) {
        for dot in dots(letter) {
            let dot = dot + ivec2(column * GLYPH, 0) + PADDING;
            picture.fill(corner + dot * zoom, IVec2::splat(zoom), INK);
        }
    }
}

/// From the top left of a square of [`GLYPH`].
pub(super) fn dots(letter: char) -> impl Iterator<Item = IVec2> {
    let rows = BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter)).unwrap_or_default();
    let row = |(y, row): (i32, u8)| {
        (0..GLYPH).filter(move |x| row >> x & 1 == 1).map(move |x| ivec2(x, y))
    };
    (0..).zip(rows).flat_map(row)
}

fn plate_size(text: &str) -> IVec2 {
    ivec2(text.chars().count() as i32, 1) * GLYPH + 2 * PADDING
}
