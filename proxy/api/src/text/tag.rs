//! MiniMessage's tags.

use std::sync::Arc;

use super::gradient::Gradient;
use super::look::Look;
use super::style::Decoration;
use super::{ClickKind, Color, Text};

pub(super) enum Tag {
    Open(Effect),
    /// With the [name](Effect::answers_to) of what it closes.
    Close(String),
    Reset,
    Newline,
}

pub(super) enum Effect {
    Color(Color),
    Decoration(Decoration, bool),
    Gradient(Arc<Gradient>),
    Hover(Arc<Text>),
    Click(ClickKind, Arc<str>),
}

impl Tag {
    /// Reads what follows a `<`, up to and with the `>`.
    pub(super) fn read(source: &str) -> Option<(Self, &str)> {
        let end = source.find(|c: char| !c.is_ascii_alphanumeric() && !"/!#_".contains(c))?;
        let (name, mut rest) = (source[..end].to_ascii_lowercase(), &source[end..]);
        let mut args = Vec::new();
        while let Some(after) = rest.strip_prefix(':') {
            let (arg, after) = argument(after)?;
            args.push(arg);
            rest = after;
        }
        let rest = rest.strip_prefix('>').or_else(|| rest.strip_prefix("/>"))?;
        let tag = match (name.trim_end_matches('/'), name.strip_prefix('/')) {
            (_, Some(closed)) => Self::Close(closed.to_owned()),
            ("reset", _) if args.is_empty() => Self::Reset,
            ("newline" | "br", _) if args.is_empty() => Self::Newline,
            (name, _) => Self::Open(Effect::new(name, &args)?),
        };
        Some((tag, rest))
    }
}

impl Effect {
    fn new(name: &str, args: &[String]) -> Option<Self> {
        let gradient = |colors| Self::Gradient(Arc::new(Gradient(colors)));
        Some(match (name, args) {
            ("color" | "colour" | "c", [color]) => Self::Color(Color::from_tag(color)?),
            ("gradient", []) => gradient(vec![Color::WHITE, Color::BLACK]),
            ("gradient", [_, ..]) => {
                gradient(args.iter().map(|arg| Color::from_tag(arg)).collect::<Option<_>>()?)
            }
            ("rainbow", []) => gradient(Gradient::RAINBOW.map(Color::hex).into()),
            ("hover", [action, text @ ..]) if action.eq_ignore_ascii_case("show_text") => {
                Self::Hover(Arc::new(Text::markup(&text.join(":"))))
            }
            // Its value is never filled in, so nothing that a player wrote can become a command.
            ("click", [action, value @ ..]) => {
                Self::Click(click_kind(action)?, value.join(":").into())
            }
            (_, []) => match Color::from_tag(name) {
                Some(color) => Self::Color(color),
                None => Self::Decoration(decoration(name)?, !name.starts_with('!')),
            },
            (_, [switch]) => Self::Decoration(decoration(name)?, switch.parse().ok()?),
            _ => return None,
        })
    }

    /// Whether `</name>` closes it.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        match self {
            Self::Color(color) => {
                matches!(name, "color" | "colour" | "c") || Color::from_tag(name) == Some(*color)
            }
            Self::Decoration(own, _) => decoration(name) == Some(*own),
            Self::Gradient(_) => matches!(name, "gradient" | "rainbow"),
            Self::Hover(_) => name == "hover",
            Self::Click(..) => name == "click",
        }
    }

    pub(super) fn apply(&self, look: &mut Look) {
        match self {
            Self::Color(color) => look.style.color = Some(*color),
            Self::Decoration(decoration, is_on) => look.style.decorate(*decoration, *is_on),
            Self::Gradient(gradient) => {
                look.style.color = None;
                look.change_extras(|extras| extras.gradient = Some(Arc::clone(gradient)));
            }
            Self::Hover(text) => look.change_extras(|extras| extras.hover = Some(Arc::clone(text))),
            Self::Click(kind, value) => {
                look.change_extras(|extras| extras.click = Some((*kind, Arc::clone(value))));
            }
        }
    }
}

/// In quotes, a backslash escapes the quote and itself.
fn argument(source: &str) -> Option<(String, &str)> {
    let Some(quote) = source.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        let (bare, rest) = source.split_at(source.find([':', '>', '<'])?);
        return Some((bare.to_owned(), rest));
    };
    let (mut value, mut chars) = (String::new(), source[1..].chars());
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with([quote, '\\']) => value.extend(chars.next()),
            // An apostrophe within a word does not end it.
            c if c == quote && chars.as_str().starts_with([':', '>']) => {
                return Some((value, chars.as_str()));
            }
            c => value.push(c),
        }
    }
}

fn decoration(name: &str) -> Option<Decoration> {
    Some(match name.strip_prefix('!').unwrap_or(name) {
        "bold" | "b" => Decoration::Bold,
        "italic" | "i" | "em" => Decoration::Italic,
        "underlined" | "u" => Decoration::Underlined,
        "strikethrough" | "st" => Decoration::Strikethrough,
        "obfuscated" | "obf" => Decoration::Obfuscated,
        _ => return None,
    })
}

fn click_kind(action: &str) -> Option<ClickKind> {
    Some(match action.to_ascii_lowercase().as_str() {
        "run_command" => ClickKind::RunCommand,
        "suggest_command" => ClickKind::SuggestCommand,
        "open_url" => ClickKind::OpenUrl,
        "copy_to_clipboard" => ClickKind::CopyToClipboard,
        _ => return None,
    })
}
