//! `GeneratePuzzles`.

use super::reply::Stream;
use super::request::{Request, given};
use crate::catalog::Entry;
use crate::engine::{Meter, PuzzleSpec, Puzzles, decimal};
use crate::proto::{GeneratePuzzlesRequest, GeneratePuzzlesResponse, Ladder};
use crate::service::budget::{Job, Messages};
use crate::service::wire::fields::generate_puzzles_request::AVOID_ENDS;
use crate::service::wire::{Error, Framer, Head};

pub(super) fn answer(
    request: &mut Request<GeneratePuzzlesRequest>,
) -> Result<Stream<PuzzleStream>, Error> {
    let ends = request.other_dictionary("ends_dictionary", &request.ends_dictionary.clone());
    let avoid_ends = request.take_list(AVOID_ENDS);
    request.job.peak(size_of::<&str>() * avoid_ends.len())?;
    let puzzles = request.solver().puzzles(&PuzzleSpec {
        begin_word: given(&request.begin_word),
        end_word: given(&request.end_word),
        letters: request.letters,
        min_length: request.min_length,
        max_length: request.max_length,
        unique_solution: request.unique_solution,
        seed: request.seed,
        limit: request.limit.or(Some(1)),
        skip: request.skip,
        ends_dictionary: ends.map(Entry::dictionary),
        min_solution_score: request.min_solution_score,
        polite_score: request.polite_score,
        with_rungs: request.with_rungs,
        avoid_ends: &avoid_ends.iter().collect::<Vec<_>>(),
    })?;
    let stream = PuzzleStream { puzzles, setup_memory: request.job.held() };
    Ok((Head { pin: request.pin(), outcome: None }, Some(stream)))
}

pub(super) struct PuzzleStream {
    puzzles: Puzzles,
    /// Includes the index of a `word_list`, which the stream keeps alive.
    setup_memory: usize,
}

impl Messages for PuzzleStream {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        job.limit_puzzle_steps();
        let Some(puzzle) = self.puzzles.metered_next(job)? else {
            return Ok(false);
        };
        let message = GeneratePuzzlesResponse {
            begin_word: puzzle.begin().into(),
            end_word: puzzle.end().into(),
            length: puzzle.solution.len() as i32,
            count: decimal(&puzzle.count, job)?,
            solution: Some(Ladder { words: puzzle.solution }),
            rungs: puzzle.rungs,
        };
        out.message(&message, job)?;
        Ok(self.puzzles.may_have_more())
    }

    fn is_heavy(&self) -> bool {
        true
    }

    fn memory(&self) -> usize {
        self.setup_memory + self.puzzles.queue_memory()
    }
}
