//! What each of MiniMessage's tags does.

use std::sync::Arc;

use uuid::Uuid;

use super::gradient::Gradient;
use super::look::{Hover, Look};
use super::object::{Kind, Object, is_identifier, profile};
use super::style::Decoration;
use super::tag::{Tag, Unobeyed};
use super::{ClickKind, Color, Text, TextExt, markup};
use crate::{ItemKind, UnknownName, did_you_mean};

const STYLES: &str = "color colour c shadow font insert hover click gradient rainbow transition";
const OBJECTS: &str = "key lang tr translate lang_or tr_or translate_or sprite head";
/// These are filled in by a server, from its world.
const NEEDING_A_WORLD: &str = "selector sel score nbt data";
const PLAIN: &str = "bold italic underlined strikethrough obfuscated newline reset";
/// Colours that people expect to have names.
const UNNAMED_COLORS: &str = "orange pink purple cyan magenta lime brown light_blue light_gray";

const USUAL_SHADOW_OPACITY: f64 = 0.25;
/// What the chat box holds.
const LONGEST_COMMAND: usize = 256;

type Made<T> = Result<T, Unobeyed>;

pub(super) enum Effect {
    Color(Color),
    Decoration(Decoration, bool),
    Gradient(Arc<Gradient>),
    Shadow(u32),
    Font(Arc<str>),
    Insertion(Arc<Text>),
    Hover(Arc<Hover>),
    Click(ClickKind, Arc<Text>),
    Object(Arc<Object>),
}

impl Effect {
    /// What is obeyed only in part is noted in `faults`.
    pub(super) fn new(Tag { name, args, .. }: &Tag, faults: &mut Vec<String>) -> Made<Self> {
        Ok(match (name.as_str(), args.as_slice()) {
            ("color" | "colour" | "c", [name]) => Self::Color(color(name)?),
            ("gradient", _) => Self::Gradient(Arc::new(gradient(args)?)),
            ("transition", _) => Self::Color(gradient(args)?.color(0, 1)),
            ("rainbow", [] | [_]) => Self::Gradient(Arc::new(rainbow(&args.concat())?)),
            ("shadow", [name, opacity @ ..]) => Self::Shadow(shadow(name, opacity.first())?),
            ("!shadow", []) => Self::Shadow(0),
            ("font", [_, ..]) => Self::Font(identifier(&args.join(":"))?.into()),
            ("insert", [_, ..]) => Self::Insertion(Arc::new(markup::slots(&args.join(":")))),
            ("hover", [action, values @ ..]) => {
                Self::Hover(Arc::new(hover(action, values, faults)?))
            }
            ("click", [action, value @ ..]) => click(action, &value.join(":"), faults)?,
            (_, [first, rest @ ..]) if is_object(name) && !first.is_empty() => {
                Self::Object(Arc::new(object(name, first, rest, faults)?))
            }
            _ => match (Color::from_name(name), decoration(name), args.as_slice()) {
                (Some(color), _, []) => Self::Color(color),
                (_, Some(decoration), []) => Self::Decoration(decoration, !name.starts_with('!')),
                (_, Some(decoration), [switch]) => Self::Decoration(decoration, flag(switch)?),
                _ => return Err(diagnose(name, args)),
            },
        })
    }

    pub(super) fn apply(&self, look: &mut Look) {
        match self {
            Self::Color(color) => look.style.color = Some(*color),
            Self::Decoration(decoration, is_on) => look.style.decorate(*decoration, *is_on),
            Self::Gradient(gradient) => {
                look.style.color = None;
                look.change_extras(|it| it.gradient = Some(Arc::clone(gradient)));
            }
            Self::Shadow(color) => look.change_extras(|it| it.shadow = Some(*color)),
            Self::Font(font) => look.change_extras(|it| it.font = Some(Arc::clone(font))),
            Self::Insertion(text) => look.change_extras(|it| it.insertion = Some(Arc::clone(text))),
            Self::Hover(hover) => look.change_extras(|it| it.hover = Some(Arc::clone(hover))),
            Self::Click(kind, value) => {
                look.change_extras(|it| it.click = Some((*kind, Arc::clone(value))));
            }
            Self::Object(_) => {}
        }
    }
}

pub(super) fn is_known(name: &str) -> bool {
    [STYLES, OBJECTS, NEEDING_A_WORLD].iter().any(|names| is_among(names, name))
}

pub(super) fn is_object(name: &str) -> bool {
    is_among(OBJECTS, name)
}

pub(super) fn decoration(name: &str) -> Option<Decoration> {
    name.strip_prefix('!').unwrap_or(name).parse().ok()
}

/// A lone word in brackets is text, as in `/pay <player>`, unless it is all but a tag.
fn diagnose(name: &str, args: &[String]) -> Unobeyed {
    let plain = || PLAIN.split(' ').chain(Color::names());
    let is_slip = |known: &str| known.len() > 4 && strsim::osa_distance(name, known) == 1;
    match name {
        "pride" => "there are no flags here; give its colours to `<gradient>`".into(),
        _ if name.starts_with('#') || is_among(UNNAMED_COLORS, name) => not_a_color(name),
        _ if args.is_empty() && !plain().chain(["rainbow", "gradient"]).any(is_slip) => {
            Unobeyed::Text
        }
        _ if is_among(NEEDING_A_WORLD, name) => {
            "only a server can fill it in; use a placeholder".into()
        }
        _ if is_known(name) || plain().any(|it| it == name) => "it takes other arguments".into(),
        _ => {
            let known = plain().chain(STYLES.split(' ')).chain(OBJECTS.split(' '));
            format!("there is no such tag{}", did_you_mean(name, known)).into()
        }
    }
}

fn gradient(args: &[String]) -> Made<Gradient> {
    let phase = args.last().and_then(|last| last.parse::<f64>().ok());
    if phase.is_some_and(|phase| !(-1.0..=1.0).contains(&phase)) {
        return Err("its phase is from -1 to 1".into());
    }
    let colors = args[..args.len() - usize::from(phase.is_some())].iter().map(|it| color(it));
    Ok(Gradient::new(colors.collect::<Made<_>>()?, phase.unwrap_or(0.0)))
}

fn rainbow(arg: &str) -> Made<Gradient> {
    let phase = match arg.strip_prefix('!').unwrap_or(arg) {
        "" => 0,
        phase => phase.parse().map_err(|_| "it takes a `!`, a whole number, or both")?,
    };
    Ok(Gradient::rainbow(arg.starts_with('!'), phase))
}

fn shadow(name: &str, opacity: Option<&String>) -> Made<u32> {
    if let Some(digits) = name.strip_prefix('#').filter(|digits| digits.len() == 8) {
        let rgba = u32::from_str_radix(digits, 16).map_err(|_| not_a_color(name))?;
        return Ok(rgba.rotate_right(8));
    }
    let opacity = opacity.map_or(Some(USUAL_SHADOW_OPACITY), |it| it.parse().ok());
    let opacity =
        opacity.filter(|it| (0.0..=1.0).contains(it)).ok_or("its opacity is from 0 to 1")?;
    Ok(((opacity * 255.0) as u32) << 24 | color(name)?.rgb())
}

fn hover(action: &str, values: &[String], faults: &mut Vec<String>) -> Made<Hover> {
    // Without quotes, a namespace is an argument of its own.
    let named = values.strip_prefix(&["minecraft".to_owned()]).unwrap_or(values);
    let unknown = |error: UnknownName| error.to_string();
    Ok(match (action.to_ascii_lowercase().as_str(), named) {
        ("show_text", _) => Hover::Text(markup::parse(&values.join(":"), faults)),
        ("show_item", [kind, rest @ ..]) => {
            let kind: ItemKind = kind.parse().map_err(unknown)?;
            let count = rest.first().map_or(Some(1), |count| count.parse().ok());
            let count = count.filter(|count| {
                (1..=99).contains(count) && kind != const { ItemKind::named("air") }
            });
            // One that the client could not decode would disconnect it.
            if rest.len() > 1 {
                let name = kind.name();
                faults
                    .push(format!("the `{name}` of a `show_item` is shown without its components"));
            }
            Hover::Item(kind, count.ok_or("it takes from 1 to 99 of an item other than air")?)
        }
        ("show_entity", [kind, id, name @ ..]) => {
            let id = Uuid::try_parse(id).map_err(|_| format!("`{id}` is not a UUID"))?;
            Hover::Entity(
                kind.parse().map_err(unknown)?,
                id,
                markup::parse(&name.join(":"), faults),
            )
        }
        _ => return Err("it takes show_text:TEXT, show_item:ITEM or show_entity:KIND:UUID".into()),
    })
}

fn click(action: &str, value: &str, faults: &mut Vec<String>) -> Made<Effect> {
    let kind: ClickKind = action
        .parse()
        .map_err(|_| "it takes run_command, suggest_command, open_url or copy_to_clipboard")?;
    let value = match kind {
        ClickKind::OpenUrl if !value.contains("://") => &format!("https://{}", value.trim()),
        _ => value,
    };
    let begins = |scheme| value.trim().to_ascii_lowercase().starts_with(scheme);
    let is_untypable = value.contains(|c: char| c == '§' || c.is_control())
        || value.encode_utf16().count() > LONGEST_COMMAND;
    let refusal = match kind {
        ClickKind::OpenUrl if !begins("http://") && !begins("https://") => {
            Some("clients open only http and https")
        }
        ClickKind::RunCommand | ClickKind::SuggestCommand if is_untypable => {
            Some("a command has up to 256 characters, and no § or line break")
        }
        _ => None,
    };
    faults.extend(refusal.map(|cause| format!("the click `{action}` is left out: {cause}")));

    let slots = markup::slots(value);
    if matches!(kind, ClickKind::SuggestCommand | ClickKind::CopyToClipboard) {
        return Ok(Effect::Click(kind, Arc::new(slots)));
    }
    // An address's escapes, as in `%C3%B1`, only look like placeholders.
    if !slots.variables().is_empty() || slots.placeholders().iter().any(|it| it.contains('_')) {
        faults.push(format!(
            "nothing is filled in within `{action}`, where a player's words could act for another; \
             use `suggest_command`"
        ));
    }
    Ok(Effect::Click(kind, Arc::new(Text::of(super::Content::Literal(value.to_owned())))))
}

fn object(name: &str, first: &str, rest: &[String], faults: &mut Vec<String>) -> Made<Object> {
    let mut texts =
        |sources: &[String]| sources.iter().map(|it| markup::parse(it, faults)).collect();
    let (key, none) = (first.to_owned(), Vec::new());
    let (kind, args) = match (name, rest) {
        ("key", []) => (Kind::Keybind(key), none),
        ("lang" | "tr" | "translate", _) => {
            (Kind::Translation { key, fallback: None }, texts(rest))
        }
        ("lang_or" | "tr_or" | "translate_or", [fallback, values @ ..]) => {
            (Kind::Translation { key, fallback: Some(fallback.clone()) }, texts(values))
        }
        ("sprite", []) => (Kind::Sprite { atlas: None, sprite: identifier(first)? }, none),
        ("sprite", [sprite]) => {
            (Kind::Sprite { atlas: Some(identifier(first)?), sprite: identifier(sprite)? }, none)
        }
        ("head", [] | [_]) => {
            let who = markup::slots(first.trim());
            if who.is_literal() && profile(first.trim()).is_none() {
                return Err(format!("`{first}` is not a name, a UUID or a skin's path").into());
            }
            (Kind::Head { has_hat: rest.first().map_or(Ok(true), |it| flag(it))? }, vec![who])
        }
        _ => return Err("it takes other arguments; one with a `:` in it goes in quotes".into()),
    };
    Ok(Object { kind, args })
}

fn color(name: &str) -> Made<Color> {
    Color::from_name(name).ok_or_else(|| not_a_color(name))
}

fn not_a_color(name: &str) -> Unobeyed {
    format!("`{name}` is not one of the game's colours, or one like #ff8800").into()
}

fn identifier(text: &str) -> Made<String> {
    let id = Some(text.to_ascii_lowercase()).filter(|id| is_identifier(id));
    id.ok_or_else(|| format!("`{text}` is not an id, which has only a-z, 0-9 and `_ - . /`").into())
}

fn flag(text: &str) -> Made<bool> {
    text.to_ascii_lowercase().parse().map_err(|_| format!("`{text}` is not true or false").into())
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}
