//! The promises of GeneratePuzzles that a model cannot check: order, variety and limits.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};
use word_ladder::proto::{GeneratePuzzlesRequest, GeneratePuzzlesResponse, Rules};

use crate::bad_input::assert_invalid;
use crate::limits::assert_past_limit;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::server::Server;

fn on(dictionary: &str, letters: i32, limit: i32) -> GeneratePuzzlesRequest {
    GeneratePuzzlesRequest {
        letters,
        limit: Some(limit),
        ..Ask::named("", "", dictionary).puzzles()
    }
}

fn ends(puzzles: &[GeneratePuzzlesResponse]) -> Vec<String> {
    puzzles.iter().map(|puzzle| format!("{} {}", puzzle.begin_word, puzzle.end_word)).collect()
}

/// Daily games depend on these. If this fails, mend the code and leave the values.
#[tokio::test]
async fn a_seed_gives_the_same_puzzles_in_every_release() {
    let scored: String = lists::hypercube(7)
        .list
        .iter()
        .zip(0..)
        .map(|(word, n)| format!("{word} {}\n", n * 37 % 101))
        .collect();
    let server = Server::holding(&[("scored.txt", scored)], &[]).await;
    let daily = GeneratePuzzlesRequest {
        min_length: Some(5),
        max_length: Some(7),
        ends_dictionary: "en-common".into(),
        ..on("en", 4, 500)
    };
    let uphill = Some(Rules { uphill: true, ..Rules::default() });
    let mut given = Vec::new();
    for request in [
        GeneratePuzzlesRequest { seed: 2026, ..daily.clone() },
        GeneratePuzzlesRequest { seed: -1, skip: 50_000, unique_solution: true, ..daily.clone() },
        GeneratePuzzlesRequest { begin_word: "cold".into(), ..daily.clone() },
        GeneratePuzzlesRequest { end_word: "warm".into(), ..daily },
        GeneratePuzzlesRequest { rules: uphill, ..on("scored", 7, 500) },
    ] {
        let ends = ends(&puzzles(&mut server.client().await, request).await);
        let digest = u32::from_be_bytes(Sha256::digest(ends.join("\n"))[..4].try_into().unwrap());
        given.push(format!("{} {} {digest:08x}", ends[0], ends.len()));
    }
    assert_eq!(
        given,
        [
            "goad skis 500 36658bf4",
            "wean flaw 500 5bfd6312",
            "cold soup 500 cabab759",
            "soup warm 500 ffd6fcb6",
            "bbbaaaa babaaaa 500 5856c7dc"
        ]
    );
}

#[tokio::test]
async fn the_order_depends_on_the_words_and_not_on_how_they_came() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let word_list =
        include_str!("../../data/en-common.txt").lines().rev().map(str::to_uppercase).collect();
    let inline = puzzles(&mut client, GeneratePuzzlesRequest { word_list, ..on("", 4, 50) }).await;
    assert_eq!(inline, puzzles(&mut client, on("en-common", 4, 50)).await);
    assert_ne!(
        inline,
        puzzles(&mut client, GeneratePuzzlesRequest { seed: 1, ..on("en-common", 4, 50) }).await
    );
    let unset = GeneratePuzzlesRequest { limit: None, ..on("en-common", 4, 0) };
    assert_eq!(puzzles(&mut client, unset).await, inline[..1]);
    assert_eq!(puzzles(&mut client, on("en-common", 4, 0)).await, []);
}

#[tokio::test]
async fn ends_vary_and_come_from_the_ends_dictionary() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let common: HashSet<&str> = include_str!("../../data/en-common.txt").lines().collect();
    let request =
        GeneratePuzzlesRequest { ends_dictionary: "en-common".into(), ..on("en", 5, 365) };
    let year = puzzles(&mut client, request).await;
    let used: HashSet<&str> =
        year.iter().flat_map(|puzzle| [&*puzzle.begin_word, &*puzzle.end_word]).collect();
    assert!(used.len() == 730 && used.is_subset(&common));
    assert!(
        year.iter()
            .flat_map(|p| &p.solution.as_ref().unwrap().words)
            .any(|word| !common.contains(&**word))
    );

    // Most long ladders end at one of a few remote words, which must not crowd out the rest.
    let rare = puzzles(
        &mut client,
        GeneratePuzzlesRequest { min_length: Some(14), ..on("en-common", 4, 40) },
    )
    .await;
    let mut uses: HashMap<String, usize> = HashMap::new();
    rare.into_iter()
        .flat_map(|p| [p.begin_word, p.end_word])
        .for_each(|word| *uses.entry(word).or_default() += 1);
    assert!(uses.values().sum::<usize>() == 80 && uses.values().all(|&uses| uses <= 8), "{uses:?}");
}

#[tokio::test]
async fn the_one_rare_puzzle_is_found_and_then_the_stream_ends() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let chain = lists::chain(1500);
    let request =
        GeneratePuzzlesRequest { word_list: chain.list, min_length: Some(1500), ..on("", 2, 9) };
    assert_eq!(
        puzzles(&mut client, request).await.iter().map(|p| p.length).collect::<Vec<_>>(),
        [1500]
    );
    for letters in 1..=24 {
        let request =
            GeneratePuzzlesRequest { min_length: Some(200), ..on("en-common", letters, 1) };
        assert_eq!(puzzles(&mut client, request).await, []);
    }
    let past_all = GeneratePuzzlesRequest { skip: i32::MAX, ..on("en-common", 5, 1) };
    assert_eq!(puzzles(&mut client, past_all).await, []);
}

#[tokio::test]
async fn a_search_too_long_ends_at_the_work_limit() {
    let server = Server::start(&["--max-puzzle-steps", "2000000"]).await;
    let mut client = server.client().await;
    let hopeless =
        GeneratePuzzlesRequest { min_length: Some(26), unique_solution: true, ..on("en", 5, 1) };
    assert_past_limit(
        collect(client.generate_puzzles(hopeless).await).await,
        "--max-puzzle-steps",
        false,
    );
    // The limit is for each puzzle, not for the stream.
    assert_eq!(puzzles(&mut client, on("en", 5, 200)).await.len(), 200);
}

#[tokio::test]
async fn bad_requests_name_the_field() {
    let server = Server::start(&[]).await;
    let good = || on("en", 4, 1);
    for (request, field, reason) in [
        (on("en", 0, 1), "letters", "OUT_OF_RANGE"),
        (on("en", -4, 1), "letters", "OUT_OF_RANGE"),
        (on("en", 4, -1), "limit", "OUT_OF_RANGE"),
        (GeneratePuzzlesRequest { skip: -1, ..good() }, "skip", "OUT_OF_RANGE"),
        (GeneratePuzzlesRequest { min_length: Some(1), ..good() }, "min_length", "OUT_OF_RANGE"),
        (
            GeneratePuzzlesRequest { min_length: Some(5), max_length: Some(4), ..good() },
            "max_length",
            "OUT_OF_RANGE",
        ),
        (
            GeneratePuzzlesRequest { begin_word: "cat".into(), ..good() },
            "letters",
            "LENGTH_MISMATCH",
        ),
    ] {
        assert_invalid(server.client().await.generate_puzzles(request).await, field, reason);
    }
    let request = GeneratePuzzlesRequest { ends_dictionary: "fr".into(), ..good() };
    let status = server.client().await.generate_puzzles(request).await.unwrap_err();
    assert!(
        status.code() == tonic::Code::NotFound && status.message().starts_with("ends_dictionary: ")
    );
}
