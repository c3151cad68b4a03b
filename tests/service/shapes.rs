//! Ladders of any length, and with blanks to fill.

use word_ladder::proto::*;
use word_ladder::{Dictionary, PuzzleSpec, Solver};

use crate::bad_input::assert_invalid;
use crate::cli::run_line;
use crate::library;
use crate::limits::assert_past_limit;
use crate::model::Model;
use crate::properties::check_answer;
use crate::support::calls::*;
use crate::support::lists::{self, Random, han};
use crate::support::server::Server;
use crate::world::{World, serve};

type Case = (Ask, Outcome, Vec<Vec<String>>);

fn worlds(seeds: std::ops::Range<usize>) -> Vec<World> {
    seeds.map(|seed| [World::new, World::mixed, World::rearranging][seed / 8 % 3](seed)).collect()
}

/// A random question and its answer, unless it is an error or has over `most` ladders.
fn case(world: &World, random: &mut Random, most: usize) -> Option<Case> {
    shape_of(world.ask(random), world, random, most)
}

/// The same, with the ends and the rules of `ask`.
fn shape_of(ask: Ask, world: &World, random: &mut Random, most: usize) -> Option<Case> {
    let rules = ask.rules.clone();
    let model = Model { scores: &world.scores, rules: &rules };
    if model.lacks_score(&ask.begin) || model.lacks_score(&ask.end) {
        return None;
    }
    let shortest = model.ladders(&ask.begin, &ask.end).1.first().map_or(0, Vec::len);
    let ask = world.shaped(ask, shortest, random);
    let (outcome, ladders) = model.shaped(&ask.begin, &ask.end, ask.shape.as_ref()?, most)?;
    Some((ask, outcome, ladders))
}

#[tokio::test]
async fn every_call_matches_a_depth_first_search() {
    let worlds = worlds(200..224);
    let server = serve(&worlds, &[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(3));
    let (mut branching, mut none) = (0, 0);
    for world in worlds.iter().cycle().take(900) {
        if let Some((ask, outcome, expected)) = case(world, &mut random, 150) {
            let model = Model { scores: &world.scores, rules: &ask.rules };
            check_answer(&mut client, &model, &ask, outcome, &expected).await;
            branching += usize::from(expected.len() > 2);
            none += usize::from(outcome == Outcome::NoneOfThatShape);
        }
    }
    assert!(branching > 100 && none > 50, "{branching} {none}");
}

#[tokio::test]
async fn every_call_obeys_a_least_gain() {
    let worlds = worlds(200..224);
    let server = serve(&worlds, &[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(6));
    // The questions whose ladders the least gain changes, with shortcuts and without.
    let mut changed = [0, 0];
    for world in worlds.iter().cycle().take(1200) {
        let mut ask = world.ask(&mut random);
        (ask.rules.uphill, ask.rules.min_gain) = (true, [1.0, 1.5, 2.0][random.below(3)]);
        // Ends that are far apart in score have many ladders.
        let mut words: Vec<_> = (0..12).map(|_| world.word(&mut random)).collect();
        words.retain(|word| matches!(world.scores.get(word), Some(Some(_))));
        words.sort_by(|a, b| world.scores[a].partial_cmp(&world.scores[b]).unwrap());
        let [lowest, .., highest] = &words[..] else { continue };
        (ask.begin, ask.end) = (lowest.clone(), highest.clone());
        let Some((ask, outcome, expected)) = shape_of(ask, world, &mut random, 150) else {
            continue;
        };
        let (shape, any_gain) =
            (ask.shape.as_ref().unwrap(), Rules { min_gain: 0.0, ..ask.rules.clone() });
        let [model, lax] =
            [&ask.rules, &any_gain].map(|rules| Model { scores: &world.scores, rules });
        let is_same =
            || lax.shaped(&ask.begin, &ask.end, shape, 150).is_some_and(|all| all.1 == expected);
        if !expected.is_empty() && !is_same() {
            check_answer(&mut client, &model, &ask, outcome, &expected).await;
            changed[usize::from(shape.no_shortcuts)] += 1;
        }
    }
    assert!(changed[0] > 50 && changed[1] > 10, "{changed:?}");
}

#[test]
fn the_library_matches_it_on_larger_answers() {
    let (mut random, mut large) = (Random::new(4), 0);
    for world in worlds(224..272) {
        let words = library::dictionary(&world);
        for (ask, _, expected) in (0..25).filter_map(|_| case(&world, &mut random, 6000)) {
            let (rules, shape) = (library::rules(&ask), ask.shape.as_ref().unwrap());
            let rungs: Vec<&str> = shape.rungs.iter().map(String::as_str).collect();
            let solver = Solver::new(&words).with_rules(&rules).no_shortcuts(shape.no_shortcuts);
            let shape = match shape.length {
                _ if !rungs.is_empty() => word_ladder::Shape::Rungs(&rungs),
                0 => word_ladder::Shape::ExtraSteps(shape.extra_steps),
                length => word_ladder::Shape::Length(length),
            };
            let listed = solver.list(&ask.begin, &ask.end, shape, &[]).unwrap().found();
            assert!(listed.into_iter().flatten().eq(expected.iter().cloned()), "{ask:?}");
            let counted = solver.count(&ask.begin, &ask.end, shape).unwrap().found();
            assert_eq!(
                counted.and_then(|all| all.count).unwrap_or_default(),
                expected.len().into()
            );
            let found = solver.shaped(&ask.begin, &ask.end, shape);
            let found = found.unwrap().found();
            assert_eq!(
                found.as_ref().map(|all| all.count()).unwrap_or_default(),
                expected.len().into()
            );
            assert!(found.into_iter().flatten().eq(expected.iter().cloned()), "{ask:?}");
            large += usize::from(expected.len() > 500);
        }
    }
    assert!(large > 30, "{large}");
}

#[tokio::test]
async fn known_counts_hold_and_large_groups_stay_groups() {
    let server = Server::start(&["--max-memory-bytes", "64MiB"]).await;
    let mut client = server.client().await;
    for (extra, expected) in [6, 107, 1542, 22_773].into_iter().enumerate() {
        let ask = Ask::named("cold", "warm", "en").extra_steps(extra as i32);
        assert_eq!(count(&mut client, &ask).await, expected.to_string());
    }
    let letters = Ask::over((0..20_002).map(|n| han(n).into()).collect());
    assert_eq!(count(&mut client, &letters.clone().of_length(3)).await, "20000");
    assert_eq!(count(&mut client, &letters.clone().of_length(4)).await, "399980000");
    let last = ladders(&mut client, letters.of_length(4).page(399_979_999, 9)).await;
    assert_eq!(last, [[0, 19_999, 20_000, 20_001].map(|n| han(n).to_string())]);
}

#[tokio::test]
async fn any_length_is_cheap_uphill_or_with_enough_letters_shown() {
    let slope: String = (0..200).map(|n| format!("{}\t{n}\n", han(n))).collect();
    let server = Server::holding(&[("slope.tsv", slope)], &["--max-memory-bytes", "16MiB"]).await;
    let mut client = server.client().await;
    let uphill = Ask::named(&han(0).to_string(), &han(199).to_string(), "slope");
    let uphill = uphill.with(Rules { uphill: true, ..Rules::default() });
    // Any 99 of the 198 words between the ends.
    let choices =
        (1..=99u8).fold(word_ladder::BigUint::from(1u8), |all, n| all * (99 + u32::from(n)) / n);
    assert_eq!(count(&mut client, &uphill.of_length(101)).await, choices.to_string());

    // A Gray code visits all 1,024 words of the cube.
    let (cube, gray) = (lists::hypercube(10), |n: usize| n ^ n >> 1);
    let rungs: Vec<_> = (1..1023).map(|n| format!("?{}", &cube.list[gray(n)][1..])).collect();
    let tour = Ask { end: cube.list[gray(1023)].clone(), ..cube }.rungs(&rungs);
    assert_eq!(count(&mut client, &tour).await, "1");
}

#[tokio::test]
async fn a_shape_past_the_edge_or_a_bad_one_is_refused_with_its_cause() {
    let server = Server::start(&["--max-memory-bytes", "32MiB"]).await;
    let (mut client, ask) = (server.client().await, || Ask::named("cold", "warm", "en"));
    for hard in [ask().extra_steps(20), ask().of_length(1500)] {
        let refusal = client.count(hard.count()).await;
        assert!(
            refusal.as_ref().unwrap_err().message().contains("fewer steps, or show more letters")
        );
        assert_past_limit(refusal, "--max-memory-bytes", false);
        assert_past_limit(client.solve(hard.solve()).await, "--max-memory-bytes", false);
    }
    server.assert_peak_below(100);
    server.idle().await;
    for none in [ask().of_length(2_000_000_000), ask().extra_steps(i32::MAX), ask().of_length(1)] {
        let answer = client.count(none.count()).await.unwrap().into_inner();
        assert_eq!((answer.outcome(), answer.length), (Outcome::NoneOfThatShape, Some(0)));
    }
    let two = Ask { shape: Some(Shape { extra_steps: 1, length: 6, ..Shape::default() }), ..ask() };
    for (bad, field, reason) in [
        (ask().extra_steps(-1), "shape.extra_steps", "OUT_OF_RANGE"),
        (ask().of_length(-5), "shape.length", "OUT_OF_RANGE"),
        (two, "shape", "TWO_SHAPES"),
        (ask().rungs(&["", " ", "wa d"]), "shape.rungs[2]", "NOT_A_WORD"),
        (ask().rungs(&["????", "???"]), "shape.rungs[1]", "LENGTH_MISMATCH"),
    ] {
        assert_invalid(client.all_ladders(bad.all()).await, field, reason);
    }
    assert_past_limit(
        client.count(ask().rungs(&["?".repeat(5000)]).count()).await,
        "--max-word-bytes",
        false,
    );
}

#[test]
fn blanks_have_one_answer_and_show_no_letter_that_could_be_hidden() {
    let (mut random, mut shown) = (Random::new(5), 0);
    for world in worlds(272..296) {
        let ask = Ask { list: vec![], ..world.ask(&mut random) };
        let (words, rules): (Dictionary, _) = (library::dictionary(&world), library::rules(&ask));
        let (solver, model) = (
            Solver::new(&words).with_rules(&rules),
            Model { scores: &world.scores, rules: &ask.rules },
        );
        let mut spec = PuzzleSpec::default();
        (spec.letters, spec.limit) = (world.universe[0].len() as i32, Some(12));
        spec.min_solution_score = (random.below(2) == 0).then_some(-9.0);
        let plain: Vec<_> = solver.puzzles(&spec).unwrap().map(|puzzle| puzzle.solution).collect();
        spec.with_rungs = true;
        for (puzzle, plain) in solver.puzzles(&spec).unwrap().zip(plain) {
            let answers = |rungs: Vec<String>| {
                let shape = Shape { rungs, ..Shape::default() };
                model.shaped(puzzle.begin(), puzzle.end(), &shape, usize::MAX).unwrap().1
            };
            assert_eq!(
                (answers(puzzle.rungs.clone()), &puzzle.solution),
                (vec![plain.clone()], &plain)
            );
            for (rung, pattern) in puzzle.rungs.iter().enumerate() {
                for (at, _) in pattern.match_indices(|letter| letter != '?') {
                    let mut fewer = puzzle.rungs.clone();
                    fewer[rung].replace_range(at..=at, "?");
                    assert!(answers(fewer).len() > 1, "{puzzle:?}");
                    shown += 1;
                }
            }
        }
    }
    assert!(shown > 100, "{shown}");
}

#[tokio::test]
async fn the_commands_take_shapes_and_blanks_never_change() {
    let server = Server::start(&[]).await;
    let pinned = "\
        purse\tmarry\t7\t1\tpurse curse curve curvy curry carry marry\t?????,?????,?????,?????,?????\n\
        stork\tglide\t7\t2\tstork stock stick slick slice slide glide\t???c?,?????,?????,?????,?????\n\
        ready\tcease\t7\t1\tready heady heavy heave leave lease cease\t?????,?????,?????,?????,?????\n\
        brook\tcrass\t7\t4\tbrook crook croon crown crows cross crass\t?????,?????,?????,?????,??o??\n";
    for (line, code, stdout, stderr) in [
        ("count cold warm --extra-steps 2", 0, "1542\n", ""),
        ("all cold warm --rungs ,?A??,", 0, "cold cord card ward warm\n", ""),
        ("solve cold warm --length 6 -d en-game", 0, "6\t107\tcold cord card hard harm warm\n", ""),
        ("count cold warm --extra-steps 2 --no-shortcuts", 0, "290\n", ""),
        ("all cold warm --after cold,cord,word,worm,warm", 0, "cold wold word worm warm\n", ""),
        ("all cold warm --after cold,warm", 2, "", "after: is not one of the ladders asked for"),
        ("all cold warm --after cold --shuffle 1", 2, "", "cannot be used with"),
        (
            "sample cold warm --rungs ,?A??, --limit 9",
            0,
            "cold cord card ward warm\n",
            "drawn from 1\n",
        ),
        ("sample cold warm --extra-steps 2 --limit 0", 0, "1542\n", ""),
        ("sample cold warm --length 4", 1, "", "the shortest has length 5"),
        ("sample cold warm --limit 10001", 2, "", "must be at most 10000"),
        ("all cold warm --length 4", 1, "", "the shortest has length 5"),
        ("graph cold warm --rungs zzzz,,", 1, "", "the shortest has length 5"),
        ("count cold warm --length 6 --extra-steps 1", 2, "", "cannot be used with"),
        (
            "puzzles -d en-game --letters 5 --length 7 --min-solution-score 3 --limit 4 --rungs",
            0,
            pinned,
            "",
        ),
    ] {
        for line in [line.into(), format!("{line} --server {}", server.url())] {
            let ran = run_line(&line, "");
            assert_eq!((ran.code, &*ran.stdout), (code, stdout), "{line}: {ran:?}");
            assert!(ran.stderr.contains(stderr), "{line}: {ran:?}");
        }
    }
    let small = run_line("count cold warm --extra-steps 8 --max-memory-bytes 1MiB", "");
    assert!(small.code == 2 && small.stderr.contains("ask for fewer steps"), "{small:?}");
    // "b" and "c" are each in two layers, and no edge may skip a layer or stay in one.
    let dot = run_line("graph a d --length 4 --words -", "b\nc\nd").stdout;
    let edges: Vec<_> = dot.lines().filter(|line| line.contains("->")).map(str::trim).collect();
    assert_eq!(
        edges,
        ["n0 -> n1;", "n0 -> n2;", "n2 -> n3;", "n1 -> n4;", "n3 -> n5;", "n4 -> n5;"]
    );
}
