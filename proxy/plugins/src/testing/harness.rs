//! What a test's bindings work on.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::Value;
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Avatar, Call, ConfigError, EntityId, Player, Stage, Value as CallValue};

use super::fixture::Fixture;
use super::fuel::{self, Fuel};
use crate::convert::{FromLuau, Reader, Type, Types, class, new_object};
use crate::error::{Result, fault};
use crate::resources::Resources;
use crate::vm::Env;

pub(crate) struct Harness {
    pub(super) kit: Kit,
    pub(super) fixture: Arc<Fixture>,
    /// Those who have joined since the last crash.
    pub(super) players: Vec<Player>,
    /// Those that the test has been shown, by their `id` there.
    pub(super) entities: Vec<EntityId>,
    error: Option<String>,
}

#[derive(Clone)]
pub(super) struct Bot(pub(super) Player);

class! {
    /// A player whom a test plays, from `kit.join`.
    Bot as "Bot"
}
new_object!(Bot);

/// A value of an event, an action or a dialog, in which a bot stands for its player.
pub(super) struct Given(pub(super) CallValue);

pub(super) type GivenValues = Option<BTreeMap<String, Given>>;

impl Harness {
    pub(super) fn start(kit: &KitBuilder, fixture: Arc<Fixture>) -> Result<Self, ConfigError> {
        let of_kit = Arc::clone(&fixture);
        let kit = kit.clone().module_from(move |setup| of_kit.set_up(setup));
        let kit = kit.rcon().allow_untranslated().start()?;
        Ok(Self { kit, fixture, players: Vec::new(), entities: Vec::new(), error: None })
    }

    /// As it was last loaded.
    pub(super) fn plugin(&self) -> Arc<Resources> {
        Arc::clone(self.fixture.loads.lock().last().expect("the kit has started with it"))
    }

    /// The first that any of the plugin's VMs has raised.
    pub(super) fn plugin_error(&mut self) -> Option<String> {
        if self.error.is_none() {
            self.error = self.fixture.loads.lock().iter().find_map(|it| it.usage.first_error());
        }
        self.error.clone()
    }

    /// One whom the kit knows, though they may have left.
    pub(super) fn known<'a>(&self, Bot(player): &'a Bot) -> Result<&'a Player> {
        let is_known = self.players.contains(player);
        let gone = || fault(format!("{} was cut off by the crash; join again", player.name()));
        is_known.then_some(player).ok_or_else(gone)
    }

    pub(super) fn online<'a>(&self, bot: &'a Bot) -> Result<&'a Player> {
        let player = self.known(bot)?;
        let gone = || fault(format!("{} has left", player.name()));
        player.is_online().then_some(player).ok_or_else(gone)
    }

    /// The world that they are in.
    pub(super) fn stage(&mut self, bot: &Bot) -> Result<&mut Stage> {
        let player = self.online(bot)?;
        if !self.kit.is_hosted(player) {
            return Err(fault(format!("{} is on the backend, and in no world", player.name())));
        }
        Ok(self.kit.stage(player))
    }

    pub(super) fn avatar(&mut self, bot: &Bot) -> Result<&mut Avatar> {
        self.stage(bot)?.avatar_mut(&bot.0).ok_or_else(|| fault("they are between worlds"))
    }
}

/// Does something to the kit, and fails if the plugin has.
pub(super) fn drive<T>(env: &Env<'_>, run: impl FnOnce(&mut Harness) -> Result<T>) -> Result<T> {
    Fuel::of(env.lua).burn(fuel::CALL)?;
    let mut harness = env.lua.app_data_mut::<Harness>().expect("every test's VM has one");
    let result = run(&mut harness);
    harness.plugin_error().map_or(result, |_| Err(fault("the plugin raised an error")))
}

pub(super) fn call(player: &Player, values: GivenValues) -> Call {
    let values = values.into_iter().flatten();
    values.fold(Call::new(player), |call, (name, Given(value))| call.with(&name, value))
}

impl Type for Given {
    fn name(_: &mut Types) -> String {
        "any".to_owned()
    }
}

impl FromLuau for Given {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::UserData(_) => Bot::from_luau(value, reader).map(|bot| Self(bot.0.into())),
            _ => CallValue::from_luau(value, reader).map(Self),
        }
    }
}
