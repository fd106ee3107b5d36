//! Keeping what a muted player types from reaching anyone else. All else works for them as ever.

use vestibule_api::{Player, Text, Value};

use crate::format::{Deed, Formulas, Words};
use crate::formula::Facts;
use crate::scope::{Frame, Situation};

/// Refuses a step that would pass such words on. With no `reader`, it is shown to everyone.
pub(crate) fn check(
    situation: &Situation,
    frame: &Frame,
    deed: &Deed,
    reader: Option<&Player>,
) -> Result<(), Text> {
    let scope = situation.scope(frame);
    let in_words =
        |words: &Words| Vec::from_iter(words.names.iter().filter_map(|it| scope.value(it)));
    let in_formulas = |formulas: &Formulas| {
        Vec::from_iter(formulas.values().filter_map(|it| it.value(&scope).ok()))
    };
    for (speaker, typed) in &frame.typed {
        let is_private = reader == Some(speaker);
        let passed_on = match deed {
            // There is no telling who will read what these are given.
            Deed::Rcon { command, .. } => {
                command.slots().filter_map(|it| scope.value(it)).collect()
            }
            Deed::Set(values) => in_formulas(values),
            Deed::Run(name, with) if situation.library.action(&frame.script, name).is_none() => {
                in_formulas(with)
            }
            _ if is_private => continue,
            Deed::Message(words) | Deed::ActionBar(words) | Deed::Kick(words) => in_words(words),
            Deed::Title(title, subtitle) => {
                subtitle.iter().chain([title]).flat_map(|words| in_words(words)).collect()
            }
            Deed::Dialog(_) | Deed::Menu(_) => frame.values.values().cloned().collect(),
            _ => continue,
        };
        if passed_on.contains(&Value::from(typed.as_str())) {
            speaker.require_unmuted()?;
        }
    }
    Ok(())
}
