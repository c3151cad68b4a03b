//! The question that sets puzzles.

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use super::word::Word;
use crate::engine::dictionary::Dictionary;
use crate::engine::game::{Puzzle, Puzzles, Wanted};
use crate::engine::graph::{Lengths, RuledGraph};
use crate::engine::meter::{CancelToken, Meter};
use crate::engine::shared_work::Host;
use crate::engine::words;

/// Which puzzles to make. Every field but `skip` and `limit` has a part in their order.
///
/// Start from [`default`](Self::default), since fields may be added.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PuzzleSpec<'a> {
    /// Every puzzle begins with this word.
    pub begin_word: Option<&'a str>,
    /// Every puzzle ends with this word.
    pub end_word: Option<&'a str>,
    /// Letters in each end that is picked. If a begin or end word is given it may be 0, for any.
    pub letters: i32,
    /// The least length of the shortest ladder: 2 or more.
    pub min_length: Option<i32>,
    /// The greatest length of the shortest ladder.
    pub max_length: Option<i32>,
    /// Only puzzles with exactly one shortest ladder.
    pub unique_solution: bool,
    /// Fixes the order of the puzzles.
    pub seed: i64,
    /// The most puzzles to give.
    pub limit: Option<i32>,
    /// Puzzles to pass over first, which is cheaper than making them.
    pub skip: i32,
    /// Pick only ends that are also in this dictionary.
    pub ends_dictionary: Option<&'a Dictionary>,
    /// Only puzzles whose par can be made with words of at least this score between the ends.
    /// Their solution is then the [`best`](crate::Ladders::best) ladder.
    pub min_solution_score: Option<f64>,
    /// The least score of a word that is fit to show. It holds for the ends that are picked and,
    /// unless `min_solution_score` is set, for the words between them in each solution.
    pub polite_score: Option<f64>,
    /// Never pick these as ends. They stay legal moves.
    pub avoid_ends: &'a [&'a str],
    /// Also make each puzzle's [`rungs`](Puzzle::rungs). It has no part in their order.
    pub with_rungs: bool,
}

impl<M: Meter + Host> Solver<'_, M> {
    /// Distinct solvable puzzles. A pair and its reverse count as one.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, PuzzleSpec, Solver};
    /// let dictionary = Dictionary::new(["cat", "cot", "cog", "dog"]);
    /// let mut spec = PuzzleSpec::default();
    /// (spec.letters, spec.min_length) = (3, Some(3));
    /// let puzzles: Vec<_> = Solver::new(&dictionary).puzzles(&spec)?.collect();
    /// assert_eq!(puzzles.len(), 3);
    /// assert!(puzzles.iter().all(|puzzle| puzzle.solution.len() >= 3));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn puzzles(&self, spec: &PuzzleSpec) -> Result<Puzzles, QuestionError> {
        let begin = spec.begin_word.map(|word| self.word(Input::BeginWord, word)).transpose()?;
        let end = spec.end_word.map(|word| self.word(Input::EndWord, word)).transpose()?;
        let (letters, picked) = self.puzzle_letters(spec.letters, begin.as_ref(), end.as_ref())?;
        let min_length = at_least(Input::MinLength, spec.min_length.unwrap_or(2), 2)?;
        let max_length =
            at_least(Input::MaxLength, spec.max_length.unwrap_or(i32::MAX), min_length)?;
        let limit = at_least(Input::Limit, spec.limit.map_or(i64::MAX, i64::from), 0)?;
        let skip = at_least(Input::Skip, spec.skip, 0)?;

        let searcher = self.searcher_with_words(letters)?;
        if spec.min_solution_score.is_some() {
            self.check_score_bound(Input::MinSolutionScore, spec.min_solution_score)?;
        }
        if spec.polite_score.is_some() {
            self.check_score_bound(Input::PoliteScore, spec.polite_score)?;
        }
        let graph = searcher.graph();
        begin.iter().try_for_each(|begin| begin.check_scored(graph))?;
        end.iter().try_for_each(|end| end.check_is_end(graph))?;
        let wanted = Wanted {
            begin: begin.map(|word| word.text.into()),
            end: end.map(|word| word.text.into()),
            lengths: min_length as usize..=max_length as usize,
            unique_solution: spec.unique_solution,
            min_solution_score: spec.min_solution_score.or(spec.polite_score),
            best_solution: spec.min_solution_score.is_some(),
            with_rungs: spec.with_rungs,
            seed: spec.seed.cast_unsigned(),
            eligible: self.eligible_ends(spec, picked, graph)?,
        };
        Ok(Puzzles::new(searcher, wanted, skip, limit, self.meter)?)
    }

    /// The letters of one end, and the lengths that picked ends may have.
    fn puzzle_letters(
        &self,
        letters: i32,
        begin: Option<&Word>,
        end: Option<&Word>,
    ) -> Result<(usize, Lengths), QuestionError> {
        let found = at_least(Input::Letters, letters, 0)? as usize;
        if let (Some(begin), Some(end)) = (begin, end) {
            end.check_pairs_with(begin, self.rules)?;
        }
        match begin.or(end) {
            None if found == 0 => Err(Kind::OutOfRange
                .of(Input::Letters, "is required unless a begin word or an end word is given")),
            Some(&Word { place, letters: expected, .. })
                if found != 0 && !self.rules.lengths(expected).include(found) =>
            {
                let cause = format!(
                    "is {found}, but {} has length {expected}",
                    place.input.in_a_sentence()
                );
                Err(Kind::LengthMismatch { expected, found }.of(Input::Letters, cause))
            }
            Some(word) if found == 0 => Ok((word.letters, self.rules.lengths(word.letters))),
            _ => Ok((found, Lengths::One(found))),
        }
    }

    /// For each word, whether it may be picked as an end.
    fn eligible_ends(
        &self,
        spec: &PuzzleSpec,
        lengths: Lengths,
        graph: RuledGraph,
    ) -> Result<Vec<bool>, QuestionError> {
        let listed = graph.words().list();
        self.meter.spend(64 * listed.len())?;
        self.meter.hold(2 * listed.len())?;
        let mut eligible = vec![false; listed.len()];
        match spec.ends_dictionary {
            None => {
                (listed.iter().zip(0..).zip(&mut eligible)).for_each(|((word, id), eligible)| {
                    *eligible = graph.in_play(id) && lengths.include(words::letter_count(word));
                })
            }
            // Folding may change a word's length, so every length is looked at.
            Some(ends) if !self.folding.is_none() && self.folding != ends.folding() => {
                for (entry, _) in ends.words() {
                    self.meter.spend(64 + 32 * entry.len())?;
                    let word = self.folding.fold(entry);
                    let id =
                        graph.find(&word).filter(|_| lengths.include(words::letter_count(&word)));
                    id.into_iter().for_each(|id| eligible[id as usize] = true);
                }
            }
            Some(ends) => {
                let sets = ends.sets().iter().filter(|(letters, _)| lengths.include(**letters));
                for word in sets.flat_map(|(_, set)| set.list().iter()) {
                    self.meter.spend(16)?;
                    graph.find(word).into_iter().for_each(|id| eligible[id as usize] = true);
                }
            }
        }
        if let Some(least) = spec.polite_score {
            for (eligible, id) in eligible.iter_mut().zip(0..) {
                *eligible &= graph.words().score(id) >= least;
            }
        }
        for entry in spec.avoid_ends {
            self.check_size(Input::AvoidEnds, entry.len())?;
            self.meter.spend(64 + 8 * entry.len())?;
            let id = self.folding.normalise(entry).ok().and_then(|word| graph.listed(&word));
            id.into_iter().for_each(|id| eligible[id as usize] = false);
        }
        Ok(eligible)
    }
}

impl Puzzles {
    /// As `next`, unless `token` is cancelled. The puzzles must not be used after an error.
    pub fn try_next(&mut self, token: &CancelToken) -> Result<Option<Puzzle>, QuestionError> {
        Ok(self.metered_next(token)?)
    }
}
