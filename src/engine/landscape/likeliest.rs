//! The likeliest ladders, one at a time, after Eppstein's k shortest paths.
//!
//! Every word has a best move, the first of its likeliest ladder. Any other move is a *sidetrack*,
//! and multiplies a ladder's chance by a factor of at most 1. A ladder is thus the list of its
//! sidetracks, and is no likelier than its *parent*, which lacks the last of them. So a ladder that
//! is given out puts just two more in the queue: its likeliest child, and its parent's next one.
//! Each ladder costs time for its own words, and a fixed amount of memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::sidetracks::{Sidetrack, Sidetracks};
use super::walk::Walk;
use super::wide::Wide;
use crate::engine::meter::{Halt, Meter, unmetered};

/// A ladder that is given out is kept, and makes the queue at most one longer. Both vectors have
/// room to grow.
const BYTES_PER_LADDER: usize = 3 * size_of::<Ladder>();

/// One way for the walk to go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LikelyLadder {
    /// From where the walk began.
    pub words: Vec<String>,
    /// The chance that it takes exactly these steps. One that is too small for a double is 0, and
    /// the ladder still has its right place in the order.
    pub chance: f64,
}

/// A walk's ladders, the likeliest first. Memory follows the words plus the ladders given so far.
#[derive(Debug, Default)]
pub struct LikelyLadders {
    /// None if no ladder is asked for, or none leads to the end word.
    sidetracks: Option<Sidetracks>,
    left: usize,
    given: Vec<Ladder>,
    queue: BinaryHeap<Ladder>,
}

/// The greater of two comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ladder {
    chance: Wide,
    /// Its parent's place among the ladders given, and its last sidetrack. The first has neither.
    branch: Option<(Reverse<u32>, Sidetrack)>,
}

impl LikelyLadders {
    pub(super) fn new(
        walk: &Arc<Walk>,
        end: Option<&str>,
        most: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let end = end.map(|end| walk.terrain.find(end));
        if most == 0 || end == Some(None) {
            return Ok(Self::default());
        }
        let sidetracks = Sidetracks::new(Arc::clone(walk), end.flatten(), meter)?;
        let first = sidetracks.best_chance().map(|chance| Ladder { chance, branch: None });
        let queue = first.into_iter().collect();
        Ok(Self { sidetracks: Some(sidetracks), left: most, given: Vec::new(), queue })
    }

    pub(crate) fn has_more(&self) -> bool {
        self.left > 0 && !self.queue.is_empty()
    }

    /// Memory that it has gained since it was made.
    pub(crate) fn gained_memory(&self) -> usize {
        BYTES_PER_LADDER * self.given.len()
            + self.sidetracks.as_ref().map_or(0, Sidetracks::gained_memory)
    }

    /// After a halt it can be asked again, and has lost no ladder.
    pub(crate) fn metered_next(&mut self, meter: &dyn Meter) -> Result<Option<LikelyLadder>, Halt> {
        let (Some(sidetracks), Some(&ladder), 1..) =
            (&mut self.sidetracks, self.queue.peek(), self.left)
        else {
            return Ok(None);
        };
        meter.spend(256)?;
        let branches = std::iter::successors(ladder.branch, |&(Reverse(parent), _)| {
            self.given[parent as usize].branch
        });
        let words = sidetracks.spell(branches.map(|branch| branch.1).collect(), meter)?;

        let mut child_of = |parent: Ladder, place: u32, after: Option<Sidetrack>| {
            let last = parent.branch.map(|branch| branch.1);
            Ok(sidetracks.likeliest(last, after, meter)?.map(|sidetrack| Ladder {
                chance: parent.chance * sidetrack.factor,
                branch: Some((Reverse(place), sidetrack)),
            }))
        };
        let (mut child, mut sibling) = (None, None);
        if self.left > 1 {
            child = child_of(ladder, self.given.len() as u32, None)?;
            if let Some((Reverse(parent), own)) = ladder.branch {
                sibling = child_of(self.given[parent as usize], parent, Some(own))?;
            }
        }
        meter.hold(BYTES_PER_LADDER)?;
        self.left -= 1;
        self.given.extend(self.queue.pop());
        self.queue.extend(child.into_iter().chain(sibling));
        Ok(Some(LikelyLadder { words, chance: ladder.chance.to_f64().min(1.0) }))
    }
}

impl Iterator for LikelyLadders {
    type Item = LikelyLadder;

    fn next(&mut self) -> Option<LikelyLadder> {
        unmetered(|meter| self.metered_next(meter))
    }
}
