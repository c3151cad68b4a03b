//! The letters are put in another order. Its groups are the words with the same sorted letters.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::Move;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{StringList, letter_codes, letters};

pub(super) struct Rearrange;

impl Move for Rearrange {
    fn groups(
        &self,
        words: &StringList,
        _: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt> {
        let mut codes = letter_codes(words.iter(), meter)?;
        let width = codes.len() / words.len();
        meter.peak(64 * words.len())?;
        // Each word's id, after that of the first word with its letters.
        let (mut firsts, mut members) = (HashMap::default(), Vec::with_capacity(words.len()));
        for (row, id) in codes.chunks_exact_mut(width).zip(0..) {
            meter.spend(64 + 8 * width)?;
            row.sort_unstable();
            members.push((*firsts.entry(&*row).or_insert(id), id));
        }
        members.sort_unstable();
        let mut groups = IdLists::default();
        for group in members.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            groups.push(group.iter().map(|member| member.1));
        }
        meter.hold(groups.memory())?;
        Ok(groups)
    }

    fn joins(&self, a: &str, b: &str) -> bool {
        a.len() == b.len() && a != b && sorted_letters(a) == sorted_letters(b)
    }

    /// The bag distance: the letters that one word has and the other lacks, in any order. Taking
    /// some letters for the same can only lower it, so a small table of counts will do.
    fn least_steps(&self, a: &[u32], b: &[u32]) -> usize {
        let mut surplus = [0i32; 32];
        a.iter().for_each(|&letter| surplus[letter as usize % 32] += 1);
        b.iter().for_each(|&letter| surplus[letter as usize % 32] -= 1);
        let only_in_a = surplus.iter().map(|&count| count.max(0) as usize).sum::<usize>();
        (only_in_a + b.len().saturating_sub(a.len())).max(usize::from(a != b))
    }

    fn invariant(&self, word: &str, hasher: &RandomState) -> Option<u64> {
        Some(hasher.hash_one(sorted_letters(word)))
    }
}

fn sorted_letters(word: &str) -> Vec<&str> {
    let mut sorted: Vec<_> = letters(word).collect();
    sorted.sort_unstable();
    sorted
}
