//! Some ladders drawn at random, and about how many there are.

use num_bigint::BigUint;

use super::set::Ladders;
use crate::engine::meter::{Halt, Meter};

/// What [`Solver::sample`](crate::Solver::sample) draws.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// All different, and each as likely as any other. Fewer than were asked for only if no more exist.
    pub ladders: Vec<Vec<String>>,
    /// About how many ladders there are. It is infinite if they are over 1.8e308.
    pub estimated_count: f64,
    /// At most a hundredth of the estimate, and 0 if the ladders were counted.
    pub standard_error: f64,
    /// The words in each ladder, both ends included.
    pub length: usize,
}

/// A ladder's own copy of its `words`.
pub(super) fn hold_ladder<'a>(
    words: impl Iterator<Item = &'a str>,
    meter: &dyn Meter,
) -> Result<Vec<String>, Halt> {
    let ladder: Vec<String> = words.map(Into::into).collect();
    meter.spend(16 * ladder.len())?;
    meter.hold(ladder.iter().map(|word| 48 + 2 * word.len()).sum())?;
    Ok(ladder)
}

impl Ladders {
    /// The first `limit` ladders of a shuffle.
    pub(super) fn sample(self, limit: usize, seed: i64, meter: &dyn Meter) -> Result<Sample, Halt> {
        let (length, mut ladders) = (self.length(), Vec::new());
        let mut shuffled = self.shuffle(seed, &BigUint::ZERO, meter)?;
        while ladders.len() < limit
            && let Some(ladder) = shuffled.metered_advance(meter)?
        {
            ladders.push(hold_ladder(ladder.words(), meter)?);
        }
        let digits = shuffled.count.iter_u64_digits().rev();
        let estimated_count =
            digits.fold(0.0, |high, digit| high * (1u128 << 64) as f64 + digit as f64);
        Ok(Sample { ladders, estimated_count, standard_error: 0.0, length })
    }
}
