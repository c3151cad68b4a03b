//! Counts longer ladders, in the cheapest of two ways, or refuses at once.
//!
//! Meeting in the middle takes little memory, and its cost is known beforehand. The DAG is cheaper
//! where ladders are very many but cannot stray far, as in a long chain or under patterns.

use num_bigint::BigUint;

use super::bounds::{Bounds, Capped, Refusal};
use super::copier::Copier;
use super::draws::Draws;
use super::halves::Halves;
use super::region::Region;
use super::walk::Walk;
use super::weights::Weights;
use super::word_dag::{STEPS_PER_DAG_BYTE, WordDag};
use crate::engine::graph::Direction;
use crate::engine::meter::{Halt, Meter};

/// A count that is out of reach gets this many steps for a listing, which may be short after all,
/// and as many for an estimate.
pub(super) const LAST_TRY_STEPS: u64 = 30_000_000;
/// A region sprawls if a word can stand in this many layers on average. A small one counts as
/// having `SPRAWL_WORDS`, since its walks are quickly linked.
const SPRAWL: usize = 80;
const SPRAWL_WORDS: usize = 4000;

impl Region {
    pub(super) fn count(&self, bounds: Bounds, meter: &dyn Meter) -> Result<BigUint, Refusal> {
        let estimate = match self.count_or_estimate(bounds, meter) {
            Err(Refusal::TooMany(estimate)) => estimate,
            Err(Refusal::TooLarge) => None,
            other => return other,
        };
        let few = self.count_by_listing(LAST_TRY_STEPS.min(bounds.steps), meter)?;
        few.map(BigUint::from).ok_or(Refusal::TooMany(estimate))
    }

    fn count_or_estimate(&self, bounds: Bounds, meter: &dyn Meter) -> Result<BigUint, Refusal> {
        if self.sprawls() {
            return Err(Refusal::TooLarge);
        }
        let count = |dag: Option<WordDag>| match dag {
            Some(dag) => Ok(dag.spelled(self, meter)?.metered_count(meter)?),
            None => Ok(BigUint::ZERO),
        };
        let walks = match WordDag::of_walks(self, Direction::Forward, bounds.bytes, meter)? {
            Some(walks) if self.needs_unfolding => walks,
            ladders => return count(ladders),
        };
        let room = bounds.bytes.saturating_sub(walks.memory());
        let weigh = |meter: &dyn Meter| Weights::new(self, &walks, Direction::Backward, meter);
        let heads = Capped::bytes(room, meter, weigh)?.flatten();
        meter.hold(heads.as_ref().map_or(0, Weights::memory))?;
        let halves =
            heads.as_ref().map(|heads| self.plan(heads, Bounds { bytes: room, ..bounds }, meter));
        let halves = halves.transpose()?.flatten();
        // The DAG may turn out not to fit, so it gets only a quarter of what it could save.
        let worth = halves
            .as_ref()
            .map_or(usize::MAX, |halves| halves.steps as usize / (4 * STEPS_PER_DAG_BYTE));
        match walks.unfolded(self, room.min(worth), meter) {
            Err(Refusal::TooLarge) => {}
            ladders => return count(ladders?),
        }
        if let Some(halves) = halves {
            return Ok(halves.count(self, room, meter)?.into());
        }
        let mut draws = Draws::new(heads.as_ref().ok_or(Refusal::TooLarge)?, 0, 0);
        draws.refine([LAST_TRY_STEPS; 2], meter)?;
        let (estimate, error) = draws.estimate();
        Err(Refusal::TooMany(Some(estimate).filter(|_| error < estimate / 4.0)))
    }

    /// True if many words can each stand almost anywhere in a very long ladder. Then a DAG could
    /// forget none of them, no random walk is a ladder, and even the walks are slow to link.
    pub(super) fn sprawls(&self) -> bool {
        self.needs_unfolding && self.place_count() > SPRAWL * self.len().max(SPRAWL_WORDS)
    }

    /// None if meeting in the middle is past the bounds.
    fn plan(
        &self,
        heads: &Weights,
        bounds: Bounds,
        meter: &dyn Meter,
    ) -> Result<Option<Halves>, Halt> {
        // The halves are at least as many as the root of the whole walks.
        if heads.total().sqrt() > bounds.steps as f64 {
            return Ok(None);
        }
        let room = bounds.bytes.saturating_sub(heads.memory());
        let halves = Capped::bytes(room, meter, |meter| {
            let turned = WordDag::of_walks(self, Direction::Backward, usize::MAX, meter);
            let Some(turned) = turned.map_err(|_| Halt)? else { return Ok(None) };
            let tails = Weights::new(self, &turned, Direction::Forward, meter)?;
            meter.spend(8 * turned.dag.node_count())?;
            Ok(tails.and_then(|tails| Halves::plan(heads, &tails)))
        })?;
        Ok(halves.flatten().filter(|halves| halves.steps <= bounds.steps as f64))
    }

    /// The count, if listing the ladders takes no more than `most_steps`.
    pub(super) fn count_by_listing(
        &self,
        most_steps: u64,
        meter: &dyn Meter,
    ) -> Result<Option<u64>, Halt> {
        Capped::steps(most_steps, meter, |meter| {
            meter.hold(self.memory())?;
            let mut walk = Walk::new(self.clone(), None);
            Copier::<()>::new(&mut walk).skip(&mut walk, u64::MAX, meter)
        })
    }
}
