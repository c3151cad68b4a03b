//! What a list's words come to, found in one pass that keeps none of them.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::letters::letter_count;
use super::normal::normalise;
use super::string_list::StringList;
use crate::engine::meter::{Halt, Meter};

#[derive(Debug)]
pub(crate) struct Census {
    /// What all the entries take as a [`StringList`], whether or not they are words.
    pub(crate) memory: usize,
    by_letters: BTreeMap<usize, Tally>,
    /// A bit for the hash of each word so far. A word whose bit is not yet set is surely new.
    seen: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// With repeats, as is `memory`.
    pub(crate) words: usize,
    pub(crate) memory: usize,
    /// Never too many, and too few by some 6%.
    pub(crate) distinct: usize,
}

impl Census {
    /// For a list of `entries`. It takes a byte for each.
    pub(crate) fn new(entries: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        meter.peak(entries)?;
        Ok(Self { memory: 0, by_letters: BTreeMap::new(), seen: vec![0; 1 + entries / 8] })
    }

    pub(crate) fn add(&mut self, entry: &str, meter: &dyn Meter) -> Result<(), Halt> {
        meter.spend(16 + entry.len() * if entry.is_ascii() { 1 } else { 32 })?;
        self.memory += StringList::cost(entry.len());
        if let Ok(word) = normalise(entry) {
            let tally = self.by_letters.entry(letter_count(&word)).or_default();
            let bit = FixedState::default().hash_one(&word) as usize % (64 * self.seen.len());
            tally.words += 1;
            tally.memory += StringList::cost(word.len());
            tally.distinct += usize::from(self.seen[bit / 64] >> (bit % 64) & 1 == 0);
            self.seen[bit / 64] |= 1 << (bit % 64);
        }
        Ok(())
    }

    /// The words whose number of letters is `wanted`.
    pub(crate) fn tally(&self, wanted: impl Fn(usize) -> bool) -> Tally {
        let tallies = self.by_letters.iter().filter(|&(&letters, _)| wanted(letters));
        tallies.fold(Tally::default(), |sum, (_, tally)| Tally {
            words: sum.words + tally.words,
            memory: sum.memory + tally.memory,
            distinct: sum.distinct + tally.distinct,
        })
    }
}
