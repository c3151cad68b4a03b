//! Sorting by a number.

use crate::engine::meter::{Halt, Meter};

/// The places of `values`, that of the greatest first, and in their own order where they are equal.
/// None may be NaN or -0.
pub(super) fn greatest_first(values: &[f64], meter: &dyn Meter) -> Result<Vec<u32>, Halt> {
    meter.spend(16 * values.len())?;
    meter.peak(20 * values.len())?;
    let mut keyed: Vec<(u64, u32)> = values.iter().copied().map(descending).zip(0..).collect();
    keyed.sort_unstable();
    Ok(keyed.iter().map(|&(_, place)| place).collect())
}

/// An integer that falls as `value` rises.
fn descending(value: f64) -> u64 {
    if value < 0.0 { value.to_bits() } else { value.to_bits() ^ u64::MAX >> 1 }
}
