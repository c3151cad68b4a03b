//! Longer ladders from black to white, beside a depth-first search and the Python peers.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hint::black_box;
use std::path::Path;

use pathfinding::prelude::dijkstra_all;
use serde_json::json;
use word_ladder::{BigUint, Dictionary, Listing, Shape, Solver};

use crate::engine::{list, read};
use crate::python::Peers;
use crate::report::{self, compare, race, seconds_for, time};
use crate::support::calls::Ask;
use crate::support::server::Server;
use crate::workload::Workload;

const ENDS: [&str; 2] = ["black", "white"];
const DFS: &str = "pruned DFS";
/// The ladders of a page, and of a sample.
const PAGE: usize = 1000;

/// Lists simple paths of one length, back from the end word. It enters a word only if the begin
/// word is near enough. It has each word's neighbours nearest first, and so stops at the first that
/// is not.
struct DepthFirst {
    neighbours: Vec<Vec<(u32, u32)>>,
    is_used: Vec<bool>,
    path: Vec<u32>,
}

impl DepthFirst {
    fn count(
        workload: &Workload,
        [begin, end]: [u32; 2],
        extra: i32,
        mut visit: impl FnMut(&[u32]),
    ) -> u64 {
        let steps = dijkstra_all(&begin, |&id| workload.neighbours(id).map(|next| (next, 1u32)));
        let by_steps = |id| {
            let known =
                workload.neighbours(id).filter_map(|next| Some((steps.get(&next)?.1, next)));
            let mut all: Vec<_> = known.collect();
            all.sort_by_key(|&(steps, _)| steps);
            all
        };
        let neighbours = (0..workload.words.len() as u32).map(by_steps).collect::<Vec<_>>();
        let layer = steps[&end].1 as usize + extra as usize;
        let mut search = Self {
            is_used: vec![false; neighbours.len()],
            neighbours,
            path: vec![begin; layer + 1],
        };
        search.enter(end, layer, &mut visit)
    }

    fn enter(&mut self, word: u32, layer: usize, visit: &mut impl FnMut(&[u32])) -> u64 {
        self.path[layer] = word;
        if layer == 1 {
            visit(&self.path);
            return 1;
        }
        self.is_used[word as usize] = true;
        let (mut count, mut at) = (0, 0);
        while let Some(&(steps, next)) = self.neighbours[word as usize].get(at)
            && (steps as usize) < layer
        {
            if !self.is_used[next as usize] {
                count += self.enter(next, layer - 1, visit);
            }
            at += 1;
        }
        self.is_used[word as usize] = false;
        count
    }
}

pub fn run(workload: &Workload, python: Option<&Path>) {
    let dictionary = Dictionary::new(&workload.words);
    let (solver, ids) = (Solver::new(&dictionary), ENDS.map(|end| id_of(workload, end)));
    let ladders = |extra| listing(&dictionary, ENDS.into(), Shape::ExtraSteps(extra));
    let counted = |extra| {
        let answer = solver.count(ENDS[0], ENDS[1], Shape::ExtraSteps(extra)).unwrap();
        u64::try_from(answer.found().unwrap().count.unwrap()).unwrap()
    };
    let sampled = |extra| {
        let answer = solver.sample(ENDS[0], ENDS[1], Shape::ExtraSteps(extra), PAGE as i32, 1);
        answer.unwrap().found().unwrap()
    };
    // Eight extra steps on Knuth's words, and as many as give about as much work on others.
    let extra = (0..).find(|&extra| counted(extra) > 30_000_000).unwrap();
    let (total, sample) = (counted(extra), sampled(20));
    check_page(workload, &sample.ladders, ladders(20).length());
    let near = sampled(extra);
    assert!((near.estimated_count - total as f64).abs() <= 4.0 * near.standard_error);

    report::comparisons();
    first_page(workload, &dictionary);
    let keep = |path: &[u32]| _ = black_box(read(path));
    let [count, their_count, listing, their_listing, shuffle, sampling] = race([
        &mut || assert_eq!(counted(extra), total),
        &mut || assert_eq!(DepthFirst::count(workload, ids, extra, |_| {}), total),
        &mut || assert_eq!(list(ladders(extra)), total),
        &mut || assert_eq!(DepthFirst::count(workload, ids, extra, keep), total),
        &mut || {
            let all = solver.shaped(ENDS[0], ENDS[1], Shape::ExtraSteps(extra)).unwrap();
            let mut shuffled = all.found().unwrap().into_shuffled(1, &BigUint::ZERO);
            (0..PAGE).for_each(|_| _ = black_box(shuffled.advance().unwrap()));
        },
        &mut || assert!(sampled(20) == sample),
    ]);
    compare(&format!("Listing the {total} with {extra} extra steps"), listing, DFS, their_listing);
    compare("Counting them", count, DFS, their_count);
    let one_count = format!("one count with {extra}");
    compare("1,000 of them, shuffled", shuffle, &one_count, count);
    compare("1,000 samples with 20 extra steps", sampling, &one_count, count);

    // The search takes minutes here, so it has one round.
    let (more, mut total) = (extra + 2, 0);
    let theirs = seconds_for(|| total = DepthFirst::count(workload, ids, more, |_| {}));
    let [ours] = race([&mut || assert_eq!(counted(more), total)]);
    compare(&format!("Counting the {total} with {more} extra steps"), ours, DFS, theirs);
    if let Some(python) = python {
        let (few, steps) = (list(ladders(3)), ladders(3).length() - 1);
        let task =
            json!({"adjacency": workload.adjacency, "ends": ids, "steps": steps, "count": few});
        let ours = |_: &str| seconds_for(|| assert_eq!(list(ladders(3)), few));
        Peers::run(python, "simple_paths.py", &task, ours)
            .compare("listing", "Listing those with 3 extra steps");
    }
    report::figures();
    for extra in (extra..extra + 5).chain([20]) {
        crate::block_on(on_a_server(workload, extra));
    }
}

/// The first ladders of 60 words, beside as many shortest ones. All are read as text.
fn first_page(workload: &Workload, dictionary: &Dictionary) {
    // One page takes too little time for the clock.
    const REPEATS: usize = 100;
    let long = Shape::Length(60);
    let page: Vec<_> = listing(dictionary, ENDS.into(), long).take(PAGE).collect();
    check_page(workload, &page, 60);
    assert!(page.is_sorted_by(|a, b| a.iter().rev().lt(b.iter().rev())));

    let read_page = |pairs: &[(&str, &str)], shape| {
        let mut left = PAGE;
        let is_full = pairs.iter().any(|&pair| {
            let mut all = listing(dictionary, pair, shape);
            while left > 0
                && let Some(ladder) = all.advance()
            {
                black_box(ladder.words().map(str::len).sum::<usize>());
                left -= 1;
            }
            left == 0
        });
        assert!(is_full);
    };
    let random: Vec<_> = workload.spelled_pairs().collect();
    let mut richest = random.clone();
    richest.sort_by_cached_key(|(begin, end)| {
        Reverse(dictionary.ladders(begin, end).unwrap().unwrap().count())
    });
    let repeat = |pairs: &[_], shape| (0..REPEATS).for_each(|_| read_page(pairs, shape));
    let [ours, of_random, of_richest] = race([
        &mut || repeat(&[ENDS.into()], long),
        &mut || repeat(&random, Shape::ExtraSteps(0)),
        &mut || repeat(&richest, Shape::ExtraSteps(0)),
    ])
    .map(|seconds| seconds / REPEATS as f64);
    compare("The first 1,000 of 60 words", ours, "1,000 shortest, of random pairs", of_random);
    compare("", ours, "1,000 shortest, of the pairs that have most", of_richest);
}

fn listing(dictionary: &Dictionary, (begin, end): (&str, &str), shape: Shape) -> Listing {
    Solver::new(dictionary).list(begin, end, shape, &[]).unwrap().found().unwrap()
}

fn id_of(workload: &Workload, word: &str) -> u32 {
    workload.words.binary_search_by(|other| other.as_str().cmp(word)).unwrap() as u32
}

/// Checks for a page of different ladders of `length` different words, by the peers' graph.
fn check_page(workload: &Workload, page: &[Vec<String>], length: usize) {
    assert_eq!(page.iter().collect::<HashSet<_>>().len(), PAGE);
    for ladder in page {
        let ids: Vec<_> = ladder.iter().map(|word| id_of(workload, word)).collect();
        assert_eq!((ids.len(), ids.iter().collect::<HashSet<_>>().len()), (length, length));
        assert_eq!([&ladder[0], &ladder[length - 1]], ENDS);
        assert!(ids.is_sorted_by(|&from, &to| workload.neighbours(from).any(|next| next == to)));
    }
}

/// Where the edge lies for a server with the default limits.
async fn on_a_server(workload: &Workload, extra: i32) {
    let server = Server::start(&[]).await;
    let ask =
        Ask { list: workload.words.clone(), ..Ask::new(ENDS[0], ENDS[1], &[]) }.extra_steps(extra);
    let (mut client, started) = (server.client().await, std::time::Instant::now());
    let answer = client
        .count(ask.count())
        .await
        .map_or("refused".into(), |answer| answer.into_inner().count);
    let (seconds, peak) =
        (started.elapsed().as_secs_f64(), server.usage().map_or(0, |usage| usage.peak_mib));
    report::state(
        &format!("`Count` with {extra} extra steps"),
        &format!("{answer}; {}, {peak} MiB", time(seconds)),
    );
}
