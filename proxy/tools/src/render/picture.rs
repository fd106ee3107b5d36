//! Pixels, and their PNG.

use std::collections::{BTreeSet, HashMap};

use color_quant::NeuQuant;
use vestibule_api::glam::{IVec2, Vec3};

use super::lettering;

/// More than this, and markers share the palette with the scenery.
const MOST_INKS: usize = 64;
/// How many pixels the palette is learnt from.
const LESSONS: usize = 100_000;

/// A finished image.
pub struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, as red, green, blue and a full alpha.
    pub(super) pixels: Vec<[u8; 4]>,
    /// Written once it has its place in a row, so that captions line up.
    pub(super) caption: String,
    /// The colours of markers and letters, which the palette keeps exact.
    inks: BTreeSet<[u8; 4]>,
}

impl Picture {
    pub(super) fn from_fn(
        width: usize,
        height: usize,
        color: impl Fn(usize, usize) -> Vec3,
    ) -> Self {
        let pixels = (0..width * height).map(|index| pixel(color(index % width, index / width)));
        Self {
            width,
            height,
            pixels: pixels.collect(),
            caption: String::new(),
            inks: BTreeSet::new(),
        }
    }

    /// A picture that is shorter than the rest gets more sky.
    pub fn side_by_side(pictures: &[Self]) -> Self {
        let width = pictures.iter().map(|picture| picture.width).sum();
        let height = pictures.iter().map(|picture| picture.height).max().unwrap_or(0);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            for picture in pictures {
                let row = (y + picture.height).saturating_sub(height);
                pixels.extend(&picture.pixels[row * picture.width..][..picture.width]);
            }
        }
        let inks = pictures.iter().flat_map(|picture| picture.inks.iter().copied()).collect();
        let mut row = Self { width, height, pixels, caption: String::new(), inks };
        let mut left = 0;
        for picture in pictures {
            lettering::caption(&mut row, left..left + picture.width as i32, &picture.caption);
            left += picture.width as i32;
        }
        row
    }

    /// Fills as much of a rectangle as is in the picture.
    pub(super) fn fill(&mut self, corner: IVec2, size: IVec2, color: Vec3) {
        self.inks.insert(pixel(color));
        let (min, max) = (corner.max(IVec2::ZERO), corner.saturating_add(size));
        for y in min.y..max.y.min(self.height as i32) {
            for x in min.x..max.x.min(self.width as i32) {
                self.pixels[y as usize * self.width + x as usize] = pixel(color);
            }
        }
    }

    /// In 256 colours, which keeps the file small.
    pub fn to_png(&self) -> Result<Vec<u8>, lodepng::Error> {
        let mut known: HashMap<_, _> =
            self.inks.iter().take(MOST_INKS).map(|ink| (*ink, *ink)).collect();
        let palette = self.palette(256 - known.len());
        let mut pixels = self.pixels.clone();
        for pixel in &mut pixels {
            *pixel = *known.entry(*pixel).or_insert_with_key(|exact| {
                let [red, green, blue, _] =
                    palette.lookup(palette.index_of(exact)).unwrap_or(*exact);
                [red, green, blue, u8::MAX]
            });
        }
        lodepng::encode32(&pixels, self.width, self.height)
    }

    /// Half is learnt from each colour alike, or one red flower in a grey field would turn grey.
    fn palette(&self, size: usize) -> NeuQuant {
        let rough = |pixel: &[u8; 4]| pixel.map(|channel| channel | 7);
        let distinct: BTreeSet<_> = self.pixels.iter().map(rough).collect();
        let common = self.pixels.iter().step_by(self.pixels.len() / LESSONS + 1);
        let lessons =
            common.zip(distinct.iter().cycle()).flat_map(|(common, rare)| [*common, *rare]);
        NeuQuant::new(1, size, lessons.collect::<Vec<_>>().as_flattened())
    }
}

fn pixel(color: Vec3) -> [u8; 4] {
    color.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8)
}
