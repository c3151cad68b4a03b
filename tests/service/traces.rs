//! Traces, as an OTLP receiver gets them.

use opentelemetry_proto::tonic::common::v1::KeyValue;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::trace::v1::Span;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use opentelemetry_proto::tonic::trace::v1::status::StatusCode;
use word_ladder::proto::AllLaddersResponse;

use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::collector::Collector;
use crate::support::lists;
use crate::support::raw::{finish, frame, framed};
use crate::support::server::{Server, Signal, eventually, ever_longer, serve_command};
use crate::support::web::{Form, WAYS};

async fn exporting_to(url: &str, flags: &[&str], variables: &[(&str, &str)]) -> Server {
    let mut command = serve_command(flags);
    command.env("OTEL_EXPORTER_OTLP_ENDPOINT", url).env("OTEL_BSP_SCHEDULE_DELAY", "20");
    command.envs(variables.iter().copied());
    Server::spawn(command).await
}

/// Every byte of its trace id is `trace`.
fn traceparent(trace: u8, is_sampled: bool) -> String {
    format!("00-{}-{}-0{}", format!("{trace:02x}").repeat(16), "07".repeat(8), u8::from(is_sampled))
}

fn values<const N: usize>(attributes: &[KeyValue], keys: [&str; N]) -> [String; N] {
    keys.map(|key| {
        let attribute = attributes.iter().find(|attribute| attribute.key == key);
        match attribute.and_then(|attribute| attribute.value.clone()?.value) {
            Some(Value::StringValue(text)) => text,
            Some(Value::IntValue(number)) => number.to_string(),
            _ => String::new(),
        }
    })
}

/// The server span of a trace, and the names of its children, which fill it in turn.
async fn call_of(collector: &Collector, trace: u8) -> (Span, Vec<String>) {
    let spans = || collector.spans().into_iter().filter(|span| span.trace_id == [trace; 16]);
    eventually("the call is exported", || spans().any(|span| span.kind() == SpanKind::Server))
        .await;
    let (calls, phases): (Vec<_>, Vec<_>) =
        spans().partition(|span| span.kind() == SpanKind::Server);
    let [call] = <[Span; 1]>::try_from(calls).unwrap();
    assert_eq!(call.parent_span_id, [7; 8]);
    assert!(phases.iter().all(|phase| phase.parent_span_id == call.span_id));
    assert!(phases.windows(2).all(|two| two[0].end_time_unix_nano == two[1].start_time_unix_nano));
    assert!(phases.last().is_none_or(|last| last.end_time_unix_nano == call.end_time_unix_nano));
    (call, phases.into_iter().map(|phase| phase.name).collect())
}

#[tokio::test]
async fn a_call_continues_its_callers_trace_over_every_protocol() {
    let collector = Collector::start();
    let server = exporting_to(&collector.url, &[], &[]).await;
    let request = Ask::named("cold", "warm", "en").all();
    let header = [("traceparent", &*traceparent(100, true))];
    server.raw().await.status("AllLadders", &header, framed(&request)).await;
    let (call, phases) = call_of(&collector, 100).await;
    assert_eq!(call.name, "wordladder.v1.WordLadderService/AllLadders");
    assert_eq!(phases[..3], ["receive", "decode", "index"]);
    assert_eq!(phases[phases.len() - 4..], ["wait for room", "decode", "search", "stream"]);
    assert_eq!(
        values(
            &call.attributes,
            ["rpc.system.name", "rpc.method", "rpc.response.status_code", "network.peer.address"]
        ),
        ["grpc", &call.name, "OK", "127.0.0.1"]
    );
    for (way, trace) in WAYS.into_iter().zip(1..) {
        let header = [("traceparent", &*traceparent(trace, true))];
        way.call(&server.address, "AllLadders", &request, &header)
            .await
            .finish::<AllLaddersResponse>()
            .await;
        let system = if way.form == Form::GrpcWeb { "grpc" } else { "connectrpc" };
        let keys = [
            "rpc.system.name",
            "word_ladder.dictionary",
            "word_ladder.outcome",
            "word_ladder.ladders_sent",
        ];
        assert_eq!(
            values(&call_of(&collector, trace).await.0.attributes, keys),
            [system, "en@6b8e005d181e3fc0", "OUTCOME_FOUND", "6"]
        );
    }
    let resource = collector.received.lock().unwrap()[0].resource.clone().unwrap();
    assert_eq!(
        values(&resource.attributes, ["service.name", "service.version"]),
        ["word-ladder", env!("CARGO_PKG_VERSION")]
    );
}

#[tokio::test]
async fn a_span_lasts_to_its_streams_end_and_has_its_final_status() {
    let collector = Collector::start();
    let server = exporting_to(&collector.url, &[], &[]).await;
    let raw = server.raw().await;
    for (millis, trace) in ever_longer(500).zip(10..) {
        let headers =
            [("traceparent", &*traceparent(trace, true)), ("grpc-timeout", &format!("{millis}m"))];
        let unread =
            raw.send("AllLadders", &headers, framed(&lists::hypercube(12).all())).await.await;
        let (call, phases) = call_of(&collector, trace).await;
        assert!(call.end_time_unix_nano - call.start_time_unix_nano > millis * 950_000);
        assert_eq!(call.status.unwrap().code(), StatusCode::Error);
        assert_eq!(
            values(&call.attributes, ["rpc.response.status_code", "error.type"]),
            ["DEADLINE_EXCEEDED"; 2]
        );
        let has_streamed = !finish(unread.unwrap()).await.0.is_empty();
        if has_streamed {
            assert_eq!(phases[phases.len() - 3..], ["index", "search", "stream"]);
            break;
        }
    }

    // The caller's fault is no error of the server's, and its words stay out of the trace.
    let header = [("traceparent", &*traceparent(2, true))];
    raw.status("Length", &header, framed(&Ask::named("private word", "warm", "en").length())).await;
    let (call, _) = call_of(&collector, 2).await;
    assert_eq!(
        values(&call.attributes, ["rpc.response.status_code", "word_ladder.reason", "error.type"]),
        ["INVALID_ARGUMENT", "NOT_A_WORD", ""]
    );
    raw.status("/private/private", &[("traceparent", &traceparent(3, true))], frame(0, &[])).await;
    assert_eq!(values(&call_of(&collector, 3).await.0.attributes, ["rpc.method"]), ["_OTHER"]);
    assert!(!format!("{:?}", collector.spans()).contains("private"));
}

#[tokio::test]
async fn the_sampler_is_obeyed_and_the_last_spans_are_sent_at_exit() {
    let collector = Collector::start();
    let variables =
        [("OTEL_TRACES_SAMPLER", "parentbased_always_off"), ("OTEL_BSP_SCHEDULE_DELAY", "3600000")];
    let mut server = exporting_to(&collector.url, &["--log-calls"], &variables).await;
    let raw = server.raw().await;
    for parent in [traceparent(1, false), "nonsense".into(), traceparent(2, true)] {
        raw.status("Length", &[("traceparent", &parent)], framed(&classic().length())).await;
    }
    server.logged("trace_id=", 3).await;
    server.signal(Signal::INT);
    assert!(server.exit().await.success());
    call_of(&collector, 2).await;
    assert!(collector.spans().iter().all(|span| span.trace_id == [2; 16]));
}

#[tokio::test]
async fn a_collector_that_is_down_or_silent_holds_nothing_up() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let down = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for address in [silent.local_addr().unwrap(), down] {
        // A call that waited for its export would wait for an hour.
        let variables =
            [("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000"), ("OTEL_BSP_MAX_QUEUE_SIZE", "16")];
        let mut server = exporting_to(&format!("http://{address}"), &[], &variables).await;
        let mut client = server.client().await;
        for _ in 0..300 {
            assert_eq!(length(&mut client, &classic()).await, 5);
        }
        server.signal(Signal::INT);
        assert!(server.exit().await.success());
    }
}

#[tokio::test]
async fn variables_that_ask_for_none_or_cannot_be_obeyed_leave_traces_off() {
    let collector = Collector::start();
    for (variable, logged) in [
        (("OTEL_SDK_DISABLED", "TRUE"), ""),
        (("OTEL_TRACES_EXPORTER", "none"), ""),
        (("OTEL_EXPORTER_OTLP_ENDPOINT", ""), ""),
        (
            ("OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf"),
            "traces are off: OTLP is sent only over gRPC",
        ),
        (("OTEL_EXPORTER_OTLP_ENDPOINT", "http://not an address"), "OTEL_EXPORTER_OTLP_ENDPOINT"),
    ] {
        let log = exporting_to(&collector.url, &[], &[variable]).await.log();
        assert!(log.contains(logged) && !log.contains("exporting traces"), "{log}");
    }
    assert!(exporting_to(&collector.url, &[], &[]).await.log().contains("exporting traces"));
}
