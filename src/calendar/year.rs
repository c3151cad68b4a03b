//! The calendar that a server has for each year when it is given none.

use futures_util::FutureExt;
use time::Date;
use time::util::days_in_year;

use super::Calendar;
use super::day::Days;
use super::error::CalendarError;
use super::file::Header;
use super::judge::Judge;
use super::oracle::Local;
use super::picker::Picker;
use super::settings::Settings;
use crate::engine::{Host, Meter};

/// Letters in each word of its puzzles.
pub(crate) const YEAR_LETTERS: i32 = 4;

impl Calendar {
    /// Every day of `year`, with the year's number as the seed. `pin` names the solver's words.
    /// Players compare their days across servers and releases, so these picks may never change.
    pub(crate) fn of_year(
        year: i32,
        oracle: &Local<impl Meter + Host>,
        pin: &str,
        is_scored: bool,
    ) -> Result<Self, CalendarError> {
        let settings =
            Settings { letters: YEAR_LETTERS, seed: year.into(), ..Settings::new(is_scored) };
        let dates: Vec<Date> =
            (1..=days_in_year(year)).flat_map(|day| Date::from_ordinal_date(year, day)).collect();
        let judge = Judge { oracle, settings: &settings, is_scored };
        let mut picker = Picker::new(&judge, &[], &Days::new())?;
        let picked = picker.pick_all(&dates).now_or_never().expect("a solver never waits")?;
        let header = Header {
            version: settings.version(),
            dictionary: pin.into(),
            ends_dictionary: String::new(),
            settings: settings.clone(),
            retired: Vec::new(),
            other: Default::default(),
        };
        Ok(Self { header: Some(header), days: picked })
    }
}
