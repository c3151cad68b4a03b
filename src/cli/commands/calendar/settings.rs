//! What a calendar's owner wishes of its days.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use time::Date;

/// One value for each weekday, from Monday.
pub(super) type Week<T> = [T; 7];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) letters: i32,
    pub(super) seed: i64,
    /// The least and the greatest par.
    pub(super) lengths: Week<[i32; 2]>,
    /// The least score between the ends of the solution, if there is one.
    pub(super) familiarity: Week<Option<f64>>,
    /// An end does not come again within this many days.
    pub(super) end_gap: u32,
    pub(super) avoid: BTreeSet<String>,
}

impl Settings {
    pub(super) fn new(is_scored: bool) -> Self {
        Self {
            letters: 4,
            seed: 0,
            lengths: [4, 5, 5, 6, 6, 7, 7].map(|par| [par, par]),
            familiarity: [3.6, 3.6, 3.3, 3.3, 3.1, 3.0, 3.0]
                .map(|score| is_scored.then_some(score)),
            // Well inside what the ends of three to five letters can sustain.
            end_gap: 120,
            avoid: BTreeSet::new(),
        }
    }
}

pub(super) fn weekday(date: Date) -> usize {
    date.weekday().number_days_from_monday().into()
}

/// One value for every day, or seven with commas between them.
fn parse_week<T: Copy>(
    text: &str,
    parse: impl Fn(&str) -> Option<T>,
    expected: &str,
) -> Result<Week<T>, String> {
    let values: Option<Vec<T>> = text.split(',').map(|value| parse(value.trim())).collect();
    match values.as_deref() {
        Some(&[every_day]) => Some([every_day; 7]),
        values => values.and_then(|values| values.try_into().ok()),
    }
    .ok_or_else(|| format!("expected {expected}: one for every day, or seven from Monday on"))
}

pub(super) fn parse_lengths(text: &str) -> Result<Week<[i32; 2]>, String> {
    let range = |text: &str| {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        Some([least.parse().ok()?, most.parse().ok()?])
            .filter(|&[least, most]| 2 <= least && least <= most)
    };
    parse_week(text, range, "lengths of 2 or more, such as 5 or 5-7")
}

pub(super) fn parse_familiarity(text: &str) -> Result<Week<Option<f64>>, String> {
    let score = |text: &str| match text {
        "any" => Some(None),
        _ => text.parse::<f64>().ok().filter(|score| score.is_finite()).map(Some),
    };
    parse_week(text, score, "scores such as 3.5, or \"any\"")
}
