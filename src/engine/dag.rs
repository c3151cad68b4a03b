//! The parent DAG: every word on a shortest ladder, with the words that can come before it.
//!
//! Nodes are numbered by layer and then by code point. Parents from a large group are not
//! listed for each child. The group's words in one layer form one *run*, and each child has
//! a *span*: all of the run, or under `uphill`, where runs are sorted by score, a prefix.

use std::ops::Range;

use super::search::Layers;
use super::{Board, Halt, Meter, Packed, WordId};
use crate::engine::board::Direction;

pub(super) type Node = u32;

/// All shortest ladders between two words, in memory that follows the words on them and
/// not the number of ladders.
///
/// ```
/// use word_ladder::Dictionary;
///
/// let dictionary = Dictionary::new(["hot", "dot", "dog", "lot", "log", "cog"]);
/// let ladders = dictionary.ladders("hit", "cog")?.expect("they are connected");
/// assert_eq!((ladders.length(), ladders.count()), (5, 2u8.into()));
///
/// let mut cursor = ladders.into_cursor_at(&1u8.into());
/// let second = cursor.advance().expect("there are two");
/// assert!(second.words().eq(["hit", "hot", "lot", "log", "cog"]));
/// assert!(cursor.advance().is_none());
/// # Ok::<(), word_ladder::QueryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ladders {
    words: Packed,
    /// Where each layer starts, and where the last one ends.
    layer_bounds: Vec<LayerBound>,
    /// Where each node's lists start, and where the last ones end.
    node_bounds: Vec<NodeBound>,
    /// For each node, its parents outside any span, sorted.
    pub(super) parents: Vec<Node>,
    /// Ranges of `run_nodes`, each from the start of a run.
    spans: Vec<Range<u32>>,
    runs: Vec<Range<u32>>,
    pub(super) run_nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct LayerBound {
    node: Node,
    run: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct NodeBound {
    parent: u32,
    span: u32,
}

impl Ladders {
    /// The number of words in each ladder, both ends included.
    pub fn length(&self) -> usize {
        self.layer_bounds.len() - 1
    }

    /// The word of each node.
    pub(crate) fn words(&self) -> &Packed {
        &self.words
    }

    pub(crate) fn layer(&self, layer: usize) -> Range<Node> {
        self.layer_bounds[layer].node..self.layer_bounds[layer + 1].node
    }

    /// The runs that the spans of `layer` point into. They are adjacent in `run_nodes`.
    pub(super) fn runs_into(&self, layer: usize) -> &[Range<u32>] {
        let (start, end) = (self.layer_bounds[layer], self.layer_bounds[layer + 1]);
        &self.runs[start.run as usize..end.run as usize]
    }

    /// A node's range of `parents`, and its spans.
    #[inline]
    pub(super) fn links(&self, node: Node) -> (Range<usize>, &[Range<u32>]) {
        let bounds = &self.node_bounds[node as usize..][..2];
        let parents = bounds[0].parent as usize..bounds[1].parent as usize;
        if bounds[0].span == bounds[1].span {
            return (parents, &[]);
        }
        let spans = &self.spans[bounds[0].span as usize..bounds[1].span as usize];
        (parents, spans)
    }

    pub(super) fn has_spans(&self) -> bool {
        !self.spans.is_empty()
    }

    /// Replaces `all` with every parent of `node`, sorted.
    pub(crate) fn collect_parents(&self, node: Node, all: &mut Vec<Node>) {
        let (parents, spans) = self.links(node);
        all.clear();
        all.extend(&self.parents[parents]);
        for span in spans {
            all.extend(&self.run_nodes[span.start as usize..span.end as usize]);
        }
        // The stable sort merges sorted stretches in linear time.
        all.sort();
    }

    pub(crate) fn memory(&self) -> usize {
        self.words.memory()
            + 8 * (self.layer_bounds.len() + self.node_bounds.len())
            + 8 * (self.spans.len() + self.runs.len())
            + 4 * (self.parents.len() + self.run_nodes.len())
    }

    pub(super) fn with_capacity(layers: usize, nodes: usize, word_bytes: usize) -> Self {
        let mut dag = Self {
            words: Packed::with_capacity(nodes, nodes * word_bytes),
            layer_bounds: Vec::with_capacity(layers + 1),
            node_bounds: Vec::with_capacity(nodes + 1),
            parents: Vec::with_capacity(2 * nodes),
            spans: Vec::new(),
            runs: Vec::new(),
            run_nodes: Vec::new(),
        };
        dag.layer_bounds.push(LayerBound::default());
        dag.node_bounds.push(NodeBound::default());
        dag
    }

    /// Adds a layer of one word, which follows every word of the layer before, if any.
    pub(super) fn push_end(&mut self, word: &str) {
        self.parents.extend(self.last_layer());
        self.close_node(word);
        self.close_layer();
    }

    /// Adds `layers` after the begin word's own layer, if it has one.
    pub(super) fn push_layers(
        &mut self,
        board: &Board,
        layers: &Layers,
        node_of: &mut [Node],
        meter: &mut dyn Meter,
    ) -> Result<(), Halt> {
        let graph = board.shelf.graph();
        let mut previous: &[WordId] = &[];
        for range in &layers.ranges {
            let layer = &layers.words[range.clone()];
            let before = self.last_layer();
            let memory = self.memory();
            meter.spend(layer.len() * (16 + graph.steps_per_word))?;
            let mut shared = SharedParents::new(board, previous, meter)?;
            for &id in layer {
                let start = self.parents.len();
                if previous.is_empty() {
                    self.parents.extend(before.clone());
                }
                for &link in graph.links.get(id) {
                    // `node_of` has stale entries, so a hit must point back at the word.
                    let node = node_of[link as usize];
                    if previous.get(node.wrapping_sub(before.start) as usize) == Some(&link)
                        && board.may_step(link, id, Direction::Forward)
                    {
                        self.parents.push(node);
                    }
                }
                self.parents[start..].sort_unstable();
                shared.add_spans(self, id, before.start);
                node_of[id as usize] = self.words.len() as Node;
                self.close_node(board.shelf.word(id));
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

    fn close_node(&mut self, word: &str) {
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
    board: &'a Board,
    layer: &'a [WordId],
    /// Sorted by group, then by score under `uphill`, then by position.
    entries: Vec<Membership>,
}

struct Membership {
    group: u32,
    position: u32,
    /// On a group's first entry, once its run exists: where that starts.
    run_start: Option<u32>,
}

impl<'a> SharedParents<'a> {
    fn new(board: &'a Board, layer: &'a [WordId], meter: &mut dyn Meter) -> Result<Self, Halt> {
        let graph = board.shelf.graph();
        let mut entries = Vec::new();
        if graph.has_large_groups() {
            let count: usize = layer.iter().map(|&id| graph.groups.get(id).len()).sum();
            meter.spend(64 * count)?;
            meter.peak(count * size_of::<Membership>())?;
            for (&id, position) in layer.iter().zip(0..) {
                entries.extend(graph.groups.get(id).iter().map(|&group| Membership {
                    group,
                    position,
                    run_start: None,
                }));
            }
            let score = |entry: &Membership| match board.uphill {
                true => board.shelf.score(layer[entry.position as usize]),
                false => 0.0,
            };
            entries.sort_unstable_by(|a, b| {
                (a.group.cmp(&b.group))
                    .then_with(|| score(a).total_cmp(&score(b)))
                    .then(a.position.cmp(&b.position))
            });
        }
        Ok(Self { board, layer, entries })
    }

    fn add_spans(&mut self, dag: &mut Ladders, child: WordId, first_node: Node) {
        if self.entries.is_empty() {
            return;
        }
        for &group in self.board.shelf.graph().groups.get(child) {
            let start = self.entries.partition_point(|entry| entry.group < group);
            let end = self.entries.partition_point(|entry| entry.group <= group);
            let run = &mut self.entries[start..end];
            let legal = run.partition_point(|entry| {
                let parent = self.layer[entry.position as usize];
                self.board.may_step(parent, child, Direction::Forward)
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
