//! Each way to list, count and draw, on its own, against a plain recursive search.

use std::collections::HashMap;

use super::*;
use crate::engine::graph::Direction;
use crate::engine::meter::{Gauge, Unmetered};
use crate::engine::{Dictionary, Rules, Shape, Solver};
use draws::Draws;
use halves::Halves;
use random::Random;
use weights::Weights;

type Ladder = Vec<String>;

struct Case {
    name: String,
    region: Region,
    expected: Vec<Ladder>,
}

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }
}

fn region(solver: Solver, [begin, end]: [&str; 2], shape: Shape) -> Option<Region> {
    match solver.narrow(begin, end, shape).ok()?.found()? {
        Shaped::Longer(region) => Some(*region),
        Shaped::Shortest(_) => None,
    }
}

/// Adds the ladders that go on from `path` to `all`. False if the search took too long.
fn search(
    moves: &HashMap<&str, Vec<(String, usize)>>,
    may_follow: &dyn Fn(&[String], &String) -> bool,
    (path, length): (&mut Ladder, usize),
    (all, tries): (&mut Vec<Ladder>, &mut usize),
) -> bool {
    if path.len() == length {
        all.push(path.clone());
        return true;
    }
    moves[&*path[path.len() - 1]].iter().all(|(next, steps_left)| {
        *tries += 1;
        let is_last = path.len() + 1 == length;
        if path.len() + steps_left >= length
            || (*steps_left == 0) != is_last
            || !may_follow(path, next)
        {
            return *tries < 200_000;
        }
        path.push(next.clone());
        let is_done = search(moves, may_follow, (path, length), (all, tries));
        path.pop();
        is_done
    })
}

/// Random questions under every kind of move, on lists with and without large groups.
fn cases(count: u64) -> impl Iterator<Item = Case> {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789_*+=~";
    let alphabets: [(&[usize], usize); 6] = [
        (&[2; 6], 60),
        (&[3; 4], 40),
        (&[4; 4], 18),
        (&[5; 3], 25),
        (&[41, 2], 90),
        (&[2, 41, 2], 85),
    ];
    (0..count).filter_map(move |seed| {
        let mut random = Random::new(seed, 0);
        let [uphill, add_or_drop, rearrange, no_shortcuts, has_rungs] =
            [4, 4, 4, 2, 4].map(|odds| random.below(odds) == 0);
        let ((sizes, percent), mut words) = (alphabets[seed as usize % 6], vec![String::new()]);
        for (at, &size) in sizes.iter().enumerate() {
            let longer = |word: &String| {
                LETTERS[..size].iter().map(|&l| format!("{word}{}", l as char)).collect::<Vec<_>>()
            };
            let shorter =
                words.clone().into_iter().filter(|_| add_or_drop && at + 1 == sizes.len());
            words = words.iter().flat_map(longer).chain(shorter).collect();
        }
        words.retain(|_| random.below(100) < percent);
        let mut builder = Dictionary::builder();
        let [begin, end] = [(); 2].map(|()| words[random.below(words.len())].clone());
        for word in &words {
            let score = if *word == begin {
                0
            } else if *word == end {
                40
            } else {
                random.below(40)
            };
            builder.add(word, Some(score as f64)).unwrap();
        }
        let rules = Rules::new().uphill(uphill).add_or_drop(add_or_drop).rearrange(rearrange);
        let rules = rules.min_gain(if uphill { (seed / 6 % 3) as f64 } else { 0.0 });
        let dictionary = builder.build();
        let solver = Solver::new(&dictionary).with_rules(&rules).no_shortcuts(no_shortcuts);
        let length = solver.length(&begin, &end).ok()?.found()?
            + 1
            + random.below(if sizes.contains(&41) { 2 } else { 9 });
        let pattern = |_| {
            if has_rungs && random.below(4) == 0 {
                format!("{}a", "?".repeat(sizes.len() - 1))
            } else {
                String::new()
            }
        };
        let rungs: Vec<String> = (2..length).map(pattern).collect();
        let rungs: Vec<&str> = rungs.iter().map(String::as_str).collect();
        let shape = if has_rungs { Shape::Rungs(&rungs) } else { Shape::Length(length as i32) };
        let region = region(solver, [&begin, &end], shape)?;

        let near = solver.distances(&end, None).unwrap();
        let steps: HashMap<&str, usize> =
            near.iter().map(|word| (word.word, word.steps.unwrap())).collect();
        let moves_from = |&word| {
            let hints = solver.hints(word, None).unwrap();
            (
                word,
                hints
                    .iter()
                    .filter_map(|to| Some((to.word.into(), *steps.get(to.word)?)))
                    .collect(),
            )
        };
        let moves: HashMap<&str, Vec<(String, usize)>> = steps.keys().map(moves_from).collect();
        let may_follow = |path: &[String], next: &String| {
            let is_shortcut = |from: &String| moves[&**from].iter().any(|to| to.0 == *next);
            rungs.get(path.len() - 1).is_none_or(|rung| crate::engine::words::fits(rung, next))
                && !path.contains(next)
                && !(no_shortcuts && path[..path.len() - 1].iter().any(is_shortcut))
        };
        let mut expected = Vec::new();
        search(&moves, &may_follow, (&mut vec![begin], length), (&mut expected, &mut 0))
            .then_some(())?;
        expected.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        Some(Case { name: format!("seed {seed}"), region, expected })
    })
}

fn rest(walk: &mut Walk, meter: &dyn Meter) -> Vec<Ladder> {
    std::iter::from_fn(|| Some(walk.advance(meter).unwrap()?.words().map(Into::into).collect()))
        .collect()
}

fn walks(region: &Region, direction: Direction) -> Option<WordDag> {
    WordDag::of_walks(region, direction, usize::MAX, &Unmetered).unwrap()
}

#[test]
fn every_way_to_list_and_count_agrees_with_a_plain_search() {
    let (mut large, mut none) = (0, 0);
    for Case { name, region, expected } in cases(900) {
        assert_eq!(rest(&mut Walk::new(region.clone(), None), &Unmetered), expected, "{name}");
        let mut blocks =
            Listing(Lister::Walk(Walk::new(region.clone(), None).into())).into_blocks();
        let (words, mut copied): (Vec<String>, _) =
            (blocks.words().map(Into::into).collect(), Vec::new());
        while let Some(block) = blocks.advance() {
            copied.extend(block.iter().map(|&at| &words[at as usize]));
        }
        assert!(copied.into_iter().eq(expected.iter().flatten()), "{name}");
        let by_listing = region.count_by_listing(u64::MAX, &Unmetered);
        assert_eq!(by_listing, Ok(Some(expected.len() as u64)), "{name}");
        let dag = region.dag(Bounds { bytes: 1 << 30, steps: 0 }, &Unmetered).unwrap();
        assert!(dag.into_iter().flatten().eq(expected.iter().cloned()), "{name}");

        if let (Some(forward), Some(turned)) =
            (walks(&region, Direction::Forward), walks(&region, Direction::Backward))
        {
            let weigh =
                |walks, back| Weights::new(&region, walks, back, &Unmetered).unwrap().unwrap();
            let (heads, tails) =
                (weigh(&forward, Direction::Backward), weigh(&turned, Direction::Forward));
            assert!(heads.total() >= expected.len() as f64, "{name}");
            if let Some(halves) = Halves::plan(&heads, &tails) {
                assert_eq!(
                    halves.count(&region, usize::MAX, &Unmetered),
                    Ok(expected.len() as u128),
                    "{name}"
                );
            }
        }
        (large, none) =
            (large + usize::from(expected.len() > 2000), none + usize::from(expected.is_empty()));
    }
    assert!(large > 20 && none > 20, "{large} {none}");
}

#[test]
fn a_walk_that_looks_around_or_follows_the_dag_loses_no_ladder() {
    for (number, Case { name, region, expected }) in cases(600).enumerate() {
        let (mut walk, mut listed) = (Walk::new(region, None), Vec::<Ladder>::new());
        let length = walk.length();
        // It stops in each layer in turn, as it may when it stalls.
        for stop in 0.. {
            match walk.come_to(2 + stop % (length - 2), &Unmetered).unwrap() {
                None => break,
                Some(1) => listed.push(walk.take_ladder().words().map(Into::into).collect()),
                Some(_) => walk.descends = true,
            }
            if number % 2 == 0 && stop == number % 7 {
                walk.follow(WordDag::of_ladders(&walk.region, 1 << 30, &Unmetered).unwrap());
            } else if stop < 300 {
                walk.look(&Unmetered).unwrap();
            }
        }
        assert_eq!(listed, expected, "{name}");
    }
}

#[test]
fn draws_are_even_and_their_estimate_is_true() {
    let mut tested = 0;
    for Case { name, region, expected } in
        cases(400).filter(|case| (20..300).contains(&case.expected.len()))
    {
        let walks = walks(&region, Direction::Forward).unwrap();
        let weights =
            Weights::new(&region, &walks, Direction::Backward, &Unmetered).unwrap().unwrap();
        if weights.total() > 30.0 * expected.len() as f64 {
            continue;
        }
        let mut draws = Draws::new(&weights, 1, 0);
        assert_eq!(draws.refine([u64::MAX; 2], &Unmetered), Ok(true));
        let (estimate, error) = draws.estimate();
        assert!(error > 0.0 && error <= estimate / 100.0, "{name}");
        assert!(
            (estimate - expected.len() as f64).abs() < 4.0 * error,
            "{name}: {estimate} {error}"
        );

        let (mut drawer, mut random) = (weights::Drawer::new(&weights), Random::new(2, 0));
        let mut times: HashMap<Vec<&str>, f64> = expected
            .iter()
            .map(|ladder| {
                (ladder[1..ladder.len() - 1].iter().rev().map(|word| &**word).collect(), 0.0)
            })
            .collect();
        let mut left = 20 * expected.len();
        while left > 0 {
            let bar = random.fraction();
            if drawer.draw(&mut random, bar) > bar {
                let words: Vec<_> =
                    drawer.words.iter().map(|&word| region.words.get(word as usize)).collect();
                *times.get_mut(&words).expect("only ladders are drawn") += 1.0;
                left -= 1;
            }
        }
        let (chi_squared, freedom) = (
            times.values().map(|n| (n - 20.0).powi(2) / 20.0).sum::<f64>(),
            expected.len() as f64 - 1.0,
        );
        assert!(
            chi_squared < freedom + 4.5 * (2.0 * freedom).sqrt(),
            "{name}: {chi_squared} for {freedom}"
        );
        tested += 1;
    }
    assert!(tested > 30, "{tested}");
}

#[test]
fn a_group_with_more_choices_than_are_held_is_listed_in_order() {
    let letters: Vec<String> = ('\u{4e00}'..).take(2502).map(Into::into).collect();
    let dictionary = Dictionary::new(&letters);
    let region = region(Solver::new(&dictionary), [&letters[0], &letters[1]], Shape::Length(3));
    let ladders = rest(&mut Walk::new(region.unwrap(), None), &Unmetered);
    assert!(ladders.iter().map(|ladder| &ladder[1]).eq(&letters[2..]));
}

fn english(ends: [&str; 2], shape: Shape) -> Region {
    let words = include_str!("../../../../data/en.txt").lines();
    let dictionary = Dictionary::new(words.filter(|word| word.len() == ends[0].len()));
    region(Solver::new(&dictionary), ends, shape).unwrap()
}

#[test]
fn a_sample_and_a_count_are_the_same_on_any_number_of_cores() {
    let (region, bounds) = (
        english(["cold", "warm"], Shape::ExtraSteps(6)),
        Bounds { bytes: 1 << 30, steps: u64::MAX },
    );
    let [alone, shared] = [0, 5].map(|idle_cores| {
        let meter = Gauge { idle_cores, ..Gauge::default() };
        (region.sample(3000, 1, bounds, &meter).unwrap().unwrap(), region.count(bounds, &meter))
    });
    assert!(alone == shared && alone.0.standard_error > 0.0);
    assert_eq!(alone.1, Ok(91_500_697u32.into()));
}

#[test]
fn what_is_out_of_reach_is_refused_before_its_memory_is_full() {
    let bounds = Bounds { bytes: 64 << 20, steps: 1 << 20 };
    for (shape, has_estimate) in [(Shape::ExtraSteps(8), true), (Shape::Length(1000), false)] {
        let (region, meter) = (english(["cold", "warm"], shape), Gauge::default());
        assert_eq!(region.dag(bounds, &meter).unwrap_err(), Refusal::TooLarge);
        let refusal = region.count(bounds, &meter).unwrap_err();
        assert!(matches!(refusal, Refusal::TooMany(told) if told.is_some() == has_estimate));
        assert!(meter.most.get() < bounds.bytes / 8 * 7, "{shape:?}: {:?}", meter.most);
    }
}
