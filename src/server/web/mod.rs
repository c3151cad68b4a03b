//! The service for curl and browsers: JSON, gRPC-Web and the page.
//!
//! Both encodings are turned into gRPC requests and go through the one middleware.

mod assets;
mod connect;
mod json;
mod origins;
mod unread_body;

pub(super) use assets::page_url;
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::map_request;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use http::{HeaderValue, StatusCode, header};
pub(super) use origins::{Origins, parse_origin};
use tonic::Status;
use tonic_web::GrpcWebLayer;
use tower::Layer;
use tower::Service;

use super::middleware::Middleware;

const SEND_JSON: &str = "send content-type: application/json, as `curl --json` does";

pub(super) fn router(middleware: Middleware, origins: Origins) -> Router {
    let not_a_post = async || {
        let advice = format!("a call is a POST; {SEND_JSON}");
        connect::refusal(StatusCode::METHOD_NOT_ALLOWED, Status::unimplemented(advice))
    };
    let nowhere = async || {
        let advice = "the page is at /, and a call at /wordladder.v1.WordLadderService/METHOD";
        connect::refusal(StatusCode::NOT_FOUND, Status::unimplemented(advice))
    };
    let router = assets::routes().route("/{service}/{method}", post(call).fallback(not_a_post));
    let router = origins.guard(router.fallback(nowhere).with_state(middleware));
    router.layer(map_request(unread_body::read_out_on_drop))
}

async fn call(State(middleware): State<Middleware>, mut request: Request) -> Response {
    let content_type =
        request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = content_type.and_then(|text| text.split(';').next()).unwrap_or_default();
    let advice = match &*media_type.trim().to_ascii_lowercase() {
        "application/json" => return json::call(middleware, request).await,
        web @ ("application/grpc-web"
        | "application/grpc-web+proto"
        | "application/grpc-web-text"
        | "application/grpc-web-text+proto") => {
            // tonic-web knows these only with no parameters, and answers text only if asked to.
            let web = HeaderValue::from_str(web).expect("it is one of those");
            let headers = request.headers_mut();
            if headers.get(header::ACCEPT).is_none_or(|accept| accept == "*/*") {
                headers.insert(header::ACCEPT, web.clone());
            }
            headers.insert(header::CONTENT_TYPE, web);
            let Ok(response) = GrpcWebLayer::new().layer(middleware).call(request).await;
            return response.map(Body::new).into_response();
        }
        "application/grpc" | "application/grpc+proto" => {
            "gRPC needs HTTP/2; over HTTP/1.1 use gRPC-Web (application/grpc-web+proto) or JSON"
                .into()
        }
        "application/proto" | "application/connect+proto" | "application/connect+json" => {
            "of the Connect protocol only unary JSON is served; use a gRPC-Web transport \
             (application/grpc-web+proto)"
                .into()
        }
        _ => format!("{SEND_JSON}, or use gRPC or gRPC-Web"),
    };
    connect::refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, Status::invalid_argument(advice))
}
