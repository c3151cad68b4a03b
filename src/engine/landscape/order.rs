//! Sorting by a number.

use crate::engine::meter::{Halt, Meter};

/// The places of `values`, that of the greatest first, and in their own order where they are equal.
/// None may be NaN or -0.
///
/// Plain integers sort about twice as fast as pairs do. So each key has a value's leading bits above
/// its place, and only the keys that tie on those bits are sorted again.
pub(super) fn greatest_first(values: &[f64], meter: &dyn Meter) -> Result<Vec<u32>, Halt> {
    meter.spend(16 * values.len())?;
    meter.peak(12 * values.len())?;
    let place_bits = values.len().next_power_of_two() as u64 - 1;
    let key = |(&value, place): (&f64, u64)| descending(value) & !place_bits | place;
    let mut keys: Vec<u64> = values.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    for tied in keys.chunk_by_mut(|a, b| a ^ b <= place_bits).filter(|tied| tied.len() > 1) {
        meter.spend(16 * tied.len())?;
        tied.sort_unstable_by_key(|&key| (descending(values[(key & place_bits) as usize]), key));
    }
    Ok(keys.iter().map(|key| (key & place_bits) as u32).collect())
}

/// An integer that falls as `value` rises.
fn descending(value: f64) -> u64 {
    if value < 0.0 { value.to_bits() } else { value.to_bits() ^ u64::MAX >> 1 }
}
