//! The ways back into a VM, for the host's callbacks to hold. Each only queues a job.

use std::marker::PhantomData;
use std::sync::Arc;

use mlua::Function;
use parking_lot::Mutex;
use vestibule_api::{Context, Player};

use super::Host;
use crate::convert::{Handler, Returns};
use crate::state::{Inbox, Job, State};

/// A call that waits for an `R`. If this is dropped instead, the call returns nothing.
pub(crate) struct Waiter<R> {
    id: u64,
    inbox: Option<Inbox>,
    result: PhantomData<fn(R)>,
}

/// A waiter for whichever of several callbacks runs first.
pub(crate) struct SharedWaiter<R>(Arc<Mutex<Option<Waiter<R>>>>);

/// A handler, and the VM that it belongs to.
pub(crate) struct Callback<A>(Function, Inbox, PhantomData<fn(A)>);

impl<R: Returns> Waiter<R> {
    pub(super) fn new(state: &State, id: u64) -> Self {
        Self { id, inbox: Some(Arc::clone(&state.inbox)), result: PhantomData }
    }

    /// Has the call go on at the VM's next tick.
    pub(crate) fn complete(mut self, result: R) {
        if let Some(inbox) = self.inbox.take() {
            inbox.lock().push_back(Job::Resume(self.id, result.deferred()));
        }
    }

    /// Has it go on now.
    pub(crate) fn resume<S: Host>(self, host: &mut S, cx: &mut Context<S>, result: R) {
        self.complete(result);
        host.run_queued(cx);
    }

    /// Leaves it to a timer with this id.
    pub(crate) fn into_id(mut self) -> u64 {
        self.inbox = None;
        self.id
    }
}

impl<R> Drop for Waiter<R> {
    fn drop(&mut self) {
        if let Some(inbox) = &self.inbox {
            inbox.lock().push_back(Job::Resume(self.id, ().deferred()));
        }
    }
}

impl<R> SharedWaiter<R> {
    pub(crate) fn new(waiter: Waiter<R>) -> Self {
        Self(Arc::new(Mutex::new(Some(waiter))))
    }

    pub(crate) fn take(&self) -> Option<Waiter<R>> {
        self.0.lock().take()
    }
}

impl<R> Clone for SharedWaiter<R> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<A: Returns> Callback<A> {
    pub(crate) fn new(state: &State, handler: Handler<A>) -> Self {
        Self(handler.0, Arc::clone(&state.inbox), PhantomData)
    }

    pub(crate) fn call<S: Host>(&self, host: &mut S, cx: &mut Context<S>, by: Player, values: A) {
        self.1.lock().push_back(Job::Start(self.0.clone(), Some(by), values.deferred()));
        host.run_queued(cx);
    }
}
