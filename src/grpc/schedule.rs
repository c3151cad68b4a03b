//! The calendars that `DailyPuzzle` answers from.

use std::collections::BTreeMap;
use std::ops::RangeFrom;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};

use super::budget::Job;
use super::wire::Error;
use crate::calendar::Calendar;

/// A year that was picked is kept, so there must be few.
const YEARS: RangeFrom<i32> = 1970..;

pub(crate) type Picking = BoxFuture<'static, Result<Arc<Calendar>, Error>>;

#[derive(Debug)]
pub(crate) struct Schedule {
    /// That of `--calendar`. Without one, each year has its own.
    stored: RwLock<Option<Arc<Calendar>>>,
    pick_year: fn(i32) -> Picking,
    years: Mutex<BTreeMap<i32, Shared<Picking>>>,
    /// Held while a year is picked, which takes a core.
    turn: Arc<tokio::sync::Mutex<()>>,
}

impl Schedule {
    pub(crate) fn new(pick_year: fn(i32) -> Picking) -> Self {
        let (stored, years, turn) = Default::default();
        Self { stored, pick_year, years, turn }
    }

    pub(crate) fn serve(&self, calendar: Calendar) {
        *self.stored.write().unwrap_or_else(PoisonError::into_inner) = Some(calendar.into());
    }

    /// A year is picked once, whatever becomes of the calls that wait for it. They hold no thread.
    pub(super) fn calendar_for(
        &self,
        year: i32,
        job: &Job,
    ) -> Result<Option<Arc<Calendar>>, Error> {
        let stored = self.stored.read().unwrap_or_else(PoisonError::into_inner).clone();
        if stored.is_some() || !YEARS.contains(&year) {
            return Ok(stored);
        }
        let start = || {
            let (turn, picking) = (Arc::clone(&self.turn), (self.pick_year)(year));
            let task = tokio::spawn(async move {
                let _turn = turn.lock().await;
                picking.await
            });
            task.map(|picked| picked.unwrap_or(Err(Error::Panicked))).boxed().shared()
        };
        let mut years = self.years.lock().unwrap_or_else(PoisonError::into_inner);
        let picking = years.entry(year).or_insert_with(start);
        match picking.peek() {
            Some(picked) => picked.clone().map(Some),
            None => Err(job.wait_for(picking.clone().map(drop).boxed()).into()),
        }
    }
}
