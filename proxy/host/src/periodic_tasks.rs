//! The tasks that repeat every few seconds for as long as the proxy runs.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::{JoinSet, block_in_place};
use tokio::time::sleep;
use vestibule_api::runtime::{Platform, Source};

use crate::access::{self, AccessFile, ModerationRules};
use crate::limits;
use crate::net::Delivery;
use crate::proxy::Shared;

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn run(shared: &Shared) {
    let backends = async { tokio::join!(check_health(shared), reconnect_players(shared)) };
    tokio::join!(tidy(shared), follow_access_file(shared), follow_rules(shared), backends);
}

async fn tidy(shared: &Shared) {
    loop {
        sleep(INTERVAL).await;
        let now = shared.platform.uptime();
        shared.limiter.tidy(now);
        shared.common.directory.tidy(now);
        shared.refusals.report_left_out();
    }
}

async fn follow_access_file(shared: &Shared) {
    let folder = &shared.loader.folder;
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
            Ok(access) => {
                shared.access.file.store(access.into());
                shared.platform.tell_all(|| Delivery::NewRules);
            }
            Err(error) => tracing::error!("the rules from before still hold, because of {error}"),
        }
    }
}

async fn follow_rules(shared: &Shared) {
    let storage = &shared.platform.storage;
    loop {
        storage.new_rules().await;
        loop {
            let turn = shared.staff_turn.lock().await;
            match storage.with(|store| store.rules()).await.map(|it| ModerationRules::decode(&it)) {
                Ok(Ok(rules)) => break shared.access.rules.store(Arc::new(rules)),
                Ok(Err(error)) => {
                    break tracing::error!("the rules from before still hold: {error}");
                }
                Err(_) => drop(turn),
            }
            sleep(limits::PEER_BEAT).await;
        }
        shared.platform.tell_all(|| Delivery::NewRules);
    }
}

/// With one backend there is nothing to choose between, and each login is the check.
async fn check_health(shared: &Shared) {
    loop {
        let backends = Some(shared.backends().all()).filter(|all| all.len() > 1).into_iter();
        let checks = backends.flatten().map(|backend| async move { backend.check_health().await });
        JoinSet::from_iter(checks).join_all().await;
        sleep(INTERVAL).await;
    }
}

/// While the backends are down one player tries them each round, and the rest follow if that one
/// is let in.
async fn reconnect_players(shared: &Shared) {
    for round in 0usize.. {
        sleep(INTERVAL).await;
        if !shared.config().return_to_backend {
            continue;
        }
        let mut stranded = shared.runtime.stranded();
        let first = round.checked_rem(stranded.len()).unwrap_or_default();
        stranded.rotate_left(first);
        for player in stranded {
            shared.runtime.take_back(&player);
            sleep(limits::RETURN_PACE).await;
            if !shared.backends().all().iter().any(|backend| backend.is_up()) {
                break;
            }
        }
    }
}
