//! Sends plugins' HTTP requests, on a thread that starts with the first.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::LazyLock;

use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use reqwest::{Client, Method};
use tokio::runtime::{Builder, Runtime};
use url::Url;

use crate::limits::{HTTP_BYTES, HTTP_TIMEOUT};

/// One that the owner has allowed.
pub(crate) struct Request {
    pub(crate) method: Method,
    pub(crate) url: Url,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
}

pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) body: Vec<u8>,
}

pub(crate) type OnResponse = Box<dyn FnOnce(Result<Response, String>) + Send>;

/// The network, or a test's stand-in for it.
pub(crate) trait Transport: Send + Sync {
    fn send(&self, request: Request, then: OnResponse);
}

pub(crate) struct Network;

/// For tools, which must not act on the world outside.
pub(crate) struct NoNetwork;

impl Transport for NoNetwork {
    fn send(&self, _: Request, then: OnResponse) {
        then(Err("there is no network here".to_owned()));
    }
}

static SENDER: LazyLock<Result<(Runtime, Client), String>> = LazyLock::new(|| {
    let runtime =
        Builder::new_multi_thread().worker_threads(1).thread_name("http").enable_all().build();
    // A redirect could lead to a host that the owner has not listed.
    let client = Client::builder().redirect(Policy::none()).timeout(HTTP_TIMEOUT);
    let client = client.user_agent(concat!("Vestibule/", env!("CARGO_PKG_VERSION"))).build();
    Ok((runtime.map_err(|error| error.to_string())?, client.map_err(describe)?))
});

impl Transport for Network {
    fn send(&self, request: Request, then: OnResponse) {
        match &*SENDER {
            Ok((runtime, client)) => {
                drop(runtime.spawn(async { then(fetch(client, request).await) }))
            }
            Err(error) => then(Err(error.clone())),
        }
    }
}

async fn fetch(client: &Client, request: Request) -> Result<Response, String> {
    let Request { method, url, headers, body } = request;
    let sent = client.request(method, url).headers(headers).body(body).send().await;
    let (mut response, mut body) = (sent.map_err(describe)?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(describe)? {
        body.extend_from_slice(&chunk);
        if body.len() > HTTP_BYTES {
            return Err(format!("the response is longer than {} KiB", HTTP_BYTES >> 10));
        }
    }
    let headers = response.headers().iter().map(|(name, value)| {
        (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
    });
    Ok(Response { status: response.status().as_u16(), headers: headers.collect(), body })
}

/// Without its URL, which for a webhook is the secret.
fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    Vec::from_iter(causes.map(ToString::to_string)).join(": ")
}
