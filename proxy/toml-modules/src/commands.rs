//! An owner's commands, and what players give to them and to dialogs.

use std::sync::Arc;

use vestibule_api::{
    Argument, Call, Command, Context, Located, Outcome, Permission, Player, RconTemplate, Setup,
    Text, Value, tr,
};

use crate::TomlModules;
use crate::deal::Cause;
use crate::format::{Field, Name, Type};
use crate::formula::shown;
use crate::library::Script;
use crate::plan::EVERYONE;
use crate::scope::{Frame, cooldown_key};

/// What a command with `for` calls whoever gave it.
pub(crate) const SENDER: &str = "sender";

pub(crate) fn declare(setup: &mut Setup<'_, TomlModules>, script: &Arc<Script>) {
    let by_default = setup.offers().default_permissions;
    for (name, written) in &script.commands {
        // It may end wherever all the arguments that follow have defaults.
        let ending = |word: Command<TomlModules>, following: &[Located<Field>]| {
            if following.iter().any(|argument| argument.default.is_none()) {
                return word;
            }
            let (script, name) = (Arc::clone(script), name.clone());
            word.run(move |modules, cx, call| modules.command(cx, &script, &name, &call))
        };
        let arguments = &written.arguments;
        let chain = arguments.iter().enumerate().rfold(None, |next, (index, field)| {
            let word =
                ending(Command::argument(field.name(), argument(field)), &arguments[index + 1..]);
            Some(next.into_iter().fold(word, Command::then))
        });
        let mut root = chain.into_iter().fold(ending(Command::new(name), arguments), Command::then);
        root = written.aliases.iter().fold(root, |root, alias| root.alias(alias));
        // One that acts on any player would let each of them reward themselves.
        let own_node = written.subject.as_ref().map(|_| script.qualify(name));
        let node = written.permission.as_ref().map(|node| node.0.clone()).or(own_node);
        if let Some(node) = node.filter(|node| node != EVERYONE) {
            root = root.requires(Permission::named(&node, by_default.contains(&node)));
        }
        let script = Arc::clone(script);
        setup.command(root.when(move |player| script.serves(player)));
    }
}

fn argument(field: &Field) -> Argument {
    let range = field.range();
    match field.kind {
        Type::Integer => Argument::integer(*range.start() as i64..=*range.end() as i64),
        Type::Decimal => Argument::decimal(range),
        Type::Flag => Argument::one_of(["true", "false"]),
        Type::Word => Argument::word().even_if_muted(),
        Type::Text => Argument::rest().even_if_muted(),
        Type::Choice => Argument::one_of(&field.options),
        Type::Player => Argument::player(),
    }
}

impl TomlModules {
    pub(crate) fn command(
        &mut self,
        cx: &mut Context<Self>,
        script: &Arc<Script>,
        name: &Name,
        call: &Call,
    ) -> Outcome {
        let command = &script.commands[name];
        let mut frame = answered(Frame::of(script), &command.arguments, call)?;
        let subject = command.subject.as_ref().and_then(|argument| call.target(argument));
        if subject.is_some() {
            frame = frame.with(SENDER, call.player.clone());
        }
        let cause = Cause::Asked(call.player.clone());
        self.deal(cx, script, subject.unwrap_or(&call.player), cause, |plan| {
            let key = cooldown_key(script, "commands", name);
            plan.cool_down(&frame, key, command.cooldown, command.cooldown_message.as_deref())?;
            plan.steps(&frame, &command.steps)
        })
    }
}

/// Adds to `frame` what a player gave for each field, once it is known to be of the field's type.
pub(crate) fn answered(
    frame: Frame,
    fields: &[Located<Field>],
    call: &Call,
) -> Result<Frame, Text> {
    fields.iter().try_fold(frame, |mut frame, field| {
        let given = call.values().find(|(name, _)| *name == field.name());
        let accepted = given.map(|(_, value)| accept(field, value, &call.player));
        let value = accepted.unwrap_or_else(|| Ok(field.initial()))?;
        if matches!(field.kind, Type::Word | Type::Text) && value != field.initial() {
            frame.typed.insert((call.player.clone(), shown(&value)));
        }
        Ok(frame.with(field.name(), value))
    })
}

fn accept(field: &Field, value: &Value, player: &Player) -> Result<Value, Text> {
    let (typed, most) = (shown(value), field.max_length());
    match field.kind {
        Type::Word | Type::Text if typed.chars().count() > most.into() => {
            Err(tr!("modules.too-long", most = most))
        }
        Type::Word if !RconTemplate::is_word(&typed) => {
            Err(tr!("modules.not-a-word", typed = typed))
        }
        Type::Integer | Type::Decimal if matches!(value, Value::Text(_)) => {
            accept(field, &argument(field).read(player, &typed)?, player)
        }
        // A slider's number has come through an `f32`.
        Type::Integer | Type::Decimal => {
            field.fit(&typed.into()).ok_or_else(|| tr!("modules.faulty"))
        }
        _ => field.fit(value).ok_or_else(|| tr!("modules.faulty")),
    }
}
