//! Words with their distances to an end word.

use super::bfs::Bfs;
use crate::engine::graph::RuledGraph;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::StringList;

/// A word, and how far it is from the end word.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WordDistance<'a> {
    /// The word, normalised.
    pub word: &'a str,
    /// Steps to the end word, if there is one and it can be reached.
    pub steps: Option<usize>,
    /// The word's score, if it has one.
    pub score: Option<f64>,
}

/// Words by their steps to an end word, those that cannot reach it last, and then by code point.
#[derive(Clone, Debug, Default)]
pub struct WordsByDistance {
    words: StringList,
    /// Steps, and the score or NaN.
    values: Vec<(Option<u32>, f64)>,
}

impl WordsByDistance {
    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// True if there are no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The word at `index`, counted from 0.
    pub fn get(&self, index: usize) -> Option<WordDistance<'_>> {
        let &(steps, score) = self.values.get(index)?;
        Some(WordDistance {
            word: self.words.get(index),
            steps: steps.map(|steps| steps as usize),
            score: Some(score).filter(|score| !score.is_nan()),
        })
    }

    /// The words, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = WordDistance<'_>> {
        (0..).map_while(|index| self.get(index))
    }

    pub(crate) fn memory(&self) -> usize {
        self.words.memory() + size_of_val(&self.values[..])
    }

    pub(in crate::engine) fn push(&mut self, word: &str, steps: Option<usize>, score: f64) {
        self.words.push(word);
        self.values.push((steps.map(|steps| steps as u32), score));
    }

    /// All that `bfs` reaches within `max_steps`, after its anchor's word if that is `outside`.
    pub(crate) fn reached(
        graph: RuledGraph,
        outside: Option<&str>,
        mut bfs: Bfs,
        max_steps: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let (mut all, words) = (Self::default(), graph.words());
        outside.into_iter().for_each(|end| all.push(end, Some(0), graph.score_of(end)));
        while let Some(steps) = bfs.advance(max_steps, meter)? {
            let mut layer = bfs.layer().to_vec();
            meter.spend(16 * layer.len())?;
            meter
                .hold(layer.iter().map(|&id| 16 + StringList::cost(words.word(id).len())).sum())?;
            layer.sort_unstable();
            layer.into_iter().for_each(|id| all.push(words.word(id), Some(steps), words.score(id)));
        }
        Ok(all)
    }
}
