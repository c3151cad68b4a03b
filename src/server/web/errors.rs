//! Errors as the Connect protocol writes them.

use std::sync::LazyLock;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use http::{HeaderMap, HeaderValue, StatusCode, header};
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};
use serde::Serialize;
use serde_json::{Value, json};
use tonic::Status;
use tonic_types::StatusExt;

use crate::proto::{REVISION, REVISION_HEADER};
use crate::server::codes::spelled;
use crate::server::middleware::Middleware;
use crate::server::telemetry::Ending;

static DETAILS: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let mut pool = DescriptorPool::global();
    pool.decode_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET).expect("they are valid");
    pool
});

pub(super) fn http_status(status: &Status) -> StatusCode {
    StatusCode::from_u16(spelled(status.code()).http).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

/// An error's JSON. A struct keeps its keys in this order, with the message before the long
/// details.
#[derive(Serialize)]
pub(super) struct ConnectError<'a> {
    code: &'static str,
    message: &'a str,
    details: Vec<Value>,
}

/// How a stream says that it has failed.
#[derive(Serialize)]
pub(super) struct ErrorLine<'a> {
    pub(super) error: ConnectError<'a>,
}

pub(super) fn error(status: &Status) -> ConnectError<'_> {
    let details = tonic_types::pb::Status::decode(status.details()).unwrap_or_default().details;
    let details = details.into_iter().map(|any| {
        let name = any.type_url.rsplit('/').next().unwrap_or_default();
        let kind = DETAILS.get_message_by_name(name);
        let readable = kind.and_then(|kind| DynamicMessage::decode(kind, &any.value[..]).ok());
        json!({"type": name, "value": STANDARD_NO_PAD.encode(&any.value), "debug": readable})
    });
    ConnectError {
        code: spelled(status.code()).connect,
        message: status.message(),
        details: details.collect(),
    }
}

pub(super) fn line(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("its keys are text") + "\n"
}

/// A response whose body is one line of JSON about `status`.
pub(super) fn failure(http: StatusCode, status: &Status, body: impl Serialize) -> Response {
    let mut headers = HeaderMap::new();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    headers.insert(REVISION_HEADER, REVISION.into());
    let delay = status.get_details_retry_info().and_then(|info| info.retry_delay);
    headers.extend(delay.map(|delay| (header::RETRY_AFTER, delay.as_secs().into())));
    if http == StatusCode::UNAUTHORIZED {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    (http, headers, line(body)).into_response()
}

pub(super) fn refusal(http: StatusCode, status: Status) -> Response {
    failure(http, &status, error(&status))
}

/// Refuses a call before it reaches the middleware, and has it logged and counted all the same.
pub(super) fn turn_away(
    middleware: &Middleware,
    mut request: Request,
    (http, reason): (StatusCode, &str),
    status: Status,
) -> Response {
    middleware.telemetry().turned_away(&mut request, &Ending::new(status.code(), reason));
    refusal(http, status)
}
