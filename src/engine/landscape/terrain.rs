//! The words of a question in order of score, with the moves between them.

use std::ops::Range;

use crate::engine::graph::{Direction, MinGain};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::Searcher;
use crate::engine::words::WordId;

/// A word's place among the words by score, the highest first, and then by code point.
pub(super) type Rank = u32;

const UNRANKED: Rank = Rank::MAX;
/// About what sorting costs for each entry.
pub(super) const SORT_STEPS: usize = 24;

/// A word, as one of the terrain's graphs knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    graph: u32,
    id: WordId,
}

/// Words of one or more graphs, numbered by rank, so that a pass reads memory in order.
#[derive(Debug)]
pub(crate) struct Terrain {
    searchers: Vec<Searcher<'static>>,
    places: Vec<Place>,
    pub(super) scores: Vec<f64>,
    /// For each word, how many words are high enough for a step from it: those of the first ranks.
    above: Vec<Rank>,
    /// For each word, its neighbours in small groups, by rank.
    links: IdLists,
    /// For each word, its large groups.
    groups: IdLists,
    pub(super) group_count: usize,
    /// The mean cost of reading one word's links and groups, for the meter.
    pub(super) steps_per_word: usize,
}

impl Terrain {
    /// Every word in play. The graphs must be directed, and no two may share a word.
    pub(in crate::engine) fn whole(
        searchers: Vec<Searcher<'static>>,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let count = searchers.iter().map(|searcher| searcher.graph().words().len()).sum();
        meter.spend(4 * count)?;
        meter.peak(size_of::<Place>() * count)?;
        let mut places = Vec::with_capacity(count);
        for (searcher, number) in searchers.iter().zip(0..) {
            let graph = searcher.graph();
            let in_play = (0..graph.words().len() as WordId).filter(|&id| graph.in_play(id));
            places.extend(in_play.map(|id| Place { graph: number, id }));
        }
        Self::new(searchers, places, meter)
    }

    /// `begin`, which must have a score, and the words that it has an uphill ladder to. It need not
    /// be in play, since no ladder comes back to it. It is the lowest, and so has the last rank.
    pub(in crate::engine) fn above(
        searcher: Searcher<'static>,
        begin: &str,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let anchor = searcher.graph().anchor(begin, Direction::Forward, meter)?;
        let mut bfs = searcher.bfs(&anchor, Direction::Forward, meter)?;
        while bfs.advance(usize::MAX, meter)?.is_some() {}
        let excluded = searcher.graph().listed(begin).filter(|_| anchor.gap() == 1);
        let ids = bfs.reached().iter().copied().chain(excluded);
        let places = ids.map(|id| Place { graph: 0, id }).collect();
        drop(bfs);
        Self::new(vec![searcher], places, meter)
    }

    fn new(
        searchers: Vec<Searcher<'static>>,
        mut places: Vec<Place>,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        meter.hold(28 * places.len())?;
        let scores = sort_by_rank(&mut places, &searchers, meter)?;
        let min_gain = searchers.first().map(|searcher| searcher.graph().min_gain());
        let above = count_above(&scores, min_gain.unwrap_or_default());
        let (links, groups) = Default::default();
        let (group_count, steps_per_word) = (0, 0);
        Self { searchers, places, scores, above, links, groups, group_count, steps_per_word }
            .with_moves(meter)
    }

    /// Copies the links and groups from the graphs.
    fn with_moves(mut self, meter: &dyn Meter) -> Result<Self, Halt> {
        let graphs: Vec<_> = self.searchers.iter().map(|each| each.graph().adjacency()).collect();
        let all_words: usize = graphs.iter().map(|graph| graph.word_count()).sum();
        meter.spend(all_words + 8 * self.len())?;
        meter.peak(4 * all_words)?;
        let mut ranks: Vec<_> = graphs.iter().map(|g| vec![UNRANKED; g.word_count()]).collect();
        let (mut link_count, mut member_count) = (0, 0);
        for (&Place { graph, id }, rank) in self.places.iter().zip(0..) {
            ranks[graph as usize][id as usize] = rank;
            link_count += graphs[graph as usize].links.get(id).len();
            member_count += graphs[graph as usize].groups.get(id).len();
        }
        meter.hold(4 * (link_count + member_count))?;
        meter.peak(4 * all_words)?;
        self.steps_per_word = 8 + 2 * (link_count + member_count) / self.len().max(1);
        let mut first_groups = Vec::new();
        for graph in &graphs {
            first_groups.push(self.group_count as u32);
            self.group_count += graph.members.len();
        }
        self.links = IdLists::with_capacity(self.len(), link_count);
        self.groups = IdLists::with_capacity(self.len(), member_count);
        let mut links = Vec::new();
        for &Place { graph, id } in &self.places {
            meter.spend(4 * self.steps_per_word)?;
            let graph = graph as usize;
            let linked = graphs[graph].links.get(id).iter().map(|&to| ranks[graph][to as usize]);
            links.extend(linked.filter(|&rank| rank != UNRANKED));
            links.sort_unstable();
            self.links.push(links.drain(..));
            self.groups.push(graphs[graph].groups.get(id).iter().map(|g| first_groups[graph] + g));
        }
        Ok(self)
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn ranks(&self) -> Range<Rank> {
        0..self.len() as Rank
    }

    pub(super) fn word(&self, rank: Rank) -> &str {
        spell(self.places[rank as usize], &self.searchers)
    }

    /// Takes time linear in the words.
    pub(super) fn find(&self, word: &str) -> Option<Rank> {
        let mut graphs = self.searchers.iter().zip(0..);
        let place = graphs
            .find_map(|(each, graph)| Some(Place { graph, id: each.graph().listed(word)? }))?;
        self.places.iter().position(|&other| other == place).map(|at| at as Rank)
    }

    /// True if `to` is high enough for a step from `from`, whether or not they are neighbours.
    #[inline]
    pub(super) fn is_uphill(&self, from: Rank, to: Rank) -> bool {
        to < self.above[from as usize]
    }

    /// The words that are high enough for a step from `rank`, but not from the rank before. A pass
    /// from the top adds these to their groups' running values, which then cover just the moves
    /// from `rank`.
    #[inline]
    pub(super) fn newly_uphill(&self, rank: Rank) -> Range<Rank> {
        rank.checked_sub(1).map_or(0, |before| self.above[before as usize])
            ..self.above[rank as usize]
    }

    /// The neighbours in small groups, the highest first.
    #[inline]
    pub(super) fn links(&self, rank: Rank) -> &[Rank] {
        self.links.get(rank)
    }

    /// Those of the [`links`](Self::links) that lead uphill.
    #[inline]
    pub(super) fn uphill_links(&self, from: Rank) -> impl Iterator<Item = Rank> + Clone {
        self.links(from).iter().copied().take_while(move |&to| self.is_uphill(from, to))
    }

    /// The numbers of a word's large groups.
    #[inline]
    pub(super) fn groups(&self, rank: Rank) -> impl Iterator<Item = usize> + Clone {
        self.groups.get(rank).iter().map(|&group| group as usize)
    }

    /// How many words the large groups have, added up.
    pub(super) fn member_count(&self) -> usize {
        self.groups.memory() / 4 - self.len() - 1
    }

    /// For each large group, its words, the lowest first.
    pub(super) fn members(&self, meter: &dyn Meter) -> Result<IdLists, Halt> {
        meter.spend(2 * self.len() * self.steps_per_word)?;
        meter.hold(4 * (self.group_count + self.member_count()))?;
        let write = |rank, _: &[u32], _, entry: &mut [u32]| entry[0] = rank as Rank;
        Ok(IdLists::by_member(self.group_count, self.groups.iter(), |_| 1, write))
    }
}

fn spell<'a>(place: Place, searchers: &'a [Searcher]) -> &'a str {
    searchers[place.graph as usize].graph().words().word(place.id)
}

/// Sorts `places`, and returns their scores.
fn sort_by_rank(
    places: &mut [Place],
    searchers: &[Searcher],
    meter: &dyn Meter,
) -> Result<Vec<f64>, Halt> {
    meter.spend(SORT_STEPS * places.len())?;
    meter.peak(16 * places.len())?;
    let score = |place: Place| searchers[place.graph as usize].graph().words().score(place.id);
    let mut scored: Vec<_> = places.iter().map(|&place| (score(place), place)).collect();
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    for tied in scored.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
        meter.spend(SORT_STEPS * tied.len())?;
        // Ids follow code points only within one graph.
        match searchers.len() {
            1 => tied.sort_unstable_by_key(|entry| entry.1.id),
            _ => tied.sort_unstable_by_key(|entry| spell(entry.1, searchers)),
        }
    }
    places.iter_mut().zip(&scored).for_each(|(place, entry)| *place = entry.1);
    Ok(scored.iter().map(|entry| entry.0).collect())
}

/// For each of `scores`, which go from the highest down, how many are uphill of it.
fn count_above(scores: &[f64], min_gain: MinGain) -> Vec<Rank> {
    let mut above = 0;
    let count = |&score: &f64| {
        while min_gain.is_uphill(score, scores[above]) {
            above += 1;
        }
        above as Rank
    };
    scores.iter().map(count).collect()
}
