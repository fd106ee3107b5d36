//! An argument's type, its properties and its suggestions. None has a length, so one that is
//! unknown hides the rest of the tree.

use vestibule_model::CommandKind;

use crate::nbt;
use crate::prelude::*;
use crate::protocol::BuiltIn::{
    CommandArgumentType as ArgumentType, CommandSuggestionType as Suggestion,
};

const SINGLE_WORD: u32 = 0;
const GREEDY_PHRASE: u32 = 2;

/// Writes the type of one of our arguments, none of which the client signs.
pub(super) fn put_type(out: &mut Vec<u8>, kind: CommandKind, protocol: &Protocol) {
    // A word would turn red at a `,` or a `$`. A profile's name runs to the next space.
    if kind == CommandKind::Number
        && let Some(id) = protocol.id_in(ArgumentType, "game_profile")
    {
        return out.put_varint(id);
    }
    let (name, string_kind) = match kind {
        CommandKind::Rest => ("greedy_string", GREEDY_PHRASE),
        _ => ("word", SINGLE_WORD),
    };
    if let Some(id) = protocol.id_in(ArgumentType, name) {
        out.put_varint(id);
    } else if let Some(id) = protocol.id_in(ArgumentType, "string") {
        out.put_varint(id);
        out.put_varint(string_kind);
    }
}

/// Whether [`put_type`] has a type to write.
pub(super) fn has_strings(protocol: &Protocol) -> bool {
    let has = |name| protocol.id_in(ArgumentType, name).is_some();
    has("string") || has("word") && has("greedy_string")
}

/// Whether [`put_ask_server`] has a way to say it.
pub(super) fn can_ask_server(protocol: &Protocol) -> bool {
    !protocol.has(Change::NumberedSuggestions) || protocol.id_in(Suggestion, "ask_server").is_some()
}

/// Writes that the client gets an argument's suggestions from the server.
pub(super) fn put_ask_server(out: &mut Vec<u8>, protocol: &Protocol) {
    match protocol.id_in(Suggestion, "ask_server") {
        Some(id) => out.put_varint(id),
        None => out.put_string("minecraft:ask_server"),
    }
}

pub(super) fn skip_type(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<()> {
    let id = body.varint()?;
    let name = protocol.name_in(ArgumentType, id).ok_or(Malformed::UnknownArgumentType(id))?;
    // A flag each for a minimum and a maximum, then those that are present.
    let mut bounds = || Ok((body.u8()? & 0b11).count_ones());
    let length = match (name, protocol.has(Change::NumberedSuggestions)) {
        ("float" | "integer", _) | ("time", true) => 4 * bounds()?,
        ("double" | "long", _) => 8 * bounds()?,
        ("time", false) => 4,
        ("string" | "entity" | "score_holder", _) | ("vec2" | "vec3", true) => 1,
        (
            "resource"
            | "resource_key"
            | "resource_or_tag"
            | "resource_or_tag_key"
            | "resource_selector",
            _,
        ) => body.varint()?,
        (
            "context_float_provider"
            | "context_int_provider"
            | "loot_modifier"
            | "loot_predicate"
            | "loot_table"
            | "slot_source",
            true,
        ) => return body.varint().map(drop),
        ("pattern", true) => {
            return body.prefixed().and_then(|_| body.optional(nbt::read)).map(drop);
        }
        _ => 0,
    };
    body.take(length as usize).map(drop)
}

pub(super) fn skip_suggestions(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<()> {
    if !protocol.has(Change::NumberedSuggestions) {
        body.prefixed()?;
    } else if protocol.name_in(Suggestion, body.varint()?) == Some("literal") {
        body.list(usize::MAX, |body| body.prefixed().map(drop))?;
    }
    Ok(())
}
