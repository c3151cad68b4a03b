//! Serves the metrics to Prometheus, and the health checks to probes that cannot speak TLS.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::routing::{get, post_service};
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use tonic_health::pb::health_server::HealthServer;

use super::Metrics;
use crate::server::health::Health;
use crate::server::listener;
use crate::server::routes::{HEALTH, STANDARD_REQUEST_BYTES};

/// The life of a connection, so that a client that sends half a request does not keep its place.
const SCRAPE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_SCRAPERS: usize = 64;
const CALLS_PER_CONNECTION: u32 = 4;

/// Answers scrapes until the handle is dropped.
pub(crate) fn expose(
    metrics: Arc<Metrics>,
    health: &Health,
    listener: TcpListener,
) -> AbortOnDropHandle<Infallible> {
    let scrape = async move || match tokio::task::spawn_blocking(move || metrics.render()).await {
        Ok(Ok(text)) => Ok(([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)),
        failed => Err((StatusCode::INTERNAL_SERVER_ERROR, format!("{failed:?}"))),
    };
    let check = HealthServer::new(health.clone()).max_decoding_message_size(STANDARD_REQUEST_BYTES);
    let router = (health.routes())
        .route(&format!("/{HEALTH}/Check"), post_service(check))
        .route("/metrics", get(scrape))
        .fallback((StatusCode::NOT_FOUND, "metrics are at /metrics\n"));
    let mut http = auto::Builder::new(TokioExecutor::new());
    http.http1().keep_alive(false);
    http.http2().max_concurrent_streams(CALLS_PER_CONNECTION);
    AbortOnDropHandle::new(tokio::spawn(async move {
        let mut scrapers = JoinSet::new();
        loop {
            tokio::select! {
                Some(_) = scrapers.join_next() => {}
                socket = listener::accept(&listener), if scrapers.len() < MAX_SCRAPERS => {
                    let router = TowerToHyperService::new(router.clone());
                    let connection = http.serve_connection(TokioIo::new(socket), router);
                    scrapers.spawn(timeout(SCRAPE_TIMEOUT, connection.into_owned()));
                }
            }
        }
    }))
}
