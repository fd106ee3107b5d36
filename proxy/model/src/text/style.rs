use std::str::FromStr;

use serde::Deserialize;

/// A colour. Config files write it as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Color(u32);

#[expect(missing_docs, reason = "these are the sixteen chat colours, by their usual names")]
impl Color {
    pub const BLACK: Self = Self(0x000000);
    pub const DARK_BLUE: Self = Self(0x0000aa);
    pub const DARK_GREEN: Self = Self(0x00aa00);
    pub const DARK_AQUA: Self = Self(0x00aaaa);
    pub const DARK_RED: Self = Self(0xaa0000);
    pub const DARK_PURPLE: Self = Self(0xaa00aa);
    pub const GOLD: Self = Self(0xffaa00);
    pub const GRAY: Self = Self(0xaaaaaa);
    pub const DARK_GRAY: Self = Self(0x555555);
    pub const BLUE: Self = Self(0x5555ff);
    pub const GREEN: Self = Self(0x55ff55);
    pub const AQUA: Self = Self(0x55ffff);
    pub const RED: Self = Self(0xff5555);
    pub const LIGHT_PURPLE: Self = Self(0xff55ff);
    pub const YELLOW: Self = Self(0xffff55);
    pub const WHITE: Self = Self(0xffffff);
}

impl Color {
    /// The colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self(rgb & 0xff_ffff)
    }

    /// This colour as `0xrrggbb`.
    pub const fn rgb(self) -> u32 {
        self.0
    }

    /// The colour of `&0` to `&f`.
    pub fn from_code(code: char) -> Option<Self> {
        code.to_digit(16).map(|digit| NAMED[digit as usize].1)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// The colour of `gold` or `#7ee8fa`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("grey", "gray");
        let named = NAMED.iter().find(|(known, _)| *known == name);
        named.map(|(_, color)| *color).or_else(|| name.parse().ok())
    }
}

/// In the order of their codes.
const NAMED: [(&str, Color); 16] = [
    ("black", Color::BLACK),
    ("dark_blue", Color::DARK_BLUE),
    ("dark_green", Color::DARK_GREEN),
    ("dark_aqua", Color::DARK_AQUA),
    ("dark_red", Color::DARK_RED),
    ("dark_purple", Color::DARK_PURPLE),
    ("gold", Color::GOLD),
    ("gray", Color::GRAY),
    ("dark_gray", Color::DARK_GRAY),
    ("blue", Color::BLUE),
    ("green", Color::GREEN),
    ("aqua", Color::AQUA),
    ("red", Color::RED),
    ("light_purple", Color::LIGHT_PURPLE),
    ("yellow", Color::YELLOW),
    ("white", Color::WHITE),
];

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a colour; write one like \"#7ee8fa\""))
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The colour and decorations of a [span](super::Text::spans).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Style {
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
    pub strikethrough: bool,
    pub obfuscated: bool,
    /// A bit for each [`Decoration`] that is not taken from the text around it.
    pub(super) negated: u8,
}

/// Each is parsed from any of its names as a tag.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
pub(super) enum Decoration {
    #[strum(serialize = "bold", serialize = "b")]
    Bold = 1,
    #[strum(serialize = "italic", serialize = "i", serialize = "em")]
    Italic = 2,
    #[strum(serialize = "underlined", serialize = "u")]
    Underlined = 4,
    #[strum(serialize = "strikethrough", serialize = "st")]
    Strikethrough = 8,
    #[strum(serialize = "obfuscated", serialize = "obf")]
    Obfuscated = 16,
}

impl Style {
    /// This style, where it stands within text of the `outer` style.
    pub(super) fn inside(self, outer: Self) -> Self {
        let takes = |decoration| self.negated & decoration as u8 == 0;
        Self {
            color: self.color.or(outer.color),
            bold: self.bold || outer.bold && takes(Decoration::Bold),
            italic: self.italic || outer.italic && takes(Decoration::Italic),
            underlined: self.underlined || outer.underlined && takes(Decoration::Underlined),
            strikethrough: self.strikethrough
                || outer.strikethrough && takes(Decoration::Strikethrough),
            obfuscated: self.obfuscated || outer.obfuscated && takes(Decoration::Obfuscated),
            negated: self.negated | outer.negated,
        }
    }

    /// Those that are on, by their names in a component and in a tag.
    pub fn decorations(self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("bold", self.bold),
            ("italic", self.italic),
            ("underlined", self.underlined),
            ("strikethrough", self.strikethrough),
            ("obfuscated", self.obfuscated),
        ];
        all.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))
    }

    pub(super) fn decorate(&mut self, decoration: Decoration, is_on: bool) {
        let flag = match decoration {
            Decoration::Bold => &mut self.bold,
            Decoration::Italic => &mut self.italic,
            Decoration::Underlined => &mut self.underlined,
            Decoration::Strikethrough => &mut self.strikethrough,
            Decoration::Obfuscated => &mut self.obfuscated,
        };
        *flag = is_on;
        if !is_on {
            self.negated |= decoration as u8;
        }
    }
}
