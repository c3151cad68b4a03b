//! JSON, gRPC-Web, the page's files, and who may call from a browser.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http_body_util::BodyExt;
use serde_json::{Value, json};
use word_ladder::proto::*;

use crate::cli::refused_start;
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{SERVICE, frame, framed, gzip};
use crate::support::server::{Server, Signal, folder, path};
use crate::support::web::{JSON, WAYS, send, text};

const AS_JSON: (&str, &str) = ("content-type", "application/json");
const COLD_WARM: &str = r#"{"beginWord":"cold","end_word":"warm","dictionary":"en"}"#;

async fn post(
    server: &Server,
    method: &str,
    headers: &[(&str, &str)],
    body: impl Into<bytes::Bytes>,
) -> (u16, Value) {
    let response =
        send(&server.address, false, &format!("POST {SERVICE}/{method}"), headers, body).await;
    (response.status().as_u16(), serde_json::from_str(&text(response).await).unwrap())
}

#[tokio::test]
async fn every_way_gives_the_answers_of_grpc() {
    let server = Server::start(&[]).await;
    let (mut client, at) = (server.client().await, &*server.address);
    let ask =
        Ask::named("cat", "goat", "en-game").with(Rules { add_or_drop: true, ..Rules::default() });
    let packed =
        AllLaddersRequest { packed: true, with_summary: true, ..lists::hypercube(8).all() };
    for way in WAYS {
        let solved = client.solve(ask.solve()).await.unwrap().into_inner();
        assert_eq!(
            way.call(at, "Solve", &ask.solve(), &[]).await.finish().await,
            (vec![solved], "ok".into())
        );
        let graph = collect(client.ladder_graph(ask.graph()).await).await.unwrap();
        let call = way.call(at, "LadderGraph", &ask.graph(), &[]).await;
        assert_eq!(call.response.headers()["wordladder-outcome"], "OUTCOME_FOUND");
        assert_eq!(call.response.headers()["wordladder-revision"], "4");
        assert_eq!(call.finish().await, (graph, "ok".into()));
        let ladders = collect(client.all_ladders(packed.clone()).await).await.unwrap();
        assert!(
            way.call(at, "AllLadders", &packed, &[]).await.finish().await == (ladders, "ok".into())
        );
        let unknown = way.call(at, "AllLadders", &classic().by_name("fr").all(), &[]).await;
        assert_eq!(unknown.finish::<AllLaddersResponse>().await, (vec![], "not_found".into()));
    }
    assert_eq!(server.metric("grpc_server_handled_total", &["AllLadders", "NotFound"]), 6);
    assert_eq!(server.metric("grpc_server_msg_sent_total", &["Solve"]), 12);
}

#[tokio::test]
async fn unary_json_is_connect() {
    let server = Server::start(&[]).await;
    let answer =
        json!({"length": 5, "outcome": "OUTCOME_FOUND", "dictionary": "en@6b8e005d181e3fc0"});
    assert_eq!(post(&server, "Length", &[AS_JSON], COLD_WARM).await, (200, answer.clone()));
    let zipped =
        [("content-type", "Application/JSON; charset=utf-8"), ("content-encoding", "gzip")];
    assert_eq!(post(&server, "Length", &zipped, gzip(COLD_WARM.as_bytes())).await, (200, answer));
    let health =
        send(&server.address, false, "POST /grpc.health.v1.Health/Check", &[AS_JSON], "{}").await;
    assert_eq!(text(health).await, "{\"status\":\"SERVING\"}\n");

    let (status, error) = post(&server, "Length", &[AS_JSON], r#"{"beginWord":"c t"}"#).await;
    assert_eq!((status, &error["code"]), (400, &json!("invalid_argument")));
    let info = error["details"]
        .as_array()
        .unwrap()
        .iter()
        .find(|d| d["type"] == "google.rpc.ErrorInfo")
        .unwrap();
    assert_eq!(info["debug"]["reason"], "NOT_A_WORD");
    let (status, error) =
        post(&server, "Length", &[AS_JSON, ("connect-timeout-ms", "0")], COLD_WARM).await;
    assert_eq!((status, &error["code"]), (504, &json!("deadline_exceeded")));
}

#[tokio::test]
async fn a_unary_call_can_be_a_get() {
    let server = Server::start(&[]).await;
    let get = async |call: &str, headers: &[(&str, &str)]| {
        let response =
            send(&server.address, false, &format!("GET {SERVICE}/{call}"), headers, "").await;
        (response.status().as_u16(), text(response).await)
    };
    let message =
        "%7B%22beginWord%22:+%22a%2B%22,%22endWord%22:%22b%2B%22,%22wordList%22:[%22b%2B%22]%7D";
    for (call, status, expected) in [
        (&*format!("Length?connect=v1&encoding=json&message={message}"), 200, r#"{"length":2,"#),
        (&format!("Length?message={message}"), 200, r#"{"length":2,"#),
        ("Length?encoding=proto&base64=1&message=CgFhEgFiGgFi", 200, "\x08\x02"),
        ("Length?encoding=proto&message=%0A%01a%12%01b%1A%01b", 200, "\x08\x02"),
        ("Length?encoding=proto&base64=1&message=*", 400, "message: is not in URL-safe base64"),
        ("Length?encoding=xml&message=", 415, "must be json or proto"),
        ("ListDictionaries?message=&compression=gzip", 200, "en-game"),
        ("Length?message=a&compression=br", 501, "`br` is not served; use gzip or identity"),
        ("Length?message=a&compression=gzip", 400, "is not gzip"),
        ("AllLadders?message=%7B%7D", 405, "a call is a POST"),
    ] {
        let answer = get(call, &[]).await;
        assert!(answer.0 == status && answer.1.contains(expected), "{call}: {answer:?}");
    }
    for (destination, status) in [("image", 403), ("iframe", 403), ("document", 200)] {
        let headers = [("sec-fetch-site", "cross-site"), ("sec-fetch-dest", destination)];
        assert_eq!(get("ListDictionaries?message=", &headers).await.0, status);
    }
}

#[tokio::test]
async fn health_answers_over_connect_and_by_get_with_no_token() {
    let tokens = folder(&[("tokens", "a-secret-of-length")]);
    let flags =
        ["--token-file", &path(&tokens, "tokens"), "--drain-timeout=60s", "--drain-delay=50s"];
    let server = Server::start(&flags).await;
    let at = &server.address;
    let check = "/grpc.health.v1.Health/Check";
    let binary = [("content-type", "application/proto"), ("content-encoding", "gzip")];
    assert_eq!(
        text(send(at, false, &format!("POST {check}"), &binary, gzip(b"")).await).await,
        "\x08\x01"
    );
    assert!(
        text(send(at, false, &format!("GET {check}?message="), &[], "").await)
            .await
            .contains("\"SERVING")
    );
    let large = vec![b' '; 17 << 10];
    for (headers, body) in [(&binary[..], gzip(&large)), (&[AS_JSON][..], large.clone())] {
        let refusal = text(send(at, false, &format!("POST {check}"), headers, body).await).await;
        assert!(
            refusal.contains("invalid_argument") && refusal.contains("16384 bytes"),
            "{refusal}"
        );
    }
    let stream = [("content-type", "application/connect+json")];
    let mut watch =
        send(at, true, "POST /grpc.health.v1.Health/Watch", &stream, frame(0, b"{}")).await;
    let mut next = async || {
        let next = watch.body_mut().frame().await;
        next.unwrap().unwrap().into_data().unwrap()
    };
    let statuses = async || {
        let status = async |at: &str| send(at, false, "GET /healthz", &[], "").await.status();
        [status(at).await, status(&server.metrics_address()).await]
    };
    assert_eq!(next().await, frame(0, br#"{"status":"SERVING"}"#));
    assert_eq!(statuses().await, [200; 2]);
    server.signal(Signal::TERM);
    assert_eq!(next().await, frame(0, br#"{"status":"NOT_SERVING"}"#));
    assert_eq!(statuses().await, [503; 2]);
}

#[tokio::test]
async fn a_wrong_request_is_told_what_to_send() {
    let server = Server::start(&[]).await;
    for (method, content_type, body, status, advice) in [
        ("Length", "application/json", r#"{"begin":"cold"}"#, 501, "beginWord, endWord, wordList"),
        ("Length", "application/json", "{'beginWord':1}", 400, "send a JSON object"),
        ("Length", "application/json", "{} {}", 400, "send a JSON object"),
        ("Length", "application/json", r#"{"endWord":4}"#, 400, "end_word: invalid type"),
        ("Length", "application/json", r#"{"rules":{"avoid":[1]}}"#, 400, "rules.avoid: invalid"),
        ("Length", "application/json", r#"{"rules":{"ban":1}}"#, 501, "may be: allowUnlistedEnd"),
        ("Length", "application/x-www-form-urlencoded", COLD_WARM, 415, "curl --json"),
        ("Length", "text/plain", COLD_WARM, 415, "application/json"),
        ("AllLadders", "application/proto", "", 415, "application/connect+proto"),
        ("Length", "application/connect+json", "", 415, "this call is unary"),
        ("Length", "application/proto", "\x0a\x05a", 400, "begin_word"),
        ("Shortest", "application/proto", "", 404, "Length, AllLadders"),
        ("Length", "application/grpc", "", 415, "needs HTTP/2"),
        ("Shortest", "application/json", "{}", 404, "Length, AllLadders"),
    ] {
        let (given, error) = post(&server, method, &[("content-type", content_type)], body).await;
        assert!(
            given == status && error["message"].as_str().unwrap().contains(advice),
            "{given} {error}"
        );
    }
    let (_, error) =
        post(&server, "Length", &[AS_JSON], format!("{{\"\\u001b{}\":1}}", "x".repeat(9000))).await;
    assert!(error.to_string().len() < 2000 && !error["message"].as_str().unwrap().contains('\x1b'));
}

#[tokio::test]
async fn a_refusal_that_comes_before_the_body_resets_no_stream() {
    let server = Server::start(&[]).await;
    let raw = server.raw().await;
    let headers = [("content-type", "text/plain"), ("content-length", "2")];
    let (response, mut upload) = raw.open("Length", &headers).await;
    let mut response = response.await.unwrap();
    assert_eq!(response.status(), 415);
    while response.body_mut().data().await.is_some() {}
    // A reset would have come before the answer to a later call.
    assert_eq!(
        raw.status("Length", &[], framed(&classic().length())).await.code(),
        tonic::Code::Ok
    );
    upload.send_data("{}".into(), true).unwrap();
}

#[tokio::test]
async fn a_wrong_method_is_told_the_right_ones() {
    let server = Server::start(&[]).await;
    for (method, path, allowed) in [
        ("GET", &*format!("{SERVICE}/AllLadders?message=%7B%7D"), "POST"),
        ("GET", &format!("{SERVICE}/Length"), "POST"),
        ("PUT", &format!("{SERVICE}/AllLadders"), "POST"),
        ("PUT", &format!("{SERVICE}/Length?message="), "GET, HEAD, POST"),
        ("GET", "/grpc.health.v1.Health/Watch?message=", "POST"),
        ("POST", "/openapi.json", "GET,HEAD"),
    ] {
        let response = send(&server.address, false, &format!("{method} {path}"), &[], "").await;
        assert_eq!(response.status(), 405, "{method} {path}");
        assert_eq!(response.headers()["allow"], allowed, "{method} {path}");
    }
}

#[tokio::test]
async fn an_empty_message_is_not_inflated_and_an_unknown_compression_is_told_the_known_ones() {
    let server = Server::start(&[]).await;
    let post = async |path: &str, content_type, compression, body: Vec<u8>| {
        let headers = [("content-type", content_type), compression];
        send(&server.address, false, &format!("POST {path}"), &headers, body).await
    };
    let (unary, stream) = (format!("{SERVICE}/ListDictionaries"), format!("{SERVICE}/BatchLength"));
    for path in [&unary, "/grpc.health.v1.Health/Check"] {
        for content_type in ["application/json", "application/proto"] {
            let empty = post(path, content_type, ("content-encoding", "gzip"), vec![]).await;
            assert_eq!(empty.status(), 200, "{path} {content_type}");
            let refused = post(path, content_type, ("content-encoding", "br"), vec![]).await;
            assert_eq!(refused.status(), 501);
            assert_eq!(refused.headers()["accept-encoding"], "gzip,identity");
        }
    }
    let (connect, encoding) = ("application/connect+json", "connect-content-encoding");
    let empty = post(&stream, connect, (encoding, "gzip"), frame(1, b"")).await;
    assert_eq!(text(empty).await.as_bytes(), frame(2, b"{}"));
    let refused = post(&stream, connect, (encoding, "br"), frame(1, b"")).await;
    assert_eq!(refused.headers()["connect-accept-encoding"], "gzip,identity");
}

#[tokio::test]
async fn grpc_web_in_json_is_answered_in_json() {
    let server = Server::start(&[]).await;
    let post = async |path: &str, content_type: &str, body: Vec<u8>| {
        let headers = [("content-type", content_type)];
        send(&server.address, false, &format!("POST {path}"), &headers, body).await
    };
    let (check, json) = ("/grpc.health.v1.Health/Check", "application/grpc-web+json");
    let serving = frame(0, br#"{"status":"SERVING"}"#);

    let binary = post(check, json, frame(0, b"{}")).await;
    assert_eq!(binary.headers()["content-type"], json);
    let body = binary.into_body().collect().await.unwrap().to_bytes();
    assert_eq!(body, [&serving[..], &frame(128, b"grpc-status:0\r\n")].concat());

    let in_text = "application/grpc-web-text+json";
    let answer = post(check, in_text, STANDARD.encode(frame(0, b"{}")).into()).await;
    assert_eq!(answer.headers()["content-type"], in_text);
    assert!(text(answer).await.starts_with(&STANDARD.encode(serving)));

    for (path, status) in [(check, "3"), ("/no.Service/Length", "12")] {
        assert_eq!(post(path, json, frame(0, b"{")).await.headers()["grpc-status"], status);
    }
    let reflection = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
    assert_eq!(post(reflection, json, frame(0, b"{}")).await.status(), 415);
}

#[tokio::test]
async fn grpc_web_text_is_answered_in_text() {
    let server = Server::start(&[]).await;
    let (call, text_type) =
        (format!("POST {SERVICE}/ListDictionaries"), "application/grpc-web-text");
    let response =
        send(&server.address, false, &call, &[("content-type", text_type)], "AAAAAAA=").await;
    assert!(response.headers()["content-type"].to_str().unwrap().starts_with(text_type));
}

#[tokio::test]
async fn json_is_no_way_around_the_limits_or_the_tokens() {
    let server = Server::start(&[]).await;
    let entries = format!("{{\"wordList\":[{}\"\"]}}", "\"\",".repeat(10_000_000));
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(1024);
    for (headers, body, flag) in [
        (&[AS_JSON][..], entries.into_bytes(), "--max-words"),
        (&[AS_JSON, ("content-encoding", "gzip")], bomb, "--max-request-bytes"),
    ] {
        let (status, error) = post(&server, "Length", headers, body).await;
        assert!(status == 429 && error["message"].as_str().unwrap().contains(flag), "{error}");
    }
    server.assert_peak_below(200);

    let tokens = folder(&[("tokens", "a-secret-of-length")]);
    let server =
        Server::start(&["--token-file", &path(&tokens, "tokens"), "--max-words", "6"]).await;
    let seven = Ask { list: vec!["a".into(); 7], ..classic() };
    for way in WAYS {
        for (token, ask, code) in [
            ("wrong", classic(), "unauthenticated"),
            ("a-secret-of-length", classic(), "ok"),
            ("a-secret-of-length", seven.clone(), "resource_exhausted"),
        ] {
            let call = way
                .call(
                    &server.address,
                    "Length",
                    &ask.length(),
                    &[("authorization", &format!("Bearer {token}"))],
                )
                .await;
            assert_eq!(call.finish::<LengthResponse>().await.1, code, "{way:?}");
        }
    }
    assert_eq!(send(&server.address, false, "GET /", &[], "").await.status(), 200);
}

#[tokio::test]
async fn only_allowed_origins_may_call_and_by_no_rebound_name() {
    let closed = Server::start(&[]).await;
    let open = Server::start(&["--allow-origin", "HTTPS://Games.example:443/"]).await;
    let own = format!("http://{}", closed.address);
    for (server, headers, status) in [
        (&closed, &[("origin", &*own)][..], 200),
        (&closed, &[("origin", "http://localhost:1"), ("host", "localhost:1")], 200),
        (&closed, &[("origin", "https://games.example")], 403),
        (&closed, &[("origin", "http://localhost:1")], 403),
        (&closed, &[("origin", "null")], 403),
        (&closed, &[("origin", "http://rebound.example"), ("host", "rebound.example")], 403),
        (&closed, &[("host", "localhost.rebound.example")], 403),
        (&open, &[("origin", "https://games.example")], 200),
        (&open, &[("origin", "https://games.example.org")], 403),
    ] {
        for way in WAYS {
            let call = way.call(&server.address, "Length", &classic().length(), headers).await;
            assert_eq!(call.response.status(), status, "{way:?} {headers:?}");
        }
    }
    let origin = ("origin", "https://games.example");
    let asking = [
        origin,
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", "authorization"),
    ];
    let preflight =
        send(&open.address, false, &format!("OPTIONS {SERVICE}/Length"), &asking, "").await;
    assert_eq!(preflight.headers()["access-control-allow-origin"], origin.1);
    assert_eq!(preflight.headers()["access-control-allow-headers"], "authorization");
    let call =
        JSON.call(&open.address, "AllLadders", &classic().by_name("en").all(), &[origin]).await;
    let exposed = call.response.headers()["access-control-expose-headers"].to_str().unwrap();
    let ours: Vec<_> = call
        .response
        .headers()
        .keys()
        .filter(|name| name.as_str().starts_with("wordladder-"))
        .collect();
    assert!(
        ours.len() == 3
            && ours.iter().all(|name| exposed.contains(name.as_str()))
            && exposed.contains("grpc-status")
    );
    refused_start(&["--allow-origin", "games.example"], &["a scheme and a host"]);
    refused_start(&["--allow-origin", "https://games.example/play"], &["no path"]);
}

#[tokio::test]
async fn the_page_is_served_under_a_strict_policy_unless_the_web_is_off() {
    let server = Server::start(&[]).await;
    assert!(server.log().contains(&format!("page at {}/\n", server.url())));
    let page = send(&server.address, false, "GET /", &[], "").await;
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
    assert!(text(page).await.contains("<title>"));

    let bare = Server::start(&["--no-web"]).await;
    assert!(!bare.log().contains("page at"));
    assert_eq!(length(&mut bare.client().await, &classic()).await, 5);
    let line = |method| format!("{method} {SERVICE}/Length");
    for server in [&server, &bare] {
        let grpc = [("content-type", "application/grpc")];
        assert_eq!(
            send(&server.address, true, &line("PUT"), &grpc, framed(&classic().length()))
                .await
                .status(),
            405
        );
        assert_eq!(send(&server.address, true, &line("GET"), &[], "").await.status(), 405);
        assert_eq!(send(&server.address, true, &line("POST"), &[], "").await.status(), 415);
    }
    for content_type in ["application/json", "application/grpc-web"] {
        let headers = [("content-type", content_type)];
        assert_eq!(
            send(&bare.address, true, &line("POST"), &headers, COLD_WARM).await.status(),
            415
        );
    }
    assert_eq!(send(&bare.address, true, "GET /", &[], "").await.status(), 405);
}
