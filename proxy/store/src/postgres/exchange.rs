//! Messages between proxies, by `LISTEN` and `NOTIFY`. They are not stored: whoever is not
//! connected misses them.

use std::future::poll_fn;
use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_postgres::{AsyncMessage, Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;
use uuid::Uuid;

use super::TIMEOUT;
use super::pool::{set_up_session, within};
use crate::error::Result;

/// Messages that were heard and not yet taken. Past this the database holds the rest.
const BACKLOG: usize = 1024;

/// The way to the other proxies on a database.
#[derive(Clone)]
pub struct Exchange {
    config: Arc<Config>,
    tls: MakeRustlsConnect,
    id: Uuid,
}

/// What comes over a [`PeerConnection`].
#[derive(Debug, PartialEq)]
pub enum Notification {
    /// There are [`News`](crate::News) for this proxy.
    News,
    /// What another proxy said. Each one's messages come in order.
    Message(Uuid, String),
}

/// A connection to the [`Exchange`].
pub struct PeerConnection {
    client: Client,
    id: Uuid,
    _closed_when_dropped: JoinSet<()>,
}

impl Exchange {
    pub(super) fn new(config: Arc<Config>, tls: MakeRustlsConnect, id: Uuid) -> Self {
        Self { config, tls, id }
    }

    /// What the other proxies know this one by.
    pub fn id(&self) -> Uuid {
        self.id
    }

    /// Opens a connection for sending, with the receiver of incoming messages. The receiver closes
    /// if the connection breaks, and must be drained while sending.
    pub async fn dial(&self) -> Result<(PeerConnection, mpsc::Receiver<Notification>)> {
        let connecting = async { Ok(self.config.connect(self.tls.clone()).await?) };
        let (client, mut connection) = within(TIMEOUT, connecting).await?;
        let ((sender, heard), id, mut driver) = (mpsc::channel(BACKLOG), self.id, JoinSet::new());
        driver.spawn(async move {
            while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                if let AsyncMessage::Notification(it) = message
                    && let Some(heard) = Notification::of(id, it.channel(), it.payload())
                {
                    let _nobody_listens = sender.send(heard).await;
                }
            }
        });
        // Nothing here needs to survive a crash of the database.
        let listen = "SET synchronous_commit = off; LISTEN vestibule_news; LISTEN vestibule_talk";
        let setting_up =
            async { Ok(tokio::try_join!(set_up_session(&client), client.batch_execute(listen))?) };
        within(TIMEOUT, setting_up).await?;
        Ok((PeerConnection { client, id, _closed_when_dropped: driver }, heard))
    }
}

impl PeerConnection {
    /// The longest message. PostgreSQL takes under 8,000 bytes, and we add a few.
    pub const MESSAGE_BYTES: usize = 7900;

    /// The other proxies whose leases have not lapsed.
    pub async fn others(&self) -> Result<Vec<Uuid>> {
        let sql =
            "SELECT ARRAY(SELECT id FROM vestibule.proxies WHERE expires > now() AND id <> $1)";
        within(TIMEOUT, async { Ok(self.client.query_one(sql, &[&self.id]).await?.try_get(0)?) })
            .await
    }

    /// Sends these to every other proxy.
    pub async fn send(&self, messages: &[String]) -> Result<()> {
        // They are numbered because PostgreSQL drops a repeat within one transaction.
        let sql = "SELECT pg_notify('vestibule_talk', concat_ws(' ', $1::uuid, number, message))
            FROM unnest($2::text[]) WITH ORDINALITY AS m (message, number)";
        let saying = async { Ok(self.client.execute(sql, &[&self.id, &messages]).await?) };
        within(TIMEOUT, saying).await.map(drop)
    }
}

impl Notification {
    fn of(me: Uuid, channel: &str, payload: &str) -> Option<Self> {
        if channel == "vestibule_news" {
            return (payload.is_empty() || payload.parse() == Ok(me)).then_some(Self::News);
        }
        let mut parts = payload.splitn(3, ' ');
        let speaker = parts.next()?.parse().ok().filter(|speaker| *speaker != me)?;
        Some(Self::Message(speaker, parts.nth(1)?.to_owned()))
    }
}
