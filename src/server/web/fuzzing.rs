//! One call through the web layer and the whole service, with no socket.

use std::sync::LazyLock;

use axum::body::Body;
use axum::extract::{Request, State};
use tokio::runtime::{Builder, Runtime};

use crate::catalog::Catalog;
use crate::server::middleware::Middleware;
use crate::service::{Limits, METHODS, SERVICE_NAME, Service};

const TYPES: [&str; 7] = [
    "json",
    "proto",
    "connect+json",
    "connect+proto",
    "grpc-web",
    "grpc-web-text",
    "grpc-web+json",
];

static SERVER: LazyLock<(Runtime, Middleware)> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build().expect("it starts");
    let service = Service::new(Catalog::new(None, 0), Limits::defaults(), true);
    (runtime, Middleware::in_process(service))
});

/// Makes one call, and returns its answer, or nothing if that is over 1 MiB. `form` picks the
/// content type and the compression.
pub fn web_call(method: &str, form: u8, body: &[u8]) -> Vec<u8> {
    let by_number = || METHODS[method.parse::<usize>().unwrap_or(0) % METHODS.len()].name;
    let name = METHODS
        .iter()
        .map(|known| known.name)
        .find(|&name| name == method)
        .unwrap_or_else(by_number);
    let coding = if form & 128 == 0 { "identity" } else { "gzip" };
    let request = ["content-encoding", "connect-content-encoding", "grpc-encoding"]
        .into_iter()
        .fold(Request::post(format!("/{SERVICE_NAME}/{name}")), |request, name| {
            request.header(name, coding)
        })
        .header("content-type", format!("application/{}", TYPES[usize::from(form) % TYPES.len()]))
        .header("grpc-timeout", "200m");
    let request = request.body(Body::from(body.to_vec())).expect("its parts are valid");
    SERVER.0.block_on(async {
        let response = super::call(State(SERVER.1.clone()), request).await;
        axum::body::to_bytes(response.into_body(), 1 << 20).await.unwrap_or_default().into()
    })
}
