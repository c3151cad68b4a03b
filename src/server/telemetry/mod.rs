//! What an operator sees of a server: metrics, logs and traces.
//!
//! Each call gets one `Record`, which reports its end to all three. If all three are off, it gets
//! none.

mod call;
mod call_log;
mod exporter;
mod logging;
mod metrics;
#[cfg(feature = "traces")]
mod otlp;
#[cfg(feature = "traces")]
mod traces;
#[cfg(feature = "traces")]
mod variables;

use std::sync::Arc;
use std::time::Instant;

use call::Call;
pub(super) use call::{Ending, Peer};
pub(super) use exporter::expose;
use http::Request;
pub(super) use logging::Logger;
pub(super) use metrics::Metrics;

use super::routes::Route;
use crate::options::Options;
use crate::service::{Protocol, Report};

#[derive(Debug, Default)]
pub(super) struct Telemetry {
    metrics: Option<Arc<Metrics>>,
    logs_calls: bool,
    #[cfg(feature = "traces")]
    traces: Option<traces::Traces>,
}

/// A call that has started.
pub(super) struct Record {
    telemetry: Arc<Telemetry>,
    route: &'static Route,
    started: Instant,
    /// Only a call that is logged or sampled has these.
    details: Option<Box<Details>>,
}

struct Details {
    call: Call,
    trace_id: Option<String>,
    #[cfg(feature = "traces")]
    span: Option<opentelemetry_sdk::trace::Span>,
}

impl Telemetry {
    pub(super) fn new(metrics: Option<Arc<Metrics>>, options: &Options) -> Self {
        if !cfg!(feature = "traces") && options.reads_otel_endpoint {
            tracing::debug!("this build lacks the feature \"traces\", and exports none");
        }
        Self {
            metrics,
            logs_calls: options.log_calls,
            #[cfg(feature = "traces")]
            traces: traces::Traces::new(options),
        }
    }

    /// True if calls are logged or traced, which needs each call's [`Peer`].
    pub(super) fn follows_calls(&self) -> bool {
        #[cfg(feature = "traces")]
        if self.traces.is_some() {
            return true;
        }
        self.logs_calls
    }

    /// Sends the spans that are waiting. It blocks the thread, for half a second at most.
    pub(super) fn flush(&self) {
        #[cfg(feature = "traces")]
        self.traces.iter().for_each(traces::Traces::flush);
    }

    /// Starts a call's record. If the call is logged or traced, `request` also gets a [`Report`],
    /// in which the service notes what it finds.
    pub(super) fn start<B>(self: &Arc<Self>, request: &mut Request<B>) -> Option<Record> {
        if self.metrics.is_none() && !self.follows_calls() {
            return None;
        }
        let (route, started) = (Route::of(request.uri().path()), Instant::now());
        self.metrics.iter().for_each(|metrics| metrics.started(route));
        Some(Record {
            telemetry: Arc::clone(self),
            route,
            started,
            details: self.follow(route, request),
        })
    }

    fn follow<B>(&self, route: &'static Route, request: &mut Request<B>) -> Option<Box<Details>> {
        #[cfg(feature = "traces")]
        let span = self.traces.as_ref().map(|traces| traces.start(route, request));
        #[cfg(feature = "traces")]
        let (is_sampled, trace_id) = (
            span.as_ref().is_some_and(traces::is_sampled),
            span.as_ref().filter(|_| self.logs_calls).map(traces::trace_id),
        );
        #[cfg(not(feature = "traces"))]
        let (is_sampled, trace_id) = (false, None);

        (is_sampled || self.logs_calls).then(|| {
            let call = Call {
                route,
                protocol: Protocol::of(request.extensions()),
                peer: request.extensions().get().map(|&Peer(address)| address),
                report: Report::default(),
            };
            request.extensions_mut().insert(call.report.clone());
            Box::new(Details {
                call,
                trace_id: trace_id.or_else(|| call_log::callers_trace_id(request.headers())),
                #[cfg(feature = "traces")]
                span: span.filter(|_| is_sampled),
            })
        })
    }

    /// Records a call that the web layer answers itself.
    pub(super) fn turned_away<B>(self: &Arc<Self>, request: &mut Request<B>, ending: &Ending) {
        request.extensions_mut().get_or_insert(Protocol::Unknown);
        self.start(request).into_iter().for_each(|record| record.finish(ending));
    }
}

impl Record {
    pub(super) fn sent(&self, messages: impl FnOnce() -> usize) {
        if let Some(metrics) = &self.telemetry.metrics {
            metrics.sent(self.route, messages() as u64);
        }
    }

    pub(super) fn finish(self, ending: &Ending) {
        let (telemetry, duration) = (&self.telemetry, self.started.elapsed());
        telemetry.metrics.iter().for_each(|metrics| metrics.finished(self.route, ending, duration));
        let Some(details) = self.details else { return };
        let findings = std::mem::take(&mut *details.call.report.findings());
        if telemetry.logs_calls {
            call_log::write(
                &details.call,
                &findings,
                ending,
                duration,
                details.trace_id.as_deref(),
            );
        }
        #[cfg(feature = "traces")]
        if let (Some(traces), Some(span)) = (&telemetry.traces, details.span) {
            traces.finish(span, &details.call, findings, ending);
        }
    }
}
