//! The module, and the worlds that it keeps open.

mod edit;
mod travel;
mod world;

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::{
    BiomeId, ConfigError, Context, DimensionId, Doors, Exhibit, File, Module, Permission, Player,
    Schema, Setup, TICKS_PER_SECOND, WorldHandle,
};

use self::edit::Completions;
use crate::config::{Config, HUB_GATE, Id};
use crate::site::Site;
use crate::{check, loader};

pub(crate) use self::world::BuildWorld;

/// The module that runs `hub.toml` and the files of `hub/worlds/`.
pub struct Hub {
    /// Until it starts.
    sites: Vec<Site>,
    worlds: BTreeMap<Id, OpenWorld>,
    completions: Completions,
}

struct OpenWorld {
    handle: WorldHandle<BuildWorld>,
    permission: Option<Permission>,
    /// While this stays the same, the world stays open through a reload.
    terrain: (u64, DimensionId, BiomeId, Doors),
}

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(File::new($path, include_str!(concat!("../../../../config/", $path)))),*]
    };
}

impl Module for Hub {
    const NAME: &'static str = "hub";
    const FILES: &'static [File] = files!["hub.toml", "locales/en/hub.toml", "locales/es/hub.toml"];
    const SCHEMAS: &'static [Schema] =
        &[Schema::of::<Config>(loader::HUB_FILE), Schema::of::<Config>(loader::WORLDS_FOLDER)];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let (sites, completions) = (loader::load_all(config, setup)?, Completions::default());
        if sites.is_empty() {
            setup.switch_off();
        } else {
            check::declare(setup, &sites);
            world::declare(setup);
            travel::declare(setup, &sites);
            edit::declare(setup, &completions);
        }
        Ok(Self { sites, worlds: BTreeMap::new(), completions })
    }

    fn on_reload(&mut self, _: &mut Context<Self>, previous: Self) {
        self.worlds = previous.worlds;
    }

    /// Only now have all modules declared their exhibits and actions.
    fn on_start(&mut self, cx: &mut Context<Self>) {
        let mut exhibits = cx.exhibits().to_vec();
        exhibits.retain(|exhibit| exhibit.name() != HUB_GATE);
        exhibits.push(travel::gate());
        self.completions.set_exhibits(&exhibits);
        self.renew_actions(cx);

        let (exhibits, former) =
            (Arc::<[Exhibit]>::from(exhibits), std::mem::take(&mut self.worlds));
        for site in std::mem::take(&mut self.sites) {
            let name = site.name.clone();
            let site = Site { exhibits: Arc::clone(&exhibits), ..site };
            self.worlds.insert(name.clone(), OpenWorld::new(cx, site, former.get(&name)));
        }
    }

    fn on_quit(&mut self, _: &mut Context<Self>, player: &Player) {
        self.completions.forget(player);
    }
}

impl Hub {
    /// A reload may bring other modules' actions without starting this one again.
    fn renew_actions(&mut self, cx: &mut Context<Self>) {
        self.completions.set_actions(cx.offers());
        cx.after(5 * TICKS_PER_SECOND, Self::renew_actions);
    }
}

impl OpenWorld {
    /// Takes over the `former` world of that name, or else its players.
    fn new(cx: &mut Context<Hub>, site: Site, former: Option<&Self>) -> Self {
        let (permission, terrain) =
            (site.permission(), (site.build.digest(), site.dimension, site.biome, site.doors()));
        let handle = match former {
            Some(former) if former.terrain == terrain && cx.keep_open(former.handle) => {
                cx.tell(former.handle, |world, cx| world.reload(cx, site));
                former.handle
            }
            _ if site.is_hub() => cx.open_hub(BuildWorld::new(site)),
            _ => {
                let handle = cx.open_lobby(BuildWorld::new(site));
                former.into_iter().for_each(|former| cx.hand_over(former.handle, handle));
                handle
            }
        };
        Self { handle, permission, terrain }
    }
}
