//! Cuts off a test that loops. It counts steps and not time, so every machine agrees.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use mlua::{Lua, VmState};

use crate::error::{Result, fault};

/// Calls, returns and turns of loops.
const STEPS: u64 = 5_000_000;

/// What a call of the kit counts for, and a tick: a test may play for over an hour.
pub(super) const CALL: u64 = 50;
pub(super) const JOIN: u64 = 5000;
pub(super) const RESTART: u64 = 100_000;

#[derive(Clone, Default)]
pub(super) struct Fuel(Arc<AtomicU64>);

impl Fuel {
    /// Takes the place of the VM's limit on time.
    pub(super) fn install(lua: &Lua) -> Self {
        let fuel = Self::default();
        let of_script = fuel.clone();
        lua.set_interrupt(move |_| of_script.burn(1).map(|()| VmState::Continue));
        lua.set_app_data(fuel.clone());
        fuel
    }

    pub(super) fn of(lua: &Lua) -> Self {
        Self::clone(&lua.app_data_ref().expect("every test's VM has it"))
    }

    /// Once it has failed it always does, so `pcall` only passes the error on.
    pub(super) fn burn(&self, steps: u64) -> Result<()> {
        if self.0.fetch_add(steps, Ordering::Relaxed) + steps > STEPS {
            return Err(fault("the test was cut off, since it seems never to finish"));
        }
        Ok(())
    }
}
