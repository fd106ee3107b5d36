//! Variables, arguments and inputs share their keys, and each has a use for only some.

use vestibule_api::{Located, RconTemplate};

use super::{Checker, Site};
use crate::format::{Field, Type};
use crate::formula::shown;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Variable,
    Argument,
    Input,
}

impl<'a> Checker<'a> {
    /// Returns the site at which they have values.
    pub(super) fn fields(
        &mut self,
        site: &Site<'a>,
        fields: &[Located<Field>],
        role: Role,
    ) -> Site<'a> {
        let mut inner = site.clone();
        for (index, field) in fields.iter().enumerate() {
            self.field(site, field, role);
            let earlier = &fields[..index];
            // To the client, `-` and `_` are the same in an input's name.
            let is_alike =
                |it: &Located<Field>| it.name().replace('-', "_") == field.name().replace('-', "_");
            if earlier.iter().any(is_alike) {
                self.fault(site, field, format!("two are called `{}`", field.name()));
            }
            if let Some(last) = earlier.last().filter(|_| role == Role::Argument) {
                if last.kind == Type::Text {
                    self.fault(site, last, "a `text` takes the rest of the line, so it comes last");
                } else if last.default.is_some() && field.default.is_none() {
                    self.fault(site, field, "after an argument with a `default`, each needs one");
                }
            }
            inner = inner.with(field.name(), field.kind.into());
        }
        inner
    }

    pub(super) fn field(&mut self, site: &Site<'a>, field: &Located<Field>, role: Role) {
        self.words(site, field.label.iter().chain(&field.labels));
        if let Some(cause) = first_fault(field, role) {
            self.fault(site, field, cause);
        }
    }
}

fn first_fault(field: &Field, role: Role) -> Option<&'static str> {
    let Field { kind, name, default, min, max, max_length, options, label, labels, step } = field;
    let is_number = matches!(kind, Type::Integer | Type::Decimal);
    let (is_input, is_choice) = (role == Role::Input, *kind == Type::Choice);
    let is_slider = is_input && is_number && max.is_some();
    let has_fraction = [min, max, step].into_iter().flatten().any(|it| it.fract() != 0.0);
    let fits = |value| field.fit(value).is_some_and(|fitted| shown(&fitted) == shown(value));
    let rules = [
        (
            role == Role::Variable && name.is_some(),
            "a variable's name is its key: leave `name` out",
        ),
        (role != Role::Variable && name.is_none(), "this needs a `name`"),
        (role != Role::Argument && *kind == Type::Player, "only an argument can be a `player`"),
        (!is_number && (min.is_some() || max.is_some()), "`min` and `max` go only with numbers"),
        (field.range().is_empty(), "`min`, which is 0 unless given, is above `max`"),
        (*kind == Type::Integer && has_fraction, "an `integer` has whole numbers for its bounds"),
        (
            !matches!(kind, Type::Word | Type::Text) && max_length.is_some(),
            "`max-length` goes only with `word` and `text`",
        ),
        (is_choice == options.is_empty(), "a `choice` has `options`, and no other type does"),
        (
            !options.iter().all(|it| RconTemplate::is_word(it)),
            "an option is one word: letters, digits and `_ - . :`",
        ),
        (!is_input && (label.is_some() || !labels.is_empty()), "only a dialog's input has labels"),
        (
            !labels.is_empty() && labels.len() != options.len(),
            "`labels` has one text for each of `options`",
        ),
        (!is_slider && step.is_some(), "`step` goes only with a slider: an input with a `max`"),
        (step.is_some_and(|step| *step <= 0.0), "`step` is above zero"),
        (is_slider && default.is_some(), "a slider starts at its `min`, and has no `default`"),
        (
            default.as_ref().is_some_and(|it| !fits(&it.0)),
            "`default` is not of this type, or not within its bounds",
        ),
    ];
    rules.into_iter().find_map(|(is_broken, cause)| is_broken.then_some(cause))
}
