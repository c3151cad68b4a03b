//! All the ladders between two words: a parent DAG, and a word for each of its nodes.

use super::dag::{Node, ParentDag};
use crate::engine::words::StringList;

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
    /// Its paths from the first layer to the last are the ladders, so it has no dead ends. Both
    /// of those layers have one node, and the nodes of a layer are in code-point order.
    pub(super) dag: ParentDag,
    words: StringList,
    /// NaN for none. Ends at the last word that has one.
    scores: Vec<f64>,
}

impl Ladders {
    /// With no nodes yet, and room for `nodes` words of about `word_bytes` bytes.
    pub(super) fn with_capacity(layers: usize, nodes: usize, word_bytes: usize) -> Self {
        let words = StringList::with_capacity(nodes, nodes * word_bytes);
        Self { dag: ParentDag::with_capacity(layers, nodes), words, scores: Vec::new() }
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

    /// The word of each node.
    pub(crate) fn words(&self) -> &StringList {
        &self.words
    }

    pub(crate) fn layer(&self, layer: usize) -> std::ops::Range<Node> {
        self.dag.layer(layer)
    }

    pub(super) fn word(&self, node: Node) -> &str {
        self.words.get(node as usize)
    }

    /// NaN if the node's word has none.
    pub(super) fn score(&self, node: Node) -> f64 {
        self.scores.get(node as usize).copied().unwrap_or(f64::NAN)
    }

    pub(crate) fn memory(&self) -> usize {
        self.dag.memory() + self.words.memory() + 8 * self.scores.len()
    }
}
