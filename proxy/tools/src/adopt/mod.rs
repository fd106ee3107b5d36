//! `vestibule adopt`: moving an online-mode world behind the proxy.
//!
//! A [`Plan`] is made from what is on the disk now, and holds only what is left to do. Each of its
//! steps is atomic, so after an interruption the next run finishes the job.

mod access;
mod backup;

mod lists;
mod lock;
mod names;
mod plan;
mod players;
mod references;
mod report;
mod server;

use std::path::Path;

use anyhow::{Context, bail};
use vestibule_admin::ask_running_proxy;
use vestibule_host::config::Config;
use vestibule_host::{ProxyBuilder, StoreLocation};
use vestibule_store::private;

use self::plan::Plan;
use self::server::Server;

/// Whose files to use for a player who has played in both modes.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// Those from online mode.
    Online,
    /// Those from offline mode.
    Offline,
}

/// Moves the server in the folder `server` behind `proxy`, and prints each step.
pub fn adopt(
    proxy: &ProxyBuilder,
    server: &Path,
    keep: Option<Keep>,
    dry_run: bool,
) -> anyhow::Result<()> {
    let (server, folder) = (Server::open(server)?, proxy.folder());
    if let Some(name) = forwarding_backend(proxy.config(), server.properties.port()) {
        bail!(
            "the backend `{name}` has a forwarding-secret, so it goes on knowing players by their \
             own UUIDs, and their files must stay as they are"
        );
    }
    // A database, unlike the embedded store, would not say so by itself.
    if ask_running_proxy(folder, "")?.is_some() {
        bail!("a Vestibule is already running in {}; stop it first", folder.path().display());
    }
    let location = StoreLocation::of(folder)?;
    let mut store = location.exists().then(|| location.open()).transpose()?;

    let plan = Plan::new(&server, folder, proxy.config().listen.port, store.as_mut(), keep)?;
    if plan.is_empty() {
        report::nothing_to_do(&server, &plan);
        return Ok(());
    }
    report::steps(&server, &plan);
    if dry_run {
        report::left_behind(&plan);
        println!("\nThis was a dry run, and nothing was changed.");
        return Ok(());
    }
    let way_back = backup::make(&server, folder, &plan, store.as_mut());
    let way_back = way_back.context("nothing was changed, because the backup failed")?;
    println!("\n{way_back}");
    let mut store = store.map_or_else(|| location.open(), Ok)?;
    private::create_folder(&folder.config())?;
    plan.carry_out(&mut store).context("it is partly done; run it again to finish")?;
    let adopted = plan.names.keys().filter_map(|id| store.account(*id).transpose());
    let logged =
        adopted.collect::<Result<Vec<_>, _>>().and_then(|it| location.backups.log_accounts(&it));
    if let Err(error) = logged {
        eprintln!("The new names are not noted beside the backups ({error}). Make a backup now.");
    }
    report::left_behind(&plan);
    report::next(&server, &plan);
    Ok(())
}

/// The backend on this port that is told each player's own UUID, if there is one.
fn forwarding_backend(config: &Config, port: i32) -> Option<&str> {
    let mut on_port = config.backends.iter().filter(|(_, it)| i32::from(it.address.port) == port);
    on_port.find(|(_, it)| it.forwarding_secret().is_some()).map(|(name, _)| name.as_str())
}
