//! A stored schedule of daily puzzles, which is filled and kept true through a [`Client`].
//!
//! ```
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let path = &folder.path().join("days.jsonl");
//! use word_ladder::calendar::{Calendar, Plan};
//!
//! let (mut calendar, mut plan) = (Calendar::read(path)?, Plan::default());
//! plan.days = Some(7);
//! let report = calendar.update(&word_ladder::client::Client::in_process([]), &plan).await?;
//! calendar.write(path)?;
//! assert_eq!((report.added, Calendar::read(path)?.days().len()), (7, 7));
//! # Ok(()) }
//! ```

mod advice;
mod bans;
mod by_hand;
mod checks;
mod clock;
mod day;
mod disk;
mod error;
mod file;
mod judge;
mod oracle;
mod picker;
mod plan;
mod review;
#[cfg(feature = "server")]
mod served;
mod settings;
mod truth;

use std::collections::BTreeMap;
use std::path::Path;

use day::Days;
pub use day::{Solution, StoredPuzzle, parse_date};
pub use disk::FileLock;
pub use error::CalendarError;
use file::{Header, NEWEST_VERSION};
use judge::Judge;
use oracle::Remote;
use picker::Picker;
pub use plan::Plan;
pub use review::Change;
pub use settings::Week;
#[cfg(feature = "cli")]
pub(crate) use settings::random_seed;
pub use time::Date;
#[cfg(feature = "server")]
pub(crate) use {
    clock::days_in_play,
    oracle::Local,
    served::{Served, YEAR_LETTERS},
    settings::Scale,
};

use crate::client::Client;

/// A puzzle for each of some days, and the settings that they were picked under.
#[derive(Debug, Default)]
pub struct Calendar {
    header: Option<Header>,
    days: Days,
}

/// What an update did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What became of days that the calendar had, and of those picked by hand. The others are kept, byte for byte.
    pub changes: BTreeMap<Date, Change>,
    /// How many days it has picked for new dates.
    pub added: usize,
    /// True if the calendar now differs from its file.
    pub needs_writing: bool,
    /// What its editor should know.
    pub warnings: Vec<String>,
}

impl Calendar {
    /// An empty calendar if there is no file yet.
    pub fn read(path: &Path) -> Result<Self, CalendarError> {
        file::read(path).map(|(header, days)| Self { header, days })
    }

    /// Replaces the file whole or not at all. A calendar that was never updated writes nothing.
    /// If another program may change the file, take a [`FileLock`] before reading it.
    pub fn write(&self, path: &Path) -> Result<(), CalendarError> {
        let written = self
            .header
            .iter()
            .try_for_each(|header| disk::replace(path, &file::text(header, &self.days)?));
        let fail = |error| format!("{}: cannot be written: {error}", path.display());
        written.map_err(|error| CalendarError::Invalid(fail(error)))
    }

    /// Each day's puzzle, in order of date.
    pub fn days(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Date, &StoredPuzzle)> + ExactSizeIterator {
        self.days.iter().map(|(&date, day)| (date, &day.puzzle))
    }

    /// The puzzle of one day.
    pub fn puzzle(&self, date: Date) -> Option<&StoredPuzzle> {
        Some(&self.days.get(&date)?.puzzle)
    }

    /// The pin of the words that it is played on, unless it was never updated.
    pub fn dictionary(&self) -> Option<&str> {
        Some(&self.header.as_ref()?.dictionary)
    }

    /// The words that are illegal moves. A game sends them as `avoid` in its own calls.
    pub fn banned_words(&self) -> impl Iterator<Item = &str> {
        self.header.iter().flat_map(|header| &header.settings.avoid).map(String::as_str)
    }

    /// The legal moves that a game should not show.
    pub fn hidden_words(&self) -> impl Iterator<Item = &str> {
        self.header.iter().flat_map(|header| &header.settings.hide).map(String::as_str)
    }

    /// Checks the days that it has against the words and bans of now, and fills those of `plan`.
    pub async fn update(&mut self, client: &Client, plan: &Plan) -> Result<Report, CalendarError> {
        plan.check_dates(&self.days)?;
        let (mut days, mut report) = (self.days.clone(), Report::default());
        let (mut header, list) = plan.header(self.header.as_ref(), client).await?;
        let (dictionary, ends_dictionary) = (&*header.dictionary, &*header.ends_dictionary);
        let remote = Remote { client, dictionary, ends_dictionary };
        header.settings = bans::apply(remote, header.settings, plan, &mut report.warnings).await?;
        let mut new = plan.span(&days)?;

        // The ends of the puzzles that the editor has put others in place of, by --set or by typing.
        let mut displaced = Vec::new();
        for (date, day) in &days {
            let is_set = plan.set.iter().any(|(set, _)| set == date);
            if let [begin, .., end] = &day.puzzle.solution.words[..]
                && (is_set || !day.puzzle.is_filled_in())
            {
                displaced.push((*date, [begin.clone(), end.clone()]));
            }
        }
        for (date, [begin_word, end_word]) in plan.set.iter().cloned() {
            let other = days.get(&date).map(|day| day.puzzle.other.clone()).unwrap_or_default();
            days.insert(
                date,
                StoredPuzzle { begin_word, end_word, other, ..Default::default() }.into(),
            );
        }
        for date in &plan.replace {
            let change = |day: day::Day| Change::Replaced(day.puzzle, "as --replace asked".into());
            report.changes.extend(days.remove(date).map(|day| (*date, change(day))));
        }
        new.retain(|date| !days.contains_key(date) && !report.changes.contains_key(date));

        let judge = &Judge { oracle: &remote, settings: &header.settings, scale: (&list).into() };
        let has_marks = header.version >= 2;
        let is_by_hand =
            |day: &StoredPuzzle| !day.is_filled_in() || has_marks && day.is_marked_by_hand();
        let by_hand = days.iter().filter(|(_, day)| is_by_hand(&day.puzzle));
        let by_hand: Vec<Date> = by_hand.map(|(&date, _)| date).collect();
        if let Some(before) = &self.header {
            review::future_days(judge, [before, &header], &mut days, is_by_hand, &mut report)
                .await?;
        }
        let mut retired = Vec::new();
        for (date, change) in &report.changes {
            if let Change::Replaced(old, _) = change {
                days.remove(date);
                retired.push(old.ends().map(Into::into));
            }
        }
        by_hand::fill_in(judge, &by_hand, &mut days, &mut report).await?;
        review::days_being_played(judge, &mut days, &mut report).await?;
        displaced.retain(|(date, old)| {
            days.get(date).is_some_and(|day| day.puzzle.is_filled_in() && day.puzzle.ends() != *old)
        });
        header.retired.extend(retired.into_iter().chain(displaced.into_iter().map(|(_, old)| old)));
        let needed = if by_hand.is_empty() { header.settings.version() } else { NEWEST_VERSION };
        header.version = header.version.max(needed);

        let mut empty: Vec<Date> = report.changes.keys().chain(&new).copied().collect();
        empty.retain(|date| !days.contains_key(date));
        let picked = Picker::new(judge, &header.retired, &days)?.pick_all(&empty).await?;
        days.extend(picked);

        let change =
            advice::Update { before: self.header.as_ref(), header: &header, list: &list, plan };
        report.warnings.extend(change.advice(&days, &empty));
        report.added = new.len();
        report.needs_writing =
            self.header.as_ref() != Some(&header) || !report.changes.is_empty() || !new.is_empty();
        *self = Self { header: Some(header), days };
        Ok(report)
    }
}

#[cfg(fuzzing)]
impl Calendar {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        file::from_bytes(bytes).map(|(header, days)| Self { header, days })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.header
            .iter()
            .flat_map(|header| file::text(header, &self.days))
            .collect::<String>()
            .into()
    }
}
