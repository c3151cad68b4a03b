//! Prometheus metrics. Those of calls have the names and labels that gRPC dashboards expect.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts,
    Registry, TextEncoder,
};

use super::Ending;
use crate::proto::REVISION;
use crate::server::codes::CODES;
use crate::server::routes::{ROUTES, Route};
use crate::service::{Service, Share};

const LABELS: [&str; 3] = ["grpc_type", "grpc_service", "grpc_method"];
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0];
const NO_LABELS: &[&str] = &[];

#[derive(Debug)]
pub(crate) struct Metrics {
    registry: Registry,
    /// In the order of `ROUTES`.
    methods: Vec<Series>,
    refusals: IntCounterVec,
    reload_worked: IntGaugeVec,
    reload_time: IntGaugeVec,
    certificate_expiry: IntGaugeVec,
    /// Locked, so that two scrapes at once do not mix their readings.
    readings: Mutex<Readings>,
}

/// One method's counters, kept here so that a call need not look them up by label.
#[derive(Debug)]
struct Series {
    started: IntCounter,
    sent: IntCounter,
    seconds: Histogram,
    /// The index is the number of the status code.
    handled: Vec<IntCounter>,
}

/// What is read from the service at each scrape.
#[derive(Debug)]
struct Readings {
    service: Service,
    open_streams: IntGauge,
    reserved_bytes: IntGauge,
    transport_bytes: IntGauge,
    ladders_sent: IntCounter,
    dictionaries: IntGaugeVec,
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

fn unix_seconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}

impl Metrics {
    pub(crate) fn new(service: Service) -> Self {
        let registry = Registry::new();
        #[cfg(target_os = "linux")]
        registry
            .register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))
            .expect("it is the first");
        let counters = |name, help, labels: &[&str]| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let gauges = |name, help, labels: &[&str]| {
            register(&registry, IntGaugeVec::new(Opts::new(name, help), labels))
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
        let series = |&Route { kind, service, method, .. }: &Route| {
            let labels = [kind, service, method];
            Series {
                started: started.with_label_values(&labels),
                sent: sent.with_label_values(&labels),
                seconds: seconds.with_label_values(&labels),
                handled: CODES
                    .map(|code| handled.with_label_values(&[kind, service, method, code.go]))
                    .into(),
            }
        };
        gauges(
            "word_ladder_build_info",
            "The release, and its contract.",
            &["version", "revision"],
        )
        .with_label_values(&[env!("CARGO_PKG_VERSION"), &REVISION.to_string()])
        .set(1);
        let ladders_sent =
            IntCounter::new("word_ladder_ladders_sent_total", "Ladders sent by AllLadders.");
        let readings = Readings {
            service,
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
            ladders_sent: register(&registry, ladders_sent),
            dictionaries: gauges(
                "word_ladder_dictionary_info",
                "Each dictionary that is served. A standby answers only to its fingerprint.",
                &["dictionary", "fingerprint", "standby"],
            ),
        };
        Self {
            methods: ROUTES.iter().map(series).collect(),
            refusals: counters(
                "word_ladder_refusals_total",
                "Calls that the server refused or ended, by reason and by the flag of any limit.",
                &["reason", "limit"],
            ),
            reload_worked: gauges(
                "word_ladder_last_reload_successful",
                "Whether the files were good when they were last read.",
                &["part"],
            ),
            reload_time: gauges(
                "word_ladder_last_reload_timestamp_seconds",
                "When the files were last read.",
                &["part"],
            ),
            certificate_expiry: gauges(
                "word_ladder_certificate_expiry_timestamp_seconds",
                "When the certificate that is served expires.",
                NO_LABELS,
            ),
            readings: readings.into(),
            registry,
        }
    }

    pub(super) fn started(&self, route: &Route) {
        self.methods[route.index].started.inc();
    }

    pub(super) fn sent(&self, route: &Route, messages: u64) {
        self.methods[route.index].sent.inc_by(messages);
    }

    pub(super) fn finished(&self, route: &Route, ending: &Ending, duration: Duration) {
        let series = &self.methods[route.index];
        series.handled[ending.code as usize].inc();
        series.seconds.observe(duration.as_secs_f64());
        if let Some(reason) = &ending.reason {
            let limit = ending.limit.as_deref().unwrap_or_default();
            self.refusals.with_label_values(&[reason.as_str(), limit]).inc();
        }
    }

    pub(crate) fn reloaded(&self, part: &str, has_worked: bool) {
        self.reload_worked.with_label_values(&[part]).set(has_worked.into());
        self.reload_time.with_label_values(&[part]).set(unix_seconds(SystemTime::now()));
    }

    pub(crate) fn certificate_expires(&self, expiry: Option<SystemTime>) {
        match expiry {
            Some(at) => self.certificate_expiry.with_label_values(NO_LABELS).set(unix_seconds(at)),
            None => self.certificate_expiry.reset(),
        }
    }

    /// The metrics as Prometheus text. It blocks the thread: the first call sorts the built-in
    /// lists, to get their fingerprints.
    pub(super) fn render(&self) -> prometheus::Result<String> {
        let readings = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
        readings.take();
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}

impl Readings {
    fn take(&self) {
        self.dictionaries.reset();
        for (key, entry) in self.service.catalog().snapshot().iter() {
            let is_standby = (key != entry.name()).to_string();
            let labels = [entry.name(), entry.fingerprint(), &is_standby];
            self.dictionaries.with_label_values(&labels).set(1);
        }
        self.open_streams.set(self.service.open_streams() as i64);
        let used = |share| self.service.budget().used(share) as i64;
        self.reserved_bytes.set(used(Share::Requests) + used(Share::Work));
        self.transport_bytes.set(used(Share::Transport));
        self.ladders_sent.inc_by(self.service.ladders_sent() - self.ladders_sent.get());
    }
}
