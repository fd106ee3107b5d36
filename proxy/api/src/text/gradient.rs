//! Colours that change from letter to letter.

use super::{Color, Part, Text};

/// Evenly spaced colours, at least one.
#[derive(Debug)]
pub(super) struct Gradient(pub(super) Vec<Color>);

/// Two gradients side by side are painted apart, even if their colours are the same.
impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Gradient {
    pub(super) const RAINBOW: [u32; 6] =
        [0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff];

    fn color(&self, letter: usize, letters: usize) -> Color {
        let last = self.0.len() - 1;
        let place = (letter * last) as f32 / (letters - 1).max(1) as f32;
        let [from, to] = [0, 1].map(|next| self.0[last.min(place as usize + next)].rgb());
        let channel = |shift: u32| {
            let [from, to] = [from, to].map(|rgb| (rgb >> shift & 0xff) as f32);
            ((from + (to - from) * place.fract()).round() as u32) << shift
        };
        Color::hex(channel(16) | channel(8) | channel(0))
    }
}

impl Text {
    /// Colours the letters of each gradient that has nothing left in it to fill in.
    pub(super) fn painted(self) -> Self {
        if self.parts.iter().all(|part| part.look.gradient().is_none()) {
            return self;
        }
        let mut painted = Self::default();
        for run in self.parts.chunk_by(|a, b| a.look.gradient() == b.look.gradient()) {
            match run[0].look.gradient().filter(|_| run.iter().all(Part::is_literal)) {
                Some(gradient) => painted.paint(run, gradient),
                None => painted.parts.extend_from_slice(run),
            }
        }
        painted
    }

    fn paint(&mut self, run: &[Part], gradient: &Gradient) {
        let letters = run.iter().map(|part| part.shown().chars().count()).sum();
        let mut colors = (0..letters).map(|letter| gradient.color(letter, letters));
        for part in run {
            let mut look = part.look.clone();
            look.change_extras(|extras| extras.gradient = None);
            for (letter, color) in part.shown().chars().zip(&mut colors) {
                look.style.color = part.look.style.color.or(Some(color));
                self.push_literal(letter.encode_utf8(&mut [0; 4]), &look);
            }
        }
    }
}
