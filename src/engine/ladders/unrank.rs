//! Finds the ladder of a given rank, without listing those before it.
//!
//! It walks back from the end word, passing over parents whose ladders all come earlier. That
//! needs the rows of counts in reverse order. A big integer for every node would be quadratic
//! memory on a long ladder, so every `stride`th row is kept and those between are made again.

use std::ops::SubAssign;

use num_bigint::BigUint;

use super::count::check_digits;
use super::dag::{Node, ParentDag};
use super::fold::Merge;
use super::set::Ladders;
use crate::engine::meter::{Halt, Meter};

/// A number of ladders, in a machine word or a big integer.
pub(super) trait Count: Merge + Ord + From<u8> + for<'a> SubAssign<&'a Self> {}

impl Count for u64 {}
impl Count for BigUint {}

#[derive(Clone, Debug)]
pub(super) struct Unranker<T> {
    kept: Vec<Vec<T>>,
    stride: usize,
    /// Counts past this all mean the same, so none grows beyond it.
    cap: T,
    /// The number of ladders, or `cap` if that is less.
    pub(super) total: T,
    pub(super) memory: usize,
}

impl<T: Count> Unranker<T> {
    /// Serves the ranks below `cap`.
    pub(super) fn new(
        dag: &ParentDag,
        cap: T,
        stride: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut unranker = Self { kept: Vec::new(), stride, cap, total: T::default(), memory: 0 };
        let mut row = vec![T::from(1)];
        for layer in 0..dag.layer_count() - 1 {
            let next = unranker.next_row(dag, layer + 1, &row, meter)?;
            if layer % stride == 0 {
                meter.hold(T::memory(&row))?;
                unranker.memory += T::memory(&row);
                unranker.kept.push(row);
            }
            row = next;
        }
        unranker.total = row.swap_remove(0);
        Ok(unranker)
    }

    fn next_row(
        &self,
        dag: &ParentDag,
        layer: usize,
        previous: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        let mut row = dag.fold_forward(layer, previous, meter)?;
        (row.iter_mut().filter(|count| **count > self.cap))
            .for_each(|count| count.clone_from(&self.cap));
        Ok(row)
    }

    /// Fills `path` with the nodes of the ladder at `rank`, which is below the total.
    pub(super) fn find(
        &self,
        dag: &ParentDag,
        mut rank: T,
        path: &mut [Node],
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        let last = dag.layer_count() - 1;
        path[last] = dag.layer(last).start;
        let (mut merged, mut between) = (Vec::new(), Vec::<Vec<T>>::new());
        for (number, kept) in self.kept.iter().enumerate().rev() {
            let first = number * self.stride;
            let mut bytes = 0;
            between.clear();
            for layer in first + 1..last.min(first + self.stride) {
                let row = self.next_row(dag, layer, between.last().unwrap_or(kept), meter)?;
                bytes += T::memory(&row);
                meter.peak(bytes)?;
                between.push(row);
            }
            for layer in (first..=first + between.len()).rev() {
                let row = if layer == first { kept } else { &between[layer - first - 1] };
                let parents = dag.parents_of(path[layer + 1], &mut merged);
                meter.spend(32 + parents.len() * (8 + rank.bits() / 64))?;
                let start = dag.layer(layer).start;
                for &parent in parents {
                    let count = &row[(parent - start) as usize];
                    path[layer] = parent;
                    if rank < *count {
                        break;
                    }
                    rank -= count;
                }
            }
        }
        Ok(())
    }
}

impl Ladders {
    /// The nodes of the ladder at `offset`, or none if there are not that many.
    pub(super) fn ladder_at(
        &self,
        offset: &BigUint,
        meter: &dyn Meter,
    ) -> Result<Option<Vec<Node>>, Halt> {
        match u64::try_from(offset) {
            Ok(small) if small < u64::MAX => self.unrank_one(small, meter),
            _ => self.unrank_one(offset.clone(), meter),
        }
    }

    /// The number of ladders before the one that has these nodes.
    pub(super) fn rank_of(&self, path: &[Node], meter: &dyn Meter) -> Result<BigUint, Halt> {
        let (mut rank, mut row, mut merged) = (BigUint::ZERO, vec![BigUint::from(1u8)], Vec::new());
        for layer in 1..self.length() {
            let (parents, first) =
                (self.dag.parents_of(path[layer], &mut merged), self.layer(layer - 1).start);
            for &parent in parents.iter().take_while(|&&parent| parent < path[layer - 1]) {
                rank += &row[(parent - first) as usize];
            }
            row = self.dag.fold_forward(layer, &row, meter)?;
            check_digits(&row, meter)?;
        }
        Ok(rank)
    }

    fn unrank_one<T: Count>(&self, rank: T, meter: &dyn Meter) -> Result<Option<Vec<Node>>, Halt> {
        let mut cap = rank.clone();
        cap.merge(&T::from(1));
        let unranker = Unranker::new(&self.dag, cap, self.length().isqrt(), meter)?;
        if rank >= unranker.total {
            return Ok(None);
        }
        let mut path = vec![0; self.length()];
        unranker.find(&self.dag, rank, &mut path, meter)?;
        Ok(Some(path))
    }
}
