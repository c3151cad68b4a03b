//! Each limit refuses what is past it, names its flag, and lets through what is not.

use prost::Message;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::{AllLaddersRequest, Rules};

use crate::guarantees::{NO_WORK_LIMIT, hopeless_search};
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, frame, framed, gzip};
use crate::support::server::{
    BINARY, Server, clean_command, eventually, ever_longer, serve_command,
};

#[track_caller]
pub fn assert_past_limit<T>(result: Result<T, Status>, flag: &str, waiting_helps: bool) {
    let status = result.err().unwrap_or_else(|| panic!("{flag} let it through"));
    assert!(
        status.code() == Code::ResourceExhausted && status.message().contains(flag),
        "{status:?}"
    );
    assert_eq!(status.get_details_error_info().unwrap().metadata["flag"], flag);
    assert_eq!(status.get_details_retry_info().is_some(), waiting_helps);
}

#[tokio::test]
async fn request_bytes_are_limited_before_and_after_inflation() {
    let limit = classic().length().encoded_len() + 100;
    let server = Server::start(&["--max-request-bytes", &limit.to_string()]).await;
    let padded = |bytes: usize| Ask {
        list: [classic().list, vec!["x".repeat(bytes - 2)]].concat(),
        ..classic()
    };
    for mut client in [server.client().await, server.client().await.send_compressed(Gzip)] {
        assert_eq!(length(&mut client, &padded(100)).await, 5);
        assert_past_limit(client.length(padded(101).length()).await, "--max-request-bytes", false);
    }
}

#[tokio::test]
async fn the_default_limits_stop_bombs_in_little_memory() {
    let server = Server::start(&[]).await;
    let raw = server.raw().await;
    // Refused on its prefix alone, with the rest never sent.
    let (response, mut upload) = raw.open("Length", &[]).await;
    upload.send_data(vec![0, 2, 0, 0, 1].into(), false).unwrap();
    assert_past_limit::<()>(
        Err(finish(response.await.unwrap()).await.1),
        "--max-request-bytes",
        false,
    );

    let bomb = frame(1, &gzip(&vec![0; 1 << 20]).repeat(1024));
    let status = raw.status("Length", &[("grpc-encoding", "gzip")], bomb).await;
    assert_past_limit::<()>(Err(status), "--max-request-bytes", false);

    let empty_words = b"\x1a\0".repeat(16 << 20);
    let empty_avoided = [&b"\x2a\x80\x80\x80\x08"[..], &b"\x12\0".repeat(8 << 20)].concat();
    for (method, body) in [
        ("Length", empty_words),
        ("Count", empty_avoided),
        ("CheckLadder", b"\x0a\0".repeat(8 << 20)),
    ] {
        assert_past_limit::<()>(
            Err(raw.status(method, &[], frame(0, &body)).await),
            "--max-words",
            false,
        );
    }
    server.assert_peak_below(250);
    server.idle().await;
}

#[tokio::test]
async fn words_are_limited_in_number_and_size() {
    let mut command = serve_command(&["--max-word-bytes", "8"]);
    command.env("WORD_LADDER_MAX_WORDS", "6");
    let server = Server::spawn(command).await;
    let mut client = server.client().await;
    assert_eq!(length(&mut client, &classic()).await, 5);
    let avoiding = |word: &str| Rules { avoid: vec![word.into()], ..Rules::default() };
    assert_past_limit(
        client.length(classic().with(avoiding("x")).length()).await,
        "--max-words",
        false,
    );
    assert_past_limit(client.check_ladder(classic().check(&["hit"])).await, "--max-words", false);

    assert_eq!(length(&mut client, &Ask::new("12345678", "12345679", &["12345679"])).await, 2);
    let (long, en) = ("123456789", Ask::named("cat", "dog", "en"));
    for ask in
        [Ask::new(long, long, &[]), Ask::new("a", "b", &[long]), en.clone().with(avoiding(long))]
    {
        assert_past_limit(client.length(ask.length()).await, "--max-word-bytes", false);
    }
    assert_past_limit(
        client.check_ladder(en.check(&["cat", long])).await,
        "--max-word-bytes",
        false,
    );
}

#[tokio::test]
async fn counts_and_offsets_are_limited_in_digits() {
    let server = Server::start(&["--max-count-digits", "30"]).await;
    let mut client = server.client().await;
    assert_eq!(count(&mut client, &lists::diamonds(99)).await.len(), 30);
    for ask in [lists::diamonds(100), lists::diamonds(3000)] {
        assert_past_limit(client.count(ask.count()).await, "--max-count-digits", false);
        assert_past_limit(client.ladder_graph(ask.graph()).await, "--max-count-digits", false);
        assert_eq!(ladders(&mut client, ask.page("9".repeat(30), 1)).await.len(), 1);
        assert_past_limit(
            client.all_ladders(ask.page("9".repeat(31), 1)).await,
            "--max-count-digits",
            false,
        );
    }
}

#[tokio::test]
async fn a_deep_offset_needs_no_big_number_for_every_word() {
    // One count for each of these 30,000 words would be 18 MB.
    let server = Server::start(&["--max-memory-bytes", "16MiB"]).await;
    let (mut client, ask) = (server.client().await, lists::diamonds(9999));
    let last = count(&mut client, &ask).await.parse::<word_ladder::BigUint>().unwrap() - 1u8;
    assert_eq!(last.bits(), 9999);
    assert_eq!(ladders(&mut client, ask.page(last, 9)).await.len(), 1);
    assert_past_limit(client.ladder_graph(ask.graph()).await, "--max-memory-bytes", false);
}

#[tokio::test]
async fn streams_are_limited_over_all_connections_but_unary_calls_are_not() {
    let server = Server::start(&["--max-streams", "2"]).await;
    let first = server.client().await.all_ladders(lists::endless().all()).await.unwrap();
    let _second = server.client().await.ladder_graph(lists::hypercube(16).graph()).await.unwrap();
    let mut client = server.client().await;
    assert_past_limit(client.all_ladders(classic().all()).await, "--max-streams", true);
    assert_past_limit(client.distances(classic().distances()).await, "--max-streams", true);
    assert_past_limit(client.generate_puzzles(classic().puzzles()).await, "--max-streams", true);
    assert_eq!(length(&mut client, &classic()).await, 5);
    drop(first);
    eventually("a permit is freed", || server.open_streams() == 1).await;
    assert_eq!(ladders(&mut client, classic().all()).await.len(), 2);
}

#[tokio::test]
async fn open_streams_keep_their_graphs_within_the_memory_budget() {
    let cube = lists::endless();
    let server =
        Server::holding(&[("cube.txt", cube.list.join("\n"))], &["--max-memory-bytes", "16MiB"])
            .await;
    let (raw, request) = (server.raw().await, framed(&cube.by_name("cube").all()));
    let mut open = Vec::new();
    let refusal = loop {
        let response = raw.send("AllLadders", &[], request.clone()).await.await.unwrap();
        match Status::from_header_map(response.headers()) {
            Some(status) => break status,
            None => open.push(response),
        }
        assert!(open.len() < 20 && server.reserved_bytes() <= 16 << 20);
    };
    assert_past_limit::<()>(Err(refusal), "--max-memory-bytes", true);
    let mut client = server.client().await;
    assert_eq!(ladders(&mut client, classic().all()).await.len(), 2);
    open.clear();
    server.idle().await;
    assert_eq!(ladders(&mut client, cube.by_name("cube").page(0, 1)).await.len(), 1);
    assert_past_limit(
        client.count(lists::hypercube(17).count()).await,
        "--max-memory-bytes",
        false,
    );
}

#[tokio::test]
async fn large_requests_at_once_queue_or_are_refused() {
    let server =
        Server::start(&["--max-memory-bytes", "64MiB", "--max-request-bytes", "4MiB"]).await;
    let request = framed(&lists::hypercube(16).length());
    let mut responses = Vec::new();
    for _ in 0..40 {
        responses.push(server.raw().await.send("Length", &[], request.clone()).await);
    }
    let mut answered = 0;
    for response in responses {
        match finish(response.await.unwrap()).await.1 {
            status if status.code() == Code::Ok => answered += 1,
            status => assert_past_limit::<()>(Err(status), "--max-memory-bytes", true),
        }
    }
    assert!(answered >= 4, "{answered}");
    server.assert_peak_below(200);
    server.idle().await;
}

#[tokio::test]
async fn long_searches_are_limited_and_never_hold_up_short_ones() {
    let search = word_ladder::proto::GeneratePuzzlesRequest {
        word_list: Vec::new(),
        dictionary: "cube".into(),
        ..hopeless_search()
    };
    let flags = [&["--max-long-searches", "2"], &NO_WORK_LIMIT[..]].concat();
    let server =
        Server::holding(&[("cube.txt", hopeless_search().word_list.join("\n"))], &flags).await;
    let mut searches = tokio::task::JoinSet::new();
    for _ in 0..12 {
        let (mut client, search) = (server.client().await, search.clone());
        searches.spawn(async move { client.generate_puzzles(search).await });
    }
    for _ in 0..10 {
        assert_past_limit(
            searches.join_next().await.unwrap().unwrap(),
            "--max-long-searches",
            true,
        );
    }
    assert_eq!(count(&mut server.client().await, &lists::hypercube(12)).await, "479001600");
    assert_eq!(server.open_streams(), 2);
}

#[tokio::test]
async fn a_huge_message_is_finished_after_a_stall_and_counts_until_then() {
    let request = framed(&lists::mutations(5000, 700).all());
    for millis in ever_longer(1000) {
        let server = Server::start(&["--stall-timeout", &format!("{millis}ms")]).await;
        let response =
            server.raw().await.send("AllLadders", &[], request.clone()).await.await.unwrap();
        let has_stalled = || server.refusals("STALLED") > 0;
        eventually("the message is counted", || {
            server.reserved_bytes() > 3_000_000 || has_stalled()
        })
        .await;
        if has_stalled() {
            continue;
        }
        server.idle().await;
        assert!(server.transport_bytes() > 2 << 20);
        let (body, status) = finish(response).await;
        let message = word_ladder::proto::AllLaddersResponse::decode(&body[5..]).unwrap();
        return assert_eq!(
            (message.ladders[0].words.len(), status.code()),
            (5000, Code::Unavailable)
        );
    }
}

#[tokio::test]
async fn a_stalled_upload_gives_its_memory_back() {
    let server = Server::start(&["--stall-timeout", "1s"]).await;
    let (response, mut upload) = server.raw().await.open("Length", &[]).await;
    upload.send_data(vec![0, 1, 0, 0, 0].into(), false).unwrap();
    let status = finish(response.await.unwrap()).await.1;
    assert!(status.code() == Code::Unavailable && status.message().contains("--stall-timeout"));
    assert_eq!(status.get_details_error_info().unwrap().reason, "STALLED");
    server.idle().await;
}

#[tokio::test]
async fn answers_are_compressed_only_on_request() {
    let request = framed(&AllLaddersRequest { batch_size: 1000, ..lists::hypercube(6).all() });
    for (flags, encoding) in [(&[][..], None), (&["--compress"], Some("gzip"))] {
        let server = Server::start(flags).await;
        let response = server
            .raw()
            .await
            .send("AllLadders", &[("grpc-accept-encoding", "gzip")], request.clone())
            .await
            .await
            .unwrap();
        assert_eq!(
            response.headers().get("grpc-encoding").map(|value| value.to_str().unwrap()),
            encoding
        );
        assert_eq!(finish(response).await.0.len() < 10_000, encoding.is_some());
        let mut client = server.client().await.send_compressed(Gzip).accept_compressed(Gzip);
        assert_eq!(ladders(&mut client, lists::hypercube(13).page(0, 2000)).await.len(), 2000);
    }
}

#[tokio::test]
async fn running_out_of_descriptors_does_not_spin() {
    let mut command = clean_command("sh");
    command.args(["-c", "ulimit -n 32; exec \"$0\" serve --listen 127.0.0.1:0", BINARY]);
    let server = Server::spawn(command).await;
    // This waits for the built-in lists to be sorted, which is work too.
    let raw = server.raw().await;
    assert_eq!(raw.status("ListDictionaries", &[], frame(0, &[])).await.code(), Code::Ok);
    let crowd: Vec<_> =
        (0..48).map(|_| std::net::TcpStream::connect(&server.address).unwrap()).collect();
    server.logged("cannot accept connections", 1).await;
    let before = server.usage();
    // A watch does no work, so its deadline marks a second in which the server had nothing to do.
    let second = [("grpc-timeout", "1S")];
    let watch = raw.status("/grpc.health.v1.Health/Watch", &second, frame(0, &[])).await;
    assert_eq!(watch.code(), Code::DeadlineExceeded);
    if let (Some(before), Some(after)) = (before, server.usage()) {
        assert!((after.cpu - before.cpu).as_millis() < 100, "{before:?} {after:?}");
    }
    drop(crowd);
    assert_eq!(length(&mut server.client().await, &classic()).await, 5);
}
