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

mod error;
mod file;
mod picker;
mod plan;
mod review;
mod settings;

use std::collections::BTreeMap;
use std::path::Path;

pub use error::CalendarError;
use file::{Days, Header};
pub use file::{Solution, StoredPuzzle, parse_date};
use picker::Picker;
pub use plan::Plan;
pub use review::Change;
pub use settings::Week;
use settings::weekday;
pub use time::Date;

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
    /// What became of days that the calendar had. The others are kept, byte for byte.
    pub changes: BTreeMap<Date, Change>,
    /// How many days are new.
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
    pub fn write(&self, path: &Path) -> Result<(), CalendarError> {
        let written =
            self.header.iter().try_for_each(|header| file::write(path, header, &self.days));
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

    /// Checks the days that it has against the words and bans of now, and fills those of `plan`.
    pub async fn update(&mut self, client: &Client, plan: &Plan) -> Result<Report, CalendarError> {
        if let Some(date) = plan.replace.iter().find(|date| !self.days.contains_key(date)) {
            return Err(CalendarError::Invalid(format!(
                "--replace {date}: the calendar has no such day"
            )));
        }
        let (mut header, list) = plan.header(self.header.as_ref(), client).await?;
        let (mut days, mut report) = (self.days.clone(), Report::default());
        let mut new = plan.span(&days)?;
        new.retain(|date| !days.contains_key(date));
        if let Some(before) = &self.header {
            review::all_days(client, before, &mut header, &mut days, &plan.replace, &mut report)
                .await?;
        }
        let mut empty: Vec<Date> = report.changes.keys().chain(&new).copied().collect();
        empty.retain(|date| !days.contains_key(date));
        let picked = Picker::new(client, &header, &days).pick_all(&empty).await?;
        days.extend(picked.into_iter().map(|(date, puzzle)| (date, puzzle.into())));

        let least = empty.iter().map(|&date| header.settings.familiarity[weekday(date)]);
        if let Some(polite) =
            list.polite_score.filter(|&polite| least.clone().any(|l| l < Some(polite)))
        {
            let advice = format!("--familiarity {polite} or more keeps those out");
            report.warnings.push(format!("new days may have rude words; {advice}"));
        }
        if !empty.is_empty()
            && header.ends_dictionary.is_empty()
            && !list.ends_dictionary.is_empty()
        {
            let advice = format!("--ends-dictionary {} keeps those out", list.ends_dictionary);
            report.warnings.push(format!("new days may have rare or rude ends; {advice}"));
        }
        for (last, next) in days.keys().zip(days.keys().skip(1)) {
            if last.next_day() != Some(*next) {
                report.warnings.push(format!("the days between {last} and {next} have no puzzle"));
            }
        }
        report.added = new.len();
        report.needs_writing =
            self.header.as_ref() != Some(&header) || !report.changes.is_empty() || !new.is_empty();
        *self = Self { header: Some(header), days };
        Ok(report)
    }
}
