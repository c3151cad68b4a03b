//! Metrics, logs, health and reflection.

use prost::Message;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;
use tonic_reflection::pb::v1::{ServerReflectionRequest, ServerReflectionResponse};

use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{SERVICE, finish, frame, framed};
use crate::support::server::{Server, eventually};

const HANDLED: &str = "grpc_server_handled_total";

#[tokio::test]
async fn metrics_count_calls_messages_and_final_statuses() {
    let server = Server::start(&["--stall-timeout", "1s"]).await;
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
    drop(raw.send("AllLadders", &[], endless.clone()).await.await.unwrap());
    let stalled = raw.send("AllLadders", &[], endless).await.await.unwrap();
    server.idle().await;
    drop(stalled);
    eventually("all have ended", || server.metric(HANDLED, &["AllLadders"]) == 5).await;
    let codes = ["OK", "DeadlineExceeded", "Canceled", "Unavailable"];
    assert_eq!(codes.map(|code| server.metric(HANDLED, &["AllLadders", code])), [2, 1, 1, 1]);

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
    let last = server.log().lines().map(parse).next_back().unwrap();
    assert_eq!(last["level"], "INFO");
    assert_eq!(last["message"], format!("listening on {}", server.address));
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
