//! Counts ladders without listing them.
//!
//! The ladders that reach a node are the sum of those that reach its parents. A big integer for
//! every node would be quadratic memory on a long ladder, so counting keeps only two layers of them.

use num_bigint::BigUint;

use super::fold::Merge;
use super::set::Ladders;
use crate::engine::meter::{Halt, Meter, unmetered};

/// Stops counting early once the counts of `row` are past the limit on digits.
pub(super) fn check_digits<T: Merge>(row: &[T], meter: &dyn Meter) -> Result<(), Halt> {
    meter.check_digits(T::widest(row) * 3 / 10)
}

/// `count` in decimal, at a cost quadratic in its size.
pub(crate) fn decimal(count: &BigUint, meter: &dyn Meter) -> Result<String, Halt> {
    meter.spend(64 + 4 * (Merge::bits(count) / 64).pow(2))?;
    let text = u64::try_from(count).map_or_else(|_| count.to_string(), |small| small.to_string());
    meter.check_digits(text.len())?;
    Ok(text)
}

impl Ladders {
    /// The exact number of ladders, in time linear in the words on them.
    pub fn count(&self) -> BigUint {
        unmetered(|meter| self.metered_count(meter))
    }

    pub(crate) fn metered_count(&self, meter: &dyn Meter) -> Result<BigUint, Halt> {
        let mut row = vec![BigUint::from(1u8)];
        for layer in 1..self.length() {
            row = self.dag.fold_forward(layer, &row, meter)?;
            check_digits(&row, meter)?;
        }
        Ok(row.swap_remove(0))
    }
}
