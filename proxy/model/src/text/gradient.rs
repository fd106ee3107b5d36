//! Colours that change from letter to letter, as MiniMessage spreads them.

use super::{Color, Content, Part, Text};

const HUES: [u32; 6] = [0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff];

#[derive(Debug)]
pub(super) struct Gradient {
    /// Evenly spaced, and at least one. After the last comes the first again.
    colors: Vec<Color>,
    /// Where among them the first letter is.
    offset: f64,
    spread: Spread,
}

#[derive(Clone, Copy, Debug)]
enum Spread {
    /// From the first colour to the last.
    EndToEnd,
    /// Once round, stopping short of the start.
    Round { is_reversed: bool },
}

/// Two gradients side by side are painted apart, even if their colours are the same.
impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Gradient {
    /// A `phase` from 0 to 1 shifts it along. One from -1 to 0 does so on the way back.
    pub(super) fn new(mut colors: Vec<Color>, mut phase: f64) -> Self {
        if colors.is_empty() {
            colors = vec![Color::WHITE, Color::BLACK];
        }
        if phase < 0.0 {
            colors.reverse();
            phase += 1.0;
        }
        Self { offset: phase * (colors.len() - 1) as f64, colors, spread: Spread::EndToEnd }
    }

    /// Its `phase` is in tenths of a turn.
    pub(super) fn rainbow(is_reversed: bool, phase: i32) -> Self {
        let offset = f64::from(phase.rem_euclid(10)) / 10.0 * HUES.len() as f64;
        Self { colors: HUES.map(Color::hex).into(), offset, spread: Spread::Round { is_reversed } }
    }

    pub(super) fn color(&self, letter: usize, letters: usize) -> Color {
        let count = self.colors.len();
        let (step, steps) = match self.spread {
            Spread::EndToEnd => (letter * (count - 1), (letters - 1).max(1)),
            Spread::Round { is_reversed: false } => (letter * count, letters),
            Spread::Round { is_reversed: true } => ((letters - 1 - letter) * count, letters),
        };
        let place = self.offset + step as f64 / steps as f64;
        let [from, to] = [0, 1].map(|next| self.colors[(place as usize + next) % count].rgb());
        let channel = |shift: u32| {
            let [from, to] = [from, to].map(|rgb| f64::from(rgb >> shift & 0xff));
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

    /// What only the client can spell out counts as one letter.
    fn paint(&mut self, run: &[Part], gradient: &Gradient) {
        let length = |part: &Part| part.object().map_or(part.shown().chars().count(), |_| 1);
        let letters = run.iter().map(length).sum();
        let mut colors = (0..letters).map(|letter| gradient.color(letter, letters));
        for part in run {
            let mut look = part.look.clone();
            look.change_extras(|extras| extras.gradient = None);
            if let Content::Object(_) = part.content {
                look.style.color = part.look.style.color.or(colors.next());
                self.parts.push(Part { content: part.content.clone(), look });
                continue;
            }
            for (letter, color) in part.shown().chars().zip(&mut colors) {
                look.style.color = part.look.style.color.or(Some(color));
                self.push_literal(letter.encode_utf8(&mut [0; 4]), &look);
            }
        }
    }
}
