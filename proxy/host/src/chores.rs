//! What the proxy does by itself, every few seconds, for as long as it runs.

use std::time::Duration;

use tokio::task::block_in_place;
use tokio::time::sleep;
use vestibule_api::runtime::{Platform, Source};

use crate::door::{self, Access};
use crate::folder::Folder;
use crate::limits;
use crate::net::Delivery;
use crate::proxy::Shared;

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn run(shared: &Shared, folder: &Folder) {
    tokio::join!(tidy(shared), follow_access_file(shared, folder), return_the_stranded(shared));
}

async fn tidy(shared: &Shared) {
    loop {
        sleep(INTERVAL).await;
        let now = shared.switchboard.uptime();
        shared.crowd.tidy(now);
        shared.common.directory.tidy(now);
        shared.refusals.report_left_out();
    }
}

async fn follow_access_file(shared: &Shared, folder: &Folder) {
    let (path, source) = (folder.config().join(door::FILE.path()), Source::Folder(folder.config()));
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
        match block_in_place(|| source.read::<Access>(&door::FILE)) {
            Ok(access) => {
                shared.door.set_access(access);
                shared.switchboard.tell_all(|| Delivery::AccessChanged);
            }
            Err(error) => tracing::error!("the rules from before still hold, because of {error}"),
        }
    }
}

/// While the backend is in trouble one player tries it each round, and the rest follow if it
/// lets that one in.
async fn return_the_stranded(shared: &Shared) {
    let Some(backend) = shared.backend.as_ref().filter(|_| shared.config.return_to_backend) else {
        return;
    };
    for round in 0usize.. {
        sleep(INTERVAL).await;
        let mut stranded = shared.runtime.stranded();
        let first = round.checked_rem(stranded.len()).unwrap_or_default();
        stranded.rotate_left(first);
        for player in stranded {
            shared.runtime.take_back(&player);
            sleep(limits::RETURN_PACE).await;
            if backend.is_in_trouble() {
                break;
            }
        }
    }
}
