//! Ladders that are far too many to count: listing them, resuming, and refusing a count at once.

use std::collections::HashSet;

use tonic::Code;
use tonic_types::StatusExt;
use word_ladder::proto::*;
use word_ladder::{CancelToken, Dictionary, QuestionErrorKind, Solver};

use crate::bad_input::assert_invalid;
use crate::cli::{run, run_line};
use crate::limits::assert_past_limit;
use crate::support::calls::*;
use crate::support::lists::{self, han};
use crate::support::reference::sort_ladders;
use crate::support::server::Server;

fn cold_warm() -> Ask {
    Ask::named("cold", "warm", "en")
}

/// A search of many years. It asks for a snake through the 12-cube that is longer than any can be,
/// though the cube has words enough. If it `has_one`, a chain outside the cube gives a first ladder.
pub fn hopeless_walk(has_one: bool) -> Ask {
    const LENGTH: usize = 2101;
    let mut ask = lists::hypercube(12);
    // The chain leaves the end word by a letter that sorts before the cube's, and goes on to new
    // letters. Its last eleven steps then put the begin word's letters in, one at a time.
    let mut word: Vec<char> = ask.end.chars().collect();
    for step in (0..LENGTH - 2).filter(|_| has_one) {
        word[step % 12] = match step {
            0 => '!',
            _ if step + 13 < LENGTH => han(step),
            _ => 'a',
        };
        ask.list.push(word.iter().collect());
    }
    ask.of_length(LENGTH as i32).no_shortcuts(true)
}

/// Checks that these are different ladders of `length` words that change one letter at a time.
pub fn assert_are_ladders(ladders: &[Vec<String>], length: usize, no_shortcuts: bool) {
    let is_move = |a: &str, b: &str| a.chars().zip(b.chars()).filter(|(a, b)| a != b).count() == 1;
    assert_eq!(ladders.iter().collect::<HashSet<_>>().len(), ladders.len());
    for ladder in ladders {
        assert_eq!((ladder.len(), ladder.iter().collect::<HashSet<_>>().len()), (length, length));
        for (at, word) in ladder.iter().enumerate().skip(1) {
            assert!(is_move(&ladder[at - 1], word), "{ladder:?}");
            assert!(!no_shortcuts || !ladder[..at - 1].iter().any(|from| is_move(from, word)));
        }
    }
}

#[tokio::test]
async fn any_length_is_listed_in_order_in_little_memory_and_paged_with_after() {
    let server = Server::start(&["--max-memory-bytes", "16MiB"]).await;
    let mut client = server.client().await;
    let mut rungs = vec![""; 198];
    (rungs[20], rungs[100], rungs[170]) = ("?i??", "bake", "s???");
    for (ask, length, no_shortcuts) in [
        (cold_warm().of_length(60), 60, false),
        (cold_warm().of_length(1000), 1000, false),
        (cold_warm().of_length(120).no_shortcuts(true), 120, true),
        (cold_warm().rungs(&rungs), 200, false),
        (lists::hypercube(10).of_length(801), 801, false),
    ] {
        let first = ladders(&mut client, ask.page(0, 300)).await;
        assert_are_ladders(&first, length, no_shortcuts);
        let mut sorted = first.clone();
        sort_ladders(&mut sorted);
        assert!(first.len() == 300 && first == sorted);
        assert!(first.iter().all(|ladder| length != 200 || ladder[101] == "bake"));
        let packed = AllLaddersRequest { packed: true, ..ask.after(&first[99], 200) };
        assert!(ladders(&mut client, packed).await == first[100..]);
        assert!(ladders(&mut client, ask.page(250, 50)).await == first[250..]);
    }
    let mixed = Rules { add_or_drop: true, rearrange: true, ..Rules::default() };
    let roomy = Server::start(&[]).await;
    let ask = Ask::named("cat", "mouse", "en-common").with(mixed).of_length(200);
    for ladder in ladders(&mut roomy.client().await, ask.page(0, 3)).await {
        let verdict = roomy.client().await.check_ladder(ask.check(&ladder)).await.unwrap();
        assert!(verdict.get_ref().faults.is_empty() && ladder.len() == 200);
    }
    server.idle().await;
}

#[tokio::test]
async fn a_shape_that_no_search_could_rule_out_by_trying_has_no_ladder() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    // All routes in a cube have one parity. A chain of diamonds has words to spare, but no detour.
    for none in [lists::hypercube(10).of_length(200), lists::diamonds(70).extra_steps(2)] {
        let stream = client.all_ladders(none.all()).await.unwrap();
        let outcome = header(&stream, "wordladder-outcome");
        assert_eq!(outcome.as_deref(), Some("OUTCOME_NONE_OF_THAT_SHAPE"));
        assert_eq!(count(&mut client, &none).await, "0");
    }
    // The neighbours of "quiz" are neighbours of each other, and so a shortcut.
    let mut rungs = vec![""; 58];
    rungs[20] = "quiz";
    let through_quiz = cold_warm().rungs(&rungs);
    assert_eq!(ladders(&mut client, through_quiz.page(0, 1)).await.len(), 1);
    assert!(ladders(&mut client, through_quiz.no_shortcuts(true).all()).await.is_empty());
}

#[tokio::test]
async fn a_ladder_is_not_held_back_by_a_search_for_the_next() {
    let server = Server::start(&[]).await;
    for packed in [false, true] {
        let request = AllLaddersRequest { packed, ..hopeless_walk(true).page(0, 2) };
        let mut stream = server.client().await.all_ladders(request).await.unwrap().into_inner();
        assert_are_ladders(&ladders_of(vec![stream.message().await.unwrap().unwrap()]), 2101, true);
        drop(stream);
        server.idle().await;
    }
}

#[test]
fn a_token_stops_a_search_that_finds_no_ladder() {
    let (ask, token) = (hopeless_walk(true), CancelToken::default());
    let (words, shape) = (Dictionary::new(&ask.list), word_ladder::Shape::Length(2101));
    let listing = Solver::new(&words).no_shortcuts(true).list(&ask.begin, &ask.end, shape, &[]);
    let mut listing = listing.unwrap().found().unwrap();
    assert!(listing.try_advance(&token).unwrap().is_some());
    std::thread::scope(|scope| {
        scope.spawn(|| token.cancel());
        assert_eq!(listing.try_advance(&token).unwrap_err().kind(), QuestionErrorKind::Halted);
    });
}

#[tokio::test]
async fn a_stream_whose_ladders_are_scarce_is_the_same_in_every_form() {
    // Few snakes of this length fit in the cube, so the search pauses often.
    let (server, ask) =
        (Server::start(&[]).await, lists::hypercube(7).of_length(40).no_shortcuts(true));
    let (words, shape) = (Dictionary::new(&ask.list), word_ladder::Shape::Length(40));
    let listing = Solver::new(&words).no_shortcuts(true).list(&ask.begin, &ask.end, shape, &[]);
    let expected: Vec<_> = listing.unwrap().found().unwrap().take(300).collect();
    assert_are_ladders(&expected, 40, true);
    for (packed, batch_size) in [(false, 1), (false, 1000), (true, 0), (true, 7)] {
        let request = AllLaddersRequest { packed, batch_size, ..ask.page(0, 300) };
        assert!(ladders(&mut server.client().await, request).await == expected);
    }
}

#[tokio::test]
async fn offsets_agree_whether_the_dag_fits_or_not() {
    let (small, large) =
        (Server::start(&["--max-memory-bytes", "12MiB"]).await, Server::start(&[]).await);
    let (mut small, mut large) = (small.client().await, large.client().await);
    let ask = cold_warm().extra_steps(6);
    assert_past_limit(small.solve(ask.solve()).await, "--max-memory-bytes", false);
    let page = ladders(&mut large, ask.page(3_000_000, 50)).await;
    assert!(page.len() == 50 && page == ladders(&mut small, ask.page(3_000_000, 50)).await);
    let start = ladders(&mut small, ask.page(999_999, 1)).await.remove(0);
    for client in [&mut small, &mut large] {
        let request = AllLaddersRequest { offset: "2000000".into(), ..ask.after(&start, 50) };
        assert!(ladders(client, request).await == page);
    }
    assert_eq!(count(&mut small, &ask).await, count(&mut large, &ask).await);
}

#[tokio::test]
async fn after_is_read_as_words_are_and_refused_with_its_cause() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, cold_warm().extra_steps(2));
    let first = ladders(&mut client, ask.page(0, 2)).await;
    let typed: Vec<_> = first[0].iter().map(|word| format!(" {}", word.to_uppercase())).collect();
    assert_eq!(ladders(&mut client, ask.after(&typed, 1)).await, first[1..]);
    assert_eq!(ladders(&mut client, ask.after(&[""], 2)).await, first);
    let ran = run(
        &["all", "cold", "warm", "--extra-steps=2", "--limit=1", "--after", &first[0].join(" ")],
        "",
    );
    assert_eq!(ran.stdout, first[1].join(" ") + "\n");

    let words = |text: &'static str| text.split(' ').collect::<Vec<_>>();
    let with_shortcut = words("cold bold wold word cord card ward warm");
    for (ask, wrong) in [
        (&ask, words("cold cord card ward warm")),
        (&ask, words("cold cord word cord card ward warm")),
        (&ask, words("cold cord card ward warm warp warm")),
        (&ask, words("cold colq cord word card ward warm")),
        (&ask, words("bold cold cord word ward wart warm")),
        (&cold_warm().extra_steps(3).no_shortcuts(true), with_shortcut.clone()),
        (&cold_warm().rungs(&["?e??", "", "", "", "", ""]), with_shortcut.clone()),
        (&cold_warm(), with_shortcut.clone()),
    ] {
        let refusal = client.all_ladders(ask.after(&wrong, 0)).await;
        assert_invalid(refusal, "after", "NOT_AMONG_THE_LADDERS");
    }
    assert_eq!(
        ladders(&mut client, cold_warm().extra_steps(3).after(&with_shortcut, 1)).await.len(),
        1
    );
    assert_invalid(
        client.all_ladders(ask.after(&["cold", " "], 1)).await,
        "after[1]",
        "EMPTY_WORD",
    );
    let shuffled = AllLaddersRequest { shuffle_seed: Some(0), ..ask.after(&first[0], 1) };
    assert_invalid(client.all_ladders(shuffled).await, "after", "AFTER_WITH_SHUFFLE");
}

#[tokio::test]
async fn the_client_resumes_a_stream_that_cannot_be_counted() {
    let (ask, first) = (cold_warm().of_length(60), Server::start(&[]).await);
    let address = first.address.clone();
    let request = ask.page(5, 100_000);
    let sent = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let noted = std::sync::Arc::clone(&sent);
    let client = word_ladder::client::Client::new(first.channel().await).retries(20);
    let client = client.on_retry(move |_, resume| {
        noted.lock().unwrap().push(matches!(resume, word_ladder::client::Resume::After(_)));
    });
    let (mut stream, mut received) =
        (client.all_ladders(request.clone()), Vec::<Vec<String>>::new());
    let (mut first, mut second) = (Some(first), None);
    while let Some(batch) = stream.next().await.unwrap() {
        received.extend(batch.iter().map(|ladder| ladder.map(Into::into).collect()));
        if first.take().is_some() {
            second = Some(Server::start(&["--listen", &address]).await);
        }
    }
    assert!(
        sent.lock().unwrap().iter().all(|&is_after| is_after) && !sent.lock().unwrap().is_empty()
    );
    assert_eq!((&*stream.offset(), Some(&stream.after())), ("100005", received.last()));
    assert!(received == ladders(&mut second.unwrap().client().await, request).await);
}

#[tokio::test]
async fn a_count_needs_no_room_for_a_dag_and_one_out_of_reach_gives_an_estimate() {
    let server = Server::start(&["--max-memory-bytes", "48MiB"]).await;
    let mut client = server.client().await;
    let known = [6, 39, 290, 2771, 24_585, 213_054, 1_831_730, 15_652_594];
    for (extra, expected) in known.into_iter().enumerate() {
        let ask = cold_warm().extra_steps(extra as i32).no_shortcuts(true);
        assert_eq!(count(&mut client, &ask).await, expected.to_string());
    }
    let ask = cold_warm().extra_steps(20);
    let summary = AllLaddersRequest { with_summary: true, ..ask.page(0, 1) };
    assert_eq!(client.all_ladders(summary).await.unwrap_err().code(), Code::ResourceExhausted);
    let refusal = client.count(ask.count()).await.unwrap_err();
    let told: f64 =
        refusal.get_details_error_info().unwrap().metadata["estimated_count"].parse().unwrap();
    let sampled = client.sample(ask.sample(0, 1)).await.unwrap().into_inner().estimated_count();
    assert!((told / sampled - 1.0).abs() < 0.1, "{told} {sampled}");
    assert!(refusal.message().contains("has about") && refusal.message().contains("Sample"));
    server.assert_peak_below(100);
    let ran = run_line("count cold warm --extra-steps 20", "");
    assert!(ran.code == 2 && ran.stderr.contains("too many to count"), "{ran:?}");
}

#[tokio::test]
async fn a_list_at_the_limit_of_words_can_be_resumed() {
    let server = Server::start(&["--max-words", "8"]).await;
    let (mut client, ask) = (server.client().await, lists::hypercube(3));
    let all = ladders(&mut client, ask.all()).await;
    assert_eq!(ladders(&mut client, ask.after(&all[1], 9)).await, all[2..]);
    let too_long = ask.after(&vec![all[0][0].clone(); 11], 9);
    assert_eq!(client.all_ladders(too_long).await.unwrap_err().code(), Code::ResourceExhausted);
}
