//! Putting the config folder in force while the proxy runs: all of it, or none.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tokio::task::block_in_place;
use vestibule_api::ConfigError;
use vestibule_runtime::{Changes, Runtime};
use vestibule_session::{Common, HostedRegistries};

use crate::access::{AccessControl, ConnectionLimiter};
use crate::config::LiveConfig;
use crate::links::{Delivery, Links};
use crate::loader::{ConfigLoader, LoadedConfig};
use crate::module_thread::ModuleSender;
use crate::net::{Backends, ServerList};
use crate::stats::COUNT;

/// What a reload changed.
pub struct Reloaded {
    /// Those that were started, restarted or stopped.
    pub modules: Changes,
    /// What the files say that is unlikely to be meant.
    pub warnings: Vec<String>,
}

/// The loader, and every part that holds some of what it reads.
pub(crate) struct Reloader {
    pub(crate) loader: ConfigLoader,
    pub(crate) config: Arc<LiveConfig>,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) modules: ModuleSender,
    pub(crate) common: Arc<Common>,
    pub(crate) backends: Arc<Backends>,
    pub(crate) access: Arc<AccessControl>,
    pub(crate) limiter: Arc<ConnectionLimiter>,
    pub(crate) server_list: Arc<ServerList>,
    pub(crate) links: Arc<Links>,
}

impl Reloader {
    /// Only one may be under way at a time.
    pub(crate) async fn reload(&self) -> Result<Reloaded, ConfigError> {
        let LoadedConfig { config, access, policy, status, modules, warnings } =
            block_in_place(|| self.loader.read(Some(&self.runtime)))
                .inspect_err(|_| COUNT.reloads.add("refused"))?;

        // Nothing below can fail. Sessions come first, since the modules may send them anywhere.
        let registries = HostedRegistries::of(&modules);
        if registries != **self.common.registries.load() {
            self.common.registries.store(Arc::new(registries));
        }
        self.backends.update(&config);
        self.access.file.store(Arc::new(access));
        self.access.policy.store(Arc::new(policy));
        self.access.max_players.store(*config.max_players, Relaxed);
        self.limiter.set_limits(config.limits.clone());
        self.server_list.own.store(Arc::new(status));
        let settings = config.runtime_settings();
        self.config.set(config);

        let modules = self.modules.reload(modules, settings).await;
        self.common.watched.store(Arc::new(self.runtime.watched()));
        self.links.tell_all(|| Delivery::NewRules);
        COUNT.reloads.add("done");
        Ok(Reloaded { modules, warnings })
    }
}
