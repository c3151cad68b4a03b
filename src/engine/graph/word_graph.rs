//! A set of words with the moves between them: where text becomes ids.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::adjacency::Adjacency;
use super::near::NearIndex;
use super::wildcard;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, WordId, WordSet};

#[derive(Debug)]
pub(crate) struct WordGraph {
    pub(crate) words: Arc<WordSet>,
    pub(crate) adjacency: Adjacency,
    near: NearIndex,
    ids: HashTable<WordId>,
    hasher: RandomState,
}

impl WordGraph {
    /// The graph of words of `letters` letters, in O(words x letters) time and memory.
    pub(crate) fn build(
        words: Arc<WordSet>,
        letters: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let groups = wildcard::groups(words.list(), meter)?;
        let adjacency = Adjacency::build(words.len(), &groups, meter)?;
        let near = NearIndex::build(Arc::clone(&words), letters, meter)?;

        meter.spend(8 * words.len())?;
        meter.hold(12 * words.len())?;
        let hasher = RandomState::default();
        let hash = |&id: &WordId| hasher.hash_one(words.list().bytes(id as usize));
        let mut ids = HashTable::with_capacity(words.len());
        for id in 0..words.len() as WordId {
            ids.insert_unique(hash(&id), id, hash);
        }
        Ok(Self { words, adjacency, near, ids, hasher })
    }

    #[inline]
    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        let is_it = |&id: &WordId| self.words.list().bytes(id as usize) == word.as_bytes();
        self.ids.find(self.hasher.hash_one(word.as_bytes()), is_it).copied()
    }

    /// True if one move joins the two words, listed or not.
    pub(crate) fn is_move(&self, from: &str, to: &str) -> bool {
        words::one_letter_apart(from, to)
    }

    /// The listed words one move from `word`, which need not be listed, in order.
    pub(super) fn near(&self, word: &str, meter: &dyn Meter) -> Result<Vec<WordId>, Halt> {
        let mut near = Vec::new();
        for candidate in self.near.candidates(word) {
            meter.spend(8 + word.len())?;
            if self.is_move(word, candidate) {
                near.extend(self.find(candidate));
            }
        }
        near.sort_unstable();
        near.dedup();
        Ok(near)
    }
}
