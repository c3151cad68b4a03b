//! Pairs each word with the words that dropping one of its letters gives.
//!
//! A polynomial hash of a word with any stretch left out follows from the hashes of its
//! prefixes, so all the pairs cost O(words x letters). Hashes only propose: the letters decide.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, StringList, WordId};

const PRIME: u64 = (1 << 61) - 1;

/// `a * b + c`, modulo the prime.
fn mul_add(a: u64, b: u64, c: u64) -> u64 {
    let wide = u128::from(a) * u128::from(b) + u128::from(c);
    ((wide as u64 & PRIME) + (wide >> 61) as u64) % PRIME
}

/// Shows `visit` each word of `longer` with each of `shorter` that is one letter less, once.
pub(super) fn each_drop(
    longer: &StringList,
    shorter: &StringList,
    meter: &dyn Meter,
    mut visit: impl FnMut(WordId, WordId) -> Result<(), Halt>,
) -> Result<(), Halt> {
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
        for letter in words::letters(word) {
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
        found.retain(|&other| words::one_letter_less(word, shorter.get(other as usize)));
        found.drain(..).try_for_each(|other| visit(id, other))?;
    }
    Ok(())
}
