//! What a delivery holds of the runtime's, and gives back however it ends.

use std::sync::Arc;

use uuid::Uuid;

use crate::{ActorId, DeliveryId, Mail, RuntimeServices};

/// While this exists, the delivery is not for staff to resolve.
pub(super) struct UnderWay {
    runtime: Arc<dyn RuntimeServices>,
    id: DeliveryId,
}

/// The right to send a delivery's commands. It passes on when it is dropped.
pub(super) struct Turn {
    runtime: Arc<dyn RuntimeServices>,
    backend: Option<String>,
    pub(super) was_answered: bool,
}

impl UnderWay {
    pub(super) fn begin(runtime: &Arc<dyn RuntimeServices>, id: DeliveryId) -> Self {
        runtime.begin_delivery(id);
        Self { runtime: Arc::clone(runtime), id }
    }
}

impl Turn {
    /// A turn at once, if one is free.
    pub(super) fn take(
        runtime: &Arc<dyn RuntimeServices>,
        backend: &Option<String>,
    ) -> Option<Self> {
        runtime.take_turn(backend).then(|| Self::granted(Arc::clone(runtime), backend.clone()))
    }

    /// Gives `then` a turn, or `None` if there will be none.
    pub(super) fn wait(
        runtime: &Arc<dyn RuntimeServices>,
        backend: &Option<String>,
        account: Uuid,
        then: impl FnOnce(Option<Self>) -> (ActorId, Mail) + Send + 'static,
    ) {
        let (owner, name) = (Arc::clone(runtime), backend.clone());
        let then = |is_granted: bool| then(is_granted.then(|| Self::granted(owner, name)));
        runtime.wait_for_turn(backend, account, Box::new(then));
    }

    fn granted(runtime: Arc<dyn RuntimeServices>, backend: Option<String>) -> Self {
        Self { runtime, backend, was_answered: false }
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.runtime.end_delivery(self.id);
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.runtime.end_turn(&self.backend, self.was_answered);
    }
}
