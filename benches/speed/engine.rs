//! The engine in-process. It is given words and looks them up; the peers are given ids.

use std::hint::black_box;
use std::path::Path;

use pathfinding::prelude::{astar_bag, bfs_bidirectional};
use serde_json::json;
use word_ladder::{Dictionary, Ladder, Ladders, Listing, Solver};

use crate::python::Peers;
use crate::report::{self, ROUNDS, compare, median, race, seconds_for};
use crate::support::calls::{Ask, length};
use crate::support::lists;
use crate::support::reference::{EveryLetter, Patterns, Solver as _, sort_ladders};
use crate::support::server::Server;
use crate::workload::Workload;

/// The slow baselines get the first pairs only, and so does the engine beside them.
const FEW_PAIRS: usize = 200;
pub const PATHFINDING: &str = "`pathfinding`";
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

/// Listing reads every word of every ladder, on both sides.
#[inline]
pub fn read(words: &[u32]) -> u32 {
    words.iter().fold(0, |sum, &word| sum.wrapping_add(word))
}

pub fn list(ladders: impl Into<Listing>) -> u64 {
    let (mut blocks, mut words) = (ladders.into().into_blocks(), 0);
    while let Some(block) = blocks.advance() {
        black_box(read(block));
        words += block.len();
    }
    (words / blocks.length()) as u64
}

/// One at a time and as text, which suits a few ladders.
pub fn list_words(ladders: Ladders) -> usize {
    let mut cursor = ladders.into_cursor();
    let letters = |ladder: Ladder| ladder.words().map(str::len).sum::<usize>();
    std::iter::from_fn(|| cursor.advance().map(letters)).map(black_box).count()
}

pub fn list_paths(paths: impl Iterator<Item = Vec<u32>>) -> usize {
    paths.inspect(|path| _ = black_box(read(path))).count()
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

/// Our side of each race. It gives the seconds for one pair, or for the whole work.
struct Ours<'a> {
    workload: &'a Workload,
    pairs: Vec<(&'a str, &'a str)>,
    cube: (Dictionary, Ask),
}

impl Ours<'_> {
    fn seconds(&self, work: &str, dictionary: &Dictionary) -> f64 {
        let (pairs, (cube, across)) = (&self.pairs, &self.cube);
        let ladders = |words: &Dictionary, begin, end| words.ladders(begin, end).unwrap().unwrap();
        let for_each_pair = |work: &dyn Fn()| seconds_for(work) / pairs.len() as f64;
        match work {
            "length" => for_each_pair(&|| lengths(dictionary, pairs)),
            "batch" => for_each_pair(&|| {
                let (begins, ends) =
                    (pairs.iter().map(|pair| pair.0), pairs.iter().map(|pair| pair.1));
                let batch = Solver::new(dictionary).batch(begins, ends, false).unwrap();
                black_box(batch.map(|answer| answer.found().unwrap().length).sum::<usize>());
            }),
            "ladders" => for_each_pair(&|| {
                pairs
                    .iter()
                    .for_each(|&(begin, end)| _ = list_words(ladders(dictionary, begin, end)));
            }),
            "table" => {
                let fresh = Dictionary::new(&self.workload.words);
                fresh.length(pairs[0].0, pairs[0].1).unwrap();
                seconds_for(|| assert!(fresh.index_distances(5, 1 << 30)))
            }
            _ => seconds_for(|| {
                assert_eq!(
                    list(ladders(cube, &across.begin, &across.end).into_cursor()),
                    CUBE_LADDERS as u64
                )
            }),
        }
    }

    /// The medians of this with each dictionary and of `peer`, by turns.
    fn race<const N: usize>(
        &self,
        work: &str,
        dictionaries: [&Dictionary; N],
        peer: impl Fn() -> f64,
    ) -> ([f64; N], f64) {
        let round = |_| (dictionaries.map(|dictionary| self.seconds(work, dictionary)), peer());
        let (ours, theirs): (Vec<_>, _) = (0..ROUNDS).map(round).unzip();
        (
            std::array::from_fn(|at| median(ours.iter().map(|round| round[at]).collect())),
            median(theirs),
        )
    }

    fn beside_python(&self, python: &Path, indexed: &Dictionary) -> Peers {
        let Workload { words, adjacency, pairs } = self.workload;
        let answer = |(&(from, to), (begin, end)): (&(u32, u32), &(&str, &str))| {
            let ladders = indexed.ladders(begin, end).unwrap().unwrap();
            json!([from, to, ladders.length(), u64::try_from(ladders.count()).unwrap()])
        };
        let pairs: Vec<_> = pairs.iter().zip(&self.pairs).map(answer).collect();
        let server = crate::block_on(async {
            let server = Server::holding(&[("words.txt", words.join("\n"))], &[]).await;
            length(&mut server.client().await, &Ask::named(&words[0], &words[1], "words")).await;
            server.logged("distance table built", 1).await;
            server
        });
        let task = json!({"words": words, "adjacency": adjacency, "pairs": pairs, "server": server.address});
        Peers::run(python, "peers.py", &task, |work| self.seconds(work, indexed))
    }
}

fn lengths(dictionary: &Dictionary, pairs: &[(&str, &str)]) {
    pairs.iter().for_each(|(begin, end)| _ = black_box(dictionary.length(begin, end)));
}

pub fn run(workload: &Workload, inline: Option<&Path>, python: Option<&Path>) {
    let (searched, indexed) = (Dictionary::new(&workload.words), Dictionary::new(&workload.words));
    assert!(indexed.index_distances(5, 1 << 30));
    check_agreement(workload, &searched);
    check_agreement(workload, &indexed);
    let across = lists::hypercube(10);
    let cube = Workload::over(across.list.clone());
    let ours = Ours {
        workload,
        pairs: workload.spelled_pairs().collect(),
        cube: (Dictionary::new(&across.list), across),
    };
    let python = python.map(|python| ours.beside_python(python, &indexed)).unwrap_or_default();

    report::comparisons();
    let for_each_pair = |peer: &dyn Fn((u32, u32)) -> usize| {
        seconds_for(|| workload.pairs.iter().for_each(|&pair| _ = black_box(peer(pair))))
            / workload.pairs.len() as f64
    };
    let ([table, search], peer) = ours.race("length", [&indexed, &searched], || {
        for_each_pair(&|pair| peer_length(workload, pair))
    });
    compare("Length, by table", table, PATHFINDING, peer);
    python.compare("length", "");
    python.compare("batch", "The same, with 10,000 pairs as one batch");
    python.compare("pairs", "A million pairs from Python, as tuples");
    python.compare("arrow", "The same, as Arrow columns");
    python.compare("numpy", "The same, as NumPy columns");
    compare("Length, by search", search, PATHFINDING, peer);
    plain_solvers(workload, &searched, &ours.pairs[..FEW_PAIRS]);

    let ([table, search], peer) = ours.race("ladders", [&indexed, &searched], || {
        for_each_pair(&|pair| list_paths(peer_ladders(workload, pair)))
    });
    compare("All ladders of a pair, by table", table, PATHFINDING, peer);
    python.compare("ladders", "");
    compare("All ladders of a pair, by search", search, PATHFINDING, peer);
    python.compare("table", "Building the distance table");

    let ([listing], peer) = ours.race("listing", [&searched], || {
        seconds_for(|| assert_eq!(list_paths(peer_ladders(&cube, (0, 1023))), CUBE_LADDERS))
    });
    compare("Listing 10! ladders", listing, PATHFINDING, peer);
    python.compare("listing", "");
    inline_request(inline.map_or_else(|| far_pair(workload), read_request));
}

fn plain_solvers(workload: &Workload, searched: &Dictionary, few: &[(&str, &str)]) {
    let expected: Vec<_> =
        few.iter().map(|(b, e)| searched.length(b, e).unwrap().unwrap()).collect();
    let (letters, patterns) =
        (every_letter(&workload.words), Patterns::new(workload.words.iter().map(String::as_bytes)));
    let bytes = || few.iter().map(|(begin, end)| (begin.as_bytes(), end.as_bytes()));
    let [search, letters, patterns] = race([
        &mut || lengths(searched, few),
        &mut || assert!(bytes().map(|(b, e)| letters.length(b, e)).eq(expected.clone())),
        &mut || assert!(bytes().map(|(b, e)| patterns.length(b, e)).eq(expected.clone())),
    ])
    .map(|seconds| seconds / FEW_PAIRS as f64);
    compare("", search, "BFS trying every letter", letters);
    compare("", search, "BFS over wildcard patterns", patterns);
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
