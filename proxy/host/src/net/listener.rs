use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use vestibule_api::runtime::Platform;

use super::connection::Connection;
use super::greeting::{Refused, greet};
use super::leg::Leg;
use crate::door::Visitor;
use crate::proxy::Shared;

/// Accepts connections for as long as it is polled. Their tasks go into `connections`.
pub(crate) async fn accept(
    listener: &TcpListener,
    shared: &Arc<Shared>,
    connections: &mut JoinSet<()>,
) {
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_finished) = connections.join_next() => continue,
        };
        match accepted {
            Ok((stream, address)) => match shared.crowd.admit(address.ip()) {
                Ok(visitor) => {
                    drop(connections.spawn(serve(stream, address, visitor, shared.clone())))
                }
                Err(crowded) => Refused::from(crowded).log("", address, shared),
            },
            Err(error) => {
                if shared.refusals.allows(shared.switchboard.uptime()) {
                    tracing::warn!(%error, "cannot accept a connection");
                }
                // Most likely there are no file descriptors left, and retrying at once would spin.
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn serve(stream: TcpStream, address: SocketAddr, visitor: Visitor, shared: Arc<Shared>) {
    // Boxed, so that a playing connection does not keep the memory of its login.
    let greeted = Box::pin(greet(Leg::new(stream), address, &visitor, &shared)).await;
    if let Some((leg, admitted)) = greeted {
        visitor.authenticate();
        Connection::new(leg, address.ip(), admitted, shared).run().await;
    }
}
