//! Finds values that are valid but probably mistakes. They are only warnings, so that a folder
//! that works keeps starting.

use std::collections::{BTreeSet, HashMap};

use vestibule_model::{Text, TextExt, did_you_mean};

use crate::document::folded;
use crate::excerpt::may_be_secret;
use crate::tree::{Node, Value};
use crate::{ConfigError, Origin};

/// Which strings of a file are texts, and what may be filled into them.
#[derive(Clone, Copy)]
pub enum Texts<'a> {
    /// No string is a text.
    None,
    /// Only the string under this key. It has no reader to fill placeholders in for.
    Unread(&'a str),
    /// Any string may be a text, with these placeholders.
    Any(&'a BTreeSet<String>),
    /// Every string is a text, with these placeholders and the `{variables}` of its default.
    Locale(&'a BTreeSet<String>),
    /// Any string may be a text, and its module checks the names in them.
    Checked,
}

pub(crate) fn lint(origin: &Origin, texts: Texts<'_>) -> Vec<ConfigError> {
    // Syntax errors are reported when the file is read.
    let [Ok(own), Ok(default)] = origin.texts.each_ref().map(|text| Node::parse(text, 0)) else {
        return Vec::new();
    };
    let mut defaults = HashMap::new();
    default.walk("", &mut |path, _, node| _ = defaults.insert(folded(path), node));
    let mut warnings = Vec::new();
    own.walk("", &mut |path, _, node| {
        let path = folded(path);
        let default = defaults.get(&path).copied();
        let (place, causes) = match &node.value {
            Value::Text(text) if default.is_none_or(|it| it.text() != text) => {
                let mut causes = markup_faults(&path, text, default.map(Node::text), texts);
                causes.extend(backslash_fault(&path, text));
                (node, causes)
            }
            Value::List(items) if is_in_sections(items, &origin.texts[0]) => (
                &items[0],
                default
                    .and_then(|it| replaced_list_warning(&path, items, it))
                    .into_iter()
                    .collect(),
            ),
            _ => return,
        };
        let at = |cause: String| origin.fault_at(Some(place.span.clone()), &cause);
        warnings.extend(causes.into_iter().map(at));
    });
    warnings.sort_by_key(ConfigError::line_number);
    warnings
}

fn markup_faults(path: &str, source: &str, default: Option<&str>, texts: Texts<'_>) -> Vec<String> {
    let placeholders = match texts {
        Texts::Unread(key) if key == path => &BTreeSet::new(),
        Texts::None | Texts::Unread(_) => return Vec::new(),
        // A warning would quote part of the secret.
        Texts::Any(_) | Texts::Checked if may_be_secret(path) => return Vec::new(),
        Texts::Checked => return Text::checked_markup(source).1,
        Texts::Any(known) | Texts::Locale(known) => known,
    };
    let (text, mut faults) = Text::checked_markup(source);
    faults.extend(text.placeholders().into_iter().filter(|it| !placeholders.contains(*it)).map(
        |name| match texts {
            Texts::Unread(_) => {
                format!("`%{name}%` is shown as it stands: there is no player here")
            }
            _ => format!("there is no placeholder `{name}`{}", did_you_mean(name, placeholders)),
        },
    ));
    if let (Texts::Locale(_), Some(default)) = (texts, default.map(Text::markup)) {
        let known = default.variables();
        let unknown =
            |name: &&str| format!("this text has no `{{{name}}}`{}", did_you_mean(name, &known));
        faults.extend(text.variables().difference(&known).map(unknown));
    }
    faults
}

/// Between double quotes, the `\b` and `\n` of `D:\backups\new` are a backspace and a line break.
fn backslash_fault(path: &str, text: &str) -> Option<String> {
    let is_path = ["folder", "file", "path", "dir"].iter().any(|name| path.ends_with(name));
    let is_stray = |c: char| c.is_control() && (is_path || !matches!(c, '\n' | '\t'));
    let has_drive =
        matches!(text.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
    if text.contains(is_stray) {
        Some(
            "a backslash here makes a control character; write \\\\, or use 'single quotes'".into(),
        )
    } else {
        (is_path && has_drive && !cfg!(windows)).then(|| {
            "this path is for Windows; here it names something in the proxy's folder".into()
        })
    }
}

/// Whether a list is written as `[[name]]` sections, each of which reads like an addition.
fn is_in_sections(items: &[Node], text: &str) -> bool {
    let first = items.first().filter(|item| matches!(item.value, Value::Table(_)));
    first.and_then(|item| text.get(item.span.start..)).is_some_and(|it| it.starts_with("[["))
}

/// Warns only if most default entries are gone, since removing a few is usually deliberate.
fn replaced_list_warning(path: &str, own: &[Node], default: &Node) -> Option<String> {
    let Value::List(default) = &default.value else { return None };
    let id = |item: &Node| Some(item.child(item.index_of("id")?)?.1.text().to_owned());
    let kept = BTreeSet::from_iter(own.iter().filter_map(id));
    let lost = match default.iter().map(id).collect::<Option<Vec<_>>>() {
        Some(ids) => ids.iter().filter(|id| !kept.contains(*id)).count(),
        None => default.len().saturating_sub(own.len()),
    };
    (lost * 2 > default.len()).then(|| {
        format!(
            "`[[{path}]]` replaces the whole default list, and so removes {lost} of its entries; \
             copy in those that you want, or write `{path} = [{{ … }}]` to have only these"
        )
    })
}
