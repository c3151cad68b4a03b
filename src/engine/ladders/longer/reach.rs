//! What is still in reach of the begin word, once the last words of a ladder are fixed.
//!
//! A ladder can wall off the begin word, or leave itself too little room, or only routes with the
//! wrong parity. A search finds that out only by trying everything, and this in linear time.

use super::region::Region;
use super::steps::{Spreader, Word};
use super::trail::Trail;
use crate::engine::graph::Direction;
use crate::engine::meter::{Halt, Meter};

const NEVER: u32 = u32::MAX;
/// A piece of a ladder has this many layers on each side of a narrow place.
const PIECE: usize = 4;
/// If the search for a piece takes more steps than this, the place counts as open.
const PIECE_STEPS: usize = 1 << 20;

/// The layers in which each word can still stand.
#[derive(Clone, Debug)]
pub(super) enum Reach {
    /// For each word, the first even layer and the first odd one.
    From(Vec<[u32; 2]>),
    /// As [`Region::sweep_places`] gives them.
    Places(Vec<u64>),
}

/// For each word, the highest layer whose word rules it out of the layers below, or 0.
pub(super) fn ruled_out_by(
    region: &Region,
    trail: &Trail,
    meter: &dyn Meter,
) -> Result<Vec<u32>, Halt> {
    let (mut layers, steps) = (vec![0; region.len()], region.steps(Direction::Backward));
    let mut spreader = Spreader::new(steps);
    for layer in (trail.height..=trail.top).rev() {
        let mut rule_out =
            |word: Word| layers[word as usize] = layers[word as usize].max(layer as u32);
        rule_out(trail.path[layer]);
        if region.no_shortcuts && layer < trail.top {
            meter.spend(spreader.spread(trail.path[layer + 1], rule_out))?;
        }
    }
    Ok(layers)
}

impl Reach {
    /// What is in reach below `word`, which stands in `layer`; or none if no ladder can go on from
    /// there. `ruled_out_by` is the result of the function of that name.
    pub(super) fn below(
        region: &Region,
        word: Word,
        layer: usize,
        ruled_out_by: &[u32],
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        meter.spend(4 * region.len())?;
        meter.peak(44 * region.len())?;
        let mut is_usable: Vec<bool> = ruled_out_by.iter().map(|&by| by < layer as u32).collect();
        if !region.is_directed() && drop_pockets(region, word, &mut is_usable, meter)? < layer - 1 {
            return Ok(None);
        }
        let keeps = |word: Word, layer| is_usable[word as usize] && region.allows(word, layer);
        let reach = match region.has_places() {
            true => Self::Places(region.sweep_places(Direction::Forward, layer, meter, keeps)?),
            false => Self::From(first_layers(region, &is_usable, meter)?),
        };
        let mut goes_on = false;
        region.steps(Direction::Backward).each_from(word, |parent| {
            goes_on |= region.allows(parent, layer - 1) && reach.allows(region, parent, layer - 1);
        });
        Ok((goes_on && !reach.is_blocked_below(region, layer, meter)?).then_some(reach))
    }

    /// True if no piece of a ladder gets through the layers round the begin word, or round one of
    /// the patterns below `layer`. Few words fit there, and walks may pass where no ladder can: a
    /// word whose neighbours are all neighbours of each other is always next to a shortcut.
    fn is_blocked_below(
        &self,
        region: &Region,
        layer: usize,
        meter: &dyn Meter,
    ) -> Result<bool, Halt> {
        let narrows = [1].iter().chain(&region.shown).filter(|&&narrow| narrow + 1 < layer);
        'narrows: for &narrow in narrows {
            let (top, bottom) =
                ((narrow + PIECE).min(layer - 1), narrow.saturating_sub(PIECE).max(1));
            let (mut trail, mut cost) = (Trail::new(region, Direction::Backward, 0, top), 0);
            meter.spend(2 * region.len())?;
            let is_start =
                |&word: &Word| region.allows(word, top) && self.allows(region, word, top);
            for start in (0..region.len() as Word).filter(is_start) {
                trail.restart(region, start);
                let mut descends = true;
                while let Some(height) = trail.place_next(region, descends) {
                    meter.spend(trail.cost)?;
                    cost += std::mem::take(&mut trail.cost);
                    descends = self.allows(region, trail.path[height], height);
                    if descends && height == bottom || cost > PIECE_STEPS {
                        continue 'narrows;
                    }
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn allows(&self, region: &Region, word: Word, layer: usize) -> bool {
        match self {
            Self::From(firsts) => firsts[word as usize][layer % 2] as usize <= layer,
            Self::Places(bits) => region.is_placed(bits, word, layer),
        }
    }

    pub(super) fn memory(&self) -> usize {
        match self {
            Self::From(firsts) => size_of_val(&firsts[..]),
            Self::Places(bits) => size_of_val(&bits[..]),
        }
    }
}

/// A breadth-first search from the begin word that enters each word once with each parity.
fn first_layers(
    region: &Region,
    is_usable: &[bool],
    meter: &dyn Meter,
) -> Result<Vec<[u32; 2]>, Halt> {
    let mut firsts: Vec<_> = is_usable.iter().map(|_| [NEVER; 2]).collect();
    let mut spreaders = [(); 2].map(|()| Spreader::new(region.steps(Direction::Forward)));
    let (mut words, mut next) = (vec![region.origin(Direction::Forward)], Vec::new());
    for layer in 1.. {
        let (parity, mut cost) = (layer as usize % 2, 0);
        for word in words.drain(..) {
            cost += spreaders[parity].spread(word, |to| {
                let (first, is_early) = (&mut firsts[to as usize][parity], layer == 1);
                if *first == NEVER
                    && is_usable[to as usize]
                    && (is_early || !is_only_first(region, to))
                {
                    *first = layer;
                    next.push(to);
                }
            });
        }
        meter.spend(cost)?;
        if next.is_empty() {
            break;
        }
        std::mem::swap(&mut words, &mut next);
    }
    Ok(firsts)
}

/// True if `word` can stand next to the begin word and nowhere else.
fn is_only_first(region: &Region, word: Word) -> bool {
    region.no_shortcuts && region.from_begin[word as usize] == 1
}

/// A word that the search of [`drop_pockets`] is in the middle of.
struct Visit {
    word: Word,
    next_link: usize,
    next_span: usize,
    /// The earliest word that this one, or one found from it, is a neighbour of.
    low: u32,
    /// Where this word is in the list of those that are kept so far.
    kept_at: usize,
}

/// Keeps usable only the words on some path from `start` to the begin word that repeats no word,
/// and returns how many such a path could have at most. The graph must not be directed.
///
/// The others lie in pockets: parts whose only way in is their only way out. This is Hopcroft and
/// Tarjan's search for biconnected components, with a link added between the path's two ends.
fn drop_pockets(
    region: &Region,
    start: Word,
    is_usable: &mut [bool],
    meter: &dyn Meter,
) -> Result<usize, Halt> {
    const BEGIN: u32 = 0;
    const START: u32 = 1;
    let steps = region.steps(Direction::Backward);
    // The order in which words were found. A word that can only come first counts as the begin word.
    let mut found: Vec<u32> = vec![NEVER; region.len()];
    let mut kept = Vec::new();
    // No step leads to an end, and `start` may be one. So these stand in for the links back to both.
    let mut lows = vec![NEVER; region.len()];
    steps.links.get(start).iter().for_each(|&word| lows[word as usize] = START);
    let firsts = steps.links.get(region.origin(Direction::Forward));
    for &first in firsts.iter().filter(|&&word| is_usable[word as usize]) {
        lows[first as usize] = BEGIN;
        if is_only_first(region, first) {
            found[first as usize] = BEGIN;
            kept.push(first);
        }
    }
    let merged = kept.len().saturating_sub(1);
    // For each large group, how many of its words have been read, and the earliest that was found.
    let mut groups = vec![(0, NEVER); steps.members.len()];
    let (mut visits, mut count, mut entering) = (Vec::<Visit>::new(), 0, Some(start));
    loop {
        if let Some(word) = entering.take() {
            meter.spend(16 + 2 * steps.links.get(word).len() + 4 * steps.spans_of(word).len())?;
            count += 1;
            found[word as usize] = count;
            for &[group, ..] in steps.spans_of(word) {
                groups[group as usize].1 = groups[group as usize].1.min(count);
            }
            let low = lows[word as usize].min(count);
            visits.push(Visit { word, next_link: 0, next_span: 0, low, kept_at: kept.len() });
            kept.extend((word != start).then_some(word));
        }
        let Some(visit) = visits.last_mut() else { break };
        let mut is_new = |word: Word, low: &mut u32| {
            *low = found[word as usize].min(*low);
            let is_new = found[word as usize] == NEVER && is_usable[word as usize];
            entering = is_new.then_some(word);
            is_new
        };
        let links = &steps.links.get(visit.word)[visit.next_link..];
        let mut is_entering = links.iter().any(|&word| {
            visit.next_link += 1;
            is_new(word, &mut visit.low)
        });
        while !is_entering
            && let Some(&[group, ..]) = steps.spans_of(visit.word).get(visit.next_span)
        {
            let (read, earliest) = &mut groups[group as usize];
            is_entering = steps.members.get(group)[*read..].iter().any(|&word| {
                *read += 1;
                is_new(word, earliest)
            });
            visit.low = visit.low.min(*earliest);
            visit.next_span += usize::from(!is_entering);
        }
        if !is_entering
            && let Some(done) = visits.pop()
            && let Some(parent) = visits.last_mut()
        {
            if done.low >= found[parent.word as usize] {
                kept.truncate(done.kept_at);
            }
            parent.low = parent.low.min(done.low);
        }
    }
    is_usable.fill(false);
    kept.iter().for_each(|&word| is_usable[word as usize] = true);
    Ok(kept.len() - merged)
}
