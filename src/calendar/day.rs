//! One day's puzzle, and the keys that a calendar's owner has added.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use time::Date;
use time::format_description::well_known::Iso8601;

const RUNGS: &str = "rungs";
const BY_HAND: &str = "byHand";

/// Keys with their values as they were written, so that a number keeps its digits.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct OtherKeys(pub(super) BTreeMap<String, Box<RawValue>>);

impl PartialEq for OtherKeys {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl OtherKeys {
    fn texts(&self) -> impl Iterator<Item = (&String, &str)> {
        self.0.iter().map(|(key, value)| (key, value.get()))
    }

    fn set(&mut self, key: &str, value: &(impl Serialize + ?Sized)) {
        self.0.insert(key.into(), to_raw_value(value).expect("it has no map"));
    }
}

/// One day's puzzle. A row that has only its ends is not [filled in](Self::is_filled_in).
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredPuzzle {
    /// The word that the player starts from.
    pub begin_word: String,
    /// The word to reach.
    pub end_word: String,
    /// Par: the words in a shortest ladder.
    #[serde(default)]
    pub length: i32,
    /// How many ladders make par, in decimal.
    #[serde(default, deserialize_with = "digits")]
    pub count: String,
    /// The ladder to show as the answer.
    #[serde(default)]
    pub solution: Solution,
    #[serde(flatten, skip_deserializing)]
    pub(super) other: OtherKeys,
}

/// An editor may type a count as a number, like the length beside it.
fn digits<'de, D: Deserializer<'de>>(count: D) -> Result<String, D::Error> {
    let count = Value::deserialize(count)?;
    Ok(count.as_str().map_or_else(|| count.to_string(), Into::into))
}

/// One ladder.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// From the begin word to the end word.
    pub words: Vec<String>,
}

impl StoredPuzzle {
    /// The puzzle as blanks that only its solution fits, if the day has them.
    pub fn rungs(&self) -> Option<Vec<String>> {
        serde_json::from_str(self.other.0.get(RUNGS)?.get()).ok()
    }

    /// False until an update has worked out the par, the count and the solution of these ends.
    pub fn is_filled_in(&self) -> bool {
        let words = &self.solution.words;
        self.has_answer()
            && [words.first(), words.last()] == [Some(&self.begin_word), Some(&self.end_word)]
    }

    /// True if it has a par, a count and a solution. If the owner has typed other ends over the
    /// day's, those are still the answer for the old ends.
    pub(super) fn has_answer(&self) -> bool {
        self.length > 0 && !self.count.is_empty() && !self.solution.words.is_empty()
    }

    pub(crate) fn ends(&self) -> [&str; 2] {
        [&self.begin_word, &self.end_word]
    }

    pub(super) fn set_rungs(&mut self, rungs: &[String]) {
        if self.rungs().as_deref() != Some(rungs) {
            self.other.set(RUNGS, rungs);
        }
    }

    /// Means this only from format 2 on. In format 1, a `byHand` key is one that the owner added.
    pub(super) fn is_marked_by_hand(&self) -> bool {
        self.other.0.get(BY_HAND).is_some_and(|value| value.get() == "true")
    }

    pub(super) fn mark_by_hand(&mut self) {
        self.other.set(BY_HAND, &true);
    }

    pub(super) fn has_owners_keys(&self) -> bool {
        self.other.0.keys().any(|key| key != RUNGS)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Day {
    pub(super) puzzle: StoredPuzzle,
    /// A day that is kept is written as it was read.
    pub(super) line: Option<String>,
}

impl From<StoredPuzzle> for Day {
    fn from(puzzle: StoredPuzzle) -> Self {
        Self { puzzle, line: None }
    }
}

pub(super) type Days = BTreeMap<Date, Day>;

/// A date as a calendar writes it: 2027-01-31.
pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    let date = Date::parse(text, &Iso8601::DATE).ok().filter(|date| date.to_string() == text);
    date.ok_or("expected a date such as 2027-01-31")
}
