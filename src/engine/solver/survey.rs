//! The question about all the words at once.

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use crate::engine::graph::GraphKey;
use crate::engine::meter::Meter;
use crate::engine::shared_work::Host;
use crate::engine::survey::Survey;

impl<M: Meter + Host> Solver<'_, M> {
    /// Surveys the words of `letters` letters, or with 0 those of every length. Each list of
    /// examples has up to `max_examples` words, 20 by default. The rules must not be `uphill`.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Solver};
    /// let dictionary = Dictionary::new(["cat", "cot", "cog", "dog", "emu"]);
    /// let survey = Solver::new(&dictionary).survey(3, None)?;
    /// assert_eq!((survey.word_count, survey.link_count), (5, 3));
    /// assert_eq!(survey.isolated_words, ["emu"]);
    /// assert_eq!(survey.hardest.unwrap_or_default(), ["cat", "cot", "cog", "dog"]);
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn survey(&self, letters: i32, max_examples: Option<i32>) -> Result<Survey, QuestionError> {
        let letters = at_least(Input::Letters, letters, 0)? as usize;
        let max_examples = at_least(Input::MaxExamples, max_examples.unwrap_or(20), 0)? as usize;
        if self.rules.uphill {
            let cause = "does not go with a survey, which counts moves that can be made both ways";
            return Err(Kind::OutOfRange.of(Input::Uphill, cause));
        }
        self.check_has_words()?;
        let moves = if letters == 0 { self.rules.moves } else { self.rules.moves.keeping_length() };
        let is_wanted = |length| letters == 0 || length == letters;
        let mut single_use = None;
        let dictionary = self.dictionary(is_wanted, &mut single_use)?;
        let lengths = dictionary.sets().keys().copied().filter(|&length| is_wanted(length));
        let keys = lengths.map(|length| GraphKey::new(moves, length)).collect();
        Ok(Survey::of(self.searchers_in(dictionary, &keys)?.values(), max_examples, self.meter)?)
    }
}
