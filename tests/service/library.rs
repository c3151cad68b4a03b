//! Seeded random questions under every rule, put to the library in-process, against the model.

use word_ladder::proto::Outcome;
use word_ladder::{
    Answer, CancelToken, Dictionary, PuzzleSpec, QuestionErrorKind, Rules, Solver, WordsByDistance,
};

use crate::model::Model;
use crate::support::calls::Ask;
use crate::support::lists::{self, Random};
use crate::world::World;

pub fn dictionary(world: &World) -> Dictionary {
    let mut words = Dictionary::builder();
    world.scores.iter().for_each(|(word, &score)| words.add(word, score).unwrap());
    words.build()
}

pub fn rules(Ask { rules, .. }: &Ask) -> Rules {
    let all = Rules::new().allow_unlisted_end(rules.allow_unlisted_end).avoid(&rules.avoid);
    let all = all.uphill(rules.uphill).add_or_drop(rules.add_or_drop).rearrange(rules.rearrange);
    rules.min_score.into_iter().fold(all.min_gain(rules.min_gain), Rules::min_score)
}

fn steps(words: WordsByDistance) -> Vec<(String, Option<i32>)> {
    words.iter().map(|entry| (entry.word.into(), entry.steps.map(|steps| steps as i32))).collect()
}

/// Returns how many ladders there are.
fn check(solver: Solver, model: &Model, Ask { begin, end, .. }: &Ask) -> usize {
    let (outcome, expected) = model.ladders(begin, end);
    let length = match outcome {
        Outcome::Found => Answer::Found(expected[0].len()),
        Outcome::NotConnected => Answer::NotConnected,
        _ => Answer::EndNotListed,
    };
    assert_eq!(solver.length(begin, end), Ok(length));
    let batch = solver.batch([begin; 40], [end], true).unwrap();
    let counts =
        batch.map(|answer| answer.found().and_then(|found| found.count).unwrap_or_default());
    assert!(counts.eq(vec![expected.len().into(); 40]));
    if model.accepts_end(end) {
        assert_eq!(
            steps(solver.hints(begin, Some(end)).unwrap()),
            model.neighbors(begin, Some(end))
        );
        let distances = model.distances(end).into_iter().map(|(word, steps)| (word, Some(steps)));
        assert!(distances.eq(steps(solver.distances(end, None).unwrap())));
    }
    if let Some(ladders) = solver.ladders(begin, end).unwrap().found() {
        assert_eq!(ladders.count(), expected.len().into());
        assert_eq!(ladders.best().words, model.best(&expected).unwrap().0);
        assert!(solver.check(&expected[0], Some(end)).unwrap().complete);
        for node in ladders.clone().into_graph().iter() {
            let through = expected.iter().filter(|ladder| ladder[node.layer] == node.word);
            assert_eq!(
                (node.count(), node.score),
                (through.count().into(), model.score(node.word))
            );
        }
        assert_eq!(ladders.into_iter().collect::<Vec<_>>(), expected);
    }
    expected.len()
}

#[test]
fn every_rule_matches_the_model() {
    let (mut random, mut branching) = (Random::new(11), 0);
    for seed in 100..172 {
        let world = [World::new, World::mixed, World::rearranging][seed / 8 % 3](seed);
        let words = dictionary(&world);
        for case in 0..40 {
            let ask = world.ask(&mut random);
            let model = Model { scores: &world.scores, rules: &ask.rules };
            if !model.lacks_score(&ask.begin) && !model.lacks_score(&ask.end) {
                let found = check(Solver::new(&words).with_rules(&rules(&ask)), &model, &ask);
                branching += usize::from(found > 2);
            }
            if case == 20 {
                words.evict_graphs();
                assert!(words.index_distances(ask.begin.len(), usize::MAX));
            }
        }
    }
    assert!(branching > 200, "{branching}");
}

#[test]
fn a_token_stops_a_search_of_many_minutes() {
    let (cube, token) = (Dictionary::new(lists::hypercube(17).list), CancelToken::default());
    let mut spec = PuzzleSpec::default();
    (spec.letters, spec.min_length) = (17, Some(19));
    let mut puzzles = Solver::new(&cube).cancelled_by(&token).puzzles(&spec).unwrap();
    std::thread::scope(|threads| {
        let search = threads.spawn(|| puzzles.try_next(&token));
        token.cancel();
        assert_eq!(search.join().unwrap().unwrap_err().kind(), QuestionErrorKind::Halted);
    });
}
