//! The page that Prometheus reads, made afresh from the proxy's state, so that a backend or a
//! module that a reload removed leaves no series behind.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use vestibule_host::Control;
use vestibule_host::config::HUB;
use vestibule_host::stats::COUNT;
use vestibule_host::storage::STORE_HEALTH;

use super::{health, process};

pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn page(control: &Control) -> Result<String, fmt::Error> {
    let mut registry = Registry::default();
    let ours = registry.sub_registry_with_prefix("vestibule");
    register_state(control, ours);
    register_plugins(control, ours.sub_registry_with_prefix("plugin"));
    COUNT.register(ours);
    process::register(registry.sub_registry_with_prefix("process"));
    let mut page = String::new();
    text::encode(&mut page, &registry).map(|()| page)
}

fn register_state(control: &Control, registry: &mut Registry) {
    let version = [("version", env!("CARGO_PKG_VERSION"))];
    registry.register("build", "The release that is running", Info::new(version));
    let config = control.config();
    for (name, help, value) in [
        ("healthy", "Whether /health answers 200", health::troubles(control).is_empty().into()),
        (
            "store_damaged",
            "Whether damage has been met in the store",
            STORE_HEALTH.damage().is_some().into(),
        ),
        (
            "backup_failing",
            "Whether the last backup failed",
            STORE_HEALTH.backup_failure().is_some().into(),
        ),
        ("uptime_seconds", "Time since the start", control.uptime().as_secs() as usize),
        ("max_players", "The limit on players", *config.max_players),
        ("hosted_worlds", "Open matches, mines and dungeons", control.runtime().world_count()),
        ("max_hosted_worlds", "The limit on hosted worlds", *config.limits.hosted_worlds),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    let load = control.world_load();
    let (busiest, late) = (ConstGauge::new(load.busiest), ConstCounter::new(load.late_ticks));
    registry.register("world_thread_load", "The busiest thread's share of time at work", busiest);
    registry.register("late_ticks", "Ticks of the world threads that were late or skipped", late);
    registry.register("players", "Players, by where they are", by("place", players(control)));
    let backends = control.backends().into_iter().map(|it| (it.name.clone(), it.is_up().into()));
    registry.register("backend_up", "Whether it last answered", by("backend", backends));
}

fn register_plugins(control: &Control, registry: &mut Registry) {
    let time = Family::<_, Counter<f64, AtomicU64>>::default();
    let (memory, errors) = (Family::<_, Gauge>::default(), Family::<_, Counter>::default());
    for (plugin, used) in control.runtime().consumption() {
        let labels = [("plugin", plugin.to_string())];
        time.get_or_create(&labels).inc_by(used.time.as_secs_f64());
        memory.get_or_create(&labels).set(used.memory as i64);
        errors.get_or_create(&labels).inc_by(used.errors);
    }
    registry.register("cpu_seconds", "The time that its scripts have run for", time);
    registry.register("memory_bytes", "What its scripts hold", memory);
    registry.register("errors", "The errors that its scripts have raised", errors);
}

fn players(control: &Control) -> BTreeMap<String, i64> {
    let backends = control.backends().into_iter().map(|backend| backend.name.clone());
    let mut places: BTreeMap<_, _> = backends.chain([HUB.to_owned()]).map(|it| (it, 0)).collect();
    for player in control.runtime().players() {
        let place = match (player.backend(), control.runtime().host_of(&player)) {
            (Some(backend), _) => backend.to_string(),
            (None, Some((game, true))) => game.to_string(),
            (None, Some((_, false))) => HUB.to_owned(),
            (None, None) => "between".to_owned(),
        };
        *places.entry(place).or_default() += 1;
    }
    places
}

fn by(
    label: &'static str,
    values: impl IntoIterator<Item = (String, i64)>,
) -> Family<[(&'static str, String); 1], Gauge> {
    let family = Family::<_, Gauge>::default();
    for (key, value) in values {
        family.get_or_create(&[(label, key)]).set(value);
    }
    family
}
