//! Seeded random requests for puzzles, under every rule, against the model.

use std::collections::BTreeSet;

use tonic::Code;
use word_ladder::proto::*;

use crate::model::Model;
use crate::support::calls::*;
use crate::support::lists::Random;
use crate::world::{World, serve};

#[tokio::test]
async fn puzzles_are_exactly_those_of_the_model() {
    let mut worlds: Vec<World> = (0..7).map(World::new).chain((8..11).map(World::mixed)).collect();
    worlds.extend((16..19).map(World::rearranging));
    let server = serve(&worlds, &[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(9));
    let mut seen = 0;
    for case in 0..300 {
        let world = &worlds[case % worlds.len()];
        let mut ask = world.ask(&mut random);
        for end in [&mut ask.begin, &mut ask.end] {
            end.truncate(random.below(2) * end.len());
        }
        let model = Model { scores: &world.scores, rules: &ask.rules };
        let [begin, end] =
            [&ask.begin, &ask.end].map(|word| Some(&**word).filter(|word| !word.is_empty()));
        let least = 2 + random.below(3) as i32;
        let request = GeneratePuzzlesRequest {
            letters: world.universe[0].len() as i32,
            min_length: Some(least),
            max_length: (random.below(2) == 0).then_some(least + 1),
            unique_solution: random.below(2) == 0,
            seed: case as i64 - 100,
            limit: Some(i32::MAX),
            min_solution_score: (random.below(3) == 0).then(|| random.below(9) as f64),
            polite_score: (random.below(3) == 0).then(|| random.below(9) as f64),
            avoid_ends: (0..random.below(2) * 9).map(|_| world.word(&mut random)).collect(),
            ..ask.puzzles()
        };
        if begin.into_iter().chain(end).any(|word| model.lacks_score(word))
            || end.is_some_and(|end| !model.accepts_end(end))
        {
            assert_eq!(
                client.generate_puzzles(request).await.unwrap_err().code(),
                Code::InvalidArgument
            );
            continue;
        }

        let picked = world
            .scores
            .keys()
            .map(String::as_str)
            .filter(|word| begin.is_none() && model.in_play(word));
        let is_symmetric = begin.or(end).is_none() && !ask.rules.uphill;
        let key = |mut ends: [String; 2]| {
            ends[..2 * usize::from(is_symmetric)].sort();
            ends
        };
        let polite_score = request.polite_score;
        let is_polite = |word: &String| {
            polite_score.is_none() || world.scores.get(word).copied().flatten() >= polite_score
        };
        let wanted = |(ends, length, is_unique): &([String; 2], i32, bool)| {
            let may_pick = |word: &String| {
                word.len() == request.letters as usize
                    && !request.avoid_ends.contains(word)
                    && is_polite(word)
            };
            end.map_or(may_pick(&ends[1]), |end| ends[1] == end)
                && (begin.is_some() || may_pick(&ends[0]))
                && (least..=request.max_length.unwrap_or(i32::MAX)).contains(length)
                && (*is_unique || !request.unique_solution)
                && request.min_solution_score.or(polite_score).is_none_or(|least| {
                    model.best(&model.ladders(&ends[0], &ends[1]).1).unwrap().1 >= least
                })
        };
        let expected = model.puzzles_from(picked.chain(begin), end).into_iter().filter(wanted);
        let expected: BTreeSet<_> = expected.map(|(ends, length, _)| (key(ends), length)).collect();
        let all = puzzles(&mut client, request.clone()).await;
        let mut given: Vec<_> = all
            .iter()
            .map(|p| (key([p.begin_word.clone(), p.end_word.clone()]), p.length))
            .collect();
        given.sort();
        assert!(given.iter().eq(&expected), "{request:?}");
        seen += all.len();

        let skip = random.below(all.len() + 1);
        let is_best = request.min_solution_score.is_some();
        let page = GeneratePuzzlesRequest { skip: skip as i32, limit: Some(3), ..request };
        let page = puzzles(&mut client, page).await;
        assert_eq!(page, all[skip..all.len().min(skip + 3)]);
        for puzzle in page {
            let first = &model.ladders(&puzzle.begin_word, &puzzle.end_word).1[0];
            let is_best = is_best || !first[1..first.len() - 1].iter().all(is_polite);
            check_puzzle(&mut client, puzzle, ask.clone(), is_best).await;
        }
    }
    assert!(seen > 10_000, "{seen}");
}

/// Checks a puzzle against the other calls, and plays it by the best hints.
async fn check_puzzle(
    client: &mut Client,
    puzzle: GeneratePuzzlesResponse,
    scope: Ask,
    is_best: bool,
) {
    let mut ask = Ask { begin: puzzle.begin_word, end: puzzle.end_word, ..scope };
    let solution = puzzle.solution.unwrap().words;
    assert_eq!(
        (length(client, &ask).await, count(client, &ask).await),
        (puzzle.length, puzzle.count)
    );
    let expected = match is_best {
        true => client.solve(ask.solve()).await.unwrap().into_inner().ladder.unwrap().words,
        false => ladders(client, ask.page(0, 1)).await.remove(0),
    };
    assert_eq!(solution, expected);
    let verdict = client.check_ladder(ask.check(&solution)).await.unwrap().into_inner();
    assert_eq!(
        (verdict.complete, verdict.shortest_length),
        (Some(true), Some(solution.len() as i32))
    );
    for _ in 1..puzzle.length {
        ask.begin =
            client.neighbors(ask.neighbors()).await.unwrap().into_inner().neighbors.remove(0).word;
    }
    assert_eq!(ask.begin, ask.end);
}
