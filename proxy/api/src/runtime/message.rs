//! What passes between connections, modules and worlds.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;

use super::cell::Cell;
use super::{ActorId, CommandTrace, DialogView, MenuView, Runtime, Visit, WorldId};
use crate::{
    ActionBar, BossBar, Call, Context, DimensionId, Module, Outcome, Particles, Player, Sidebar,
    Sound, TabList, Text, Title, Value, Waypoint,
};

/// To a player's connection. All text in it is localized.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Show(ActorId, Show),
    /// Leave wherever they are, enter this dimension, and report `arrived`.
    EnterWorld(Visit, WorldId, DimensionId),
    /// The world of this visit has changed its scene. What is shown from now on is for the new one.
    ExpectScene(Visit),
    /// Log in to a backend, and only then leave wherever they are and report `arrived`.
    EnterBackend(Trip),
    Disconnect(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub visit: Visit,
    pub backend: Arc<str>,
    /// Whether a refusal, such as a ban, leaves them connected.
    pub is_optional: bool,
}

/// What one module or world wants a player to see or hear.
#[derive(Clone, Debug, PartialEq)]
pub enum Show {
    Message(Text),
    Title(Title),
    Notice(Text),
    Sound(Sound),
    Particles(Vec3, Particles),
    Bar(String, Option<BossBar>),
    Sidebar(Option<Sidebar>),
    ActionBar(Option<ActionBar>),
    TabList(Option<TabList>),
    Waypoint(String, Option<Waypoint>),
    Dialog(Ticket, Box<DialogView>),
    Menu(Ticket, MenuView),
    /// Closes that dialog or menu, if it is still open.
    Close(Ticket),
    /// Takes down all that this module or world shows.
    Forget,
}

/// One opening of a dialog or menu, among those of its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// What became of a dialog or menu.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Button { index: usize, values: Vec<(String, Value)> },
    Slot { index: usize, right: bool, shift: bool },
    Closed,
}

/// To a module or a world.
pub enum Mail {
    /// A world's first mail.
    Start,
    /// They connected. For a module.
    Joined(Player),
    /// Their client has logged in to this dimension. For a world.
    Entered(Player, Visit, DimensionId),
    /// They disconnected, for a module; they are elsewhere, for a world.
    Left(Player),
    /// They asked for the hub that they are in. For that world.
    Recalled(Player),
    Answer(Player, Ticket, Answer),
    Task(Task),
    /// A world's last mail.
    Close,
}

/// A closure for the module or world that it is posted to.
pub struct Task {
    /// Who is told of a refusal, and whose activity a panic ends.
    pub(super) player: Option<Player>,
    trace: Option<Arc<CommandTrace>>,
    run: OnCell,
}

type OnCell = Box<dyn FnOnce(&mut dyn Any) -> Outcome + Send>;

impl Task {
    pub(crate) fn new<S: 'static>(
        player: Option<Player>,
        run: impl FnOnce(&mut S, &mut Context<S>) -> Outcome + Send + 'static,
    ) -> Self {
        let run = Box::new(|cell: &mut dyn Any| match cell.downcast_mut::<Cell<S>>() {
            Some(cell) => run(&mut cell.state, &mut cell.cx),
            None => Ok(()),
        });
        Self { player, trace: None, run }
    }

    pub(crate) fn plain<S: 'static>(
        run: impl FnOnce(&mut S, &mut Context<S>) + Send + 'static,
    ) -> Self {
        Self::new(None, |state, cx| {
            run(state, cx);
            Ok(())
        })
    }

    pub(crate) fn traced(self, trace: Option<Arc<CommandTrace>>) -> Self {
        Self { trace, ..self }
    }

    /// Has `look` see its outcome.
    pub(crate) fn inspect(self, look: impl FnOnce(&Outcome) + Send + 'static) -> Self {
        let Self { player, trace, run } = self;
        let run = Box::new(|cell: &mut dyn Any| {
            let outcome = run(cell);
            look(&outcome);
            outcome
        });
        Self { player, trace, run }
    }

    pub(super) fn run<S: Send + 'static>(self, cell: &mut Cell<S>) {
        cell.cx.trace = self.trace;
        let outcome = (self.run)(cell);
        if let Some(player) = &self.player {
            cell.cx.report(player, outcome);
        }
        cell.cx.trace = None;
    }
}

impl Runtime {
    /// Runs `then` once the modules have had all the mail that is posted so far.
    pub fn after_mail(&self, then: impl FnOnce() + Send + 'static) {
        let task = Task { player: None, trace: None, run: Box::new(|_| Ok(())) };
        self.post(ActorId::HOST, Mail::Task(task.inspect(|_| then())));
    }
}

/// A module's answer to a command, an action or an event.
#[derive(Clone)]
pub(crate) struct Handler {
    module: &'static str,
    task: Arc<dyn Fn(Call) -> Task + Send + Sync>,
}

impl Handler {
    pub(crate) fn new<M: Module>(
        handler: impl Fn(&mut M, &mut Context<M>, Call) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let handler = Arc::new(handler);
        let task = Arc::new(move |call: Call| {
            let handler = Arc::clone(&handler);
            Task::new(Some(call.player.clone()), move |module, cx| handler(module, cx, call))
        });
        Self { module: M::NAME, task }
    }

    pub(crate) fn serves(&self, player: &Player) -> bool {
        player.has_module(self.module)
    }

    pub(crate) fn module(&self) -> ActorId {
        ActorId::Module(self.module)
    }

    pub(crate) fn task(&self, call: Call) -> Task {
        (self.task)(call)
    }
}
