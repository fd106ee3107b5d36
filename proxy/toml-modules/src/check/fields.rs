//! Variables, arguments and inputs share their keys, and each has a use for only some.

use vestibule_api::{Located, RconTemplate};

use super::Site;
use crate::format::{Field, Type};
use crate::formula::to_plain;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Variable,
    Argument,
    Input,
}

impl Site<'_> {
    /// Returns the site at which these fields have values.
    pub(super) fn fields(&self, fields: &[Located<Field>], role: Role) -> Self {
        let mut inner = self.clone();
        for (index, field) in fields.iter().enumerate() {
            self.field(field, role);
            let earlier = &fields[..index];
            // To the client, `-` and `_` are the same in an input's name.
            let name = field.name().replace('-', "_");
            if earlier.iter().any(|it| it.name().replace('-', "_") == name) {
                self.fault(field, format!("two are called `{}`", field.name()));
            }
            if let Some(last) = earlier.last().filter(|_| role == Role::Argument) {
                if last.kind == Type::Text {
                    self.fault(last, "a `text` takes the rest of the line, so it comes last");
                } else if last.default.is_some() && field.default.is_none() {
                    self.fault(field, "after an argument with a `default`, each needs one");
                }
            }
            inner = inner.with(field.name(), field.kind.into());
        }
        inner
    }

    pub(super) fn field(&self, field: &Located<Field>, role: Role) {
        self.texts(field.label.iter().chain(&field.labels));
        if let Some(cause) = first_fault(field, role) {
            self.fault(field, cause);
        }
    }
}

fn first_fault(field: &Field, role: Role) -> Option<&'static str> {
    let Field { kind, name, default, min, max, max_length, options, label, labels, step } = field;
    let is_number = matches!(kind, Type::Integer | Type::Decimal);
    let (is_variable, is_input) = (role == Role::Variable, role == Role::Input);
    let (is_typed, is_choice) = (matches!(kind, Type::Word | Type::Text), *kind == Type::Choice);
    let is_slider = is_input && is_number && max.is_some();
    let has_fraction = [min, max, step].into_iter().flatten().any(|it| it.fract() != 0.0);
    let fits = |value| field.fit(value).is_some_and(|fitted| to_plain(&fitted) == to_plain(value));
    let default_fits = default.as_ref().is_none_or(|it| fits(&it.0));
    let options_are_words = options.iter().all(|it| RconTemplate::is_word(it));
    let rules = [
        (is_variable && name.is_some(), "a variable's name is its key: leave `name` out"),
        (!is_variable && name.is_none(), "this needs a `name`"),
        (role != Role::Argument && *kind == Type::Player, "only an argument can be a `player`"),
        (!is_number && (min.is_some() || max.is_some()), "`min` and `max` go only with numbers"),
        (field.range().is_empty(), "`min`, which is 0 unless given, is above `max`"),
        (*kind == Type::Integer && has_fraction, "an `integer` has whole numbers for its bounds"),
        (!is_typed && max_length.is_some(), "`max-length` goes only with `word` and `text`"),
        (is_choice == options.is_empty(), "a `choice` has `options`, and no other type does"),
        (!options_are_words, "an option is one word: letters, digits and `_ - . :`"),
        (!is_input && (label.is_some() || !labels.is_empty()), "only a dialog's input has labels"),
        (
            ![0, options.len()].contains(&labels.len()),
            "`labels` has one text for each of `options`",
        ),
        (!is_slider && step.is_some(), "`step` goes only with a slider: an input with a `max`"),
        (step.is_some_and(|step| *step <= 0.0), "`step` is above zero"),
        (is_slider && default.is_some(), "a slider starts at its `min`, and has no `default`"),
        (!default_fits, "`default` is not of this type, or not within its bounds"),
    ];
    rules.into_iter().find_map(|(is_broken, cause)| is_broken.then_some(cause))
}
