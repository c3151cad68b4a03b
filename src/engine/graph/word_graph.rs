//! A set of words with the moves between them: where text becomes ids.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::adjacency::Adjacency;
use super::drops::each_drop;
use super::id_lists::IdLists;
use super::near::NearIndex;
use super::wildcard;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{self, WordId, WordSet};

/// Which words a graph has, and so which kinds of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lengths {
    /// Those of this many letters. A move changes one letter.
    One(usize),
    /// Every word. A move may also add a letter or drop one.
    All,
}

impl Lengths {
    pub(crate) fn include(self, letters: usize) -> bool {
        self == Self::All || self == Self::One(letters)
    }
}

/// Word sets by their number of letters.
pub(crate) type SetsByLength = BTreeMap<usize, Arc<WordSet>>;

#[derive(Debug)]
pub(crate) struct WordGraph {
    pub(crate) words: Arc<WordSet>,
    pub(crate) adjacency: Adjacency,
    lengths: Lengths,
    /// One for each length, in order.
    near: Vec<NearIndex>,
    ids: HashTable<WordId>,
    hasher: RandomState,
}

impl WordGraph {
    /// `sets` are those that `lengths` includes. Takes O(words x letters) time and memory.
    pub(crate) fn build(
        sets: &SetsByLength,
        lengths: Lengths,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let (words, groups) = match sets.first_key_value() {
            Some((_, only)) if sets.len() == 1 => {
                (Arc::clone(only), wildcard::groups(only.list(), meter)?)
            }
            _ => across_lengths(sets, meter)?,
        };
        let adjacency = Adjacency::build(words.len(), &groups, meter)?;
        drop(groups);
        let near =
            sets.iter().map(|(&letters, set)| NearIndex::build(Arc::clone(set), letters, meter));
        let near = near.collect::<Result<_, _>>()?;

        meter.spend(8 * words.len())?;
        meter.hold(8 * words.len())?;
        let hasher = RandomState::default();
        let hash = |&id: &WordId| hasher.hash_one(words.list().bytes(id as usize));
        let mut ids = HashTable::with_capacity(words.len());
        for id in 0..words.len() as WordId {
            ids.insert_unique(hash(&id), id, hash);
        }
        Ok(Self { words, adjacency, lengths, near, ids, hasher })
    }

    #[inline]
    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        let is_it = |&id: &WordId| self.words.list().bytes(id as usize) == word.as_bytes();
        self.ids.find(self.hasher.hash_one(word.as_bytes()), is_it).copied()
    }

    /// True if one move joins the two words, listed or not.
    pub(crate) fn is_move(&self, a: &str, b: &str) -> bool {
        words::one_letter_apart(a, b)
            || self.lengths == Lengths::All
                && (words::one_letter_less(a, b) || words::one_letter_less(b, a))
    }

    /// The listed words one move from `word`, which need not be listed, in order.
    pub(super) fn near(&self, word: &str, meter: &dyn Meter) -> Result<Vec<WordId>, Halt> {
        let letters = words::letter_count(word);
        let shortest = self.near.partition_point(|index| index.letters + 1 < letters);
        let in_reach =
            self.near[shortest..].iter().take_while(|index| index.letters <= letters + 1);
        let mut near = Vec::new();
        for candidate in in_reach.flat_map(|index| index.candidates(word)) {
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

/// All the words as one set, with ids of its own, and its groups: those of each length, and a
/// pair for each drop. A word has no more drops than letters, so the pairs follow the input.
fn across_lengths(sets: &SetsByLength, meter: &dyn Meter) -> Result<(Arc<WordSet>, IdLists), Halt> {
    let all = WordSet::union(sets.values().map(|set| &**set), meter)?;
    let mut ids: BTreeMap<usize, Vec<WordId>> = BTreeMap::new();
    for (word, id) in all.list().iter().zip(0..) {
        meter.spend(8 + word.len())?;
        ids.entry(words::letter_count(word)).or_default().push(id);
    }
    let mut groups = IdLists::default();
    for (letters, set) in sets {
        let own = &ids[letters];
        for group in wildcard::groups(set.list(), meter)?.iter() {
            groups.push(group.iter().map(|&id| own[id as usize]));
        }
        if let (Some(shorter), Some(theirs)) = (sets.get(&(letters - 1)), ids.get(&(letters - 1))) {
            each_drop(set.list(), shorter.list(), meter, |from, to| {
                groups.push([own[from as usize], theirs[to as usize]]);
                meter.hold(12)
            })?;
        }
    }
    Ok((Arc::new(all), groups))
}
