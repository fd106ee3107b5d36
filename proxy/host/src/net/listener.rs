use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::task::JoinSet;
use vestibule_api::runtime::Platform;

use super::connection::Connection;
use super::greeting::{Refused, greet};
use super::leg::Leg;
use super::proxy_protocol;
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
            Ok((stream, address)) => {
                let balancers = &shared.config().proxy_protocol_from;
                let is_balancer = balancers.iter().any(|network| network.contains(address.ip()));
                match shared.crowd.admit((!is_balancer).then_some(address.ip())) {
                    Ok(visitor) => {
                        let arrival = Arrival { leg: Leg::new(stream), address, visitor };
                        connections.spawn(serve(arrival, is_balancer, shared.clone()));
                    }
                    Err(crowded) => Refused::from(crowded).log("", address, shared),
                }
            }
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

struct Arrival {
    leg: Leg,
    address: SocketAddr,
    visitor: Visitor,
}

async fn serve(arrival: Arrival, is_balancer: bool, shared: Arc<Shared>) {
    let welcome = async {
        let Arrival { leg, address, visitor } =
            if is_balancer { unwrap(arrival, &shared).await? } else { arrival };
        let (leg, admitted) = greet(leg, address, &visitor, &shared).await?;
        visitor.authenticate();
        Some((Connection::new(leg, address.ip(), admitted, shared), visitor))
    };
    // Boxed, so that a playing connection does not keep the memory of its login.
    if let Some((connection, _visitor)) = Box::pin(welcome).await {
        connection.run().await;
    }
}

/// The client behind a load balancer.
async fn unwrap(
    Arrival { mut leg, address, visitor }: Arrival,
    shared: &Shared,
) -> Option<Arrival> {
    let header = tokio::select! {
        header = proxy_protocol::read(&mut leg) => header,
        () = visitor.pushed_out() => Err(Refused::PushedOut),
    };
    drop(visitor);
    let address = header.as_ref().ok().copied().flatten().unwrap_or(address);
    match header.and_then(|_| Ok(shared.crowd.admit(Some(address.ip()))?)) {
        Ok(visitor) => return Some(Arrival { leg, address, visitor }),
        Err(Refused::Gone(_)) => {}
        Err(refused) => refused.log("", address, shared),
    }
    None
}
