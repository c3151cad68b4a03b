//! The questions about one word: its moves, and what it was meant to be if it is not listed.

use super::Solver;
use super::error::QuestionError;
use super::input::Input;
use crate::engine::dictionary::Dictionary;
use crate::engine::game::{self, Slip};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::WordsByDistance;
use crate::engine::shared_work::Host;

/// A word, and the moves from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Neighbors {
    /// The word that was asked about, normalised.
    pub word: String,
    /// True if it is in the dictionary, whatever the rules exclude.
    pub is_listed: bool,
    /// The legal moves, best first.
    pub moves: WordsByDistance,
}

const MOST_SUGGESTIONS: usize = 3;

/// What tells a familiar word from a rare or a rude one. By default, the dictionary's own scores.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Familiarity<'a> {
    /// Go by the scores of this dictionary instead.
    pub scores: Option<&'a Dictionary>,
    /// Suggest no word with a lower score, or with none.
    pub polite_score: Option<f64>,
    /// Of words that score the same, those of this dictionary come first.
    pub common_words: Option<&'a Dictionary>,
}

impl Familiarity<'_> {
    fn likeliest(self, slips: Vec<Slip>, meter: &dyn Meter) -> Result<Vec<String>, Halt> {
        let mut ranked = Vec::new();
        for slip in slips {
            meter.spend(128 + 32 * slip.word.len())?;
            let score = self.scores.map_or(slip.score, |scores| scores.score(slip.word));
            let is_common = self.common_words.is_some_and(|common| common.contains(slip.word));
            if score >= self.polite_score {
                ranked.push(((slip.is_likely, score, is_common, slip.keeps_length), slip.word));
            }
        }
        // Slips come by code point, and the sort is stable.
        ranked.sort_by(|a, b| b.0.partial_cmp(&a.0).expect("no score is NaN"));
        Ok(ranked.into_iter().take(MOST_SUGGESTIONS).map(|(_, word)| word.into()).collect())
    }
}

impl<M: Meter + Host> Solver<'_, M> {
    /// The legal moves from `word`, which need not be listed. With an `end`, the best is first.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Solver};
    /// let dictionary = Dictionary::new(["bat", "cot", "cog", "dog"]);
    /// let hints = Solver::new(&dictionary).hints("cat", Some("dog"))?;
    /// assert!(hints.iter().map(|hint| (hint.word, hint.steps)).eq([("cot", Some(2)), ("bat", None)]));
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn hints(&self, word: &str, end: Option<&str>) -> Result<WordsByDistance, QuestionError> {
        Ok(self.neighbors(word, end)?.moves)
    }

    /// The [`hints`](Self::hints) for `word`, and what the dictionary makes of the word itself.
    pub fn neighbors(&self, word: &str, end: Option<&str>) -> Result<Neighbors, QuestionError> {
        let word = self.word(Input::Word, word)?;
        let end = self.goal(&word, end)?;
        let searcher = self.searcher_with_words(word.letters)?;
        word.check_scored(searcher.graph())?;
        end.iter().try_for_each(|end| end.check_is_end(searcher.graph()))?;
        Ok(Neighbors {
            moves: game::hints(
                &searcher,
                &word.text,
                end.as_ref().map(|end| &*end.text),
                self.meter,
            )?,
            is_listed: searcher.graph().listed(&word.text).is_some(),
            word: word.text.into(),
        })
    }

    /// Up to three listed words that are one slip of typing from `typed`, likeliest first. The rules
    /// have no part in it, and it needs no index.
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Familiarity, Solver};
    /// let dictionary = Dictionary::new(["dial", "tail", "till", "trial", "vial"]);
    /// let meant = Solver::new(&dictionary).suggestions("tial", Familiarity::default())?;
    /// assert_eq!(meant, ["tail", "dial", "till"]);
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn suggestions(
        &self,
        typed: &str,
        familiarity: Familiarity,
    ) -> Result<Vec<String>, QuestionError> {
        let (typed, mut single_use) = (self.word(Input::Word, typed)?, None);
        let dictionary =
            self.dictionary(|letters| letters.abs_diff(typed.letters) <= 1, &mut single_use)?;
        let slips = game::slips(dictionary.sets(), &typed.text, self.meter)?;
        Ok(familiarity.likeliest(slips, self.meter)?)
    }
}
