//! What follows from a day's ends. The ends are the editor's; par, count, solution and rungs are
//! facts about them and the words, whatever the file says.

use tonic::Code;

use super::day::StoredPuzzle;
use super::error::CalendarError;
use super::judge::Judge;
use super::oracle::{Oracle, Solved, Words};
use super::settings::Settings;
use crate::engine::excerpt;

pub(super) struct TrueDay {
    /// The stored day with its true par, count and solution. Its `rungs` key is as it was.
    pub(super) puzzle: StoredPuzzle,
    /// The stored rungs, if only the solution fits them.
    pub(super) rungs: Option<Vec<String>>,
    /// True if par would need a hidden word, so that those are illegal moves on this day.
    pub(super) bans_hidden: bool,
}

impl TrueDay {
    /// The calendar's settings, with the bans of this day.
    pub(super) fn settings(&self, calendar: &Settings) -> Settings {
        calendar.on_day(self.puzzle.ends(), self.bans_hidden)
    }

    /// How `stored` differs, as "its count is 6, not 777". Empty if it does not.
    pub(super) fn corrections(&self, stored: &StoredPuzzle, with_rungs: bool) -> String {
        let facts = |day: &StoredPuzzle| {
            [day.length.to_string(), day.count.clone(), day.solution.words.join(" ")]
        };
        let changes = ["par", "count", "solution"]
            .into_iter()
            .zip(facts(stored).into_iter().zip(facts(&self.puzzle)))
            .filter(|(_, (was, is))| was != is)
            .map(|(fact, (was, is))| match &*was {
                "" | "0" => format!("its {fact} is {is}"),
                _ => format!("its {fact} is {is}, not {}", excerpt(&was)),
            });
        let has_false_rungs = with_rungs && stored.rungs() != self.rungs;
        let rungs = has_false_rungs.then(|| "its rungs did not fit its solution alone".into());
        changes.chain(rungs).collect::<Vec<_>>().join("; ")
    }
}

impl<O: Oracle> Judge<'_, O> {
    /// None if the day has no ladder. A stored solution stays for as long as it makes par.
    /// The ends and the bans must be spelt as the dictionary spells them.
    pub(super) async fn true_day(
        &self,
        stored: &StoredPuzzle,
    ) -> Result<Option<TrueDay>, CalendarError> {
        let ends = stored.ends();
        for bans_hidden in [false, true] {
            let settings = &self.settings.on_day(ends, bans_hidden);
            let judge = Judge { settings, ..*self };
            let solved = unless_malformed(judge.solve(ends).await)?;
            let Some(solved) = solved.filter(|solved| solved.par >= 2) else { break };
            if solved.solution.words.is_empty() {
                continue;
            }
            let mut puzzle =
                StoredPuzzle { length: solved.par, count: solved.count, ..stored.clone() };
            if puzzle.solution != solved.solution
                && !judge.is_ladder(&puzzle, &settings.never_shown()).await?
            {
                puzzle.solution = solved.solution;
            }
            let mut rungs = stored.rungs();
            if let Some(blanks) = &rungs
                && !judge.is_only_answer(&puzzle, blanks, &settings.avoid).await?
            {
                rungs = None;
            }
            return Ok(Some(TrueDay { puzzle, rungs, bans_hidden }));
        }
        Ok(None)
    }

    /// True if the day's solution is a ladder between its ends, of its length, with no word of `avoid`.
    pub(super) async fn is_ladder(
        &self,
        puzzle: &StoredPuzzle,
        avoid: &Words,
    ) -> Result<bool, CalendarError> {
        match &puzzle.solution.words[..] {
            // A whole word is a rung that only itself fits, unless it has a blank.
            [_, between @ .., _] if between.iter().all(|word| is_whole(word)) => {
                self.is_only_answer(puzzle, between, avoid).await
            }
            _ => Ok(false),
        }
    }

    async fn is_only_answer(
        &self,
        puzzle: &StoredPuzzle,
        rungs: &[String],
        avoid: &Words,
    ) -> Result<bool, CalendarError> {
        // More rungs than par has would ask for a count of longer ladders, which can take for ever.
        if rungs.len() + 2 != puzzle.length as usize {
            return Ok(false);
        }
        let solved = unless_malformed(self.oracle.solve(puzzle.ends(), avoid, rungs).await)?;
        Ok(solved.is_some_and(|solved| solved.count == "1" && solved.solution == puzzle.solution))
    }
}

fn is_whole(word: &str) -> bool {
    !word.trim().is_empty() && !word.contains('?')
}

/// None if what the editor typed makes no question, as with ends of two lengths.
fn unless_malformed(
    answer: Result<Solved, CalendarError>,
) -> Result<Option<Solved>, CalendarError> {
    match answer {
        Err(CalendarError::Invalid(_)) => Ok(None),
        Err(CalendarError::Call(status)) if status.code() == Code::InvalidArgument => Ok(None),
        answer => answer.map(Some),
    }
}
