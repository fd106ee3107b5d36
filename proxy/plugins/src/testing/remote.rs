//! A test's stand-ins for a backend's console and for the web.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use vestibule_api::{RconError, RconReport, RconStatus};

use super::harness::{Harness, drive};
use super::proxy::tick;
use crate::convert::{Bytes, choice, table};
use crate::http::{Request, Response};
use crate::vm::Api;

enum RconOutcome {
    Succeeded,
    Failed,
    NotRun,
    NotSent,
    Unknown,
}

choice! {
    /// With `not_sent` the console is down, and with `unknown` its answer never comes.
    RconOutcome {
        "succeeded" => Succeeded,
        "failed" => Failed,
        "not_run" => NotRun,
        "not_sent" => NotSent,
        "unknown" => Unknown,
    }
}

table! {
    /// What a test's backend answers.
    #[derive(Default)]
    input RconAnswer {
        /// Otherwise `"succeeded"`.
        status: Option<RconOutcome>,
        /// Otherwise 1.
        result: Option<u16>,
        text: Option<String>,
    }
}

table! {
    /// What a test's web server answers.
    #[derive(Default)]
    input HttpAnswer {
        /// Otherwise 200.
        status: Option<u16>,
        headers: Option<BTreeMap<String, String>>,
        body: Option<Bytes>,
        /// A body to answer with as JSON.
        json: Option<Json>,
        /// Why there is no response, in place of one.
        failure: Option<String>,
    }
}

table! {
    /// A request that the plugin made in a test.
    output SentRequest {
        /// In lower case, as the names of `headers` are.
        method: String,
        url: String,
        headers: BTreeMap<String, String>,
        body: Bytes,
        /// The body, if it is JSON.
        json: Json,
    }
}

pub(super) fn add(api: &mut Api<Harness>) {
    api.pure(
        "kit.answer_rcon(answer)",
        "Answers the oldest RCON command that waits, and returns it. In a test, RCON is granted.",
        |env, answer: Option<RconAnswer>| {
            let report = answer.unwrap_or_default().into_report();
            drive(env, |harness| Ok(harness.kit.report_one_rcon(|_| report)))
        },
    );
    api.pure(
        "kit.answer_http(answer)",
        "Answers the oldest HTTP request that waits, and returns it after the tick that the plugin \
         gets the answer in. In a test, every host is granted and none is reached.",
        |env, answer: Option<HttpAnswer>| {
            let oldest = drive(env, |harness| Ok(harness.fixture.requests.lock().pop_front()))?;
            let Some((request, then)) = oldest else { return Ok(None) };
            then(answer.unwrap_or_default().into_response());
            tick(env).map(|()| Some(SentRequest::from(request)))
        },
    );
}

impl RconAnswer {
    fn into_report(self) -> Result<RconReport, RconError> {
        let status = match self.status.unwrap_or(RconOutcome::Succeeded) {
            RconOutcome::Succeeded => RconStatus::Succeeded(self.result.unwrap_or(1).into()),
            RconOutcome::Failed => RconStatus::Failed,
            RconOutcome::NotRun => RconStatus::NotRun,
            RconOutcome::NotSent => return Err(RconError::NotSent),
            RconOutcome::Unknown => return Err(RconError::Unknown),
        };
        Ok(RconReport { status, text: self.text.unwrap_or_default(), is_own_text: false })
    }
}

impl HttpAnswer {
    fn into_response(self) -> Result<Response, String> {
        let json = self.json.map(|json| json.to_string().into_bytes());
        let body = self.body.map(|Bytes(body)| body).or(json).unwrap_or_default();
        let headers = self.headers.into_iter().flatten();
        let headers = headers.map(|(name, value)| (name.to_lowercase(), value)).collect();
        self.failure.map_or(Ok(Response { status: self.status.unwrap_or(200), headers, body }), Err)
    }
}

impl From<Request> for SentRequest {
    fn from(Request { method, url, headers, body }: Request) -> Self {
        let headers = headers.iter().map(|(name, value)| {
            (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
        });
        Self {
            method: method.as_str().to_lowercase(),
            url: url.into(),
            headers: headers.collect(),
            json: serde_json::from_slice(&body).unwrap_or_default(),
            body: Bytes(body),
        }
    }
}
