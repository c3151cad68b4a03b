//! The guarantees that `docs/operations.md` names.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tonic::transport::Endpoint;
use tonic::{Code, Streaming};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_types::StatusExt;
use word_ladder::proto::{
    AllLaddersRequest, AllLaddersResponse, DailyPuzzleRequest, GeneratePuzzlesRequest,
};

use crate::ladders::classic;
use crate::long_ladders::hopeless_walk;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, framed};
use crate::support::reference::sort_ladders;
use crate::support::server::{Server, Signal, eventually, ever_longer, serve_command};

pub const NO_WORK_LIMIT: [&str; 2] = ["--max-puzzle-steps", "18446744073709551615"];
/// A drain that lasts for as long as any call does.
pub const LONG_DRAIN: [&str; 2] = ["--drain-timeout", "2h"];
/// A drain that never gets past its first step: health says NOT_SERVING, and all else goes on.
pub const LONG_DELAY: [&str; 4] = ["--drain-timeout", "2h", "--drain-delay", "1h"];

/// A search of many minutes, which holds memory for as long as it runs.
pub fn hopeless_search() -> GeneratePuzzlesRequest {
    GeneratePuzzlesRequest {
        letters: 17,
        // Just too long for any pair, but not by enough to tell without a search from each word.
        min_length: Some(19),
        word_list: lists::hypercube(17).list,
        ..Default::default()
    }
}

/// A stream that nobody has read, and a server that has given up on it.
pub async fn stalled_stream(request: AllLaddersRequest) -> (Server, Streaming<AllLaddersResponse>) {
    for millis in ever_longer(300) {
        let server = Server::start(&["--stall-timeout", &format!("{millis}ms")]).await;
        // The same timeout holds for the upload.
        let Ok(stream) = server.client().await.all_ladders(request.clone()).await else { continue };
        eventually("the stream has stalled", || server.refusals("STALLED") == 1).await;
        server.idle().await;
        return (server, stream.into_inner());
    }
    unreachable!()
}

#[tokio::test]
async fn complete_or_failed() {
    let ask = lists::hypercube(9);
    let replica = Server::start(&[]).await;
    let whole = ladders(&mut replica.client().await, ask.page(0, 100_000)).await;
    let mut distinct = whole.clone();
    sort_ladders(&mut distinct);
    distinct.dedup();
    assert!(whole.len() == 100_000 && whole == distinct);

    // However a stream is cut, it has a true prefix and does not end OK.
    for signal in [Some(Signal::KILL), Some(Signal::TERM), None] {
        let (_server, stream) = match signal {
            Some(signal) => {
                let mut server = Server::start(&["--drain-timeout", "0s"]).await;
                let stream = server.client().await.all_ladders(ask.page(0, 100_000)).await;
                server.signal(signal);
                server.exit().await;
                (server, stream.unwrap().into_inner())
            }
            None => stalled_stream(ask.page(0, 100_000)).await,
        };
        let (messages, end) = read_out(stream).await;
        assert!(end.is_err() && whole.starts_with(&ladders_of(messages)), "{signal:?}");
    }
}

#[tokio::test]
async fn resumable() {
    resume(lists::hypercube(9), false).await;
    resume(lists::hypercube(9), true).await;
    resume(Ask::named("cold", "warm", "en").extra_steps(4), false).await;
    resume(Ask::named("cold", "warm", "en").of_length(24).no_shortcuts(true), true).await;
}

async fn resume(ask: Ask, by_after: bool) {
    let (offset, limit) = (1234, 120_000);
    let mut received: Vec<Vec<String>> = Vec::new();
    for messages_before_kill in [0, 3, 17, usize::MAX] {
        let replica = Server::start(&[]).await;
        let left = (limit - received.len()) as i64;
        let rest = match received.last().filter(|_| by_after) {
            Some(last) => ask.after(last, left),
            None => ask.page(offset + received.len(), left),
        };
        // A small window keeps the replica from sending all the rest before it is killed.
        let endpoint = Endpoint::new(replica.url()).unwrap().initial_stream_window_size(128 << 10);
        let mut client = Client::new(endpoint.connect().await.unwrap());
        let mut stream = client.all_ladders(rest).await.unwrap().into_inner();
        for read in 0.. {
            if read == messages_before_kill {
                replica.signal(Signal::KILL);
            }
            let Ok(Some(message)) = stream.message().await else { break };
            received.extend(ladders_of(vec![message]));
        }
        assert_eq!(received.len() == limit, messages_before_kill == usize::MAX);
    }
    let server = Server::start(&[]).await;
    assert!(received == ladders(&mut server.client().await, ask.page(offset, limit as i64)).await);
}

#[tokio::test]
async fn deadlines_and_cancellation() {
    let server = Server::start(&NO_WORK_LIMIT).await;
    let raw = server.raw().await;
    let (search, stream) = (framed(&hopeless_search()), framed(&lists::endless().all()));
    let watch = framed(&HealthCheckRequest::default());
    for (method, request, timeout) in [
        ("GeneratePuzzles", search.clone(), "1500m"),
        ("AllLadders", stream.clone(), "500m"),
        ("Count", framed(&lists::hypercube(19).count()), "50m"),
        ("Count", framed(&Ask::named("cold", "warm", "en").extra_steps(9).count()), "100m"),
        (
            "Sample",
            framed(&Ask::named("cold", "warm", "en").of_length(90).sample(10_000, 0)),
            "100m",
        ),
        ("AllLadders", framed(&hopeless_walk(false).all()), "300m"),
        ("AllLadders", framed(&hopeless_walk(true).all()), "300m"),
        ("Survey", framed(&lists::hypercube(17).survey()), "1500m"),
        ("DailyPuzzle", framed(&DailyPuzzleRequest::default()), "1m"),
        ("Length", framed(&classic().length()), "1n"),
        ("/grpc.health.v1.Health/Watch", watch, "100m"),
    ] {
        let status = raw.status(method, &[("grpc-timeout", timeout)], request).await;
        assert_eq!(status.code(), Code::DeadlineExceeded, "{method}");
        server.idle().await;
    }

    // A stream that is not read is never polled, and must still be freed.
    let stalled =
        raw.send("AllLadders", &[("grpc-timeout", "2S")], stream.clone()).await.await.unwrap();
    server.idle().await;
    assert_eq!(finish(stalled).await.1.code(), Code::DeadlineExceeded);

    let walk = framed(&hopeless_walk(true).all());
    for (method, request) in [("GeneratePuzzles", search), ("AllLadders", walk)] {
        let searching = raw.send(method, &[], request).await;
        eventually("the search is open", || server.open_streams() == 1).await;
        server.works_for(Duration::from_millis(500)).await;
        assert!(server.reserved_bytes() > 0);
        drop(searching);
        server.idle().await;
    }

    let streaming = raw.send("AllLadders", &[], stream).await.await.unwrap();
    assert!(server.open_streams() == 1 && server.reserved_bytes() > 0);
    drop(streaming);
    server.idle().await;
}

/// With one I/O thread, any work that kept it would keep these calls from ever ending. Shares are
/// counted here in bytes and calls. How fast calls end is for the benchmark to measure.
#[tokio::test]
async fn fair() {
    let mut command = serve_command(&[&["--max-long-searches", "1"], &NO_WORK_LIMIT[..]].concat());
    command.env("TOKIO_WORKER_THREADS", "1");
    let server = Server::spawn(command).await;
    let _search = server.raw().await.send("GeneratePuzzles", &[], framed(&hopeless_search())).await;

    let walk = server.client().await.all_ladders(hopeless_walk(true).all()).await.unwrap();
    let mut walk = walk.into_inner();
    assert!(walk.message().await.unwrap().is_some());
    assert_eq!(length(&mut server.client().await, &classic()).await, 5);
    drop(walk);

    // Even work that is long itself gets past a search that is much longer.
    let (mut client, long) = (server.client().await, lists::hypercube(17));
    server.works_for(Duration::from_secs(2)).await;
    let mut refusals = 0;
    while client.count(long.count()).await.is_err() {
        refusals += 1;
        assert!(refusals < 20);
    }

    let read: Arc<[AtomicUsize; 4]> = Arc::default();
    for (number, batch_size) in [1, 1, 1000, 1000].into_iter().enumerate() {
        let request = framed(&AllLaddersRequest { batch_size, ..lists::endless().all() });
        let response = server.raw().await.send("AllLadders", &[], request).await.await;
        let (mut stream, read) = (response.unwrap().into_body(), Arc::clone(&read));
        tokio::spawn(async move {
            while let Some(Ok(data)) = stream.data().await {
                read[number].fetch_add(data.len(), Ordering::Relaxed);
                let _ = stream.flow_control().release_capacity(data.len());
            }
        });
    }
    let mut health = HealthClient::new(server.channel().await);
    read.iter().for_each(|bytes| bytes.store(0, Ordering::Relaxed));
    for _ in 0..200 {
        assert_eq!(length(&mut client, &classic()).await, 5);
        health.check(HealthCheckRequest::default()).await.unwrap();
    }
    // No stream starves, and a small call waits for only a few windows of each.
    let shares = read.each_ref().map(|bytes| bytes.load(Ordering::Relaxed));
    let total: usize = shares.iter().sum();
    assert!(
        shares.iter().all(|&share| share > total / 16 && share < 400 * (512 << 10)),
        "{shares:?}"
    );
    assert_eq!(server.open_streams(), 5);
}

#[tokio::test]
async fn bounded() {
    let cube = lists::hypercube(10);
    let server = Server::holding(&[("cube.txt", cube.list.join("\n"))], &[]).await;
    let (raw, before) = (server.raw().await, server.usage());
    let request = framed(&AllLaddersRequest { batch_size: i32::MAX, ..cube.by_name("cube").all() });
    let mut stalled = Vec::new();
    for _ in 0..1000 {
        stalled.push(raw.send("AllLadders", &[], request.clone()).await.await.unwrap());
    }
    assert_eq!(server.open_streams(), 1000);
    assert_eq!(raw.status("Length", &[], framed(&classic().length())).await.code(), Code::Ok);
    assert_eq!(count(&mut server.client().await, &lists::hypercube(12)).await, "479001600");
    if let (Some(before), Some(after)) = (before, server.usage()) {
        assert!(
            after.peak_mib - before.resident_mib < 1000 && after.threads < before.threads + 16,
            "{after:?}"
        );
    }
    stalled.clear();
    server.idle().await;

    let (_impatient, stream) = stalled_stream(lists::endless().all()).await;
    let status = read_out(stream).await.1.unwrap_err();
    assert!(status.code() == Code::Unavailable && status.message().contains("--stall-timeout"));
}

#[tokio::test]
async fn drains() {
    for signal in [Signal::TERM, Signal::INT] {
        let mut server = Server::start(&[LONG_DRAIN, NO_WORK_LIMIT].concat()).await;
        let mut health = HealthClient::new(server.channel().await);
        let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
        assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
        let _silent = std::net::TcpStream::connect(&server.address).unwrap();
        let stalled = server.client().await.all_ladders(lists::endless().all()).await.unwrap();
        let finite = server.client().await.all_ladders(lists::hypercube(8).page(0, i64::MAX)).await;
        let raw = server.raw().await;
        let endless =
            raw.send("AllLadders", &[], framed(&lists::endless().all())).await.await.unwrap();
        let search = raw.send("GeneratePuzzles", &[], framed(&hopeless_search())).await;
        eventually("all four are open", || server.open_streams() == 4).await;

        server.signal(signal);
        assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
        let probe =
            HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await;
        assert_eq!(probe.unwrap().into_inner().status(), ServingStatus::NotServing);
        assert_eq!(ladders_of(collect(finite).await.unwrap()).len(), 40_320);
        eventually("the other three are left", || server.open_streams() == 3).await;
        drop((stalled, endless, search));
        assert_eq!(server.exit().await.code(), Some(0));
    }
}

#[tokio::test]
async fn calls_that_outlast_a_drain_are_told_to_go_elsewhere() {
    // The server waits only a moment for its last statuses to be read. A client that gets no turn
    // on a core in that moment sees a broken connection, so it has several tries.
    for _ in 0..10 {
        let mut server =
            Server::start(&[["--drain-timeout", "200ms"], NO_WORK_LIMIT].concat()).await;
        let _stalled = server.client().await.all_ladders(lists::endless().all()).await.unwrap();
        let endless = server.client().await.all_ladders(lists::endless().all()).await;
        let mut client = server.client().await;
        let search =
            tokio::spawn(
                async move { collect(client.generate_puzzles(hopeless_search()).await).await },
            );
        eventually("all three are open", || server.open_streams() == 3).await;

        server.signal(Signal::TERM);
        let ends = [collect(endless).await.unwrap_err(), search.await.unwrap().unwrap_err()];
        assert_eq!(server.exit().await.code(), Some(0));
        if let [Some(first), Some(second)] = ends.each_ref().map(|end| end.get_details_error_info())
        {
            assert_eq!(ends.map(|end| end.code()), [Code::Unavailable; 2]);
            assert_eq!([first.reason, second.reason], ["SHUTTING_DOWN"; 2]);
            return;
        }
    }
    panic!("the connections were cut with no status");
}

#[tokio::test]
async fn a_drain_does_not_wait_for_idle_clients_or_watchers() {
    let mut server = Server::start(&LONG_DRAIN).await;
    let _silent = std::net::TcpStream::connect(&server.address).unwrap();
    let mut client = server.client().await;
    assert_eq!(length(&mut client, &classic()).await, 5);
    let watch =
        HealthClient::new(server.channel().await).watch(HealthCheckRequest::default()).await;
    server.signal(Signal::TERM);
    assert_eq!(collect(watch).await.unwrap().last().unwrap().status(), ServingStatus::NotServing);
    assert_eq!(server.exit().await.code(), Some(0));
}
