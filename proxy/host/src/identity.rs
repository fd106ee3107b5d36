//! Who a connection is, according to the session server.

use reqwest::{Client, StatusCode, Url};
use vestibule_session::is_valid_name;
use vestibule_wire::{Profile, ServerKey};

use crate::limits;

pub(crate) struct SessionServer {
    client: Client,
    has_joined: Url,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unauthenticated {
    #[error("the session server does not vouch for them")]
    Unverified,
    #[error("the session server is unavailable: {0}")]
    Unavailable(String),
}

impl SessionServer {
    pub(crate) fn new(has_joined: Url) -> reqwest::Result<Self> {
        let client = Client::builder()
            .timeout(limits::AUTHENTICATION)
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(concat!("Vestibule/", env!("CARGO_PKG_VERSION")));
        Ok(Self { client: client.build()?, has_joined })
    }

    /// The account that told the session server that it is joining `server_id`.
    pub(crate) async fn verify(
        &self,
        name: &str,
        server_id: &str,
    ) -> Result<Profile, Unauthenticated> {
        let query = [("username", name), ("serverId", server_id)];
        let mut response = self.client.get(self.has_joined.clone()).query(&query).send().await?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::NO_CONTENT => return Err(Unauthenticated::Unverified),
            status => return Err(Unauthenticated::Unavailable(format!("it answered {status}"))),
        }
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            body.extend_from_slice(&chunk);
            if body.len() > limits::PROFILE_BYTES {
                return Err(Unauthenticated::Unavailable("its answer is too long".to_owned()));
            }
        }
        let profile = serde_json::from_slice::<Profile>(&body).ok();
        profile
            .filter(|profile| is_valid_name(&profile.name) && !profile.id.is_nil())
            .ok_or_else(|| Unauthenticated::Unavailable("its answer is not a profile".to_owned()))
    }
}

impl From<reqwest::Error> for Unauthenticated {
    fn from(error: reqwest::Error) -> Self {
        let timed_out = error.is_timeout();
        Self::Unavailable(if timed_out {
            "it timed out".into()
        } else {
            error.without_url().to_string()
        })
    }
}

/// What online mode takes: our key for the exchange, and the server that vouches for players.
pub(crate) struct Authenticator {
    pub(crate) key: ServerKey,
    pub(crate) session_server: SessionServer,
}
