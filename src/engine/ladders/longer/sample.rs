//! Draws different ladders, each as likely as any other, and tells about how many there are.
//!
//! Where the DAG is small, the sample is the start of a shuffle, and the count is exact. Otherwise
//! it comes from random walks. Those fail where nearly all walks repeat a word, and cannot tell
//! that no more ladders exist. Then it is the start of a shuffle after all, if the ladders can be
//! counted. Which way is taken never depends on the bounds, which only decide if it is refused.

use num_bigint::BigUint;

use super::bounds::{Bounds, Capped, Refusal};
use super::copier::Copier;
use super::draws::Draws;
use super::region::Region;
use super::steps::Word;
use super::walk::Walk;
use super::weights::Weights;
use super::word_dag::WordDag;
use crate::engine::graph::Direction;
use crate::engine::ladders::permutation::Permutation;
use crate::engine::ladders::sample::{Sample, hold_ladder};
use crate::engine::meter::{Halt, Meter};

/// A DAG of up to this size takes about as long as an estimate.
const CHEAP_DAG_BYTES: usize = 4 << 20;
/// Random walks are given up if they are seen to need more steps than this: some ten seconds.
const MOST_DRAW_STEPS: u64 = 5_000_000_000;
/// That is not judged from fewer steps than this.
const LEAST_DRAW_STEPS: u64 = 10_000_000;
/// Where they are given up, a listing gets this many steps.
const LISTING_STEPS: u64 = 100_000_000;

impl Region {
    /// None if there is no ladder.
    pub(super) fn sample(
        &self,
        limit: usize,
        seed: i64,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<Sample>, Refusal> {
        let shuffle = |dag: Option<WordDag>| {
            let sample = |dag: WordDag| dag.spelled(self, meter)?.sample(limit, seed, meter);
            Ok(dag.map(sample).transpose()?)
        };
        let walks = match WordDag::of_walks(self, Direction::Forward, bounds.bytes, meter)? {
            Some(walks) if self.needs_unfolding => walks,
            ladders => return shuffle(ladders),
        };
        match walks.unfolded(self, CHEAP_DAG_BYTES, meter) {
            Err(Refusal::TooLarge) => {}
            ladders => return shuffle(ladders?),
        }

        let room = bounds.bytes.saturating_sub(walks.memory());
        let weigh = |meter: &dyn Meter| Weights::new(self, &walks, Direction::Backward, meter);
        let mut listing_steps = LISTING_STEPS;
        if let Some(weights) = Capped::bytes(room, meter, weigh)?.ok_or(Refusal::TooLarge)? {
            meter.hold(weights.memory())?;
            let mut draws = Draws::new(&weights, seed.cast_unsigned(), limit);
            if draws.refine([LEAST_DRAW_STEPS, MOST_DRAW_STEPS], meter)? {
                let (estimated_count, standard_error) = draws.estimate();
                if estimated_count < 2.0 * limit as f64 {
                    listing_steps = MOST_DRAW_STEPS;
                } else if draws.complete(MOST_DRAW_STEPS, meter)? {
                    let ladders =
                        draws.kept.iter().map(|words| self.spell(words.iter().rev(), meter));
                    let (ladders, length) = (ladders.collect::<Result<_, _>>()?, self.length());
                    return Ok(Some(Sample { ladders, estimated_count, standard_error, length }));
                }
            }
        }
        match walks.unfolded(self, room, meter) {
            Err(Refusal::TooLarge) => {}
            ladders => return shuffle(ladders?),
        }
        match self.count_by_listing(listing_steps, meter)?.ok_or(Refusal::TooRare)? {
            0 => Ok(None),
            count => Ok(Some(self.shuffle_by_listing(count, limit, seed, meter)?)),
        }
    }

    /// The same sample as the DAG of all `count` ladders would give.
    fn shuffle_by_listing(
        &self,
        count: u64,
        limit: usize,
        seed: i64,
        meter: &dyn Meter,
    ) -> Result<Sample, Halt> {
        let (permutation, mut ranks) =
            (Permutation::new(&count.into(), seed.cast_unsigned()), Vec::new());
        for position in 0..count.min(limit as u64) as usize {
            let rank = permutation.at(&BigUint::from(position), meter)?;
            ranks.push((rank.iter_u64_digits().next().unwrap_or(0), position));
        }
        ranks.sort_unstable();
        meter.hold(self.memory())?;
        let (mut walk, mut ladders) =
            (Walk::new(self.clone(), None), vec![Vec::new(); ranks.len()]);
        let (mut copier, mut passed) = (Copier::<()>::new(&mut walk), 0);
        for (rank, position) in ranks {
            copier.skip(&mut walk, rank - passed, meter)?;
            let nodes = walk.advance(meter)?.expect("the rank is below the count").nodes;
            ladders[position] = self.spell(&nodes[1..self.last_layer], meter)?;
            passed = rank + 1;
        }
        Ok(Sample {
            ladders,
            estimated_count: count as f64,
            standard_error: 0.0,
            length: self.length(),
        })
    }

    /// The ladder that has these words `between` its ends.
    fn spell<'a>(
        &self,
        between: impl IntoIterator<Item = &'a Word>,
        meter: &dyn Meter,
    ) -> Result<Vec<String>, Halt> {
        let [begin, end] = [Direction::Forward, Direction::Backward].map(|way| self.origin(way));
        let words = [begin].into_iter().chain(between.into_iter().copied()).chain([end]);
        hold_ladder(words.map(|word| self.words.get(word as usize)), meter)
    }
}
