//! What one update is to do, and the header that it makes of the one before.

use time::Date;

use super::clock::days_in_play;
use super::day::Days;
use super::error::CalendarError;
use super::file::Header;
use super::settings::{Scale, Settings, Week};
use crate::built_in::GAME_DICTIONARY;
use crate::client::Client;
use crate::engine::excerpt;
use crate::pin::Pin;
use crate::proto::list_dictionaries_response::Dictionary;

const YEAR: u16 = 365;

/// What to change. A field that is left out keeps the calendar's setting, or takes the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The name or pin of the words to play on; `en-game-2` by default.
    pub dictionary: Option<String>,
    /// Where ends come from, or "" for anywhere. By default, where the dictionary says.
    pub ends_dictionary: Option<String>,
    /// The first day to fill: by default the calendar's first day, or the date at UTC-12.
    pub from: Option<Date>,
    /// How many days to fill: 365, or none if the calendar has days and `from` is left out.
    pub days: Option<u16>,
    /// Days to give another puzzle, even if they are past.
    pub replace: Vec<Date>,
    /// Letters in each word.
    pub letters: Option<i32>,
    /// The least and the greatest par.
    pub lengths: Option<Week<[i32; 2]>>,
    /// The least score between the ends of a solution, if there is one.
    pub familiarity: Option<Week<Option<f64>>>,
    /// No end comes again within this many days.
    pub end_gap: Option<u32>,
    /// Fixes which puzzles are picked. A new calendar's is random by default.
    pub seed: Option<i64>,
    /// Whether to store each new day as blanks to fill in too.
    pub rungs: Option<bool>,
    /// Words to ban, on top of earlier bans.
    pub avoid: Vec<String>,
    /// Words to accept as moves, but never to show as an end or in a solution.
    pub hide: Vec<String>,
    /// Words to ban or hide no longer.
    pub allow: Vec<String>,
    /// Days to pick by hand: each with its begin word and its end word.
    pub set: Vec<(Date, [String; 2])>,
    /// Whether to keep new solutions from sharing two steps with any within the end gap.
    pub varied: Option<bool>,
}

impl From<&Dictionary> for Scale {
    fn from(list: &Dictionary) -> Self {
        Self { is_scored: list.scored(), polite_score: list.polite_score }
    }
}

impl Plan {
    /// The new header, pinned to the lists as they are now but with the old bans, and the list that it is played on.
    pub(super) async fn header(
        &self,
        before: Option<&Header>,
        client: &Client,
    ) -> Result<(Header, Dictionary), CalendarError> {
        let lists = client.dictionaries().await?;
        let pin = |list: &Dictionary| Pin::new(&list.name, &list.fingerprint).to_string();
        let missing = |key: &str| {
            let advice = "give the --dictionary, --words, --catalog or --server that has it";
            CalendarError::Invalid(format!("there is no dictionary {}; {advice}", excerpt(key)))
        };
        let find = |key: &str| {
            let is_it = |list: &&Dictionary| Pin::parse(key).accepts(&list.name, &list.fingerprint);
            lists.iter().find(is_it).ok_or_else(|| missing(key))
        };
        // A stored pin means today's words of that name, or else the same words by another name.
        let find_stored = |stored: &str| {
            let Pin { name, fingerprint } = Pin::parse(stored);
            let has_same_words = |list: &&Dictionary| Some(&*list.fingerprint) == fingerprint;
            find(name).or_else(|error| lists.iter().find(has_same_words).ok_or(error))
        };
        let list = match (&self.dictionary, before) {
            (Some(key), _) => find(key)?,
            (None, Some(header)) => find_stored(&header.dictionary)?,
            (None, None) => find(GAME_DICTIONARY)?,
        };
        let stored_ends = before.map(|header| &header.ends_dictionary);
        let ends_dictionary = match (&self.ends_dictionary, stored_ends) {
            (None, Some(stored)) if !stored.is_empty() => pin(find_stored(stored)?),
            (given, _) => {
                match &**given.as_ref().or(stored_ends).unwrap_or(&list.ends_dictionary) {
                    "" => String::new(),
                    key => pin(find(key)?),
                }
            }
        };

        let mut settings =
            before.map_or_else(|| Settings::new(list.into()), |header| header.settings.clone());
        settings.letters = self.letters.unwrap_or(settings.letters);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.lengths = self.lengths.unwrap_or(settings.lengths);
        settings.familiarity = self.familiarity.unwrap_or(settings.familiarity);
        settings.varied = self.varied.unwrap_or(settings.varied);
        settings.end_gap = self.end_gap.unwrap_or(settings.end_gap);
        settings.rungs = self.rungs.filter(|&on| on || settings.rungs.is_some()).or(settings.rungs);
        if !list.scored() && settings.familiarity.iter().any(Option::is_some) {
            let cause = format!("{} has no scores; give --familiarity any", list.name);
            return Err(CalendarError::Invalid(cause));
        }
        let (retired, other) =
            before.map(|header| (header.retired.clone(), header.other.clone())).unwrap_or_default();
        let header = Header {
            version: before.map_or(1, |header| header.version),
            dictionary: pin(list),
            ends_dictionary,
            settings,
            retired,
            other,
        };
        Ok((header, list.clone()))
    }

    pub(super) fn check_dates(&self, days: &Days) -> Result<(), CalendarError> {
        if let Some(date) = self.replace.iter().find(|date| !days.contains_key(date)) {
            return Err(CalendarError::Invalid(format!(
                "--replace {date}: the calendar has no such day"
            )));
        }
        let mut named: std::collections::BTreeSet<_> = self.replace.iter().collect();
        self.set.iter().find(|(date, _)| !named.insert(date)).map_or(Ok(()), |(date, _)| {
            Err(CalendarError::Invalid(format!("--set {date}: that day is set or replaced twice")))
        })
    }

    /// The days that are to have a puzzle.
    pub(super) fn span(&self, days: &Days) -> Result<Vec<Date>, CalendarError> {
        let first = self.from.or(days.keys().next().copied()).unwrap_or(*days_in_play().start());
        let count =
            self.days.unwrap_or(if days.is_empty() || self.from.is_some() { YEAR } else { 0 });
        let dates = std::iter::successors(Some(first), |date| date.next_day());
        Some(dates.take(count.into()).collect::<Vec<_>>())
            .filter(|span| span.len() == usize::from(count))
            .ok_or_else(|| CalendarError::Invalid("--days goes past the year 9999".into()))
    }
}
