//! A keyed permutation of the numbers below any bound, computed one at a time.
//!
//! A Feistel network permutes the numbers of an even count of bits, and is applied again until
//! its result is below the bound. Users keep seeds and offsets, so none of this may change.

use num_bigint::BigUint;

use crate::engine::meter::{Halt, Meter};
use crate::engine::mix::mix;

const ROUNDS: u64 = 12;
/// On fewer bits a Feistel network is far from uniform.
const LEAST_HALF_BITS: u64 = 5;

/// A number's high and low half, each in 64-bit limbs, the most significant first.
type Halves = [Vec<u64>; 2];

#[derive(Clone, Debug)]
pub(super) struct Permutation {
    key: u64,
    half_bits: u64,
    greatest: Halves,
}

fn split(number: &BigUint, half_bits: u64) -> Halves {
    let high = number >> half_bits;
    let low = number - (&high << half_bits);
    [high, low].map(|half| {
        let mut limbs = half.to_u64_digits();
        limbs.resize(half_bits.div_ceil(64) as usize, 0);
        limbs.reverse();
        limbs
    })
}

impl Permutation {
    /// `bound` is at least 1.
    pub(super) fn new(bound: &BigUint, seed: u64) -> Self {
        let greatest = bound - 1u8;
        let half_bits = greatest.bits().div_ceil(2).max(LEAST_HALF_BITS);
        let key = greatest.iter_u64_digits().fold(mix(mix(0, seed), half_bits), mix);
        Self { key, half_bits, greatest: split(&greatest, half_bits) }
    }

    /// `position` is below the bound.
    pub(super) fn at(&self, position: &BigUint, meter: &dyn Meter) -> Result<BigUint, Halt> {
        let mut halves = split(position, self.half_bits);
        let top_mask = u64::MAX >> (self.half_bits.wrapping_neg() % 64);
        loop {
            meter.spend(64 * halves[0].len())?;
            for round in 0..ROUNDS {
                let [changed, kept] = &mut halves;
                let state = kept.iter().copied().fold(mix(self.key, round), mix);
                changed.iter_mut().zip(0..).for_each(|(limb, at)| *limb ^= mix(state, at));
                changed[0] &= top_mask;
                halves.swap(0, 1);
            }
            if halves <= self.greatest {
                let [high, low] = halves.map(|limbs| {
                    BigUint::from_bytes_be(
                        &limbs.into_iter().flat_map(u64::to_be_bytes).collect::<Vec<_>>(),
                    )
                });
                return Ok(high << self.half_bits | low);
            }
        }
    }
}
