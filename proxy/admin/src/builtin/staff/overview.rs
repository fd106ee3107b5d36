//! Who is where, and how the proxy is doing.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use vestibule_api::runtime::Platform;
use vestibule_api::{Argument, Permission, Player, Text, tr};

use super::moderation::elsewhere;
use super::sanctions::{BAN, terms};
use super::{Command, CommandResult, Invocation, Perform, commas, listing, ranks};
use crate::config::HUB;
use crate::metrics::STORE;
use crate::proxy::{Handle, Shared};

const LIST: Permission = Permission::staff("vestibule.list");
const FIND: Permission = Permission::staff("vestibule.find");
const STATUS: Permission = Permission::staff("vestibule.status");

pub(super) fn list_command(name: &str, _: &Handle) -> Command {
    Command::new(name).requires(LIST).perform(list)
}

pub(super) fn find_command(name: &str, _: &Handle) -> Command {
    Command::new(name)
        .requires(FIND)
        .then(Command::argument("player", Argument::name()).perform(find))
}

pub(super) fn status_command(name: &str, _: &Handle) -> Command {
    Command::new(name).requires(STATUS).perform(status)
}

async fn list(invocation: Invocation) -> CommandResult {
    let (players, others) =
        (invocation.shared.runtime.players(), invocation.shared.common.directory.elsewhere());
    let mut by_place = BTreeMap::<_, Vec<_>>::new();
    for player in &players {
        by_place.entry(place_of(&invocation.shared, player)).or_default().push(player.name());
    }
    for other in &others {
        by_place.entry(other.place.to_string()).or_default().push(&other.profile.name);
    }
    let lines = by_place.into_iter().map(|(place, names)| {
        tr!("vestibule.staff.place", place = place, count = names.len(), names = commas(names))
    });
    Ok(listing(tr!("vestibule.staff.online", count = players.len() + others.len()), lines))
}

async fn find(invocation: Invocation) -> CommandResult {
    let (target, rules) = (invocation.target().await?, invocation.rules());
    let (account, online) = (&target.account, invocation.online(&target));
    let heading = match (&online, elsewhere(&invocation.shared, target.name())) {
        (Some(player), _) => {
            tr!("vestibule.staff.is-at", place = place_of(&invocation.shared, player))
        }
        (None, Some(other)) => tr!("vestibule.staff.is-elsewhere", place = &*other.place),
        _ if target.has_joined => tr!("vestibule.staff.is-offline"),
        _ => return Err(tr!("vestibule.command.never-joined", typed = target.name())),
    };
    let link = online.and_then(|it| invocation.shared.platform.links.get(&it.session()));
    let address =
        link.filter(|_| invocation.staff().can(BAN)).map(|link| link.address.to_canonical());
    let lines = [
        Some(tr!(
            "vestibule.staff.account",
            id = account.id.to_string(),
            name = &*account.backend_name
        )),
        address.map(|address| tr!("vestibule.staff.address", address = address.to_string())),
        Some(ranks::describe(&target, &invocation.rank_of(&target))),
        rules.ban_of(account).map(|ban| tr!("vestibule.staff.is-banned", terms = terms(ban))),
        rules.mute_of(account).map(|mute| tr!("vestibule.staff.is-muted", terms = terms(mute))),
    ];
    Ok(listing(heading.arg("name", target.name()), lines.into_iter().flatten()))
}

async fn status(invocation: Invocation) -> CommandResult {
    let Shared { runtime, platform, started_with, cluster, .. } = &*invocation.shared;
    let (config, players) = (invocation.shared.config(), runtime.players());
    let uptime = SignedDuration::from_secs(platform.uptime().as_secs() as i64);
    let heading = tr!(
        "vestibule.staff.status",
        version = env!("CARGO_PKG_VERSION"),
        uptime = format!("{uptime:#}")
    );
    let mut lines = vec![
        tr!("vestibule.staff.status-players", count = players.len(), most = *config.max_players),
        tr!(
            "vestibule.staff.status-worlds",
            count = runtime.world_count(),
            most = *config.limits.hosted_worlds
        ),
    ];
    lines.extend(invocation.shared.backends().all().iter().map(|backend| {
        let here = players.iter().filter(|it| it.backend().as_deref() == Some(&backend.name));
        let line = match backend.is_up() {
            true => tr!("vestibule.staff.status-backend-up", count = here.count()),
            false => tr!("vestibule.staff.status-backend-down"),
        };
        line.arg("name", backend.name.as_str()).arg("address", backend.route.address.to_string())
    }));
    lines.push(match platform.storage.with(|store| store.recover()).await {
        Ok(()) => tr!("vestibule.staff.status-store-well"),
        Err(error) => tr!("vestibule.staff.status-store-failing", error = error.to_string()),
    });
    let unreadable = STORE.unreadable_record();
    lines
        .extend(unreadable.map(|error| tr!("vestibule.staff.status-store-failing", error = error)));
    let unsaved = STORE.backup_failure();
    lines.extend(unsaved.map(|error| tr!("vestibule.staff.not-backed-up", error = error)));
    let (proxies, players) = (cluster.other_proxies(), cluster.players_elsewhere());
    if proxies > 0 {
        lines.push(tr!("vestibule.staff.status-proxies", count = proxies, players = players));
    }
    lines.push(super::reloading::module_states(&invocation.shared));
    lines.extend(restart_notice(config.awaiting_restart(started_with)));
    Ok(listing(heading, lines))
}

pub(super) fn restart_notice(keys: Vec<&str>) -> Option<Text> {
    (!keys.is_empty()).then(|| tr!("vestibule.staff.needs-restart", keys = commas(keys)))
}

/// A backend's name, a game's, or the hub.
pub(crate) fn place_of(shared: &Shared, player: &Player) -> String {
    match (player.backend(), shared.runtime.host_of(player)) {
        (Some(backend), _) => backend.to_string(),
        (None, Some((module, true))) => module.to_owned(),
        (None, Some((_, false))) => HUB.to_owned(),
        (None, None) => "…".to_owned(),
    }
}
