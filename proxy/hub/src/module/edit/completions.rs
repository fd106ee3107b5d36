//! The names that `/hubedit` offers. Clients ask for them from any thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use vestibule_api::{Argument, Exhibit, Offers, Player};

use crate::config::{Config, Kind};

#[derive(Clone, Default)]
pub(crate) struct Completions(Arc<Mutex<Names>>);

#[derive(Default)]
struct Names {
    exhibits: Vec<String>,
    actions: Vec<String>,
    /// That of the world that each was last in.
    configs: BTreeMap<Player, Arc<Config>>,
}

impl Completions {
    pub(crate) fn set_exhibits(&self, exhibits: &[Exhibit]) {
        self.0.lock().exhibits = exhibits.iter().map(|it| it.name().to_owned()).collect();
    }

    pub(crate) fn set_actions(&self, offers: Offers) {
        self.0.lock().actions = offers.actions.into_iter().collect();
    }

    pub(crate) fn set_world(&self, player: &Player, config: Arc<Config>) {
        if player.is_online() {
            self.0.lock().configs.insert(player.clone(), config);
        }
    }

    pub(crate) fn forget(&self, player: &Player) {
        self.0.lock().configs.remove(player);
    }

    /// The name of a thing that exists.
    pub(super) fn name(&self, kind: Kind) -> Argument {
        let shared = Arc::clone(&self.0);
        Argument::word().suggest(move |player| {
            let names = shared.lock();
            match (kind, names.configs.get(player)) {
                (Kind::Exhibit, _) => names.exhibits.clone(),
                (_, Some(config)) => config.names(kind).map(ToString::to_string).collect(),
                (_, None) => Vec::new(),
            }
        })
    }

    pub(super) fn action(&self) -> Argument {
        let shared = Arc::clone(&self.0);
        Argument::word().suggest(move |_| shared.lock().actions.clone())
    }
}
