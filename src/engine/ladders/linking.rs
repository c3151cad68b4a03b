//! Links the layers that a search found into the parent DAG.

use std::ops::Range;

use super::dag::{Ladders, LayerBound, Node, NodeBound};
use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::Layers;
use crate::engine::words::{StringList, WordId};

impl Ladders {
    pub(super) fn with_capacity(layers: usize, nodes: usize, word_bytes: usize) -> Self {
        let mut dag = Self {
            words: StringList::with_capacity(nodes, nodes * word_bytes),
            layer_bounds: Vec::with_capacity(layers + 1),
            node_bounds: Vec::with_capacity(nodes + 1),
            parents: Vec::with_capacity(2 * nodes),
            scores: Vec::new(),
            spans: Vec::new(),
            runs: Vec::new(),
            run_nodes: Vec::new(),
        };
        dag.layer_bounds.push(LayerBound::default());
        dag.node_bounds.push(NodeBound::default());
        dag
    }

    /// Adds a layer of one word, which follows every word of the layer before, if any.
    pub(super) fn push_end(&mut self, graph: RuledGraph, word: &str) {
        self.parents.extend(self.last_layer());
        self.close_node(word, graph.score_of(word));
        self.close_layer();
    }

    /// Adds `layers` after the begin word's own layer, if it has one.
    pub(super) fn push_layers(
        &mut self,
        graph: RuledGraph,
        layers: &Layers,
        node_of: &mut [Node],
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        let (adjacency, is_directed) = (graph.adjacency(), graph.is_directed());
        let mut previous: &[WordId] = &[];
        for range in &layers.ranges {
            let layer = &layers.words[range.clone()];
            let before = self.last_layer();
            let memory = self.memory();
            meter.spend(layer.len() * (16 + adjacency.steps_per_word))?;
            let mut shared = SharedParents::new(graph, previous, meter)?;
            // A lone word is the parent of all that follow it, but it may be so through a group.
            let must_find_parents =
                previous.len() > 1 || previous.len() == 1 && adjacency.has_large_groups();
            for &id in layer {
                let start = self.parents.len();
                if must_find_parents {
                    // `node_of` has stale entries, so a hit must point back at the word.
                    let place = |link| node_of[link as usize].wrapping_sub(before.start) as usize;
                    let is_before = |link| previous[place(link).min(previous.len() - 1)] == link;
                    adjacency.each_link(id, is_before, |link| {
                        if !is_directed || graph.may_step(link, id, Direction::Forward) {
                            self.parents.push(node_of[link as usize]);
                        }
                    });
                } else {
                    self.parents.extend(before.clone());
                }
                self.parents[start..].sort_unstable();
                shared.add_spans(self, id, before.start);
                node_of[id as usize] = self.words.len() as Node;
                self.close_node(graph.words().word(id), graph.words().score(id));
            }
            self.close_layer();
            meter.hold(self.memory() - memory)?;
            previous = layer;
        }
        Ok(())
    }

    fn last_layer(&self) -> Range<Node> {
        let last = self.length().checked_sub(1);
        last.map_or(0..0, |last| self.layer(last))
    }

    fn close_node(&mut self, word: &str, score: f64) {
        if !score.is_nan() {
            self.scores.resize(self.words.len(), f64::NAN);
            self.scores.push(score);
        }
        self.words.push(word);
        self.node_bounds
            .push(NodeBound { parent: self.parents.len() as u32, span: self.spans.len() as u32 });
    }

    fn close_layer(&mut self) {
        self.layer_bounds
            .push(LayerBound { node: self.words.len() as Node, run: self.runs.len() as u32 });
    }
}

/// One layer's words by large group, turned into runs as the next layer asks for them.
struct SharedParents<'a> {
    graph: RuledGraph<'a>,
    layer: &'a [WordId],
    /// Sorted by group, then by height, then by position.
    entries: Vec<Membership>,
}

struct Membership {
    group: u32,
    position: u32,
    /// On a group's first entry, once its run exists: where that starts.
    run_start: Option<u32>,
}

impl<'a> SharedParents<'a> {
    fn new(graph: RuledGraph<'a>, layer: &'a [WordId], meter: &dyn Meter) -> Result<Self, Halt> {
        let adjacency = graph.adjacency();
        let mut entries = Vec::new();
        if adjacency.has_large_groups() {
            let count: usize = layer.iter().map(|&id| adjacency.groups.get(id).len()).sum();
            meter.spend(64 * count)?;
            meter.peak(count * size_of::<Membership>())?;
            for (&id, position) in layer.iter().zip(0..) {
                entries.extend(adjacency.groups.get(id).iter().map(|&group| Membership {
                    group,
                    position,
                    run_start: None,
                }));
            }
            let height = |entry: &Membership| {
                graph.height(layer[entry.position as usize], Direction::Forward)
            };
            entries.sort_unstable_by(|a, b| {
                (a.group.cmp(&b.group))
                    .then_with(|| height(a).total_cmp(&height(b)))
                    .then(a.position.cmp(&b.position))
            });
        }
        Ok(Self { graph, layer, entries })
    }

    fn add_spans(&mut self, dag: &mut Ladders, child: WordId, first_node: Node) {
        if self.entries.is_empty() {
            return;
        }
        for &group in self.graph.adjacency().groups.get(child) {
            let start = self.entries.partition_point(|entry| entry.group < group);
            let end = self.entries.partition_point(|entry| entry.group <= group);
            let run = &mut self.entries[start..end];
            let legal = run.partition_point(|entry| {
                let parent = self.layer[entry.position as usize];
                self.graph.may_step(parent, child, Direction::Forward)
            });
            if legal == 0 {
                continue;
            }
            let run_start = run[0].run_start.unwrap_or_else(|| {
                let run_start = dag.run_nodes.len() as u32;
                let nodes = run.iter().map(|entry| first_node + entry.position);
                dag.run_nodes.extend(nodes);
                dag.runs.push(run_start..dag.run_nodes.len() as u32);
                run_start
            });
            run[0].run_start = Some(run_start);
            dag.spans.push(run_start..run_start + legal as u32);
        }
    }
}
