//! The reason and the metadata of an error, which programs act on.

use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::GeneratePuzzlesRequest;

use crate::bad_input::assert_invalid;
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, frame, framed};
use crate::support::server::{Server, folder, path};

#[track_caller]
fn assert_reason(status: Status, code: Code, reason: &str, metadata: &[(&str, &str)]) {
    let info = status.get_details_error_info().unwrap_or_else(|| panic!("{status:?}"));
    assert_eq!((status.code(), &*info.domain, &*info.reason), (code, "wordladder.v1", reason));
    for &(key, value) in metadata {
        assert_eq!(info.metadata[key], value, "{key}");
    }
}

#[tokio::test]
async fn a_limit_gives_its_flag_and_its_value() {
    let server = Server::start(&["--max-words=5", "--max-word-bytes=1KiB"]).await;
    let long = Ask::named(&"a".repeat(1025), "b", "en");
    for (ask, flag, limit) in [(classic(), "--max-words", "5"), (long, "--max-word-bytes", "1024")]
    {
        let status = server.client().await.length(ask.length()).await.unwrap_err();
        let metadata = [("flag", flag), ("limit", limit)];
        assert_reason(status, Code::ResourceExhausted, "LIMIT_EXCEEDED", &metadata);
    }

    let server = Server::start(&["--max-count-digits=5"]).await;
    let puzzle = server.client().await.generate_puzzles(lists::diamonds(70).puzzles()).await;
    let metadata = [("flag", "--max-count-digits"), ("limit", "5")];
    let status = collect(puzzle).await.unwrap_err();
    assert_reason(status, Code::ResourceExhausted, "LIMIT_EXCEEDED", &metadata);
}

#[tokio::test]
async fn a_dictionary_that_is_missing_or_changed_is_named_by_its_field() {
    let server = Server::start(&[]).await;
    let (mut client, current) = (server.client().await, ("current", "en@6b8e005d181e3fc0"));
    for (name, code, reason, more) in [
        ("fr", Code::NotFound, "UNKNOWN_DICTIONARY", &[][..]),
        ("en@0", Code::FailedPrecondition, "DICTIONARY_CHANGED", &[current]),
        ("en@", Code::FailedPrecondition, "DICTIONARY_CHANGED", &[current]),
    ] {
        for (field, words, ends) in [("dictionary", name, "en"), ("ends_dictionary", "en", name)] {
            let request = GeneratePuzzlesRequest {
                letters: 4,
                ends_dictionary: ends.into(),
                ..Ask::named("", "", words).puzzles()
            };
            let status = client.generate_puzzles(request).await.unwrap_err();
            assert_reason(status, code, reason, &[&[("field", field)], more].concat());
        }
    }
}

#[tokio::test]
async fn a_blank_end_is_refused_where_the_end_is_optional_too() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, Ask::named("cat", " ", "en"));
    assert_invalid(client.neighbors(ask.neighbors()).await, "end_word", "EMPTY_WORD");
    assert_invalid(client.distances(ask.distances()).await, "end_word", "EMPTY_WORD");
    assert_invalid(client.check_ladder(ask.check(&["cat"])).await, "end_word", "EMPTY_WORD");
    assert_invalid(client.generate_puzzles(ask.puzzles()).await, "end_word", "EMPTY_WORD");
}

#[tokio::test]
async fn a_missing_token_and_a_deadline_during_the_upload_have_reasons() {
    let files = folder(&[("tokens", "open-sesame-0123456789")]);
    let server = Server::start(&["--token-file", &path(&files, "tokens")]).await;
    let raw = server.raw().await;
    // Without a token, a caller cannot even learn which calls there are.
    for method in ["Length", "Invented"] {
        let status = raw.status(method, &[], framed(&classic().length())).await;
        assert_reason(status, Code::Unauthenticated, "UNAUTHENTICATED", &[]);
    }
    let headers = [("authorization", "Bearer open-sesame-0123456789"), ("grpc-timeout", "20m")];
    let (response, _unfinished) = raw.open("Length", &headers).await;
    let status = finish(response.await.unwrap()).await.1;
    assert_reason(status, Code::DeadlineExceeded, "DEADLINE_EXCEEDED", &[]);
}

/// gRPC's own rules ask for INTERNAL here.
#[tokio::test]
async fn a_compression_flag_that_no_header_explains_is_internal() {
    let server = Server::start(&[]).await;
    for flag in [1, 2] {
        let status = server.raw().await.status("Length", &[], frame(flag, &[])).await;
        assert_eq!(status.code(), Code::Internal, "{flag}");
    }
}
