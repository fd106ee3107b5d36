//! `/metrics` for Prometheus, and `/health`.
//!
//! Whatever the proxy already knows is read when someone asks. The rest it counts as it happens,
//! in [`vestibule_host::stats`].

mod health;
mod http;
mod process;
mod scrape;

pub use self::http::serve_metrics;
