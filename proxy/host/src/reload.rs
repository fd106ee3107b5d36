//! Putting the config folder in force while the proxy runs: all of it, or none.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tokio::task::block_in_place;
use vestibule_api::ConfigError;
use vestibule_api::runtime::Changes;

use crate::loader::LoadedConfig;
use crate::metrics::COUNT;
use crate::net::Delivery;
use crate::proxy::Shared;
use crate::registries::HostedRegistries;

pub(crate) struct Reloaded {
    pub(crate) modules: Changes,
    /// The keys whose new values are not in force.
    pub(crate) awaiting_restart: Vec<&'static str>,
    pub(crate) warnings: Vec<String>,
}

impl Shared {
    /// The caller holds [`Shared::staff_turn`].
    pub(crate) async fn reload(&self) -> Result<Reloaded, ConfigError> {
        let LoadedConfig { config, access, policy, status, modules, warnings } =
            block_in_place(|| self.loader.read(Some(&self.runtime)))
                .inspect_err(|_| COUNT.reloads.add("refused"))?;

        // Nothing below can fail. Sessions come first, since the modules may send them anywhere.
        let registries = HostedRegistries::of(&modules);
        if registries != **self.common.registries.load() {
            self.common.registries.store(Arc::new(registries));
        }
        let backends = self.backends().updated(&config, self.address);
        self.platform.backends.store(Arc::new(backends));
        self.access.file.store(Arc::new(access));
        self.access.policy.store(Arc::new(policy));
        self.access.max_players.store(*config.max_players, Relaxed);
        self.limiter.set_limits(config.limits.clone());
        self.server_list.own.store(Arc::new(status));
        let awaiting_restart = config.awaiting_restart(&self.started_with);
        let settings = config.runtime_settings();
        self.config.store(Arc::new(config));

        let modules = self.platform.modules.reload(modules, settings).await;
        self.common.watched.store(Arc::new(self.runtime.watched()));
        self.platform.tell_all(|| Delivery::NewRules);
        COUNT.reloads.add("done");
        Ok(Reloaded { modules, awaiting_restart, warnings })
    }
}
