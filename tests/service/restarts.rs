//! What lets replicas be replaced under load: the drain's delay, and the age of connections.

use std::time::{Duration, Instant};

use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::cli::refused_start;
use crate::guarantees::LONG_DELAY;
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{Raw, finish, framed};
use crate::support::server::{Server, Signal, eventually, ever_longer};

#[tokio::test]
async fn an_idle_server_serves_on_until_balancers_have_heard() {
    let (mut usual, signalled) = (Server::start(&[]).await, Instant::now());
    usual.signal(Signal::TERM);
    assert_eq!(usual.exit().await.code(), Some(0));
    // A busy machine can only make the default delay seem longer.
    assert!(signalled.elapsed() >= Duration::from_secs(2));

    let server = Server::start(&LONG_DELAY).await;
    server.signal(Signal::TERM);
    let mut health = HealthClient::new(server.channel().await);
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    while watch.message().await.unwrap().unwrap().status() == ServingStatus::Serving {}
    let probe =
        HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await;
    assert_eq!(probe.unwrap().into_inner().status(), ServingStatus::NotServing);
    assert_eq!(length(&mut server.client().await, &classic()).await, 5);
    refused_start(&["--drain-delay", "5s"], &["--drain-timeout"]);
}

#[tokio::test]
async fn new_calls_are_turned_away_well_before_open_ones_are_cut() {
    for millis in ever_longer(2000) {
        let server = Server::start(&["--drain-timeout", &format!("{millis}ms")]).await;
        let open = server.client().await.all_ladders(lists::hypercube(8).all()).await;
        server.signal(Signal::TERM);
        eventually("the port closes", || std::net::TcpStream::connect(&server.address).is_err())
            .await;
        if let Ok(messages) = collect(open).await {
            return assert_eq!(messages.len(), 40_320);
        }
    }
}

#[tokio::test]
async fn a_slow_reader_gets_the_end_of_its_stream_on_an_old_connection() {
    let server = Server::start(&["--max-connection-age", "1s"]).await;
    let raw = Raw::connect_slowly(&server.address).await;
    let stream =
        raw.send("AllLadders", &[], framed(&lists::hypercube(8).all())).await.await.unwrap();
    eventually("it is told to go", || !raw.takes_calls()).await;
    let (body, status) = finish(stream).await;
    assert!(status.code() == Code::Ok && body.len() == 40_320 * 97, "{status:?} {}", body.len());
}

#[tokio::test]
async fn an_old_connection_takes_no_new_calls_and_finishes_its_streams() {
    let server = Server::start(&["--max-connection-age", "1s"]).await;
    let (mut client, raw) = (server.client().await, server.raw().await);
    let stream =
        raw.send("AllLadders", &[], framed(&lists::hypercube(8).all())).await.await.unwrap();
    eventually("it is told to go", || !raw.takes_calls()).await;
    // The stream has no time limit: it outlasts two more connections, one after the other.
    for _ in 0..2 {
        let later = server.raw().await;
        eventually("a later one is told to go", || !later.takes_calls()).await;
    }
    let (body, status) = finish(stream).await;
    assert!(status.code() == Code::Ok && body.len() == 40_320 * 97, "{status:?} {}", body.len());
    assert_eq!(length(&mut client, &classic()).await, 5);
}
