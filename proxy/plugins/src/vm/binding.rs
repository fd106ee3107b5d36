//! The functions that scripts call. Each is written once, with its signature and its sentence of
//! documentation; its Luau types come from its Rust ones.

use std::marker::PhantomData;
use std::sync::Arc;

use mlua::{Error, Function, Lua, MultiValue, Table, UserDataFields, Value};
use vestibule_api::{Context, Player};

use super::failure::located;
use super::{Host, Waiter};
use crate::convert::{Arguments, Handler, Reader, Returns, Type, Types};
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::resources::Resources;
use crate::state::{Hook, State};

/// All that the scripts of an `S` can call.
pub(crate) struct Api<S> {
    pub(crate) bindings: Vec<Binding>,
    classes: Vec<(String, RegisterClass)>,
    topic: &'static str,
    host: PhantomData<fn(S)>,
}

type RegisterClass = fn(&Lua, Vec<(&'static Binding, Function)>) -> Result<()>;
type Run = Box<dyn Fn(&Lua, &[&str], MultiValue) -> Result<MultiValue> + Send + Sync>;

pub(crate) struct Binding {
    /// `print(value)`, `world.block(at)`, `Player:message(text)` or `Player.name`.
    pub(crate) signature: &'static str,
    /// The table or class that it is in, or nothing for a global.
    pub(crate) owner: &'static str,
    pub(crate) name: &'static str,
    /// Those of a class's members begin with `self`.
    pub(crate) parameters: Vec<&'static str>,
    pub(crate) topic: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) waits: bool,
    /// Of its parameters, and of its results.
    pub(crate) types: fn(&mut Types) -> [Vec<String>; 2],
    run: Run,
}

/// What a binding has beside its arguments.
pub(crate) struct Env<'a> {
    pub(crate) lua: &'a Lua,
    pub(crate) state: &'a State,
    pub(crate) plugin: &'a Arc<Resources>,
    /// What the call counts for in a budget, going by its arguments.
    pub(crate) cost: usize,
}

impl<S: Host> Api<S> {
    pub(crate) fn new() -> Self {
        Self { bindings: Vec::new(), classes: Vec::new(), topic: "", host: PhantomData }
    }

    /// The heading of those that follow, in the reference.
    pub(crate) fn topic(&mut self, topic: &'static str) {
        self.topic = topic;
    }

    /// Gives the objects of `T` the bindings that name it as their owner.
    pub(crate) fn class<T: Type + 'static>(&mut self) {
        self.classes.push((T::name(&mut Types::default()), register_class::<T>));
    }

    /// A function that needs nothing of the proxy, and so works while a plugin loads.
    pub(crate) fn pure<A: Arguments, R: Returns>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        run: impl Fn(&Env<'_>, A) -> Result<R> + Send + Sync + 'static,
    ) {
        let run: Run = Box::new(move |lua, names, values| {
            with_arguments(lua, names, values, |env, arguments| run(env, arguments)?.write(lua))
        });
        self.add::<A, R>(signature, doc, false, run);
    }

    /// A function that acts through the host's context.
    pub(crate) fn call<A: Arguments, R: Returns>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        run: impl Fn(&Env<'_>, &mut Context<S>, A) -> Result<R> + Send + Sync + 'static,
    ) {
        self.pure(signature, doc, move |env, values| env.with_context(|cx| run(env, cx, values)));
    }

    /// A function that suspends its caller until the waiter is given its results.
    pub(crate) fn wait<A: Arguments, R: Returns>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        start: impl Fn(&Env<'_>, &mut Context<S>, A, Waiter<R>) -> Result<()> + Send + Sync + 'static,
    ) {
        let run: Run = Box::new(move |lua, names, values| {
            with_arguments(lua, names, values, |env, arguments| {
                env.suspend(|id| {
                    env.with_context(|cx| start(env, cx, arguments, Waiter::new(env.state, id)))
                })
            })
        });
        self.add::<A, R>(signature, doc, true, run);
    }

    fn add<A: Arguments, R: Returns>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        waits: bool,
        run: Run,
    ) {
        let types = |types: &mut Types| [A::types(types), R::types(types)];
        self.bindings.push(Binding::new(signature, self.topic, doc, waits, types, run));
    }

    /// `make_wait` wraps the function of one that waits.
    pub(super) fn install(&'static self, lua: &Lua, make_wait: &Function) -> Result<()> {
        let globals = lua.globals();
        let function = |binding: &'static Binding| {
            let function = lua.create_function(|lua, values| binding.call(lua, values))?;
            if binding.waits { make_wait.call(function) } else { Ok(function) }
        };
        for binding in self.bindings.iter().filter(|it| !it.is_member()) {
            let table = match (binding.owner, globals.raw_get::<Option<Table>>(binding.owner)?) {
                ("", _) => globals.clone(),
                (_, Some(table)) => table,
                (owner, None) => {
                    globals.raw_set(owner, lua.create_table()?)?;
                    globals.raw_get(owner)?
                }
            };
            table.raw_set(binding.name, function(binding)?)?;
        }
        for (class, register) in &self.classes {
            let members = self.bindings.iter().filter(|it| it.owner == class);
            register(lua, members.map(|it| Ok((it, function(it)?))).collect::<Result<_>>()?)?;
        }
        Ok(())
    }
}

impl Binding {
    fn new(
        signature: &'static str,
        topic: &'static str,
        doc: &'static str,
        waits: bool,
        types: fn(&mut Types) -> [Vec<String>; 2],
        run: Run,
    ) -> Self {
        let (path, list) =
            signature.trim_end_matches(')').split_once('(').unwrap_or((signature, ""));
        let (owner, name) = path.split_once(['.', ':']).unwrap_or(("", path));
        let parameters = list.split_terminator(", ").collect();
        let mut binding =
            Self { signature, owner, name, parameters, topic, doc, waits, types, run };
        if binding.is_member() {
            binding.parameters.insert(0, "self");
        }
        binding
    }

    /// Whether it belongs to a class.
    pub(crate) fn is_member(&self) -> bool {
        self.owner.starts_with(char::is_uppercase)
    }

    pub(crate) fn is_field(&self) -> bool {
        !self.signature.contains('(')
    }

    fn call(&self, lua: &Lua, values: MultiValue) -> Result<MultiValue> {
        (self.run)(lua, &self.parameters, values).map_err(|error| match error {
            Error::RuntimeError(cause) if !cause.starts_with(crate::package::FOLDER) => {
                let path = self.signature.split('(').next().unwrap_or_default();
                let hint = if cause.starts_with("self: ") { "; call it with `:`" } else { "" };
                located(lua, fault(format!("{path}: {cause}{hint}")))
            }
            error => error,
        })
    }
}

impl Env<'_> {
    /// Adds a handler to a hook.
    pub(crate) fn listen<A>(&self, hook: Hook, handler: Handler<A>) -> Result<()> {
        self.state.local().add_handler(hook, handler.0).map(drop)
    }

    /// Counts the call towards what a player may be shown.
    pub(crate) fn charge_screen(&self, player: &Player) -> Result<()> {
        let mut local = self.state.local();
        let ticks = local.ticks;
        let spent = local.viewer(player).screen.spend(&limits::SCREEN, self.cost, ticks);
        spent.inspect_err(|_| local.is_over_budget = true)
    }

    /// Counts the call, and `extra`, towards what a world's viewers may be sent.
    pub(crate) fn charge_stage(&self, extra: usize) -> Result<()> {
        let local = &mut *self.state.local();
        local.stage.spend(&limits::STAGE, self.cost.saturating_add(extra), local.ticks)
    }

    /// Counts the call, and `extra`, towards what may be asked of other threads.
    pub(crate) fn charge_request(&self, extra: usize) -> Result<()> {
        let local = &mut *self.state.local();
        let spent = local.requests.spend(&limits::REQUESTS, self.cost + extra, local.ticks);
        spent.inspect_err(|_| local.is_over_budget = true)
    }

    fn with_context<S: Host, T>(
        &self,
        run: impl FnOnce(&mut Context<S>) -> Result<T>,
    ) -> Result<T> {
        let context = self.state.local().context.clone();
        let context = context.ok_or_else(|| {
            fault("it cannot be used yet; call it from a handler, or from `vestibule.spawn`")
        })?;
        let busy = |_| fault("it cannot be used inside a transaction; call it afterwards");
        context.borrow_mut_scoped(run).map_err(busy)?
    }

    /// The caller waits only if `start` succeeds. Otherwise its id wakes nothing.
    fn suspend(&self, start: impl FnOnce(u64) -> Result<()>) -> Result<MultiValue> {
        require_room(self.state.local().waiting.len(), limits::PENDING, "calls that wait")?;
        let id = self.state.local().next_id();
        start(id)?;
        let (thread, mut local) = (self.lua.current_thread(), self.state.local());
        let serving = local.serving.clone();
        local.waiting.insert(id, (thread, serving));
        Ok(MultiValue::new())
    }
}

fn with_arguments<A: Arguments>(
    lua: &Lua,
    names: &[&str],
    values: MultiValue,
    run: impl FnOnce(&Env<'_>, A) -> Result<MultiValue>,
) -> Result<MultiValue> {
    let state = State::of(lua);
    let mut reader = Reader::new(&state);
    let object = values.front().and_then(Value::as_userdata);
    reader.viewer = object.and_then(|it| it.borrow_scoped(Player::clone).ok());
    let arguments = A::read(values, names, &mut reader)?;
    let cost = limits::CALL_COST + reader.size;
    run(&Env { lua, state: &state, plugin: &state.plugin, cost }, arguments)
}

fn register_class<T: 'static>(lua: &Lua, members: Vec<(&'static Binding, Function)>) -> Result<()> {
    lua.register_userdata_type::<T>(|class| {
        for (binding, function) in members {
            if binding.is_field() {
                class.add_field_function_get(binding.name, move |_, it| function.call::<Value>(it));
            } else {
                class.add_field(binding.name, function);
            }
        }
    })
}
