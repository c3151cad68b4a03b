//! The engine in-process. It is given words and looks them up; the peers are given ids.

use std::hint::black_box;
use std::path::Path;

use pathfinding::prelude::{astar_bag, bfs_bidirectional};
use word_ladder::Dictionary;

use crate::python::Peers;
use crate::report::{self, compare, race};
use crate::support::calls::Ask;
use crate::support::lists;
use crate::support::reference::{EveryLetter, Patterns, Solver, sort_ladders};
use crate::workload::Workload;

/// The slow baselines get the first pairs only, and so does the engine beside them.
const FEW_PAIRS: usize = 200;
pub const CUBE_LADDERS: usize = 3_628_800;

fn every_letter(words: &[String]) -> EveryLetter<'_, u8> {
    EveryLetter::new(words.iter().map(String::as_bytes), (b'a'..=b'z').collect())
}

pub fn peer_length(workload: &Workload, (begin, end): (u32, u32)) -> usize {
    let neighbours = |&id: &u32| workload.neighbours(id);
    bfs_bidirectional(&begin, &end, neighbours, neighbours).map_or(0, |path| path.len())
}

/// A* with the letters still wrong as its estimate, which is faster than with none.
fn peer_ladders(workload: &Workload, (begin, end): (u32, u32)) -> impl Iterator<Item = Vec<u32>> {
    let wrong = |&id: &u32| {
        workload.word(id).bytes().zip(workload.word(end).bytes()).filter(|(a, b)| a != b).count()
    };
    let steps = |&id: &u32| workload.neighbours(id).map(|next| (next, 1));
    astar_bag(&begin, steps, wrong, |&id| id == end).unwrap().0
}

fn list(dictionary: &Dictionary, begin: &str, end: &str) -> usize {
    let mut cursor = dictionary.ladders(begin, end).unwrap().unwrap().into_cursor();
    let mut count = 0;
    while let Some(ladder) = cursor.advance() {
        black_box(ladder);
        count += 1;
    }
    count
}

fn check_agreement(workload: &Workload, dictionary: &Dictionary) {
    for (&pair, (begin, end)) in workload.pairs.iter().zip(workload.spelled_pairs()) {
        assert_eq!(dictionary.length(begin, end), Ok(Some(peer_length(workload, pair))));
        let spell = |path: Vec<u32>| path.into_iter().map(|id| workload.word(id).into()).collect();
        let mut expected: Vec<Vec<String>> = peer_ladders(workload, pair).map(spell).collect();
        sort_ladders(&mut expected);
        let mut cursor = dictionary.ladders(begin, end).unwrap().unwrap().into_cursor();
        assert!(expected.iter().all(|ladder| cursor.advance().unwrap().words().eq(ladder)));
        assert!(cursor.advance().is_none());
    }
}

/// Compares with every peer, the fastest first.
fn compare_all(work: &str, ours: f64, pathfinding: f64, others: Vec<(String, f64)>) {
    let mut peers = [others, vec![("`pathfinding`".into(), pathfinding)]].concat();
    peers.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (rank, (peer, theirs)) in peers.iter().enumerate() {
        compare(if rank == 0 { work } else { "" }, ours, peer, *theirs);
    }
}

pub fn run(workload: &Workload, inline: Option<&Path>, python: &Peers) {
    let (searched, indexed) = (Dictionary::new(&workload.words), Dictionary::new(&workload.words));
    assert!(indexed.index_distances(5, 1 << 30));
    let build = |_| {
        let fresh = Dictionary::new(&workload.words);
        fresh.length(workload.word(0), workload.word(1)).unwrap();
        report::seconds_for(|| assert!(fresh.index_distances(5, 1 << 30)))
    };
    let build = report::median((0..report::ROUNDS).map(build).collect());
    check_agreement(workload, &searched);
    check_agreement(workload, &indexed);
    let links: usize = workload.adjacency.iter().map(Vec::len).sum();
    println!(
        "{} words, {} edges; the distance table took {} to build.",
        workload.words.len(),
        links / 2,
        report::time(build)
    );

    report::comparisons();
    lengths(workload, &searched, &indexed, python);
    all_ladders(workload, &searched, &indexed, python);
    python
        .times("table")
        .iter()
        .for_each(|(peer, theirs)| compare("Building the distance table", build, peer, *theirs));
    listing(python);
    inline_request(inline.map_or_else(|| far_pair(workload), read_request));
}

fn lengths(workload: &Workload, searched: &Dictionary, indexed: &Dictionary, python: &Peers) {
    let pairs: Vec<_> = workload.spelled_pairs().collect();
    let ask = |dictionary: &Dictionary, pairs: &[(&str, &str)]| {
        pairs.iter().for_each(|(begin, end)| _ = black_box(dictionary.length(begin, end)));
    };
    let [search, table, peer] =
        race([&mut || ask(searched, &pairs), &mut || ask(indexed, &pairs), &mut || {
            workload.pairs.iter().for_each(|&pair| _ = black_box(peer_length(workload, pair)))
        }])
        .map(|seconds| seconds / pairs.len() as f64);
    compare_all("Length, by table", table, peer, python.times("length"));
    compare("Length, by search", search, "`pathfinding`", peer);

    let few = &pairs[..FEW_PAIRS];
    let expected: Vec<_> =
        few.iter().map(|(b, e)| searched.length(b, e).unwrap().unwrap()).collect();
    let (letters, patterns) =
        (every_letter(&workload.words), Patterns::new(workload.words.iter().map(String::as_bytes)));
    let bytes = || few.iter().map(|(begin, end)| (begin.as_bytes(), end.as_bytes()));
    let [search, letters, patterns] = race([
        &mut || ask(searched, few),
        &mut || assert!(bytes().map(|(b, e)| letters.length(b, e)).eq(expected.clone())),
        &mut || assert!(bytes().map(|(b, e)| patterns.length(b, e)).eq(expected.clone())),
    ])
    .map(|seconds| seconds / FEW_PAIRS as f64);
    compare("", search, "BFS trying every letter", letters);
    compare("", search, "BFS over wildcard patterns", patterns);
}

fn all_ladders(workload: &Workload, searched: &Dictionary, indexed: &Dictionary, python: &Peers) {
    let ask = |dictionary: &Dictionary| {
        black_box(
            workload
                .spelled_pairs()
                .map(|(begin, end)| list(dictionary, begin, end))
                .sum::<usize>(),
        );
    };
    let ladders = |&pair| peer_ladders(workload, pair);
    let [search, table, peer] = race([&mut || ask(searched), &mut || ask(indexed), &mut || {
        workload.pairs.iter().flat_map(ladders).for_each(|path| drop(black_box(path)))
    }])
    .map(|seconds| seconds / workload.pairs.len() as f64);
    compare_all("All ladders of a pair, by table", table, peer, python.times("ladders"));
    compare("All ladders of a pair, by search", search, "`pathfinding`", peer);
}

fn listing(python: &Peers) {
    let ask = lists::hypercube(10);
    let (dictionary, cube) = (Dictionary::new(&ask.list), Workload::over(ask.list.clone()));
    let [ours, peer] = race([
        &mut || assert_eq!(list(&dictionary, &ask.begin, &ask.end), CUBE_LADDERS),
        &mut || assert_eq!(peer_ladders(&cube, (0, 1023)).map(black_box).count(), CUBE_LADDERS),
    ]);
    compare_all("Listing 10! ladders", ours, peer, python.times("listing"));
    for (work, peer, [ours, theirs]) in python.duels() {
        compare(work, ours, peer, theirs);
    }
}

fn far_pair(workload: &Workload) -> Ask {
    let &(begin, end) =
        workload.pairs.iter().max_by_key(|&&pair| peer_length(workload, pair)).unwrap();
    Ask { list: workload.words.clone(), ..Ask::new(workload.word(begin), workload.word(end), &[]) }
}

fn read_request(file: &Path) -> Ask {
    let json: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let list: Vec<&str> =
        json["wordList"].as_array().unwrap().iter().map(|w| w.as_str().unwrap()).collect();
    Ask::new(json["beginWord"].as_str().unwrap(), json["endWord"].as_str().unwrap(), &list)
}

fn inline_request(ask: Ask) {
    const REPEATS: usize = 20;
    let ours = || Dictionary::new(&ask.list).length(&ask.begin, &ask.end).unwrap().unwrap_or(0);
    let theirs = || every_letter(&ask.list).length(ask.begin.as_bytes(), ask.end.as_bytes());
    let expected = theirs();
    let [ours, theirs] =
        race([&mut || (0..REPEATS).for_each(|_| assert_eq!(ours(), expected)), &mut || {
            (0..REPEATS).for_each(|_| assert_eq!(theirs(), expected))
        }])
        .map(|seconds| seconds / REPEATS as f64);
    compare("An inline list: normalise, index, search", ours, "BFS trying every letter", theirs);
}
