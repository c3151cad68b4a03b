//! Tells that the DAG of the ladders will not fit, without building it.
//!
//! It follows random ladders back from the end word, and notes the state that each has in some
//! layers. The more states there are, the more rarely two ladders have the same. Chao's estimator
//! turns that into their number. It errs on the low side, so that what would fit is still built.
//! While the DAG is built, the true size of each layer corrects the estimates of those to come.

use super::random::{Random, Taken};
use super::region::Region;
use super::steps::Word;
use super::used_words::UsedWords;
use super::weights::Walks;
use super::word_dag::WordDag;
use crate::engine::graph::Direction;
use crate::engine::meter::{Halt, Meter};
use crate::engine::mix::mix;

/// Fewer bytes than a state and its links take while the DAG is built.
const BYTES_PER_STATE: f64 = 48.0;
/// No more layers than this from the end word are looked at.
const DEEPEST: usize = 48;
/// The random ladders are doubled only while they have cost fewer steps than this.
const MOST_STEPS: usize = 100_000_000;
/// A layer is not trusted to tell of others that are more than this many times larger.
const MOST_GROWTH: f64 = 4.0;

/// About how many states there are for each number of steps from the end word, from 1 on.
pub(super) struct Forecast {
    states: Vec<f64>,
    /// The states that fit.
    most: f64,
}

impl Forecast {
    /// None if unfolding `walks` is all but sure to take more than `room` bytes.
    pub(super) fn new(
        walks: &WordDag,
        region: &Region,
        used: &UsedWords,
        room: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let mut scout = Scout {
            walks,
            region,
            used,
            weights: weights(walks, meter)?,
            random: Random::new(0, 0),
            taken: Taken::new(region),
            states: vec![Vec::new(); DEEPEST.min(region.last_layer - 1)],
        };
        let (mut states, most) = (Vec::new(), room as f64 / BYTES_PER_STATE);
        // Among n ladders, some two share a state unless there are far more than n x n states.
        let (mut ladders, mut cost, enough) = (0, 0, room.min(MOST_STEPS));
        while ladders * ladders <= enough && cost <= enough {
            for _ in 0..ladders.max(64) {
                let steps = scout.follow_a_ladder();
                meter.spend(steps)?;
                (ladders, cost) = (ladders + 1, cost + steps);
            }
            meter.peak(8 * (ladders * scout.states.len() + scout.weights.len()))?;
            let mut is_known = true;
            states.clear();
            for seen in &mut scout.states {
                meter.spend(16 * seen.len())?;
                seen.sort_unstable();
                let mut times = [0.0; 3];
                seen.chunk_by(u64::eq).for_each(|same| times[same.len().min(3) - 1] += 1.0);
                let [once, twice, more] = times;
                // The 3 keeps a few pairs that are missing by chance from multiplying the estimate.
                states.push(once + twice + more + once * once / (2.0 * (twice + 3.0)));
                is_known &= once < 0.5 * ladders as f64;
            }
            let all: f64 = states.iter().sum();
            if all > most {
                return Ok(None);
            } else if is_known && 64.0 * all < most {
                break;
            }
        }
        Ok(Some(Self { states, most }))
    }

    /// True if the rest will not fit, now that the layer `depth` steps from the end word turns out
    /// to have about `found` states. Larger layers are taken to be underestimated by as much as
    /// this one was, and smaller ones by less.
    pub(super) fn overflows(&self, depth: usize, found: f64) -> bool {
        let Some([own, later @ ..]) = self.states.get(depth - 1..) else { return false };
        let shares = later.iter().map(|states| (states / own.max(1.0)).min(MOST_GROWTH));
        found * shares.fold(1.0, |all, share| all + share * share.min(1.0)) > self.most
    }
}

/// For each node, the walks that come to it, as a share of those to the busiest node of its layer.
fn weights(walks: &WordDag, meter: &dyn Meter) -> Result<Vec<Walks>, Halt> {
    meter.peak(8 * walks.dag.node_count())?;
    let mut all = vec![Walks(1.0)];
    for layer in 1..walks.length() {
        let row = walks.dag.fold_forward(
            layer,
            &all[walks.dag.layer(layer - 1).start as usize..],
            meter,
        )?;
        let most = row.iter().fold(0.0, |most, walks| walks.0.max(most));
        all.extend(row.iter().map(|walks| Walks(walks.0 / most)));
    }
    Ok(all)
}

struct Scout<'a> {
    walks: &'a WordDag,
    region: &'a Region,
    used: &'a UsedWords,
    /// Parents are picked by these. Nodes with many ways on have the most to remember.
    weights: Vec<Walks>,
    random: Random,
    taken: Taken,
    /// For each number of steps from the end word, from 1 on, a hash of each ladder's state there.
    states: Vec<Vec<u64>>,
}

impl Scout<'_> {
    /// Notes the states of one more ladder, as far as it gets. Returns the cost.
    fn follow_a_ladder(&mut self) -> usize {
        let Self { walks, region, used, weights, random, taken, states } = self;
        let (mut node, mut remembered, mut cost) = (walks.end_node(), Vec::<Word>::new(), 0);
        taken.clear();
        for (states, layer) in states.iter_mut().zip((1..region.last_layer).rev()) {
            let free = || walks.parents(node).filter(|&parent| taken.is_free(walks.word(parent)));
            let weight = |parent: u32| weights[parent as usize].0;
            let mut left = random.fraction() * free().map(weight).sum::<f64>();
            let picked = free().find(|&parent| {
                left -= weight(parent);
                left < 0.0
            });
            let Some(parent) = picked else { break };
            let (child, word) = (walks.word(node), walks.word(parent));
            cost += 32
                + 4 * walks.dag.parent_count(node)
                + remembered.len() * used.steps_to_judge(word);
            cost += taken.step(region, Direction::Backward, child, word);
            remembered.push(child);
            remembered.retain(|&other| used.matters(other, word, layer));
            let hashes = remembered.iter().map(|&other| mix(1, other.into()));
            states.push(hashes.fold(mix(0, parent.into()), u64::wrapping_add));
            node = parent;
        }
        cost
    }
}
