//! Lists ladders in a seeded order: it permutes the ranks, and finds the ladder of each.

use num_bigint::BigUint;

use super::cursor::Ladder;
use super::dag::Node;
use super::permutation::Permutation;
use super::set::{Ladders, NodeWords};
use super::unrank::Unranker;
use crate::engine::meter::{Halt, Meter, unmetered};

/// Up to this much in big integers, every node keeps its count and a ladder costs its own
/// words. Past it, each ladder costs as much as counting.
const KEPT_COUNT_BYTES: usize = 64 << 20;

/// Yields each ladder once, in an order that depends only on a seed and the ladders.
///
/// ```
/// use word_ladder::{BigUint, Dictionary};
///
/// let cube = Dictionary::new((0..1 << 12).map(|bits| format!("{bits:012b}")));
/// let ladders = cube.ladders(&"0".repeat(12), &"1".repeat(12))?.expect("they are connected");
/// let mut sample = ladders.into_shuffled(7, &BigUint::ZERO);
/// assert_eq!(sample.advance().expect("there are 479,001,600").words().len(), 13);
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffled {
    ladders: Ladders,
    ranks: Ranks,
    permutation: Permutation,
    pub(super) count: BigUint,
    position: BigUint,
    path: Vec<Node>,
}

#[derive(Clone, Debug)]
enum Ranks {
    Small(Unranker<u64>),
    Big(Unranker<BigUint>),
}

impl Ladders {
    /// The ladders in the order of `seed`, past the first `offset` of that order. The order is
    /// the same in every release, and is never held in memory.
    pub fn into_shuffled(self, seed: i64, offset: &BigUint) -> Shuffled {
        unmetered(|meter| self.shuffle(seed, offset, meter))
    }

    pub(crate) fn shuffle(
        self,
        seed: i64,
        offset: &BigUint,
        meter: &dyn Meter,
    ) -> Result<Shuffled, Halt> {
        let small = Unranker::new(&self.dag, u64::MAX, 1, meter)?;
        let (count, ranks) = match small.total {
            u64::MAX => {
                drop(small);
                let count = self.metered_count(meter)?;
                let bytes = self.dag.node_count().saturating_mul(count.bits() as usize / 16);
                let stride = if bytes <= KEPT_COUNT_BYTES { 1 } else { self.length().isqrt() };
                let ranks = Unranker::new(&self.dag, count.clone(), stride, meter)?;
                (count, Ranks::Big(ranks))
            }
            count => (count.into(), Ranks::Small(small)),
        };
        Ok(Shuffled {
            permutation: Permutation::new(&count, seed.cast_unsigned()),
            position: offset.clone(),
            path: vec![0; self.length()],
            ladders: self,
            ranks,
            count,
        })
    }
}

impl Shuffled {
    /// The next ladder.
    pub fn advance(&mut self) -> Option<Ladder<'_>> {
        unmetered(|meter| self.metered_advance(meter))
    }

    pub(crate) fn metered_advance(
        &mut self,
        meter: &dyn Meter,
    ) -> Result<Option<Ladder<'_>>, Halt> {
        if self.position >= self.count {
            return Ok(None);
        }
        let rank = self.permutation.at(&self.position, meter)?;
        match &self.ranks {
            Ranks::Big(ranks) => ranks.find(&self.ladders.dag, rank, &mut self.path, meter)?,
            Ranks::Small(ranks) => {
                let rank = rank.iter_u64_digits().next().unwrap_or(0);
                ranks.find(&self.ladders.dag, rank, &mut self.path, meter)?;
            }
        }
        self.position += 1u8;
        Ok(Some(Ladder {
            words: self.ladders.node_words(),
            nodes: &self.path,
            changed: self.path.len(),
        }))
    }

    pub(crate) fn node_words(&self) -> NodeWords<'_> {
        self.ladders.node_words()
    }

    pub(crate) fn length(&self) -> usize {
        self.path.len()
    }

    pub(crate) fn memory(&self) -> usize {
        let (Ranks::Small(Unranker { memory, .. }) | Ranks::Big(Unranker { memory, .. })) =
            self.ranks;
        self.ladders.memory() + memory + 4 * self.path.len()
    }
}
