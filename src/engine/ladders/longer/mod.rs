//! The ladders of a given length whose words fit given patterns, with no word twice.
//!
//! Such ladders are hard to count, but easy to find. So each question has its own way, and all of
//! them start from the `region`: the words that are near enough to both ends.
//!
//! | Question | Way | Files |
//! | --- | --- | --- |
//! | List them | Depth-first, with no count | `walk`, `trail`, `reach`; `copier` and `heads` for speed |
//! | Count them | Meet in the middle, or count the DAG | `count`, `halves`, `heads` |
//! | Sample them | Weighted random walks | `sample`, `draws`, `weights` |
//! | Any other | Build their DAG, which serves as that of the shortest does | `word_dag`, `unfold`, `forecast` |

mod bounds;
mod copier;
mod count;
mod draws;
mod extract;
mod forecast;
mod halves;
mod heads;
mod random;
mod reach;
mod region;
mod sample;
mod steps;
#[cfg(test)]
mod tests;
mod trail;
mod unfold;
mod used_words;
mod walk;
mod weights;
mod word_dag;

use num_bigint::BigUint;

pub(crate) use bounds::{Bounds, Refusal};
pub(super) use copier::Copier;
use region::{Outline, Region};
pub(super) use walk::Walk;
use word_dag::WordDag;

use super::listing::{Lister, Listing};
use super::sample::Sample;
use super::set::Ladders;
use super::shortest::{self, Answer};
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::moves::Moves;
use crate::engine::words::StringList;

/// Passing over this many ladders one by one is quicker than most DAGs are to build.
const SHORT_OFFSET: u64 = 1 << 20;

/// The ladders of one shape, before anything is known that costs more than a search. There may
/// turn out to be none, and then each method gives none.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost the usual case an allocation")]
pub(crate) enum Shaped {
    Shortest(Ladders),
    Longer(Box<Region>),
}

/// `length` gives the words in each ladder from those in a shortest one. `rungs` is empty, or has a
/// pattern for each word between the ends.
pub(crate) fn shaped(
    searcher: &Searcher,
    ends @ [begin, end]: [&str; 2],
    length: impl FnOnce(usize) -> usize,
    (moves, rungs, no_shortcuts): (Moves, &StringList, bool),
    meter: &dyn Meter,
) -> Result<Answer<Shaped>, Halt> {
    let least = match shortest::length(searcher, begin, end, meter)? {
        Answer::Found(least) => least,
        Answer::EndNotListed => return Ok(Answer::EndNotListed),
        _ => return Ok(Answer::NotConnected),
    };
    let (length, graph) = (length(least), searcher.graph());
    if length == least && rungs.is_empty() {
        return Ok(shortest::ladders(searcher, begin, end, meter)?.map(Shaped::Shortest));
    }
    let is_one_shortcut = no_shortcuts && least == 2;
    if length < least || begin == end || length - 2 > graph.words().len() || is_one_shortcut {
        return Ok(Answer::NoneOfThatShape);
    }
    let region =
        Region::new(graph, Outline { ends, moves, least, length, rungs, no_shortcuts }, meter)?;
    Ok(region
        .map_or(Answer::NoneOfThatShape, |region| Answer::Found(Shaped::Longer(region.into()))))
}

impl Shaped {
    /// The words in each ladder.
    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Shortest(ladders) => ladders.length(),
            Self::Longer(region) => region.length(),
        }
    }

    pub(crate) fn count(
        &self,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<BigUint>, Refusal> {
        let count = match self {
            Self::Shortest(ladders) => ladders.metered_count(meter)?,
            Self::Longer(region) => region.count(bounds, meter)?,
        };
        Ok(Some(count).filter(|count| *count != BigUint::ZERO))
    }

    pub(crate) fn sample(
        self,
        limit: usize,
        seed: i64,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<Sample>, Refusal> {
        match self {
            Self::Shortest(ladders) => Ok(Some(ladders.sample(limit, seed, meter)?)),
            Self::Longer(region) => region.sample(limit, seed, bounds, meter),
        }
    }

    pub(crate) fn into_dag(
        self,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<Ladders>, Refusal> {
        match self {
            Self::Shortest(ladders) => Ok(Some(ladders)),
            Self::Longer(region) => region.dag(bounds, meter),
        }
    }

    /// The ladders in order, past `offset` of those that follow `after`, if that has any words.
    pub(crate) fn into_listing(
        self,
        after: &[String],
        offset: &BigUint,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<Listing>, Refusal> {
        let seek = |ladders: Option<Ladders>| match ladders {
            None if after.is_empty() => Ok(None),
            Some(ladders) if after.is_empty() => Ok(Some(ladders.seek(offset, meter)?.into())),
            _ => {
                let cursor = ladders.map(|ladders| ladders.seek_after(after, offset, meter));
                Ok(Some(cursor.transpose()?.flatten().ok_or(Refusal::NotAmong)?.into()))
            }
        };
        let region = match self {
            Self::Shortest(ladders) => return seek(Some(ladders)),
            Self::Longer(region) => *region,
        };
        let skipped = u64::try_from(offset).unwrap_or(u64::MAX);
        if skipped > SHORT_OFFSET {
            match region.dag(bounds, meter) {
                // Ladders are passed over a block at a time, at about one step for each.
                Err(Refusal::TooLarge) if skipped <= bounds.steps => {}
                ladders => return seek(ladders?),
            }
        }
        let mut walk = Walk::new(region, Some(bounds.bytes));
        meter.hold(walk.trail.memory())?;
        if after.is_empty() && !walk.has_next(meter)? {
            return Ok(None);
        } else if !after.is_empty() && !walk.pass(after, meter)? {
            return Err(Refusal::NotAmong);
        }
        Copier::<()>::new(&mut walk).skip(&mut walk, skipped, meter)?;
        Ok(Some(Listing(Lister::Walk(walk.into()))))
    }
}

impl Region {
    fn dag(&self, bounds: Bounds, meter: &dyn Meter) -> Result<Option<Ladders>, Refusal> {
        if self.sprawls() {
            match self.count_by_listing(count::LAST_TRY_STEPS, meter)? {
                None => return Err(Refusal::TooLarge),
                Some(0) => return Ok(None),
                Some(_) => {}
            }
        }
        let dag = WordDag::of_ladders(self, bounds.bytes, meter)?;
        Ok(dag.map(|dag| dag.spelled(self, meter)).transpose()?)
    }
}
