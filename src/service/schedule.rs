//! The calendars that `DailyPuzzle` answers from: the file of `--calendar`, or else one for each year.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};

use super::budget::Job;
use super::wire::Error;
use crate::built_in::{self, GAME_DICTIONARY};
use crate::calendar::{CalendarError, Local, Scale, Served, YEAR_LETTERS};
use crate::catalog::{Entry, Snapshot, sort_first};
use crate::engine::{Halt, Host, Meter, Rules, SharedWork, Solver, WordSource, WorkHandle};

/// A year that was picked is kept, so there must be few.
pub(super) const FIRST_YEAR: i32 = 1970;

#[derive(Debug)]
pub(crate) struct Schedule {
    /// That of `--calendar`, with the dictionaries that it was loaded with. They are kept together so
    /// that a call during a reload cannot get the new one of either and the old one of the other.
    stored: RwLock<Option<(Arc<Served>, Arc<Snapshot>)>>,
    years: Mutex<Vec<Arc<Year>>>,
    /// Players compare their days across servers, so the built-in words always get the built-in
    /// ends, whatever else a server calls by that name.
    built_in_ends: Arc<Entry>,
}

/// One year's calendar on one version of the words. It is forgotten once a reload has dropped them.
#[derive(Debug)]
struct Year {
    number: i32,
    /// The words, and then the ends if they come from a list of their own.
    lists: Vec<Weak<Entry>>,
    calendar: OnceLock<Result<Arc<Served>, String>>,
}

impl Default for Schedule {
    fn default() -> Self {
        let name = built_in::facts(GAME_DICTIONARY).ends_dictionary;
        let ends = built_in::LISTS.into_iter().find(|list| list.0 == name).expect("it is built in");
        let (stored, years) = Default::default();
        Self { stored, years, built_in_ends: Entry::built_in(ends).into() }
    }
}

impl Schedule {
    pub(crate) fn serve(&self, calendar: Served, dictionaries: Arc<Snapshot>) {
        *self.stored.write().unwrap_or_else(PoisonError::into_inner) =
            Some((calendar.into(), dictionaries));
    }

    pub(super) fn stored(&self) -> Option<(Arc<Served>, Arc<Snapshot>)> {
        self.stored.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The calendar of a year, on the server's own version of the words. The first call for it is
    /// halted while the year is picked, and then run again.
    pub(super) fn year(
        &self,
        number: i32,
        dictionaries: &Snapshot,
        job: &Job,
    ) -> Result<Arc<Served>, Error> {
        let words = &dictionaries[GAME_DICTIONARY];
        let ends = match words.is_built_in() {
            true => Some(&self.built_in_ends),
            false => dictionaries.get(&words.facts.ends_dictionary),
        };
        let lists = [words].into_iter().chain(ends);
        sort_first(lists.clone(), job)?;
        let year = self.find_or_add(number, lists.map(Arc::downgrade).collect());
        if let Some(picked) = year.calendar.get() {
            return picked.clone().map_err(|cause| Error::NoSuchDay { cause, playable: None });
        }
        // The graph comes first. A picker that waited for it would hold a core that its builder needs.
        let (source, rules) =
            (WordSource::Dictionary(words.dictionary(), GAME_DICTIONARY), Rules::new());
        Solver::metered(source, &rules, job).build_graph(YEAR_LETTERS as usize)?;
        job.finish_first(vec![year])?;
        Err(Error::Halted)
    }

    fn find_or_add(&self, number: i32, lists: Vec<Weak<Entry>>) -> Arc<Year> {
        let mut years = self.years.lock().unwrap_or_else(PoisonError::into_inner);
        years.retain(|year| year.lists.iter().all(|list| list.strong_count() > 0));
        let is_it = |year: &&Arc<Year>| {
            year.number == number
                && year.lists.iter().map(Weak::as_ptr).eq(lists.iter().map(Weak::as_ptr))
        };
        years.iter().find(is_it).cloned().unwrap_or_else(|| {
            let year = Arc::new(Year { number, lists, calendar: OnceLock::new() });
            years.push(Arc::clone(&year));
            year
        })
    }
}

impl SharedWork for Year {
    fn run(&self, meter: &dyn Meter) -> Result<WorkHandle, Halt> {
        // If the lists are gone, so are the calls that waited for this.
        let lists: Option<Vec<_>> = self.lists.iter().map(Weak::upgrade).collect();
        if let Some([words, ends @ ..]) = lists.as_deref().filter(|_| self.calendar.get().is_none())
        {
            let (rules, meter) = (Rules::new(), StepsOnly(meter));
            let source = WordSource::Dictionary(words.dictionary(), GAME_DICTIONARY);
            let local = Local {
                solver: Solver::metered(source, &rules, &meter),
                ends: ends.first().map(|ends| ends.dictionary()),
            };
            let is_scored = words.dictionary().is_scored();
            let scale = Scale { is_scored, polite_score: words.facts.polite_score };
            let picked = Served::year(self.number, &local, words.pin(), scale);
            let cause = |error: CalendarError| {
                format!(
                    "this server's {GAME_DICTIONARY} has no year of puzzles; give it a --calendar ({error})"
                )
            };
            self.calendar.get_or_init(|| picked.map(Arc::new).map_err(cause));
        }
        Ok(Arc::new(()))
    }
}

/// Shares the cores fairly, and applies none of the server's limits: they must have no part in its days.
struct StepsOnly<'a>(&'a dyn Meter);

impl Meter for StepsOnly<'_> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        self.0.spend(steps)
    }
}

impl Host for StepsOnly<'_> {}
