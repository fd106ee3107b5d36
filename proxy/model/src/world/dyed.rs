//! The glass and concrete that are nearest to a colour.

use crate::{Block, Color, block};

#[derive(Clone, Copy)]
struct Dye {
    color: Color,
    glass: Block,
    concrete: Block,
}

macro_rules! dyes {
    ($($name:literal = $rgb:literal),* $(,)?) => {
        [$(Dye {
            color: Color::hex($rgb),
            glass: block!(concat!($name, "_stained_glass")),
            concrete: block!(concat!($name, "_concrete")),
        }),*]
    };
}

/// The greys and black are left out, so that what has a colour never looks as if it had none.
const DYES: [Dye; 13] = dyes! {
    "white" = 0xf9fffe, "orange" = 0xf9801d, "magenta" = 0xc74ebd, "light_blue" = 0x3ab3da,
    "yellow" = 0xfed83d, "lime" = 0x80c71f, "pink" = 0xf38baa, "cyan" = 0x169c9c,
    "purple" = 0x8932b8, "blue" = 0x3c44aa, "brown" = 0x835432, "green" = 0x5e7c16,
    "red" = 0xb02e26,
};

impl Color {
    /// The stained glass of the nearest hue. For a grey it is white.
    pub fn stained_glass(self) -> Block {
        Dye::nearest(self).glass
    }

    /// The concrete of the nearest hue. For a grey it is white.
    pub fn concrete(self) -> Block {
        Dye::nearest(self).concrete
    }
}

impl Dye {
    fn nearest(color: Color) -> Self {
        let distance = |dye: &Self| {
            let channels = tint(dye.color).into_iter().zip(tint(color));
            channels.map(|(ours, theirs)| (ours - theirs).pow(2)).sum::<i32>()
        };
        DYES.into_iter().min_by_key(distance).unwrap_or(DYES[0])
    }
}

/// Red, green and blue without the white that they share, so that a pale blue is still blue.
fn tint(color: Color) -> [i32; 3] {
    let [_, red, green, blue] = color.rgb().to_be_bytes();
    [red, green, blue].map(|channel| i32::from(channel - red.min(green).min(blue)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_keeps_its_hue() {
        let colors = [Color::hex(0x7ee8fa), Color::GREEN, Color::GOLD, Color::RED, Color::GRAY];
        let names = colors.map(|color| color.concrete().name().replace("_concrete", ""));
        assert_eq!(names, ["cyan", "lime", "yellow", "red", "white"]);
    }
}
