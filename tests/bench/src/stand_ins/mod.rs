//! The servers behind a proxy, on loopback and on a thread of their own.

mod backend;
mod session_server;

use std::net::{Ipv4Addr, SocketAddr};
use std::thread;

use anyhow::Result;
use tokio::net::{TcpSocket, TcpStream};
use tokio::runtime::Builder;
use tokio::sync::{oneshot, watch};

pub(crate) use self::backend::{Pace, age_of_stamp};
use crate::traffic::Traffic;

/// They stop when this is dropped.
pub(crate) struct StandIns {
    pub(crate) backend: SocketAddr,
    pub(crate) session_url: String,
    pace: watch::Sender<Pace>,
    _running: oneshot::Sender<()>,
}

impl StandIns {
    pub(crate) fn start(traffic: &'static Traffic) -> Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let ((pace, paces), (running, stopped)) = (watch::channel(Pace::Idle), oneshot::channel());
        let entered = runtime.enter();
        let backend = listen(move |stream| backend::serve(stream, traffic, paces.clone()));
        let session_server = listen(session_server::serve);
        drop(entered);
        thread::Builder::new().name("stand-ins".into()).spawn(move || runtime.block_on(stopped))?;
        let session_url = format!("http://{}/hasJoined", session_server?);
        Ok(Self { backend: backend?, session_url, pace, _running: running })
    }

    pub(crate) fn set_pace(&self, pace: Pace) {
        self.pace.send_replace(pace);
    }
}

/// A connection that fails just ends. The player at its far end says so.
fn listen<F>(serve: impl Fn(TcpStream) -> F + Send + 'static) -> Result<SocketAddr>
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let socket = TcpSocket::new_v4()?;
    socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let listener = socket.listen(1024)?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(serve(stream));
        }
    });
    Ok(address)
}
