//! The HTTP port: one small request to a connection, and few connections.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::ready;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use vestibule_host::Control;

use super::{health, scrape};
use crate::limits;

const PLAIN: &str = "text/plain; charset=utf-8";

/// Answers `/metrics` and `/health` until the result is dropped, so also while the proxy stops.
pub fn serve_metrics(control: &Arc<Control>) -> JoinSet<()> {
    let address = control.config_at_start().metrics.address();
    JoinSet::from_iter(address.map(|address| {
        let control = control.clone();
        async move {
            let Err(error) = listen(address, control).await;
            tracing::warn!(
                "there are no metrics and no health check, since {address} cannot be listened on \
                 ({error}); give [metrics] in vestibule.toml another address"
            );
        }
    }))
}

async fn listen(address: SocketAddr, control: Arc<Control>) -> io::Result<Infallible> {
    let listener = TcpListener::bind(address).await?;
    tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
    let (mut tasks, mut open) = (JoinSet::new(), VecDeque::<AbortHandle>::new());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(limits::METRICS_ACCEPT_PAUSE).await;
            continue;
        };
        while tasks.try_join_next().is_some() {}
        open.retain(|task| !task.is_finished());
        // The oldest gives way, so that idle connections cannot fail a health check.
        if open.len() >= limits::METRICS_CONNECTIONS {
            open.pop_front().inspect(AbortHandle::abort);
        }
        open.push_back(tasks.spawn(converse(stream, control.clone())));
    }
}

async fn converse(stream: TcpStream, control: Arc<Control>) {
    let service = service_fn(|request| ready(Ok::<_, Infallible>(answer(&request, &control))));
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(limits::METRICS_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    let _only_the_asker_cares = timeout(limits::METRICS_REQUEST, connection).await;
}

fn answer(request: &Request<Incoming>, control: &Control) -> Response<Full<Bytes>> {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let mut refusal = response(StatusCode::METHOD_NOT_ALLOWED, PLAIN, "Use GET.\n".into());
        refusal.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
        return refusal;
    }
    match request.uri().path() {
        "/metrics" => match scrape::page(control) {
            Ok(page) => response(StatusCode::OK, scrape::CONTENT_TYPE, page),
            Err(error) => response(StatusCode::INTERNAL_SERVER_ERROR, PLAIN, error.to_string()),
        },
        "/health" => {
            let (troubles, warnings) = (health::troubles(control), health::warnings());
            let (status, verdict) = match (troubles.is_empty(), warnings.is_empty()) {
                (true, true) => (StatusCode::OK, vec!["ok".to_owned()]),
                (true, false) => (StatusCode::OK, vec!["degraded".to_owned()]),
                (false, _) => (StatusCode::SERVICE_UNAVAILABLE, troubles),
            };
            response(status, PLAIN, [verdict, warnings].concat().join("\n") + "\n")
        }
        _ => response(StatusCode::NOT_FOUND, PLAIN, "Try /metrics or /health.\n".into()),
    }
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
