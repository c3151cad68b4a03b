//! `Count` on huge inline lists, each time on a fresh server.

use std::time::Instant;

use prost::Message;
use word_ladder::proto::CountResponse;

use crate::report::{self, ROUNDS, compare, median, state};
use crate::streams::UndecodedClient;
use crate::support::lists;
use crate::support::server::{BINARY, Server, serve_with};

/// The seconds, the server's peak memory, and the answer.
async fn count(binary: &str, request: &bytes::Bytes) -> (f64, u64, String) {
    let server = Server::spawn(serve_with(binary, &[])).await;
    let (mut client, started) = (UndecodedClient::new(server.channel().await), Instant::now());
    let answer = client.count(request.clone()).await.unwrap().into_inner();
    let seconds = started.elapsed().as_secs_f64();
    let peak = server.usage().map_or(0, |usage| usage.peak_mib);
    (seconds, peak, CountResponse::decode(answer).unwrap().count)
}

pub async fn run(baseline: Option<&str>) {
    let [tenth, random, cube] =
        [lists::random_list(170_000), lists::random_list(1_700_000), lists::hypercube(20)]
            .map(|ask| bytes::Bytes::from(ask.count().encode_to_vec()));
    let mut contestants = vec![(BINARY, &tenth), (BINARY, &random), (BINARY, &cube)];
    contestants.extend(baseline.iter().flat_map(|&binary| [(binary, &random), (binary, &cube)]));
    let mut rounds = vec![Vec::new(); contestants.len()];
    for _ in 0..ROUNDS {
        for ((binary, request), rounds) in contestants.iter().zip(&mut rounds) {
            rounds.push(count(binary, request).await);
        }
    }
    let seconds = |at: usize| median(rounds[at].iter().map(|round| round.0).collect());
    let peak = |at: usize| rounds[at].iter().map(|round| round.1).max().unwrap();
    let works =
        [(1, "`Count` on 1,700,000 inline words"), (2, "`Count` of the 20-letter cube, inline")];
    assert_eq!(rounds[2][0].2, "2432902008176640000");
    report::comparisons();
    compare(works[0].1, seconds(1), "ten times that on a tenth of them", 10.0 * seconds(0));
    for (at, work) in works.into_iter().filter(|_| baseline.is_some()) {
        assert_eq!(rounds[at][0].2, rounds[at + 2][0].2);
        compare(work, seconds(at), "the baseline", seconds(at + 2));
    }
    report::figures();
    for (at, work) in works {
        let theirs = baseline.map(|_| format!("; the baseline {} MiB", peak(at + 2)));
        state(
            &format!("{work}: peak memory"),
            &format!("{} MiB{}", peak(at), theirs.unwrap_or_default()),
        );
    }
}
