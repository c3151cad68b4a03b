//! The guarantees under everyday stress: crowds, cancellations, slow readers and full pipes.

use std::io::{Read, Write};
use std::process::Stdio;

use futures_util::FutureExt;
use futures_util::future::{join_all, select_all};
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use word_ladder::proto::*;

use crate::guarantees::LONG_DELAY;
use crate::ladders::classic;
use crate::limits::assert_past_limit;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, frame, framed, open_and_cancel};
use crate::support::server::{
    BINARY, PATIENCE, Server, Signal, clean_command, eventually, ever_longer, retry_until,
    serve_command,
};

async fn assert_small_calls_work(server: &Server) {
    assert_eq!(length(&mut server.client().await, &classic()).await, 5);
    HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await.unwrap();
}

#[tokio::test]
async fn a_crowd_of_middling_requests_is_shed_at_the_budget() {
    let server = Server::start(&["--max-memory-bytes", "32MiB"]).await;
    let request = framed(&lists::hypercube(12).count());
    let connections = join_all([(); 4].map(|()| server.raw())).await;
    let held = || server.reserved_bytes() + server.transport_bytes();
    // Each lacks its last byte, so that all are in flight at once.
    let mut calls = Vec::new();
    for raw in connections.iter().cycle().take(2000) {
        let (response, mut upload) = raw.open("Count", &[]).await;
        upload.send_data(request[..request.len() - 1].to_vec().into(), false).unwrap();
        calls.push((response, upload));
        // Once the budget is full, quiet uploads make way for new ones, so it is measured before.
        if calls.len() == 240 {
            eventually("nearly half the budget is in use", || held() >= 15 << 20).await;
            assert_eq!(server.refusals("LIMIT_EXCEEDED"), 0);
        }
    }
    eventually("the rest are refused", || {
        server.metric("grpc_server_handled_total", &["Count", "ResourceExhausted"]) > 1600
            && server.metric("grpc_server_started_total", &["Count"]) == 2000
    })
    .await;
    assert!(held() <= 32 << 20);
    assert_small_calls_work(&server).await;
    let mut answered = 0;
    for (_, upload) in &mut calls {
        let _refused = upload.send_data(request[request.len() - 1..].to_vec().into(), true);
    }
    for (response, _) in calls {
        match finish(response.await.unwrap()).await.1 {
            status if status.code() == Code::Ok => answered += 1,
            status => assert_past_limit::<()>(Err(status), "--max-memory-bytes", true),
        }
    }
    assert!((10..1000).contains(&answered), "{answered}");
    server.assert_peak_below(110);
    server.idle().await;
    assert_small_calls_work(&server).await;
}

#[tokio::test]
async fn refusals_that_wait_their_turn_leave_room_for_small_calls() {
    let flags = ["--max-memory-bytes", "16MiB", "--max-request-bytes", "1KiB"];
    let server = Server::start(&flags).await;
    let connections = join_all([(); 4].map(|()| server.raw())).await;
    let mut calls = Vec::new();
    // In rounds, so that calls which have only just come are few beside those that wait.
    for round in 1..=40 {
        for raw in connections.iter().cycle().take(100) {
            calls.push(raw.send("Length", &[], frame(0, &[0; 2000])).await);
        }
        let started = || server.metric("grpc_server_started_total", &["Length"]) == 100 * round;
        eventually("they have come", started).await;
        assert!(server.transport_bytes() < 8 << 20);
    }
    assert_small_calls_work(&server).await;
    for response in calls {
        let refusal = finish(response.await.unwrap()).await.1;
        assert_past_limit::<()>(Err(refusal), "--max-request-bytes", false);
    }
}

#[tokio::test]
async fn a_refusal_does_not_wait_its_turn_past_its_deadline() {
    let server = Server::start(&["--max-request-bytes", "1KiB"]).await;
    let connections = join_all([(); 4].map(|()| server.raw())).await;
    let calls = connections.iter().cycle().take(6000);
    let calls =
        calls.map(|raw| raw.status("Length", &[("grpc-timeout", "6S")], frame(0, &[0; 2000])));
    for refusal in join_all(calls).await {
        assert_past_limit::<()>(Err(refusal), "--max-request-bytes", false);
    }
}

#[tokio::test]
async fn unread_answers_stay_inside_the_budget_and_leave_room_for_small_calls() {
    for millis in ever_longer(1000) {
        let flags = ["--max-memory-bytes", "32MiB", "--stall-timeout", &format!("{millis}ms")];
        let server = Server::start(&flags).await;
        let (raw, request) = (server.raw().await, framed(&lists::hypercube(9).page(0, i64::MAX)));
        let (mut unread, mut refusal) = (Vec::new(), None);
        while refusal.is_none() && unread.len() < 100 {
            let response = raw.send("AllLadders", &[], request.clone()).await.await.unwrap();
            refusal = tonic::Status::from_header_map(response.headers());
            unread.push(response);
        }
        if server.refusals("STALLED") > 0 {
            continue;
        }
        assert_past_limit(refusal.map_or(Ok(()), Err), "--max-memory-bytes", true);
        assert_small_calls_work(&server).await;
        // The streams have ended, but the transport still has their frames.
        server.idle().await;
        assert!(server.transport_bytes() > 8 << 20);
        drop(unread);
        return eventually("the frames are dropped", || server.transport_bytes() == 0).await;
    }
}

#[tokio::test]
async fn quiet_uploads_do_not_lock_out_large_lists() {
    let server =
        Server::start(&["--max-memory-bytes", "128MiB", "--max-request-bytes", "4MiB"]).await;
    let (announcement, large) = (frame(0, &vec![0; 4 << 20]), lists::hypercube(15));
    let go_quiet_after = async |sent: usize| {
        let mut quiet = Vec::new();
        for _ in 0..8 {
            let (response, mut upload) = server.raw().await.open("Length", &[]).await;
            upload.send_data(announcement[..sent].to_vec().into(), false).unwrap();
            quiet.push((response, upload));
        }
        quiet
    };
    let _announced = go_quiet_after(5).await;
    assert_eq!(length(&mut server.client().await, &large).await, 16);

    let mut unfinished = go_quiet_after(3 << 20).await;
    eventually("they fill their share", || server.reserved_bytes() == 32 << 20).await;
    let mut client = server.client().await;
    let answer = retry_until("one has been quiet for long enough to make way", async || {
        let answer = client.length(large.length()).await;
        answer.map_err(|busy| assert_past_limit::<()>(Err(busy), "--max-memory-bytes", true)).ok()
    });
    assert_eq!(answer.await.into_inner().length, Some(16));
    let (evicted, ..) = select_all(unfinished.iter_mut().map(|(response, _)| response)).await;
    let evicted = finish(evicted.unwrap()).await.1;
    assert_past_limit::<()>(Err(evicted), "--max-memory-bytes", true);
}

#[tokio::test]
async fn calls_that_wait_for_a_first_index_are_not_refused() {
    let ask = lists::hypercube(17);
    let server =
        Server::holding(&[("cube.txt", ask.list.join("\n"))], &["--max-long-searches", "1"]).await;
    let near = Ask::named(&ask.list[0], &ask.list[1], "cube");
    let lengths =
        join_all([(); 40].map(async |()| length(&mut server.client().await, &near).await));
    assert_eq!(lengths.await, [2; 40]);
}

#[tokio::test]
async fn a_length_that_nothing_reaches_takes_almost_no_work() {
    let server = Server::start(&["--max-puzzle-steps", "5000000"]).await;
    for (dictionary, uphill, min_length) in [("en", false, 60), ("en-game", true, 200)] {
        let ask = Ask::named("", "", dictionary).with(Rules { uphill, ..Rules::default() });
        let request =
            GeneratePuzzlesRequest { letters: 5, min_length: Some(min_length), ..ask.puzzles() };
        assert_eq!(puzzles(&mut server.client().await, request).await, []);
    }
}

#[tokio::test]
async fn a_cancelled_fan_out_is_normal_and_an_endless_one_is_cut_off() {
    let server = Server::start(&[]).await;
    assert_eq!(open_and_cancel(&server.address, 1000, 3), 3);
    assert!(open_and_cancel(&server.address, 1000, 2000) < 2000);
    assert_small_calls_work(&server).await;
}

#[tokio::test]
async fn every_stream_fills_its_frames() {
    let server = Server::start(&[]).await;
    let puzzles = GeneratePuzzlesRequest {
        letters: 4,
        limit: Some(20_000),
        ..Ask::named("", "", "en").puzzles()
    };
    let shuffled = AllLaddersRequest { shuffle_seed: Some(1), ..lists::hypercube(8).all() };
    for (method, request, items) in [
        ("GeneratePuzzles", framed(&puzzles), 20_000),
        ("AllLadders", framed(&shuffled), 40_320),
        ("LadderGraph", framed(&lists::hypercube(15).graph()), 1 << 15),
    ] {
        let mut body =
            server.raw().await.send(method, &[], request).await.await.unwrap().into_body();
        let mut frames = 0;
        while let Some(data) = body.data().await {
            body.flow_control().release_capacity(data.unwrap().len()).unwrap();
            frames += 1;
        }
        assert!((1..items / 10).contains(&frames), "{method}: {frames}");
    }
    assert!(server.metric("grpc_server_msg_sent_total", &["LadderGraph"]) < 200);
}

#[tokio::test]
async fn a_large_message_is_finished_before_its_deadline_is_told() {
    let server = Server::start(&[]).await;
    // Two ladders of over 3 MB each.
    let mut ask = lists::mutations(5000, 700);
    ask.list.push(format!("{}{}{}", &ask.list[0][..2], &ask.list[2][2..3], &ask.list[0][3..]));
    let raw = server.raw().await;
    for (millis, tries) in ever_longer(1000).zip(1..) {
        let deadline = [("grpc-timeout", &*format!("{millis}m"))];
        let late = raw.send("AllLadders", &deadline, framed(&ask.all())).await.await.unwrap();
        eventually("the deadline passes", || {
            server.metric("grpc_server_handled_total", &["DeadlineExceeded"]) == tries
        })
        .await;
        let (body, status) = finish(late).await;
        assert_eq!(status.code(), Code::DeadlineExceeded);
        if let Some(size) = body.get(1..5) {
            return assert_eq!(
                body.len() - 5,
                u32::from_be_bytes(size.try_into().unwrap()) as usize
            );
        }
    }
}

#[tokio::test]
async fn a_table_that_had_no_room_is_built_once_a_reload_makes_some() {
    let cube = |letters| lists::hypercube(letters).list.join("\n");
    let server = Server::holding(
        &[("a.txt", cube(9)), ("b.txt", cube(9))],
        &["--distance-index-bytes", "400KiB"],
    )
    .await;
    let mut client = server.client().await;
    length(&mut client, &lists::hypercube(9).by_name("a")).await;
    server.logged("distance table built", 1).await;
    length(&mut client, &lists::hypercube(9).by_name("b")).await;
    server.logged("distance table does not fit", 1).await;
    std::fs::remove_file(server.file("a.txt")).unwrap();
    server.signal(Signal::HUP);
    server.logged("distance table built", 2).await;
}

#[tokio::test]
async fn a_full_log_pipe_blocks_neither_serving_nor_the_drain() {
    let mut child =
        serve_command(&["--log-level", "debug"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    let address =
        log.find_map(|line| Some(line.unwrap().split_once("listening on ")?.1.to_owned()));
    let client = Client::connect(format!("http://{}", address.unwrap())).await.unwrap();
    let served = tokio::time::timeout(PATIENCE, async {
        for _ in 0..60 {
            let calls =
                (0..100).map(async |_| client.clone().length(Ask::default().length()).await);
            for refused in join_all(calls).await {
                assert_eq!(refused.unwrap_err().code(), Code::InvalidArgument);
            }
        }
        rustix::process::kill_process(rustix::process::Pid::from_child(&child), Signal::INT)
            .unwrap();
        eventually("it exits", || child.try_wait().unwrap().is_some()).await;
    });
    let served = served.await;
    let _exited = child.kill();
    assert!(served.is_ok() && child.wait().unwrap().success());
}

#[tokio::test]
async fn half_a_handshake_does_not_hold_a_socket() {
    for flags in [&["--stall-timeout", "1s"][..], &["--stall-timeout", "1s", "--no-web"]] {
        let server = Server::start(flags).await;
        let halves = [
            &b""[..],
            b"PRI * HTTP/2.0\r\n",
            b"GET / HTTP/1.1\r\nhost: localhost\r\nx-more: to come",
        ]
        .map(|half| {
            let mut socket = std::net::TcpStream::connect(&server.address).unwrap();
            socket.set_read_timeout(Some(PATIENCE)).unwrap();
            socket.write_all(half).unwrap();
            socket
        });
        for mut socket in halves {
            let end = socket.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
            assert!(matches!(end, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
        }
    }
}

#[tokio::test]
async fn past_the_connection_limit_only_health_is_served() {
    let server = Server::start(&["--max-connections", "2"]).await;
    let mut held = Vec::new();
    for _ in 0..2 {
        held.push(server.client().await);
        length(held.last_mut().unwrap(), &classic()).await;
    }
    assert_past_limit(
        server.client().await.length(classic().length()).await,
        "--max-connections",
        true,
    );
    HealthClient::new(server.channel().await).check(HealthCheckRequest::default()).await.unwrap();
    held.pop();
    retry_until("a place is free", async || {
        server.client().await.length(classic().length()).await.ok()
    })
    .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_soft_limit_on_descriptors_is_raised() {
    let mut command = clean_command("sh");
    command.args(["-c", "ulimit -S -n 32; exec \"$0\" serve --listen 127.0.0.1:0", BINARY]);
    let server = Server::spawn(command).await;
    let mut crowd = join_all([(); 48].map(|()| server.client())).await;
    let lengths = join_all(crowd.iter_mut().map(async |client| length(client, &classic()).await));
    assert_eq!(tokio::time::timeout(PATIENCE, lengths).await.unwrap(), [5; 48]);
}

#[tokio::test]
async fn a_watch_of_an_unknown_service_says_so_and_stays_open() {
    let server = Server::start(&LONG_DELAY).await;
    let mut health = HealthClient::new(server.channel().await);
    let unknown = HealthCheckRequest { service: "nothing".into() };
    assert_eq!(health.check(unknown.clone()).await.unwrap_err().code(), Code::NotFound);
    let mut watch = health.watch(unknown).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::ServiceUnknown);

    // Its end would have come before this later news on the same connection.
    let mut known = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    server.signal(Signal::TERM);
    while known.message().await.unwrap().unwrap().status() == ServingStatus::Serving {}
    assert!(watch.message().now_or_never().is_none());
}
