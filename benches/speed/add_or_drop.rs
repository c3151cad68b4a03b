//! Steps that add or drop a letter: the engine beside `pathfinding`, and the cost of the index.

use std::path::Path;
use std::time::Instant;

use pathfinding::prelude::astar_bag;
use word_ladder::{Dictionary, Rules, Solver, proto};

use crate::engine::{PATHFINDING, list_paths, list_words, peer_length};
use crate::report::{self, compare, race, time};
use crate::support::calls::{Ask, length};
use crate::support::server::Server;
use crate::workload::{ENGLISH, Workload};

const PAIRS: usize = 1000;

/// A* with a bound on the edit distance as its estimate: the letters that one word lacks.
fn peer_ladders(workload: &Workload, (begin, end): (u32, u32)) -> usize {
    let wrong = |&id: &u32| {
        let (word, goal) = (workload.word(id), workload.word(end));
        let mut surplus = [0i8; 256];
        word.bytes().for_each(|letter| surplus[usize::from(letter)] += 1);
        let lacking = goal.bytes().filter(|&letter| {
            surplus[usize::from(letter)] -= 1;
            surplus[usize::from(letter)] < 0
        });
        lacking.count() + word.len().saturating_sub(goal.len())
    };
    let steps = |&id: &u32| workload.neighbours(id).map(|next| (next, 1));
    list_paths(astar_bag(&begin, steps, wrong, |&id| id == end).unwrap().0)
}

pub fn run(file: Option<&Path>) {
    let text = file.map_or(ENGLISH.into(), |file| std::fs::read_to_string(file).unwrap());
    let workload = Workload::of_every_length(&text, PAIRS);
    let (dictionary, rules) = (Dictionary::new(&workload.words), Rules::new().add_or_drop(true));
    let solver = Solver::new(&dictionary).with_rules(&rules);
    let indexed = Dictionary::new(&workload.words);
    let indexed = Solver::new(&indexed).with_rules(&rules);
    assert!(indexed.index_distances(1, 256 << 20).unwrap());
    let lengths = |solver: Solver| -> Vec<usize> {
        workload
            .spelled_pairs()
            .map(|(begin, end)| solver.length(begin, end).unwrap().found().unwrap())
            .collect()
    };
    let list = |(begin, end)| list_words(solver.ladders(begin, end).unwrap().found().unwrap());
    let (expected, counts): (_, Vec<_>) =
        (lengths(solver), workload.spelled_pairs().map(list).collect());
    let ids = || workload.pairs.iter().copied();
    let [by_landmarks, their_length, by_search, our_ladders, their_ladders] = race([
        &mut || assert_eq!(lengths(indexed), expected),
        &mut || {
            assert!(ids().map(|pair| peer_length(&workload, pair)).eq(expected.iter().copied()))
        },
        &mut || assert_eq!(lengths(solver), expected),
        &mut || assert!(workload.spelled_pairs().map(list).eq(counts.iter().copied())),
        &mut || assert!(ids().map(|pair| peer_ladders(&workload, pair)).eq(counts.iter().copied())),
    ])
    .map(|seconds| seconds / PAIRS as f64);
    report::comparisons();
    compare("Length under `add_or_drop`, by landmarks", by_landmarks, PATHFINDING, their_length);
    compare("The same, by search", by_search, PATHFINDING, their_length);
    compare("All ladders of a pair under `add_or_drop`", our_ladders, PATHFINDING, their_ladders);
    crate::block_on(first_answers());
}

async fn first_answers() {
    // Each copy has a first letter of its own, so the graph is ten of `en` with links between.
    let copies =
        ('a'..='j').flat_map(|mark| ENGLISH.lines().map(move |word| format!("{mark}{word}\n")));
    let ten = [("ten.txt", copies.collect::<String>())];
    report::figures();
    for (work, files, ask) in [
        ("`en`", &ten[..0], Ask::named("cat", "goat", "en")),
        ("ten times its words", &ten[..], Ask::named("acat", "agoat", "ten")),
    ] {
        // A server of its own, or the memory that loading freed would hide the cost.
        let server = Server::holding(files, &[]).await;
        let ask = ask.with(proto::Rules { add_or_drop: true, ..Default::default() });
        let resident = || server.usage().map_or(0, |usage| usage.resident_mib);
        let (mut client, before, started) = (server.client().await, resident(), Instant::now());
        assert_eq!(length(&mut client, &ask).await, 3);
        let measured = format!(
            "{}, {} MiB more",
            time(started.elapsed().as_secs_f64()),
            resident().saturating_sub(before)
        );
        report::state(&format!("The first answer under `add_or_drop` on {work}"), &measured);
    }
}
