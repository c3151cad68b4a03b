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
const CROWD_ROUNDS: usize = 5;
/// Connections, and callers.
const CROWDS: [(usize, usize); 3] = [(4, 16), (10, 10_000), (500, 20_000)];

fn english(letters: usize) -> Vec<String> {
    ENGLISH.lines().filter(|word| word.len() == letters).map(Into::into).collect()
}

/// Each caller asks again the moment that it has an answer or a refusal. Gives the answers, the
/// refusals, the peak MiB and the answers for each CPU second.
async fn crowd(connections: usize, callers: usize) -> [f64; 4] {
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
    let [answered, refused] = [answered, refused].map(|tally| f64::from(tally.get()));
    [answered, refused, usage.peak_mib as f64, answered / usage.cpu.as_secs_f64()]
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
    // The crowds take turns, so that drift hits all alike.
    let mut rounds = CROWDS.map(|_| Vec::new());
    for _ in 0..CROWD_ROUNDS {
        for ((connections, callers), rounds) in CROWDS.into_iter().zip(&mut rounds) {
            rounds.push(crowd(connections, callers).await);
        }
    }
    let medians = rounds.map(|rounds| {
        [0, 1, 2, 3].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()))
    });
    let best = medians.iter().map(|[.., rate]| *rate).fold(0.0, f64::max);
    for ((connections, callers), [answered, refused, peak, rate]) in CROWDS.into_iter().zip(medians)
    {
        let share = rate / best;
        println!(
            "| {callers} | {connections} | {answered} | {refused} | {peak} MiB | {rate:.0} | {share:.2} |"
        );
    }
    beside_long_searches().await;
}
