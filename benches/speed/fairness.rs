//! How long small calls take beside greedy clients.

use std::time::{Duration, Instant};

use bytes::Bytes;
use prost::Message;
use tokio_util::sync::CancellationToken;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;
use word_ladder::proto::AllLaddersRequest;

use crate::report::time;
use crate::streams::UndecodedClient;
use crate::support::calls::{Ask, length};
use crate::support::lists::{self, Random};
use crate::support::server::Server;

const PROBE_TIME: Duration = Duration::from_secs(4);
/// An idle machine sleeps in a pause and is slow to wake, so calls are timed both ways.
const PAUSES: [(&str, Duration); 2] =
    [("back to back", Duration::ZERO), ("1 ms apart", Duration::from_millis(1))];

/// For each of `PAUSES`, the median and 99th percentile of Length and of health.
type Latencies = [[(f64, f64); 2]; 2];

async fn probe(server: &Server) -> Latencies {
    let (mut client, mut health) =
        (server.client().await, HealthClient::new(server.channel().await));
    let ask = Ask::new("hit", "cog", &["hot", "dot", "dog", "lot", "log", "cog"]);
    let mut latencies = Latencies::default();
    for ((_, pause), latencies) in PAUSES.into_iter().zip(&mut latencies) {
        let mut samples = [Vec::new(), Vec::new()];
        let began = Instant::now();
        for turn in (0..2).cycle().take_while(|_| began.elapsed() < PROBE_TIME) {
            if !pause.is_zero() {
                tokio::time::sleep(pause).await;
            }
            let started = Instant::now();
            match turn {
                0 => assert_eq!(length(&mut client, &ask).await, 5),
                _ => drop(health.check(HealthCheckRequest::default()).await.unwrap()),
            }
            samples[turn].push(started.elapsed().as_secs_f64());
        }
        *latencies = samples.map(|mut samples| {
            samples.sort_by(f64::total_cmp);
            (samples[samples.len() / 2], samples[samples.len() * 99 / 100])
        });
    }
    latencies
}

/// Probes while `clients` copies of `greedy` run on another thread, each on its own connection.
async fn beside(
    server: &Server,
    clients: usize,
    greedy: impl AsyncFn(UndecodedClient) + Send + 'static,
) -> Latencies {
    let (url, stop) = (server.url(), CancellationToken::new());
    let stopped = stop.clone();
    let load = std::thread::spawn(move || {
        let one = async |_| greedy(UndecodedClient::connect(url.clone()).await.unwrap()).await;
        crate::block_on(
            stopped.run_until_cancelled(futures_util::future::join_all((0..clients).map(one))),
        );
    });
    tokio::time::sleep(Duration::from_millis(500)).await;
    let latencies = probe(server).await;
    stop.cancel();
    load.join().unwrap();
    latencies
}

pub async fn run() {
    let server = Server::start(&[]).await;
    let idle = probe(&server).await;
    println!("\n| Beside | Calls | Length: median, p99 | Health: median, p99 |");
    println!("| --- | --- | --- | --- |");
    let print = |load: &str, loaded: Latencies| {
        for (((pace, _), idle), loaded) in PAUSES.into_iter().zip(idle).zip(loaded) {
            let ratios = [0, 1].map(|call| loaded[call].0 / idle[call].0);
            let [length, health] = [0, 1].map(|call| {
                format!("{} ({:.1}x), {}", time(loaded[call].0), ratios[call], time(loaded[call].1))
            });
            println!("| {load} | {pace} | {length} | {health} |");
        }
    };
    print("nothing", idle);

    for batch_size in [1, 1000] {
        let request = AllLaddersRequest { batch_size, ..lists::endless().all() }.encode_to_vec();
        let read = async move |mut client: UndecodedClient| {
            let mut stream =
                client.all_ladders(Bytes::from(request.clone())).await.unwrap().into_inner();
            while stream.message().await.unwrap().is_some() {}
        };
        print(
            &format!("4 endless streams, batch size {batch_size}"),
            beside(&server, 4, read).await,
        );
    }

    // 2,000,000 entries in 32,000,000 bytes: at both limits.
    let mut random = Random::new(5);
    let largest = Ask::over((0..2_000_000).map(|_| random.word(14, 3)).collect());
    let request = Bytes::from(largest.length().encode_to_vec());
    let send = async move |mut client: UndecodedClient| loop {
        client.length(request.clone()).await.unwrap();
    };
    print("one client sending the largest lists", beside(&server, 1, send).await);
}
