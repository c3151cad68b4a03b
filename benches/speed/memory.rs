//! What the process holds under a load that fills its memory budget.

use std::cell::Cell;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::future::join_all;
use tonic::Code;
use word_ladder::proto::{AllLaddersRequest, BatchLengthRequest, PeaksRequest, Rules};

use crate::report::{self, ROUNDS, median, time};
use crate::support::calls::Ask;
use crate::support::lists::{self, Random};
use crate::support::raw::{Raw, finish, framed};
use crate::support::server::Server;
use crate::workload::ENGLISH;

const LOAD_TIME: Duration = Duration::from_secs(20);
const CALLERS: u64 = 32;

/// Calls of every cost, whose inline lists have up to `most_words`.
fn mixed_calls(most_words: usize) -> Vec<(&'static str, Bytes)> {
    let inline = [100, 12, 3, 1].map(|part| lists::random_list(most_words / part));
    let mut calls: Vec<_> = inline.iter().map(|ask| ("Count", framed(&ask.count()))).collect();
    for ends in ["cat dog", "cold warm", "black white", "better worker", "charity clarity"] {
        let (begin, end) = ends.split_once(' ').unwrap();
        calls.push(("Solve", framed(&Ask::named(begin, end, "en").solve())));
    }
    let (cube, english, mut random) =
        (lists::hypercube(15), Ask::named("cold", "warm", "en"), Random::new(1));
    let word_scores = cube.list.iter().map(|_| random.below(1000) as f64).collect();
    let peaks = PeaksRequest {
        word_list: cube.list.clone(),
        word_scores,
        limit: Some(10),
        ..Default::default()
    };
    let short: Vec<_> = ENGLISH.lines().filter(|word| word.len() == 4).collect();
    let mut side = || Vec::from_iter((0..50_000).map(|_| short[random.below(short.len())]));
    let batch = BatchLengthRequest { with_counts: false, ..english.batch(&side(), &side()) };
    let resizing =
        Ask::named("cat", "goat", "en").with(Rules { add_or_drop: true, ..Rules::default() });
    calls.extend([
        ("AllLadders", framed(&AllLaddersRequest { packed: true, ..cube.page(0, 100_000) })),
        ("Peaks", framed(&peaks)),
        ("ReadWords", framed(&cube.read_words())),
        ("BatchLength", framed(&batch)),
        ("Length", framed(&resizing.length())),
        ("Count", framed(&english.clone().extra_steps(4).count())),
        ("Sample", framed(&english.extra_steps(6).sample(10, 1))),
    ]);
    calls.into_iter().map(|(method, request)| (method, request.into())).collect()
}

async fn call(raw: &Raw, (method, request): &(&str, Bytes)) -> (Vec<u8>, Code) {
    let (response, mut upload) = raw.open(method, &[]).await;
    upload.send_data(request.clone(), true).unwrap();
    let (answer, status) = finish(response.await.unwrap()).await;
    (answer, status.code())
}

async fn under_load(budget: &str, most_words: usize) -> String {
    let (calls, roomy) = (mixed_calls(most_words), Server::start(&[]).await);
    let raw = roomy.raw().await;
    let mut expected = Vec::new();
    for each in &calls {
        let (answer, code) = call(&raw, each).await;
        assert_eq!(code, Code::Ok, "{}", each.0);
        expected.push(answer);
    }
    drop(roomy);
    let server = Server::start(&["--max-memory-bytes", budget]).await;
    let (answered, refused) = (Cell::new(0), Cell::new(0));
    let caller = async |seed: u64| {
        let (raw, mut random) = (server.raw().await, Random::new(seed));
        loop {
            let at = random.below(calls.len());
            let (answer, code) = call(&raw, &calls[at]).await;
            if code == Code::ResourceExhausted {
                refused.set(refused.get() + 1);
                tokio::time::sleep(Duration::from_millis(20)).await;
                continue;
            }
            // A busy server cuts a batch's answers into more messages.
            let is_right = answer == expected[at] || calls[at].0 == "BatchLength";
            assert!(code == Code::Ok && is_right, "{}: {code}", calls[at].0);
            answered.set(answered.get() + 1);
        }
    };
    let _over = tokio::time::timeout(LOAD_TIME, join_all((0..CALLERS).map(caller))).await;
    let peak = server.usage().expect("this is Linux").peak_mib;
    format!("{peak} MiB at most; {} calls answered and {} refused", answered.get(), refused.get())
}

async fn never_fits() -> String {
    let server = Server::start(&["--max-memory-bytes", "64MiB"]).await;
    let request = ("Count", framed(&lists::random_list(1_000_000).count()).into());
    let (raw, mut seconds) = (server.raw().await, Vec::new());
    for _ in 0..ROUNDS {
        let started = Instant::now();
        assert_eq!(call(&raw, &request).await.1, Code::ResourceExhausted);
        seconds.push(started.elapsed().as_secs_f64());
    }
    format!("{}, {} MiB", time(median(seconds)), server.usage().map_or(0, |usage| usage.peak_mib))
}

pub async fn run() {
    report::figures();
    for (budget, most_words) in [("64MiB", 250_000), ("1GiB", 1_900_000)] {
        report::state(&format!("Mixed load under {budget}"), &under_load(budget, most_words).await);
    }
    report::state("Refusing a million inline words under 64MiB", &never_fits().await);
}
