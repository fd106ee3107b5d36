//! HTTP, to the hosts that the owner lists.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use reqwest::Method;
use reqwest::header::{self, HeaderMap, HeaderValue};
use serde_json::Value as Json;
use url::Url;

use crate::convert::{Bytes, choice, table};
use crate::error::{Result, fault};
use crate::http::{Request, Response};
use crate::limits::{HTTP_HEADERS, HTTP_REQUESTS, REMOTE_COST, require_room};
use crate::manifest::Capability;
use crate::resources::Resources;
use crate::vm::{Api, Host, Waiter};

/// These could have the request served by another host than its URL's, or read as two.
const RESERVED_HEADERS: [header::HeaderName; 4] =
    [header::HOST, header::CONTENT_LENGTH, header::TRANSFER_ENCODING, header::UPGRADE];

choice! {
    /// An HTTP method, in either case.
    Method {
        "get" => GET,
        "head" => HEAD,
        "post" => POST,
        "put" => PUT,
        "patch" => PATCH,
        "delete" => DELETE,
    }
}

table! {
    /// A request to a host that the owner has listed.
    input HttpRequest {
        url: String,
        /// Otherwise `"post"` with a body, and `"get"` without.
        method: Option<Method>,
        headers: Option<BTreeMap<String, String>>,
        body: Option<Bytes>,
        /// A body to send as JSON.
        json: Option<Json>,
    }
}

table! {
    /// What a host answered. A redirect is not followed.
    output HttpResponse {
        status: u16,
        /// Their names are in lower case.
        headers: BTreeMap<String, String>,
        body: Bytes,
    }
}

type Reply = (Option<HttpResponse>, Option<String>);

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("HTTP");
    api.wait(
        "vestibule.http(request)",
        "Returns the response, or nothing and why there is none. It needs `http` in `uses`.",
        |env, _, request: HttpRequest, waiter: Waiter<Reply>| {
            env.plugin.package.manifest.require(Capability::Http)?;
            env.charge_request(REMOTE_COST)?;
            send(env.plugin, request.try_into()?, waiter);
            Ok(())
        },
    );
}

fn send(plugin: &Resources, request: Request, waiter: Waiter<Reply>) {
    if !plugin.grant.allows(&request.url) {
        let (origin, name) = (request.url.origin().ascii_serialization(), plugin.name());
        let cause = format!("{origin} is not in `http` under [grants.{name}] in plugins.toml");
        return waiter.complete((None, Some(cause)));
    }
    let Ok(slot) = Arc::clone(&plugin.http_slots).try_acquire_owned() else {
        return waiter.complete((None, Some(format!("{HTTP_REQUESTS} requests are under way"))));
    };
    let then = move |response: Result<Response, String>| {
        drop(slot);
        waiter.complete(match response {
            Ok(Response { status, headers, body }) => {
                (Some(HttpResponse { status, headers, body: Bytes(body) }), None)
            }
            Err(cause) => (None, Some(cause)),
        });
    };
    plugin.transport.send(request, Box::new(then));
}

impl TryFrom<HttpRequest> for Request {
    type Error = mlua::Error;

    fn try_from(HttpRequest { url, method, headers, body, json }: HttpRequest) -> Result<Self> {
        let url = Url::parse(&url).map_err(|error| fault(format!("url: {error}")))?;
        let headers: HashMap<_, _> = headers.into_iter().flatten().collect();
        require_room(headers.len().saturating_sub(1), HTTP_HEADERS, "headers")?;
        let headers = HeaderMap::try_from(&headers);
        let mut headers = headers.map_err(|error| fault(format!("headers: {error}")))?;
        if let Some(name) = RESERVED_HEADERS.iter().find(|name| headers.contains_key(*name)) {
            return Err(fault(format!("headers: `{name}` is the proxy's to set")));
        }
        let body = match (body, json) {
            (Some(_), Some(_)) => return Err(fault("give `body` or `json`, and not both")),
            (None, Some(json)) => {
                headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
                Some(json.to_string().into_bytes())
            }
            (body, None) => body.map(|Bytes(body)| body),
        };
        let method = method.unwrap_or(if body.is_some() { Method::POST } else { Method::GET });
        Ok(Self { method, url, headers, body: body.unwrap_or_default() })
    }
}
