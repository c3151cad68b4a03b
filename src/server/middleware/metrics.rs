//! Prometheus metrics, under the names and labels that gRPC dashboards expect.

use std::sync::Arc;
use std::time::Instant;

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    TextEncoder,
};
use tonic::Code;

use crate::grpc::{Service, Share};
use crate::server::routes;

/// Any path that is not served, so that clients cannot make up label values.
const UNKNOWN: (&str, &str, &str) = ("unknown", "unknown", "unknown");
const LABELS: [&str; 3] = ["grpc_type", "grpc_service", "grpc_method"];
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0];
/// By code number, spelled as in Go, where these metrics began.
const CODES: [&str; 17] = [
    "OK",
    "Canceled",
    "Unknown",
    "InvalidArgument",
    "DeadlineExceeded",
    "NotFound",
    "AlreadyExists",
    "PermissionDenied",
    "ResourceExhausted",
    "FailedPrecondition",
    "Aborted",
    "OutOfRange",
    "Unimplemented",
    "Internal",
    "Unavailable",
    "DataLoss",
    "Unauthenticated",
];

#[derive(Debug)]
pub(crate) struct Metrics {
    registry: Registry,
    /// As `routes::methods`, and then `UNKNOWN`.
    methods: Vec<Arc<Series>>,
    service: Service,
    open_streams: IntGauge,
    reserved_bytes: IntGauge,
    transport_bytes: IntGauge,
    /// Locked, so that two scrapes at once do not both add what is new.
    ladders_sent: std::sync::Mutex<IntCounter>,
}

/// One method's series, looked up once.
#[derive(Debug)]
struct Series {
    started: IntCounter,
    sent: IntCounter,
    seconds: Histogram,
    handled: [IntCounter; CODES.len()],
}

/// A call that has started.
pub(super) struct Record {
    method: Arc<Series>,
    started: Instant,
}

fn register<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<M>,
) -> M {
    let registered = metric.and_then(|metric| {
        registry.register(Box::new(metric.clone()))?;
        Ok(metric)
    });
    registered.expect("the names of the metrics are valid and distinct")
}

impl Metrics {
    pub(crate) fn new(service: Service) -> Self {
        let registry = Registry::new();
        let counters = |name, help, labels: &[&str]| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let started = counters("grpc_server_started_total", "Calls started.", &LABELS);
        let sent = counters("grpc_server_msg_sent_total", "Messages sent.", &LABELS);
        let with_code = [&LABELS[..], &["grpc_code"]].concat();
        let handled =
            counters("grpc_server_handled_total", "Calls ended, by final status.", &with_code);
        let seconds = HistogramOpts::new(
            "grpc_server_handling_seconds",
            "Time from a call's start to its end.",
        );
        let seconds =
            register(&registry, HistogramVec::new(seconds.buckets(BUCKETS.into()), &LABELS));
        let ladders_sent =
            IntCounter::new("word_ladder_ladders_sent_total", "Ladders sent by AllLadders.");

        let series = |(service, method, kind): (&str, &str, &str)| {
            let labels = [kind, service, method];
            Arc::new(Series {
                started: started.with_label_values(&labels),
                sent: sent.with_label_values(&labels),
                seconds: seconds.with_label_values(&labels),
                handled: CODES
                    .map(|code| handled.with_label_values(&[kind, service, method, code])),
            })
        };
        Self {
            methods: routes::methods().chain([UNKNOWN]).map(series).collect(),
            open_streams: gauge(
                "word_ladder_open_streams",
                "Streams that count toward --max-streams.",
            ),
            reserved_bytes: gauge(
                "word_ladder_reserved_bytes",
                "Memory of requests, searches and open streams, toward --max-memory-bytes.",
            ),
            transport_bytes: gauge(
                "word_ladder_transport_bytes",
                "Memory for open calls and unread answers, toward --max-memory-bytes.",
            ),
            ladders_sent: register(&registry, ladders_sent).into(),
            service,
            registry,
        }
    }

    pub(super) fn start(&self, service: &str, method: &str) -> Record {
        let known = routes::methods().position(|(s, m, _)| m == method && s == service);
        let method = Arc::clone(&self.methods[known.unwrap_or(self.methods.len() - 1)]);
        method.started.inc();
        Record { method, started: Instant::now() }
    }

    pub(crate) fn render(&self) -> prometheus::Result<String> {
        self.open_streams.set(self.service.open_streams() as i64);
        let used = |share| self.service.budget().used(share) as i64;
        self.reserved_bytes.set(used(Share::Requests) + used(Share::Work));
        self.transport_bytes.set(used(Share::Transport));
        if let Ok(counter) = self.ladders_sent.lock() {
            counter.inc_by(self.service.ladders_sent() - counter.get());
        }
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}

impl Record {
    pub(super) fn sent(&self, messages: u64) {
        self.method.sent.inc_by(messages);
    }

    pub(super) fn finish(self, code: Code) {
        self.method.handled[code as usize].inc();
        (self.method.seconds).observe(self.started.elapsed().as_secs_f64());
    }
}
