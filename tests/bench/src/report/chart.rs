//! A group of bars for each figure that compares proxies. Each group has a scale of its own.

use super::{Figure, rounded};
use crate::proxies::Kind;

const WIDTH: usize = 720;
const MARGIN: usize = 20;
const BAR_START: usize = 100;
const LONGEST_BAR: f64 = 480.0;
const LINE: usize = 22;

pub(super) fn draw(figures: &[Figure]) -> String {
    let (mut shapes, mut y) = (String::new(), MARGIN / 2);
    for Figure { measure, unit, values, .. } in figures.iter().filter(|it| it.values.len() > 1) {
        y += LINE;
        shapes += &format!("<text x='{MARGIN}' y='{y}' font-weight='bold'>{measure}</text>\n");
        let largest = values.values().copied().fold(f64::MIN_POSITIVE, f64::max);
        for (&kind, &value) in values {
            y += LINE;
            let length = (value / largest * LONGEST_BAR).max(1.0) as usize;
            let colour = if kind == Kind::Vestibule { "#7c4dff" } else { "#b0b7c3" };
            let (name, top, end, value) =
                (kind.name(), y - 13, BAR_START + length + 6, rounded(value));
            shapes += &format!(
                "<text x='{MARGIN}' y='{y}'>{name}</text>\
                 <rect x='{BAR_START}' y='{top}' width='{length}' height='16' fill='{colour}'/>\
                 <text x='{end}' y='{y}'>{value} {unit}</text>\n"
            );
        }
        y += LINE / 2;
    }
    let height = y + MARGIN / 2;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         font-family='sans-serif' font-size='13' fill='#1f2328'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{shapes}</svg>\n"
    )
}
