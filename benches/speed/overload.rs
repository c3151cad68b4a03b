//! More calls than the server can hold, and short work beside long.

use std::cell::Cell;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::future::join_all;
use tonic::Code;
use word_ladder::proto::GeneratePuzzlesRequest;

use crate::report::{median, time};
use crate::support::calls::{Ask, count, length};
use crate::support::lists;
use crate::support::raw::{finish, framed};
use crate::support::server::Server;
use crate::workload::ENGLISH;

const CROWD_TIME: Duration = Duration::from_secs(20);

fn english(letters: usize) -> Vec<String> {
    ENGLISH.lines().filter(|word| word.len() == letters).map(Into::into).collect()
}

/// Each caller asks again the moment that it has an answer or a refusal.
async fn crowd(connections: usize, callers: usize) -> f64 {
    let server = Server::start(&[]).await;
    let ask = Ask { list: english(7)[..12_400].to_vec(), ..Ask::new("charity", "clarity", &[]) };
    let request = Bytes::from(framed(&ask.count()));
    let connections = join_all((0..connections).map(|_| server.raw())).await;
    let (answered, refused) = (Cell::new(0), Cell::new(0));
    let caller = async |number: usize| loop {
        let (response, mut upload) =
            connections[number % connections.len()].open("Count", &[]).await;
        upload.send_data(request.clone(), true).unwrap();
        let tally = match finish(response.await.unwrap()).await.1.code() {
            Code::Ok => &answered,
            Code::ResourceExhausted => &refused,
            other => panic!("{other}"),
        };
        tally.set(tally.get() + 1);
    };
    let callers = join_all((0..callers).map(caller));
    let _over = tokio::time::timeout(CROWD_TIME, callers).await;
    let usage = server.usage().expect("this is Linux");
    let rate = f64::from(answered.get()) / usage.cpu.as_secs_f64();
    print!(
        " {} | {} | {} | {} MiB | {rate:.0} |",
        connections.len(),
        answered.get(),
        refused.get(),
        usage.peak_mib
    );
    rate
}

async fn seconds(mut call: impl AsyncFnMut(), times: usize) -> f64 {
    let mut samples = Vec::new();
    for _ in 0..times {
        let started = Instant::now();
        call().await;
        samples.push(started.elapsed().as_secs_f64());
    }
    median(samples)
}

async fn beside_long_searches() {
    let (server, cube) =
        (Server::start(&["--max-puzzle-steps", "99999999999"]).await, lists::hypercube(12));
    let mut client = server.client().await;
    let small =
        Ask { list: [english(7), english(8)].concat(), ..Ask::new("charity", "clarity", &[]) };
    let (medium, large) = (lists::hypercube(15), lists::hypercube(18));
    let mut probe = async || {
        [
            seconds(async || assert_eq!(length(&mut client, &small).await, 2), 41).await,
            seconds(async || assert_eq!(count(&mut client, &medium).await, "1307674368000"), 15)
                .await,
            seconds(async || assert_eq!(count(&mut client, &large).await, "6402373705728000"), 3)
                .await,
        ]
    };
    let idle = probe().await;
    let hopeless = GeneratePuzzlesRequest {
        letters: 15,
        min_length: Some(17),
        word_list: lists::hypercube(15).list,
        ..Default::default()
    };
    let (raw, hopeless) = (server.raw().await, framed(&hopeless));
    let _searches =
        join_all([(); 16].map(|()| raw.send("GeneratePuzzles", &[], hopeless.clone()))).await;
    tokio::time::sleep(Duration::from_secs(10)).await;
    let busy = probe().await;
    assert_eq!(
        (server.open_streams(), count(&mut server.client().await, &cube).await),
        (16, "479001600".into())
    );
    println!("\n| Inline call | Idle | Beside 16 endless searches |\n| --- | --- | --- |");
    for ((work, idle), busy) in
        ["`Length`", "`Count` of 15!", "`Count` of 18!"].into_iter().zip(idle).zip(busy)
    {
        println!("| {work} | {} | {} ({:.1}x) |", time(idle), time(busy), busy / idle);
    }
}

pub async fn run() {
    println!(
        "\n| In flight | Connections | Answered | Refused | Peak | Answers for each CPU second | Of the best |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut best = 0f64;
    for (connections, callers) in [(4, 16), (10, 10_000), (500, 20_000)] {
        print!("| {callers} |");
        let rate = crowd(connections, callers).await;
        best = best.max(rate);
        println!(" {:.2} |", rate / best);
    }
    beside_long_searches().await;
}
