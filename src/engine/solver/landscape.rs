//! The questions about scored words as a landscape. They go uphill whatever the rules say.

use std::collections::BTreeMap;

use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use super::word::Word;
use super::{Solver, WordSource};
use crate::engine::graph::{GraphKey, Rules};
use crate::engine::index::Searcher;
use crate::engine::landscape::{Choice, Climb, LikelyLadder, LikelyLadders, Peaks, Terrain, Walk};
use crate::engine::meter::{CancelToken, Meter};
use crate::engine::shared_work::Host;

/// A walk, and how much to tell of it.
///
/// Start from [`default`](Self::default), since fields may be added.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClimbSpec<'a> {
    /// Where the walk begins; it needs a score. With none, every word that the rules leave is an
    /// equally likely beginning.
    pub begin_word: Option<&'a str>,
    /// The ladders lead to this word, and not to where the walk stops. It does not change the walk.
    pub end_word: Option<&'a str>,
    /// How the walk chooses its steps.
    pub choice: Choice,
    /// How many of the likeliest ladders to give.
    pub max_ladders: i32,
    /// The most words to give. With none, all that the walk can reach.
    pub max_words: Option<i32>,
}

impl<M: Meter + Host> Solver<'_, M> {
    /// The first `limit` peaks of the words of every length, or all of them.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Solver};
    /// let mut builder = Dictionary::builder();
    /// for (genotype, fitness) in [("00", 1.0), ("01", 3.0), ("10", 2.0), ("11", 1.5)] {
    ///     builder.add(genotype, Some(fitness))?;
    /// }
    /// let peaks = Solver::new(&builder.build()).peaks(None, true)?;
    /// let found = peaks.iter().map(|peak| (peak.words[0], peak.basin));
    /// assert!(found.eq([("01", Some(3)), ("10", Some(3))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn peaks(&self, limit: Option<i32>, with_basins: bool) -> Result<Peaks, QuestionError> {
        let limit = at_least(Input::Limit, limit.unwrap_or(i32::MAX), 0)? as usize;
        let rules = self.uphill_rules()?;
        let searchers = self.with_rules(&rules).searchers_of_every_length(None)?;
        let terrain = Terrain::whole(searchers.into_values().collect(), self.meter)?;
        Ok(Peaks::of(&terrain, limit, with_basins, self.meter)?)
    }

    /// Where a walk goes that steps uphill at random. Chances are computed, not simulated.
    ///
    /// ```
    /// # use word_ladder::{ClimbSpec, Dictionary, Solver};
    /// let mut builder = Dictionary::builder();
    /// for (genotype, fitness) in [("00", 1.0), ("01", 4.0), ("10", 2.0), ("11", 3.0)] {
    ///     builder.add(genotype, Some(fitness))?;
    /// }
    /// let mut spec = ClimbSpec::default();
    /// (spec.begin_word, spec.max_ladders) = (Some("00"), 10);
    /// let climb = Solver::new(&builder.build()).climb(&spec)?;
    /// let stops = climb.visits.iter().filter(|visit| visit.stops);
    /// assert!(stops.map(|visit| (visit.word, visit.chance)).eq([("01", 1.0)]));
    /// let ladders = climb.ladders.map(|ladder| format!("{} {}", ladder.words.join(" "), ladder.chance));
    /// assert!(ladders.eq(["00 01 0.75", "00 10 11 01 0.25"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn climb(&self, spec: &ClimbSpec) -> Result<Climb, QuestionError> {
        let begin = spec.begin_word.map(|word| self.word(Input::BeginWord, word)).transpose()?;
        let end = match &begin {
            Some(begin) => self.goal(begin, spec.end_word)?,
            None => spec.end_word.map(|word| self.word(Input::EndWord, word)).transpose()?,
        };
        let max_ladders = at_least(Input::MaxLadders, spec.max_ladders, 0)? as usize;
        let max_words = at_least(Input::MaxWords, spec.max_words.unwrap_or(i32::MAX), 0)? as usize;
        let rules = self.uphill_rules()?;
        let uphill = self.with_rules(&rules);
        let terrain = match &begin {
            Some(begin) => {
                let searcher = uphill.searcher_with_words(begin.letters)?;
                begin.check_scored(searcher.graph())?;
                if let Some(end) = end.as_ref().filter(|end| end.text != begin.text) {
                    end.check_is_end(searcher.graph())?;
                }
                Terrain::above(searcher, &begin.text, self.meter)?
            }
            None => {
                let searchers = uphill.searchers_of_every_length(end.as_ref())?;
                if let Some(end) = &end {
                    end.check_is_end(searchers[&rules.graph(end.letters)].graph())?;
                }
                Terrain::whole(searchers.into_values().collect(), self.meter)?
            }
        };
        let walk = Walk::new(terrain, spec.choice, begin.is_none(), self.meter)?;
        let end = end.as_ref().map(|end| &*end.text);
        Ok(Climb::of(walk, end, max_ladders, max_words, self.meter)?)
    }

    /// The rules with `uphill` set, if there are scores to go by.
    fn uphill_rules(&self) -> Result<Rules, QuestionError> {
        self.check_has_words()?;
        match self.words {
            WordSource::Dictionary(dictionary, name) if !dictionary.is_scored() => {
                let cause = format!("{name} has no scores, and a landscape is made of them");
                return Err(Kind::NoScores.of(Input::Dictionary, cause));
            }
            WordSource::List(_, scores) if scores.iter().all(|score| score.is_nan()) => {
                let cause = "has no scores, and a landscape is made of them";
                return Err(Kind::NoScores.of(Input::WordScores, cause));
            }
            _ => {}
        }
        self.meter.hold(self.rules.avoid.memory())?;
        Ok(self.rules.clone().uphill(true))
    }

    /// The graphs that hold all the words, and the one that `word` belongs to.
    fn searchers_of_every_length(
        &self,
        word: Option<&Word>,
    ) -> Result<BTreeMap<GraphKey, Searcher<'static>>, QuestionError> {
        let mut single_use = None;
        let dictionary = self.dictionary(|_| true, &mut single_use)?;
        let lengths = dictionary.sets().keys().copied().chain(word.map(|word| word.letters));
        self.searchers_in(dictionary, &lengths.map(|letters| self.rules.graph(letters)).collect())
    }

    /// Checks that the rules' least gain is a number, and has uphill steps to apply to.
    #[inline]
    pub(super) fn check_min_gain(&self) -> Result<(), QuestionError> {
        let refuse = |cause| Kind::OutOfRange.of(Input::MinGain, cause);
        match self.rules.min_gain {
            0.0 => Ok(()),
            gain if !gain.is_finite() || gain < 0.0 => {
                Err(refuse(format!("is {gain}, and must be a finite number, 0 or more")))
            }
            _ if self.rules.uphill => Ok(()),
            _ => Err(refuse("applies only to uphill steps".into()).with_remedy(Input::Uphill)),
        }
    }
}

impl LikelyLadders {
    /// As `next`, unless `token` is cancelled.
    pub fn try_next(&mut self, token: &CancelToken) -> Result<Option<LikelyLadder>, QuestionError> {
        Ok(self.metered_next(token)?)
    }
}
