//! A program on the public Rust items that this release added, with their signatures and traits.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use tonic::{Response, Streaming};
use tracing::level_filters::LevelFilter;
use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
use word_ladder::*;

use crate::api_0_1_0::{Auto, implement, messages};

implement!(Rules => Auto + Clone + Debug + Default + PartialEq);
implement!(DictionaryBuilder, PuzzleSpec<'static>, WordsByDistance => Auto + Clone + Debug + Default);
implement!(Solver<'static> => Auto + Copy + Debug);
implement!(Batch => Auto + Debug + Iterator<Item = Answer<Measure>>);
implement!(Puzzles => Auto + Debug + Iterator<Item = Puzzle>);
implement!(Shuffled => Auto + Clone + Debug);
implement!(Answer<usize>, Fault, FaultReason, QuestionErrorKind, LogFormat => Auto + Copy + Debug + Eq);
implement!(Measure, Puzzle, Verdict => Auto + Clone + Debug + Eq);
implement!(BestLadder, WordDistance<'static> => Auto + Clone + Debug + PartialEq);
implement!(QuestionError => Auto + Clone + Eq + Error);
implement!(ServerBuilder => Send + Sync + Unpin + Debug);
implement!(proto::PackedLadders, proto::BatchLengthResponse, Summary => Eq + Hash);

type Summary = proto::all_ladders_response::Summary;

messages! {
    proto::Rules { add_or_drop: bool }
    proto::AllLaddersRequest { packed: bool, with_summary: bool, shuffle_seed: Option<i64> }
    proto::AllLaddersResponse { packed: Option<proto::PackedLadders>, summary: Option<Summary> }
    Summary { count: String, length: Option<i32>, outcome: i32, dictionary: String }
    proto::PackedLadders { new_words: Vec<String>, length: i32, index_width: i32, indexes: Vec<u8> }
    proto::SolveRequest {
        begin_word: String, end_word: String, word_list: Vec<String>, dictionary: String,
        rules: Option<proto::Rules>
    }
    proto::SolveResponse {
        count: String, length: Option<i32>, outcome: i32, dictionary: String,
        ladder: Option<proto::Ladder>, lowest_score: Option<f64>
    }
    proto::BatchLengthRequest {
        begin_words: Vec<String>, end_words: Vec<String>, word_list: Vec<String>,
        dictionary: String, rules: Option<proto::Rules>, with_counts: bool
    }
    proto::BatchLengthResponse { lengths: Vec<i32>, outcomes: Vec<i32>, counts: Vec<String> }
    proto::ladder_graph_response::Node { score: Option<f64> }
    proto::WordDistance { score: Option<f64> }
    proto::check_ladder_response::Fault { excluded: bool }
    proto::GeneratePuzzlesRequest { min_solution_score: Option<f64>, avoid_ends: Vec<String> }
}

const _: (&str, u16, Rules) = (proto::REVISION_HEADER, proto::REVISION, Rules::new());

fn scored() -> Dictionary {
    let mut builder: DictionaryBuilder = Dictionary::builder();
    for (word, score) in [("cog", 2.5), ("cot", 3.4), ("dog", 5.1), ("dot", 3.9), ("coat", 4.0)] {
        builder.add(word, Some(score)).unwrap();
    }
    assert_eq!(builder.add("a b", None), Err(WordError::WhiteSpace));
    builder.build().to_builder().build()
}

#[test]
fn a_solver_answers_under_rules() {
    let words = scored();
    assert!(words.is_scored());
    assert_eq!(words.words().last(), Some(("coat", Some(4.0))));
    let rules = Rules::new().allow_unlisted_end(true).avoid(["dot"]).min_score(1.0);
    let rules = rules.uphill(false).add_or_drop(true);
    let solver: Solver = Solver::new(&words).with_rules(&rules);
    assert_eq!(solver.length("coat", "dogs"), Ok(Answer::Found(5)));
    assert_eq!(Solver::new(&words).length("xyz", "dog"), Ok(Answer::NotConnected));
    assert_eq!(Solver::new(&words).length("cot", "xyz"), Ok(Answer::EndNotListed));

    let hints: WordsByDistance = solver.hints("cot", Some("dog")).unwrap();
    let WordDistance { word, steps, score, .. } = hints.get(0).unwrap();
    assert_eq!((word, steps, score), ("cog", Some(1usize), Some(2.5)));
    assert_eq!((hints.len(), hints.is_empty()), (2, false));
    assert_eq!(solver.distances("dog", Some(1i32)).unwrap().iter().count(), 2);

    let verdict: Verdict = solver.check(["cot", "dot", "xot", "dog"], Some("dog")).unwrap();
    let faults = verdict.faults.iter().map(|fault: &Fault| (fault.index, fault.reason));
    let reasons = [FaultReason::Excluded, FaultReason::NotListed, FaultReason::NotOneLetterApart];
    assert!(faults.eq((1usize..).zip(reasons)) && !reasons.contains(&FaultReason::NotUphill));
    assert_eq!((verdict.complete, verdict.shortest_length), (false, Some(3usize)));
}

#[test]
fn ladders_are_ranked_shuffled_and_measured() {
    let words = scored();
    let solver = Solver::new(&words);
    let ladders: Ladders = solver.ladders("cat", "dog").unwrap().found().unwrap();
    let BestLadder { words: best, lowest_score, .. } = ladders.best();
    assert_eq!((best.join(" "), lowest_score), ("cat cot dot dog".into(), Some(3.4)));
    let mut shuffled: Shuffled = ladders.into_shuffled(7i64, &BigUint::from(1u8));
    assert_eq!(shuffled.advance().map(|ladder: Ladder| ladder.words().len()), Some(4));
    assert!(shuffled.advance().is_none());

    let mut batch: Batch = solver.batch(["cat"], ["dog"], true).unwrap();
    let Measure { length, count, .. } = batch.next().unwrap().found().unwrap();
    assert_eq!((length, count), (4usize, Some(BigUint::from(2u8))));
}

#[test]
fn puzzles_follow_their_spec() {
    let words = scored();
    let mut spec = PuzzleSpec::default();
    (spec.begin_word, spec.end_word, spec.letters) = (Some("cat"), None, 3i32);
    (spec.min_length, spec.max_length, spec.unique_solution) = (Some(3i32), Some(3i32), true);
    (spec.seed, spec.limit, spec.skip) = (1i64, Some(9i32), 0i32);
    (spec.ends_dictionary, spec.min_solution_score) = (Some(&words), Some(3.0));
    spec.avoid_ends = &["cog"];
    let puzzles: Vec<Puzzle> = Solver::new(&words).puzzles(&spec).unwrap().collect();
    let [puzzle] = &puzzles[..] else { panic!("{puzzles:?}") };
    assert_eq!((puzzle.begin(), puzzle.end(), &puzzle.count), ("cat", "dot", &1u8.into()));
    assert_eq!(puzzle.solution, ["cat", "cot", "dot"]);
}

#[test]
fn errors_have_a_field_and_a_kind() {
    use QuestionErrorKind as Kind;
    let (words, uphill) = (Dictionary::new(["cat"]), Rules::new().uphill(true));
    let solver = Solver::new(&words);
    let mismatch = Kind::LengthMismatch { expected: 3usize, found: 4usize };
    for (error, field, kind) in [
        (solver.length("", "cat").err(), "begin_word", Kind::NotAWord(WordError::Empty)),
        (solver.length("cat", "goat").err(), "end_word", mismatch),
        (solver.distances("cat", Some(-1)).err(), "max_steps", Kind::OutOfRange),
        (solver.distances("dog", None).err(), "end_word", Kind::EndNotListed),
        (solver.with_rules(&uphill).length("cat", "cot").err(), "rules.uphill", Kind::NoScores),
    ] {
        let error: QuestionError = error.unwrap();
        assert_eq!((error.field(), error.kind()), (field, kind));
    }
}

#[tokio::test]
async fn a_server_is_built_from_values() {
    let (local, second) = (([127, 0, 0, 1], 0), Duration::from_secs(1));
    let builder: ServerBuilder = Server::builder().listen(local).metrics_listen(local);
    let server = builder
        .dictionary("mine", &scored())
        .distance_index_bytes(0)
        .drain_timeout(2 * second)
        .drain_delay(second)
        .max_connection_age(60 * second)
        .allow_origin("https://games.example")
        .max_connections(9)
        .max_request_bytes(1 << 20)
        .max_words(99)
        .max_word_bytes(99)
        .max_streams(9)
        .max_long_searches(9)
        .max_memory_bytes(1 << 26)
        .max_count_digits(99)
        .max_puzzle_steps(1u64 << 20)
        .stall_timeout(60 * second)
        .compress(true)
        .no_web(false);
    let server = server.bind().await.unwrap();
    let url = format!("http://{}", server.local_addr());
    tokio::spawn(server.serve(std::future::pending()));

    let mut client = WordLadderServiceClient::connect(url).await.unwrap();
    let (begin_word, end_word, dictionary) = ("cat".to_owned(), "dog".to_owned(), "mine".into());
    let request = proto::SolveRequest { begin_word, end_word, dictionary, ..Default::default() };
    assert_eq!(client.solve(request).await.unwrap().get_ref().lowest_score(), 3.4);
    let mut answers: Response<Streaming<proto::BatchLengthResponse>> =
        client.batch_length(proto::BatchLengthRequest::default()).await.unwrap();
    assert_eq!(answers.get_mut().message().await.unwrap(), None);

    let files = Server::builder().dictionaries("absent").catalog("absent").token_file("absent");
    let files = files.tls("absent", "absent").tls_client_ca("absent");
    let logged = files.log_format(LogFormat::Json).log_format(LogFormat::Text);
    assert!(logged.log_level(LevelFilter::OFF).bind().await.is_err());
}
