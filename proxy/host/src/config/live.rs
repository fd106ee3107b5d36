use std::sync::Arc;

use arc_swap::ArcSwap;

use super::Config;

/// The config of a running proxy, which a reload replaces.
pub(crate) struct LiveConfig {
    current: ArcSwap<Config>,
    /// Some keys are read only at the start.
    pub(crate) at_start: Arc<Config>,
}

impl LiveConfig {
    pub(crate) fn new(config: Arc<Config>) -> Self {
        Self { current: ArcSwap::new(config.clone()), at_start: config }
    }

    pub(crate) fn get(&self) -> Arc<Config> {
        self.current.load_full()
    }

    pub(crate) fn set(&self, config: Config) {
        self.current.store(Arc::new(config));
    }

    pub(crate) fn awaiting_restart(&self) -> Vec<&'static str> {
        self.get().awaiting_restart(&self.at_start)
    }
}
