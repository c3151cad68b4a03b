//! The `serve` command: the logger and runtime around a server.

use std::io::{IsTerminal, stderr};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use super::Failure;
use crate::server::{Config, LogFormat, serve_until_signalled};

/// Tasks run between looks at the sockets. Tokio's 61 would keep a new call waiting behind
/// that many slices of streams.
const EVENT_INTERVAL: u32 = 4;

pub(super) fn run(config: Config) -> Result<(), Failure> {
    start_logging(config.log_format, config.log_level);
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.event_interval(EVENT_INTERVAL).enable_all().build();
    let runtime = runtime.map_err(Failure::error)?;
    let result = runtime.block_on(serve_until_signalled(config));
    // Waiting for the blocking pool would let an index being built delay the exit.
    runtime.shutdown_background();
    result.map_err(Failure::error)
}

fn start_logging(format: LogFormat, level: LevelFilter) {
    // Other crates stay at warnings: h2 would log headers, and so tokens.
    let filter = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_default(level.min(LevelFilter::WARN));
    let registry = tracing_subscriber::registry().with(filter);
    let layer = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false);
    let layer = layer.log_internal_errors(false);
    match format {
        LogFormat::Text => registry.with(layer.with_ansi(stderr().is_terminal())).init(),
        LogFormat::Json => registry.with(layer.json().flatten_event(true)).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}
