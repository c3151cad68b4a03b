//! A graph under one question's rules: which words are in play and which steps are legal.
//!
//! Rules filter the graph while it is read and never alter it. The search sees only their
//! effect: steps between ids, which in a *directed* graph must lead to a greater *height*.

use std::borrow::Cow;

use foldhash::HashSet;

use super::adjacency::Adjacency;
use super::group_scans::GroupScans;
use super::min_gain::MinGain;
use super::rules::Rules;
use super::word_graph::WordGraph;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::{Folding, WordId, WordSet};

/// Forward is from the begin word to the end word. It matters only in a directed graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// Where one end of a ladder meets the graph.
///
/// An end that is not in play stays outside the graph, and the search starts from its
/// neighbours. So neither the graph nor the rules need an exception for it.
#[derive(Debug)]
pub(crate) enum Anchor {
    Inside(WordId),
    Outside(Vec<WordId>),
}

impl Anchor {
    pub(crate) fn seeds(&self) -> &[WordId] {
        match self {
            Self::Inside(id) => std::slice::from_ref(id),
            Self::Outside(neighbours) => neighbours,
        }
    }

    /// Steps between the word and its seeds.
    pub(crate) fn gap(&self) -> usize {
        usize::from(matches!(self, Self::Outside(_)))
    }
}

/// [`Rules`] in terms of one graph's ids.
#[derive(Debug, Default)]
pub(crate) struct Filter {
    avoided: Option<HashSet<WordId>>,
    /// Under any score rule, so that words without a score fail it.
    min_score: Option<f64>,
    uphill: bool,
    min_gain: MinGain,
    allow_unlisted_end: bool,
}

impl Filter {
    #[inline]
    pub(crate) fn new(
        graph: &WordGraph,
        rules: &Rules,
        folding: &Folding,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut avoided: Option<HashSet<WordId>> = None;
        for entry in rules.avoid.iter().take_while(|_| graph.words.len() > 0) {
            meter.spend(64 + 8 * entry.len())?;
            if let Some(id) = folding.normalise(entry).ok().and_then(|word| graph.find(&word)) {
                meter.hold(16)?;
                avoided.get_or_insert_default().insert(id);
            }
        }
        Ok(Self {
            avoided,
            min_score: rules.min_score.or(rules.uphill.then_some(f64::NEG_INFINITY)),
            uphill: rules.uphill,
            min_gain: MinGain(rules.min_gain),
            allow_unlisted_end: rules.allow_unlisted_end,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuledGraph<'a> {
    graph: &'a WordGraph,
    filter: &'a Filter,
}

/// The view by ids.
impl<'a> RuledGraph<'a> {
    pub(crate) fn new(graph: &'a WordGraph, filter: &'a Filter) -> Self {
        Self { graph, filter }
    }

    pub(crate) fn adjacency(self) -> &'a Adjacency {
        &self.graph.adjacency
    }

    /// True if the rules take any word or step away.
    pub(crate) fn is_restricted(self) -> bool {
        self.filter.avoided.is_some() || self.filter.min_score.is_some()
    }

    pub(crate) fn is_directed(self) -> bool {
        self.filter.uphill
    }

    pub(crate) fn min_gain(self) -> MinGain {
        self.filter.min_gain
    }

    /// In a directed graph, what every step in `direction` raises. Otherwise 0. It only sorts
    /// words: whether a rise is enough for a step is for [`climbs`](Self::climbs) to say.
    #[inline]
    fn height(self, id: WordId, direction: Direction) -> f64 {
        match direction {
            _ if !self.is_directed() => 0.0,
            Direction::Forward => self.words().score(id),
            Direction::Backward => 0.0 - self.words().score(id),
        }
    }

    /// `ids` from the lowest to the highest.
    pub(crate) fn by_height<'i>(
        self,
        ids: &'i [WordId],
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Cow<'i, [WordId]>, Halt> {
        if !self.is_directed() {
            return Ok(Cow::Borrowed(ids));
        }
        meter.spend(32 * ids.len())?;
        let mut keyed: Vec<_> = ids.iter().map(|&id| (self.height(id, direction), id)).collect();
        keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Ok(keyed.into_iter().map(|(_, id)| id).collect())
    }

    #[inline]
    pub(crate) fn in_play(self, id: WordId) -> bool {
        self.filter.min_score.is_none_or(|min| self.words().score(id) >= min)
            && self.filter.avoided.as_ref().is_none_or(|set| !set.contains(&id))
    }

    /// True if the rules allow a step between words of these two scores.
    #[inline]
    pub(crate) fn climbs(self, from: f64, to: f64, direction: Direction) -> bool {
        match direction {
            _ if !self.filter.uphill => true,
            Direction::Forward => self.filter.min_gain.is_uphill(from, to),
            Direction::Backward => self.filter.min_gain.is_uphill(to, from),
        }
    }

    /// True if the rules allow the step between two neighbours.
    #[inline]
    pub(crate) fn may_step(self, from: WordId, to: WordId, direction: Direction) -> bool {
        self.in_play(to) && self.climbs(self.words().score(from), self.words().score(to), direction)
    }

    /// Shows `step` every word that is one legal step from `layer`, some at a time and with
    /// repeats, and stops soon after it returns true. Every search is built on this.
    ///
    /// It passes over the words that a large group has given already since `scans` was restarted.
    #[inline]
    pub(crate) fn steps_from(
        self,
        layer: &[WordId],
        direction: Direction,
        scans: &mut GroupScans,
        meter: &dyn Meter,
        mut step: impl FnMut(&[WordId]) -> bool,
    ) -> Result<bool, Halt> {
        let adjacency = self.adjacency();
        meter.spend(layer.len() * adjacency.steps_per_word)?;
        let has_enough = match self.is_restricted() {
            true => (layer.iter())
                .any(|&from| self.follow(from, adjacency.links.get(from), direction, &mut step)),
            false => adjacency.links.any_joined(layer, &mut step),
        };
        if has_enough {
            return Ok(true);
        }
        if !adjacency.has_large_groups() {
            return Ok(false);
        }

        for (group, from) in scans.next_layer(adjacency, layer, |id| self.height(id, direction)) {
            let members = adjacency.members.get(group);
            meter.spend(members.len())?;
            if self.follow(from, members, direction, &mut step) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn follow(
        self,
        from: WordId,
        neighbours: &[WordId],
        direction: Direction,
        step: &mut impl FnMut(&[WordId]) -> bool,
    ) -> bool {
        const BLOCK: usize = 32;
        if !self.is_restricted() {
            return step(neighbours);
        }
        let (mut legal, own) = ([0; BLOCK], self.words().score(from));
        neighbours.chunks(BLOCK).any(|block| {
            let mut count = 0;
            for &to in block {
                legal[count % BLOCK] = to;
                let climbs = self.climbs(own, self.words().score(to), direction);
                count += usize::from(self.in_play(to) & climbs);
            }
            step(&legal[..count])
        })
    }
}

/// The view by normalised words, which need not be listed.
impl<'a> RuledGraph<'a> {
    pub(crate) fn words(self) -> &'a WordSet {
        &self.graph.words
    }

    /// The id of `word`, if it is listed, in play or not.
    #[inline]
    pub(crate) fn listed(self, word: &str) -> Option<WordId> {
        self.graph.find(word)
    }

    /// The id of `word`, if it is listed and in play.
    #[inline]
    pub(crate) fn find(self, word: &str) -> Option<WordId> {
        self.listed(word).filter(|&id| self.in_play(id))
    }

    pub(crate) fn accepts_end(self, word: &str) -> bool {
        self.filter.allow_unlisted_end || self.find(word).is_some()
    }

    /// NaN for none.
    pub(crate) fn score_of(self, word: &str) -> f64 {
        self.listed(word).map_or(f64::NAN, |id| self.words().score(id))
    }

    /// True if `word` cannot be an end of a ladder for want of a score.
    pub(crate) fn lacks_score(self, word: &str) -> bool {
        self.filter.uphill && self.score_of(word).is_nan()
    }

    pub(crate) fn is_move(self, from: &str, to: &str) -> bool {
        self.graph.moves.join(from, to)
    }

    /// True if the scores allow a forward step.
    pub(crate) fn climbs_between(self, from: &str, to: &str) -> bool {
        !self.filter.uphill
            || self.climbs(self.score_of(from), self.score_of(to), Direction::Forward)
    }

    /// The words in play that are one legal step from `word`, in order.
    pub(crate) fn neighbours(
        self,
        word: &str,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Vec<WordId>, Halt> {
        let score = self.score_of(word);
        let mut near = self.graph.near(word, meter)?;
        near.retain(|&id| {
            self.in_play(id) && self.climbs(score, self.words().score(id), direction)
        });
        Ok(near)
    }

    /// Anchors a begin word (`Forward`) or an end word (`Backward`).
    #[inline]
    pub(crate) fn anchor(
        self,
        word: &str,
        direction: Direction,
        meter: &dyn Meter,
    ) -> Result<Anchor, Halt> {
        Ok(match self.find(word) {
            Some(id) => Anchor::Inside(id),
            None => Anchor::Outside(self.neighbours(word, direction, meter)?),
        })
    }

    /// Anchors an end word, unless the rules leave it unlisted.
    #[inline]
    pub(crate) fn anchor_end(self, word: &str, meter: &dyn Meter) -> Result<Option<Anchor>, Halt> {
        Ok(match self.find(word) {
            Some(id) => Some(Anchor::Inside(id)),
            None if self.filter.allow_unlisted_end => {
                Some(Anchor::Outside(self.neighbours(word, Direction::Backward, meter)?))
            }
            None => None,
        })
    }
}
