use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use super::connection::Connection;
use super::greeting::greet;
use super::leg::Leg;
use crate::proxy::Shared;

/// Accepts connections for as long as it is polled. Their tasks go into `connections`.
pub(crate) async fn accept(
    listener: &TcpListener,
    shared: &Arc<Shared>,
    connections: &mut JoinSet<()>,
) {
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, address)) => drop(connections.spawn(serve(stream, address, shared.clone()))),
                Err(error) => {
                    // Most likely there are no file descriptors left, and retrying at once would spin.
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(250)).await;
                }
            },
            Some(_finished) = connections.join_next() => {}
        }
    }
}

async fn serve(stream: TcpStream, address: SocketAddr, shared: Arc<Shared>) {
    // Boxed, so that a playing connection does not keep the memory of its login.
    if let Some(admitted) = Box::pin(greet(Leg::new(stream), address, &shared)).await {
        Connection::new(admitted, shared).run().await;
    }
}
