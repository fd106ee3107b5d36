//! The tasks that repeat every few seconds for as long as the proxy runs.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::{JoinSet, block_in_place};
use tokio::time::sleep;
use vestibule_config::Source;
use vestibule_limits::LogThrottle;
use vestibule_runtime::Runtime;
use vestibule_session::Common;

use crate::access::{self, AccessControl, AccessFile, ConnectionLimiter};
use crate::clock::Clock;
use crate::config::LiveConfig;
use crate::folder::Folder;
use crate::limits;
use crate::links::{Delivery, Links};
use crate::net::Backends;

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn tidy(
    limiter: Arc<ConnectionLimiter>,
    common: Arc<Common>,
    throttle: Arc<LogThrottle>,
    clock: Clock,
) {
    loop {
        sleep(INTERVAL).await;
        let now = clock.uptime();
        limiter.tidy(now);
        common.directory.tidy(now);
        throttle.report_left_out();
    }
}

pub(crate) async fn follow_access_file(
    folder: Folder,
    access: Arc<AccessControl>,
    links: Arc<Links>,
) {
    let (path, source) =
        (folder.config().join(access::FILE.path()), Source::Folder(folder.config()));
    // Unknown at first, since the file may have changed while the proxy started.
    let mut known = Vec::new();
    loop {
        sleep(INTERVAL).await;
        let contents = block_in_place(|| std::fs::read(&path)).unwrap_or_default();
        // An editor may empty or remove the file while it saves, which must not lift every ban.
        if contents.is_empty() || contents == known {
            continue;
        }
        known = contents;
        match block_in_place(|| source.read::<AccessFile>(&access::FILE)) {
            Ok(file) => {
                access.file.store(file.into());
                links.tell_all(|| Delivery::NewRules);
            }
            Err(error) => tracing::error!("the rules from before still hold, because of {error}"),
        }
    }
}

/// With one backend there is nothing to choose between, and each login is the check.
pub(crate) async fn check_health(backends: Arc<Backends>) {
    loop {
        let several = Some(backends.all()).filter(|all| all.len() > 1).into_iter();
        let checks = several.flatten().map(|backend| async move { backend.check_health().await });
        JoinSet::from_iter(checks).join_all().await;
        sleep(INTERVAL).await;
    }
}

/// While the backends are down one player tries them each round, and the rest follow if that one
/// is let in.
pub(crate) async fn reconnect_players(
    runtime: Arc<Runtime>,
    backends: Arc<Backends>,
    config: Arc<LiveConfig>,
) {
    for round in 0usize.. {
        sleep(INTERVAL).await;
        if !config.get().return_to_backend {
            continue;
        }
        let mut waiting = runtime.awaiting_reconnect();
        let first = round.checked_rem(waiting.len()).unwrap_or_default();
        waiting.rotate_left(first);
        for player in waiting {
            runtime.reconnect(&player);
            sleep(limits::RETURN_PACE).await;
            if !backends.all().iter().any(|backend| backend.is_up()) {
                break;
            }
        }
    }
}
