//! Time.

use crate::convert::{Handler, Returns, class, new_object};
use crate::limits::{self, require_room};
use crate::state::{self, Job};
use crate::vm::{Api, Env, Host, Waiter};

#[derive(Clone)]
struct Timer(u64);

class! {
    /// Something that is yet to run.
    Timer as "Timer"
}
new_object!(Timer);

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Time");
    api.pure(
        "vestibule.ticks()",
        "The ticks since the plugin started, or this world opened. A second has 20.",
        |env, ()| Ok(env.state.local().ticks),
    );
    api.wait(
        "vestibule.wait(ticks)",
        "Lets ticks pass.",
        |env, _, ticks: u32, waiter: Waiter<()>| {
            env.state.local().schedule(waiter.into_id(), ticks, state::Timer::Resume)
        },
    );
    api.pure(
        "vestibule.spawn(run)",
        "Runs a function by itself, once the present call has ended or begun to wait. While the \
         plugin loads, that is when it starts.",
        |env, run: Handler<()>| {
            let mut inbox = env.state.inbox.lock();
            require_room(inbox.len(), limits::PENDING, "calls in the queue")?;
            inbox.push_back(Job::Start(run.0, None, ().deferred()));
            Ok(())
        },
    );
    api.pure(
        "vestibule.after(ticks, run)",
        "Runs a function later.",
        |env, (ticks, run): (u32, Handler<()>)| schedule(env, ticks, run, None),
    );
    api.pure(
        "vestibule.every(ticks, run)",
        "Runs a function again and again, the first time after `ticks`.",
        |env, (ticks, run): (u32, Handler<()>)| schedule(env, ticks, run, Some(ticks)),
    );
    api.class::<Timer>();
    api.pure("Timer:cancel()", "Keeps it from running again.", |env, Timer(id): Timer| {
        env.state.local().timers.retain(|(_, other), _| *other != id);
        env.state.inbox.lock().retain(|job| !matches!(job, Job::Timer(other, _) if *other == id));
        Ok(())
    });
}

fn schedule(
    env: &Env<'_>,
    ticks: u32,
    run: Handler<()>,
    period: Option<u32>,
) -> mlua::Result<Timer> {
    let mut local = env.state.local();
    let id = local.next_id();
    local.schedule(id, ticks, state::Timer::Start { function: run.0, period }).map(|()| Timer(id))
}
