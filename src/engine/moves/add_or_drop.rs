//! A letter is added or dropped. Each word is linked with those that dropping a letter gives.
//!
//! A word's *key* is the sum of its letters, each times a random weight for its position. Dropping
//! the next letter instead changes one term, so all the drops cost O(words x letters). Keys only
//! propose: the letters decide.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use super::Move;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{StringList, WordId, letter_codes, letters};

pub(super) struct AddOrDrop;

impl Move for AddOrDrop {
    fn groups(
        &self,
        words: &StringList,
        shorter: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt> {
        if shorter.is_empty() {
            return Ok(IdLists::default());
        } else if words.text().is_ascii() && shorter.text().is_ascii() {
            return drops(words.text().as_bytes(), shorter.text().as_bytes(), words.len(), meter);
        }
        let codes = letter_codes(words.iter().chain(shorter.iter()), meter)?;
        let (long, short) = codes.split_at(words.len() * letters(words.get(0)).count());
        drops(long, short, words.len(), meter)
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

/// `longer` is `count` rows of letters, and `shorter` has rows of one letter less. A word has no
/// more drops than letters, so the links take memory in step with the words.
fn drops<L: Copy + Eq + Into<u64>>(
    longer: &[L],
    shorter: &[L],
    count: usize,
    meter: &dyn Meter,
) -> Result<IdLists, Halt> {
    let (width, hasher) = (longer.len() / count, RandomState::default());
    let weights: Vec<u64> = (1..width).map(|at| hasher.hash_one(at) | 1).collect();
    let key_of = |row: &[L]| {
        let terms = row.iter().zip(&weights).map(|(&letter, w)| w.wrapping_mul(letter.into()));
        terms.fold(0, u64::wrapping_add)
    };
    let rows = shorter.chunks_exact(width - 1);
    meter.spend(shorter.len() + 16 * rows.len())?;
    meter.hold(40 * rows.len())?;
    let mut table = HashTable::with_capacity(rows.len());
    for (key, id) in rows.map(key_of).zip(0..) {
        table.insert_unique(hasher.hash_one(key), (key, id), |entry| hasher.hash_one(entry.0));
    }

    let mut links = IdLists::default();
    for (row, id) in longer.chunks_exact(width).zip(0..) {
        meter.spend(8 * width)?;
        let mut key = key_of(&row[1..]);
        for at in 0..width {
            if let Some(before) = at.checked_sub(1) {
                // In a run of one letter every drop gives the same word, so only the first is tried.
                if row[before] == row[at] {
                    continue;
                }
                let change = row[before].into().wrapping_sub(row[at].into());
                key = key.wrapping_add(weights[before].wrapping_mul(change));
            }
            let is_it = |&(other_key, other): &(u64, WordId)| {
                let (head, tail) =
                    shorter[other as usize * (width - 1)..][..width - 1].split_at(at);
                other_key == key && head == &row[..at] && tail == &row[at + 1..]
            };
            if let Some(&(_, other)) = table.find(hasher.hash_one(key), is_it) {
                meter.spend(16 + width / 8)?;
                meter.hold(12)?;
                links.push([id, count as WordId + other]);
            }
        }
    }
    Ok(links)
}
