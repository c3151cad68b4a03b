//! The call that sets puzzles.

use num_bigint::BigUint;
use prost::Message;

use super::Error;
use super::chunk::{Items, Source};
use super::query::{Query, Word, at_least};
use super::service::Streamed;
use super::work::Job;
use crate::engine::{PuzzleSpec, Puzzles};
use crate::proto;

pub(super) fn generate_puzzles(
    request: &proto::GeneratePuzzlesRequest,
    query: &mut Query,
) -> Result<Streamed<PuzzleItems>, Error> {
    let begin = query.optional_word("begin_word", &request.begin_word)?;
    let end = query.optional_word("end_word", &request.end_word)?;
    let letters = letters(request.letters, begin.as_ref(), end.as_ref())?;
    let min_length = at_least("min_length", request.min_length.unwrap_or(2), 2)?;
    let max_length = request.max_length.unwrap_or(i32::MAX);
    let max_length = at_least("max_length", max_length, min_length)?;
    let limit = at_least("limit", request.limit.unwrap_or(1), 0)?;
    let skip = at_least("skip", request.skip, 0)?;
    let ends_dictionary = (!request.ends_dictionary.is_empty())
        .then(|| query.dictionary("ends_dictionary", &request.ends_dictionary))
        .transpose()?;

    let opened = query.open_with_words(letters)?;
    (begin.iter()).try_for_each(|begin| begin.check_scored(&opened.board))?;
    (end.iter()).try_for_each(|end| end.check_is_end(&opened.board))?;
    let spec = PuzzleSpec {
        begin: begin.map(|word| word.text.into()),
        end: end.map(|word| word.text.into()),
        lengths: min_length as usize..=max_length as usize,
        unique_solution: request.unique_solution,
        seed: request.seed.cast_unsigned(),
        ends_from: ends_dictionary.map(|entry| entry.dictionary.shelf(letters)),
    };
    let pin = opened.pin();
    let items = PuzzleItems {
        puzzles: Puzzles::new(opened.board, spec, query.job)?,
        skip,
        max_steps: query.limits.max_puzzle_steps,
        setup_memory: query.job.held(),
    };
    Ok(Streamed { pin, outcome: None, source: Some(Source::new(items, Some(limit), 1)) })
}

/// The word length that the three fields agree on.
fn letters(letters: i32, begin: Option<&Word>, end: Option<&Word>) -> Result<usize, Error> {
    let letters = at_least("letters", letters, 0)? as usize;
    if let (Some(begin), Some(end)) = (begin, end) {
        end.check_as_long_as(begin)?;
    }
    match begin.or(end) {
        None if letters == 0 => {
            let cause = "is required unless begin_word or end_word is given";
            Err(Error::invalid("letters", "OUT_OF_RANGE", cause))
        }
        Some(word) if letters != 0 && letters != word.letters => {
            let cause = format!("is {letters}, but {} has length {}", word.field, word.letters);
            Err(Error::invalid("letters", "LENGTH_MISMATCH", cause))
        }
        Some(word) => Ok(word.letters),
        None => Ok(letters),
    }
}

/// Each item is a whole `GeneratePuzzlesResponse`.
pub(super) struct PuzzleItems {
    puzzles: Puzzles,
    skip: u64,
    max_steps: u64,
    /// Includes the index of a `word_list`, which the stream keeps alive.
    setup_memory: usize,
}

impl Items for PuzzleItems {
    fn write_next(&mut self, out: &mut Vec<u8>, job: &mut Job) -> Result<bool, Error> {
        job.limit_puzzle_steps(self.max_steps);
        for _ in 0..std::mem::take(&mut self.skip) {
            if self.puzzles.next(job)?.is_none() {
                return Ok(false);
            }
        }
        let Some(ends) = self.puzzles.next(job)? else {
            return Ok(false);
        };
        let [begin_word, end_word] = ends.map(String::from);
        let ladders = self.puzzles.board().ladders(&begin_word, &end_word, job)?;
        let ladders = ladders.found().expect("a puzzle's ends are connected");
        let (length, count) = (ladders.length() as i32, ladders.decimal_count(job)?);
        let mut cursor = ladders.seek(&BigUint::ZERO, job)?;
        let solution = cursor
            .advance()
            .map(|ladder| proto::Ladder { words: ladder.words().map(Into::into).collect() });
        let puzzle =
            proto::GeneratePuzzlesResponse { begin_word, end_word, length, count, solution };
        out.extend(puzzle.encode_to_vec());
        Ok(true)
    }

    fn is_heavy(&self) -> bool {
        true
    }

    fn memory(&self) -> usize {
        self.setup_memory + self.puzzles.queue_memory()
    }
}
