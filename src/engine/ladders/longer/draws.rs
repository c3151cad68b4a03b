//! Many draws, shared among the cores: an estimate of the count, and ladders that are kept.
//!
//! Each part of the draws has its own random numbers, and the parts are read in order. So results do
//! not depend on the number of cores.

use foldhash::HashSet;

use super::random::Random;
use super::steps::Word;
use super::weights::{Drawer, Weights};
use crate::engine::meter::{Halt, Meter};
use crate::engine::parallel::each_part;

/// A core draws for about this many steps at a time.
const PART_STEPS: usize = 100_000;
/// The spread of fewer draws than this says too little of the error.
const FEWEST_DRAWS: f64 = 2000.0;
/// The greatest standard error, as a share of the estimate.
const PRECISION: f64 = 0.01;

/// The chances of some draws.
#[derive(Clone, Copy, Default)]
struct Tally {
    draws: f64,
    sum: f64,
    sum_of_squares: f64,
    steps: f64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.draws += other.draws;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
        self.steps += other.steps;
    }

    /// The standard error of the mean, as a share of it. It reckons with one more dead end than
    /// there was, so that draws which all agree do not pass for an exact count.
    fn error(&self) -> f64 {
        match self.sum_of_squares > 0.0 {
            true => (self.sum_of_squares / self.sum / self.sum - 1.0 / (self.draws + 1.0)).sqrt(),
            false => 1.0,
        }
    }
}

pub(super) struct Draws<'a> {
    weights: &'a Weights<'a>,
    seed: u64,
    /// How many parts have been read.
    parts: usize,
    /// Of the draws that the estimate rests on.
    tally: Tally,
    wanted: usize,
    /// Different ladders in the order of their draws, each as [`Drawer::words`].
    pub(super) kept: Vec<Vec<Word>>,
    seen: HashSet<Vec<Word>>,
}

impl<'a> Draws<'a> {
    /// It keeps up to `wanted` ladders.
    pub(super) fn new(weights: &'a Weights, seed: u64, wanted: usize) -> Self {
        let (tally, kept, seen) = Default::default();
        Self { weights, seed, parts: 0, tally, wanted, kept, seen }
    }

    /// The estimate of the count so far, and its standard error.
    pub(super) fn estimate(&self) -> (f64, f64) {
        let count = self.weights.total() * (self.tally.sum / self.tally.draws);
        (count, count * self.tally.error())
    }

    /// Draws until the estimate is precise. False if that is seen to take over `most_steps`, once it
    /// has had `least_steps`.
    ///
    /// To stop at a given precision shifts the mean by about the square of that precision, which is
    /// a hundredth of the standard error.
    pub(super) fn refine(
        &mut self,
        [least_steps, most_steps]: [u64; 2],
        meter: &dyn Meter,
    ) -> Result<bool, Halt> {
        self.draw_until(true, meter, |draws, part| {
            draws.tally.add(part);
            let (tally, excess) = (draws.tally, draws.tally.error() / PRECISION);
            let is_precise = tally.draws >= FEWEST_DRAWS && excess < 0.999;
            let needed = tally.steps * (excess * excess).max(1.0);
            let is_hopeless = tally.steps > least_steps as f64 && needed > most_steps as f64;
            (is_precise || is_hopeless).then_some(is_precise)
        })
    }

    /// Draws until it has all the ladders that are wanted, after [`refine`](Self::refine). False if
    /// that is seen to take over `most_steps`.
    pub(super) fn complete(&mut self, most_steps: u64, meter: &dyn Meter) -> Result<bool, Halt> {
        let (mut own, draws_for_each) = (Tally::default(), self.tally.draws / self.tally.sum);
        if self.kept.len() == self.wanted {
            return Ok(true);
        }
        self.draw_until(false, meter, |draws, part| {
            own.add(part);
            let to_come = (draws.wanted - draws.kept.len()) as f64 * draws_for_each;
            let needed = own.steps * (1.0 + to_come / own.draws);
            (to_come == 0.0 || needed > most_steps as f64).then_some(to_come == 0.0)
        })
    }

    /// Reads parts until one gives a `verdict`. Unless the draws are `whole`, each ends as soon as it
    /// is sure not to be kept, and so says nothing of the count.
    fn draw_until(
        &mut self,
        whole: bool,
        meter: &dyn Meter,
        mut verdict: impl FnMut(&mut Self, Tally) -> Option<bool>,
    ) -> Result<bool, Halt> {
        let (weights, seed, keeps) = (self.weights, self.seed, self.kept.len() < self.wanted);
        let part_steps = PART_STEPS.max(weights.region.len());
        let draw_part = |part: usize| {
            let (mut drawer, mut random) = (Drawer::new(weights), Random::new(seed, part as u64));
            let (mut tally, mut kept) = (Tally::default(), Vec::new());
            // The number of draws depends on their cost, but each is begun whatever it will give.
            while drawer.cost < part_steps {
                let bar = random.fraction();
                let chance = drawer.draw(&mut random, if whole { 0.0 } else { bar });
                tally.add(Tally {
                    draws: 1.0,
                    sum: chance,
                    sum_of_squares: chance * chance,
                    steps: 0.0,
                });
                kept.extend((keeps && chance > bar).then(|| drawer.words.clone()));
            }
            (Tally { steps: drawer.cost as f64, ..tally }, kept)
        };
        let mut result = None;
        let halted =
            each_part(self.parts..usize::MAX, part_steps, meter, draw_part, |(tally, kept)| {
                self.parts += 1;
                for ladder in kept {
                    if self.kept.len() < self.wanted && self.seen.insert(ladder.clone()) {
                        meter.hold(64 + 8 * ladder.len())?;
                        self.kept.push(ladder);
                    }
                }
                result = verdict(self, tally);
                result.map_or(Ok(()), |_| Err(Halt))
            });
        result.ok_or_else(|| halted.err().unwrap_or(Halt))
    }
}
