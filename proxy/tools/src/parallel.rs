//! Long work, spread over every core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use crate::progress;

/// What `work` makes of each of `items`, in their order, with a progress bar. After a failure no
/// further item is begun.
pub fn map<I: Sync, T: Send, E: Send>(
    doing: &'static str,
    items: &[I],
    work: impl Fn(&I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let (bar, next) = (progress::bar(doing, items.len() as u64), AtomicUsize::new(0));
    let take_turn = || {
        let index = next.fetch_add(1, Relaxed);
        let result = work(items.get(index)?).inspect_err(|_| next.store(items.len(), Relaxed));
        bar.inc(1);
        Some((index, result))
    };
    let take_turns = || Vec::from_iter(std::iter::from_fn(take_turn));
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(take_turns)));
        let joined = threads.into_iter().map(|thread| thread.join());
        joined.flat_map(|it| it.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        let items = Vec::from_iter(0..1000);
        assert_eq!(map("", &items, |it| Ok::<_, ()>(*it)), Ok(items));
    }

    #[test]
    fn the_first_failure_is_reported() {
        let fail_from_ten = |it: &u32| if *it < 10 { Ok(()) } else { Err(*it) };
        assert_eq!(map("", &Vec::from_iter(0..1000), fail_from_ten), Err(10));
    }
}
