//! What `main.luau` declares while it loads. None of it reaches the proxy unless it loads to its end.

use std::collections::BTreeMap;

use vestibule_api::{ConfigError, Setup};

use super::Plugin;
use crate::convert::Handler;
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::state::Hook;
use crate::vm::Env;

type Declare = Box<dyn FnOnce(&mut Setup<'_, Plugin>) -> Result<(), ConfigError> + Send>;

#[derive(Default)]
pub(super) struct Declarations {
    queue: Vec<Declare>,
    counts: BTreeMap<&'static str, usize>,
}

impl Declarations {
    pub(super) fn apply(self, setup: &mut Setup<'_, Plugin>) -> Result<(), ConfigError> {
        self.queue.into_iter().try_for_each(|declare| declare(setup))
    }
}

impl Env<'_> {
    /// Fails once the plugin has loaded.
    pub(super) fn declare(
        &self,
        declare: impl FnOnce(&mut Setup<'_, Plugin>) + Send + 'static,
    ) -> Result<()> {
        self.try_declare(|setup| {
            declare(setup);
            Ok(())
        })
    }

    pub(super) fn try_declare(
        &self,
        declare: impl FnOnce(&mut Setup<'_, Plugin>) -> Result<(), ConfigError> + Send + 'static,
    ) -> Result<()> {
        self.count("declarations", 1, limits::DECLARATIONS)?;
        self.charge_request(0)?;
        self.with_declarations(|all| {
            all.queue.push(Box::new(declare));
            Ok(())
        })
    }

    /// Adds a handler to a hook that the proxy must be told of, which the first handler does.
    pub(super) fn declare_handler<A>(
        &self,
        hook: Hook,
        handler: Handler<A>,
        declare: impl FnOnce(&mut Setup<'_, Plugin>) + Send + 'static,
    ) -> Result<()> {
        self.count("declarations", 0, limits::DECLARATIONS)?;
        let is_first = self.state.local().add_handler(hook, handler.0)?;
        if is_first { self.declare(declare) } else { Ok(()) }
    }

    /// Counts more of something that a plugin may declare only so many of. Returns the total.
    pub(super) fn count(&self, what: &'static str, more: usize, most: usize) -> Result<usize> {
        self.with_declarations(|all| {
            let count = all.counts.entry(what).or_default();
            *count += more;
            require_room(count.saturating_sub(1), most, what).map(|()| *count)
        })
    }

    fn with_declarations<T>(&self, run: impl FnOnce(&mut Declarations) -> Result<T>) -> Result<T> {
        let too_late = || fault("it can be used only while the plugin loads, and not in a handler");
        run(&mut *self.lua.app_data_mut::<Declarations>().ok_or_else(too_late)?)
    }
}
