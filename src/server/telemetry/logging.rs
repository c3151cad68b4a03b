//! Logs on standard error, written by a thread of their own so that they never block serving.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use super::call_log;
use crate::options::{LogFormat, Options};

/// How many lines may wait while standard error is blocked. Further lines are dropped.
const WAITING_LINES: usize = 4096;
const FLUSH_TIME: Duration = Duration::from_millis(100);

/// Keeps the logging thread alive. Dropping it writes the lines that are waiting, if that can be
/// done within `FLUSH_TIME`.
#[derive(Debug)]
pub(crate) struct Logger(Option<WorkerGuard>);

impl Logger {
    /// Makes this the subscriber of the process, unless it has one.
    pub(crate) fn install(options: &Options) -> Option<Self> {
        let level = options.log_level.unwrap_or(LevelFilter::INFO);
        // Other crates stay at warnings: h2 would log headers, and so tokens.
        let filter = Targets::new()
            .with_target(env!("CARGO_CRATE_NAME"), level)
            .with_target(call_log::TARGET, LevelFilter::INFO)
            .with_default(level.min(LevelFilter::WARN));
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(stderr());
        let registry = tracing_subscriber::registry().with(filter);
        let layer = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let layer = layer.log_internal_errors(false);
        let installed = match options.log_format.unwrap_or_default() {
            LogFormat::Text => registry.with(layer.with_ansi(stderr().is_terminal())).try_init(),
            LogFormat::Json => registry.with(layer.json().flatten_event(true)).try_init(),
        };
        installed.ok().map(|()| Self(Some(guard)))
    }

    /// Lets it write for as long as the process lives.
    pub(crate) fn detach(mut self) {
        std::mem::forget(self.0.take());
    }
}

impl Drop for Logger {
    fn drop(&mut self) {
        if let Some(guard) = self.0.take() {
            let (flushing, flushed) = mpsc::channel::<()>();
            std::thread::spawn(move || drop((guard, flushing)));
            let _done_or_stuck = flushed.recv_timeout(FLUSH_TIME);
        }
    }
}
