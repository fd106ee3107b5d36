//! Ending RCON for a stop, so that every command gets an outcome while it can still be stored.

use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::Rcon;
use crate::limits;
use crate::proxy::Shared;

const POLL: Duration = Duration::from_millis(10);

/// Due once the players have left, and while the modules and the store still run.
pub(crate) async fn finish_commands(shared: &Shared) {
    let _ = timeout(limits::LAST_COMMANDS, until_idle(shared)).await;
    shared.runtime.close_deliveries();
    let backends = shared.backends().all();
    backends.iter().filter_map(|backend| backend.rcon.as_ref()).for_each(Rcon::close);
    let _ = timeout(limits::LAST_COMMANDS, until_idle(shared)).await;
}

async fn until_idle(shared: &Shared) {
    loop {
        // One command's answer, or a player's leaving, may be a module's cue to send another.
        let was_idle = is_idle(shared);
        let (sender, delivered) = oneshot::channel::<()>();
        shared.runtime.after_mail(|| drop(sender));
        let _ = delivered.await;
        if was_idle && is_idle(shared) {
            return;
        }
        sleep(POLL).await;
    }
}

fn is_idle(shared: &Shared) -> bool {
    let backends = shared.backends().all();
    backends.iter().filter_map(|backend| backend.rcon.as_ref()).all(Rcon::is_idle)
        && !shared.runtime.has_deliveries_under_way()
}
