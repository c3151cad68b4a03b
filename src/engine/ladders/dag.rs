//! The parent DAG: every word on a shortest ladder, with the words that can come before it.
//!
//! Nodes are numbered by layer and then by code point. Parents from a large group are not
//! listed for each child. The group's words in one layer form one *run*, and each child has
//! a *span*: all of the run, or in a directed graph, where runs are sorted by height,
//! a prefix.

use std::ops::Range;

use crate::engine::words::StringList;

pub(crate) type Node = u32;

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
    pub(super) words: StringList,
    /// NaN for none. Ends at the last node that has one.
    pub(super) scores: Vec<f64>,
    /// Where each layer starts, and where the last one ends.
    pub(super) layer_bounds: Vec<LayerBound>,
    /// Where each node's lists start, and where the last ones end.
    pub(super) node_bounds: Vec<NodeBound>,
    /// For each node, its parents outside any span, sorted.
    pub(super) parents: Vec<Node>,
    /// Ranges of `run_nodes`, each from the start of a run.
    pub(super) spans: Vec<Range<u32>>,
    pub(super) runs: Vec<Range<u32>>,
    pub(super) run_nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LayerBound {
    pub(super) node: Node,
    pub(super) run: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeBound {
    pub(super) parent: u32,
    pub(super) span: u32,
}

impl Ladders {
    /// The number of words in each ladder, both ends included.
    pub fn length(&self) -> usize {
        self.layer_bounds.len() - 1
    }

    /// The word of each node.
    pub(crate) fn words(&self) -> &StringList {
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

    /// Every parent of `node`, sorted. They are put together in `merged` if it has spans.
    pub(crate) fn parents_of<'a>(&'a self, node: Node, merged: &'a mut Vec<Node>) -> &'a [Node] {
        let (parents, spans) = self.links(node);
        if spans.is_empty() {
            return &self.parents[parents];
        }
        self.parents[parents].clone_into(merged);
        for span in spans {
            merged.extend(&self.run_nodes[span.start as usize..span.end as usize]);
        }
        // The stable sort merges sorted stretches in linear time.
        merged.sort();
        merged
    }

    /// The most parents that a node has.
    pub(crate) fn most_parents(&self) -> usize {
        let count = |node| {
            let (parents, spans) = self.links(node);
            parents.len() + spans.iter().map(|span| span.len()).sum::<usize>()
        };
        (0..self.words.len() as Node).map(count).max().unwrap_or(0)
    }

    /// NaN if the node's word has none.
    pub(crate) fn score(&self, node: Node) -> f64 {
        self.scores.get(node as usize).copied().unwrap_or(f64::NAN)
    }

    pub(crate) fn memory(&self) -> usize {
        self.words.memory()
            + 8 * (self.layer_bounds.len() + self.node_bounds.len())
            + 8 * (self.scores.len() + self.spans.len() + self.runs.len())
            + 4 * (self.parents.len() + self.run_nodes.len())
    }
}
