//! A calendar as a server holds it: every day is true under the rules that are sent with it.

use std::collections::BTreeMap;

use futures_util::FutureExt;
use time::Date;
use time::util::days_in_year;

use super::Calendar;
use super::day::{Days, StoredPuzzle};
use super::error::CalendarError;
use super::judge::Judge;
use super::oracle::{Local, Words};
use super::picker::Picker;
use super::settings::Settings;
use super::truth::TrueDay;
use crate::engine::{Folding, Host, Meter, excerpt};

/// Letters in each word of a year's puzzles.
pub(crate) const YEAR_LETTERS: i32 = 4;

pub(crate) struct Served {
    /// The server's own pin for the words.
    pub(crate) dictionary: String,
    settings: Settings,
    days: BTreeMap<Date, TrueDay>,
}

/// One day, with the bans that hold on it.
pub(crate) struct ServedDay<'a> {
    pub(crate) puzzle: &'a StoredPuzzle,
    /// None if the calendar has none that are true.
    pub(crate) rungs: Option<&'a [String]>,
    pub(crate) avoid: Words,
    pub(crate) hide: Words,
}

fn at_once<T>(work: impl Future<Output = T>) -> T {
    work.now_or_never().expect("a solver never waits")
}

impl Served {
    /// Works out each day of `calendar` from its ends, and tells `log` where the file is wrong.
    /// `pin` and `folding` are those of the oracle's words.
    pub(crate) fn checked(
        calendar: &Calendar,
        oracle: &Local<impl Meter + Host>,
        (pin, folding): (&str, &Folding),
        mut log: impl FnMut(Date, String),
    ) -> Result<Self, CalendarError> {
        let fold = |word: &String| folding.normalise(word).map_or(word.clone(), Into::into);
        let stored = calendar.header.as_ref().map(|header| header.settings.clone());
        let mut settings = stored.unwrap_or_else(|| Settings::new(Default::default()));
        settings.avoid = settings.avoid.iter().map(fold).collect();
        settings.hide = settings.hide.iter().map(fold).collect();
        let judge = Judge { oracle, settings: &settings, scale: Default::default() };
        let mut days = BTreeMap::new();
        for (date, stored) in calendar.days() {
            let [begin_word, end_word] = [&stored.begin_word, &stored.end_word].map(fold);
            let stored = StoredPuzzle { begin_word, end_word, ..stored.clone() };
            let Some(day) = at_once(judge.true_day(&stored))? else {
                let ends = stored.ends().map(excerpt).join(" to ");
                log(date, format!("is not served, since no ladder leads from {ends}"));
                continue;
            };
            let corrections = day.corrections(&stored, true);
            if !corrections.is_empty() {
                log(date, format!("is served with corrections: {corrections}"));
            }
            days.insert(date, day);
        }
        Ok(Self { dictionary: pin.into(), settings, days })
    }

    /// Every day of `year`, for a server that is given no calendar. The seed is the year's number.
    /// Players compare their days across servers and releases, so these picks may never change.
    pub(crate) fn year(
        year: i32,
        oracle: &Local<impl Meter + Host>,
        pin: &str,
        scale: super::Scale,
    ) -> Result<Self, CalendarError> {
        let settings =
            Settings { letters: YEAR_LETTERS, seed: year.into(), ..Settings::new(scale) };
        let dates: Vec<Date> =
            (1..=days_in_year(year)).flat_map(|day| Date::from_ordinal_date(year, day)).collect();
        let judge = Judge { oracle, settings: &settings, scale };
        let picked = at_once(Picker::new(&judge, &[], &Days::new())?.pick_all(&dates))?;
        let as_picked = |puzzle| TrueDay { puzzle, rungs: None, bans_hidden: false };
        let days = picked.into_iter().map(|(date, day)| (date, as_picked(day.puzzle))).collect();
        Ok(Self { dictionary: pin.into(), settings, days })
    }

    pub(crate) fn day(&self, date: Date) -> Option<ServedDay<'_>> {
        let day = self.days.get(&date)?;
        let Settings { avoid, hide, .. } = day.settings(&self.settings);
        Some(ServedDay { puzzle: &day.puzzle, rungs: day.rungs.as_deref(), avoid, hide })
    }

    /// The dates of its days, in order, up to and including `last`.
    pub(crate) fn dates(&self, last: Date) -> impl DoubleEndedIterator<Item = Date> {
        self.days.range(..=last).map(|(&date, _)| date)
    }
}

impl std::fmt::Debug for Served {
    /// Leaves out the days and the seed, which are secret.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Served").field("dictionary", &self.dictionary).finish_non_exhaustive()
    }
}
