//! What players do on a backend, and commands for its console.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::Value;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use vestibule_api::{
    BackendEvent as Event, BackendPosition, Player, RconCommand, RconReport, RconStatus,
    RconTemplate, Text, Value as CallValue, Watch,
};

use super::Plugin;
use crate::convert::{FromLuau, Handler, Reader, Type, Types, choice, class, new_object, table};
use crate::error::{Result, fault};
use crate::limits;
use crate::manifest::Capability;
use crate::resources::Resources;
use crate::state::Hook;
use crate::vm::{Api, Waiter};

choice! {
    /// A group of things that players do on a backend.
    Watch {
        "presence" => Presence,
        "blocks" => Blocks,
        "items" => Items,
    }
}

table! {
    /// Something that a player did on a backend. It cannot be undone.
    #[derive(Clone, Default)]
    output BackendEvent {
        /// Presence: `arrived`, `died`, `respawned`, `left`. Blocks: `broke`, `placed`, `picked_up`,
        /// `dropped`. Items: `selected`, `used`, `slot_changed`, `rearranged`.
        kind: &'static str,
        block: Option<&'static str>,
        item: Option<&'static str>,
        count: Option<u32>,
        /// 0 to 8 are the hotbar.
        slot: Option<usize>,
        dimension: Option<String>,
        x: Option<i32>,
        y: Option<i32>,
        z: Option<i32>,
    }
}

table! {
    /// What became of a command on a backend's console.
    output RconResult {
        /// `succeeded`, `failed`, `not_run`, or `unchecked` where the backend keeps no record.
        status: &'static str,
        /// The number that it came to, such as how many items `clear` found.
        result: Option<i32>,
        /// What the backend printed. On vanilla it may be another RCON client's.
        text: String,
    }
}

#[derive(Clone)]
pub(super) struct Template(Arc<RconTemplate>);

class! {
    /// A command for a backend's console, with `{slots}`.
    Template as "Rcon"
}
new_object!(Template);

/// What fills a slot.
pub(super) enum Slot {
    Plain(CallValue),
    Component(Text),
}

pub(super) type Slots = Option<BTreeMap<String, Slot>>;

type Reply = (Option<RconResult>, Option<String>);

pub(super) fn add(api: &mut Api<Plugin>) {
    api.topic("The backend");
    api.pure(
        "vestibule.on_backend(group, handler)",
        "Listens to what players do on a backend. It needs no RCON.",
        |env, (group, handler): (Watch, Handler<(Player, BackendEvent)>)| {
            let hook = Hook::Backend(format!("{group:?}"));
            env.declare_handler(hook.clone(), handler, move |setup| {
                setup.watch(&[group], move |plugin, cx, player, event| {
                    if let Some(event) = BackendEvent::of(event) {
                        plugin.notify(cx, &hook, (player.clone(), event));
                    }
                    Ok(())
                });
            })
        },
    );
    api.pure(
        "vestibule.track_positions()",
        "Gives `Player:location` its `x`, `y` and `z`.",
        |env, ()| env.declare(|setup| setup.watch(&[Watch::Position], |_, _, _, _| Ok(()))),
    );
    api.pure(
        "vestibule.rcon(command)",
        "Declares a command such as `\"give {player} apple {count}\"`. Only what is there while the \
         plugin loads can become one, so nothing that a player types does. It needs `rcon` in `uses`.",
        |env, command: String| {
            env.plugin.package.manifest.require(Capability::Rcon)?;
            env.count("RCON commands", 1, limits::DECLARATIONS)?;
            let template = RconTemplate::deserialize(command.into_deserializer());
            template.map(|it| Template(it.into())).map_err(|it: serde::de::value::Error| fault(it))
        },
    );
    api.class::<Template>();
    api.wait(
        "Rcon:run(values, backend)",
        "Runs it once, on the backend of the first player in it. A slot takes a player, a number, a \
         boolean, one plain word, or markup, which becomes a text component. Returns the result, or \
         nothing and why there is none. Where value is at stake, use `vestibule.deliver`.",
        |env, cx, (template, values, backend): (Template, Slots, Option<String>), waiter: Waiter<Reply>| {
            env.charge_request(limits::REMOTE_COST)?;
            let command = backend.iter().fold(template.fill(values)?, |command, name| command.on(name));
            match require_grant(env.plugin) {
                Ok(()) => cx.rcon_checked(command, |plugin, cx, report| {
                    let cause = report.as_ref().err().map(ToString::to_string);
                    waiter.resume(plugin, cx, (report.ok().map(RconResult::from), cause));
                }),
                Err(cause) => waiter.complete((None, Some(cause))),
            }
            Ok(())
        },
    );
}

pub(super) fn require_grant(plugin: &Resources) -> Result<(), String> {
    let lacking =
        || format!("there is no `rcon = true` under [grants.{}] in plugins.toml", plugin.name());
    plugin.grant.rcon.then_some(()).ok_or_else(lacking)
}

impl Template {
    /// A text is read as the first player among the values reads it.
    pub(super) fn fill(&self, values: Slots) -> Result<RconCommand> {
        let values = values.unwrap_or_default();
        let plain = |name: &str| match values.get(name)? {
            Slot::Plain(value) => Some(value.clone()),
            Slot::Component(_) => None,
        };
        let reader = self.0.slots().find_map(|name| match plain(name)? {
            CallValue::Player(player) => Some(player),
            _ => None,
        });
        let component = |name: &str| match values.get(name)? {
            Slot::Component(text) => {
                Some(reader.iter().fold(text.clone(), |text, it| it.read(text)))
            }
            Slot::Plain(_) => None,
        };
        self.0.fill_with_texts(plain, component).map_err(fault)
    }
}

impl Type for Slot {
    fn name(_: &mut Types) -> String {
        "any".to_owned()
    }
}

impl FromLuau for Slot {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::Table(_) => Text::from_luau(value, reader).map(Self::Component),
            _ => CallValue::from_luau(value, reader).map(Self::Plain),
        }
    }
}

impl From<RconReport> for RconResult {
    fn from(RconReport { status, text, .. }: RconReport) -> Self {
        let (status, result) = match status {
            RconStatus::Succeeded(result) => ("succeeded", Some(result)),
            RconStatus::Failed => ("failed", None),
            RconStatus::NotRun => ("not_run", None),
            RconStatus::Unchecked => ("unchecked", None),
        };
        Self { status, result, text }
    }
}

impl BackendEvent {
    fn of(event: Event) -> Option<Self> {
        let of = |kind| Self { kind, ..Self::default() };
        let at = |kind, BackendPosition { dimension, block }| Self {
            dimension: Some(dimension.to_string()),
            x: Some(block.x),
            y: Some(block.y),
            z: Some(block.z),
            ..of(kind)
        };
        Some(match event {
            Event::Arrived => of("arrived"),
            Event::Died => of("died"),
            Event::Respawned => of("respawned"),
            Event::Left => of("left"),
            Event::Broke { at: place, block, slot } => {
                Self { block: Some(block.name()), slot: Some(slot), ..at("broke", place) }
            }
            Event::PlacedAs { at: place, block } => {
                Self { block: Some(block.name()), ..at("placed", place) }
            }
            Event::PickedUp { item, count } => {
                Self { item: Some(item.name()), count: Some(count), ..of("picked_up") }
            }
            Event::Dropped { item, count } => {
                Self { item: Some(item.name()), count: Some(count), ..of("dropped") }
            }
            Event::Selected { slot } => Self { slot: Some(slot), ..of("selected") },
            Event::Used { slot } => Self { slot: Some(slot), ..of("used") },
            Event::SlotChanged { slot, item } => {
                Self { slot: Some(slot), item: item.map(|it| it.name()), ..of("slot_changed") }
            }
            Event::Rearranged => of("rearranged"),
            _ => return None,
        })
    }
}
