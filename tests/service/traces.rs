//! Traces, as an OTLP receiver gets them.

use opentelemetry_proto::tonic::common::v1::KeyValue;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::trace::v1::Span;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use opentelemetry_proto::tonic::trace::v1::status::StatusCode;
use tonic::transport::{Certificate, Identity, ServerTlsConfig};
use word_ladder::proto::AllLaddersResponse;

use crate::ladders::classic;
use crate::security::certificates;
use crate::support::calls::*;
use crate::support::collector::Collector;
use crate::support::lists;
use crate::support::raw::{finish, frame, framed};
use crate::support::server::{Server, Signal, eventually, ever_longer, path, serve_command};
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
    let (host, port) = server.address.split_once(':').unwrap();
    for (way, trace) in WAYS.into_iter().zip(1..) {
        let header = [("traceparent", &*traceparent(trace, true))];
        way.call(&server.address, "AllLadders", &request, &header)
            .await
            .finish::<AllLaddersResponse>()
            .await;
        let system = if matches!(way.form, Form::GrpcWeb | Form::GrpcWebJson) {
            "grpc"
        } else {
            "connectrpc"
        };
        let keys = [
            "rpc.system.name",
            "word_ladder.dictionary",
            "word_ladder.outcome",
            "word_ladder.ladders_sent",
            "server.address",
            "server.port",
        ];
        assert_eq!(
            values(&call_of(&collector, trace).await.0.attributes, keys),
            [system, "en@6b8e005d181e3fc0", "OUTCOME_FOUND", "6", host, port]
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
        [("OTEL_TRACES_SAMPLER", "ParentBased_ALWAYS_OFF"), ("OTEL_BSP_SCHEDULE_DELAY", "3600000")];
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
    assert!(!server.log().contains("WARN"), "{}", server.log());
}

#[tokio::test]
async fn a_collector_that_is_down_or_silent_holds_nothing_up() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let down = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for address in [silent.local_addr().unwrap(), down] {
        // A call that waited for its export would wait for an hour.
        let variables = [
            ("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000"),
            ("OTEL_BSP_EXPORT_TIMEOUT", "3600000"),
            ("OTEL_BSP_MAX_QUEUE_SIZE", "16"),
        ];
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

/// Makes one call, in the trace whose bytes are `trace`.
async fn call_in_trace(server: &Server, trace: u8) {
    let header = [("traceparent", &*traceparent(trace, true))];
    server.raw().await.status("Length", &header, framed(&classic().length())).await;
}

#[tokio::test]
async fn an_empty_variable_hides_no_other_and_a_timeout_of_0_is_none() {
    let collector = Collector::start();
    let variables = [
        ("OTEL_EXPORTER_OTLP_HEADERS", "x-key=Two%20Words, x-team=a=b"),
        ("OTEL_EXPORTER_OTLP_INSECURE", "True"),
        ("OTEL_EXPORTER_OTLP_TIMEOUT", "0"),
        ("OTEL_BSP_EXPORT_TIMEOUT", "0"),
        ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", ""),
        ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", ""),
        ("OTEL_EXPORTER_OTLP_TRACES_INSECURE", ""),
        ("OTEL_EXPORTER_OTLP_TRACES_TIMEOUT", ""),
        ("OTEL_TRACES_SAMPLER", ""),
    ];
    let server = exporting_to(&collector.url["http://".len()..], &[], &variables).await;
    call_in_trace(&server, 1).await;
    call_of(&collector, 1).await;
    let headers = collector.headers.lock().unwrap().clone();
    assert_eq!(["x-key", "x-team"].map(|name| headers.get(name).unwrap()), ["Two Words", "a=b"]);
    assert!(!server.log().contains("WARN"), "{}", server.log());
}

#[tokio::test]
async fn the_timeout_of_a_batch_ends_its_export() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let variables = [("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000"), ("OTEL_BSP_EXPORT_TIMEOUT", "50")];
    let url = format!("http://{}", silent.local_addr().unwrap());
    let server = exporting_to(&url, &[], &variables).await;
    call_in_trace(&server, 1).await;
    server.logged("export failed", 1).await;
}

#[tokio::test]
async fn the_attributes_of_the_resource_are_decoded_or_else_ignored_whole() {
    let stated = "service.name=stated, a%3Db = caf%C3%A9%2C+Bar,service.version=7";
    for (attributes, name, expected) in [
        (stated, "", ["stated", "7", "café,+Bar"]),
        (stated, "Named", ["Named", "7", "café,+Bar"]),
        ("service.name=stated,a%3Db=%FF", "", ["word-ladder", env!("CARGO_PKG_VERSION"), ""]),
    ] {
        let collector = Collector::start();
        let variables = [("OTEL_RESOURCE_ATTRIBUTES", attributes), ("OTEL_SERVICE_NAME", name)];
        let server = exporting_to(&collector.url, &[], &variables).await;
        call_in_trace(&server, 1).await;
        call_of(&collector, 1).await;
        let resource = collector.received.lock().unwrap()[0].resource.clone().unwrap();
        let found = values(&resource.attributes, ["service.name", "service.version", "a=b"]);
        assert_eq!(found, expected);
        assert_eq!(server.log().contains("ATTRIBUTES is ignored"), found[2].is_empty());
    }
}

#[tokio::test]
async fn the_variables_name_a_collectors_authority_and_our_own_certificate() {
    let files = certificates();
    let read = |name| std::fs::read(path(&files, name)).unwrap();
    let tls = ServerTlsConfig::new()
        .identity(Identity::from_pem(read("server.pem"), read("server.key")))
        .client_ca_root(Certificate::from_pem(read("ca.pem")));
    let tls = tonic::transport::Server::builder().tls_config(tls).unwrap();
    let collector = Collector::start_as(tls, "https");
    let [authority, own, key] =
        ["ca.pem", "client.pem", "client.key"].map(|name| path(&files, name));
    for (trust, trace) in [("OTEL_EXPORTER_OTLP_CERTIFICATE", 1), ("SSL_CERT_FILE", 2)] {
        let variables = [
            (trust, &*authority),
            ("OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE", &own),
            ("OTEL_EXPORTER_OTLP_TRACES_CLIENT_KEY", &key),
        ];
        let server = exporting_to(&collector.url, &[], &variables).await;
        call_in_trace(&server, trace).await;
        call_of(&collector, trace).await;
    }
    let wrong = [("OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE", &*key)];
    let log = exporting_to(&collector.url, &[], &wrong).await.log();
    assert!(log.contains("traces are off: OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE \""), "{log}");
}
