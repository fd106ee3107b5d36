//! Numbers as each language writes them.

use vestibule_api::{Text, tr};

pub(crate) fn whole(number: u64) -> Text {
    match (number / 1000, number % 1000) {
        (0, units) => units.into(),
        (rest, units) => whole(rest) + tr!("pickaxe.number.thousands") + format!("{units:03}"),
    }
}

/// With no zeros at the end, and fewer decimals the larger it is.
pub(crate) fn decimal(number: f64) -> Text {
    let places = match number {
        ..1.0 => 3,
        ..10.0 => 2,
        _ => 1,
    };
    let scale = 10u64.pow(places);
    let scaled = (number * scale as f64).round() as u64;
    let decimals = format!("{:01$}", scaled % scale, places as usize);
    match decimals.trim_end_matches('0') {
        "" => whole(scaled / scale),
        decimals => whole(scaled / scale) + tr!("pickaxe.number.point") + decimals,
    }
}
