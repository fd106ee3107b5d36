//! Limbo: a hub that grows, and dungeons that regain their colour.
//!
//! The `hub` is a grey plaza that everyone shares, with a spot for every module's exhibits and a
//! wing for every zone. Zones, enemies and cards are `content`, read from TOML. To play a zone, a
//! `level` is laid out, `terrain` turns it into blocks, and a `dungeon` runs the fights in it.
//! All that a player keeps is in their `journey`.

mod command;
mod config;
mod content;
mod dungeon;
mod files;
mod hub;
mod journey;
mod level;
mod prelude;
mod screens;
pub mod simulation;
mod terrain;
#[cfg(test)]
mod testing;

pub use config::Config;

use crate::content::{Content, Zone};
use crate::dungeon::{Dungeon, Scenario};
use crate::hub::{Hub, HubDimension};
use crate::journey::{Journey, ZoneState};
use crate::prelude::*;
use crate::terrain::LevelTerrain;

const PLAY: Permission = Permission::everyone("limbo.play");

/// The Limbo module.
pub struct Limbo {
    config: Arc<Config>,
    content: Arc<Content>,
    hub_dimension: HubDimension,
    /// It is the hub, unless a later module has one.
    plaza: Option<WorldHandle<Hub>>,
}

impl Module for Limbo {
    const NAME: &'static str = "limbo";
    const FILES: &'static [File] = files::FILES;
    const SCHEMAS: &'static [Schema] = &[
        Schema::of::<Config>("limbo.toml"),
        content::ZONE_SCHEMA,
        content::ENEMY_SCHEMA,
        content::CARD_SCHEMA,
    ];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let hub_dimension = HubDimension::declare(setup, &config.hub);
        let ((), content) = ConfigError::both(config.check(), Content::load(setup, &config.grey))?;
        let content = Arc::new(content);
        setup.record::<Journey>();
        let known = Arc::clone(&content);
        let restored = move |player: &Player| player.record::<Journey>().restored_in(&known);
        setup.placeholder("limbo_restored", restored);
        setup.event("cleared", &["zone", "level", "first"]);
        command::declare(setup, &content);
        Ok(Self { config: Arc::new(config), content, hub_dimension, plaza: None })
    }

    /// Only now have all modules asked for their exhibits.
    fn on_start(&mut self, cx: &mut Context<Self>) {
        let hub = Hub::new(self, cx.exhibits());
        let plaza = cx.open_hub(hub);
        self.plaza.replace(plaza).into_iter().for_each(|former| cx.hand_over(former, plaza));
    }

    fn on_reload(&mut self, _: &mut Context<Self>, previous: Self) {
        self.plaza = previous.plaza;
    }
}

impl Limbo {
    /// Where every run ends, since that is where its zone's wing is. Once Limbo is off, it is the hub.
    fn send_to_plaza(&self, cx: &mut Context<Self>, player: &Player) -> Outcome {
        match self.plaza.map(|plaza| cx.join(player, plaza)) {
            None | Some(Err(Refusal::Gone)) => cx.send_to_hub(player),
            Some(outcome) => outcome,
        }
    }

    /// Sends a player into a level of a zone: by default, the next that they have not cleared.
    fn enter_zone(
        &self,
        cx: &mut Context<Self>,
        player: &Player,
        zone: &Arc<Zone>,
        level: Option<u32>,
    ) -> Outcome {
        player.require(PLAY)?;
        let journey = player.record::<Journey>();
        if journey.state(zone) == ZoneState::Locked {
            return Err(self.content.unlock_hint(zone).into());
        }
        if cx.holds(player) {
            return Err(tr!("limbo.refusal.inside").into());
        }
        let number = level.unwrap_or_else(|| journey.next_level(zone));
        let mut scenario = self.scenario(zone, number, cx.rng().random());
        scenario.restored = journey.state(zone) == ZoneState::Restored;
        scenario.rotation = zone.rotation_at(cx.now());
        let dungeon = Dungeon::new(scenario, player, cx.rng().random());
        cx.start(player, dungeon).map(drop)
    }

    /// A level as it is on a first visit, with no rotation.
    fn scenario(&self, zone: &Arc<Zone>, number: u32, seed: u64) -> Scenario {
        let (config, content) = (Arc::clone(&self.config), Arc::clone(&self.content));
        let (zone, level) = (Arc::clone(zone), Arc::new(zone.level(number, seed)));
        let terrain = LevelTerrain::new(Arc::clone(&level), &zone.landscape);
        Scenario { config, content, zone, number, restored: false, rotation: None, level, terrain }
    }
}
