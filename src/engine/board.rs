//! A shelf under one query's rules: which words are in play and which steps are legal.

use std::sync::Arc;

use foldhash::HashSet;

use super::table::DistanceTable;
use super::wave::GroupScans;
use super::{Halt, Meter, Packed, Shelf, WordId, word};

/// Changes to the standard rules. They filter the graph while it is read and never alter it.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub(crate) allow_unlisted_end: bool,
    /// Not yet normalised.
    pub(crate) avoid: Packed,
    pub(crate) min_score: Option<f64>,
    pub(crate) uphill: bool,
}

/// Forward is from the begin word to the end word. It matters only under `uphill`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// Where one end of a ladder meets the graph.
///
/// An end that is not in play stays outside the graph, and the search starts from its
/// neighbours. So neither the graph nor the rules need an exception for it.
#[derive(Debug)]
pub(super) enum Anchor {
    Inside(WordId),
    Outside(Vec<WordId>),
}

impl Anchor {
    pub(super) fn seeds(&self) -> &[WordId] {
        match self {
            Self::Inside(id) => std::slice::from_ref(id),
            Self::Outside(neighbours) => neighbours,
        }
    }

    /// Steps between the end word and its seeds.
    pub(super) fn gap(&self) -> usize {
        usize::from(matches!(self, Self::Outside(_)))
    }
}

#[derive(Debug)]
pub(crate) struct Board {
    pub(super) shelf: Arc<Shelf>,
    avoided: Option<HashSet<WordId>>,
    /// Under any score rule, so that words without a score fail it.
    min_score: Option<f64>,
    pub(super) uphill: bool,
    allow_unlisted_end: bool,
}

impl Board {
    pub(crate) fn new(
        shelf: Arc<Shelf>,
        rules: &Rules,
        meter: &mut dyn Meter,
    ) -> Result<Self, Halt> {
        shelf.index(meter)?;
        let mut avoided: Option<HashSet<WordId>> = None;
        for entry in rules.avoid.iter() {
            meter.spend(64 + 8 * entry.len())?;
            if let Some(id) = word::normalise(entry).ok().and_then(|w| shelf.find(&w)) {
                meter.hold(16)?;
                avoided.get_or_insert_default().insert(id);
            }
        }
        let any_score = rules.uphill.then_some(f64::NEG_INFINITY);
        Ok(Self {
            shelf,
            avoided,
            min_score: rules.min_score.or(any_score),
            uphill: rules.uphill,
            allow_unlisted_end: rules.allow_unlisted_end,
        })
    }

    pub(crate) fn shelf(&self) -> &Arc<Shelf> {
        &self.shelf
    }

    fn is_restricted(&self) -> bool {
        self.avoided.is_some() || self.min_score.is_some()
    }

    /// The distance table, if it is built and true under these rules.
    pub(super) fn table(&self) -> Option<&DistanceTable> {
        self.shelf.table().filter(|_| !self.is_restricted())
    }

    #[inline]
    pub(super) fn in_play(&self, id: WordId) -> bool {
        self.min_score.is_none_or(|min| self.shelf.score(id) >= min)
            && self.avoided.as_ref().is_none_or(|set| !set.contains(&id))
    }

    /// The id of `word`, if it is listed and in play.
    pub(super) fn find(&self, word: &str) -> Option<WordId> {
        self.shelf.find(word).filter(|&id| self.in_play(id))
    }

    pub(crate) fn accepts_end(&self, word: &str) -> bool {
        self.allow_unlisted_end || self.find(word).is_some()
    }

    /// True if `word` cannot be an end of a ladder for want of a score.
    pub(crate) fn lacks_score(&self, word: &str) -> bool {
        self.uphill && self.score_of(word).is_nan()
    }

    /// True if `word` is in the list, in play or not.
    pub(crate) fn lists(&self, word: &str) -> bool {
        self.shelf.find(word).is_some()
    }

    fn score_of(&self, word: &str) -> f64 {
        let id = self.shelf.find(word);
        id.map_or(f64::NAN, |id| self.shelf.score(id))
    }

    #[inline]
    fn climbs(&self, from: f64, to: f64, direction: Direction) -> bool {
        match direction {
            _ if !self.uphill => true,
            Direction::Forward => from < to,
            Direction::Backward => to < from,
        }
    }

    /// True if the scores allow a forward step between two words, listed or not.
    pub(super) fn climbs_between(&self, from: &str, to: &str) -> bool {
        !self.uphill || self.score_of(from) < self.score_of(to)
    }

    /// True if the rules allow the step between two neighbours.
    #[inline]
    pub(super) fn may_step(&self, from: WordId, to: WordId, direction: Direction) -> bool {
        self.in_play(to) && self.climbs(self.shelf.score(from), self.shelf.score(to), direction)
    }

    /// The words in play that are one legal step from `word`, in order.
    pub(super) fn moves(
        &self,
        word: &str,
        direction: Direction,
        meter: &mut dyn Meter,
    ) -> Result<Vec<WordId>, Halt> {
        let score = self.score_of(word);
        let mut near = self.shelf.near(word, meter)?;
        near.retain(|&id| self.in_play(id) && self.climbs(score, self.shelf.score(id), direction));
        Ok(near)
    }

    /// Anchors a begin word (`Forward`) or an end word (`Backward`).
    pub(super) fn anchor(
        &self,
        word: &str,
        direction: Direction,
        meter: &mut dyn Meter,
    ) -> Result<Anchor, Halt> {
        Ok(match self.find(word) {
            Some(id) => Anchor::Inside(id),
            None => Anchor::Outside(self.moves(word, direction, meter)?),
        })
    }

    /// Anchors an end word, unless the rules leave it unlisted.
    pub(super) fn anchor_end(
        &self,
        word: &str,
        meter: &mut dyn Meter,
    ) -> Result<Option<Anchor>, Halt> {
        Ok(match self.find(word) {
            Some(id) => Some(Anchor::Inside(id)),
            None if self.allow_unlisted_end => {
                Some(self.anchor(word, Direction::Backward, meter)?)
            }
            None => None,
        })
    }

    /// Calls `step(from, to)` so that every word one legal step from `layer` is reached, and
    /// stops soon after `step` returns true. Every search is built on this.
    ///
    /// A large group is read from only as many of the layer's words as `scans` allows.
    /// Under `uphill` those are the ones with the most room to climb, which reach all that
    /// the others would. A later layer reads the group again, since it may enter lower.
    #[inline]
    pub(super) fn steps_from(
        &self,
        layer: &[WordId],
        direction: Direction,
        scans: &mut GroupScans,
        meter: &mut dyn Meter,
        mut step: impl FnMut(WordId, WordId) -> bool,
    ) -> Result<bool, Halt> {
        let graph = self.shelf.graph();
        let restricted = self.is_restricted();
        let mut follow = |from: WordId, neighbours: &[WordId]| {
            let neighbours = neighbours.iter();
            if restricted {
                let legal = neighbours.filter(|&&to| self.may_step(from, to, direction));
                legal.fold(false, |enough, &to| enough | step(from, to))
            } else {
                neighbours.fold(false, |enough, &to| enough | step(from, to))
            }
        };

        meter.spend(layer.len() * graph.steps_per_word)?;
        for &from in layer {
            if follow(from, graph.links.get(from)) {
                return Ok(true);
            }
        }
        if !graph.has_large_groups() {
            return Ok(false);
        }

        let mut order = std::borrow::Cow::Borrowed(layer);
        if self.uphill {
            meter.spend(32 * layer.len())?;
            let order = order.to_mut();
            order.sort_unstable_by(|&a, &b| self.shelf.score(a).total_cmp(&self.shelf.score(b)));
            if direction == Direction::Backward {
                order.reverse();
            }
        }
        scans.next_layer();
        for &from in order.iter() {
            for &group in graph.groups.get(from) {
                if scans.admit(group) {
                    let members = graph.members.get(group);
                    meter.spend(members.len())?;
                    if follow(from, members) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
