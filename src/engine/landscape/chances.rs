//! The chance that a walk comes to each word, in one pass from the lowest word to the highest.

use super::terrain::Rank;
use super::walk::{Choice, Walk};
use crate::engine::meter::{Halt, Meter};

/// What the lower words of one group send to a word of it, as a function of that word's height.
/// No term of it is negative, so no digits cancel.
#[derive(Clone, Copy, Default)]
struct Inflow {
    /// The sum, over the senders, of each one's chance for a unit of weight.
    rate: f64,
    /// The height of the last sender.
    level: f64,
    /// If weights are gains, what a word of that height would get.
    at_level: f64,
}

impl Inflow {
    #[inline]
    fn by_gain(self, height: f64) -> f64 {
        self.at_level + self.rate * (height - self.level)
    }
}

/// The chance of each word, by rank. A greedy walk has 0 just where it cannot come.
pub(super) fn chances(walk: &Walk, meter: &dyn Meter) -> Result<Vec<f64>, Halt> {
    let (terrain, by_gain) = (&walk.terrain, walk.choice == Choice::ByGain);
    meter.hold(8 * terrain.len())?;
    meter.peak(size_of::<Inflow>() * terrain.group_count)?;
    let mut inflows = vec![Inflow::default(); terrain.group_count];
    let mut chances = vec![0.0; terrain.len()];
    let each_beginning = 1.0 / walk.beginnings.len() as f64;
    walk.beginnings.clone().for_each(|rank| chances[rank as usize] = each_beginning);
    // The words from this rank on have sent their chances on.
    let mut sent = terrain.len() as Rank;
    for to in terrain.ranks().rev() {
        while terrain.is_uphill(sent - 1, to) {
            meter.spend(terrain.steps_per_word)?;
            sent -= 1;
            let (from, level) = (sent, walk.height(sent));
            if walk.stops_at(from) || chances[from as usize] == 0.0 {
                continue;
            }
            let mut rate = chances[from as usize] / walk.totals[from as usize];
            if walk.choice == Choice::Greedy {
                rate = rate.max(0f64.next_up());
            }
            walk.links_from(from)
                .for_each(|to| chances[to as usize] += rate * walk.weight(from, to));
            for group in walk.groups_from(from) {
                let inflow = inflows[group];
                let at_level = if by_gain { inflow.by_gain(level) } else { 0.0 };
                inflows[group] = Inflow { rate: inflow.rate + rate, level, at_level };
            }
        }
        meter.spend(terrain.steps_per_word)?;
        let arriving = walk.groups_into(to).map(|group| match by_gain {
            true => inflows[group].by_gain(walk.height(to)),
            false => inflows[group].rate,
        });
        // Rounding can take a sum of shares just past the whole.
        chances[to as usize] = (chances[to as usize] + arriving.sum::<f64>()).min(1.0);
    }
    Ok(chances)
}
