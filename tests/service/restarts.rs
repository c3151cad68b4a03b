//! What lets replicas be replaced under load: the drain's delay, and the age of connections.

use std::time::Duration;

use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::cli::refused_start;
use crate::ladders::classic;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{Raw, finish, framed};
use crate::support::server::{Server, Signal, eventually};

#[tokio::test]
async fn an_idle_server_serves_on_until_balancers_have_heard() {
    let mut server = Server::start(&[]).await;
    server.signal(Signal::TERM);
    server.logged("draining", 1).await;
    tokio::time::sleep(Duration::from_millis(200)).await;
    let probe =
        HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await;
    assert_eq!(probe.unwrap().into_inner().status(), ServingStatus::NotServing);
    assert_eq!(length(&mut server.client().await, &classic()).await, 5);
    assert_eq!(server.exit().await.code(), Some(0));
    refused_start(&["--drain-delay", "5s"], &["--drain-timeout"]);
}

#[tokio::test]
async fn new_calls_are_turned_away_well_before_open_ones_are_cut() {
    let server = Server::start(&["--drain-timeout", "6s"]).await;
    let _endless = server.client().await.all_ladders(lists::endless().all()).await.unwrap();
    server.signal(Signal::TERM);
    eventually("the port closes", || std::net::TcpStream::connect(&server.address).is_err()).await;
    assert_eq!(server.open_streams(), 1);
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
    let (raw, mut client) = (server.raw().await, server.client().await);
    let stream =
        raw.send("AllLadders", &[], framed(&lists::hypercube(8).all())).await.await.unwrap();
    eventually("it is told to go", || !raw.takes_calls()).await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    let (body, status) = finish(stream).await;
    assert!(status.code() == Code::Ok && body.len() == 40_320 * 97, "{status:?} {}", body.len());
    assert_eq!(length(&mut client, &classic()).await, 5);
}
