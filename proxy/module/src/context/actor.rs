//! Modules and worlds as the runtime sees them: receivers of mail and ticks.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Context, Mail};
use crate::{Input, Player, Stage};

/// A module or a world, for the platform to run.
pub trait Actor: Send {
    /// Handles one piece of mail.
    fn deliver(&mut self, mail: Mail);

    /// Lets a twentieth of a second pass.
    fn tick(&mut self);

    /// Its [`Cell`], for the test kit.
    fn cell(&mut self) -> &mut dyn Any;
}

/// A world, for the platform to run.
pub trait WorldActor: Actor {
    /// Its blocks, entities and players.
    fn stage(&mut self) -> &mut Stage;

    /// Passes on what a player did, once it has been checked.
    fn input(&mut self, player: &Player, input: Input);

    /// Closes the world after a panic in its terrain or a look, which the host calls directly.
    fn fail(&mut self);

    /// Whether it has closed, and can be dropped.
    fn is_closed(&self) -> bool;
}

/// A module or a world, with its context.
#[expect(missing_docs, reason = "the names say it")]
pub struct Cell<S> {
    pub state: S,
    pub cx: Context<S>,
}

impl<S> Cell<S> {
    /// Returns whether `run` panicked.
    pub(crate) fn panics(&mut self, run: impl FnOnce(&mut Self)) -> bool {
        catch_unwind(AssertUnwindSafe(|| run(self))).is_err()
    }
}
