//! The one definition of a step that goes uphill.

/// A step goes uphill if it raises the score by more than this.
///
/// Scores are written in decimals, which doubles only come near: in doubles 1.1 - 1.0 is over 0.1,
/// and 1.2 - 1.1 is under it. So a gain counts only if it is greater however the three numbers
/// were rounded, and neither of those steps gains more than 0.1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MinGain(pub(super) f64);

impl MinGain {
    /// False if either score is NaN. If it is true, it is also true from any lower score and to
    /// any higher one. So in a sorted group, the words uphill of a given word are one end of it.
    #[inline]
    pub(crate) fn is_uphill(self, from: f64, to: f64) -> bool {
        to > if self.0 == 0.0 { from } else { from.next_up() + self.0.next_up() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_compare_as_they_are_written() {
        for (origin, exponent) in [(0, -1), (0, -3), (-150, -2), (10i64.pow(13), -6), (0, 300)] {
            let number = |digits: i64| format!("{digits}e{exponent}").parse::<f64>().unwrap();
            for (from, least) in (origin..origin + 300).flat_map(|a| (0..40).map(move |b| (a, b))) {
                let gains =
                    |gain| MinGain(number(least)).is_uphill(number(from), number(from + gain));
                assert_eq!([least - 1, least, least + 1].map(gains), [false, false, true]);
            }
        }
    }

    #[test]
    fn with_no_least_gain_any_rise_counts() {
        for score in [f64::MIN, -1.0, 0.0, 0.1, 1e300] {
            assert!(MinGain(0.0).is_uphill(score, score.next_up()));
            assert!(!MinGain(0.0).is_uphill(score, score));
        }
    }
}
