//! Days whose ends the editor has picked. They are filled in and kept true, and never replaced.

use time::Date;
use tonic::Code;

use super::Report;
use super::clock::has_begun;
use super::day::{Days, StoredPuzzle};
use super::error::CalendarError;
use super::judge::Judge;
use super::oracle::{Remote, Solved};
use super::review::Change;
use super::settings::weekday;
use crate::engine::excerpt;
use crate::engine::words::letter_count;

/// Works out all but the ends of each of `dates`. A day that has no answer yet must get one. One
/// that has an answer keeps it if it has begun, or if its ends have none now.
pub(super) async fn fill_in(
    judge: &Judge<'_, Remote<'_>>,
    dates: &[Date],
    days: &mut Days,
    Report { changes, warnings, .. }: &mut Report,
) -> Result<(), CalendarError> {
    for &date in dates {
        let before = &days[&date].puzzle;
        let is_new = !before.has_answer();
        if has_begun(date) && before.is_filled_in() {
            continue;
        }
        let mut puzzle = before.clone();
        let solved = match work_out(judge, &mut puzzle).await {
            Ok(solved) => solved,
            Err(CalendarError::Invalid(cause)) if is_new => {
                return Err(CalendarError::Invalid(format!(
                    "{date}: {cause}; nothing was written"
                )));
            }
            Err(CalendarError::Invalid(cause)) => {
                warnings.push(format!("{date} was picked by hand, and stays though {cause}"));
                continue;
            }
            Err(failure) => return Err(failure),
        };
        if puzzle == *before {
            continue;
        }
        let mut warn = |text: String| warnings.push(format!("{date} {text}"));
        if puzzle.solution == solved.solution && !solved.is_familiar(judge.scale.polite_score) {
            warn("has a word in its solution that may be rude, or is another spelling".into());
        } else if !solved.is_familiar(judge.settings.familiarity[weekday(date)]) {
            warn("needs a less familiar word than --familiarity asks for".into());
        }
        for (other, day) in days.iter().filter(|(other, _)| **other != date) {
            let (apart, gap) = ((*other - date).whole_days().abs(), judge.settings.end_gap);
            let shared = puzzle.ends().into_iter().find(|end| day.puzzle.ends().contains(end));
            if let Some(end) = shared.filter(|_| apart <= gap.into()) {
                warn(format!("breaks the end gap of {gap} days: {end} is an end on {other} too"));
            }
        }
        changes.insert(date, Change::FilledIn);
        days.insert(date, puzzle.into());
    }
    Ok(())
}

/// Keeps a solution of the editor's own for as long as it makes par.
async fn work_out(
    judge: &Judge<'_, Remote<'_>>,
    puzzle: &mut StoredPuzzle,
) -> Result<Solved, CalendarError> {
    let (remote, settings) = (judge.oracle, judge.settings);
    let ends = puzzle.ends().map(excerpt).join(" to ");
    let bad_ends = |error| match error {
        CalendarError::Call(status) if status.code() == Code::InvalidArgument => {
            CalendarError::Invalid(format!("{ends}: {}", status.message()))
        }
        other => other,
    };
    for end in [&mut puzzle.begin_word, &mut puzzle.end_word] {
        *end = remote.look_up(end).await.map_err(|status| bad_ends(status.into()))?.0;
    }
    if letter_count(&puzzle.begin_word) != letter_count(&puzzle.end_word) {
        return Err(CalendarError::Invalid(format!("{ends}: the two differ in length")));
    }
    let solved = judge.solve(puzzle.ends()).await.map_err(bad_ends)?;
    let hidden = puzzle.ends().into_iter().find(|&end| settings.hide.contains(end));
    let fault = match (
        remote.missing_end(puzzle.ends(), remote.dictionary, &settings.avoid).await?,
        hidden,
    ) {
        (Some(end), _) => Some(format!("{} is banned, or not a word", excerpt(end))),
        (_, Some(end)) => Some(format!("{} is hidden", excerpt(end))),
        _ if solved.par < 2 => Some(format!("no ladder leads from {ends}")),
        _ if solved.solution.words.is_empty() => Some("par needs a hidden word".into()),
        _ => None,
    };
    fault.map_or(Ok(()), |cause| Err(CalendarError::Invalid(cause)))?;

    (puzzle.length, puzzle.count) = (solved.par, solved.count.clone());
    if !judge.is_ladder(puzzle, &settings.never_shown()).await? {
        puzzle.solution = solved.solution.clone();
    }
    if settings.rungs.is_some_and(|is_on| is_on || puzzle.rungs().is_some()) {
        judge.add_rungs(puzzle).await?;
    }
    puzzle.mark_by_hand();
    Ok(solved)
}
