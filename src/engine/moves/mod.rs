//! The kinds of move, one to a file.
//!
//! No two kinds join the same pair of words, so a ladder is counted once whichever are allowed.

mod add_or_drop;
mod change;
mod rearrange;

use foldhash::fast::RandomState;

use super::id_lists::IdLists;
use super::meter::{Halt, Meter};
use super::words::StringList;

/// Every kind, with the rule that allows it. The first is always allowed.
const KINDS: &[(&str, &dyn Move)] = &[
    ("", &change::Change),
    ("add_or_drop", &add_or_drop::AddOrDrop),
    ("rearrange", &rearrange::Rearrange),
];

/// One kind of move. Every move can be made backwards too.
pub(crate) trait Move: Sync {
    /// Sets of two or more words in which every two are one move apart. A link is a set of two.
    ///
    /// `words` are sorted and equally long, and `shorter` are those of one letter less. An id is a
    /// place in `words`, or past its end a place in `shorter`.
    fn groups(
        &self,
        words: &StringList,
        shorter: &StringList,
        meter: &dyn Meter,
    ) -> Result<IdLists, Halt>;

    /// True if one move of this kind leads from one normalised word to the other.
    fn joins(&self, a: &str, b: &str) -> bool;

    /// A lower bound on the steps between two words, given as letter codes. It must hold when the
    /// kinds listed before this one are allowed too.
    fn least_steps(&self, a: &[u32], b: &[u32]) -> usize;

    /// True if a move can make a word one letter longer or shorter.
    fn changes_length(&self) -> bool {
        false
    }

    /// A hash that a word shares with its neighbours. Only a kind of move that can alter both
    /// halves of a word needs one.
    fn invariant(&self, _word: &str, _hasher: &RandomState) -> Option<u64> {
        None
    }
}

/// A set of kinds of move: a bit for each of `KINDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moves(u8);

impl Moves {
    pub(crate) const STANDARD: Self = Self(1);

    /// Every set that rules can allow.
    pub(crate) fn all_sets() -> impl Iterator<Item = Self> + Clone {
        (1..1 << KINDS.len()).step_by(2).map(Self)
    }

    pub(crate) fn with(self, rule: &str, is_allowed: bool) -> Self {
        let bit = 1 << KINDS.iter().position(|kind| kind.0 == rule).expect("the rule is listed");
        Self(if is_allowed { self.0 | bit } else { self.0 & !bit })
    }

    #[inline]
    pub(crate) fn kinds(self) -> impl Iterator<Item = &'static dyn Move> {
        let allowed = KINDS.iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1);
        allowed.map(|(_, kind)| kind.1)
    }

    #[inline]
    pub(crate) fn change_length(self) -> bool {
        self != Self::STANDARD && self.kinds().any(Move::changes_length)
    }

    /// Those of them that stay among the words of one length.
    pub(crate) fn keeping_length(self) -> Self {
        let changing = KINDS.iter().filter(|kind| kind.1.changes_length());
        changing.fold(self, |moves, kind| moves.with(kind.0, false))
    }

    #[inline]
    pub(crate) fn join(self, a: &str, b: &str) -> bool {
        self.kinds().any(|kind| kind.joins(a, b))
    }

    /// A lower bound on the steps between two words, given as letter codes.
    #[inline]
    pub(crate) fn least_steps(self, a: &[u32], b: &[u32]) -> usize {
        KINDS[self.0.ilog2() as usize].1.least_steps(a, b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_kinds_join_a_pair_and_no_bound_passes_the_true_distance() {
        let spell = |n: u32| format!("{n:o}").replace('0', "");
        let words: std::collections::BTreeSet<_> = (1..0o3334).map(spell).collect();
        let words: Vec<_> = words.iter().filter(|word| word.bytes().all(|l| l < b'4')).collect();
        let codes = |word: &str| word.bytes().map(u32::from).collect::<Vec<_>>();
        for moves in Moves::all_sets() {
            let neighbours = |from: &&String| {
                let kinds = |to: &str| moves.kinds().filter(|kind| kind.joins(from, to)).count();
                assert!(words.iter().all(|to| kinds(to) <= 1), "{from}");
                words.iter().filter(|to| kinds(to) == 1).map(|&to| (to, 1)).collect::<Vec<_>>()
            };
            for from in words.iter().step_by(7) {
                let reached = pathfinding::prelude::dijkstra_all(from, neighbours);
                let slack = reached.iter().map(|(to, &(_, steps))| {
                    steps - moves.least_steps(&codes(from), &codes(to)) as i32
                });
                assert_eq!(slack.min(), Some(0), "{moves:?} {from}");
            }
        }
    }
}
