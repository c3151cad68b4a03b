//! Longer ladders from black to white, beside a depth-first search and the Python peers.

use std::hint::black_box;
use std::path::Path;

use pathfinding::prelude::dijkstra_all;
use serde_json::json;
use word_ladder::{BigUint, Dictionary, Shape, Solver};

use crate::engine::{list, read};
use crate::python::Peers;
use crate::report::{self, compare, race, time};
use crate::support::calls::Ask;
use crate::support::server::Server;
use crate::workload::Workload;

const ENDS: [&str; 2] = ["black", "white"];
const DFS: &str = "DFS with distance pruning";
const SORTED_DFS: &str = "the same, with neighbours sorted by distance";

/// Lists simple paths of one length, back from the end word. It enters a word only if the begin
/// word is near enough. If `SORTED`, it has each word's neighbours nearest first, and so stops at
/// the first that is not.
struct DepthFirst<const SORTED: bool> {
    neighbours: Vec<Vec<(u32, u32)>>,
    is_used: Vec<bool>,
    path: Vec<u32>,
}

impl<const SORTED: bool> DepthFirst<SORTED> {
    fn count(
        workload: &Workload,
        [begin, end]: [u32; 2],
        extra: usize,
        mut visit: impl FnMut(&[u32]),
    ) -> u64 {
        let steps = dijkstra_all(&begin, |&id| workload.neighbours(id).map(|next| (next, 1u32)));
        let by_steps = |id| {
            let known =
                workload.neighbours(id).filter_map(|next| Some((steps.get(&next)?.1, next)));
            let mut all: Vec<_> = known.collect();
            all.sort_by_key(|&(steps, _)| if SORTED { steps } else { 0 });
            all
        };
        let neighbours = (0..workload.words.len() as u32).map(by_steps).collect::<Vec<_>>();
        let layer = steps[&end].1 as usize + extra;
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
            && (!SORTED || (steps as usize) < layer)
        {
            if (steps as usize) < layer && !self.is_used[next as usize] {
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
    let ids = ENDS.map(|end| workload.words.iter().position(|word| word == end).unwrap() as u32);
    let ladders = |extra| {
        let answer = Solver::new(&dictionary).shaped(ENDS[0], ENDS[1], Shape::ExtraSteps(extra));
        answer.unwrap().found().unwrap()
    };
    // Eight extra steps on Knuth's words, and as many as give about as much work on others.
    let extra = (0..).find(|&extra| ladders(extra).count() > 30_000_000u32.into()).unwrap();
    let total = u64::try_from(ladders(extra).count()).unwrap();
    let (steps, keep) = (extra as usize, |path: &[u32]| _ = black_box(read(path)));
    let [count, plain_count, sorted_count, listing, plain_listing, sorted_listing, sample] =
        race([
            &mut || assert_eq!(ladders(extra).count(), total.into()),
            &mut || assert_eq!(DepthFirst::<false>::count(workload, ids, steps, |_| {}), total),
            &mut || assert_eq!(DepthFirst::<true>::count(workload, ids, steps, |_| {}), total),
            &mut || assert_eq!(list(ladders(extra)), total),
            &mut || assert_eq!(DepthFirst::<false>::count(workload, ids, steps, keep), total),
            &mut || assert_eq!(DepthFirst::<true>::count(workload, ids, steps, keep), total),
            &mut || {
                let mut shuffled = ladders(extra).into_shuffled(1, &BigUint::ZERO);
                (0..1000).for_each(|_| _ = black_box(shuffled.advance().unwrap()));
            },
        ]);
    report::comparisons();
    compare(&format!("Count of the {total} with {extra} extra steps"), count, DFS, plain_count);
    compare("", count, SORTED_DFS, sorted_count);
    compare("Listing them, building included", listing, DFS, plain_listing);
    compare("", listing, SORTED_DFS, sorted_listing);
    compare("1,000 of them, shuffled", sample, "one count of them", count);
    if let Some(python) = python {
        let (few, steps) = (list(ladders(3)), ladders(3).length() - 1);
        let task =
            json!({"adjacency": workload.adjacency, "ends": ids, "steps": steps, "count": few});
        let ours = |_: &str| report::seconds_for(|| assert_eq!(list(ladders(3)), few));
        Peers::run(python, "simple_paths.py", &task, ours)
            .compare("listing", "Listing those with 3 extra steps");
    }
    report::figures();
    (extra..extra + 3).for_each(|extra| crate::block_on(on_a_server(workload, extra)));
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
