//! Answers many pairs that share a word, from one search outward from that word.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::fold::Merge;
use super::shortest::{Answer, Ends, Measure, ends};
use super::ways::Ways;
use crate::engine::graph::{Anchor, Direction};
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// For each word that was looked for, its steps from the shared word and the ways there.
type Reached<T> = HashMap<WordId, Option<(usize, T)>>;

/// The pairs share their begin word (`Forward`) or their end word (`Backward`).
pub(super) fn measure_all<'a>(
    searcher: &Searcher,
    pairs: impl Iterator<Item = [&'a str; 2]>,
    direction: Direction,
    with_counts: bool,
    meter: &dyn Meter,
) -> Result<Vec<Answer<Measure>>, Halt> {
    let (mut shared, mut others) = (None, Vec::new());
    for [begin, end] in pairs {
        meter.spend(64)?;
        others.push(match ends(searcher.graph(), begin, end, meter)? {
            Ends::Direct(length) => {
                Err(Answer::Found(Measure { length, count: with_counts.then(|| 1u8.into()) }))
            }
            Ends::EndNotListed => Err(Answer::EndNotListed),
            Ends::Anchored(from, to) => {
                let (near, far) =
                    if direction == Direction::Forward { (from, to) } else { (to, from) };
                meter.hold(96 + 48 * far.seeds().len())?;
                shared = Some(near);
                Ok(far)
            }
        });
    }
    let shared = shared.unwrap_or(Anchor::Outside(Vec::new()));
    let sought = || others.iter().flatten().flat_map(Anchor::seeds).copied();
    let small: Reached<u64> = reach(searcher, &shared, direction, sought(), with_counts, meter)?;
    if small.values().flatten().all(|&(_, ways)| ways < u64::MAX) {
        return Ok(answers(others, &small, with_counts));
    }
    let big: Reached<BigUint> = reach(searcher, &shared, direction, sought(), true, meter)?;
    Ok(answers(others, &big, true))
}

fn reach<T: Merge + From<u8>>(
    searcher: &Searcher,
    anchor: &Anchor,
    direction: Direction,
    sought: impl Iterator<Item = WordId>,
    with_counts: bool,
    meter: &dyn Meter,
) -> Result<Reached<T>, Halt> {
    let mut reached: Reached<T> = sought.map(|id| (id, None)).collect();
    let (mut missing, mut ways) = (reached.len(), Ways::<T>::default());
    let mut bfs = searcher.bfs(anchor, direction, meter)?;
    while missing > 0
        && let Some(steps) = bfs.advance(usize::MAX, meter)?
    {
        bfs.sort_large_layer();
        if with_counts {
            ways.follow(&mut bfs, meter)?;
        }
        meter.spend(4 * bfs.layer().len())?;
        for (at, id) in bfs.layer().iter().enumerate() {
            if let Some(slot) = reached.get_mut(id) {
                let ways = ways.counts.get(at).cloned().unwrap_or_default();
                meter.hold(ways.bits() / 4)?;
                *slot = Some((steps, ways));
                missing -= 1;
            }
        }
    }
    Ok(reached)
}

/// Each of `others` is a pair's other end, or its answer if that needed no search.
fn answers<T: Clone + Into<BigUint>>(
    others: Vec<Result<Anchor, Answer<Measure>>>,
    reached: &Reached<T>,
    with_counts: bool,
) -> Vec<Answer<Measure>> {
    let answer = |anchor: Anchor| {
        let seeds = || anchor.seeds().iter().filter_map(|id| reached[id].as_ref());
        let Some(&(nearest, _)) = seeds().min_by_key(|seed| seed.0) else {
            return Answer::NotConnected;
        };
        let ways = seeds().filter(|seed| seed.0 == nearest).map(|seed| seed.1.clone().into());
        let count = with_counts.then(|| ways.sum::<BigUint>());
        Answer::Found(Measure { length: nearest + anchor.gap() + 1, count })
    };
    others.into_iter().map(|other| other.map_or_else(|known| known, answer)).collect()
}
