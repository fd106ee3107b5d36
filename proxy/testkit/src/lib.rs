//! Runs modules with no network, no threads and no clock: the runtime, on one queue.
//!
//! Module authors use this as `vestibule_api::testkit`.

mod kit;
mod platform;
mod store;
mod view;

pub use kit::{Kit, KitBuilder, KitBuilderExt};
pub use view::View;
