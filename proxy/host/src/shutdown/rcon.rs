//! Ending RCON for a stop, so that every command gets an outcome while it can still be stored.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use vestibule_runtime::Runtime;

use crate::limits;
use crate::net::Backends;
use crate::rcon::Rcon;

const POLL: Duration = Duration::from_millis(10);

/// Due once the players have left, and while the modules and the store still run.
pub(super) async fn finish_commands(runtime: &Arc<Runtime>, backends: &Backends) {
    let _ = timeout(limits::LAST_COMMANDS, until_idle(runtime, backends)).await;
    runtime.close_deliveries();
    backends.all().iter().filter_map(|backend| backend.rcon.as_ref()).for_each(Rcon::close);
    let _ = timeout(limits::LAST_COMMANDS, until_idle(runtime, backends)).await;
}

async fn until_idle(runtime: &Arc<Runtime>, backends: &Backends) {
    loop {
        // A reply, or a player's leaving, may make a module send another command.
        let was_idle = is_idle(runtime, backends);
        let (sender, delivered) = oneshot::channel::<()>();
        runtime.after_mail(|| drop(sender));
        let _ = delivered.await;
        if was_idle && is_idle(runtime, backends) {
            return;
        }
        sleep(POLL).await;
    }
}

fn is_idle(runtime: &Arc<Runtime>, backends: &Backends) -> bool {
    backends.all().iter().filter_map(|backend| backend.rcon.as_ref()).all(Rcon::is_idle)
        && !runtime.has_deliveries_under_way()
}
