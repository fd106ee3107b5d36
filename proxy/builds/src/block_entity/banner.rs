use vestibule_model::{BannerLayer, Dye};

use crate::nbt::{Compound, Fields};

/// A client draws no more.
const MAX_LAYERS: usize = 16;

/// Each pattern's name, and its code from before 1.20.5. The last two came later.
const PATTERNS: [(&str, &str); 43] = [
    ("base", "b"),
    ("border", "bo"),
    ("bricks", "bri"),
    ("circle", "mc"),
    ("creeper", "cre"),
    ("cross", "cr"),
    ("curly_border", "cbo"),
    ("diagonal_left", "ld"),
    ("diagonal_right", "rud"),
    ("diagonal_up_left", "lud"),
    ("diagonal_up_right", "rd"),
    ("flower", "flo"),
    ("globe", "glb"),
    ("gradient", "gra"),
    ("gradient_up", "gru"),
    ("half_horizontal", "hh"),
    ("half_horizontal_bottom", "hhb"),
    ("half_vertical", "vh"),
    ("half_vertical_right", "vhr"),
    ("mojang", "moj"),
    ("piglin", "pig"),
    ("rhombus", "mr"),
    ("skull", "sku"),
    ("small_stripes", "ss"),
    ("square_bottom_left", "bl"),
    ("square_bottom_right", "br"),
    ("square_top_left", "tl"),
    ("square_top_right", "tr"),
    ("straight_cross", "sc"),
    ("stripe_bottom", "bs"),
    ("stripe_center", "cs"),
    ("stripe_downleft", "dls"),
    ("stripe_downright", "drs"),
    ("stripe_left", "ls"),
    ("stripe_middle", "ms"),
    ("stripe_right", "rs"),
    ("stripe_top", "ts"),
    ("triangle_bottom", "bt"),
    ("triangle_top", "tt"),
    ("triangles_bottom", "bts"),
    ("triangles_top", "tts"),
    ("flow", "flw"),
    ("guster", "gus"),
];

pub(super) fn read(data: Compound<'_>) -> Option<Vec<BannerLayer>> {
    let saved = data.compounds("patterns").chain(data.compounds("Patterns"));
    let layers = Vec::from_iter(saved.filter_map(layer).take(MAX_LAYERS));
    (!layers.is_empty()).then_some(layers)
}

/// `None` for a data pack's pattern, which no client of ours has.
fn layer(saved: Compound<'_>) -> Option<BannerLayer> {
    let inline = || saved.compound("pattern")?.text("asset_id");
    let id = saved.text("pattern").or_else(|| saved.text("Pattern")).or_else(inline)?;
    let id = id.trim_matches('"').trim_start_matches("minecraft:");
    let (pattern, _) = PATTERNS.into_iter().find(|(name, code)| *name == id || *code == id)?;
    let color = match saved.text("color") {
        Some(name) => Dye::named(name.trim_matches('"'))?,
        None => Dye::numbered(saved.number("Color")?)?,
    };
    Some(BannerLayer { pattern, color })
}
