//! Requests that cost far more than their size, and refusals that a plain client must still hear.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use http::StatusCode;
use tonic::Code;
use word_ladder::proto::CheckLadderResponse;

use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::raw::{SERVICE, frame, framed, gzip};
use crate::support::server::{
    Server, Signal, clean_command, eventually, folder, path, retry_until,
};
use crate::support::web::{JSON, send, text};

const AS_JSON: (&str, &str) = ("content-type", "application/json");

fn head(size: usize) -> String {
    format!(
        "POST {SERVICE}/Length HTTP/1.1\r\nhost: localhost\r\n\
         content-type: application/json\r\ncontent-length: {size}\r\n\r\n"
    )
}

/// Announces a request of `size` bytes, and waits for its refusal to begin.
fn refused(server: &Server, size: usize) -> TcpStream {
    let mut socket = TcpStream::connect(&server.address).unwrap();
    socket.write_all(head(size).as_bytes()).unwrap();
    socket.peek(&mut [0]).unwrap();
    socket
}

/// As most clients do, it reads only when it has sent everything.
fn send_and_then_read(server: &Server, size: usize) -> String {
    let (mut socket, mut answer) = (refused(server, size), String::new());
    socket.write_all(&vec![b' '; size]).unwrap();
    socket.read_to_string(&mut answer).unwrap();
    answer
}

#[tokio::test]
async fn a_refusal_reaches_a_client_that_is_still_sending() {
    let tokens = folder(&[("tokens", "open-sesame-0123456789")]);
    let guarded = Server::start(&["--token-file", &path(&tokens, "tokens")]).await;
    let answer = send_and_then_read(&guarded, 60);
    for part in ["HTTP/1.1 401", "connection: close", "www-authenticate: Bearer"] {
        assert!(answer.contains(part), "{answer}");
    }
    let server = Server::start(&[]).await;
    let answer = send_and_then_read(&server, 40 << 20);
    assert!(
        answer.starts_with("HTTP/1.1 429") && answer.contains("--max-request-bytes"),
        "{answer}"
    );
    let answered = JSON.call(&server.address, "Length", &classic().length(), &[]).await;
    assert!(!answered.response.headers().contains_key("connection"));
}

#[tokio::test]
async fn requests_that_never_arrive_are_counted_and_leave_room_for_small_calls() {
    let server = Server::start(&["--max-memory-bytes", "4MiB"]).await;
    let raw = server.raw().await;
    let mut crowd = Vec::new();
    for _ in 0..300 {
        crowd.push(raw.open("Length", &[]).await);
    }
    let mut client = server.client().await;
    // Only calls that are counted can be refused for want of room.
    eventually("the crowd is counted", || {
        server.transport_bytes() > 1 << 20 || server.refusals("LIMIT_EXCEEDED") > 0
    })
    .await;
    eventually("some have made way", || server.transport_bytes() <= 2 << 20).await;
    assert_eq!(length(&mut client, &classic()).await, 5);
    drop((crowd, raw));
    eventually("they have left", || server.transport_bytes() == 0).await;

    // A silent request is soon given up, which may be before this test gets to look.
    let _refused = retry_until("a refused request is counted", async || {
        let socket = refused(&server, 40 << 20);
        (server.transport_bytes() >= 128 << 10).then_some(socket)
    })
    .await;
    eventually("it is given up", || server.transport_bytes() == 0).await;
}

#[tokio::test]
async fn refused_requests_that_trickle_give_way_to_streams_and_to_other_refusals() {
    let server =
        Server::start(&["--max-memory-bytes", "32MiB", "--max-request-bytes", "1MiB"]).await;
    let mut crowd: Vec<_> = (0..200).map(|_| refused(&server, 2 << 20)).collect();
    assert!(server.transport_bytes() < 13 << 20);
    // After half a minute all would be given up anyway. These rounds end long before that, unless
    // the machine is slow, which only gives the server more time.
    let mut rounds = 0..1000;
    eventually("some have given way", || {
        rounds.next().expect("they keep their room");
        crowd.iter_mut().for_each(|socket| _ = socket.write_all(b" "));
        server.transport_bytes() <= 8 << 20
    })
    .await;
    assert_eq!(ladders(&mut server.client().await, classic().all()).await.len(), 2);
    assert!(send_and_then_read(&server, 8 << 20).contains(" 429 "));
}

#[tokio::test]
async fn a_cut_upload_is_the_callers_fault_and_gzip_has_any_case() {
    let server = Server::start(&["--log-calls"]).await;
    let mut socket = TcpStream::connect(&server.address).unwrap();
    socket.write_all((head(60) + "{").as_bytes()).unwrap();
    eventually("it is let in", || server.transport_bytes() > 0).await;
    socket.shutdown(Shutdown::Write).unwrap();
    server.logged("Length", 1).await;
    let log = server.log().to_lowercase();
    assert!(!log.contains("internal") && !log.contains("unknown"), "{log}");

    let (line, headers) =
        (format!("POST {SERVICE}/ListDictionaries"), [AS_JSON, ("content-encoding", "GZIP")]);
    assert_eq!(
        send(&server.address, false, &line, &headers, gzip(b"{}")).await.status(),
        StatusCode::OK
    );
}

#[tokio::test]
async fn json_errors_and_answers_stay_within_the_budget() {
    let server = Server::start(&["--max-memory-bytes", "64MiB"]).await;
    let before = server.usage().map_or(0, |usage| usage.peak_mib);
    let (line, long) = (format!("POST {SERVICE}/Length"), "\u{7f}".repeat(7 << 20));
    for (json, cause) in [
        (
            format!("{{\"wordList\":\"abc{long}\"}}"),
            "word_list: invalid type: string \\\"abc...\\\"",
        ),
        (format!("{{\"abc{long}\":1}}"), "abc..."),
        (format!("{{\"wordList\":[\"{long}\"]}}"), "a word has 7340032 bytes"),
    ] {
        for (coding, body) in [("gzip", gzip(json.as_bytes())), ("identity", json.into())] {
            let headers = [AS_JSON, ("content-encoding", coding)];
            let answer = text(send(&server.address, false, &line, &headers, body).await).await;
            assert!(answer.contains(cause), "{answer}");
        }
    }
    let request = classic().check(&vec!["zzz"; 150_000]);
    let (messages, end) = JSON
        .call(&server.address, "CheckLadder", &request, &[])
        .await
        .finish::<CheckLadderResponse>()
        .await;
    assert_eq!((&*end, messages[0].faults.len()), ("ok", 149_999));
    server.assert_peak_below(before + 64);
}

#[tokio::test]
async fn gzip_that_gives_nothing_stops_at_its_deadline() {
    let server = Server::start(&[]).await;
    let message = gzip(&framed(&classic().length())[5..]);
    let padded = |members: usize| frame(1, &[message.clone(), gzip(b"").repeat(members)].concat());
    let (raw, coding) = (server.raw().await, ("grpc-encoding", "gzip"));
    assert_eq!(raw.status("Length", &[coding], padded(99)).await.code(), Code::Ok);
    // Unmetered, the work would stay on an I/O thread, where no deadline can interrupt it.
    let status = raw.status("Length", &[coding, ("grpc-timeout", "300m")], padded(1_500_000)).await;
    assert_eq!(status.code(), Code::DeadlineExceeded);
    server.idle().await;
}

#[tokio::test]
async fn a_pipe_in_a_files_place_fails_one_reload_and_no_later_one() {
    let files = folder(&[("catalog.toml", "version = 1"), ("tokens", "open-sesame-0123456789")]);
    let paths = ["catalog.toml", "tokens"].map(|name| path(&files, name));
    let server = Server::start(&["--catalog", &paths[0], "--token-file", &paths[1]]).await;
    for file in &paths {
        std::fs::rename(file, format!("{file}.old")).unwrap();
        assert!(clean_command("mkfifo").arg(file).status().unwrap().success());
    }
    server.signal(Signal::HUP);
    // A part may be read, and logged, more than once, so its own metric tells when it is done.
    let worked = || {
        ["dictionaries", "tokens"]
            .map(|part| server.metric("word_ladder_last_reload_successful", &[part]))
    };
    eventually("both have failed", || worked() == [0, 0]).await;
    server.logged("is not a regular file", 2).await;
    paths.iter().for_each(|file| std::fs::rename(format!("{file}.old"), file).unwrap());
    server.signal(Signal::HUP);
    eventually("both are reloaded", || worked() == [1, 1]).await;
}
