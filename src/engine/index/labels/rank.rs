//! Ranks a component's words, so that the first of them are on most shortest ladders.
//!
//! Any order gives exact labels. On English, betweenness times degree gives a third fewer hubs than
//! degree alone.

use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// How many searches it takes to judge betweenness.
const SAMPLES: usize = 128;
/// If all words are this near to one of them, every distance fits a byte.
const MOST_STEPS: u32 = 127;
const UNSEEN: u32 = u32::MAX;

/// `neighbours` numbers the `words` by their places, and their groups after them. None if two words
/// may be too far apart for a label.
pub(super) fn by_centrality(
    words: &[WordId],
    neighbours: &IdLists,
    meter: &dyn Meter,
) -> Result<Option<Vec<WordId>>, Halt> {
    let (nodes, share) = (neighbours.len(), words.len() / SAMPLES);
    let (mut passes, mut is_shallow) = (vec![0f32; nodes], false);
    for source in (0..words.len() as u32).step_by(share) {
        meter.spend(neighbours.memory())?;
        let (queue, depths) = search(neighbours, source);
        is_shallow |= depths[queue[nodes - 1] as usize] <= MOST_STEPS;
        // Each word hands the ladders that pass it, and its own, to its parents in equal shares.
        let mut loads = vec![0f32; nodes];
        for &node in queue[1..].iter().rev() {
            let (load, depth) = (loads[node as usize], depths[node as usize]);
            let is_parent = |&other: &u32| f32::from(depths[other as usize] < depth);
            let others = neighbours.get(node);
            let each = (load + 1.0) / others.iter().map(is_parent).sum::<f32>();
            others.iter().for_each(|other| loads[*other as usize] += each * is_parent(other));
            // Nearly every ladder from a source passes the words beside it, whether they are central
            // or not. So one search may add only so much.
            passes[node as usize] += load.min(share as f32);
        }
    }
    let centrality = |at: usize| (passes[at] + 0.01) * neighbours.get(at as u32).len() as f32;
    let mut ranked: Vec<_> = (0..words.len()).map(|at| (centrality(at), words[at])).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(is_shallow.then(|| ranked.into_iter().map(|(_, id)| id).collect()))
}

/// Every node, nearest to `source` first, and the depth of each. A group counts as a node here.
fn search(neighbours: &IdLists, source: u32) -> (Vec<u32>, Vec<u32>) {
    let nodes = neighbours.len();
    let (mut queue, mut depths, mut reached) = (vec![source; nodes + 1], vec![UNSEEN; nodes], 1);
    depths[source as usize] = 0;
    for at in 0..nodes {
        let next = depths[queue[at] as usize] + 1;
        for &other in neighbours.get(queue[at]) {
            let depth = &mut depths[other as usize];
            queue[reached] = other;
            reached += usize::from(*depth == UNSEEN);
            *depth = next.min(*depth);
        }
    }
    queue.truncate(nodes);
    (queue, depths)
}
