//! The one fold over a parent DAG: a node's value is the merge of the values of its parents.
//!
//! Adding counts gives the number of ladders, and taking the greater score gives the best one.
//! It goes from one layer's *row* of values to the next, so a caller holds only the rows that it
//! needs. Shared parents are merged once, into a segment tree, and a span then costs O(log n).

use std::ops::Range;

use num_bigint::BigUint;

use super::dag::ParentDag;
use crate::engine::meter::{Halt, Meter};

/// A commutative monoid: merging goes in any order, and merging the default changes nothing.
pub(crate) trait Merge: Clone + Default {
    fn merge(&mut self, other: &Self);

    /// What it takes beyond its own size.
    fn bits(&self) -> usize {
        0
    }

    fn widest(row: &[Self]) -> usize {
        row.iter().map(Self::bits).max().unwrap_or(0)
    }

    fn memory(row: &[Self]) -> usize {
        row.len() * (size_of::<Self>() + Self::widest(row) / 8)
    }
}

/// A count that is exact below `u64::MAX`, which stands for that or more.
impl Merge for u64 {
    #[inline]
    fn merge(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

impl Merge for BigUint {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }

    fn bits(&self) -> usize {
        BigUint::bits(self) as usize
    }
}

/// Whether there is a way at all.
impl Merge for bool {
    #[inline]
    fn merge(&mut self, other: &Self) {
        *self |= other;
    }
}

/// Shows `visit` the nodes of a segment tree whose leaves are together just `span`. The leaves
/// stand for `shared`, and follow as many inner nodes; node i has the children 2i and 2i + 1.
#[inline]
fn cover(span: &Range<u32>, shared: &Range<usize>, mut visit: impl FnMut(usize)) {
    let leaf = |at: u32| shared.len() + at as usize - shared.start;
    let (mut left, mut right) = (leaf(span.start), leaf(span.end));
    while left < right {
        (left % 2 == 1).then(|| visit(left));
        (right % 2 == 1).then(|| visit(right - 1));
        (left, right) = (left.div_ceil(2), right / 2);
    }
}

impl ParentDag {
    /// The row of `layer`, given that of the layer before.
    pub(super) fn fold_forward<T: Merge>(
        &self,
        layer: usize,
        before: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        self.fold::<T, true>(layer, before, meter)
    }

    /// The same, from only those parents that are in spans.
    pub(super) fn fold_spans<T: Merge>(
        &self,
        layer: usize,
        before: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        self.fold::<T, false>(layer, before, meter)
    }

    #[inline]
    fn fold<T: Merge, const WITH_LINKS: bool>(
        &self,
        layer: usize,
        before: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        self.charge(layer, before, meter)?;
        let (first, shared) = (self.layer(layer - 1).start, self.shared_by(layer));
        let of = |node: &u32| &before[(node - first) as usize];
        let mut tree = vec![T::default(); shared.len()];
        tree.extend(self.shared[shared.clone()].iter().map(of).cloned());
        for at in (1..shared.len()).rev() {
            let (inner, below) = tree.split_at_mut(2 * at);
            below[..2].iter().for_each(|child| inner[at].merge(child));
        }
        let value = |node| {
            let ((parents, spans), mut value) = (self.links(node), T::default());
            if WITH_LINKS {
                self.parents[parents].iter().for_each(|parent| value.merge(of(parent)));
            }
            spans.iter().for_each(|span| cover(span, &shared, |at| value.merge(&tree[at])));
            value
        };
        Ok(self.layer(layer).map(value).collect())
    }

    /// The other way round: the row of the layer before `layer`, each node merging its children.
    pub(super) fn fold_backward<T: Merge>(
        &self,
        layer: usize,
        row: &[T],
        meter: &dyn Meter,
    ) -> Result<Vec<T>, Halt> {
        self.charge(layer, row, meter)?;
        let (nodes, shared) = (self.layer(layer - 1), self.shared_by(layer));
        let (mut before, mut tree) =
            (vec![T::default(); nodes.len()], vec![T::default(); 2 * shared.len()]);
        let mut give = |node: &u32, value: &T| before[(node - nodes.start) as usize].merge(value);
        for (node, value) in self.layer(layer).zip(row) {
            let (parents, spans) = self.links(node);
            self.parents[parents].iter().for_each(|parent| give(parent, value));
            spans.iter().for_each(|span| cover(span, &shared, |at| tree[at].merge(value)));
        }
        for at in 1..shared.len() {
            let (inner, below) = tree.split_at_mut(2 * at);
            below[..2].iter_mut().for_each(|child| child.merge(&inner[at]));
        }
        let leaves = &tree[shared.len()..];
        self.shared[shared].iter().zip(leaves).for_each(|(parent, value)| give(parent, value));
        Ok(before)
    }

    /// Charges for carrying values as wide as those in `row` across the links into `layer`.
    fn charge<T: Merge>(&self, layer: usize, row: &[T], meter: &dyn Meter) -> Result<(), Halt> {
        let (parents, spans) = self.link_counts(layer);
        let values =
            self.layer(layer).len() + self.layer(layer - 1).len() + 2 * self.shared_by(layer).len();
        let limbs = 1 + T::widest(row) / 64;
        meter.spend((parents + 8 * (spans + values)) * limbs)?;
        meter.peak(values * (size_of::<T>() + 8 * limbs))
    }
}
