//! gRPC-Web, with its messages in protobuf or JSON, and its body in binary or base64.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use http::{HeaderValue, header};
use tonic::Status;
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service, service_fn};

use super::health;
use crate::server::middleware::Middleware;
use crate::server::routes::{HEALTH, Route};
use crate::service::Protocol;

const BINARY: &str = "application/grpc-web";
const TEXT: &str = "application/grpc-web-text";

/// What a content type of gRPC-Web says.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// `BINARY` or `TEXT`.
    body: &'static str,
    pub(super) is_json: bool,
}

impl Form {
    /// `media_type` is in lower case, with no parameters.
    pub(super) fn of(media_type: &str) -> Option<Self> {
        let (body, messages) = media_type.split_once('+').unwrap_or((media_type, "proto"));
        let body = [BINARY, TEXT].into_iter().find(|&known| known == body)?;
        matches!(messages, "proto" | "json").then_some(Self { body, is_json: messages == "json" })
    }
}

pub(super) async fn call(
    middleware: Middleware,
    mut request: Request,
    route: &'static Route,
    form: Form,
) -> Response {
    // tonic-web frames the body and never reads a message. It knows only some spellings of its
    // types, and answers in text only if it is asked to.
    let headers = request.headers_mut();
    let accepted = headers.get(header::ACCEPT).and_then(|accept| Form::of(accept.to_str().ok()?));
    let answer_body = accepted.unwrap_or(form).body;
    headers.insert(header::ACCEPT, HeaderValue::from_static(answer_body));
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(form.body));
    let protocol = Protocol::GrpcWeb { is_json: form.is_json };
    request.extensions_mut().insert(protocol);

    let middleware = &middleware;
    let answer = move |request: Request<tonic::body::Body>| async move {
        Ok::<_, Infallible>(if form.is_json && route.service == HEALTH {
            let request = request.map(Body::new);
            let check = health::call(middleware.clone(), request, route.method, protocol);
            Box::pin(check).await.unwrap_or_else(Status::into_http)
        } else {
            middleware.handle(request).await.map(Body::new)
        })
    };
    let Ok(mut response) = GrpcWebLayer::new().layer(service_fn(answer)).call(request).await;
    if form.is_json {
        let json = HeaderValue::try_from(format!("{answer_body}+json")).expect("it is ASCII");
        response.headers_mut().insert(header::CONTENT_TYPE, json);
    }
    response.map(Body::new)
}
