//! A server refuses what it does not know, and a client refuses a server that would not.

use prost::Message;
use serde_json::Value;
use tonic::Code;
use tonic_types::StatusExt;

use crate::cli::run_line;
use crate::support::calls::Ask;
use crate::support::raw::{SERVICE, frame, framed};
use crate::support::server::Server;
use crate::support::web::{send, text};

/// Field 99, with the value 1.
const UNKNOWN: [u8; 3] = [0x98, 0x06, 1];

#[tokio::test]
async fn an_unknown_field_fails_the_call_at_any_depth() {
    let server = Server::start(&[]).await;
    let (raw, good) =
        (server.raw().await, Ask::named("cold", "warm", "en").count().encode_to_vec());
    let inside = |number: u8| [&[number << 3 | 2, 3][..], &UNKNOWN].concat();
    for (more, holder) in [(UNKNOWN.into(), "request"), (inside(5), "rules"), (inside(7), "shape")]
    {
        let status = raw.status("Count", &[], frame(0, &[&good[..], &more].concat())).await;
        let info = status.get_details_error_info().unwrap();
        assert_eq!((status.code(), &*info.reason), (Code::Unimplemented, "SERVER_TOO_OLD"));
        assert!(info.metadata["field"] == holder && status.message().contains("number 99"));
    }
    let broken = [&UNKNOWN[..], &[0x0A, 9]].concat();
    assert_eq!(raw.status("Count", &[], frame(0, &broken)).await.code(), Code::InvalidArgument);
    let no_fields = raw.status("ListDictionaries", &[], frame(0, &UNKNOWN)).await;
    let no_such_call = raw.status("Shortest", &[], frame(0, &good)).await;
    for status in [no_fields, no_such_call] {
        assert_eq!(status.get_details_error_info().unwrap().reason, "SERVER_TOO_OLD");
    }
}

#[tokio::test]
async fn so_does_an_unknown_key_in_json() {
    let server = Server::start(&[]).await;
    let (line, json) = (format!("POST {SERVICE}/Count"), [("content-type", "application/json")]);
    for (more, code, holder) in [
        (r#""newer":1"#, "unimplemented", "request"),
        (r#""rules":{"newer":[1]}"#, "unimplemented", "rules"),
        (r#""shape":{"newer":{}}"#, "unimplemented", "shape"),
        (r#""newer":1,"shape":{"length":true}"#, "invalid_argument", "shape.length"),
    ] {
        let body = format!(r#"{{"beginWord":"cold","endWord":"warm","dictionary":"en",{more}}}"#);
        let answer = text(send(&server.address, false, &line, &json, body).await).await;
        let answer: Value = serde_json::from_str(&answer).unwrap();
        let message = answer["message"].as_str().unwrap();
        assert!(answer["code"] == code && message.starts_with(&format!("{holder}: ")), "{answer}");
        assert_eq!(code == "unimplemented", message.contains("newer"), "{answer}");
    }
}

/// Answers any call with a first field of 1, which is a length and also the status SERVING.
async fn serve_as(revision: Option<u16>, listener: tokio::net::TcpListener) {
    while let Ok((socket, _)) = listener.accept().await {
        let mut connection = h2::server::handshake(socket).await.unwrap();
        while let Some(Ok((_, mut respond))) = connection.accept().await {
            let head = http::Response::builder().header("content-type", "application/grpc");
            let head = revision.iter().fold(head, |head, &n| head.header("wordladder-revision", n));
            let mut stream = respond.send_response(head.body(()).unwrap(), false).unwrap();
            stream.send_data(framed(&1u32).into(), false).unwrap();
            let ok = [(tonic::Status::GRPC_STATUS, 0.into())];
            stream.send_trailers(ok.into_iter().collect()).unwrap();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_below_revision_4_is_too_old_for_all_but_a_health_check() {
    for (revision, is_too_old) in
        [(None, true), (Some(3), true), (Some(4), false), (Some(5), false)]
    {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = format!("--server {}", listener.local_addr().unwrap());
        tokio::spawn(serve_as(revision, listener));
        let ran = run_line(&format!("length cat cat {server}"), "");
        assert_eq!(ran.stderr.contains("the server is too old"), is_too_old, "{ran:?}");
        assert_eq!(ran.stdout, if is_too_old { "" } else { "1\n" });
        assert_eq!(run_line(&format!("health {server}"), "").stdout, "SERVING\n");
    }
}
