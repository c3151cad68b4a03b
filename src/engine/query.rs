//! The two questions about a pair of words: how long, and which ladders.

use std::borrow::Cow;

use super::board::{Anchor, Direction};
use super::meter::unmetered;
use super::word::{self, WordError};
use super::{Board, Dictionary, Halt, Ladders, Meter, Rules};

/// Why two pieces of text cannot be the ends of a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The begin word is not a word.
    #[error("the begin word {0}")]
    Begin(WordError),
    /// The end word is not a word.
    #[error("the end word {0}")]
    End(WordError),
    /// The words have different lengths.
    #[error("the begin word has {begin} letters but the end word has {end}")]
    LengthsDiffer {
        /// Letters in the begin word.
        begin: usize,
        /// Letters in the end word.
        end: usize,
    },
}

/// What a query found, or why there was nothing to find.
#[derive(Debug)]
pub(crate) enum Answer<T> {
    Found(T),
    NotConnected,
    EndNotListed,
}

impl<T> Answer<T> {
    pub(crate) fn found(self) -> Option<T> {
        match self {
            Self::Found(value) => Some(value),
            _ => None,
        }
    }
}

/// How a query's ends stand to the graph.
enum Ends {
    /// They are one word, or neighbours with nothing listed between them: this many words.
    Direct(usize),
    Anchored(Anchor, Anchor),
    EndNotListed,
}

impl Board {
    fn ends(&self, begin: &str, end: &str, meter: &mut dyn Meter) -> Result<Ends, Halt> {
        if begin == end {
            return Ok(Ends::Direct(1));
        }
        let Some(to) = self.anchor_end(end, meter)? else {
            return Ok(Ends::EndNotListed);
        };
        let from = self.anchor(begin, Direction::Forward, meter)?;
        let both_outside = from.gap() + to.gap() == 2;
        if both_outside && word::one_letter_apart(begin, end) && self.climbs_between(begin, end) {
            return Ok(Ends::Direct(2));
        }
        Ok(Ends::Anchored(from, to))
    }

    /// The words in a shortest ladder between two normalised words of the board's length.
    pub(crate) fn length(
        &self,
        begin: &str,
        end: &str,
        meter: &mut dyn Meter,
    ) -> Result<Answer<usize>, Halt> {
        Ok(match self.ends(begin, end, meter)? {
            Ends::Direct(length) => Answer::Found(length),
            Ends::EndNotListed => Answer::EndNotListed,
            Ends::Anchored(from, to) => match self.steps_between(&from, &to, meter)? {
                Some(steps) => Answer::Found(from.gap() + steps + to.gap() + 1),
                None => Answer::NotConnected,
            },
        })
    }

    /// The shortest ladders between two normalised words of the board's length.
    pub(crate) fn ladders(
        &self,
        begin: &str,
        end: &str,
        meter: &mut dyn Meter,
    ) -> Result<Answer<Ladders>, Halt> {
        let (from, to) = match self.ends(begin, end, meter)? {
            Ends::Anchored(from, to) => (from, to),
            Ends::EndNotListed => return Ok(Answer::EndNotListed),
            Ends::Direct(length) => {
                let mut dag = Ladders::with_capacity(length, length, end.len());
                ([begin, end][..length].iter()).for_each(|word| dag.push_end(word));
                return Ok(Answer::Found(dag));
            }
        };
        let mut scratch = self.shelf.scratch.lend(self.shelf.graph());
        let Some(layers) = self.layers(&from, &to, &mut scratch, meter)? else {
            return Ok(Answer::NotConnected);
        };
        let outside = from.gap() + to.gap();
        let (depth, nodes) = (layers.ranges.len() + outside, layers.words.len() + outside);
        meter.peak(nodes * (24 + end.len()))?;
        let mut dag = Ladders::with_capacity(depth, nodes, end.len());
        if from.gap() == 1 {
            dag.push_end(begin);
        }
        dag.push_layers(self, &layers, &mut scratch.slots, meter)?;
        if to.gap() == 1 {
            dag.push_end(end);
        }
        Ok(Answer::Found(dag))
    }
}

impl Dictionary {
    /// The number of words in a shortest ladder, both ends included, or `None` if there is
    /// no ladder. The end word must be in the dictionary; the begin word need not be.
    pub fn length(&self, begin: &str, end: &str) -> Result<Option<usize>, QueryError> {
        self.ask(begin, end, Board::length)
    }

    /// All shortest ladders, or `None` if there is no ladder.
    pub fn ladders(&self, begin: &str, end: &str) -> Result<Option<Ladders>, QueryError> {
        self.ask(begin, end, Board::ladders)
    }

    fn ask<T>(
        &self,
        begin: &str,
        end: &str,
        question: impl FnOnce(&Board, &str, &str, &mut dyn Meter) -> Result<Answer<T>, Halt>,
    ) -> Result<Option<T>, QueryError> {
        let (begin, end, letters) = normalise_ends(begin, end)?;
        Ok(unmetered(|meter| {
            let board = Board::new(self.shelf(letters), &Rules::default(), meter)?;
            Ok(question(&board, &begin, &end, meter)?.found())
        }))
    }
}

/// The two ends in normal form, and the letters in each.
fn normalise_ends<'a>(
    begin: &'a str,
    end: &'a str,
) -> Result<(Cow<'a, str>, Cow<'a, str>, usize), QueryError> {
    let begin = word::normalise(begin).map_err(QueryError::Begin)?;
    let end = word::normalise(end).map_err(QueryError::End)?;
    match (word::letter_count(&begin), word::letter_count(&end)) {
        (letters, other) if letters == other => Ok((begin, end, letters)),
        (begin, end) => Err(QueryError::LengthsDiffer { begin, end }),
    }
}
