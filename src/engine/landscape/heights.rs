//! Scores in a unit that keeps sums and quotients of gains within the range of a double.

use super::wide::{Wide, shift};

/// Heights stay under two to this power, and gains over its inverse. That leaves room for a sum
/// over all the words.
const LIMIT: i64 = 960;

/// `scores`, which go from the highest down, times a power of two. That is exact, and changes no
/// chance. Only where one gain is under 1e-577 of the greatest score must it be rounded up.
pub(super) fn heights(scores: &[f64]) -> Vec<f64> {
    let gains = scores.windows(2).map(|pair| pair[0] - pair[1]).filter(|&gain| gain > 0.0);
    let least_gain = Wide::new(gains.fold(f64::MAX, f64::min)).exponent;
    let ends = scores.first().into_iter().chain(scores.last());
    let greatest =
        Wide::new(ends.fold(f64::MIN_POSITIVE, |most, end| most.max(end.abs()))).exponent;
    let exponent = (-greatest).max(-LIMIT - least_gain).min(LIMIT - greatest);
    let mut heights: Vec<f64> = scores.iter().map(|&score| shift(score, exponent)).collect();
    if least_gain + exponent < -LIMIT {
        for at in (1..scores.len()).rev() {
            heights[at - 1] = match scores[at - 1] > scores[at] {
                true => heights[at - 1].max((heights[at] + shift(1.0, -LIMIT)).next_up()),
                false => heights[at],
            };
        }
    }
    heights
}
