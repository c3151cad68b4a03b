//! The guarantees of `docs/operations.md`, over JSON, Connect and gRPC-Web, on both versions of HTTP.

use futures_util::future::join_all;
use word_ladder::proto::*;

use crate::guarantees::{LONG_DRAIN, NO_WORK_LIMIT, hopeless_search};
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::server::{Server, Signal, eventually, ever_longer, serve_command};
use crate::support::web::{Call, WAYS};

async fn open_everywhere(
    server: &Server,
    request: &AllLaddersRequest,
    headers: &[(&str, &str)],
) -> Vec<Call> {
    join_all(WAYS.map(|way| way.call(&server.address, "AllLadders", request, headers))).await
}

async fn ends(calls: Vec<Call>) -> Vec<String> {
    join_all(calls.into_iter().map(Call::finish::<AllLaddersResponse>))
        .await
        .into_iter()
        .map(|end| end.1)
        .collect()
}

/// More than sockets buffer, so that it is still open while nobody reads.
fn long_stream() -> AllLaddersRequest {
    lists::hypercube(12).page(0, i64::MAX)
}

#[tokio::test]
async fn complete_or_failed_and_resumable() {
    let (server, replica) = (Server::start(&[]).await, Server::start(&[]).await);
    let (ask, mut client) = (lists::hypercube(12), replica.client().await);
    let calls = open_everywhere(&server, &long_stream(), &[]).await;
    eventually("all have sent some", || {
        server.metric("word_ladder_ladders_sent_total", &[]) > 12_000
    })
    .await;
    drop(server);
    for (call, way) in calls.into_iter().zip(WAYS) {
        let (messages, end) = call.finish().await;
        let mut received = ladders_of(messages);
        let rest =
            way.call(&replica.address, "AllLadders", &ask.page(received.len(), 900), &[]).await;
        let (rest, second_end) = rest.finish().await;
        received.extend(ladders_of(rest));
        assert_eq!([end, second_end], ["cut", "ok"], "{way:?}");
        assert!(received == ladders(&mut client, ask.page(0, received.len() as i64)).await);
    }
}

#[tokio::test]
async fn deadlines_and_cancellation() {
    let server = Server::start(&NO_WORK_LIMIT).await;
    let timeouts = [("connect-timeout-ms", "3000"), ("grpc-timeout", "3S")];
    let calls = open_everywhere(&server, &long_stream(), &timeouts).await;
    server.idle().await;
    assert_eq!(ends(calls).await, ["deadline_exceeded"; WAYS.len()]);

    let calls = open_everywhere(&server, &long_stream(), &[]).await;
    assert_eq!(server.open_streams(), WAYS.len() as u64);
    drop(calls);
    server.idle().await;

    let search = hopeless_search();
    let searches =
        join_all(WAYS.map(|way| way.call(&server.address, "GeneratePuzzles", &search, &[])));
    tokio::select! {
        _ = searches => panic!("the searches have no end"),
        () = eventually("all are at work", || server.open_streams() == WAYS.len() as u64) => {}
    }
    server.idle().await;
}

#[tokio::test]
async fn fair_and_bounded() {
    for millis in ever_longer(2000) {
        let mut command =
            serve_command(&["--stall-timeout", &format!("{millis}ms"), "--max-streams", "6"]);
        command.env("TOKIO_WORKER_THREADS", "1");
        let server = Server::spawn(command).await;
        let stalled = open_everywhere(&server, &long_stream(), &[]).await;
        let further = ends(open_everywhere(&server, &classic().all(), &[]).await).await;
        let mut answers = Vec::new();
        for way in WAYS {
            let call = way.call(&server.address, "Length", &classic().length(), &[]).await;
            answers.push(call.finish::<LengthResponse>().await.0);
        }
        if server.refusals("STALLED") > 0 {
            continue;
        }
        assert_eq!(further, ["resource_exhausted"; WAYS.len()]);
        assert!(answers.iter().all(|answer| answer[0].length == Some(5)), "{answers:?}");
        server.idle().await;
        server.assert_peak_below(120);
        assert_eq!(ends(stalled).await, ["unavailable"; WAYS.len()]);
        return eventually("the transport has let go", || server.transport_bytes() == 0).await;
    }
}

#[tokio::test]
async fn drains() {
    let mut patient = Server::start(&LONG_DRAIN).await;
    let finite = open_everywhere(&patient, &lists::hypercube(7).page(0, i64::MAX), &[]).await;
    patient.signal(Signal::TERM);
    patient.logged("draining", 1).await;
    assert_eq!(ends(finite).await, ["ok"; WAYS.len()]);
    assert_eq!(patient.exit().await.code(), Some(0));

    let mut hasty = Server::start(&["--drain-timeout", "200ms"]).await;
    let endless = open_everywhere(&hasty, &long_stream(), &[]).await;
    hasty.signal(Signal::TERM);
    assert_eq!(hasty.exit().await.code(), Some(0));
    // Nobody read them in time to hear why.
    assert!(ends(endless).await.iter().all(|end| end == "cut" || end == "unavailable"));
}
