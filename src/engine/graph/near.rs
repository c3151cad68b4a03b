//! Finds the listed words that may be one move from a given word, which need not be listed.
//!
//! Changing, adding or dropping a letter leaves one half of a word as it was: "cold" keeps "co" or
//! "ld". So only the words that start or end with the same half are read. A kind of move that can
//! alter both halves has a hash that it leaves the same, and words with that hash are read too.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;

use crate::engine::meter::{Halt, Meter};
use crate::engine::moves::Moves;
use crate::engine::words::{self, WordId, WordSet};

/// Covers words of one length. They are sorted, so first halves need no index.
#[derive(Debug)]
pub(super) struct NearIndex {
    words: Arc<WordSet>,
    pub(super) letters: usize,
    moves: Moves,
    /// Sorted. The high 32 bits of an entry are one of a word's hashes, and the low are its id.
    /// Most questions are about listed words, so an inline list may never need them.
    entries: OnceLock<Vec<u64>>,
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
    pub(super) fn new(
        words: Arc<WordSet>,
        letters: usize,
        moves: Moves,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let hasher = RandomState::default();
        let hashes = 1 + moves.kinds().filter_map(|kind| kind.invariant("", &hasher)).count();
        meter.hold(8 * hashes * words.len())?;
        Ok(Self { words, letters, moves, entries: OnceLock::new(), hasher })
    }

    pub(super) fn entries(&self, meter: &dyn Meter) -> Result<&[u64], Halt> {
        if let Some(entries) = self.entries.get() {
            return Ok(entries);
        }
        meter.spend(16 * self.words.len())?;
        let (hasher, numbered) = (&self.hasher, || self.words.list().iter().zip(0..));
        let tail = |(word, id)| hasher.hash_one(split(word, self.letters / 2).1) << 32 | id;
        let mut entries: Vec<u64> = numbered().map(tail).collect();
        for kind in self.moves.kinds() {
            for entry in
                numbered().map_while(|(word, id)| Some(kind.invariant(word, hasher)? << 32 | id))
            {
                meter.spend(16 * self.letters)?;
                entries.push(entry);
            }
        }
        entries.sort_unstable();
        Ok(self.entries.get_or_init(|| entries))
    }

    /// Every word here that is one move from `word`, and others, some of them twice.
    pub(super) fn candidates<'a>(
        &'a self,
        word: &'a str,
        meter: &dyn Meter,
    ) -> Result<impl Iterator<Item = &'a str>, Halt> {
        let entries = self.entries(meter)?;
        let (in_head, in_tail) = (self.letters / 2, self.letters.div_ceil(2));
        let tail = split(word, words::letter_count(word).saturating_sub(in_tail)).1;
        let invariants = self.moves.kinds().filter_map(|kind| kind.invariant(word, &self.hasher));
        let same_hash = invariants.chain([self.hasher.hash_one(tail)]).flat_map(move |hash| {
            let from = &entries[entries.partition_point(|&entry| entry < hash << 32)..];
            from.iter().take_while(move |&&entry| entry >> 32 == hash << 32 >> 32)
        });
        let same_head = self.words.starting_with(split(word, in_head).0);
        Ok(same_head.chain(same_hash.map(|&entry| entry as WordId)).map(|id| self.words.word(id)))
    }
}
