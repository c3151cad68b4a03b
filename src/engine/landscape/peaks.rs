//! Peaks: the plateaus that no uphill move leaves.

use super::basins::basin_sizes;
use super::terrain::{Rank, Terrain};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::StringList;

/// A plateau that no uphill move leaves. A move is level if it is uphill in neither direction, and
/// a plateau is a word with all the words that level moves join to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Peak<'a> {
    /// The plateau, highest first, then by code point.
    pub words: Vec<&'a str>,
    /// The score of the first of them.
    pub score: f64,
    /// How many words are on it or have an uphill ladder to it, if that was asked for.
    pub basin: Option<usize>,
}

/// Peaks, highest first, then by their first words.
#[derive(Clone, Debug, Default)]
pub struct Peaks {
    words: StringList,
    /// For each peak, where its words end in `words`, and its score.
    ends_and_scores: Vec<(usize, f64)>,
    /// Empty unless they were asked for.
    basins: Vec<usize>,
    largest: usize,
}

impl Peaks {
    pub(in crate::engine) fn of(
        terrain: &Terrain,
        limit: usize,
        with_basins: bool,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let (mut peaks, plateaus) = (Self::default(), highest_peaks(terrain, limit, meter)?);
        for plateau in plateaus.iter() {
            let before = peaks.words.memory();
            for &rank in plateau {
                let word = terrain.word(rank);
                meter.spend(16 + word.len())?;
                meter.hold(2 * (16 + StringList::cost(word.len())))?;
                peaks.words.push(word);
            }
            peaks.largest = peaks.largest.max(peaks.words.memory() - before);
            peaks.ends_and_scores.push((peaks.words.len(), terrain.scores[plateau[0] as usize]));
        }
        if with_basins {
            peaks.basins = basin_sizes(terrain, &plateaus, meter)?;
        }
        Ok(peaks)
    }

    /// The number of peaks.
    pub fn len(&self) -> usize {
        self.ends_and_scores.len()
    }

    /// True if there are none, as when the rules leave no word.
    pub fn is_empty(&self) -> bool {
        self.ends_and_scores.is_empty()
    }

    /// The peak at `index`, counted from 0.
    pub fn get(&self, index: usize) -> Option<Peak<'_>> {
        let &(end, score) = self.ends_and_scores.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends_and_scores[before].0);
        let words = (start..end).map(|at| self.words.get(at)).collect();
        Some(Peak { words, score, basin: self.basins.get(index).copied() })
    }

    /// The peaks, highest first.
    pub fn iter(&self) -> impl Iterator<Item = Peak<'_>> {
        (0..).map_while(|index| self.get(index))
    }

    /// The memory of the words of the largest plateau.
    pub(crate) fn largest(&self) -> usize {
        self.largest
    }

    pub(crate) fn memory(&self) -> usize {
        self.words.memory() + size_of_val(&self.ends_and_scores[..]) + size_of_val(&self.basins[..])
    }
}

/// The words of each of the first `limit` peaks.
fn highest_peaks(terrain: &Terrain, limit: usize, meter: &dyn Meter) -> Result<IdLists, Halt> {
    meter.hold(8 * terrain.len())?;
    meter.peak(16 * (terrain.len() + terrain.group_count))?;
    let plateaus = plateaus(terrain, meter)?;
    let has_exit = exits(terrain, &plateaus, meter)?;
    let mut on_peaks: Vec<Rank> =
        terrain.ranks().filter(|&rank| !has_exit[plateaus[rank as usize] as usize]).collect();
    meter.spend(32 * on_peaks.len())?;
    on_peaks.sort_by_key(|&rank| plateaus[rank as usize]);
    let mut peaks = IdLists::default();
    let each = on_peaks.chunk_by(|&a, &b| plateaus[a as usize] == plateaus[b as usize]);
    each.take(limit).for_each(|words| peaks.push(words.iter().copied()));
    Ok(peaks)
}

/// For each word, the first word of its plateau, by union-find.
///
/// If two words of a group are level, so is every word between them. So it is enough to join each
/// word to the one before it in its group.
fn plateaus(terrain: &Terrain, meter: &dyn Meter) -> Result<Vec<Rank>, Halt> {
    let mut parents: Vec<Rank> = terrain.ranks().collect();
    let mut last_in_group = vec![None; terrain.group_count];
    for rank in terrain.ranks() {
        meter.spend(2 * terrain.steps_per_word)?;
        let linked = terrain.links(rank).filter(|&other| other < rank);
        let grouped = terrain.groups(rank).filter_map(|group| last_in_group[group].replace(rank));
        for level in linked.chain(grouped).filter(|&other| !terrain.is_uphill(rank, other)) {
            let (a, b) = (root(&mut parents, rank), root(&mut parents, level));
            parents[a.max(b) as usize] = a.min(b);
        }
    }
    // A parent comes before its child, so one pass leads every word to its root.
    for rank in 0..parents.len() {
        parents[rank] = parents[parents[rank] as usize];
    }
    Ok(parents)
}

/// Halves the path as it goes.
fn root(parents: &mut [Rank], mut rank: Rank) -> Rank {
    while parents[rank as usize] != rank {
        parents[rank as usize] = parents[parents[rank as usize] as usize];
        rank = parents[rank as usize];
    }
    rank
}

/// For the first word of each plateau, true if an uphill move leaves the plateau. Under a least
/// gain an uphill move can also stay on it, since several level moves can add up to one.
fn exits(terrain: &Terrain, plateaus: &[Rank], meter: &dyn Meter) -> Result<Vec<bool>, Halt> {
    let mut has_exit = vec![false; terrain.len()];
    // For each group, the least and the greatest plateau of its words that are uphill of here.
    let mut uphill: Vec<Option<[Rank; 2]>> = vec![None; terrain.group_count];
    for rank in terrain.ranks() {
        for higher in terrain.newly_uphill(rank) {
            meter.spend(terrain.steps_per_word)?;
            let plateau = plateaus[higher as usize];
            for group in terrain.groups(higher) {
                let [least, greatest] = uphill[group].unwrap_or([plateau; 2]);
                uphill[group] = Some([least.min(plateau), greatest.max(plateau)]);
            }
        }
        meter.spend(terrain.steps_per_word)?;
        let own = plateaus[rank as usize];
        has_exit[own as usize] |= terrain.uphill_links(rank).any(|to| plateaus[to as usize] != own)
            || terrain.groups(rank).any(|group| uphill[group].is_some_and(|ends| ends != [own; 2]));
    }
    Ok(has_exit)
}
