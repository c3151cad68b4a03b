//! The service for curl and browsers: Connect, JSON Lines, gRPC-Web and the page.
//!
//! Every protocol's calls are turned into gRPC requests and go through the one middleware.

mod assets;
mod connect;
mod errors;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
mod health;
mod origins;
mod query;
mod unread_body;

pub(super) use assets::page_url;
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use http::{HeaderValue, StatusCode, header};
pub(super) use origins::Origins;
use tonic::Status;
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service};

use super::health::Health;
use super::middleware::Middleware;
use super::routes::{HEALTH, Route};
use crate::service::{Error, METHODS, Protocol, SERVICE_NAME};

const SEND_JSON: &str = "send content-type: application/json, as `curl --json` does";

pub(super) fn router(middleware: Middleware, health: &Health, origins: Origins) -> Router {
    let nowhere = async || {
        let advice = "the page is at /, and a call at /wordladder.v1.WordLadderService/METHOD";
        errors::refusal(StatusCode::NOT_FOUND, Status::unimplemented(advice))
    };
    let calls = post(call).get(call_by_get).fallback(async || not_a_post());
    let router = assets::routes().merge(health.routes()).route("/{service}/{method}", calls);
    let router = router.fallback(nowhere).with_state(middleware.clone());
    let read_out = from_fn_with_state(middleware.service().clone(), unread_body::read_out);
    origins.guard(router, middleware).layer(read_out)
}

fn not_a_post() -> Response {
    let advice = format!("a call is a POST; {SEND_JSON}");
    errors::refusal(StatusCode::METHOD_NOT_ALLOWED, Status::unimplemented(advice))
}

async fn call_by_get(State(middleware): State<Middleware>, mut request: Request) -> Response {
    let route = Route::of(request.uri().path());
    if !query::is_call(&request) || route.is_known() && !route.is_unary() {
        return not_a_post();
    }
    let mut response = match query::make_post(&mut request) {
        Ok(()) => call(State(middleware), request).await,
        Err(error) => {
            let refusal = (StatusCode::BAD_REQUEST, error.kind().1);
            errors::turn_away(&middleware, request, refusal, error.into())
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
    let protocol = match (media_type.strip_prefix("application/"), route.is_unary()) {
        (Some("grpc-web" | "grpc-web+proto" | "grpc-web-text" | "grpc-web-text+proto"), _) => {
            return grpc_web(middleware, request, &media_type).await;
        }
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
        Err(advice) => (
            (StatusCode::UNSUPPORTED_MEDIA_TYPE, "WRONG_CONTENT_TYPE"),
            Status::invalid_argument(advice),
        ),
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

async fn grpc_web(middleware: Middleware, mut request: Request, media_type: &str) -> Response {
    // tonic-web knows its types only with no parameters, and answers text only if asked to.
    let media_type = HeaderValue::from_str(media_type).expect("it is one of those");
    let headers = request.headers_mut();
    if headers.get(header::ACCEPT).is_none_or(|accept| accept == "*/*") {
        headers.insert(header::ACCEPT, media_type.clone());
    }
    headers.insert(header::CONTENT_TYPE, media_type);
    request.extensions_mut().insert(Protocol::GrpcWeb);
    let Ok(response) = GrpcWebLayer::new().layer(middleware).call(request).await;
    response.map(Body::new).into_response()
}
