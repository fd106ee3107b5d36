//! `vestibule run`

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Context;
use clap::Args;
use vestibule_host::{Address, GAME_VERSION, HttpUrl, Overrides, Proxy, ProxyBuilder};

use crate::Dir;
use crate::modules::MODULES;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    dir: Dir,
    /// Where players connect.
    #[arg(long, value_name = "ADDR")]
    listen: Option<Address>,
    /// The offline-mode server behind the proxy.
    #[arg(long, value_name = "ADDR")]
    backend: Option<Address>,
    /// Lets anyone join under any name, with no authentication.
    #[arg(long)]
    offline: bool,
    /// The whole address of the session server's hasJoined call.
    #[arg(long, value_name = "URL")]
    session_server: Option<HttpUrl>,
}

pub(crate) fn run(options: Options) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_target(false).with_ansi(io::stdout().is_terminal()).init();
    // A relayed player takes two sockets, and the usual limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let Options { dir, listen, backend, offline, session_server } = options;
    let folder = dir.folder();
    let builder =
        ProxyBuilder::new(&folder, Overrides { listen, backend, offline, session_server })
            .and_then(|mut builder| {
                MODULES.iter().try_for_each(|module| (module.add_to)(&mut builder))?;
                Ok(builder)
            })
            .with_context(|| format!("in {}", folder.config().display()))?;

    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        let proxy = builder.start().await?;
        announce(&proxy)?;
        proxy.run(stop).await;
        Ok(())
    })
}

fn announce(proxy: &Proxy) -> io::Result<()> {
    let address = proxy.address()?;
    let everywhere = address.ip().is_unspecified();
    let local =
        if everywhere { SocketAddr::from((Ipv4Addr::LOCALHOST, address.port())) } else { address };
    println!("Connect to {local} with Minecraft Java {GAME_VERSION}");
    if everywhere {
        println!("Other machines can connect too, to port {} of this one.", address.port());
    }
    match proxy.backend() {
        Some(backend) => println!("Players go to the backend at {backend}."),
        None => println!("No backend is set, so players arrive in the hub."),
    }
    if !proxy.is_online_mode() {
        println!("Offline mode: anyone can join under any name.");
    }
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
