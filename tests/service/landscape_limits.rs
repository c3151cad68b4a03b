//! What `Peaks`, `Climb` and `min_gain` refuse, and the memory that they take.

use tonic::Code;
use word_ladder::proto::climb_request::Choice;
use word_ladder::proto::{ClimbRequest, PeaksRequest, Rules};

use crate::bad_input::assert_invalid;
use crate::landscape_model::{climb_request, peaks_request};
use crate::landscapes::{assert_near, climb, peaks, scored};
use crate::support::calls::{Ask, collect, read_out};
use crate::support::lists::han;
use crate::support::server::{Server, eventually};

const GROUP: usize = 20_000;

/// A server with one group of 20,000 words, which has 200 million uphill moves.
async fn serve_one_group(flags: &[&str]) -> (Server, Ask) {
    let table: String = (0..GROUP).map(|n| format!("{},{n}\n", han(n))).collect();
    let server = Server::holding(&[("group.csv", format!("word,score\n{table}"))], flags).await;
    (server, Ask::named(&han(0).to_string(), "", "group"))
}

#[tokio::test]
async fn one_group_of_20_000_words_is_climbed_in_a_few_mebibytes() {
    let (server, ask) = serve_one_group(&["--max-memory-bytes", "6MiB"]).await;
    let mut client = server.client().await;
    client
        .neighbors(Ask { begin: han(GROUP - 1).into(), ..ask.clone() }.neighbors())
        .await
        .unwrap();
    let before = server.usage().map_or(0, |usage| usage.peak_mib);

    let found = peaks(&mut client, peaks_request(&ask)).await.unwrap();
    assert_eq!((found.len(), found[0].basin), (1, Some(GROUP as i64)));
    // With equal steps, a word is reached if it is the first to be picked of it and those above it.
    let (ladders, visits) =
        climb(&mut client, climb_request(&ask, Choice::Equal, 10)).await.unwrap();
    assert_eq!((ladders.len(), visits.len()), (10, GROUP));
    for visit in visits.iter().filter(|visit| visit.score() > 0.0) {
        assert_near(visit.chance(), 1.0 / (GROUP as f64 - visit.score()));
    }
    let (ladders, visits) =
        climb(&mut client, climb_request(&ask, Choice::ByGain, 10)).await.unwrap();
    assert_eq!(ladders[0].0, [0, GROUP - 1].map(|n| han(n).to_string()));
    assert_near(ladders[0].1, 2.0 / GROUP as f64);
    assert_near(visits.iter().find(|visit| visit.stops).unwrap().chance(), 1.0);
    let (ladders, visits) =
        climb(&mut client, climb_request(&ask, Choice::Greedy, 10)).await.unwrap();
    assert_eq!((ladders.len(), visits.len()), (1, 2));
    // The allocator keeps some of what was freed, for each thread.
    server.assert_peak_below(before + 24);
}

#[tokio::test]
async fn endless_ladders_end_at_the_budget_or_the_deadline_or_when_the_caller_leaves() {
    let (server, ask) = serve_one_group(&["--max-memory-bytes", "8MiB"]).await;
    let endless = climb_request(&ask, Choice::ByGain, i32::MAX);
    let stream = server.client().await.climb(endless.clone()).await.unwrap().into_inner();
    let (messages, end) = read_out(stream).await;
    assert!(messages.iter().map(|message| message.ladders.len()).sum::<usize>() > 1000);
    assert_eq!(end.unwrap_err().code(), Code::ResourceExhausted);
    server.idle().await;

    let (server, _) = serve_one_group(&[]).await;
    let request = crate::support::raw::framed(&endless);
    let status = server.raw().await.status("Climb", &[("grpc-timeout", "200m")], request).await;
    assert_eq!(status.code(), Code::DeadlineExceeded);
    server.idle().await;
    let unread = server.client().await.climb(endless).await.unwrap();
    eventually("the stream holds memory", || server.reserved_bytes() > 0).await;
    drop(unread);
    server.idle().await;
}

#[tokio::test]
async fn a_bad_question_is_refused_with_its_field() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let table = scored(&[("aa", 1.0), ("ab", 2.0), ("ba", f64::NAN), ("bb", 3.0)]);
    let gaining = |min_gain| table.clone().with(Rules { min_gain, ..Rules::default() });
    let walk = |ask: &Ask| climb_request(ask, Choice::ByGain, 1);
    for (ask, field, reason) in [
        (Ask { scores: vec![], ..table.clone() }, "word_scores", "NO_SCORES"),
        (Ask::named("", "", "en"), "dictionary", "NO_SCORES"),
        (Ask::default(), "word_list", "NO_WORDS"),
        (gaining(-0.1), "rules.min_gain", "OUT_OF_RANGE"),
        (gaining(f64::NAN), "rules.min_gain", "OUT_OF_RANGE"),
        (gaining(f64::INFINITY), "rules.min_gain", "OUT_OF_RANGE"),
    ] {
        assert_invalid(peaks(&mut client, peaks_request(&ask)).await, field, reason);
        assert_invalid(climb(&mut client, walk(&ask)).await, field, reason);
    }
    let between = |begin: &str, end: &str| {
        walk(&Ask { begin: begin.into(), end: end.into(), ..table.clone() })
    };
    for (request, field, reason) in [
        (between("ba", ""), "begin_word", "NO_SCORES"),
        (between("zz", ""), "begin_word", "NO_SCORES"),
        (between("a a", ""), "begin_word", "NOT_A_WORD"),
        (between("aa", "ba"), "end_word", "NO_SCORES"),
        (between("aa", "zz"), "end_word", "END_NOT_LISTED"),
        (between("", "zzz"), "end_word", "END_NOT_LISTED"),
        (between("aa", "zzz"), "end_word", "LENGTH_MISMATCH"),
        (ClimbRequest { choice: 4, ..walk(&table) }, "choice", "OUT_OF_RANGE"),
        (ClimbRequest { max_ladders: -1, ..walk(&table) }, "max_ladders", "OUT_OF_RANGE"),
        (ClimbRequest { max_words: Some(-1), ..walk(&table) }, "max_words", "OUT_OF_RANGE"),
    ] {
        assert_invalid(climb(&mut client, request).await, field, reason);
    }
    let negative = PeaksRequest { limit: Some(-1), ..peaks_request(&table) };
    assert_invalid(peaks(&mut client, negative).await, "limit", "OUT_OF_RANGE");

    // The other calls take a least gain only with `uphill`.
    for (min_gain, uphill) in [(0.5, false), (-0.5, true), (f64::NAN, true)] {
        let ask = Ask::named("cold", "warm", "en-game");
        let ask = ask.with(Rules { min_gain, uphill, ..Rules::default() });
        let (field, reason) = ("rules.min_gain", "OUT_OF_RANGE");
        assert_invalid(client.length(ask.length()).await, field, reason);
        let batch = client.batch_length(ask.batch(&["cold"], &["warm"])).await;
        assert_invalid(collect(batch).await, field, reason);
    }

    // Rules that leave no word are no fault.
    let empty = table.with(Rules { min_score: Some(9.0), ..Rules::default() });
    assert_eq!(peaks(&mut client, peaks_request(&empty)).await.unwrap(), []);
    assert_eq!(climb(&mut client, walk(&empty)).await.unwrap(), (vec![], vec![]));
}
