//! A letter is added or dropped. Each word is linked with those that dropping a letter gives.
//!
//! A polynomial hash of a word with any stretch left out follows from the hashes of its
//! prefixes, so all the pairs cost O(words x letters). Hashes only propose: the letters decide.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use super::Move;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{StringList, WordId, letters};

const PRIME: u64 = (1 << 61) - 1;

/// `a * b + c`, modulo the prime.
fn mul_add(a: u64, b: u64, c: u64) -> u64 {
    let wide = u128::from(a) * u128::from(b) + u128::from(c);
    ((wide as u64 & PRIME) + (wide >> 61) as u64) % PRIME
}

pub(super) struct AddOrDrop;

impl Move for AddOrDrop {
    fn groups(
        &self,
        words: &StringList,
        shorter: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt> {
        if shorter.is_empty() { Ok(IdLists::default()) } else { drops(words, shorter, meter) }
    }

    fn joins(&self, a: &str, b: &str) -> bool {
        one_letter_less(a, b) || one_letter_less(b, a)
    }

    /// The Levenshtein distance. That takes quadratic time, so for long words it is only the
    /// difference in length.
    fn least_steps(&self, a: &[u32], b: &[u32]) -> usize {
        let mut row: [usize; 16] = std::array::from_fn(|at| at);
        if a.len().max(b.len()) >= row.len() {
            return a.len().abs_diff(b.len());
        }
        for (done, x) in a.iter().enumerate() {
            let mut diagonal = std::mem::replace(&mut row[0], done + 1);
            for (at, y) in b.iter().enumerate() {
                let least = (diagonal + usize::from(x != y)).min(1 + row[at].min(row[at + 1]));
                diagonal = std::mem::replace(&mut row[at + 1], least);
            }
        }
        row[b.len()]
    }

    fn changes_length(&self) -> bool {
        true
    }
}

/// True if dropping one letter of `longer` leaves the letters of `shorter`.
fn one_letter_less(longer: &str, shorter: &str) -> bool {
    if longer.is_ascii() && shorter.is_ascii() {
        return longer.len() == shorter.len() + 1 && skips_once(longer.bytes(), shorter.bytes());
    }
    skips_once(letters(longer), letters(shorter))
}

fn skips_once<T: Eq>(
    mut longer: impl Iterator<Item = T>,
    shorter: impl Iterator<Item = T>,
) -> bool {
    let mut shorter = shorter.peekable();
    longer.any(|letter| shorter.next_if_eq(&letter).is_none()) && longer.eq(shorter)
}

/// A word has no more drops than letters, so the links take memory in step with the words.
fn drops(longer: &StringList, shorter: &StringList, meter: &dyn Meter) -> Result<IdLists, Halt> {
    let mut links = IdLists::default();
    let hasher = RandomState::default();
    let base = hasher.hash_one(()) % PRIME;
    let extend = |hash, byte: &u8| mul_add(hash, base, (*byte).into());
    let key = |&id: &WordId| hasher.hash_one(shorter.bytes(id as usize).iter().fold(0, extend));
    meter.spend(4 * shorter.text().len())?;
    meter.peak(12 * shorter.len())?;
    let mut table = HashTable::with_capacity(shorter.len());
    (0..shorter.len() as WordId).for_each(|id| _ = table.insert_unique(key(&id), id, key));

    let (mut powers, mut prefixes, mut found) = (vec![1], Vec::new(), Vec::new());
    for (word, id) in longer.iter().zip(0..) {
        meter.spend(32 * word.len())?;
        while powers.len() < word.len() {
            powers.push(mul_add(powers[powers.len() - 1], base, 0));
        }
        prefixes.clear();
        prefixes.push(0);
        word.as_bytes()
            .iter()
            .for_each(|byte| prefixes.push(extend(prefixes[prefixes.len() - 1], byte)));

        let (mut start, mut before) = (0, "");
        for letter in letters(word) {
            let (head, tail) = (&word[..start], &word[start + letter.len()..]);
            let cut = prefixes[start] + PRIME - prefixes[start + letter.len()];
            let hash = mul_add(cut, powers[tail.len()], prefixes[word.len()]);
            let is_it =
                |&other: &WordId| shorter.get(other as usize).strip_prefix(head) == Some(tail);
            // In a run of one letter every drop gives the same word, so only the first is tried.
            if std::mem::replace(&mut before, letter) != letter {
                found.extend(table.find(hasher.hash_one(hash), is_it).copied());
            }
            start += letter.len();
        }
        found.sort_unstable();
        found.dedup();
        // What is left may join into other letters, as two halves of a flag do.
        found.retain(|&other| one_letter_less(word, shorter.get(other as usize)));
        meter.hold(12 * found.len())?;
        found.drain(..).for_each(|other| links.push([id, longer.len() as WordId + other]));
    }
    Ok(links)
}
