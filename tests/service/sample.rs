//! `Sample` where it draws random walks. Small answers are checked with the other calls' models.

use std::collections::HashMap;

use tonic::Code;
use tonic_types::StatusExt;
use word_ladder::proto::*;
use word_ladder::{Dictionary, Solver};

use crate::bad_input::assert_invalid;
use crate::cli::run_line;
use crate::long_ladders::assert_are_ladders;
use crate::support::calls::*;
use crate::support::lists::han;
use crate::support::server::Server;

fn words(sample: &SampleResponse) -> Vec<Vec<String>> {
    sample.ladders.iter().map(|ladder| ladder.words.clone()).collect()
}

/// Sorts the draws into equal parts of the full listing, by their places in it.
#[test]
fn draws_are_spread_evenly_over_the_full_listing() {
    const PARTS: usize = 200;
    let english = Dictionary::built_in("en").unwrap();
    for (no_shortcuts, extra) in [(false, 6), (true, 7)] {
        let solver = Solver::new(&english).no_shortcuts(no_shortcuts);
        let shape = word_ladder::Shape::ExtraSteps(extra);
        let sample = solver.sample("cold", "warm", shape, 10_000, 1).unwrap().found().unwrap();
        assert_are_ladders(&sample.ladders, 5 + extra as usize, no_shortcuts);

        let mut blocks =
            solver.list("cold", "warm", shape, &[]).unwrap().found().unwrap().into_blocks();
        let numbers: HashMap<String, u32> = blocks.words().map(Into::into).zip(0..).collect();
        let number =
            |ladder: &Vec<String>| ladder.iter().map(|word| numbers[word]).collect::<Vec<_>>();
        let mut drawn = sample.ladders.clone();
        crate::support::reference::sort_ladders(&mut drawn);
        let mut drawn = drawn.iter().map(number).peekable();
        let (mut places, mut count) = (Vec::new(), 0);
        while let Some(block) = blocks.advance() {
            for ladder in block.chunks(sample.length) {
                places.extend(
                    drawn.next_if(|next| next[1] == ladder[1] && next == ladder).map(|_| count),
                );
                count += 1;
            }
        }
        let mut parts = [0.0f64; PARTS];
        places.iter().for_each(|place| parts[place * PARTS / count] += 1.0);
        let chi_squared: f64 = parts.iter().map(|draws| (draws - 50.0).powi(2) / 50.0).sum();
        // With 199 degrees of freedom, an even sample is outside these once in 500 times.
        assert!(places.len() == 10_000 && (143.0..267.0).contains(&chi_squared), "{chi_squared}");
        let (estimate, error) = (sample.estimated_count, sample.standard_error);
        assert!(error > 0.0 && error <= estimate / 100.0, "{estimate} {error}");
        assert!((estimate - count as f64).abs() < 3.5 * error, "{estimate} {count}");
    }
}

#[tokio::test]
async fn one_request_has_one_answer_on_every_server() {
    let (server, small) =
        (Server::start(&[]).await, Server::start(&["--max-memory-bytes", "128MiB"]).await);
    let (mut client, ask) = (server.client().await, Ask::named("cold", "warm", "en").of_length(30));
    let sample = client.sample(ask.sample(50, -3)).await.unwrap().into_inner();
    assert_are_ladders(&words(&sample), 30, false);
    assert!(sample.ladders.len() == 50 && sample.length == Some(30));
    assert!(sample.dictionary.starts_with("en@") && sample.outcome() == Outcome::Found);
    assert_eq!(small.client().await.sample(ask.sample(50, -3)).await.unwrap().into_inner(), sample);
    let ran = run_line("sample cold warm --length 30 --limit 50 --seed -3", "");
    assert!(ran.stdout.lines().eq(words(&sample).iter().map(|ladder| ladder.join(" "))));
    assert_eq!(ran.stderr, format!("drawn from about {:.2e}\n", sample.estimated_count()));

    let other = client.sample(ask.sample_one()).await.unwrap().into_inner();
    assert!(other.ladders.len() == 1 && !sample.ladders.contains(&other.ladders[0]));
    assert!((other.estimated_count() / sample.estimated_count() - 1.0).abs() < 0.06);
}

#[tokio::test]
async fn a_large_group_is_sampled_as_a_group() {
    let server = Server::start(&["--max-memory-bytes", "32MiB"]).await;
    let ask = Ask::over((0..2002).map(|n| han(n).into()).collect()).of_length(12);
    let sample = server.client().await.sample(ask.sample(20, 0)).await.unwrap().into_inner();
    assert_are_ladders(&words(&sample), 12, false);
    let exact: f64 = (1991..=2000).map(f64::from).product();
    assert!((sample.estimated_count() / exact - 1.0).abs() < 0.01 && sample.standard_error() > 0.0);
}

#[tokio::test]
async fn what_cannot_be_drawn_evenly_is_refused_and_so_is_a_bad_limit() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, || Ask::named("cold", "warm", "en"));
    let refusal =
        client.sample(ask().of_length(150).no_shortcuts(true).sample(1, 0)).await.unwrap_err();
    assert_eq!(refusal.code(), Code::ResourceExhausted);
    assert_eq!(refusal.get_details_error_info().unwrap().reason, "TOO_RARE_TO_SAMPLE");
    assert!(refusal.message().contains("too few random walks"), "{refusal:?}");
    for limit in [-1, 10_001] {
        assert_invalid(client.sample(ask().sample(limit, 0)).await, "limit", "OUT_OF_RANGE");
    }
}
