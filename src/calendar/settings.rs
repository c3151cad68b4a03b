//! What a calendar's owner wishes of its days.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use time::Date;

/// One value for each weekday, from Monday.
pub type Week<T> = [T; 7];

/// What a dictionary's scores can tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scale {
    pub(crate) is_scored: bool,
    /// The least score of a word that is fit to show.
    pub(crate) polite_score: Option<f64>,
}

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

    /// Those of a new calendar. Nobody can work out its days without its file.
    pub(super) fn new(Scale { is_scored, polite_score }: Scale) -> Self {
        let polite = |score: f64| polite_score.map_or(score, |polite| polite.max(score));
        Self {
            letters: 4,
            seed: random_seed(),
            lengths: [4, 5, 5, 6, 6, 7, 7].map(|par| [par, par]),
            familiarity: [3.6, 3.6, 3.3, 3.3, 3.1, 3.0, 3.0]
                .map(|score| is_scored.then(|| polite(score))),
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

    /// The bans on a day with these ends. An end is exempt, or the day could not be won.
    pub(super) fn on_day(&self, ends: [&str; 2], bans_hidden: bool) -> Self {
        let mut day = self.clone();
        for end in ends {
            day.avoid.remove(end);
            day.hide.remove(end);
        }
        if bans_hidden {
            day.avoid.append(&mut day.hide);
        }
        day
    }

    pub(super) fn hides_any<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> bool {
        words.into_iter().any(|word| self.hide.contains(word))
    }
}

pub(crate) fn random_seed() -> i64 {
    // The system's randomness keys the hash. Any reader of JSON keeps 53 bits whole.
    (RandomState::new().hash_one(()) >> 11) as i64
}

pub(super) fn weekday(date: Date) -> usize {
    date.weekday().number_days_from_monday().into()
}
