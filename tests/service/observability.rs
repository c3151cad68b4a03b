//! Metrics, logs, health and reflection.

use prost::Message;
use serde_json::json;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;
use tonic_reflection::pb::v1::{ServerReflectionRequest, ServerReflectionResponse};

use crate::guarantees::stalled_stream;
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{SERVICE, finish, frame, framed};
use crate::support::server::{Server, eventually, folder, path};
use crate::support::web::{WAYS, send};

const HANDLED: &str = "grpc_server_handled_total";

#[tokio::test]
async fn metrics_count_calls_messages_and_final_statuses() {
    let server = Server::start(&[]).await;
    let (mut client, raw) = (server.client().await, server.raw().await);
    length(&mut client, &classic()).await;
    client.length(Ask::default().length()).await.unwrap_err();
    ladders(&mut client, lists::hypercube(7).all()).await;
    let length_labels = ["unary", "wordladder.v1.WordLadderService", "Length"];
    assert_eq!(server.metric("grpc_server_started_total", &length_labels), 2);
    assert_eq!(server.metric("grpc_server_handling_seconds_count", &length_labels), 2);
    assert_eq!(
        ["OK", "InvalidArgument"].map(|code| server.metric(HANDLED, &["Length", code])),
        [1, 1]
    );
    assert_eq!(server.metric("grpc_server_msg_sent_total", &["server_stream", "AllLadders"]), 5040);
    ladders(&mut client, lists::hypercube(7).page(0, 60)).await;
    assert_eq!(server.metric("grpc_server_msg_sent_total", &["AllLadders"]), 5041);
    assert_eq!(server.metric("word_ladder_ladders_sent_total", &[]), 5100);

    // Each of these has sent its headers, so only its end tells how it went.
    let endless = framed(&lists::hypercube(12).all());
    raw.status("AllLadders", &[("grpc-timeout", "500m")], endless.clone()).await;
    drop(raw.send("AllLadders", &[], endless).await.await.unwrap());
    eventually("all have ended", || server.metric(HANDLED, &["AllLadders"]) == 4).await;
    let ends = |server: &Server| {
        ["OK", "DeadlineExceeded", "Canceled", "Unavailable"]
            .map(|code| server.metric(HANDLED, &["AllLadders", code]))
    };
    assert_eq!(ends(&server), [2, 1, 1, 0]);
    let (impatient, _unread) = stalled_stream(lists::hypercube(12).all()).await;
    eventually("the stall is counted", || ends(&impatient) == [0, 0, 0, 1]).await;

    for method in ["Invented", "/invented.Service/Length", "/invented"] {
        raw.status(method, &[], frame(0, &[])).await;
    }
    assert_eq!(server.metric(HANDLED, &["unknown", "Unimplemented"]), 3);
    assert!(!server.metrics().to_lowercase().contains("invented"));
}

#[tokio::test]
async fn every_method_of_the_contract_has_its_own_series() {
    let server = Server::start(&[]).await;
    let contract = include_str!("../../proto/wordladder/v1/word_ladder.proto");
    let rpcs: Vec<&str> = contract.lines().filter_map(|line| line.strip_prefix("  rpc ")).collect();
    assert!(rpcs.len() >= 9);
    for rpc in rpcs {
        let kind = if rpc.contains("(stream ") { "server_stream" } else { "unary" };
        let method = rpc.split('(').next().unwrap();
        server.raw().await.status(method, &[], frame(0, &[])).await;
        assert_eq!(server.metric("grpc_server_started_total", &[kind, method]), 1);
    }
}

#[tokio::test]
async fn logs_can_be_json() {
    let server = Server::start(&["--log-format", "json"]).await;
    let parse = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let lines: Vec<_> = server.log().lines().map(parse).collect();
    let message = format!("listening on {}", server.address);
    assert_eq!(lines.iter().find(|line| line["message"] == message).unwrap()["level"], "INFO");
}

#[tokio::test]
async fn each_finished_call_can_be_logged_without_its_token_or_its_words() {
    let tokens = folder(&[("tokens", "private-token-0123")]);
    let flags = ["--log-calls", "--log-format=json", "--token-file", &path(&tokens, "tokens")];
    let server = Server::start(&flags).await;
    let id = "4bf92f3577b34da6a3ce929d0e0e4736";
    let parent = format!("00-{id}-00f067aa0ba902b7-01");
    let headers = [("authorization", "Bearer private-token-0123"), ("traceparent", &parent)];
    let (raw, request) = (server.raw().await, Ask::named("cold", "warm", "en").all());
    raw.status("AllLadders", &headers, framed(&request)).await;
    for way in WAYS {
        let call = way.call(&server.address, "AllLadders", &request, &headers).await;
        call.finish::<word_ladder::proto::AllLaddersResponse>().await;
    }
    let wrong = [("authorization", "Bearer private-guess"), ("traceparent", "00-private")];
    raw.status("Length", &wrong, framed(&classic().length())).await;
    raw.status("Length", &headers, framed(&Ask::named("private", "private", "private").length()))
        .await;
    raw.status("/private/private", &headers, frame(0, &[])).await;
    send(&server.address, false, &format!("POST {SERVICE}/Length"), &[], "private").await;
    server.logged("call finished", 11).await;

    let log = server.log();
    let lines = log.lines().filter(|line| line.contains("call finished"));
    let calls: Vec<serde_json::Value> =
        lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let protocols =
        ["grpc", "json-lines", "json-lines", "grpc-web", "grpc-web", "connect", "connect"];
    for (call, protocol) in calls.iter().zip(protocols) {
        assert_eq!(
            json!(
                ["method", "protocol", "code", "dictionary", "ladders_sent", "trace_id"]
                    .map(|key| &call[key])
            ),
            json!([
                format!("{}/AllLadders", &SERVICE[1..]),
                protocol,
                "OK",
                "en@6b8e005d181e3fc0",
                6,
                id
            ])
        );
        assert!(
            call["duration_ms"].is_f64()
                && call["peer"].as_str().unwrap().starts_with("127.0.0.1:")
        );
    }
    assert_eq!(
        json!(calls[7..].iter().map(|call| [&call["code"], &call["reason"]]).collect::<Vec<_>>()),
        json!([
            ["UNAUTHENTICATED", "UNAUTHENTICATED"],
            ["NOT_FOUND", "UNKNOWN_DICTIONARY"],
            ["UNIMPLEMENTED", null],
            ["INVALID_ARGUMENT", "WRONG_CONTENT_TYPE"]
        ])
    );
    assert!(!log.contains("private") && !log.contains("cold"));
}

#[tokio::test]
async fn metrics_say_what_is_running_and_why_calls_are_refused() {
    let server = Server::start(&["--max-words", "3"]).await;
    let mut client = server.client().await;
    client.length(classic().length()).await.unwrap_err();
    client.length(Ask::named("a", "b", "en@0").length()).await.unwrap_err();
    let foreign = [("origin", "https://games.example")];
    WAYS[0].call(&server.address, "Length", &classic().length(), &foreign).await;
    for labels in
        [&["LIMIT_EXCEEDED", "--max-words"][..], &["DICTIONARY_CHANGED"], &["ORIGIN_NOT_ALLOWED"]]
    {
        assert_eq!(server.metric("word_ladder_refusals_total", labels), 1);
    }
    assert_eq!(server.metric("word_ladder_build_info", &[env!("CARGO_PKG_VERSION"), "4"]), 1);
    assert_eq!(server.metric("word_ladder_dictionary_info", &["en-game", "52ece508f5c9814a"]), 1);
    assert!(!cfg!(target_os = "linux") || server.metric("process_open_fds", &[]) > 3);
    assert!(!server.log().contains("call finished"));
}

#[tokio::test]
async fn health_knows_the_server_and_the_service() {
    let server = Server::start(&[]).await;
    let mut health = HealthClient::new(server.channel().await);
    for service in ["", &SERVICE[1..]] {
        let answer = health.check(HealthCheckRequest { service: service.into() }).await.unwrap();
        assert_eq!(answer.into_inner().status(), ServingStatus::Serving);
    }
}

#[tokio::test]
async fn both_versions_of_reflection_describe_everything_with_comments() {
    let server = Server::start(&[]).await;
    for version in ["v1", "v1alpha"] {
        for (symbol, text) in [
            (&SERVICE[1..], "The first word of the ladder."),
            ("grpc.health.v1.Health", "HealthCheckRequest"),
            ("google.rpc.BadRequest", "field_violations"),
        ] {
            // The two versions are the same on the wire.
            let message_request = Some(MessageRequest::FileContainingSymbol(symbol.into()));
            let request = framed(&ServerReflectionRequest { host: String::new(), message_request });
            let method =
                format!("/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo");
            let (body, _) =
                finish(server.raw().await.send(&method, &[], request).await.await.unwrap()).await;
            let answer = ServerReflectionResponse::decode(&body[5..]).unwrap().message_response;
            let Some(MessageResponse::FileDescriptorResponse(files)) = answer else {
                panic!("{answer:?}")
            };
            assert!(String::from_utf8_lossy(&files.file_descriptor_proto[0]).contains(text));
        }
    }
}

#[test]
fn every_field_of_the_contract_has_a_comment() {
    let lines: Vec<&str> = include_str!("../../proto/wordladder/v1/word_ladder.proto")
        .lines()
        .map(str::trim)
        .collect();
    let is_field = |line: &str| {
        !line.starts_with("option ")
            && line.split(" = ").nth(1).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    let fields: Vec<_> = lines.windows(2).filter(|pair| is_field(pair[1])).collect();
    assert!(fields.len() > 90);
    assert_eq!(fields.iter().find(|pair| !pair[0].starts_with("//")), None);
}
