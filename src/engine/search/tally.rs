//! Counts of paths: machine words until those saturate, and big integers after.

use num_bigint::BigUint;

pub(crate) trait Tally: Clone + Default + Ord + From<u8> {
    fn add(&mut self, other: &Self);
    fn subtract(&mut self, other: &Self);
    /// What it takes beyond its own size.
    fn bits(&self) -> usize;

    fn widest(row: &[Self]) -> usize {
        row.iter().map(Self::bits).max().unwrap_or(0)
    }

    fn memory(row: &[Self]) -> usize {
        row.len() * (size_of::<Self>() + Self::widest(row) / 8)
    }
}

/// Exact below `u64::MAX`, which stands for that or more.
impl Tally for u64 {
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }

    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }

    fn bits(&self) -> usize {
        0
    }
}

impl Tally for BigUint {
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }

    fn bits(&self) -> usize {
        BigUint::bits(self) as usize
    }
}
