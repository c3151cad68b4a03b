//! The line that `--log-calls` writes for each call.

use std::time::Duration;

use http::HeaderMap;

use super::call::{Call, Ending};
use crate::server::codes::spelled;
use crate::service::Findings;

pub(super) const TARGET: &str = "word_ladder::calls";

pub(super) fn write(
    call: &Call,
    findings: &Findings,
    ending: &Ending,
    duration: Duration,
    trace_id: Option<&str>,
) {
    tracing::info!(
        target: TARGET,
        method = call.route.full_name,
        protocol = call.protocol_name(),
        code = spelled(ending.code).grpc,
        reason = ending.reason,
        limit = ending.limit,
        duration_ms = duration.as_micros() as f64 / 1000.0,
        peer = call.peer.map(tracing::field::display),
        dictionary = findings.dictionary,
        outcome = findings.outcome.map(|outcome| outcome.as_str_name()),
        ladders_sent = findings.ladders_sent,
        trace_id,
        "call finished"
    );
}

/// The id in a `traceparent`, so that a server that exports no traces still logs it.
pub(super) fn callers_trace_id(headers: &HeaderMap) -> Option<String> {
    let id = headers.get("traceparent")?.to_str().ok()?.split('-').nth(1)?;
    (id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| id.into())
}
