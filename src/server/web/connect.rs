//! Translates the headers and the status of a Connect call, or of a stream of JSON Lines.
//!
//! The service itself reads and writes the messages, within its budget. Here headers get gRPC's
//! names on the way in, and gRPC's status gets the protocol's form on the way out.

use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::StreamExt;
use http::{HeaderMap, HeaderValue, header};
use http_body::Frame;
use http_body_util::BodyStream;
use tonic::{Code, Status};

use super::errors::{self, ErrorLine};
use super::health;
use crate::proto::{REVISION, REVISION_HEADER};
use crate::server::middleware::Middleware;
use crate::server::routes::{HEALTH, Route};
use crate::server::telemetry::Ending;
use crate::service::{Error, Protocol};

/// The flag in the prefix of a Connect stream's last message, which holds its status.
const END_OF_STREAM: u8 = 2;
const STREAM_ENCODING: &str = "connect-content-encoding";
const STREAM_ACCEPT_ENCODING: &str = "connect-accept-encoding";

pub(super) async fn call(
    middleware: Middleware,
    mut request: Request,
    route: &Route,
    protocol: Protocol,
) -> Response {
    request.extensions_mut().insert(protocol);
    let answer = match as_grpc(request.headers_mut(), protocol) {
        Err(error) => {
            middleware.telemetry().turned_away(&mut request, &Ending::of_error(&error));
            Err(error.into())
        }
        Ok(()) if route.service == HEALTH => {
            Box::pin(health::call(middleware, request, route.method, protocol)).await
        }
        Ok(()) => Ok(middleware.handle(request.map(tonic::body::Body::new)).await.map(Body::new)),
    };
    // gRPC puts the status of a call that fails at once in its headers.
    let answer = answer.and_then(|response| match Status::from_header_map(response.headers()) {
        Some(status) => Err(status),
        None => Ok(response),
    });
    match answer {
        Ok(response) => success(response, protocol),
        Err(status) => failure(&status, protocol),
    }
}

fn rename(headers: &mut HeaderMap, from: &'static str, to: &'static str) {
    match headers.remove(from) {
        Some(value) => headers.insert(to, value),
        None => headers.remove(to),
    };
}

fn as_grpc(headers: &mut HeaderMap, protocol: Protocol) -> Result<(), Error> {
    const TIMEOUT: &str = "connect-timeout-ms";
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    if protocol.has_prefixes() {
        rename(headers, STREAM_ENCODING, "grpc-encoding");
        rename(headers, STREAM_ACCEPT_ENCODING, "grpc-accept-encoding");
    }
    if let Some(value) = headers.get(TIMEOUT) {
        let millis = value.to_str().ok().and_then(|text| text.parse::<u64>().ok());
        let millis = millis
            .ok_or_else(|| Error::malformed(TIMEOUT, "is not a whole number of milliseconds"))?;
        let timeout = HeaderValue::try_from(format!("{}m", millis.min(u32::MAX.into())));
        headers.insert("grpc-timeout", timeout.expect("digits make a header"));
    }
    Ok(())
}

fn content_type(protocol: Protocol) -> HeaderValue {
    HeaderValue::from_static(match protocol {
        Protocol::ConnectUnary { is_json: true } => "application/json",
        Protocol::ConnectUnary { is_json: false } => "application/proto",
        Protocol::ConnectStream { is_json: true } => "application/connect+json",
        Protocol::ConnectStream { is_json: false } => "application/connect+proto",
        _ => "application/jsonl",
    })
}

fn success(mut response: Response, protocol: Protocol) -> Response {
    response.headers_mut().insert(header::CONTENT_TYPE, content_type(protocol));
    if protocol.has_prefixes() {
        rename(response.headers_mut(), "grpc-encoding", STREAM_ENCODING);
    }
    let with_status = move |frame: Result<Frame<Bytes>, axum::Error>| {
        frame?.into_data().or_else(|trailers| {
            let status = trailers.trailers_ref().and_then(Status::from_header_map);
            last_bytes(status.filter(|status| status.code() != Code::Ok), protocol)
        })
    };
    response.map(|body| Body::from_stream(BodyStream::new(body).map(with_status)))
}

/// What follows the messages of a call that has ended, well or with `failure`.
fn last_bytes(failure: Option<Status>, protocol: Protocol) -> Result<Bytes, axum::Error> {
    Ok(match (protocol, failure) {
        (Protocol::ConnectStream { .. }, failure) => end_of_stream(failure.as_ref()),
        (Protocol::JsonLines, None) => Bytes::from_static(b"{\"end\":{}}\n"),
        (_, None) => Bytes::new(),
        // The start of a binary message may decode as a whole one, so the response is aborted.
        (Protocol::ConnectUnary { is_json: false }, Some(status)) => Err(axum::Error::new(status))?,
        // After part of a unary answer, this line makes the body invalid JSON, so that no client
        // takes that part for the whole.
        (_, Some(status)) => errors::line(ErrorLine { error: errors::error(&status) }).into(),
    })
}

fn end_of_stream(failure: Option<&Status>) -> Bytes {
    let json = failure.map(|status| errors::line(ErrorLine { error: errors::error(status) }));
    let json = json.as_deref().unwrap_or("{}").as_bytes();
    [&[END_OF_STREAM], &(json.len() as u32).to_be_bytes()[..], json].concat().into()
}

/// The answer to a call that fails before its first message.
fn failure(status: &Status, protocol: Protocol) -> Response {
    let (http, error) = (errors::http_status(status), errors::error(status));
    let mut response = match protocol {
        Protocol::ConnectStream { .. } => {
            let mut response = end_of_stream(Some(status)).into_response();
            response.headers_mut().insert(header::CONTENT_TYPE, content_type(protocol));
            response.headers_mut().insert(REVISION_HEADER, REVISION.into());
            response
        }
        Protocol::JsonLines => errors::failure(http, status, ErrorLine { error }),
        _ => errors::failure(http, status, error),
    };
    // The refusal of a compression lists those that are served.
    let name = if protocol.has_prefixes() { STREAM_ACCEPT_ENCODING } else { "accept-encoding" };
    if let Some(served) = status.metadata().as_ref().get("grpc-accept-encoding") {
        response.headers_mut().insert(name, served.clone());
    }
    response
}
