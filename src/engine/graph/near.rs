//! Finds the listed words that may be one move from any word, listed or not.
//!
//! One move leaves either the first or the second half of a word as it was, so only the
//! words that share one of them are read.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;

use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, WordId, WordSet};

/// Covers words of one length. Their order serves as the index of first halves.
#[derive(Debug)]
pub(super) struct NearIndex {
    words: Arc<WordSet>,
    pub(super) letters: usize,
    /// A hash of each word's second half above the word's id, sorted.
    tails: Vec<u64>,
    hasher: RandomState,
}

/// Splits `word` after its first `letters` letters.
fn split(word: &str, letters: usize) -> (&str, &str) {
    match word.is_ascii() {
        true => word.split_at(letters.min(word.len())),
        false => word.split_at(words::letters(word).take(letters).map(str::len).sum()),
    }
}

impl NearIndex {
    pub(super) fn build(
        words: Arc<WordSet>,
        letters: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        meter.spend(16 * words.len())?;
        meter.hold(8 * words.len())?;
        let hasher = RandomState::default();
        let tail = |(word, id)| hasher.hash_one(split(word, letters / 2).1) << 32 | id;
        let mut tails: Vec<u64> = words.list().iter().zip(0..).map(tail).collect();
        tails.sort_unstable();
        Ok(Self { words, letters, tails, hasher })
    }

    /// Every word here that is one move from `word`, and others, some of them twice.
    pub(super) fn candidates<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let (in_head, in_tail) = (self.letters / 2, self.letters.div_ceil(2));
        let tail = split(word, words::letter_count(word).saturating_sub(in_tail)).1;
        let hash = self.hasher.hash_one(tail) << 32;
        let same_tail = self.tails[self.tails.partition_point(|&entry| entry < hash)..]
            .iter()
            .take_while(move |&&entry| entry >> 32 == hash >> 32)
            .map(|&entry| entry as WordId);
        let same_head = self.words.starting_with(split(word, in_head).0);
        same_head.chain(same_tail).map(|id| self.words.word(id))
    }
}
