//! All the ladders between two words: a parent DAG, and a word for each of its nodes.

use super::dag::{Node, ParentDag};
use crate::engine::words::StringList;

/// All ladders of one length between two words, in memory that follows the words on them and
/// not the number of ladders. They are the shortest, unless a [`Shape`](crate::Shape) made them.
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
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ladders {
    /// Its paths from the first layer to the last are the ladders, so it has no dead ends. Both
    /// of those layers have one node, and the nodes of a layer are in code-point order.
    pub(super) dag: ParentDag,
    /// For each node, its place in `words`. Empty if each node has the word of its own number.
    pub(super) word_of: Vec<u32>,
    /// Distinct.
    pub(super) words: StringList,
    /// NaN for none. Ends at the last word that has one.
    pub(super) scores: Vec<f64>,
}

/// The word that each node stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeWords<'a> {
    /// Every word on the ladders, once, and perhaps others.
    pub(crate) words: &'a StringList,
    /// For each node, its place in `words`. Empty if each node has the word of its own number.
    pub(super) word_of: &'a [u32],
}

impl NodeWords<'_> {
    pub(crate) fn node_count(self) -> usize {
        if self.word_of.is_empty() { self.words.len() } else { self.word_of.len() }
    }

    /// Where the word of `node` is in `words`.
    #[inline]
    pub(crate) fn word_of(self, node: Node) -> usize {
        *self.word_of.get(node as usize).unwrap_or(&node) as usize
    }
}

impl Ladders {
    /// With no nodes yet, and room for `nodes` words of about `word_bytes` bytes.
    pub(super) fn with_capacity(layers: usize, nodes: usize, word_bytes: usize) -> Self {
        let words = StringList::with_capacity(nodes, nodes * word_bytes);
        Self {
            dag: ParentDag::with_capacity(layers, nodes),
            word_of: Vec::new(),
            words,
            scores: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn push_word(&mut self, word: &str, score: f64) {
        if !score.is_nan() {
            self.scores.resize(self.words.len(), f64::NAN);
            self.scores.push(score);
        }
        self.words.push(word);
    }

    /// The number of words in each ladder, both ends included.
    pub fn length(&self) -> usize {
        self.dag.layer_count()
    }

    /// Every word on the ladders, once, and perhaps a few others.
    pub(crate) fn words(&self) -> &StringList {
        &self.words
    }

    pub(crate) fn layer(&self, layer: usize) -> std::ops::Range<Node> {
        self.dag.layer(layer)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.dag.node_count()
    }

    #[inline]
    pub(crate) fn node_words(&self) -> NodeWords<'_> {
        NodeWords { words: &self.words, word_of: &self.word_of }
    }

    /// Where the word of `node` is in [`words`](Self::words).
    #[inline]
    pub(super) fn word_of(&self, node: Node) -> usize {
        self.node_words().word_of(node)
    }

    #[inline]
    pub(super) fn word(&self, node: Node) -> &str {
        self.words.get(self.word_of(node))
    }

    /// NaN if the node's word has none.
    pub(super) fn score(&self, node: Node) -> f64 {
        self.scores.get(self.word_of(node)).copied().unwrap_or(f64::NAN)
    }

    pub(crate) fn memory(&self) -> usize {
        self.dag.memory() + 4 * self.word_of.len() + self.words.memory() + 8 * self.scores.len()
    }
}
