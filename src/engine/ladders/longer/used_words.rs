//! Tells when a walk that goes back from the end word can forget a word that it has used.

use super::region::Region;
use super::steps::Word;
use super::word_dag::WordDag;
use crate::engine::meter::{Halt, Meter};
use crate::engine::moves::Moves;
use crate::engine::words::{letter_codes, letter_count};

pub(super) struct UsedWords {
    moves: Moves,
    /// How far a word can be from a used one and clash with it: 1 under `no_shortcuts`, and else 0.
    radius: usize,
    /// The letters of all words, and where each word starts and the last one ends.
    codes: Vec<u32>,
    starts: Vec<usize>,
    /// For each word, no word that clashes with it stands in an earlier layer than this.
    earliest: Vec<usize>,
}

impl UsedWords {
    pub(super) fn new(region: &Region, walks: &WordDag, meter: &dyn Meter) -> Result<Self, Halt> {
        meter.spend(walks.dag.node_count())?;
        meter.hold(16 * region.len())?;
        let mut starts = vec![0];
        region
            .words
            .iter()
            .for_each(|word| starts.push(starts[starts.len() - 1] + letter_count(word)));
        // No word of the walks clashes with an end.
        let mut earliest = vec![region.length(); region.len()];
        if region.no_shortcuts {
            let layers = region.from_begin.iter().map(|&steps| (steps as usize - 1).max(1));
            earliest.iter_mut().zip(layers).for_each(|(earliest, layer)| *earliest = layer);
        } else {
            for layer in (1..region.last_layer).rev() {
                walks.dag.layer(layer).for_each(|node| earliest[walks.word(node) as usize] = layer);
            }
        }
        let codes = letter_codes(region.words.iter(), meter)?;
        Ok(Self {
            moves: region.moves,
            radius: region.no_shortcuts.into(),
            codes,
            starts,
            earliest,
        })
    }

    fn letters(&self, word: Word) -> &[u32] {
        &self.codes[self.starts[word as usize]..self.starts[word as usize + 1]]
    }

    /// True if a walk that is at `word` in `layer` could still come to a word that clashes with `used`.
    #[inline]
    pub(super) fn matters(&self, used: Word, word: Word, layer: usize) -> bool {
        let earliest = self.earliest[used as usize];
        earliest < layer
            && earliest + self.moves.least_steps(self.letters(word), self.letters(used))
                <= layer + self.radius
    }

    /// True if `word`, which stands in `layer`, may matter once the walk is at one of its parents.
    pub(super) fn matters_to_a_parent(&self, word: Word, layer: usize) -> bool {
        self.earliest[word as usize] + 1 < layer
    }

    /// The cost of [`matters`](Self::matters) at `word`.
    pub(super) fn steps_to_judge(&self, word: Word) -> usize {
        4 + self.letters(word).len()
    }
}
