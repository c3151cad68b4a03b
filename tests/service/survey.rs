//! `Survey`, beside a search from every word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use word_ladder::proto::survey_response::Tally;
use word_ladder::proto::*;
use word_ladder::{Dictionary, Solver};

use crate::bad_input::assert_invalid;
use crate::cli::run_line;
use crate::model::{Model, Scores};
use crate::support::calls::*;
use crate::support::lists::{self, Random, han};
use crate::support::reference::{Patterns, Solver as _};
use crate::support::server::Server;
use crate::world::{World, serve};

fn tallies(values: impl Iterator<Item = usize>) -> Vec<Tally> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value as i64).or_insert(0) += 1);
    let tally = |(value, count)| Tally { value: Some(value), count: Some(count) };
    counts.into_iter().rev().map(tally).collect()
}

fn plain_survey(model: &Model, most: usize) -> SurveyResponse {
    let words = model.scores.keys().filter(|word| model.in_play(word));
    let reach: Vec<_> = words.map(|word| (word, model.distances(word))).collect();
    let degrees = || reach.iter().map(|(_, all)| all.iter().filter(|to| to.1 == 1).count());
    let with_degree = |wanted| {
        let words = reach.iter().zip(degrees()).filter(|entry| Some(entry.1) == wanted);
        words.map(|(entry, _)| entry.0.clone()).take(most).collect()
    };
    let components: BTreeSet<_> =
        reach.iter().map(|(_, all)| (all.iter().map(|to| &to.0).min(), all.len())).collect();
    let pairs = reach.iter().flat_map(|(from, all)| {
        all.iter().filter(|to| to.1 > 0).map(move |(to, steps)| (Reverse(steps), *from, to))
    });
    let hardest = pairs.min().and_then(|(_, from, to)| model.best(&model.ladders(from, to).1));
    SurveyResponse {
        word_count: Some(reach.len() as i64),
        link_count: Some(degrees().sum::<usize>() as i64 / 2),
        component_sizes: tallies(components.into_iter().map(|entry| entry.1)),
        degrees: tallies(degrees()),
        isolated_words: with_degree(Some(0)),
        busiest_words: with_degree(degrees().max()),
        hardest: hardest.map(|(words, _)| Ladder { words }),
        dictionary: String::new(),
    }
}

#[tokio::test]
async fn it_matches_a_search_from_every_word() {
    let make = |seed: usize| [World::new, World::mixed, World::rearranging][seed / 8 % 3](seed);
    let worlds: Vec<_> = (300..324).map(make).collect();
    let server = serve(&worlds, &[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(5));
    for world in worlds.iter().cycle().take(120) {
        let mut ask = world.ask(&mut random);
        (ask.rules.uphill, ask.rules.min_gain) = (false, 0.0);
        ask.rules.add_or_drop &= random.below(3) > 0;
        let letters = if random.below(3) == 0 { ask.begin.len() } else { 0 };
        let most = random.below(5);
        let mut scores: Scores = world.scores.clone();
        scores.extend(ask.list.last().map(|word| (word.clone(), None)));
        scores.retain(|word, _| letters == 0 || word.len() == letters);
        let request = SurveyRequest {
            letters: letters as i32,
            max_examples: Some(most as i32),
            ..ask.survey()
        };
        let mut survey = client.survey(request).await.unwrap().into_inner();
        assert_eq!(std::mem::take(&mut survey.dictionary).is_empty(), ask.dictionary.is_empty());
        let expected = plain_survey(&Model { scores: &scores, rules: &ask.rules }, most);
        assert_eq!(survey, expected, "{} {letters} {:?}", world.name, ask.rules);
    }
}

/// Dense lists leave the bounds open for many rounds of 256 searches. Sparse ones are deep.
#[test]
fn the_hardest_puzzle_of_a_larger_list_is_the_first_of_the_farthest_pairs() {
    let mut random = Random::new(6);
    let sizes = [(900, 4, 7), (700, 10, 2), (600, 6, 4), (500, 3, 36), (500, 5, 5), (300, 11, 2)];
    for (count, letters, alphabet) in sizes.repeat(2) {
        let words: BTreeSet<_> = (0..count).map(|_| random.word(letters, alphabet)).collect();
        let plain = Patterns::new(words.iter().map(String::as_bytes));
        let farthest = words.iter().map(String::as_bytes).filter_map(|from| {
            let reached = plain.explore(from, |_, _| true).into_iter();
            reached.map(|(to, reached)| (Reverse(reached.steps), from, to)).min()
        });
        let survey = Solver::new(&Dictionary::new(&words)).survey(0, None).unwrap();
        let hardest = survey.hardest.unwrap();
        let steps = hardest.len() - 1;
        let found = (Reverse(steps), hardest[0].as_bytes(), hardest[steps].as_bytes());
        assert_eq!(Some(found), farthest.min(), "{count} {letters} {alphabet}");
    }
}

#[tokio::test]
async fn large_groups_and_long_chains_cost_what_they_hold() {
    let server = Server::start(&["--max-memory-bytes", "64MiB"]).await;
    let mut client = server.client().await;
    let clique = Ask::over((0..20_000).map(|index| han(index).into()).collect());
    let survey = client.survey(clique.survey()).await.unwrap().into_inner();
    assert_eq!((survey.link_count(), survey.busiest_words.len()), (199_990_000, 20));
    assert_eq!(survey.hardest.unwrap().words, clique.list[..2]);
    let survey = client.survey(lists::chain(20_000).survey()).await.unwrap().into_inner();
    assert_eq!((survey.link_count(), survey.hardest.unwrap().words.len()), (19_999, 20_000));
}

#[tokio::test]
async fn bad_requests_name_their_field() {
    let server = Server::start(&[]).await;
    let (mut client, good) = (server.client().await, Ask::named("", "", "en-game").survey());
    let rules = Some(Rules { uphill: true, ..Rules::default() });
    for (request, field, reason) in [
        (SurveyRequest { letters: -1, ..good.clone() }, "letters", "OUT_OF_RANGE"),
        (SurveyRequest { max_examples: Some(-1), ..good.clone() }, "max_examples", "OUT_OF_RANGE"),
        (SurveyRequest { rules, ..good.clone() }, "rules.uphill", "OUT_OF_RANGE"),
        (SurveyRequest::default(), "word_list", "NO_WORDS"),
    ] {
        assert_invalid(client.survey(request).await, field, reason);
    }
    let none = client.survey(SurveyRequest { letters: 99, ..good }).await.unwrap().into_inner();
    assert_eq!((none.word_count, none.link_count, none.hardest), (Some(0), Some(0), None));
}

#[tokio::test]
async fn the_command_reports_the_same_in_process_and_remotely() {
    let server = Server::start(&[]).await;
    let report = "\
Words       6
Links       4
Components  3
Largest     4 (66.7%)
No move     2 (33.3%): emu ...
Most moves  3: cot
Hardest     length 3: cat cot cog

Words by the size of their component
          1       2 ####################
          4       4 ########################################

Words by their number of moves
          0       2 ###########################
          1       1 ##############
        2-3       3 ########################################
";
    for place in [String::new(), format!(" --server {}", server.url())] {
        let run =
            |flags| run_line(&format!("survey -w - {flags}{place}"), "cat\ncot\ncut\ncog\nemu\nox");
        assert_eq!(run("--max-examples 1").stdout, report);
        let json: serde_json::Value = run("--letters 2 --json").stdout.parse().unwrap();
        assert_eq!(json["degrees"], serde_json::json!([{"value": 0, "count": 1}]));
        assert!(json["hardest"].is_null() && json["isolatedWords"][0] == "ox");
        assert_eq!(run("--letters 9").stdout, "Words       0\n");
    }
}
