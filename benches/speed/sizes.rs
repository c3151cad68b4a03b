//! Time and memory on large and awkward inputs, each on a fresh server.

use std::path::Path;
use std::time::Instant;

use word_ladder::proto::GeneratePuzzlesRequest;

use crate::report::{self, ROUNDS, median, state, time};
use crate::support::calls::{self, Ask, count, length};
use crate::support::lists::{self, han};
use crate::support::raw::framed;
use crate::support::server::{BINARY, Server, clean_command, folder, path};

struct Cost {
    seconds: f64,
    peak_mib: u64,
}

impl Cost {
    fn of(server: &Server, started: Instant) -> Self {
        let seconds = started.elapsed().as_secs_f64();
        Self { seconds, peak_mib: server.usage().map_or(0, |usage| usage.peak_mib) }
    }

    fn show(&self) -> String {
        format!("{}, {} MiB", time(self.seconds), self.peak_mib)
    }
}

async fn cost_of_count(ask: &Ask) -> (Cost, String) {
    let server = Server::start(&[]).await;
    let (mut client, request) = (server.client().await, ask.count());
    let started = Instant::now();
    let answer = client.count(request).await.unwrap().into_inner();
    (Cost::of(&server, started), answer.count)
}

fn state_growth(work: &str, [small, large]: [Cost; 2]) {
    let growth = large.seconds / small.seconds;
    let measured = format!("{}; {}: {growth:.1}x the time", small.show(), large.show());
    state(work, &measured);
}

pub async fn run(large_words: Option<&Path>) {
    report::figures();
    for dictionary in ["en", "en-game"] {
        let mut starts = Vec::new();
        for _ in 0..ROUNDS {
            let started = Instant::now();
            let server = Server::start(&[]).await;
            assert_eq!(
                length(&mut server.client().await, &Ask::named("cold", "warm", dictionary)).await,
                5
            );
            starts.push(started.elapsed().as_secs_f64());
        }
        state(&format!("Start to the first answer on `{dictionary}`"), &time(median(starts)));
    }

    for (work, ask, expected) in [
        ("Count of 12! ladders", lists::hypercube(12), "479001600".into()),
        (
            "Count of 2^200 ladders",
            lists::diamonds(200),
            word_ladder::BigUint::from(2u8).pow(200).to_string(),
        ),
        ("Count over 25 million parent links", lists::wide(5000), "25000000".into()),
        (
            "Count on 20,000 one-letter words",
            Ask::over((0..20_000).map(|n| han(n).into()).collect()),
            "1".into(),
        ),
        ("Count on 5,000 sequences of 700 letters", lists::mutations(5000, 700), "1".into()),
        ("Count on one ladder of 100,000 words", lists::chain(100_000), "1".into()),
    ] {
        let (cost, count) = cost_of_count(&ask).await;
        assert_eq!(count, expected);
        state(work, &cost.show());
    }

    streams_and_puzzles().await;
    stalled_streams().await;
    if let Some(file) = large_words {
        loading(&std::fs::read_to_string(file).unwrap()).await;
    }
}

async fn streams_and_puzzles() {
    let server = Server::start(&["--distance-index-bytes", "0"]).await;
    let (mut client, cube) = (server.client().await, lists::hypercube(12));
    assert_eq!(count(&mut client, &cube).await, "479001600");
    let started = Instant::now();
    client.all_ladders(cube.all()).await.unwrap().into_inner().message().await.unwrap().unwrap();
    let first = started.elapsed().as_secs_f64();
    state("The first of 12! ladders", &time(first));

    let mut timed = async |request: GeneratePuzzlesRequest, expected: usize| {
        let started = Instant::now();
        let request = GeneratePuzzlesRequest {
            dictionary: if request.dictionary.is_empty() {
                "en-common"
            } else {
                &request.dictionary
            }
            .into(),
            limit: Some(1000),
            ..request
        };
        assert_eq!(calls::puzzles(&mut client, request).await.len(), expected);
        started.elapsed().as_secs_f64()
    };
    let seven = GeneratePuzzlesRequest {
        letters: 5,
        min_length: Some(7),
        max_length: Some(7),
        ..Default::default()
    };
    let seconds = timed(seven, 1000).await;
    state("1,000 puzzles of 5 letters and length 7 on `en-common`", &time(seconds));
    let familiar = GeneratePuzzlesRequest {
        dictionary: "en-game".into(),
        ends_dictionary: "en-game-ends".into(),
        letters: 4,
        min_length: Some(5),
        min_solution_score: Some(3.0),
        ..Default::default()
    };
    state("1,000 familiar puzzles of 4 letters on `en-game`", &time(timed(familiar, 1000).await));
    let hopeless = GeneratePuzzlesRequest {
        dictionary: "en".into(),
        letters: 5,
        min_length: Some(60),
        ..Default::default()
    };
    state(
        "Finding that `en` has no puzzle of 5 letters and length 60",
        &time(timed(hopeless, 0).await),
    );
    let files = folder::<&str>(&[]);
    let mut calendar = clean_command(BINARY);
    calendar.args(["calendar", &path(&files, "year.jsonl")]);
    state(
        "A year's calendar",
        &time(report::seconds_for(|| assert!(calendar.output().unwrap().status.success()))),
    );
    let mut slowest = 0f64;
    for letters in 1..=24 {
        let past_all = GeneratePuzzlesRequest { letters, skip: i32::MAX, ..Default::default() };
        slowest = slowest.max(timed(past_all, 0).await);
    }
    state("Skipping every puzzle of `en-common`, at its slowest word length", &time(slowest));
}

async fn stalled_streams() {
    const STREAMS: u64 = 1000;
    let cube = lists::hypercube(10);
    let server = Server::holding(&[("cube.txt", cube.list.join("\n"))], &[]).await;
    let (raw, before) = (server.raw().await, server.usage());
    let request = framed(&cube.by_name("cube").page(0, i64::MAX));
    let mut stalled = Vec::new();
    for _ in 0..STREAMS {
        stalled.push(raw.send("AllLadders", &[], request.clone()).await.await.unwrap());
    }
    assert_eq!(server.open_streams(), STREAMS);
    if let (Some(before), Some(after)) = (before, server.usage()) {
        let each = (after.peak_mib - before.resident_mib) * 1024 / STREAMS;
        let measured = format!("{each} KiB each, {} threads in all", after.threads);
        state("1,000 stalled streams of 10! ladders", &measured);
    }
}

async fn loading(text: &str) {
    let load = async |step: usize| {
        let lines: Vec<&str> = text.lines().step_by(step).collect();
        let files = folder(&[("large.txt", lines.join("\n"))]);
        let started = Instant::now();
        let server = Server::start(&["--dictionaries", &path(&files, "")]).await;
        Cost::of(&server, started)
    };
    let (tenth, whole) = (load(10).await, load(1).await);
    let work = format!("Start with a file of {} lines", text.lines().count());
    state(&work, &whole.show());
    state_growth("Start with a tenth of it, and with all", [tenth, whole]);
}
