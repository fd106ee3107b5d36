//! The backend as all connections share it: dialling it, and what is known of its health.

use std::mem::{Discriminant, discriminant};
use std::net::SocketAddr;

use parking_lot::Mutex;
use tokio::net::TcpStream;

use crate::config::Address;
use crate::session::Loss;

pub(crate) struct Backend {
    pub(crate) address: Address,
    /// Where the proxy listens.
    own_address: SocketAddr,
    /// How it last failed, until it next lets someone in.
    trouble: Mutex<Option<Discriminant<Loss>>>,
}

impl Backend {
    pub(crate) fn new(address: Address, own_address: SocketAddr) -> Self {
        Self { address, own_address, trouble: Mutex::default() }
    }

    /// The caller sets the deadline.
    pub(crate) async fn dial(&self) -> Result<TcpStream, Loss> {
        let unreachable = |error: std::io::Error| Loss::Unreachable(error.to_string());
        let stream = TcpStream::connect((self.address.host.as_str(), self.address.port)).await;
        let stream = stream.map_err(unreachable)?;
        let (here, there) =
            (stream.local_addr().map_err(unreachable)?, stream.peer_addr().map_err(unreachable)?);
        let on_this_machine = there.ip().is_loopback() || there.ip() == here.ip();
        let on_every_address =
            self.own_address.ip().is_unspecified() && self.own_address.port() == there.port();
        if there == self.own_address || (on_every_address && on_this_machine) {
            return Err(Loss::OwnAddress);
        }
        Ok(stream)
    }

    /// One line for each trouble, however many players meet it.
    pub(crate) fn failed(&self, loss: &Loss) {
        if self.trouble.lock().replace(discriminant(loss)) != Some(discriminant(loss)) {
            tracing::warn!("the backend at {} {loss}", self.address);
        }
    }

    pub(crate) fn let_someone_in(&self) {
        if self.trouble.lock().take().is_some() {
            tracing::info!("the backend at {} is taking players again", self.address);
        }
    }

    pub(crate) fn is_in_trouble(&self) -> bool {
        self.trouble.lock().is_some()
    }
}
