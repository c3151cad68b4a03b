//! Turns the DAG of all walks of one length into the DAG of those that repeat no word.
//!
//! Whether a walk may go on through a word depends on the words that it has used. So a node
//! becomes one *state* for each set of used words that matter there. Going back from the end word,
//! a used word matters only while the walk could still meet it: while its earliest layer, plus a
//! lower bound on the steps to it, is no later than the walk's own layer. Most words are forgotten
//! within a few steps, and so most walks share their states. Under `no_shortcuts` it matters for
//! longer: while the walk could still meet one of its neighbours.
//!
//! A state has at most one parent for each word, so each ladder is exactly one path, and the
//! order of paths is the order of ladders.

use std::ops::Range;

use hashbrown::HashTable;

use super::bounds::{Capped, Refusal};
use super::forecast::Forecast;
use super::random::Taken;
use super::region::Region;
use super::steps::Word;
use super::used_words::UsedWords;
use super::word_dag::WordDag;
use crate::engine::graph::Direction;
use crate::engine::id_lists::IdLists;
use crate::engine::ladders::dag::{Node, ParentDag};
use crate::engine::meter::{Halt, Meter};
use crate::engine::mix::mix;

/// In place of a parent whose word has been used.
const BLOCKED: u32 = u32::MAX;

/// What is known of the words while states are made.
struct Judge<'a> {
    region: &'a Region,
    used: &'a UsedWords,
    /// For each word, a random number. A set's hash is the sum of those of its words.
    hashes: Vec<u64>,
    /// For each word, the last node that it was judged at, and whether it matters there.
    verdicts: Vec<(Node, bool)>,
    /// The used words that rule out the current parent.
    clashing: Taken,
}

/// The states of one layer, node by node.
struct States {
    /// For each node of the layer its first state, and then the number of states.
    firsts: Vec<u32>,
    /// For each state, the used words that matter, sorted.
    used: IdLists,
}

/// The parents of one layer's states.
struct Links {
    /// As in [`States`].
    firsts: Vec<u32>,
    /// For each node, whether its spans stay spans, and how many other parents it has.
    widths: Vec<(bool, usize)>,
    /// For each node and each of those parents in turn, the parent's state for each of the node's.
    parents: Vec<u32>,
}

fn states_of(firsts: &[u32], at: usize) -> Range<u32> {
    firsts[at]..firsts[at + 1]
}

impl WordDag {
    /// The DAG of those of these walks that are ladders, or none if none is.
    pub(super) fn unfolded(
        &self,
        region: &Region,
        room: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Refusal> {
        if room < self.memory() {
            return Err(Refusal::TooLarge);
        }
        let ladders = Capped::bytes(room, meter, |meter| {
            let used = UsedWords::new(region, self, meter)?;
            let Some(forecast) = Forecast::new(self, region, &used, room, meter)? else {
                return Ok(None);
            };
            let (dag, mut word_of) = self.unfold(region, &used, &forecast, meter)?;
            Ok(Some(dag.trimmed(&mut word_of, meter)?.map(|dag| Self { dag, word_of })))
        })?;
        let ladders = ladders.flatten().ok_or(Refusal::TooLarge)?;
        meter.hold(ladders.as_ref().map_or(0, Self::memory))?;
        Ok(ladders)
    }

    /// The DAG of the states, which may have dead ends, and their words.
    fn unfold(
        &self,
        region: &Region,
        used: &UsedWords,
        forecast: &Forecast,
        meter: &dyn Meter,
    ) -> Result<(ParentDag, Vec<Word>), Halt> {
        meter.hold(20 * region.len())?;
        let seed = std::hash::BuildHasher::hash_one(&foldhash::fast::RandomState::default(), ());
        let mut judge = Judge {
            region,
            used,
            hashes: (0..region.len() as u64).map(|word| mix(seed, word)).collect(),
            verdicts: vec![(Node::MAX, false); region.len()],
            clashing: Taken::new(region),
        };
        let (mut states, mut layers) =
            (States { firsts: vec![0, 1], used: IdLists::default() }, Vec::new());
        states.used.push([]);
        for layer in (1..self.length()).rev() {
            let (links, before) = self.step_back(layer, states, &mut judge, forecast, meter)?;
            layers.push(links);
            states = before;
        }
        self.assemble(layers, meter)
    }

    /// Makes room for the parents of the `states` of `layer`. Gives each link of the walks too, by
    /// parent: the parent, the child, and where the child's states have that parent.
    fn lay_out(
        &self,
        layer: usize,
        states: &States,
        used: &UsedWords,
        meter: &dyn Meter,
    ) -> Result<(Links, Vec<[u32; 3]>), Halt> {
        let (mut widths, mut steps, mut size, mut merged) = (Vec::new(), Vec::new(), 0, Vec::new());
        for (at, child) in self.dag.layer(layer).enumerate() {
            let own = states_of(&states.firsts, at);
            // With no word to avoid or to remember, a large group can stay a group.
            let keeps_spans = !self.dag.links(child).1.is_empty()
                && own.len() == 1
                && states.used.get(own.start).is_empty()
                && !used.matters_to_a_parent(self.word(child), layer);
            let parents = match keeps_spans {
                true => &self.dag.parents[self.dag.links(child).0],
                false if own.is_empty() => &[],
                false => self.dag.parents_of(child, &mut merged),
            };
            meter.spend(8 + 32 * parents.len())?;
            meter.hold(24 + 4 * parents.len() * own.len())?;
            meter.peak(states.used.memory() + 12 * (steps.len() + parents.len()))?;
            widths.push((keeps_spans, parents.len()));
            for &parent in parents {
                steps.push([parent, child, size as u32]);
                size += own.len();
            }
        }
        steps.sort_unstable();
        Ok((Links { firsts: states.firsts.clone(), widths, parents: vec![BLOCKED; size] }, steps))
    }

    /// Links the `states` of `layer` to their parents, and gives the states of those. It takes one
    /// parent node at a time, so that the states being compared stay in the cache.
    fn step_back(
        &self,
        layer: usize,
        states: States,
        judge: &mut Judge,
        forecast: &Forecast,
        meter: &dyn Meter,
    ) -> Result<(Links, States), Halt> {
        let Judge { region, used: words, hashes, verdicts, clashing } = judge;
        let (mut links, steps) = self.lay_out(layer, &states, words, meter)?;
        let (mut steps, mut before) =
            (&steps[..], States { firsts: vec![0], used: IdLists::default() });
        let (mut known, mut kept) = (HashTable::<(u64, u32)>::new(), Vec::new());
        let has_spans = links.widths.iter().any(|width| width.0);
        let (all_links, mut linked) = (links.parents.len(), 0);
        for parent in self.dag.layer(layer - 1) {
            let word = self.word(parent);
            clashing.clear();
            // The ends have no shortcut to any word of the walks.
            if layer > 1 {
                meter.spend(clashing.step(region, Direction::Forward, word, word))?;
            }
            let mut number = |used: &mut IdLists, kept: &[u32], hash: u64| {
                let is_it =
                    |&(other, state): &(u64, u32)| other == hash && used.get(state).iter().eq(kept);
                let entry =
                    known.entry(hash, is_it, |entry| entry.0).or_insert((hash, used.len() as u32));
                let state = entry.get().1;
                if state as usize == used.len() {
                    used.push(kept.iter().copied());
                }
                state
            };
            if has_spans {
                // A span points at the first state of each of its nodes.
                number(&mut before.used, &[], 0);
            }
            let count = steps.iter().take_while(|step| step[0] == parent).count();
            for &[_, child, start] in steps.split_off(..count).unwrap_or_default() {
                let mut matters = |other: Word| {
                    let verdict = &mut verdicts[other as usize];
                    if verdict.0 != parent {
                        *verdict = (parent, words.matters(other, word, layer - 1));
                    }
                    (verdict.1, hashes[other as usize])
                };
                let own = self.word(child);
                let (keeps_own, own_hash) = matters(own);
                let all = states_of(&states.firsts, (child - self.dag.layer(layer).start) as usize);
                linked += all.len();
                meter.spend(
                    all.len() * (16 + 4 * states.used.get(all.start).len())
                        + words.steps_to_judge(word),
                )?;
                meter.peak(states.used.memory() + before.used.memory() + 12 * steps.len())?;
                for (state, slot) in all.zip(&mut links.parents[start as usize..]) {
                    let used = states.used.get(state);
                    kept.resize(used.len(), 0);
                    let (mut len, mut hash, mut is_blocked) = (0, 0u64, false);
                    for &other in used {
                        // Whether a word matters is a coin toss, so this has no branch.
                        let (keep, term) = matters(other);
                        kept[len] = other;
                        len += usize::from(keep);
                        hash = hash.wrapping_add(term * u64::from(keep));
                        is_blocked |= !clashing.is_free(other);
                    }
                    kept.truncate(len);
                    if keeps_own {
                        kept.insert(kept.partition_point(|&other| other < own), own);
                        hash = hash.wrapping_add(own_hash);
                    }
                    if !is_blocked {
                        *slot = number(&mut before.used, &kept, hash);
                    }
                }
            }
            before.firsts.push(before.used.len() as u32);
            known.clear();
            // An eighth of a layer's links tells about how many states all of them will give.
            let expected = before.used.len() as f64 * all_links as f64 / linked as f64;
            if 8 * linked > all_links && forecast.overflows(self.length() - layer, expected) {
                // No room allows this, so the attempt is given up.
                meter.peak(usize::MAX)?;
            }
        }
        Ok((links, before))
    }

    /// The DAG of the states of `layers`, which run from the last to the second, and their words.
    fn assemble(
        &self,
        mut layers: Vec<Links>,
        meter: &dyn Meter,
    ) -> Result<(ParentDag, Vec<u32>), Halt> {
        let count =
            1 + layers.iter().map(|links| links.firsts[links.widths.len()] as usize).sum::<usize>();
        meter.hold(12 * count)?;
        let (mut dag, mut word_of) =
            (ParentDag::with_capacity(self.length(), count), Vec::with_capacity(count));
        dag.push_full_layer(1);
        word_of.push(self.word(0));
        let mut firsts_before = vec![0];
        while let Some(Links { firsts, widths, parents }) = layers.pop() {
            let (layer, first, mut parents) =
                (dag.layer_count(), dag.last_layer().start, &parents[..]);
            meter.peak(size_of_val(parents))?;
            let (shared, start) = (self.dag.shared_by(layer), dag.shared.len() as u32);
            let moved = |at: u32| at - shared.start as u32 + start;
            if widths.iter().any(|width| width.0) {
                let state = |node: &Node| {
                    first + firsts_before[(node - self.dag.layer(layer - 1).start) as usize]
                };
                dag.shared.extend(self.dag.shared[shared.clone()].iter().map(state));
            }
            for (at, (node, (keeps_spans, width))) in self.dag.layer(layer).zip(widths).enumerate()
            {
                let count = states_of(&firsts, at).len();
                let own = parents.split_off(..count * width).unwrap_or_default();
                meter.spend(8 + 4 * own.len())?;
                for state in 0..count {
                    let open =
                        own.iter().skip(state).step_by(count).filter(|&&parent| parent != BLOCKED);
                    dag.parents.extend(open.map(|parent| first + parent));
                    if keeps_spans {
                        dag.spans.extend(
                            self.dag
                                .links(node)
                                .1
                                .iter()
                                .map(|span| moved(span.start)..moved(span.end)),
                        );
                    }
                    dag.close_node();
                }
                word_of.resize(dag.node_count(), self.word(node));
            }
            dag.close_layer();
            firsts_before = firsts;
        }
        Ok((dag, word_of))
    }
}
