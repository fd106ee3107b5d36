//! A connection that asks a backend questions, for the server list, diagnosis and the doctor.

use std::net::Ipv4Addr;

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use vestibule_session::BackendError;
use vestibule_wire::{
    BackendLogin, BackendStatus, Format, Frame, Frames, FromBackendLogin, Limits, LoginLeg,
    LoginQuery, Profile, Protocol, Reason, Status, Writer,
};

use crate::config::Address;

/// It writes and reads in turn. The caller sets every deadline.
pub struct Probe {
    stream: TcpStream,
    address: Address,
    limits: Limits,
    login: LoginLeg,
    /// The format of the next frame, in both directions.
    pub format: Format,
    output: BytesMut,
    unread: Vec<u8>,
}

impl Probe {
    /// Speaks as a client of `protocol` to the backend at `address`. Answers must be within `limits`.
    pub fn new(
        stream: TcpStream,
        address: &Address,
        protocol: &'static Protocol,
        limits: Limits,
    ) -> Self {
        let (address, login) = (address.clone(), LoginLeg::new(protocol));
        let (output, unread) = Default::default();
        Self { stream, address, limits, login, format: login.format(), output, unread }
    }

    /// The backend's entry for the server list.
    pub async fn status(mut self) -> Result<Status, BackendError> {
        let Address { host, port } = self.address.clone();
        self.writer::<BackendStatus>().ask(&host, port);
        self.exchange(|frame, _| Status::read(frame)).await
    }

    /// Any server answers a login from a version that does not exist, with a refusal.
    pub(crate) async fn gets_any_answer(mut self) -> bool {
        let Address { host, port } = self.address.clone();
        self.writer::<BackendLogin>().start_with_no_version(&host, port);
        self.flush().await.is_ok() && self.read().await.is_ok()
    }

    /// Logs in, and returns the backend's refusal if there is one. No player is made, since the
    /// login is not acknowledged. `wants_forwarding` is set if the backend asks who the player is.
    pub async fn log_in(
        &mut self,
        name: &str,
        secret: Option<&str>,
        wants_forwarding: &mut bool,
    ) -> Result<Option<Reason>, BackendError> {
        let (Address { host, port }, mut login) = (self.address.clone(), self.login);
        self.writer::<BackendLogin>().start(&host, port, name);
        loop {
            let packet = self.exchange(|frame, out| login.read(frame, out)).await?;
            (self.login, self.format) = (login, login.format());
            match packet {
                Some(FromBackendLogin::Query(LoginQuery::Forwarding { id, version })) => {
                    *wants_forwarding = true;
                    let secret = secret.ok_or(BackendError::WantsForwarding)?;
                    let (from, who) = (Ipv4Addr::LOCALHOST.into(), Profile::offline(name));
                    self.writer().forward_player((id, version), secret.as_bytes(), from, &who);
                }
                Some(FromBackendLogin::Query(query)) => self.writer().decline(&query),
                Some(FromBackendLogin::EncryptionRequest) => return Err(BackendError::OnlineMode),
                Some(FromBackendLogin::Disconnect(reason)) => return Ok(Some(reason)),
                Some(FromBackendLogin::Finished) => return Ok(None),
                None => {}
            }
        }
    }

    /// Moves on to configuration, after a login that was not refused.
    pub fn acknowledge(&mut self) {
        self.writer::<BackendLogin>().acknowledge();
        self.format = self.login.format_after_login();
    }

    /// Sends what has been written, and gives `read` the next frame and the output.
    pub async fn exchange<T>(
        &mut self,
        read: impl FnOnce(&Frame<'_>, &mut BytesMut) -> Result<T, vestibule_wire::Error>,
    ) -> Result<T, BackendError> {
        self.flush().await?;
        loop {
            let mut frames = Frames::new(&self.unread, self.format, self.limits);
            if let Some(frame) = frames.next_frame()? {
                let (packet, used) = (read(&frame, &mut self.output)?, frames.consumed());
                self.unread.drain(..used);
                return Ok(packet);
            }
            self.read().await?;
        }
    }

    fn writer<Phase>(&mut self) -> Writer<'_, Phase> {
        Writer::new(&mut self.output, self.format)
    }

    async fn flush(&mut self) -> Result<(), BackendError> {
        self.stream.write_all_buf(&mut self.output).await.map_err(|_| BackendError::Closed)
    }

    async fn read(&mut self) -> Result<(), BackendError> {
        match self.stream.read_buf(&mut self.unread).await {
            Ok(1..) => Ok(()),
            _ => Err(BackendError::Closed),
        }
    }
}
