//! A JSON call: a unary one in the Connect protocol's form, a stream as JSON Lines.
//!
//! The service itself reads and writes the JSON, within its budget. This is the envelope.

use std::sync::LazyLock;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use bytes::Bytes;
use http::{HeaderValue, StatusCode, header};
use http_body::Frame;
use http_body_util::{BodyExt, Full};
use prost_reflect::{DescriptorPool, MethodDescriptor};
use tonic::{Code, Status};

use super::connect::{self, ErrorLine};
use crate::engine::Unmetered;
use crate::grpc::{Error, IsJson, Limits, METHODS, SERVICE_NAME, from_json, to_json};
use crate::server::middleware::Middleware;
use crate::server::routes::{HEALTH, STANDARD_REQUEST_BYTES, split_path};

const HEALTH_UPLOAD_TIME: Duration = Duration::from_secs(5);

pub(super) async fn call(middleware: Middleware, mut request: Request) -> Response {
    let (service, name) = split_path(request.uri().path());
    let method = METHODS.iter().find(|method| service == SERVICE_NAME && method.name == name);
    let (streams, is_health) =
        (method.is_some_and(|method| method.streams), (service, name) == (HEALTH, "Check"));
    if method.is_none() && !is_health {
        let names: Vec<_> = METHODS.iter().map(|method| method.name).collect();
        let advice = format!("JSON calls are /{SERVICE_NAME}/ and one of {}", names.join(", "));
        return connect::refusal(StatusCode::NOT_FOUND, Status::unimplemented(advice));
    }
    request
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    let answered = match connect::carry_timeout(request.headers_mut()) {
        Err(error) => Err(error.into()),
        Ok(()) if is_health => Box::pin(check_health(middleware, request)).await,
        Ok(()) => {
            request.extensions_mut().insert(IsJson);
            forward(middleware, request, streams).await
        }
    };
    answered.unwrap_or_else(|status| {
        let (http, error) = (connect::http_status(&status), connect::error(&status));
        match streams {
            true => connect::failure(http, &status, ErrorLine { error }),
            false => connect::failure(http, &status, error),
        }
    })
}

async fn forward(
    middleware: Middleware,
    request: Request,
    streams: bool,
) -> Result<Response, Status> {
    let mut response = middleware.handle(request.map(tonic::body::Body::new)).await;
    if let Some(status) = Status::from_header_map(response.headers()) {
        return Err(status);
    }
    let content_type = if streams { "application/jsonl" } else { "application/json" };
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    let mut is_mid_line = false;
    let end_with_status = move |frame: Frame<Bytes>| match frame.into_trailers() {
        Err(data) => {
            is_mid_line = data.data_ref().is_some_and(|data| !data.ends_with(b"\n"));
            data
        }
        Ok(trailers) => {
            let status =
                Status::from_header_map(&trailers).filter(|status| status.code() != Code::Ok);
            Frame::data(match status {
                None if streams => Bytes::from_static(b"{\"end\":{}}\n"),
                None => Bytes::new(),
                // After a unary message this makes the body invalid JSON, as it should be.
                Some(status) => {
                    let line = connect::line(ErrorLine { error: connect::error(&status) });
                    format!("{}{line}", if is_mid_line { "\n" } else { "" }).into()
                }
            })
        }
    };
    Ok(response.map(|body| Body::new(body.map_frame(end_with_status))))
}

/// The health service speaks only gRPC, and its messages are a few bytes.
async fn check_health(middleware: Middleware, mut request: Request) -> Result<Response, Status> {
    static CHECK: LazyLock<(MethodDescriptor, Limits)> = LazyLock::new(|| {
        let pool = DescriptorPool::decode(tonic_health::pb::FILE_DESCRIPTOR_SET).ok();
        let check = pool.and_then(|pool| pool.get_service_by_name(HEALTH)?.methods().next());
        (check.expect("Check is its first method"), Limits::defaults())
    });
    let (method, limits) = &*CHECK;
    let json = axum::body::to_bytes(std::mem::take(request.body_mut()), STANDARD_REQUEST_BYTES);
    let json = tokio::time::timeout(HEALTH_UPLOAD_TIME, json)
        .await
        .map_err(|_| Error::DeadlineExceeded)?;
    let json = json.map_err(|error| Error::malformed("request", error))?;
    let message = from_json(&json, &method.input(), limits, &Unmetered)?;
    let framed = [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat();
    let request = request.map(|_| Body::new(Full::new(Bytes::from(framed))));
    let (head, body) = forward(middleware, request, false).await?.into_parts();
    let answer = body.collect().await.map_err(|_| Error::Panicked)?.to_bytes();
    let mut json = Vec::new();
    to_json(answer.get(5..).unwrap_or_default(), &method.output(), &mut json, &Unmetered)?;
    Ok(Response::from_parts(head, json.into()))
}
