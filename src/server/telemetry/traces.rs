//! A server span for each call, by OpenTelemetry's conventions for RPC, with a child for each phase.
//!
//! A span gets its attributes and children only if it is sampled. So a call that is not sampled
//! costs no more than the decision not to sample it.

use std::time::SystemTime;

use http::uri::Authority;
use http::{HeaderMap, Request, header};
use opentelemetry::propagation::{Extractor, TextMapPropagator};
use opentelemetry::trace::{
    Span as _, SpanBuilder, SpanKind, Status, TraceContextExt, Tracer, TracerProvider,
};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracer, Span};
use tonic::Code;

use super::call::{Call, Ending};
use super::otlp::Exporter;
use crate::options::Options;
use crate::server::codes::spelled;
use crate::server::routes::Route;
use crate::service::{Findings, Phase, Protocol};

/// As DNS has it.
const LONGEST_HOST_NAME: usize = 253;

#[derive(Debug)]
pub(super) struct Traces {
    tracer: SdkTracer,
    exporter: Exporter,
}

struct Headers<'a>(&'a HeaderMap);

impl Extractor for Headers<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(|name| name.as_str()).collect()
    }
}

pub(super) fn is_sampled(span: &Span) -> bool {
    span.is_recording()
}

pub(super) fn trace_id(span: &Span) -> String {
    span.span_context().trace_id().to_string()
}

/// The host and port that the caller asked for, which behind a proxy are not the socket's.
fn server_address<B>(request: &Request<B>) -> Option<impl Iterator<Item = KeyValue>> {
    let in_header = || Authority::try_from(request.headers().get(header::HOST)?.as_bytes()).ok();
    let authority = request.uri().authority().cloned().or_else(in_header)?;
    let host = Some(authority.host()).filter(|host| host.len() <= LONGEST_HOST_NAME)?;
    let address = KeyValue::new("server.address", host.trim_matches(['[', ']']).to_owned());
    let port = authority.port_u16().map(|port| KeyValue::new("server.port", i64::from(port)));
    Some([address].into_iter().chain(port))
}

/// The codes that the conventions count as the server's errors, and not the caller's.
fn is_servers_error(code: Code) -> bool {
    use Code::*;
    matches!(code, Unknown | DeadlineExceeded | Unimplemented | Internal | Unavailable | DataLoss)
}

fn name_of(phase: Phase) -> &'static str {
    match phase {
        Phase::Receive => "receive",
        Phase::WaitForRoom => "wait for room",
        Phase::Decode => "decode",
        Phase::Index => "index",
        Phase::Search => "search",
        Phase::Stream => "stream",
    }
}

impl Traces {
    /// None if traces are off. An `OTEL_*` variable that cannot be obeyed turns them off and does
    /// not stop the server, since a platform may set it for all its programs.
    pub(super) fn new(options: &Options) -> Option<Self> {
        let exporter = Exporter::new(options);
        let exporter =
            exporter.inspect_err(|error| tracing::error!("traces are off: {error}")).ok()??;
        tracing::info!("exporting traces over OTLP");
        Some(Self { tracer: exporter.provider.tracer(env!("CARGO_PKG_NAME")), exporter })
    }

    pub(super) fn flush(&self) {
        self.exporter.flush();
    }

    /// Continues the caller's trace, if it has one.
    pub(super) fn start<B>(&self, route: &'static Route, request: &Request<B>) -> Span {
        let headers = Headers(request.headers());
        let caller = TraceContextPropagator::new().extract_with_context(&Context::new(), &headers);
        let span = SpanBuilder::from_name(&*route.full_name).with_kind(SpanKind::Server);
        let mut span = self.tracer.build_with_context(span, &caller);
        if is_sampled(&span) {
            span.set_attributes(server_address(request).into_iter().flatten());
        }
        span
    }

    pub(super) fn finish(&self, mut span: Span, call: &Call, findings: Findings, ending: &Ending) {
        let ended = SystemTime::now();
        let parent = Context::new().with_remote_span_context(span.span_context().clone());
        let ends = findings.phases.iter().skip(1).map(|&(_, began)| began).chain([ended]);
        for (&(phase, began), ended) in findings.phases.iter().zip(ends) {
            let child = SpanBuilder::from_name(name_of(phase)).with_start_time(began);
            self.tracer.build_with_context(child, &parent).end_with_timestamp(ended);
        }

        let (system, code) = match call.protocol {
            Protocol::Grpc | Protocol::GrpcWeb { .. } => ("grpc", spelled(ending.code).grpc),
            _ => ("connectrpc", spelled(ending.code).connect),
        };
        if !call.route.is_known() {
            span.update_name(system);
        }
        if is_servers_error(ending.code) {
            span.set_attribute(KeyValue::new("error.type", code));
            span.set_status(Status::error(ending.reason.clone().unwrap_or_default()));
        }
        span.set_attributes([
            KeyValue::new("rpc.system.name", system),
            KeyValue::new("rpc.method", &*call.route.full_name),
            KeyValue::new("rpc.response.status_code", code),
            KeyValue::new("word_ladder.protocol", call.protocol_name()),
            KeyValue::new("word_ladder.ladders_sent", findings.ladders_sent as i64),
        ]);
        let texts = [
            ("network.peer.address", call.peer.map(|peer| peer.ip().to_string())),
            ("word_ladder.dictionary", findings.dictionary),
            ("word_ladder.outcome", findings.outcome.map(|outcome| outcome.as_str_name().into())),
            ("word_ladder.reason", ending.reason.clone()),
            ("word_ladder.limit", ending.limit.clone()),
        ];
        span.set_attributes(
            texts.into_iter().filter_map(|(key, text)| Some(KeyValue::new(key, text?))),
        );
        span.set_attributes(
            call.peer.map(|peer| KeyValue::new("network.peer.port", i64::from(peer.port()))),
        );
        span.end_with_timestamp(ended);
    }
}
