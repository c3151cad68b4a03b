//! The likeliest way from each word to where the ladders end, in one pass from the top.

use std::collections::VecDeque;

use super::terrain::Rank;
use super::walk::{Choice, Walk};
use super::wide::Wide;
use crate::engine::meter::{Halt, Meter};

/// The likeliest ladder from a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    /// The chance that a walk from the word takes it.
    pub(super) chance: Wide,
    /// Its second word, if it has one.
    pub(super) next: Option<Rank>,
}

/// For each word, its likeliest ladder to `end`, or with none to a word where the walk stops.
pub(super) fn best_ladders(
    walk: &Walk,
    end: Option<Rank>,
    meter: &dyn Meter,
) -> Result<Vec<Option<Best>>, Halt> {
    let terrain = &walk.terrain;
    meter.spend(4 * terrain.group_count)?;
    meter.hold(size_of::<Option<Best>>() * terrain.len())?;
    let mut memory = size_of::<Envelope>() * terrain.group_count;
    meter.peak(memory)?;
    let mut envelopes = vec![Envelope::default(); terrain.group_count];
    let mut best: Vec<Option<Best>> = Vec::with_capacity(terrain.len() + 1);
    for from in terrain.ranks() {
        for to in terrain.newly_uphill(from) {
            meter.spend(8 * terrain.steps_per_word)?;
            let Some(Best { chance, .. }) = best[to as usize] else { continue };
            for group in walk.groups_into(to) {
                let room = envelopes[group].0.capacity();
                envelopes[group].add(to, chance, walk);
                memory += size_of::<Target>() * (envelopes[group].0.capacity() - room);
            }
            meter.peak(memory)?;
        }
        meter.spend(8 * terrain.steps_per_word)?;
        if end.map_or(walk.stops_at(from), |end| end == from) {
            best.push(Some(Best { chance: Wide::ONE, next: None }));
            continue;
        }
        let linked = walk.links_from(from).filter_map(|to| Some((to, best[to as usize]?.chance)));
        let grouped = walk.groups_from(from).filter_map(|g| envelopes[g].best_from(from, walk));
        let weighed = |(to, onward)| (Wide::new(walk.weight(from, to)) * onward, to);
        let likeliest = linked.chain(grouped).map(weighed).max_by_key(|&(value, to)| (value, !to));
        best.push(likeliest.map(|(value, to)| Best {
            chance: value / Wide::new(walk.totals[from as usize]),
            next: Some(to),
        }));
    }
    Ok(best)
}

/// The words of one group that may yet be the best to step to, the highest first.
///
/// By gain, a step is worth its gain times the chance of the best ladder onward: a straight line
/// in the height that it starts from. This is the upper envelope of those lines. Words come in from
/// the top down, and so do the questions, so each word enters and leaves at most once.
#[derive(Clone, Default)]
struct Envelope(VecDeque<Target>);

#[derive(Clone, Copy)]
struct Target {
    rank: Rank,
    onward: Wide,
    /// From more than this far below it, it is worth more than the target before it.
    lead: f64,
}

impl Envelope {
    fn add(&mut self, rank: Rank, onward: Wide, walk: &Walk) {
        let mut lead = 0.0;
        while let Some(&last) = self.0.back() {
            let ratio = (onward / last.onward).to_f64();
            if ratio <= 1.0 {
                // It is no higher than the last and no likelier, so it is never worth more.
                return;
            }
            if walk.choice == Choice::ByGain {
                let drop = walk.height(last.rank) - walk.height(rank);
                lead = drop / (ratio - 1.0);
                if drop + lead > last.lead {
                    break;
                }
            }
            self.0.pop_back();
        }
        self.0.push_back(Target { rank, onward, lead });
    }

    /// The best word to step to, and the chance of its best ladder.
    fn best_from(&mut self, from: Rank, walk: &Walk) -> Option<(Rank, Wide)> {
        while self.0.get(1).is_some_and(|next| walk.weight(from, next.rank) > next.lead) {
            self.0.pop_front();
        }
        self.0.front().map(|target| (target.rank, target.onward))
    }
}
