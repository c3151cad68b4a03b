//! Adds a layer of words to a parent DAG, linked to the layer before.

use std::ops::Range;

use foldhash::HashMap;

use super::dag::{Node, ParentDag};
use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::{PART, each_part};
use crate::engine::words::WordId;

impl ParentDag {
    /// Adds a layer of `count` nodes that each follow every node of the layer before, if any.
    pub(super) fn push_full_layer(&mut self, count: usize) {
        for _ in 0..count {
            self.parents.extend(self.last_layer());
            self.close_node();
        }
        self.close_layer();
    }

    /// Adds a node for each word of `layer`. Its parents are those of `previous`, the words of the
    /// last layer, that step to it. No word is in both. `slots` has a number for each word, and is overwritten.
    pub(super) fn push_layer(
        &mut self,
        graph: RuledGraph,
        direction: Direction,
        [previous, layer]: [&[WordId]; 2],
        slots: &mut [u32],
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        let (adjacency, first) = (graph.adjacency(), self.last_layer().start);
        let steps_each = 16 + adjacency.steps_per_word;
        meter.spend(previous.len())?;
        previous.iter().zip(0..).for_each(|(&id, at)| slots[id as usize] = at);
        // Other slots are stale, so a slot counts only if it points back at its word.
        let last = previous.len() - 1;
        let is_previous = |id: WordId| previous[(slots[id as usize] as usize).min(last)] == id;
        // The layers of a search are in no order, and then nothing needs the parents in one.
        let is_sorted = previous.is_sorted();
        let node_of = |id: WordId| first + slots[id as usize];
        let groups = match adjacency.has_large_groups() {
            true => Some(self.share_groups(graph, direction, previous, node_of, meter)?),
            false => None,
        };
        let add_parents = |id: WordId, parents: &mut Vec<Node>| {
            let start = parents.len();
            adjacency.each_link(id, is_previous, |link| {
                if !graph.is_directed() || graph.may_step(link, id, direction) {
                    parents.push(node_of(link));
                }
            });
            if parents.len() > start + 1 && is_sorted {
                parents[start..].sort_unstable();
            }
        };
        if groups.is_none() && layer.len() > 2 * PART {
            let link = |words: &[WordId]| {
                let (mut lists, mut parents) = (IdLists::default(), Vec::new());
                for &id in words {
                    add_parents(id, &mut parents);
                    lists.push(parents.drain(..));
                }
                lists
            };
            each_part(layer.chunks(PART / 4), PART / 4 * steps_each, meter, link, |lists| {
                for parents in lists.iter() {
                    self.parents.extend(parents);
                    self.close_node();
                }
                Ok(())
            })?;
            self.close_layer();
            return Ok(());
        }
        meter.spend(layer.len() * steps_each)?;
        for &id in layer {
            add_parents(id, &mut self.parents);
            if let Some(SharedGroups { ranges, scores, base }) = &groups {
                for range in adjacency.groups.get(id).iter().filter_map(|group| ranges.get(group)) {
                    let mut span = range.clone();
                    if graph.is_directed() {
                        let score = graph.words().score(id);
                        let scores = &scores[span.start as usize - base..span.end as usize - base];
                        let is_parent = |&other: &f64| graph.climbs(other, score, direction);
                        span.end = span.start + scores.partition_point(is_parent) as u32;
                    }
                    self.spans.extend(Some(span).filter(|span| !span.is_empty()));
                }
            }
            self.close_node();
        }
        self.close_layer();
        Ok(())
    }

    /// Puts the nodes of `previous` into `shared`, group by group, each group from its lowest word
    /// to its highest. The words that may step to a given one are then the start of the group.
    fn share_groups(
        &mut self,
        graph: RuledGraph,
        direction: Direction,
        previous: &[WordId],
        node_of: impl Fn(WordId) -> Node,
        meter: &dyn Meter,
    ) -> Result<SharedGroups, Halt> {
        let groups_of = |id: WordId| graph.adjacency().groups.get(id);
        let count: usize = previous.iter().map(|&id| groups_of(id).len()).sum();
        meter.spend(48 * count)?;
        meter.peak(40 * count)?;
        let ordered = graph.by_height(previous, direction, meter)?;
        // A group's number above a word's place in `ordered`.
        let mut entries: Vec<u64> = Vec::with_capacity(count);
        for (&id, at) in ordered.iter().zip(0..) {
            entries.extend(groups_of(id).iter().map(|&group| u64::from(group) << 32 | at));
        }
        entries.sort_unstable();
        let mut groups = SharedGroups { base: self.shared.len(), ..SharedGroups::default() };
        let describe = |&id: &WordId| (node_of(id), graph.words().score(id));
        let described: Vec<_> = ordered.iter().map(describe).collect();
        for group in entries.chunk_by(|a, b| a >> 32 == b >> 32) {
            let (start, words) =
                (self.shared.len() as u32, group.iter().map(|&at| described[at as u32 as usize]));
            self.shared.extend(words.clone().map(|word| word.0));
            groups.scores.extend(words.map(|word| word.1));
            groups.ranges.insert((group[0] >> 32) as u32, start..self.shared.len() as u32);
        }
        Ok(groups)
    }
}

#[derive(Default)]
struct SharedGroups {
    /// For each large group, where its nodes are in `shared`.
    ranges: HashMap<u32, Range<u32>>,
    /// The score of each entry of `shared` from `base` on.
    scores: Vec<f64>,
    base: usize,
}
