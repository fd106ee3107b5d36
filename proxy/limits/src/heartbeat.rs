//! Heartbeats, by which the health check finds a thread that is stuck or has died.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

static THREADS: Mutex<Vec<Arc<ThreadState>>> = Mutex::new(Vec::new());

/// Kept by a thread for as long as its loop runs.
pub struct Heartbeat(Arc<ThreadState>);

struct ThreadState {
    thread: String,
    state: Mutex<State>,
}

#[derive(Clone, Copy)]
enum State {
    BeatAt(Instant),
    Idle,
    Panicked,
}

impl Heartbeat {
    /// Watches the calling thread until this is dropped.
    pub fn of_this_thread() -> Self {
        let thread = thread::current().name().unwrap_or_default().to_owned();
        let watched =
            Arc::new(ThreadState { thread, state: Mutex::new(State::BeatAt(Instant::now())) });
        THREADS.lock().push(watched.clone());
        Self(watched)
    }

    /// Notes that the thread is making progress.
    pub fn beat(&self) {
        *self.0.state.lock() = State::BeatAt(Instant::now());
    }

    /// However long `wait` takes, the thread is not stuck.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        *self.0.state.lock() = State::Idle;
        let result = wait();
        self.beat();
        result
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        match thread::panicking() {
            true => *self.0.state.lock() = State::Panicked,
            false => THREADS.lock().retain(|other| !Arc::ptr_eq(other, &self.0)),
        }
    }
}

/// A sentence for each thread that has died, or by `now` has been silent beyond `limit`.
pub fn stuck_threads(now: Instant, limit: Duration) -> Vec<String> {
    let trouble = |watched: &Arc<ThreadState>| {
        let thread = &watched.thread;
        match *watched.state.lock() {
            State::BeatAt(last) if now - last > limit => {
                Some(format!("the thread `{thread}` is stuck, for {} s", (now - last).as_secs()))
            }
            State::Panicked => Some(format!("the thread `{thread}` has died")),
            State::BeatAt(_) | State::Idle => None,
        }
    };
    THREADS.lock().iter().filter_map(trouble).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn trouble_of(thread: &str, after: Duration) -> Option<String> {
        stuck_threads(Instant::now() + after, HOUR).into_iter().find(|it| it.contains(thread))
    }

    fn on_thread(name: &str, body: fn()) -> thread::Result<()> {
        thread::Builder::new().name(name.to_owned()).spawn(body).unwrap().join()
    }

    #[test]
    fn a_silent_thread_is_stuck_unless_it_is_resting_or_has_finished() {
        on_thread("silent", || {
            let heartbeat = Heartbeat::of_this_thread();
            assert_eq!(trouble_of("`silent`", Duration::ZERO), None);
            assert_eq!(heartbeat.idle(|| trouble_of("`silent`", 2 * HOUR)), None);
            assert!(trouble_of("`silent`", 2 * HOUR).unwrap().contains("stuck"));
        })
        .unwrap();
        assert_eq!(trouble_of("`silent`", 2 * HOUR), None);
    }

    #[test]
    fn a_thread_that_panicked_is_missed_at_once() {
        let ended = on_thread("doomed", || {
            let _heartbeat = Heartbeat::of_this_thread();
            panic!("on purpose");
        });
        assert!(ended.is_err());
        assert!(trouble_of("`doomed`", Duration::ZERO).unwrap().contains("died"));
    }
}
