//! Runs a [`World`] as an actor, and contains its panics.

use std::any::{Any, TypeId};
use std::sync::Arc;

use vestibule_model::tr;

use super::World;
use crate::{
    Actor, ActorId, Cell, Context, Input, Mail, ModuleId, NewWorld, Player, RuntimeServices, Stage,
    StageExt, WorldActor, WorldId,
};

pub(super) struct WorldCell<W> {
    id: WorldId,
    cell: Cell<W>,
    closed: bool,
}

impl<W: World> WorldCell<W> {
    pub(super) fn prepare(
        world: W,
        module: ModuleId,
        runtime: &Arc<dyn RuntimeServices>,
    ) -> NewWorld {
        let (scene, runtime) = (world.scene(), Arc::clone(runtime));
        NewWorld {
            kind: TypeId::of::<W>(),
            module: module.name,
            dimension: scene.dimension,
            confinement: None,
            admits_companions: world.admits_companions(),
            into_actor: Box::new(move |id| {
                let cx =
                    Context::new(&runtime, ActorId::World(id), module, Some(Stage::new(scene)));
                Box::new(Self { id, cell: Cell { state: world, cx }, closed: false })
            }),
        }
    }

    fn guard(&mut self, run: impl FnOnce(&mut Cell<W>)) {
        if !self.closed && self.cell.panics(run) {
            self.fail();
        } else if !self.closed && self.cell.cx.has_failed {
            self.evacuate();
        }
    }

    fn evacuate(&mut self) {
        self.close();
        self.cell.cx.runtime().evacuate(self.id);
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
            Mail::Recalled(player) => self.guard(|Cell { state, cx }| {
                cx.stage().send_to_spawn(&player);
                cx.screen(&player).message(tr!("vestibule.refusal.in-hub"));
                if cx.stage().avatar(&player).is_some() {
                    state.on_recall(cx, &player);
                }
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
            cx.stage().forget_moves();
        });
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
        self.guard(|Cell { state, cx }| state.on_input(cx, player, input));
    }

    fn fail(&mut self) {
        tracing::error!(module = &*self.cell.cx.module.name, "a world panicked, and was closed");
        self.evacuate();
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}
