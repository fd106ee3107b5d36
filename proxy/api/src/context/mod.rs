//! What a module or a world can do.

mod accounts;
mod hud;
mod rcon;
mod screen;
mod travel;
mod windows;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::SystemTime;

use rand::SeedableRng;
pub use screen::Screen;

use self::hud::Hud;
use self::windows::Window;
use crate::runtime::{ActorId, Answer, CommandTrace, Mail, Order, Runtime, Show, Task, Ticket};
use crate::{
    Call, Exhibit, Module, Outcome, Player, Refusal, Rng, Stage, TICKS_PER_SECOND, Text, World,
};

/// Everything that `S`, a [`Module`] or a [`World`], can do.
pub struct Context<S> {
    runtime: Arc<Runtime>,
    actor: ActorId,
    module: &'static str,
    rng: Rng,
    ticks: u64,
    serial: u64,
    timers: BTreeMap<(u64, u64), Later<S>>,
    huds: BTreeMap<Player, Hud>,
    windows: BTreeMap<Ticket, Window<S>>,
    stage: Option<Stage>,
    exhibits: Arc<[Exhibit]>,
    /// Those whom a module has seen join, and not yet quit.
    pub(crate) guests: BTreeSet<Player>,
    /// The command that the running task follows from.
    pub(crate) trace: Option<Arc<CommandTrace>>,
}

type Later<S> = Box<dyn FnOnce(&mut S, &mut Context<S>) + Send>;

impl<S: Send + 'static> Context<S> {
    /// What a player sees and hears, wherever they are.
    pub fn screen(&mut self, player: &Player) -> Screen<'_, S> {
        Screen::new(self, player.clone())
    }

    /// Everyone who is connected to the proxy, in the order that they came.
    pub fn players(&self) -> Vec<Player> {
        self.runtime.players()
    }

    /// Runs another module's named action, such as `vestibule.play`, for `call`'s player.
    pub fn act(&mut self, action: &str, call: Call) -> Outcome {
        self.act_then(action, call, |_, _, _| {})
    }

    /// As [`Self::act`], and `then` learns whether the action refused. The player has been told.
    pub fn act_then(
        &mut self,
        action: &str,
        call: Call,
        then: impl FnOnce(&mut S, &mut Self, Outcome) + Send + 'static,
    ) -> Outcome {
        let registry = self.runtime.registry();
        let handler = registry.actions.get(action).filter(|it| it.serves(&call.player));
        let handler = handler.ok_or(Refusal::Gone)?;
        let then = self.callback_for(None, |state, cx, outcome| {
            then(state, cx, outcome);
            Ok(())
        });
        let runtime = Arc::clone(&self.runtime);
        let task = handler.task(call).inspect(move |outcome| runtime.reply(then, outcome.clone()));
        self.runtime.post(handler.module(), Mail::Task(task.traced(self.trace.clone())));
        Ok(())
    }

    /// Tells a player why something did not happen, where no handler can return the refusal to
    /// them. Unlike a message, it makes the console's exit code and the audit log say so too.
    pub fn refuse(&mut self, player: &Player, refusal: impl Into<Refusal>) {
        let refusal = refusal.into();
        if let Some(trace) = &self.trace {
            trace.note_refusal(&refusal);
            if trace.by != *player {
                self.runtime.refuse(&trace.by, refusal.clone().into());
            }
        }
        self.runtime.refuse(player, Text::from(refusal));
    }

    /// Tells whoever listens to `<module>.<event>` that it happened.
    pub fn publish(&mut self, event: &str, call: Call) {
        let registry = self.runtime.registry();
        let listeners = registry.listeners.get(&format!("{}.{event}", self.module));
        for listener in listeners.into_iter().flatten().filter(|it| it.serves(&call.player)) {
            self.runtime.dispatch(listener, call.clone());
        }
    }

    /// What the modules want a place for in the hub.
    pub fn exhibits(&self) -> &[Exhibit] {
        &self.exhibits
    }

    /// Runs `later` after that many ticks.
    pub fn after(&mut self, ticks: u32, later: impl FnOnce(&mut S, &mut Self) + Send + 'static) {
        let key = (self.ticks + u64::from(ticks.max(1)), self.next_serial());
        self.timers.insert(key, Box::new(later));
    }

    /// The ticks since this module started, or this world opened.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Randomness that follows from this module's or world's seed.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}

impl<M: Module> Context<M> {
    /// The time of day. A world has no clock: give it what it needs to know when it opens.
    pub fn now(&self) -> SystemTime {
        self.runtime.wall_time()
    }
}

impl<W: World> Context<W> {
    /// The world's blocks, entities and players.
    pub fn stage(&mut self) -> &mut Stage {
        self.stage.as_mut().expect("a world's context is made with a stage")
    }

    /// Runs `task` in this world's module, soon.
    pub fn tell_module(
        &mut self,
        task: impl FnOnce(&mut W::Module, &mut Context<W::Module>) + Send + 'static,
    ) {
        self.runtime.post(ActorId::Module(self.module), Mail::Task(Task::plain(task)));
    }
}

/// The runtime's side.
impl<S: Send + 'static> Context<S> {
    pub(crate) fn new(
        runtime: &Arc<Runtime>,
        actor: ActorId,
        module: &'static str,
        stage: Option<Stage>,
    ) -> Self {
        Self {
            rng: Rng::seed_from_u64(runtime.next_seed()),
            runtime: Arc::clone(runtime),
            actor,
            module,
            ticks: 0,
            serial: 0,
            timers: BTreeMap::new(),
            huds: BTreeMap::new(),
            windows: BTreeMap::new(),
            stage,
            exhibits: runtime.registry().exhibits.as_slice().into(),
            guests: BTreeSet::new(),
            trace: None,
        }
    }

    pub(crate) fn guests(&self) -> Vec<Player> {
        self.guests.iter().cloned().collect()
    }

    /// Leaves nothing behind that a module had asked for.
    pub(crate) fn reset(&mut self) {
        self.timers.clear();
        self.forget_everyone();
    }

    pub(crate) fn refresh_exhibits(&mut self) {
        self.exhibits = self.runtime.registry().exhibits.as_slice().into();
    }

    pub(crate) fn runtime(&self) -> &Arc<Runtime> {
        &self.runtime
    }

    pub(crate) fn advance(&mut self) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.refresh_huds();
        }
    }

    pub(crate) fn next_due_timer(&mut self) -> Option<Later<S>> {
        let timer = self.timers.first_entry()?;
        (timer.key().0 <= self.ticks).then(|| timer.remove())
    }

    /// Runs what a player chose on one of our dialogs or menus.
    pub(crate) fn answer(
        &mut self,
        state: &mut S,
        player: &Player,
        ticket: Ticket,
        answer: Answer,
    ) {
        let outcome = windows::answer(state, self, player, ticket, answer);
        self.report(player, outcome);
    }

    pub(crate) fn report(&mut self, player: &Player, outcome: Outcome) {
        if let Err(refusal) = outcome {
            self.refuse(player, refusal);
        }
    }

    pub(crate) fn note_unknown_outcome(&self) {
        if let Some(trace) = &self.trace {
            trace.note_unknown();
        }
    }

    /// Takes down everything that we show a player.
    pub(crate) fn forget(&mut self, player: &Player) {
        self.huds.remove(player);
        self.windows.retain(|_, window| window.player != *player);
        self.show(player, Show::Forget);
    }

    pub(crate) fn forget_everyone(&mut self) {
        let with_windows = self.windows.values().map(|window| &window.player);
        let players: Vec<_> = self.huds.keys().chain(with_windows).cloned().collect();
        players.iter().for_each(|player| self.forget(player));
    }

    fn refresh_huds(&mut self) {
        self.windows.retain(|_, window| window.player.is_online());
        self.huds.retain(|player, _| player.is_online());
        for (player, hud) in &mut self.huds {
            hud.refresh(player, |show| self.runtime.order(player, Order::Show(self.actor, show)));
        }
    }

    fn show(&mut self, player: &Player, show: Show) {
        if let (Some(trace), Show::Message(text)) = (&self.trace, &show) {
            trace.note_message(player, text);
        }
        // This goes out at once, and the respawn only after the tick.
        if let Some(stage) = &mut self.stage
            && stage.take_scene_change()
        {
            for avatar in stage.avatars() {
                self.runtime.order(avatar.player(), Order::ExpectScene(avatar.body.visit));
            }
        }
        self.runtime.order(player, Order::Show(self.actor, show));
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}
