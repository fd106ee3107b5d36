use std::sync::{Arc, OnceLock, Weak};

use vestibule_host::Control;

/// The proxy that a command is for. Commands are declared before it starts, and it owns them.
#[derive(Clone, Default)]
pub(crate) struct ProxyRef(Arc<OnceLock<Weak<Control>>>);

impl ProxyRef {
    pub(crate) fn set(&self, control: &Arc<Control>) {
        self.0.get_or_init(|| Arc::downgrade(control));
    }

    /// `None` unless it is running.
    pub(super) fn get(&self) -> Option<Arc<Control>> {
        self.0.get()?.upgrade()
    }
}
