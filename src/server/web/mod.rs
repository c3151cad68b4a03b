//! The service for curl and browsers: Connect, JSON Lines, gRPC-Web, OpenAPI and the page.
//!
//! Every protocol's calls are turned into gRPC requests and go through the one middleware.

mod assets;
mod connect;
mod errors;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
mod grpc_web;
mod health;
mod openapi;
mod origins;
mod query;
mod schemas;
mod unread_body;

pub(super) use assets::page_url;
use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::post;
use http::{HeaderValue, StatusCode, header};
pub(super) use origins::Origins;
use tonic::Status;

use super::health::Health;
use super::middleware::Middleware;
use super::routes::{HEALTH, Route};
use crate::service::{Error, METHODS, Protocol, SERVICE_NAME};

const SEND_JSON: &str = "send content-type: application/json, as `curl --json` does";
const WRONG_TYPE: (StatusCode, &str) = (StatusCode::UNSUPPORTED_MEDIA_TYPE, "WRONG_CONTENT_TYPE");

pub(super) fn router(middleware: Middleware, health: &Health, origins: Origins) -> Router {
    let nowhere = async || {
        let advice = "the page is at /, and a call at /wordladder.v1.WordLadderService/METHOD";
        errors::refusal(StatusCode::NOT_FOUND, Status::unimplemented(advice))
    };
    let calls = post(call).get(call_by_get).fallback(async |request: Request| not_a_post(&request));
    let router = assets::routes().merge(openapi::routes()).merge(health.routes());
    let router =
        router.route("/{service}/{method}", calls).fallback(nowhere).with_state(middleware.clone());
    let read_out = from_fn_with_state(middleware.service().clone(), unread_body::read_out);
    origins.guard(router, middleware).layer(read_out)
}

/// True if a GET of this address is a call: it has a message, and its method does not stream.
fn takes_get(request: &Request) -> bool {
    let route = Route::of(request.uri().path());
    query::is_call(request) && (route.is_unary() || !route.is_known())
}

fn not_a_post(request: &Request) -> Response {
    let advice = Status::unimplemented(format!("a call is a POST; {SEND_JSON}"));
    let mut response = errors::refusal(StatusCode::METHOD_NOT_ALLOWED, advice);
    let allowed = if takes_get(request) { "GET, HEAD, POST" } else { "POST" };
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}

async fn call_by_get(State(middleware): State<Middleware>, mut request: Request) -> Response {
    if !takes_get(&request) {
        return not_a_post(&request);
    }
    let posted = query::content_type(&request).map(|kind| query::make_post(&mut request, kind));
    let mut response = match posted {
        Some(Ok(())) => call(State(middleware), request).await,
        Some(Err(error)) => {
            let refusal = (StatusCode::BAD_REQUEST, error.kind().1);
            errors::turn_away(&middleware, request, refusal, error.into())
        }
        None => {
            let advice = Status::invalid_argument("encoding: must be json or proto");
            errors::turn_away(&middleware, request, WRONG_TYPE, advice)
        }
    };
    // A browser may be sent to this address, and the answer can hold the request's words.
    let never_a_page = HeaderValue::from_static("nosniff");
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, never_a_page);
    response
}

async fn call(State(middleware): State<Middleware>, request: Request) -> Response {
    let content_type =
        request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = content_type.and_then(|text| text.split(';').next()).unwrap_or_default();
    let media_type = media_type.trim().to_ascii_lowercase();
    let route = Route::of(request.uri().path());
    if let Some(form) = grpc_web::Form::of(&media_type) {
        if form.is_json && route.is_reflection() {
            let advice = Status::invalid_argument("reflection is served only in protobuf");
            return errors::turn_away(&middleware, request, WRONG_TYPE, advice);
        }
        return grpc_web::call(middleware, request, route, form).await;
    }
    let protocol = match (media_type.strip_prefix("application/"), route.is_unary()) {
        (Some("json"), true) => Ok(Protocol::ConnectUnary { is_json: true }),
        (Some("proto"), true) => Ok(Protocol::ConnectUnary { is_json: false }),
        (Some("json"), false) => Ok(Protocol::JsonLines),
        (Some("connect+json"), false) => Ok(Protocol::ConnectStream { is_json: true }),
        (Some("connect+proto"), false) => Ok(Protocol::ConnectStream { is_json: false }),
        (Some("proto"), false) if !route.is_known() => Ok(Protocol::Unknown),
        (Some("proto"), false) => Err("this call streams; send application/connect+proto".into()),
        (Some("connect+json" | "connect+proto"), true) => {
            Err("this call is unary; send application/json or application/proto".into())
        }
        (Some("grpc" | "grpc+proto"), _) => Err("gRPC needs HTTP/2; over HTTP/1.1 use gRPC-Web \
            (application/grpc-web+proto) or JSON"
            .into()),
        _ => Err(format!("{SEND_JSON}, or use gRPC or gRPC-Web")),
    };
    let (refusal, status) = match protocol {
        Ok(protocol) if is_served(route, protocol) => {
            return connect::call(middleware, request, route, protocol).await;
        }
        Ok(_) => {
            let names: Vec<_> = METHODS.iter().map(|method| method.name).collect();
            let advice = format!("JSON calls are /{SERVICE_NAME}/ and one of {}", names.join(", "));
            let error = Error::UnknownCall(advice);
            ((StatusCode::NOT_FOUND, error.kind().1), error.into())
        }
        Err(advice) => (WRONG_TYPE, Status::invalid_argument(advice)),
    };
    errors::turn_away(&middleware, request, refusal, status)
}

fn is_served(route: &Route, protocol: Protocol) -> bool {
    match route.service {
        SERVICE_NAME => true,
        HEALTH => protocol != Protocol::JsonLines,
        // Reflection's messages are not translated, so it is served only in binary.
        _ => route.is_known() && !protocol.is_json(),
    }
}
