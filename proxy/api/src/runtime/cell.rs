//! A module or a world together with its context, and the wall that keeps its panics in.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::companions::Companions;
use super::{ActorId, Mail, Runtime, WorldId};
use crate::{Context, Input, Module, Player, Scene, Stage, World, tr};

/// A module or a world, for the platform to run.
pub trait Actor: Send {
    fn deliver(&mut self, mail: Mail);

    fn tick(&mut self);

    /// For the test kit to reach inside.
    fn cell(&mut self) -> &mut dyn Any;
}

pub(super) trait ModuleActor: Actor {
    /// Starts it among players who may be there already.
    fn start(&mut self, players: &[Player]);

    /// Puts another instance of the module in its place, which must then be started.
    fn replace(&mut self, module: Box<dyn Any + Send>);

    fn stop(&mut self);
}

pub trait WorldActor: Actor {
    fn stage(&mut self) -> &mut Stage;

    /// Passes on what a player did, once it has been checked.
    fn input(&mut self, player: &Player, input: Input);

    /// Closes the world after a panic in its terrain or a look, which the host calls directly.
    fn fail(&mut self);

    fn is_closed(&self) -> bool;
}

pub(crate) struct Cell<S> {
    pub(crate) state: S,
    pub(crate) cx: Context<S>,
}

impl<S> Cell<S> {
    /// Returns whether `run` panicked.
    fn panics(&mut self, run: impl FnOnce(&mut Self)) -> bool {
        catch_unwind(AssertUnwindSafe(|| run(self))).is_err()
    }
}

pub(super) struct ModuleCell<M>(Cell<M>);

impl<M: Module> ModuleCell<M> {
    pub(super) fn boxed(
        module: Box<dyn Any + Send>,
        runtime: &Arc<Runtime>,
    ) -> Box<dyn ModuleActor> {
        let cx = Context::new(runtime, ActorId::Module(M::NAME), M::NAME, None);
        Box::new(Self(Cell { state: Self::unbox(module), cx }))
    }

    fn unbox(module: Box<dyn Any + Send>) -> M {
        *module.downcast().expect("a name belongs to one type of module")
    }

    fn guard(&mut self, serving: Option<&Player>, run: impl FnOnce(&mut Cell<M>)) {
        if !self.0.panics(run) {
            return;
        }
        tracing::error!(module = M::NAME, player = serving.map(Player::name), "a module panicked");
        if let Some(player) = serving {
            self.0.cx.forget(player);
            self.0.cx.dismiss(player);
            self.0.cx.refuse(player, tr!("vestibule.failed"));
        }
        self.0.cx.trace = None;
    }
}

impl<M: Module> ModuleActor for ModuleCell<M> {
    fn start(&mut self, players: &[Player]) {
        self.0.cx.refresh_exhibits();
        self.guard(None, |Cell { state, cx }| state.on_start(cx));
        self.0.cx.recover_all_deliveries();
        for player in players {
            self.deliver(Mail::Joined(player.clone()));
            self.0.cx.runtime().recount_stay(player, M::NAME);
        }
    }

    fn replace(&mut self, module: Box<dyn Any + Send>) {
        let previous = std::mem::replace(&mut self.0.state, Self::unbox(module));
        self.guard(None, |Cell { state, cx }| state.on_reload(cx, previous));
        self.0.cx.guests.clear();
        self.0.cx.reset();
        self.0.cx.runtime().release_reservations(M::NAME);
    }

    fn stop(&mut self) {
        for player in self.0.cx.guests() {
            self.0.cx.dismiss(&player);
            self.deliver(Mail::Left(player));
        }
        self.0.cx.reset();
    }
}

impl<M: Module> Actor for ModuleCell<M> {
    fn deliver(&mut self, mail: Mail) {
        match mail {
            // Around a reload, a module may hear of a coming or going that it knows of already.
            Mail::Joined(player) => {
                if self.0.cx.guests.insert(player.clone()) {
                    self.guard(None, |Cell { state, cx }| cx.recover_deliveries(state, &player));
                    self.guard(None, |Cell { state, cx }| state.on_join(cx, &player));
                }
            }
            Mail::Left(player) => {
                if self.0.cx.guests.remove(&player) {
                    self.guard(None, |Cell { state, cx }| state.on_quit(cx, &player));
                    self.0.cx.update_delivery_index(&player);
                }
                self.0.cx.forget(&player);
            }
            Mail::Answer(player, ticket, answer) => {
                self.guard(Some(&player), |Cell { state, cx }| {
                    cx.answer(state, &player, ticket, answer);
                })
            }
            Mail::Task(task) => self.guard(task.player.clone().as_ref(), |cell| task.run(cell)),
            Mail::Start | Mail::Entered(..) | Mail::Recalled(_) | Mail::Close => {}
        }
    }

    fn tick(&mut self) {
        self.0.cx.advance();
        while let Some(timer) = self.0.cx.next_due_timer() {
            self.guard(None, |Cell { state, cx }| timer(state, cx));
        }
    }

    fn cell(&mut self) -> &mut dyn Any {
        &mut self.0
    }
}

pub(super) struct WorldCell<W> {
    id: WorldId,
    cell: Cell<W>,
    companions: Option<Companions>,
    closed: bool,
}

impl<W: World> WorldCell<W> {
    pub(super) fn new(
        id: WorldId,
        world: W,
        scene: Scene,
        is_hub: bool,
        runtime: &Arc<Runtime>,
    ) -> Self {
        let companions = (is_hub || world.admits_companions()).then(Companions::default);
        let stage = Some(Stage::new(scene));
        let cx = Context::new(runtime, ActorId::World(id), W::Module::NAME, stage);
        Self { id, cell: Cell { state: world, cx }, companions, closed: false }
    }

    fn guard(&mut self, run: impl FnOnce(&mut Cell<W>)) {
        if !self.closed && self.cell.panics(run) {
            self.fail();
        }
    }

    fn close(&mut self) {
        self.closed = true;
        self.cell.cx.forget_everyone();
    }
}

impl<W: World> Actor for WorldCell<W> {
    fn deliver(&mut self, mail: Mail) {
        match mail {
            Mail::Start => self.guard(|Cell { state, cx }| state.on_open(cx)),
            Mail::Entered(player, visit, dimension) => self.guard(|Cell { state, cx }| {
                cx.stage().admit(&player, visit, dimension);
                state.on_enter(cx, &player);
            }),
            Mail::Left(player) => self.guard(|Cell { state, cx }| {
                if cx.stage().avatar(&player).is_some() {
                    state.on_leave(cx, &player);
                    cx.stage().expel(&player);
                }
                cx.forget(&player);
            }),
            Mail::Recalled(player) => self.guard(|Cell { cx, .. }| {
                cx.stage().send_to_spawn(&player);
                cx.screen(&player).message(tr!("vestibule.refusal.in-hub"));
            }),
            Mail::Answer(player, ticket, answer) => {
                self.guard(|Cell { state, cx }| cx.answer(state, &player, ticket, answer));
            }
            Mail::Task(task) => self.guard(|cell| task.run(cell)),
            Mail::Close => self.close(),
            Mail::Joined(_) => {}
        }
    }

    fn tick(&mut self) {
        self.guard(|Cell { state, cx }| {
            cx.advance();
            while let Some(timer) = cx.next_due_timer() {
                timer(state, cx);
            }
            state.tick(cx);
        });
        if let Some(companions) = self.companions.as_mut().filter(|_| !self.closed) {
            let (runtime, ticks) = (Arc::clone(self.cell.cx.runtime()), self.cell.cx.ticks());
            companions.tick(&runtime.registry(), self.cell.cx.stage(), ticks);
        }
    }

    fn cell(&mut self) -> &mut dyn Any {
        &mut self.cell
    }
}

impl<W: World> WorldActor for WorldCell<W> {
    fn stage(&mut self) -> &mut Stage {
        self.cell.cx.stage()
    }

    fn input(&mut self, player: &Player, input: Input) {
        let input = match &mut self.companions {
            Some(companions) => companions.filter(self.cell.cx.stage(), player, input),
            None => Some(input),
        };
        if let Some(input) = input {
            self.guard(|Cell { state, cx }| state.on_input(cx, player, input));
        }
    }

    fn fail(&mut self) {
        tracing::error!(module = W::Module::NAME, "a world panicked, and was closed");
        self.close();
        self.cell.cx.runtime().evacuate(self.id);
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}
