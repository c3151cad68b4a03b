//! What a calendar's owner wishes of its days.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use time::Date;

/// One value for each weekday, from Monday.
pub type Week<T> = [T; 7];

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
    /// Legal moves that are never an end and never in a solution.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) hide: BTreeSet<String>,
    /// No two solutions within the end gap share two steps.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) varied: bool,
    /// Whether new days get `rungs`. Unset if none ever did: a `rungs` key in a day is then one
    /// that the owner added, and is left alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rungs: Option<bool>,
}

impl Settings {
    /// The lowest format version that can hold these settings.
    pub(super) fn version(&self) -> u64 {
        1 + u64::from(self.rungs.is_some() || self.varied || !self.hide.is_empty())
    }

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
            hide: BTreeSet::new(),
            varied: false,
            rungs: None,
        }
    }

    /// The words that no solution may have: those that are banned, and those that are hidden.
    pub(super) fn never_shown(&self) -> BTreeSet<String> {
        &self.avoid | &self.hide
    }

    pub(super) fn hides_any<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> bool {
        words.into_iter().any(|word| self.hide.contains(word))
    }
}

pub(super) fn weekday(date: Date) -> usize {
    date.weekday().number_days_from_monday().into()
}
