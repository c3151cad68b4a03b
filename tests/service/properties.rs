//! Seeded random queries: every RPC under every rule, against the model and each other.

use std::collections::{BTreeMap, BTreeSet};

use tonic::Code;
use word_ladder::proto::ladder_graph_response::Node;
use word_ladder::proto::*;

use crate::bad_input::assert_invalid;
use crate::model::Model;
use crate::support::calls::*;
use crate::support::lists::Random;
use crate::support::server::Server;
use crate::world::{World, serve};

/// Runs random queries, and checks that they were varied enough to mean something.
async fn check_queries(server: &Server, worlds: &[World]) {
    let mut client = server.client().await;
    let mut random = Random::new(7);
    let (mut branching, mut climbing) = (0, 0);
    for case in 0..2400 {
        let world = &worlds[case % worlds.len()];
        let ask = world.ask(&mut random);
        let model = Model { scores: &world.scores, rules: &ask.rules };
        let found = check_ladders(&mut client, &model, &ask).await;
        if case % 7 == 0 {
            check_batch(&mut client, &model, &ask, || world.word(&mut random)).await;
        }
        branching += usize::from(found > 2);
        climbing += usize::from(found > 1 && ask.rules.uphill);
        if model.accepts_end(&ask.end)
            && !model.lacks_score(&ask.end)
            && !model.lacks_score(&ask.begin)
        {
            check_games(&mut client, &model, &ask, || world.word(&mut random)).await;
        } else {
            assert_eq!(
                client.neighbors(ask.neighbors()).await.unwrap_err().code(),
                Code::InvalidArgument
            );
        }
    }
    assert!(branching > 150 && climbing > 10, "{branching} {climbing}");
}

#[tokio::test]
async fn every_call_matches_the_model_by_search() {
    let worlds: Vec<World> = (0..24).map(World::new).collect();
    check_queries(&serve(&worlds, &["--distance-index-bytes", "0"]).await, &worlds).await;
}

#[tokio::test]
async fn every_call_matches_the_model_by_distance_table() {
    let worlds: Vec<World> = (24..48).map(World::new).collect();
    let server = serve(&worlds, &[]).await;
    for world in &worlds {
        length(
            &mut server.client().await,
            &Ask::named(&world.universe[0], &world.universe[1], &world.name),
        )
        .await;
    }
    server.logged("distance table built", worlds.len()).await;
    check_queries(&server, &worlds).await;
}

#[tokio::test]
async fn every_call_matches_the_model_when_steps_add_or_drop() {
    let worlds: Vec<World> = (48..72).map(World::mixed).collect();
    check_queries(&serve(&worlds, &[]).await, &worlds).await;
}

#[tokio::test]
async fn every_call_matches_the_model_when_steps_rearrange() {
    let worlds: Vec<World> = (72..96).map(World::rearranging).collect();
    check_queries(&serve(&worlds, &[]).await, &worlds).await;
}

/// Pairs that share a begin word, an end word, or neither, mixed together.
async fn check_batch(
    client: &mut Client,
    model: &Model<'_>,
    ask: &Ask,
    mut any_word: impl FnMut() -> String,
) {
    let mut pairs = Vec::new();
    for _ in 0..12 {
        pairs.extend([[ask.begin.clone(), any_word()], [any_word(), ask.end.clone()]]);
    }
    pairs.extend([[any_word(), any_word()], [ask.end.clone(), ask.end.clone()], pairs[0].clone()]);
    pairs.retain(|[begin, end]| {
        begin == end || !model.lacks_score(begin) && !model.refuses_end(end)
    });
    let answer = |[begin, end]: &[String; 2]| {
        let (outcome, ladders) = model.ladders(begin, end);
        (ladders.first().map_or(0, Vec::len) as i32, outcome, ladders.len().to_string())
    };
    let mut expected: Vec<_> = pairs.iter().map(answer).collect();
    let [begins, ends] =
        [0, 1].map(|side| pairs.iter().map(|pair| &pair[side]).collect::<Vec<_>>());
    let request = ask.batch(&begins, &ends);
    assert_eq!(batch(client, request.clone()).await, expected, "{request:?}");
    expected.iter_mut().for_each(|answer| answer.2.clear());
    assert_eq!(batch(client, BatchLengthRequest { with_counts: false, ..request }).await, expected);
}

/// The same ladders packed, after a summary, and shuffled and split in two.
async fn check_other_forms(client: &mut Client, ask: &Ask, expected: &[Vec<String>]) {
    let packed = AllLaddersRequest { packed: true, with_summary: true, ..ask.all() };
    let mut messages = collect(client.all_ladders(packed).await).await.unwrap();
    assert_eq!(messages.remove(0).summary.unwrap().count, expected.len().to_string());
    assert_eq!(ladders_of(messages), expected, "{ask:?}");
    let (half, shuffle_seed) = (expected.len() / 2, Some(ask.begin.len() as i64));
    let whole = ladders(client, AllLaddersRequest { shuffle_seed, ..ask.all() }).await;
    let rest = AllLaddersRequest { shuffle_seed, packed: true, ..ask.page(half, i64::MAX) };
    assert_eq!(ladders(client, rest).await, whole[half..], "{ask:?}");
    let mut sorted = whole;
    crate::support::reference::sort_ladders(&mut sorted);
    assert_eq!(sorted, expected, "{ask:?}");
}

/// The ladders after some of them, and a refusal to start after what is none of them.
async fn check_after(client: &mut Client, ask: &Ask, expected: &[Vec<String>]) {
    for (at, ladder) in expected.iter().enumerate().rev().step_by(1 + expected.len() / 3) {
        let (skipped, packed) = (at % 3, at % 2 == 0);
        let request = AllLaddersRequest {
            offset: skipped.to_string(),
            packed,
            ..ask.after(ladder, i64::MAX)
        };
        let rest = expected.get(at + 1 + skipped..).unwrap_or_default();
        assert_eq!(ladders(client, request).await, rest, "{ask:?} {at}");
    }
    let mut wrong = expected.last().cloned().unwrap_or_else(|| strings(&[&ask.begin, &ask.end]));
    let middle = wrong.len() / 2;
    wrong.swap(middle / 2, middle);
    if !expected.contains(&wrong) {
        assert_invalid(
            client.all_ladders(ask.after(&wrong, 1)).await,
            "after",
            "NOT_AMONG_THE_LADDERS",
        );
    }
}

/// A sample that asks for more than there are has them all, and knows it.
async fn check_sample(client: &mut Client, ask: &Ask, outcome: Outcome, expected: &[Vec<String>]) {
    let sample = client.sample(ask.sample(10_000, 5)).await.unwrap().into_inner();
    assert_eq!(
        (sample.outcome(), sample.length, sample.estimated_count, sample.standard_error),
        (
            outcome,
            Some(expected.first().map_or(0, Vec::len) as i32),
            Some(expected.len() as f64),
            Some(0.0)
        ),
        "{ask:?}"
    );
    let mut drawn: Vec<_> = sample.ladders.into_iter().map(|ladder| ladder.words).collect();
    crate::support::reference::sort_ladders(&mut drawn);
    assert_eq!(drawn, expected, "{ask:?}");
}

/// Returns how many ladders there are.
async fn check_ladders(client: &mut Client, model: &Model<'_>, ask: &Ask) -> usize {
    if ask.begin != ask.end && (model.lacks_score(&ask.begin) || model.refuses_end(&ask.end)) {
        let field = if model.lacks_score(&ask.begin) { "begin_word" } else { "end_word" };
        assert_invalid(client.length(ask.length()).await, field, "NO_SCORES");
        return 0;
    }
    let (outcome, expected) = model.ladders(&ask.begin, &ask.end);
    let words = Some(expected.first().map_or(0, Vec::len) as i32);
    let answer = client.length(ask.length()).await.unwrap().into_inner();
    assert_eq!((answer.outcome(), answer.length), (outcome, words), "{ask:?}");
    check_answer(client, model, ask, outcome, &expected).await;
    expected.len()
}

/// Every call that takes a shape must give the `expected` ladders.
pub async fn check_answer(
    client: &mut Client,
    model: &Model<'_>,
    ask: &Ask,
    outcome: Outcome,
    expected: &[Vec<String>],
) {
    let words = Some(expected.first().map_or(0, Vec::len) as i32);
    let answer = client.count(ask.count()).await.unwrap().into_inner();
    assert_eq!(
        (answer.outcome(), answer.length, answer.count),
        (outcome, words, expected.len().to_string()),
        "{ask:?}"
    );
    assert_eq!(ladders(client, ask.all()).await, expected, "{ask:?}");
    for offset in (1..=expected.len()).rev().step_by(1 + expected.len() / 40) {
        assert_eq!(
            ladders(client, ask.page(offset, i64::MAX)).await,
            expected[offset..],
            "{ask:?}"
        );
    }

    check_other_forms(client, ask, expected).await;
    check_after(client, ask, expected).await;
    check_sample(client, ask, outcome, expected).await;
    let (solved, best) =
        (client.solve(ask.solve()).await.unwrap().into_inner(), model.best(expected));
    assert_eq!(
        solved.lowest_score,
        best.as_ref().map(|best| best.1).filter(|score| score.is_finite()),
        "{ask:?}"
    );
    assert_eq!(
        (solved.length, solved.ladder.map(|ladder| ladder.words)),
        (words, best.map(|best| best.0)),
        "{ask:?}"
    );

    let mut nodes: BTreeMap<(usize, &String), (BTreeSet<String>, usize)> = BTreeMap::new();
    for (ladder, layer) in
        expected.iter().flat_map(|ladder| (0..ladder.len()).map(move |at| (ladder, at)))
    {
        let (parents, through) = nodes.entry((layer, &ladder[layer])).or_default();
        parents.extend(ladder[..layer].last().cloned());
        *through += 1;
    }
    let nodes = nodes.into_iter().map(|((layer, word), (parents, through))| Node {
        word: word.clone(),
        layer: Some(layer as i32),
        parents: parents.into_iter().collect(),
        count: through.to_string(),
        score: model.score(word),
    });
    let response = client.ladder_graph(ask.graph()).await.unwrap();
    assert_eq!(header(&response, "wordladder-outcome").unwrap(), outcome.as_str_name());
    let graph: Vec<Node> =
        collect(Ok(response)).await.unwrap().into_iter().flat_map(|m| m.nodes).collect();
    assert_eq!(graph, nodes.collect::<Vec<_>>(), "{ask:?}");
    if ask.shape.is_none() {
        assert_eq!(paths_of(&graph), expected);
    }
}

/// The paths of a graph, walked from its last node in the order of its parents.
fn paths_of(graph: &[Node]) -> Vec<Vec<String>> {
    let mut paths: BTreeMap<&String, Vec<Vec<String>>> = BTreeMap::new();
    for node in graph {
        let mut through: Vec<_> =
            node.parents.iter().flat_map(|parent| paths[parent].clone()).collect();
        through.resize(through.len().max(1), Vec::new());
        through.iter_mut().for_each(|path| path.push(node.word.clone()));
        paths.insert(&node.word, through);
    }
    graph.last().map(|end| paths[&end.word].clone()).unwrap_or_default()
}

async fn check_games(
    client: &mut Client,
    model: &Model<'_>,
    ask: &Ask,
    mut any_word: impl FnMut() -> String,
) {
    for end in [Some(&*ask.end), None] {
        let request =
            NeighborsRequest { end_word: end.unwrap_or_default().into(), ..ask.neighbors() };
        let moves = client.neighbors(request).await.unwrap().into_inner().neighbors;
        assert!(moves.iter().all(|entry| entry.score == model.score(&entry.word)));
        let moves: Vec<_> = moves.into_iter().map(|entry| (entry.word, entry.steps)).collect();
        assert_eq!(moves, model.neighbors(&ask.begin, end), "{ask:?}");
    }

    for max_steps in [None, Some(0), Some(2)] {
        let messages =
            collect(client.distances(DistancesRequest { max_steps, ..ask.distances() }).await)
                .await;
        let words = messages.unwrap().into_iter().flat_map(|message| message.words);
        let mut expected = model.distances(&ask.end);
        expected.retain(|&(_, steps)| max_steps.is_none_or(|max| steps <= max));
        assert_eq!(
            words.map(|entry| (entry.word, entry.steps.unwrap())).collect::<Vec<_>>(),
            expected,
            "{ask:?}"
        );
    }

    // A walk that changes the first letter or the last, with a leap and a step back.
    let mut played = vec![ask.begin.clone()];
    for turn in 0..4 {
        let (mut word, other) = (played[turn].clone(), any_word());
        let at = (turn % 2) * (word.len().min(other.len()) - 1);
        word.replace_range(at..=at, &other[at..=at]);
        played.push(word);
    }
    played.extend([ask.end.clone(), played[1].clone(), ask.begin.clone()]);
    let shortest = model.ladders(&ask.begin, &ask.end).1;
    for played in
        [&played[..], &played[..2]].into_iter().chain(shortest.last().map(|ladder| &ladder[..]))
    {
        let verdict = client.check_ladder(ask.check(played)).await.unwrap().into_inner();
        let faults = model.faults(played, &ask.end);
        assert_eq!(
            verdict.faults.iter().map(|f| (f.index, f.reason())).collect::<Vec<_>>(),
            faults,
            "{ask:?} {played:?}"
        );
        for fault in &verdict.faults {
            let is_listed = model.scores.contains_key(&played[fault.index as usize]);
            assert_eq!(
                fault.excluded,
                is_listed && fault.reason() == check_ladder_response::fault::Reason::NotListed
            );
        }
        assert_eq!(verdict.valid, Some(faults.is_empty()));
        assert_eq!(verdict.complete, Some(faults.is_empty() && played.last() == Some(&ask.end)));
        assert_eq!(verdict.shortest_length, Some(shortest.first().map_or(0, Vec::len) as i32));
    }
}
