//! Steps that add or drop a letter: the engine beside `pathfinding` and NetworKit, and the cost of the index.

use std::path::Path;
use std::time::Instant;

use pathfinding::prelude::astar_bag;
use serde_json::json;
use word_ladder::{Dictionary, Rules, Solver, proto};

use crate::engine::{PATHFINDING, list_paths, list_words, peer_length};
use crate::python::Peers;
use crate::report::{self, compare, race, seconds_for, time};
use crate::support::calls::{Ask, length};
use crate::support::server::Server;
use crate::workload::{ENGLISH, Workload};

/// So many that their labels do not stay in the cache.
const PAIRS: usize = 10_000;
/// Those of them that the slower rows get.
const FEW_PAIRS: usize = 1000;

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

pub fn run(file: Option<&Path>, python: Option<&Path>) {
    let text = file.map_or(ENGLISH.into(), |file| std::fs::read_to_string(file).unwrap());
    let workload = Workload::of_every_length(&text, PAIRS);
    let (dictionaries, rules) =
        ([(); 2].map(|()| Dictionary::new(&workload.words)), Rules::new().add_or_drop(true));
    let [searched, labelled] =
        dictionaries.each_ref().map(|all| Solver::new(all).with_rules(&rules));
    let (pairs, ids): (Vec<_>, _) = (workload.spelled_pairs().collect(), &workload.pairs);
    let lengths = |solver: Solver| -> Vec<usize> {
        pairs
            .iter()
            .map(|(begin, end)| solver.length(begin, end).unwrap().found().unwrap())
            .collect()
    };
    let batch = || -> Vec<usize> {
        let (begins, ends) = (pairs.iter().map(|pair| pair.0), pairs.iter().map(|pair| pair.1));
        let answers = labelled.batch(begins, ends, false).unwrap();
        answers.map(|answer| answer.found().unwrap().length).collect()
    };
    let ladders = |solver: Solver| -> Vec<usize> {
        let list = |&(begin, end): &(_, _)| {
            list_words(solver.ladders(begin, end).unwrap().found().unwrap())
        };
        pairs[..FEW_PAIRS].iter().map(list).collect()
    };
    let hints = |solver: Solver| -> Vec<Vec<Option<usize>>> {
        let steps = |&(begin, end): &(_, _)| {
            solver.hints(begin, Some(end)).unwrap().iter().map(|hint| hint.steps).collect()
        };
        pairs[..FEW_PAIRS / 10].iter().map(steps).collect()
    };
    let (expected, counts, steps) = (lengths(labelled), ladders(searched), hints(searched));
    let building = seconds_for(|| assert!(labelled.index_distances(1, 256 << 20).unwrap()));

    let [by_labels, by_search, theirs] = race([
        &mut || assert_eq!(lengths(labelled), expected),
        &mut || assert_eq!(lengths(searched), expected),
        &mut || assert!(ids.iter().map(|&pair| peer_length(&workload, pair)).eq(expected.clone())),
    ])
    .map(|seconds| seconds / PAIRS as f64);
    let peers = python.map(|python| {
        let cases =
            ids.iter().zip(&expected).map(|(&(from, to), length)| json!([from, to, length - 1]));
        let task = json!({"adjacency": workload.adjacency, "pairs": Vec::from_iter(cases)});
        Peers::run(python, "labels.py", &task, |work| match work {
            "build" => building,
            "batch" => seconds_for(|| assert_eq!(batch(), expected)) / PAIRS as f64,
            _ => seconds_for(|| assert_eq!(lengths(labelled), expected)) / PAIRS as f64,
        })
    });
    let peers = peers.unwrap_or_default();
    report::comparisons();
    compare("Length under `add_or_drop`, by labels", by_labels, PATHFINDING, theirs);
    peers.compare("length", "");
    peers.compare("batch", "The same, with 10,000 pairs as one batch");
    peers.compare("build", "Building the labels");
    compare("Length under `add_or_drop`, by search", by_search, PATHFINDING, theirs);

    let few = &ids[..FEW_PAIRS];
    let [by_labels, by_search, theirs] = race([
        &mut || assert_eq!(ladders(labelled), counts),
        &mut || assert_eq!(ladders(searched), counts),
        &mut || assert!(few.iter().map(|&pair| peer_ladders(&workload, pair)).eq(counts.clone())),
    ])
    .map(|seconds| seconds / FEW_PAIRS as f64);
    compare("All ladders of a pair under `add_or_drop`, by labels", by_labels, PATHFINDING, theirs);
    compare("The same, by search", by_search, PATHFINDING, theirs);
    let [by_labels, by_search] = race([&mut || assert_eq!(hints(labelled), steps), &mut || {
        assert_eq!(hints(searched), steps)
    }])
    .map(|seconds| seconds / steps.len() as f64);
    compare("Hints under `add_or_drop`, by labels", by_labels, "the same by search", by_search);
    crate::block_on(first_answers());
    crate::block_on(labels_on_a_server(&text, pairs[0]));
}

async fn labels_on_a_server(words: &str, (begin, end): (&str, &str)) {
    let resizing = proto::Rules { add_or_drop: true, ..Default::default() };
    for (work, room) in
        [("Labels on a server", "256MiB"), ("The same with too little room", "64MiB")]
    {
        let flags = ["--distance-index-bytes", room];
        let server = Server::holding(&[("words.txt", words)], &flags).await;
        let ask = Ask::named(begin, end, "words").with(resizing.clone());
        length(&mut server.client().await, &ask).await;
        server.logged("hub labels", 1).await;
        let (log, peak) = (server.log(), server.usage().map_or(0, |usage| usage.peak_mib));
        let outcome = log.split_once("hub labels").unwrap().1.lines().next().unwrap();
        report::state(work, &format!("{}; the peak is {peak} MiB", outcome.trim()));
    }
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
