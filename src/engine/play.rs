//! What a game asks while it is played: which moves are open, and whether a move was legal.

use super::board::Direction;
use super::sweep::Sweep;
use super::{Board, Halt, Meter, WordId, word};

/// A legal move, and the steps from there to the end word if it can be reached.
pub(crate) type Hint<'a> = (&'a str, Option<usize>);

/// Why a move is illegal. The first that applies is the one reported.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::enum_variant_names, reason = "they are the contract's names")]
pub(crate) enum Fault {
    NotOneLetterApart,
    NotListed,
    NotUphill,
}

impl Board {
    /// The legal moves from `word`: nearest to `end` first, then by code point.
    pub(crate) fn hints<'a>(
        &'a self,
        word: &str,
        end: Option<&'a str>,
        meter: &mut dyn Meter,
    ) -> Result<Vec<Hint<'a>>, Halt> {
        let moves = self.moves(word, Direction::Forward, meter)?;
        meter.hold(moves.len() * (128 + 2 * word.len()))?;
        let steps = match end {
            Some(end) => self.steps_to_end(&moves, end, meter)?,
            None => vec![None; moves.len()],
        };
        let words = moves.iter().map(|&id| self.shelf.word(id));
        let mut hints: Vec<Hint> = words.zip(steps).collect();
        if let Some(end) = end
            && self.find(end).is_none()
            && word::one_letter_apart(word, end)
            && self.climbs_between(word, end)
        {
            hints.push((end, Some(0)));
        }
        hints.sort_by_key(|&(_, steps)| steps.unwrap_or(usize::MAX));
        Ok(hints)
    }

    fn steps_to_end(
        &self,
        words: &[WordId],
        end: &str,
        meter: &mut dyn Meter,
    ) -> Result<Vec<Option<usize>>, Halt> {
        let end = self.anchor(end, Direction::Backward, meter)?;
        if let Some(table) = self.table() {
            meter.spend(4 * words.len() * end.seeds().len())?;
            let steps = |&id| Some(end.gap() + table.steps_to_nearest(id, end.seeds())?);
            return Ok(words.iter().map(steps).collect());
        }
        let mut sweep = Sweep::new(self, &end, Direction::Backward);
        let mut reached = 0;
        while reached < words.len() && sweep.advance(usize::MAX, meter)?.is_some() {
            let is_reached = |id: &&WordId| sweep.steps_to(**id).is_some();
            reached += words[reached..].iter().take_while(is_reached).count();
        }
        Ok(words.iter().map(|&id| sweep.steps_to(id)).collect())
    }

    /// Judges the move between two folded entries. `ends` may be moved to, listed or not.
    pub(crate) fn fault(&self, from: &str, to: &str, ends: [Option<&str>; 2]) -> Option<Fault> {
        if !word::one_letter_apart(from, to) {
            Some(Fault::NotOneLetterApart)
        } else if !ends.contains(&Some(to)) && self.find(to).is_none() {
            Some(Fault::NotListed)
        } else if !self.lacks_score(from) && !self.climbs_between(from, to) {
            // A word without a score was a fault already, which the next move does not share.
            Some(Fault::NotUphill)
        } else {
            None
        }
    }
}
