//! The two questions that picking a day asks, and the two who can answer them: a [`Solver`] in this
//! process, and a server through a [`Client`].

use std::collections::BTreeSet;

use super::day::{Solution, StoredPuzzle};
use super::error::CalendarError;
use crate::client::{Client, Responses};
use crate::engine::{
    Dictionary, Host, Meter, PuzzleSpec, Puzzles, QuestionError, Rules, Shape, Solver,
};
use crate::proto::{self, GeneratePuzzlesRequest, SolveRequest};

/// Answers from one dictionary, with the words of `avoid` left out.
pub(crate) trait Oracle {
    /// Puzzles that are made as they are asked for.
    type Puzzles;

    /// The shortest ladders between `ends`, or those that fit `rungs` if there are any.
    async fn solve(
        &self,
        ends: [&str; 2],
        avoid: &Words,
        rungs: &[String],
    ) -> Result<Solved, CalendarError>;

    /// The puzzles of `spec`. The oracle knows where their ends come from.
    fn puzzles(&self, spec: PuzzleSpec, avoid: &Words) -> Result<Self::Puzzles, CalendarError>;

    /// The next puzzle, and its rungs if the spec asked for them.
    async fn next(
        &self,
        puzzles: &mut Self::Puzzles,
    ) -> Result<Option<(StoredPuzzle, Vec<String>)>, CalendarError>;
}

pub(super) type Words = BTreeSet<String>;

/// What is true of a pair of ends.
pub(crate) struct Solved {
    /// 0 if there is no ladder.
    pub(super) par: i32,
    pub(super) count: String,
    /// The best ladder. It has no words if there is none.
    pub(super) solution: Solution,
    pub(super) lowest_score: Option<f64>,
}

fn stored(words: Vec<String>, count: String) -> StoredPuzzle {
    let [begin_word, end_word] =
        [words.first(), words.last()].map(|end| end.cloned().unwrap_or_default());
    let length = words.len() as i32;
    StoredPuzzle {
        begin_word,
        end_word,
        length,
        count,
        solution: Solution { words },
        ..Default::default()
    }
}

/// A solver, and the dictionary that ends come from.
pub(crate) struct Local<'a, M> {
    pub(crate) solver: Solver<'a, M>,
    pub(crate) ends: Option<&'a Dictionary>,
}

impl<M: Meter + Host> Oracle for Local<'_, M> {
    type Puzzles = Puzzles;

    async fn solve(
        &self,
        [begin, end]: [&str; 2],
        avoid: &Words,
        rungs: &[String],
    ) -> Result<Solved, CalendarError> {
        let (rules, rungs) =
            (Rules::new().avoid(avoid), Vec::from_iter(rungs.iter().map(String::as_str)));
        let shape = if rungs.is_empty() { Shape::ExtraSteps(0) } else { Shape::Rungs(&rungs) };
        let ladders = self.solver.with_rules(&rules).shaped(begin, end, shape)?.found();
        let count = ladders.as_ref().map(|all| all.count()).unwrap_or_default().to_string();
        let best = ladders.map(|all| all.best());
        let (words, lowest_score) =
            best.map(|best| (best.words, best.lowest_score)).unwrap_or_default();
        Ok(Solved { par: words.len() as i32, count, solution: Solution { words }, lowest_score })
    }

    fn puzzles(&self, spec: PuzzleSpec, avoid: &Words) -> Result<Puzzles, CalendarError> {
        let (spec, rules) =
            (PuzzleSpec { ends_dictionary: self.ends, ..spec }, Rules::new().avoid(avoid));
        Ok(self.solver.with_rules(&rules).puzzles(&spec)?)
    }

    async fn next(
        &self,
        puzzles: &mut Puzzles,
    ) -> Result<Option<(StoredPuzzle, Vec<String>)>, CalendarError> {
        let puzzle = puzzles.metered_next(self.solver.meter()).map_err(QuestionError::from)?;
        Ok(puzzle.map(|puzzle| (stored(puzzle.solution, puzzle.count.to_string()), puzzle.rungs)))
    }
}

/// A client, and the pins of the words and of the ends. The second is empty for any ends.
#[derive(Clone, Copy)]
pub(super) struct Remote<'a> {
    pub(super) client: &'a Client,
    pub(super) dictionary: &'a str,
    pub(super) ends_dictionary: &'a str,
}

pub(super) fn avoiding(words: &Words) -> Option<proto::Rules> {
    Some(proto::Rules { avoid: words.iter().cloned().collect(), ..Default::default() })
}

impl Oracle for Remote<'_> {
    type Puzzles = Responses<GeneratePuzzlesRequest>;

    async fn solve(
        &self,
        [begin, end]: [&str; 2],
        avoid: &Words,
        rungs: &[String],
    ) -> Result<Solved, CalendarError> {
        let request = SolveRequest {
            begin_word: begin.into(),
            end_word: end.into(),
            dictionary: self.dictionary.into(),
            rules: avoiding(avoid),
            shape: Some(proto::Shape { rungs: rungs.into(), ..Default::default() }),
            ..Default::default()
        };
        let answer = self.client.call(request).await?;
        Ok(Solved {
            par: answer.length(),
            count: answer.count,
            solution: Solution { words: answer.ladder.unwrap_or_default().words },
            lowest_score: answer.lowest_score,
        })
    }

    fn puzzles(&self, spec: PuzzleSpec, avoid: &Words) -> Result<Self::Puzzles, CalendarError> {
        Ok(self.client.stream(GeneratePuzzlesRequest {
            begin_word: spec.begin_word.unwrap_or_default().into(),
            end_word: spec.end_word.unwrap_or_default().into(),
            dictionary: self.dictionary.into(),
            rules: avoiding(avoid),
            ends_dictionary: self.ends_dictionary.into(),
            letters: spec.letters,
            min_length: spec.min_length,
            max_length: spec.max_length,
            min_solution_score: spec.min_solution_score,
            polite_score: spec.polite_score,
            seed: spec.seed,
            skip: spec.skip,
            limit: spec.limit.or(Some(i32::MAX)),
            with_rungs: spec.with_rungs,
            ..Default::default()
        }))
    }

    async fn next(
        &self,
        puzzles: &mut Self::Puzzles,
    ) -> Result<Option<(StoredPuzzle, Vec<String>)>, CalendarError> {
        let puzzle = puzzles.next().await?;
        Ok(puzzle.map(|puzzle| {
            (stored(puzzle.solution.unwrap_or_default().words, puzzle.count), puzzle.rungs)
        }))
    }
}
