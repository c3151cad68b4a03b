//! The calendars that `DailyPuzzle` answers from.

use std::collections::BTreeMap;
use std::ops::RangeFrom;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};

use super::budget::Job;
use super::wire::Error;
use crate::calendar::Calendar;
use crate::catalog::Snapshot;

/// A year that was picked is kept, so there must be few.
const YEARS: RangeFrom<i32> = 1970..;

pub(crate) type Picking = BoxFuture<'static, Result<Arc<Calendar>, Error>>;

#[derive(Debug)]
pub(crate) struct Schedule {
    /// That of `--calendar`, and the dictionaries that it was loaded with, so that a call during a
    /// reload cannot get one without the other. Without it, each year has a calendar of its own.
    stored: RwLock<Option<(Arc<Calendar>, Arc<Snapshot>)>>,
    pick_year: fn(i32) -> Picking,
    years: Arc<Mutex<BTreeMap<i32, Shared<Picking>>>>,
    /// Held while a year is picked, which takes a core.
    turn: Arc<tokio::sync::Mutex<()>>,
}

impl Schedule {
    pub(crate) fn new(pick_year: fn(i32) -> Picking) -> Self {
        let (stored, years, turn) = Default::default();
        Self { stored, pick_year, years, turn }
    }

    pub(crate) fn serve(&self, calendar: Calendar, dictionaries: Arc<Snapshot>) {
        *self.stored.write().unwrap_or_else(PoisonError::into_inner) =
            Some((calendar.into(), dictionaries));
    }

    pub(super) fn stored(&self) -> Option<(Arc<Calendar>, Arc<Snapshot>)> {
        self.stored.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A year is picked once, if a call still waits for it when its turn comes. They hold no thread.
    pub(super) fn calendar_for(
        &self,
        year: i32,
        job: &Job,
    ) -> Result<Option<Arc<Calendar>>, Error> {
        if !YEARS.contains(&year) {
            return Ok(None);
        }
        let start = || {
            let (turn, picking) = (Arc::clone(&self.turn), (self.pick_year)(year));
            let years = Arc::clone(&self.years);
            let task = tokio::spawn(async move {
                let _turn = turn.lock().await;
                {
                    let mut years = years.lock().unwrap_or_else(PoisonError::into_inner);
                    if years.get(&year).and_then(Shared::strong_count) == Some(1) {
                        years.remove(&year);
                        return Err(Error::Cancelled);
                    }
                }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::limits::Limits;

    #[tokio::test]
    async fn a_year_that_no_call_waits_for_any_more_is_not_picked() {
        let schedule = Schedule::new(|_| async { Ok(Arc::default()) }.boxed());
        let limits = Arc::new(Limits::defaults());
        let [left, waiting] = [(); 2].map(|()| Job::new(&limits, None));
        assert!(schedule.calendar_for(2001, &left).is_err());
        assert!(schedule.calendar_for(2002, &waiting).is_err());
        drop(left);
        let picking = schedule.years.lock().unwrap()[&2002].clone();
        assert!(picking.await.is_ok());
        assert!(schedule.years.lock().unwrap().keys().eq([&2002]));
    }
}
