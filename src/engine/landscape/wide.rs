//! Positive numbers that neither underflow nor overflow.

use std::ops::{Div, Mul};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const FRACTION: u64 = (1 << FRACTION_BITS) - 1;
const BIAS: i64 = 1023;

/// A double with a 64-bit exponent. The chance of a ladder of a thousand steps can be too small for
/// a double, and must still be compared with others. Unlike logarithms, these round in the same way
/// on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wide {
    pub(super) exponent: i64,
    /// The bits after the point of a number from 1 up to 2.
    fraction: u64,
}

impl Wide {
    pub(super) const ONE: Self = Self { exponent: 0, fraction: 0 };

    /// `value` must be finite and over 0.
    #[inline]
    pub(super) fn new(value: f64) -> Self {
        debug_assert!(value > 0.0 && value.is_finite(), "{value}");
        match value < f64::MIN_POSITIVE {
            true => Self::shifted(value * power_of_two(64), -64),
            false => Self::shifted(value, 0),
        }
    }

    /// `normal` times two to the power of `exponent`.
    #[inline]
    fn shifted(normal: f64, exponent: i64) -> Self {
        let bits = normal.to_bits();
        let exponent = exponent + (bits >> FRACTION_BITS) as i64 - BIAS;
        Self { exponent, fraction: bits & FRACTION }
    }

    #[inline]
    fn significand(self) -> f64 {
        f64::from_bits(1f64.to_bits() | self.fraction)
    }

    /// The nearest double, which may be 0 or infinite.
    #[inline]
    pub(super) fn to_f64(self) -> f64 {
        shift(self.significand(), self.exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::shifted(self.significand() * other.significand(), self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::shifted(self.significand() / other.significand(), self.exponent - other.exponent)
    }
}

#[inline]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + BIAS) as u64) << FRACTION_BITS)
}

/// `value` times two to the power of `exponent`, in two halves that each fit a double.
#[inline]
pub(super) fn shift(value: f64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-2000, 2000);
    value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_doubles_and_go_on_past_them() {
        let values = [5e-324, 1e-310, 1e-200, 0.1, 1.0, 1.5, 3.0, 1e200, f64::MAX];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let (wide_a, wide_b) = (Wide::new(a), Wide::new(b));
            assert_eq!(Some(wide_a.cmp(&wide_b)), a.partial_cmp(&b));
            assert_eq!(((wide_a * wide_b).to_f64(), (wide_a / wide_b).to_f64()), (a * b, a / b));
        }
        let power = |base| (0..5000).fold(Wide::ONE, |product, _| product * Wide::new(base));
        assert!(power(0.1) < power(0.1000001) && power(0.1000001).to_f64() == 0.0);
    }
}
