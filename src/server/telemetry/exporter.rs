//! Serves the metrics to Prometheus, and the health check to probes that cannot use the main port.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::Metrics;
use crate::server::health::Health;
use crate::server::listener;

const SCRAPE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_SCRAPERS: usize = 64;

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
    let router = (health.routes())
        .route("/metrics", get(scrape))
        .fallback((StatusCode::NOT_FOUND, "metrics are at /metrics\n"));
    // `axum::serve` would wait for ever on a client that sends half a request.
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SCRAPE_TIMEOUT);
    AbortOnDropHandle::new(tokio::spawn(async move {
        let mut scrapers = JoinSet::new();
        loop {
            tokio::select! {
                Some(_) = scrapers.join_next() => {}
                socket = listener::accept(&listener), if scrapers.len() < MAX_SCRAPERS => {
                    let router = TowerToHyperService::new(router.clone());
                    scrapers.spawn(http.serve_connection(TokioIo::new(socket), router));
                }
            }
        }
    }))
}
