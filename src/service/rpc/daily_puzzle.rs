//! `DailyPuzzle`.

use std::collections::BTreeSet;
use std::sync::Arc;

use time::{Date, OffsetDateTime};

use super::request::{Request, given, look_up};
use crate::calendar::{StoredPuzzle, days_in_play, parse_date};
use crate::engine::{self, Meter, Solver, WordSource, excerpt};
use crate::proto::{DailyPuzzleRequest, DailyPuzzleResponse, Ladder, Rules};
use crate::service::budget::Job;
use crate::service::schedule::FIRST_YEAR;
use crate::service::wire::Error;

pub(super) fn answer(
    request: &mut Request<DailyPuzzleRequest>,
) -> Result<DailyPuzzleResponse, Error> {
    let (today, job) = (OffsetDateTime::now_utc().date(), request.job);
    let date = given(request.date.trim()).map_or(Ok(today), parse_date).map_err(|expected| {
        Error::invalid("date", "BAD_DATE", format!("is {}; {expected}", excerpt(&request.date)))
    })?;
    // Nothing here looks past this day, so nothing tells what the calendar has for a later one.
    let (last_begun, stored) = (*days_in_play().end(), request.schedule.stored());
    let [first, last] = match &stored {
        Some((calendar, _)) => {
            [calendar.dates(last_begun).next(), calendar.dates(last_begun).next_back()]
        }
        None => [Date::from_ordinal_date(FIRST_YEAR, 1).ok(), Some(last_begun)],
    };
    let no_such_day = |cause| Error::NoSuchDay { cause, playable: first.zip(last).map(Into::into) };
    let lacks_it = || no_such_day(format!("the calendar has no puzzle for {date}"));
    if date > last_begun {
        return Err(no_such_day(format!("{date} has not yet begun anywhere")));
    }
    let (calendar, dictionaries) = match &stored {
        Some((calendar, dictionaries)) => (Arc::clone(calendar), &**dictionaries),
        None if date.year() < FIRST_YEAR => return Err(lacks_it()),
        None => {
            (request.schedule.year(date.year(), request.dictionaries, job)?, request.dictionaries)
        }
    };
    let (day, pin) = (calendar.day(date).ok_or_else(lacks_it)?, &calendar.dictionary);
    let entry = look_up(dictionaries, "dictionary", pin, job)?;
    job.report.iter().for_each(|report| report.findings().dictionary = Some(pin.into()));

    let (puzzle, avoid) = (day.puzzle, held(day.avoid, job)?);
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
        rungs: day.rungs.map_or_else(|| rungs(puzzle, &solver, job), |rungs| Ok(rungs.into()))?,
        dictionary: pin.into(),
        rules: Some(Rules { avoid, ..Rules::default() }),
        hidden_words: held(day.hide, job)?,
    })
}

/// Counts a list of bans against the call's budget.
fn held(words: BTreeSet<String>, job: &Job) -> Result<Vec<String>, Error> {
    job.spend(64 * words.len())?;
    job.hold(words.iter().map(|word| 64 + 2 * word.len()).sum())?;
    Ok(words.into_iter().collect())
}

fn rungs(puzzle: &StoredPuzzle, solver: &Solver<Job>, job: &Job) -> Result<Vec<String>, Error> {
    let ladders = solver.ladders(&puzzle.begin_word, &puzzle.end_word)?.found();
    Ok(ladders.expect("a served day has a ladder").blanks(&puzzle.solution.words, job)?)
}
