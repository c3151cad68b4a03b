//! What is true of one day, under a calendar's words and bans.

use super::day::{Solution, StoredPuzzle};
use super::error::CalendarError;
use super::oracle::{Oracle, Solved};
use super::settings::{Scale, Settings};
use crate::engine::PuzzleSpec;

pub(super) struct Judge<'a, O> {
    pub(super) oracle: &'a O,
    pub(super) settings: &'a Settings,
    pub(super) scale: Scale,
}

impl Solved {
    pub(super) fn is_familiar(&self, familiarity: Option<f64>) -> bool {
        self.par == 2 || self.lowest_score >= familiarity
    }
}

impl<O: Oracle> Judge<'_, O> {
    /// Hidden words count for par. The solution is the best that makes par without them, and has no
    /// words if none does.
    pub(super) async fn solve(&self, ends: [&str; 2]) -> Result<Solved, CalendarError> {
        let solved = self.oracle.solve(ends, &self.settings.avoid, &[]).await?;
        if !self.settings.hides_any(&solved.solution.words) {
            return Ok(solved);
        }
        let shown = self.oracle.solve(ends, &self.settings.never_shown(), &[]).await?;
        let solution = if shown.par == solved.par { shown.solution } else { Solution::default() };
        Ok(Solved { solution, lowest_score: shown.lowest_score, ..solved })
    }

    /// Gives `puzzle` the blanks of its best solution. A least score of minus infinity asks for that
    /// one. If it has a word with no score, the first solution takes its place.
    pub(super) async fn add_rungs(&self, puzzle: &mut StoredPuzzle) -> Result<(), CalendarError> {
        let best_first = [Some(f64::NEG_INFINITY), None];
        for min_solution_score in best_first.into_iter().skip(usize::from(!self.scale.is_scored)) {
            let spec = PuzzleSpec {
                begin_word: Some(&puzzle.begin_word),
                end_word: Some(&puzzle.end_word),
                min_solution_score,
                with_rungs: true,
                limit: Some(1),
                ..PuzzleSpec::default()
            };
            let mut answers = self.oracle.puzzles(spec, &self.settings.never_shown())?;
            if let Some((answer, rungs)) = self.oracle.next(&mut answers).await? {
                puzzle.solution = answer.solution;
                puzzle.set_rungs(&self.rule_out_hidden(puzzle, rungs).await?);
                // A server logs a stream that is not read to its end as cancelled.
                return self.oracle.next(&mut answers).await.map(drop);
            }
        }
        Ok(())
    }

    /// A hidden word is a legal answer, so each rung that lets one in is shown whole.
    async fn rule_out_hidden(
        &self,
        puzzle: &StoredPuzzle,
        mut rungs: Vec<String>,
    ) -> Result<Vec<String>, CalendarError> {
        if self.settings.hide.is_empty() {
            return Ok(rungs);
        }
        let mut answers = self.count_answers(puzzle, &rungs).await?;
        for at in 0..rungs.len() {
            if answers != "1" {
                let blanks =
                    std::mem::replace(&mut rungs[at], puzzle.solution.words[at + 1].clone());
                match self.count_answers(puzzle, &rungs).await? {
                    same if same == answers => rungs[at] = blanks,
                    fewer => answers = fewer,
                }
            }
        }
        Ok(rungs)
    }

    async fn count_answers(
        &self,
        puzzle: &StoredPuzzle,
        rungs: &[String],
    ) -> Result<String, CalendarError> {
        Ok(self.oracle.solve(puzzle.ends(), &self.settings.avoid, rungs).await?.count)
    }
}
