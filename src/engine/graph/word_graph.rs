//! A set of words with the moves between them: where text becomes ids.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::adjacency::Adjacency;
use super::near::NearIndex;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter, Passing};
use crate::engine::moves::Moves;
use crate::engine::words::{self, StringList, WordId, WordSet};

/// Some of a dictionary's words, by their number of letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lengths {
    One(usize),
    All,
}

impl Lengths {
    pub(crate) fn include(self, letters: usize) -> bool {
        self == Self::All || self == Self::One(letters)
    }
}

/// Names one graph of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GraphKey {
    pub(crate) moves: Moves,
    pub(crate) lengths: Lengths,
}

impl GraphKey {
    /// The graph in which `moves` lead on from a word of `letters` letters.
    #[inline]
    pub(crate) fn new(moves: Moves, letters: usize) -> Self {
        Self {
            moves,
            lengths: if moves.change_length() { Lengths::All } else { Lengths::One(letters) },
        }
    }

    pub(crate) fn is_standard(self) -> bool {
        self.moves == Moves::STANDARD
    }

    /// None if it has words of every length.
    pub(crate) fn letters(self) -> Option<usize> {
        match self.lengths {
            Lengths::One(letters) => Some(letters),
            Lengths::All => None,
        }
    }
}

/// Word sets by their number of letters.
pub(crate) type SetsByLength = BTreeMap<usize, Arc<WordSet>>;

#[derive(Debug)]
pub(crate) struct WordGraph {
    pub(crate) words: Arc<WordSet>,
    pub(crate) adjacency: Adjacency,
    pub(super) moves: Moves,
    /// One for each length, in order.
    near: Vec<NearIndex>,
    /// Without them, a word is found by binary search.
    ids: Option<(HashTable<WordId>, RandomState)>,
}

impl WordGraph {
    /// For the bounds of a word's links and of its groups, and its entry among the near words.
    pub(crate) const LEAST_BYTES_PER_WORD: usize = 16;

    /// Takes O(words x letters) time and memory.
    pub(crate) fn build(
        sets: &SetsByLength,
        moves: Moves,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let (words, groups) = match sets.first_key_value() {
            Some((_, only)) if sets.len() == 1 => {
                (Arc::clone(only), groups(only.list(), &StringList::new(), moves, meter)?)
            }
            _ => across_lengths(sets, moves, meter)?,
        };
        let adjacency = Adjacency::build(words.len(), &groups, meter)?;
        drop(groups);
        let near = sets
            .iter()
            .map(|(&letters, set)| NearIndex::new(Arc::clone(set), letters, moves, meter));
        let near = near.collect::<Result<_, _>>()?;
        Ok(Self { words, adjacency, moves, near, ids: None })
    }

    /// Builds the indexes that pay only over many questions.
    pub(crate) fn prepare_for_reuse(&mut self, meter: &dyn Meter) -> Result<(), Halt> {
        self.near.iter().try_for_each(|index| index.entries(meter).map(drop))?;
        let (words, hasher) = (self.words.list(), RandomState::default());
        meter.spend(8 * words.len())?;
        meter.hold(8 * words.len())?;
        let hash = |&id: &WordId| hasher.hash_one(words.bytes(id as usize));
        let mut ids = HashTable::with_capacity(words.len());
        (0..words.len() as WordId).for_each(|id| _ = ids.insert_unique(hash(&id), id, hash));
        self.ids = Some((ids, hasher));
        Ok(())
    }

    #[inline]
    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        let Some((ids, hasher)) = &self.ids else { return self.words.find(word) };
        let is_it = |&id: &WordId| self.words.list().bytes(id as usize) == word.as_bytes();
        ids.find(hasher.hash_one(word.as_bytes()), is_it).copied()
    }

    /// The listed words one move from `word`, which need not be listed, in order.
    pub(super) fn near(&self, word: &str, meter: &dyn Meter) -> Result<Vec<WordId>, Halt> {
        let letters = words::letter_count(word);
        let shortest = self.near.partition_point(|index| index.letters + 1 < letters);
        let in_reach =
            self.near[shortest..].iter().take_while(|index| index.letters <= letters + 1);
        let mut near = Vec::new();
        for index in in_reach {
            for candidate in index.candidates(word, meter)? {
                meter.spend(8 + word.len())?;
                if self.moves.join(word, candidate) {
                    near.extend(self.find(candidate));
                }
            }
        }
        near.sort_unstable();
        near.dedup();
        Ok(near)
    }
}

/// The groups of every kind of move, for the words of one length.
fn groups(
    words: &StringList,
    shorter: &StringList,
    moves: Moves,
    meter: &dyn Meter,
) -> Result<IdLists, Halt> {
    let mut each_kind = moves.kinds().map(|kind| kind.groups(words, shorter, meter));
    let mut all = each_kind.next().transpose()?.unwrap_or_default();
    for more in each_kind {
        all.append(&more?);
    }
    Ok(all)
}

/// The words of every length as one set, with ids of its own, and their groups by those ids.
fn across_lengths(
    sets: &SetsByLength,
    moves: Moves,
    meter: &dyn Meter,
) -> Result<(Arc<WordSet>, IdLists), Halt> {
    let union = WordSet::union(sets.values().map(|set| &**set), meter)?;
    let (mut all, no_words) = (IdLists::default(), Arc::default());
    for (&letters, set) in sets {
        let shorter = sets.get(&(letters - 1)).unwrap_or(&no_words);
        let ids = [set.ids_among_all(), shorter.ids_among_all()].concat();
        let found = groups(set.list(), shorter.list(), moves, &Passing::new(meter))?;
        meter.hold(found.memory())?;
        found.iter().for_each(|group| all.push(group.iter().map(|&id| ids[id as usize])));
    }
    Ok((Arc::new(union), all))
}
