//! The parent DAG of a region's walks, or of its ladders.
//!
//! A *walk* has the length and the patterns that are asked for, but may repeat a word or have a
//! shortcut. So what can follow a word does not depend on what came before, and the DAG of walks
//! needs only one node for each word and layer.

use super::bounds::{Capped, Refusal};
use super::region::Region;
use super::steps::Word;
use crate::engine::graph::Direction;
use crate::engine::ladders::dag::{Node, ParentDag};
use crate::engine::ladders::set::Ladders;
use crate::engine::meter::{Halt, Meter};

/// Building the DAG of the ladders takes about this many steps for each of its bytes.
pub(super) const STEPS_PER_DAG_BYTE: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct WordDag {
    /// It has no dead ends, and the nodes of a layer are in the order of their words.
    pub(super) dag: ParentDag,
    pub(super) word_of: Vec<Word>,
}

impl WordDag {
    /// The ladders, or none if there are none.
    pub(super) fn of_ladders(
        region: &Region,
        room: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Refusal> {
        let Some(walks) = Self::of_walks(region, Direction::Forward, room, meter)? else {
            return Ok(None);
        };
        match region.needs_unfolding {
            true => walks.unfolded(region, room.saturating_sub(walks.memory()), meter),
            false => Ok(Some(walks)),
        }
    }

    /// The walks, or none if there are none. `Backward` turns them round: the end word is first.
    pub(super) fn of_walks(
        region: &Region,
        direction: Direction,
        room: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Refusal> {
        let walks = Capped::bytes(room, meter, |meter| {
            let Some(Self { dag, mut word_of }) = Self::link(region, direction, meter)? else {
                return Ok(None);
            };
            Ok(dag.trimmed(&mut word_of, meter)?.map(|dag| Self { dag, word_of }))
        })?;
        let walks = walks.ok_or(Refusal::TooLarge)?;
        meter.hold(walks.as_ref().map_or(0, Self::memory))?;
        Ok(walks)
    }

    /// It may have dead ends.
    fn link(
        region: &Region,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let back =
            if direction == Direction::Forward { Direction::Backward } else { Direction::Forward };
        let mut linker = Linker {
            region,
            back,
            walks: Self {
                dag: ParentDag::with_capacity(region.length(), 0),
                word_of: vec![region.origin(direction)],
            },
            node_of: vec![NONE; region.len()],
            groups: vec![(0, 0); region.steps(back).members.len()],
            before: Vec::new(),
        };
        linker.walks.dag.push_full_layer(1);
        let keeps = |word, layer| region.allows(word, layer);
        region.sweep(direction, region.last_layer, meter, keeps, |_, words| {
            meter.spend(16 * words.len())?;
            words.sort_unstable();
            linker.push_layer(words, meter)
        })?;
        let mut walks = linker.walks;
        if walks.dag.layer_count() < region.last_layer {
            return Ok(None);
        }
        // A word may stand in the last layer but one only if it is a neighbour of the far end.
        walks.dag.push_full_layer(1);
        walks.word_of.push(region.origin(back));
        Ok(Some(walks))
    }

    /// The node of the last layer.
    pub(super) fn end_node(&self) -> Node {
        self.dag.last_layer().start
    }

    pub(super) fn length(&self) -> usize {
        self.dag.layer_count()
    }

    #[inline]
    pub(super) fn word(&self, node: Node) -> Word {
        self.word_of[node as usize]
    }

    /// Every parent of `node`, in no order.
    #[inline]
    pub(super) fn parents(&self, node: Node) -> impl Iterator<Item = Node> {
        let (parents, spans) = self.dag.links(node);
        let shared =
            spans.iter().flat_map(|span| &self.dag.shared[span.start as usize..span.end as usize]);
        self.dag.parents[parents].iter().chain(shared).copied()
    }

    pub(super) fn parent_with(&self, node: Node, word: Word) -> Option<Node> {
        self.parents(node).find(|&parent| self.word(parent) == word)
    }

    /// The same with the text of its words, so that it needs no region.
    pub(super) fn spelled(mut self, region: &Region, meter: &dyn Meter) -> Result<Ladders, Halt> {
        meter.spend(4 * self.word_of.len() + region.len())?;
        let (mut ladders, mut places) = (Ladders::with_capacity(0, 0, 0), vec![NONE; region.len()]);
        for word in &mut self.word_of {
            let at = *word as usize;
            if places[at] == NONE {
                places[at] = ladders.words().len() as u32;
                ladders.push_word(region.words.get(at), region.scores[at]);
            }
            *word = places[at];
        }
        meter.hold(ladders.memory())?;
        Ok(Ladders { dag: self.dag, word_of: self.word_of, ..ladders })
    }

    pub(super) fn memory(&self) -> usize {
        self.dag.memory() + 4 * self.word_of.len()
    }
}

/// Adds layers to a DAG of walks.
struct Linker<'a> {
    region: &'a Region,
    /// From a child to its parents.
    back: Direction,
    walks: WordDag,
    /// For each word of the last layer, its node; and `NONE` for the others.
    node_of: Vec<Node>,
    /// For each large group, the last layer that shared it, and where it then was in `before`.
    groups: Vec<(usize, usize)>,
    /// For each place in such a group, and for its end, where the nodes before it end in `shared`.
    before: Vec<u32>,
}

impl Linker<'_> {
    fn push_layer(&mut self, words: &[Word], meter: &dyn Meter) -> Result<(), Halt> {
        let (WordDag { dag, word_of }, steps) = (&mut self.walks, self.region.steps(self.back));
        let (previous, layer, memory) = (dag.last_layer(), dag.layer_count(), dag.memory());
        self.before.clear();
        for &word in words {
            let (start, links) = (dag.parents.len(), steps.links.get(word));
            let mut cost = 16 + 4 * links.len();
            match layer {
                1 => dag.parents.push(0),
                _ => {
                    let nodes = links.iter().map(|&link| self.node_of[link as usize]);
                    dag.parents.extend(nodes.filter(|&node| node != NONE));
                }
            }
            dag.parents[start..].sort_unstable();
            for &[group, from, to] in steps.spans_of(word) {
                let (shared_in, at) = &mut self.groups[group as usize];
                if std::mem::replace(shared_in, layer) != layer {
                    *at = self.before.len();
                    for &member in steps.members.get(group) {
                        self.before.push(dag.shared.len() as u32);
                        dag.shared.extend(
                            Some(self.node_of[member as usize]).filter(|&node| node != NONE),
                        );
                    }
                    self.before.push(dag.shared.len() as u32);
                    cost += 2 * (self.before.len() - *at);
                }
                let span = self.before[*at + from as usize]..self.before[*at + to as usize];
                dag.spans.extend(Some(span).filter(|span| !span.is_empty()));
                cost += 4;
            }
            dag.close_node();
            meter.spend(cost)?;
        }
        dag.close_layer();
        previous.for_each(|node| self.node_of[word_of[node as usize] as usize] = NONE);
        dag.last_layer().zip(words).for_each(|(node, &word)| self.node_of[word as usize] = node);
        word_of.extend(words);
        meter.hold(dag.memory() - memory + 4 * words.len())
    }
}
