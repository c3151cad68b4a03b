//! Bad requests get a status that names the field and the cause.

use prost::Message;
use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::*;

use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::raw::{finish, frame, framed};
use crate::support::server::Server;

#[track_caller]
pub fn assert_invalid<T>(result: Result<T, Status>, field: &str, reason: &str) {
    let status = result.err().unwrap_or_else(|| panic!("{field} was accepted"));
    assert_eq!(status.code(), Code::InvalidArgument, "{status:?}");
    let violation = &status.get_details_bad_request().unwrap().field_violations[0];
    let info = status.get_details_error_info().unwrap();
    let way_out =
        info.metadata.get("see").map_or_else(String::new, |other| format!("; see {other}"));
    assert_eq!(status.message(), format!("{field}: {}{way_out}", violation.description));
    assert_eq!([&violation.field, &info.metadata["field"], &info.reason], [field, field, reason]);
    let index = field.strip_suffix(']').and_then(|path| path.split_once('[')).map(|parts| parts.1);
    assert_eq!(info.metadata.get("index").map(String::as_str), index);
}

#[tokio::test]
async fn bad_ends_are_refused_by_every_pair_call() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (ask, field, reason) in [
        (Ask::named("", "cat", "en"), "begin_word", "EMPTY_WORD"),
        (Ask::named("cat", " \u{a0}", "en"), "end_word", "EMPTY_WORD"),
        (Ask::named("cat", "cats", "en"), "end_word", "LENGTH_MISMATCH"),
        (Ask::named("c t", "cat", "en"), "begin_word", "NOT_A_WORD"),
        (Ask::named("cat", "c\x07t", "en"), "end_word", "NOT_A_WORD"),
        (Ask { dictionary: "en".into(), ..classic() }, "dictionary", "TWO_WORD_SOURCES"),
        (classic().with(Rules { uphill: true, ..Rules::default() }), "rules.uphill", "NO_SCORES"),
        (
            Ask::named("cat", "dog", "en").with(Rules { min_score: Some(0.0), ..Rules::default() }),
            "rules.min_score",
            "NO_SCORES",
        ),
        (
            classic().with(Rules { min_score: Some(f64::NAN), ..Rules::default() }),
            "rules.min_score",
            "OUT_OF_RANGE",
        ),
    ] {
        assert_invalid(client.length(ask.length()).await, field, reason);
        assert_invalid(client.count(ask.count()).await, field, reason);
        assert_invalid(client.all_ladders(ask.all()).await, field, reason);
        assert_invalid(client.ladder_graph(ask.graph()).await, field, reason);
    }
}

#[tokio::test]
async fn bad_paging_is_refused() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for offset in ["-1", "+1", "1e3", "1_000", " 1", "1.0", "0x10", "١"] {
        assert_invalid(client.all_ladders(classic().page(offset, 1)).await, "offset", "BAD_OFFSET");
    }
    assert_invalid(client.all_ladders(classic().page(0, -1)).await, "limit", "OUT_OF_RANGE");
    let request = AllLaddersRequest { batch_size: -1, ..classic().all() };
    assert_invalid(client.all_ladders(request).await, "batch_size", "OUT_OF_RANGE");
}

#[tokio::test]
async fn an_unknown_dictionary_lists_the_known_ones() {
    let server = Server::start(&[]).await;
    for name in ["fr", "../en", "/etc/hostname", "en.txt", "@"] {
        let status = server
            .client()
            .await
            .length(Ask::named("cat", "dog", name).length())
            .await
            .unwrap_err();
        assert_eq!(status.code(), Code::NotFound);
        assert!(
            status.message().ends_with(
                "this server has en, en-common, en-game, en-game-2, en-game-2-ends, en-game-ends"
            ),
            "{status:?}"
        );
    }
}

#[tokio::test]
async fn errors_and_logs_echo_only_a_short_escaped_piece() {
    let server = Server::start(&["--log-level", "debug"]).await;
    let hostile = format!("a\x1b[2J\nFORGED{}", "x".repeat(3000));
    let mut client = server.client().await;
    for request in [
        Ask::named(&hostile, "cat", "en").all(),
        Ask::named("cat", "dog", &hostile).all(),
        Ask::named("cat", "dog", &format!("en@{hostile}")).all(),
        classic().page(&hostile, 1),
    ] {
        let status = client.all_ladders(request).await.unwrap_err();
        assert!(status.message().contains(r"a\u{1b}[2J\nFORGED"), "{status:?}");
        assert!(status.message().len() < 200 && status.details().len() < 600);
    }
    server.logged("FORGED", 4).await;
    assert!(
        server
            .log()
            .lines()
            .all(|line| line.len() < 300 && !line.starts_with("FORGED") && !line.contains('\x1b'))
    );
}

#[tokio::test]
async fn broken_bytes_are_invalid_arguments() {
    let server = Server::start(&[]).await;
    let raw = server.raw().await;
    let good = framed(&classic().length());
    for (body, field) in [
        (frame(0, b"\x0a\x02\xff\xfe"), "begin_word"),
        (frame(0, b"\x1a\x01\xff"), "word_list"),
        (frame(0, b"\x22\x01\xff"), "dictionary"),
        (frame(0, b"\x2a\x03\x12\x01\xff"), "rules.avoid"),
        (frame(0, b"\xff\xff\xff"), "request"),
        (good[..good.len() - 1].to_vec(), "request"),
        (good[..3].to_vec(), "request"),
        (good.repeat(2), "request"),
        (Vec::new(), "request"),
    ] {
        assert_invalid::<()>(
            Err(raw.status("Length", &[], body).await),
            field,
            "MALFORMED_REQUEST",
        );
    }
    let not_gzip = raw.status("Length", &[("grpc-encoding", "gzip")], frame(1, b"plain")).await;
    assert_invalid::<()>(Err(not_gzip), "request", "MALFORMED_REQUEST");
    assert_eq!(
        raw.status("Length", &[("grpc-encoding", "lz4")], good.clone()).await.code(),
        Code::Unimplemented
    );
    assert_eq!(raw.status("Shortest", &[], good).await.code(), Code::Unimplemented);
}

#[tokio::test]
async fn a_request_may_come_a_byte_at_a_time() {
    let server = Server::start(&[]).await;
    let (response, mut upload) = server.raw().await.open("Length", &[]).await;
    for byte in framed(&classic().length()) {
        upload.send_data(vec![byte].into(), false).unwrap();
    }
    upload.send_data(Vec::new().into(), true).unwrap();
    let (body, _) = finish(response.await.unwrap()).await;
    assert_eq!(LengthResponse::decode(&body[5..]).unwrap().length, Some(5));
}
