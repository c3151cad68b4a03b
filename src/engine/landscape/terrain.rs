//! The words of a question in order of score, with the moves between them.

use std::hint::black_box;
use std::ops::Range;

use super::order::greatest_first;
use crate::engine::graph::{Adjacency, Direction, MinGain};
use crate::engine::id_lists::IdLists;
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// A word's place among the words by score, the highest first, and then by code point.
pub(super) type Rank = u32;

const UNRANKED: Rank = Rank::MAX;
/// The moves of this many words are found before any is read, so that the cache misses overlap.
const AT_ONCE: usize = 64;

/// A word, as one of the terrain's graphs knows it.
#[derive(Clone, Copy, Debug)]
struct Place {
    graph: u32,
    id: WordId,
}

/// Words of one or more graphs, numbered by rank, so that a pass reads memory in order.
#[derive(Debug)]
pub(crate) struct Terrain {
    searchers: Vec<Searcher<'static>>,
    places: Vec<Place>,
    /// For each word of each graph, its rank if it has one.
    ranks: Vec<Vec<Rank>>,
    pub(super) scores: Vec<f64>,
    /// For each word, how many words are high enough for a step from it: those of the first ranks.
    above: Vec<Rank>,
    /// For each word, its uphill neighbours in small groups.
    uphill_links: IdLists,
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
        meter.hold(size_of::<Place>() * count)?;
        let mut places = Vec::with_capacity(count);
        for (searcher, number) in searchers.iter().zip(0..) {
            let graph = searcher.graph();
            let in_play = (0..graph.words().len() as WordId).filter(|&id| graph.in_play(id));
            places.extend(in_play.map(|id| Place { graph: number, id }));
        }
        // Ids follow code points only within one graph.
        if searchers.len() > 1 {
            meter.spend(64 * places.len())?;
            meter.peak(size_of_val(&places[..]))?;
            places.sort_by_key(|&place| spell(place, &searchers));
        }
        Self::new(searchers, &places, meter)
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
        meter.spend(16 * bfs.reached().len())?;
        meter.hold(size_of::<Place>() * bfs.reached().len())?;
        let mut places: Vec<_> = ids.map(|id| Place { graph: 0, id }).collect();
        drop(bfs);
        places.sort_unstable_by_key(|place| place.id);
        Self::new(vec![searcher], &places, meter)
    }

    /// `by_spelling` has the words in code-point order.
    fn new(
        searchers: Vec<Searcher<'static>>,
        by_spelling: &[Place],
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let graphs: Vec<_> = searchers.iter().map(Searcher::graph).collect();
        let all_words: usize = graphs.iter().map(|graph| graph.words().len()).sum();
        meter.spend(all_words / 4 + 16 * by_spelling.len())?;
        meter.hold(4 * all_words + 28 * by_spelling.len())?;
        let score = |place: &Place| graphs[place.graph as usize].words().score(place.id);
        let scores: Vec<f64> = by_spelling.iter().map(score).collect();
        let order = greatest_first(&scores, meter)?;
        let places: Vec<Place> = order.iter().map(|&at| by_spelling[at as usize]).collect();
        let scores: Vec<f64> = order.into_iter().map(|at| scores[at as usize]).collect();
        let mut ranks: Vec<_> = graphs.iter().map(|g| vec![UNRANKED; g.words().len()]).collect();
        for (place, rank) in places.iter().zip(0..) {
            ranks[place.graph as usize][place.id as usize] = rank;
        }
        let above = count_above(&scores, graphs.first().map(|g| g.min_gain()).unwrap_or_default());
        let (uphill_links, groups, group_count, steps_per_word) = Default::default();
        let mut terrain = Self {
            searchers,
            places,
            ranks,
            scores,
            above,
            uphill_links,
            groups,
            group_count,
            steps_per_word,
        };
        terrain.copy_moves(by_spelling, meter)?;
        Ok(terrain)
    }

    /// Copies the groups and the uphill links from the graphs.
    fn copy_moves(&mut self, by_spelling: &[Place], meter: &dyn Meter) -> Result<(), Halt> {
        let graphs: Vec<_> = self.searchers.iter().map(|each| each.graph().adjacency()).collect();
        let mut first_groups = Vec::new();
        for graph in &graphs {
            first_groups.push(self.group_count as u32);
            self.group_count += graph.members.len();
        }
        let moves = |&Place { graph, id }: &Place| {
            let Adjacency { links, groups, .. } = graphs[graph as usize];
            (links.get(id), groups.get(id))
        };
        let sizes =
            by_spelling.iter().map(moves).map(|(links, groups)| [links.len(), groups.len()]);
        let [link_count, member_count] = sizes.fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        self.steps_per_word = 8 + 2 * (link_count + member_count) / self.len().max(1);
        self.uphill_links = IdLists::with_capacity(self.len(), link_count / 2);
        self.groups = IdLists::with_capacity(self.len(), member_count);
        meter.hold(4 * member_count)?;

        let (mut found, mut kept) = (Vec::with_capacity(AT_ONCE), Vec::new());
        for (places, above) in self.places.chunks(AT_ONCE).zip(self.above.chunks(AT_ONCE)) {
            meter.spend(2 * places.len() * self.steps_per_word)?;
            found.extend(places.iter().map(moves));
            let ends = |list: &[u32]| list.first().zip(list.last()).map_or(0, |(a, b)| a ^ b);
            black_box(
                found.iter().fold(0, |all, (links, groups)| all ^ ends(links) ^ ends(groups)),
            );
            let before = self.uphill_links.memory();
            for ((place, &above), (links, groups)) in places.iter().zip(above).zip(found.drain(..))
            {
                let (ranks, mut count) = (&self.ranks[place.graph as usize][..], 0);
                kept.resize(kept.len().max(links.len()), 0);
                // Whether a link leads uphill is a coin toss, so nothing here branches on it.
                for &id in links {
                    kept[count] = ranks[id as usize];
                    count += usize::from(ranks[id as usize] < above);
                }
                self.uphill_links.push(kept[..count].iter().copied());
                self.groups.push(groups.iter().map(|g| first_groups[place.graph as usize] + g));
            }
            meter.hold(self.uphill_links.memory() - before)?;
        }
        Ok(())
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

    pub(super) fn find(&self, word: &str) -> Option<Rank> {
        let mut graphs = self.searchers.iter().zip(&self.ranks);
        let rank =
            graphs.find_map(|(each, ranks)| Some(ranks[each.graph().listed(word)? as usize]));
        rank.filter(|&rank| rank != UNRANKED)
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

    /// A word's neighbours in small groups, uphill or not.
    #[inline]
    pub(super) fn links(&self, rank: Rank) -> impl Iterator<Item = Rank> {
        let Place { graph, id } = self.places[rank as usize];
        let (links, ranks) = (
            self.searchers[graph as usize].graph().adjacency().links.get(id),
            &self.ranks[graph as usize],
        );
        links.iter().map(|&id| ranks[id as usize]).filter(|&rank| rank != UNRANKED)
    }

    /// Those of the [`links`](Self::links) that lead uphill.
    #[inline]
    pub(super) fn uphill_links(&self, from: Rank) -> impl Iterator<Item = Rank> + Clone {
        self.uphill_links.get(from).iter().copied()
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
