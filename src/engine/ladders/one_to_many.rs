//! Answers many pairs that share a word, from one search outward from that word.

use num_bigint::BigUint;

use super::fold::Merge;
use super::shortest::{Answer, Measure, has_nothing_between};
use super::uphill::{self, Tally};
use super::ways::Ways;
use crate::engine::graph::{Adjacency, Anchor, Direction};
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};

/// A pair's other end, or else its length if that needed no search.
type Other = Result<Anchor, Answer<u8>>;

/// The words that are looked for, numbered from 1.
struct Sought {
    /// For each word of the graph, its number or 0.
    numbers: Vec<u32>,
    count: usize,
}

/// For each of those by its number, its steps from the shared word and the ways there.
type Reached = Vec<Option<(u32, BigUint)>>;

/// What each pair takes, and each word that is looked for.
const PAIR_BYTES: usize = 2 * size_of::<Other>();
const SOUGHT_BYTES: usize = size_of::<Option<(u32, BigUint)>>();

/// About the most memory that [`measure_all`] takes for so many pairs, unless its counts are large.
pub(super) fn memory_for(pairs: usize, adjacency: &Adjacency) -> usize {
    let words = adjacency.word_count();
    pairs * PAIR_BYTES + pairs.min(words) * SOUGHT_BYTES + 48 * words
}

/// Shows `answer` that of each pair in turn. The pairs share their begin word (`Forward`) or their
/// end word (`Backward`).
pub(super) fn measure_all<'a>(
    searcher: &Searcher,
    pairs: impl Iterator<Item = [&'a str; 2]>,
    direction: Direction,
    with_counts: bool,
    meter: &dyn Meter,
    answer: impl FnMut(Answer<Measure>),
) -> Result<(), Halt> {
    let (graph, shared_side) = (searcher.graph(), usize::from(direction == Direction::Backward));
    let anchor = |words: [&str; 2], side: usize| match side {
        0 => graph.anchor(words[0], Direction::Forward, meter).map(Some),
        _ => graph.anchor_end(words[1], meter),
    };
    let mut pairs = pairs.peekable();
    let shared = pairs.peek().map_or(Ok(None), |&words| anchor(words, shared_side))?;
    meter.hold(4 * graph.words().len())?;
    let mut sought = Sought { numbers: vec![0; graph.words().len()], count: 0 };
    let mut others: Vec<Other> = Vec::new();
    for words in pairs {
        meter.spend(64)?;
        meter.hold(PAIR_BYTES)?;
        others.push(match (&shared, anchor(words, 1 - shared_side)?) {
            _ if words[0] == words[1] => Err(Answer::Found(1)),
            (Some(near), Some(far)) if has_nothing_between(graph, words, [near, &far]) => {
                Err(Answer::Found(2))
            }
            (Some(_), Some(far)) => {
                meter.hold(far.gap() * size_of_val(far.seeds()))?;
                for &id in far.seeds() {
                    if sought.numbers[id as usize] == 0 {
                        meter.hold(SOUGHT_BYTES)?;
                        sought.count += 1;
                        sought.numbers[id as usize] = sought.count as u32;
                    }
                }
                Ok(far)
            }
            _ => Err(Answer::EndNotListed),
        });
    }
    let shared = shared.unwrap_or(Anchor::Outside(Vec::new()));
    let reached = sought.reach(searcher, &shared, direction, with_counts, meter)?;
    others.iter().map(|other| sought.answer(other, &reached, with_counts)).for_each(answer);
    Ok(())
}

impl Sought {
    fn reach(
        &self,
        searcher: &Searcher,
        anchor: &Anchor,
        direction: Direction,
        with_counts: bool,
        meter: &dyn Meter,
    ) -> Result<Reached, Halt> {
        let mut reached: Reached = vec![None; 1 + self.count];
        if searcher.graph().is_directed() {
            let tallies = uphill::tallies(searcher.graph(), anchor, direction, meter)?;
            // A larger count is left to the search, which holds big numbers for two layers only.
            if !with_counts || tallies.iter().all(|tally| tally.ways < u64::MAX) {
                for (&number, Tally { steps, ways }) in self.numbers.iter().zip(tallies) {
                    reached[number as usize] = (ways > 0).then(|| (steps, ways.into()));
                }
                return Ok(reached);
            }
        }
        let (mut missing, mut ways) = (self.count, Ways::<BigUint>::default());
        let mut bfs = searcher.bfs(anchor, direction, meter)?;
        while missing > 0
            && let Some(steps) = bfs.advance(usize::MAX, meter)?
        {
            bfs.sort_large_layer();
            if with_counts {
                ways.follow(&mut bfs, meter)?;
            }
            meter.spend(4 * bfs.layer().len())?;
            let numbers = bfs.layer().iter().map(|&id| self.numbers[id as usize] as usize);
            for (at, number) in numbers.enumerate().filter(|&(_, number)| number > 0) {
                let ways = ways.counts.get(at).cloned().unwrap_or_default();
                meter.hold(Merge::bits(&ways) / 4)?;
                reached[number] = Some((steps as u32, ways));
                missing -= 1;
            }
        }
        Ok(reached)
    }

    fn answer(&self, other: &Other, reached: &Reached, with_counts: bool) -> Answer<Measure> {
        let anchor = match other {
            Ok(anchor) => anchor,
            Err(known) => {
                let count = with_counts.then(|| 1u8.into());
                return known.map(|length| Measure { length: length.into(), count });
            }
        };
        let numbers = anchor.seeds().iter().map(|&id| self.numbers[id as usize] as usize);
        let seeds = numbers.filter_map(|number| reached[number].as_ref());
        let Some(nearest) = seeds.clone().map(|seed| seed.0).min() else {
            return Answer::NotConnected;
        };
        let ways = seeds.filter(|seed| seed.0 == nearest).map(|seed| seed.1.clone());
        let count = ways.take_while(|_| with_counts).reduce(|sum, ways| sum + ways);
        Answer::Found(Measure { length: nearest as usize + anchor.gap() + 1, count })
    }
}
