//! `DailyPuzzle`.

use std::sync::Arc;

use time::{Duration, OffsetDateTime};

use super::request::{Request, given, look_up};
use crate::calendar::{StoredPuzzle, parse_date};
use crate::engine::{self, Meter, Solver, WordSource, excerpt};
use crate::proto::{DailyPuzzleRequest, DailyPuzzleResponse, Ladder, Rules};
use crate::service::budget::Job;
use crate::service::wire::Error;

/// A day begins first in the Line Islands, this long before it does in UTC.
const EARLIEST_ZONE: Duration = Duration::hours(14);

pub(super) fn answer(
    request: &mut Request<DailyPuzzleRequest>,
) -> Result<DailyPuzzleResponse, Error> {
    let (now, job) = (OffsetDateTime::now_utc(), request.job);
    let date =
        given(request.date.trim()).map_or(Ok(now.date()), parse_date).map_err(|expected| {
            Error::invalid("date", "BAD_DATE", format!("is {}; {expected}", excerpt(&request.date)))
        })?;
    // Before the calendar is looked at, so that nothing tells what it has for a later day.
    if date > (now + EARLIEST_ZONE).date() {
        return Err(Error::NoSuchDay(format!("{date} has not yet begun anywhere")));
    }
    let stored = request.schedule.stored();
    let (calendar, dictionaries) = match &stored {
        Some((calendar, dictionaries)) => (Arc::clone(calendar), &**dictionaries),
        None => {
            (request.schedule.year(date.year(), request.dictionaries, job)?, request.dictionaries)
        }
    };
    let puzzle = calendar
        .puzzle(date)
        .ok_or_else(|| Error::NoSuchDay(format!("the calendar has no puzzle for {date}")))?;
    let pin = calendar.dictionary().unwrap_or_default();
    let entry = look_up(dictionaries, "dictionary", pin, job)?;
    job.report.iter().for_each(|report| report.findings().dictionary = Some(pin.into()));

    let copy = |word: &str| {
        job.spend(64)?;
        job.hold(64 + 2 * word.len()).map(|()| word.to_owned())
    };
    let avoid = calendar.banned_words().map(copy).collect::<Result<Vec<_>, _>>()?;
    let rules = engine::Rules::new().avoid(&avoid);
    let solver =
        Solver::metered(WordSource::Dictionary(entry.dictionary(), entry.name()), &rules, job);
    Ok(DailyPuzzleResponse {
        date: date.to_string(),
        begin_word: puzzle.begin_word.clone(),
        end_word: puzzle.end_word.clone(),
        length: puzzle.length,
        count: puzzle.count.clone(),
        solution: Some(Ladder { words: puzzle.solution.words.clone() }),
        rungs: puzzle.rungs().map_or_else(|| rungs(puzzle, &solver, job), Ok)?,
        dictionary: pin.into(),
        rules: Some(Rules { avoid, ..Rules::default() }),
        hidden_words: calendar.hidden_words().map(copy).collect::<Result<_, _>>()?,
    })
}

/// None if the day's solution is no shortest ladder, as after a later ban.
fn rungs(puzzle: &StoredPuzzle, solver: &Solver<Job>, job: &Job) -> Result<Vec<String>, Error> {
    let ladders = match solver.ladders(&puzzle.begin_word, &puzzle.end_word).map_err(Error::from) {
        Err(Error::Invalid { .. }) => None,
        answer => answer?.found(),
    };
    match ladders {
        Some(ladders) if ladders.has(&puzzle.solution.words, job)? => {
            Ok(ladders.blanks(&puzzle.solution.words, job)?)
        }
        _ => Ok(Vec::new()),
    }
}
