//! What is counted as it happens, in a static that like the log belongs to the process.
//! Nothing is counted per packet.

use std::sync::LazyLock;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

/// The process's counters.
pub static COUNT: LazyLock<Counters> = LazyLock::new(|| Counters {
    logins: Counter::default(),
    refusals: Tally::new("reason", &["banned", "not_whitelisted", "full", "auth_unavailable"]),
    store_writes: Tally::new("outcome", &["saved", "failed"]),
    unreadable_records: Counter::default(),
    backups: Tally::new("outcome", &["made", "failed"]),
    rcon_commands: Tally::new("outcome", &["answered", "not_sent", "unknown"]),
    reloads: Tally::new("outcome", &["done", "refused"]),
});

/// How often each thing has happened since the start.
pub struct Counters {
    pub(crate) logins: Counter,
    pub(crate) refusals: Tally,
    pub(crate) store_writes: Tally,
    pub(crate) unreadable_records: Counter,
    pub(crate) backups: Tally,
    pub(crate) rcon_commands: Tally,
    pub(crate) reloads: Tally,
}

/// A counter with one label. Its values are fixed words, so no peer can add a series.
pub(crate) struct Tally {
    label: &'static str,
    family: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Counters {
    /// Adds them to a page of metrics.
    pub fn register(&self, registry: &mut Registry) {
        registry.register("logins", "Players let in", self.logins.clone());
        let help = "Logins refused because a record cannot be read";
        registry.register("unreadable_records", help, self.unreadable_records.clone());
        for (name, help, tally) in [
            ("refusals", "Connections turned away before they were players", &self.refusals),
            ("store_writes", "Batches of progress written to the store", &self.store_writes),
            ("backups", "Backups of the store", &self.backups),
            ("rcon_commands", "Commands for the backends' consoles", &self.rcon_commands),
            ("reloads", "Reloads of the config folder", &self.reloads),
        ] {
            registry.register(name, help, tally.family.clone());
        }
    }
}

impl Tally {
    /// `expected` start at zero, since Prometheus sees no rise in a series that is born at one.
    fn new(label: &'static str, expected: &[&'static str]) -> Self {
        let family = Family::default();
        expected.iter().for_each(|&value| drop(family.get_or_create(&[(label, value)])));
        Self { label, family }
    }

    pub(crate) fn add(&self, value: &'static str) {
        self.family.get_or_create(&[(self.label, value)]).inc();
    }
}
