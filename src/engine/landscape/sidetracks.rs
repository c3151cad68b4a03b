//! The moves from each word other than its best, sorted only as far as the ladders need them.
//!
//! Every ladder starts at the *origin*, which is not a word. Its moves lead to the words where the
//! walk may begin, so one begin word and many are the same case.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use super::best_moves::{Best, best_ladders};
use super::terrain::Rank;
use super::walk::Walk;
use super::wide::Wide;
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};

/// How many of a word's sidetracks are sorted at first.
const FIRST_SORTED: usize = 4;

/// A move that is not the best from its word. The greater of two comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sidetrack {
    /// The chance of the likeliest ladder that starts with it, as a share of the best from there.
    pub(super) factor: Wide,
    from: Reverse<Rank>,
    to: Reverse<Rank>,
}

/// The first of one word's sidetracks.
#[derive(Debug, Default)]
struct Sorted {
    first: Vec<Sidetrack>,
    is_all: bool,
}

#[derive(Debug)]
pub(super) struct Sidetracks {
    walk: Arc<Walk>,
    members: IdLists,
    /// For each word, and last for the origin.
    best: Vec<Option<Best>>,
    sorted: HashMap<Rank, Sorted>,
    sorted_memory: usize,
}

impl Sidetracks {
    pub(super) fn new(walk: Arc<Walk>, end: Option<Rank>, meter: &dyn Meter) -> Result<Self, Halt> {
        let mut best = best_ladders(&walk, end, meter)?;
        let beginnings = walk.beginnings.clone();
        let ladders = beginnings.clone().filter_map(|to| Some((best[to as usize]?.chance, to)));
        let likeliest = ladders.max_by_key(|&(chance, to)| (chance, Reverse(to)));
        best.push(likeliest.map(|(chance, to)| Best {
            chance: chance / Wide::new(beginnings.len() as f64),
            next: Some(to),
        }));
        let members = walk.terrain.members(meter)?;
        Ok(Self { walk, members, best, sorted: HashMap::default(), sorted_memory: 0 })
    }

    fn origin(&self) -> Rank {
        self.walk.terrain.len() as Rank
    }

    fn best_move(&self, from: Rank) -> Option<Rank> {
        self.best[from as usize]?.next
    }

    /// The chance of the ladder with no sidetrack, if there is any ladder.
    pub(super) fn best_chance(&self) -> Option<Wide> {
        self.best[self.origin() as usize].map(|best| best.chance)
    }

    pub(super) fn gained_memory(&self) -> usize {
        self.sorted_memory
    }

    /// The words of the ladder that has these sidetracks, which are given from the last back.
    pub(super) fn spell(
        &self,
        mut taken: Vec<Sidetrack>,
        meter: &dyn Meter,
    ) -> Result<Vec<String>, Halt> {
        let (mut words, mut at, mut memory) = (Vec::new(), self.origin(), 0);
        loop {
            let sidetrack = taken.pop_if(|next| next.from.0 == at).map(|next| next.to.0);
            let Some(next) = sidetrack.or(self.best_move(at)) else { break };
            let word = self.walk.terrain.word(next);
            meter.spend(32 + word.len())?;
            memory += 2 * size_of::<String>() + word.len();
            meter.peak(memory)?;
            words.push(word.to_owned());
            at = next;
        }
        Ok(words)
    }

    /// The likeliest sidetrack that a ladder could take after its `last`. With `after`, it is the
    /// one that follows that in their order.
    pub(super) fn likeliest(
        &mut self,
        last: Option<Sidetrack>,
        after: Option<Sidetrack>,
        meter: &dyn Meter,
    ) -> Result<Option<Sidetrack>, Halt> {
        let (mut at, mut likeliest) = (last.map_or(self.origin(), |last| last.to.0), None);
        while let Some(next) = self.best_move(at) {
            likeliest = likeliest.max(self.first_from(at, after, meter)?);
            at = next;
        }
        Ok(likeliest)
    }

    fn first_from(
        &mut self,
        from: Rank,
        after: Option<Sidetrack>,
        meter: &dyn Meter,
    ) -> Result<Option<Sidetrack>, Halt> {
        loop {
            meter.spend(32)?;
            let mut known = 0;
            if let Some(Sorted { first, is_all }) = self.sorted.get(&from) {
                let at = after.map_or(0, |after| first.partition_point(|&other| other >= after));
                if at < first.len() || *is_all {
                    return Ok(first.get(at).copied());
                }
                known = first.len();
            }
            let sorted = self.sort(from, FIRST_SORTED.max(2 * known), meter)?;
            let entry = if known == 0 { 3 * size_of::<(Rank, Sorted)>() } else { 0 };
            let gained = entry + size_of::<Sidetrack>() * (sorted.first.len() - known);
            meter.hold(gained)?;
            self.sorted_memory += gained;
            self.sorted.insert(from, sorted);
        }
    }

    /// The first `count` sidetracks from a word that has a best move. Takes time linear in its moves.
    fn sort(&self, from: Rank, count: usize, meter: &dyn Meter) -> Result<Sorted, Halt> {
        let (walk, is_origin) = (&*self.walk, from == self.origin());
        let worth = |to: Rank| {
            let onward = self.best[to as usize]?.chance;
            Some(if is_origin { onward } else { Wide::new(walk.weight(from, to)) * onward })
        };
        let best_move = self.best_move(from);
        let most = best_move.and_then(worth).expect("a best move leads to a ladder");
        let mut moves = self.moves_from(from);
        meter.spend(32 * moves.len())?;
        meter.peak((8 + size_of::<Sidetrack>()) * moves.len())?;
        moves.retain(|&to| Some(to) != best_move);
        let mut first = Vec::with_capacity(moves.len());
        first.extend(moves.into_iter().filter_map(|to| {
            // Rounding can put a move that is as good as the best just over it.
            let factor = (worth(to)? / most).min(Wide::ONE);
            Some(Sidetrack { factor, from: Reverse(from), to: Reverse(to) })
        }));
        let is_all = first.len() <= count;
        if !is_all {
            first.select_nth_unstable_by_key(count, |&sidetrack| Reverse(sidetrack));
            first.truncate(count);
        }
        first.sort_unstable_by_key(|&sidetrack| Reverse(sidetrack));
        Ok(Sorted { first: first.to_vec(), is_all })
    }

    fn moves_from(&self, from: Rank) -> Vec<Rank> {
        let walk = &*self.walk;
        if from == self.origin() {
            return walk.beginnings.clone().collect();
        }
        let is_move =
            |&to: &Rank| walk.terrain.is_uphill(from, to) && walk.aims_at(from, walk.height(to));
        let in_group =
            |group| self.members.get(group as u32).iter().rev().copied().take_while(is_move);
        walk.links_from(from).chain(walk.groups_from(from).flat_map(in_group)).collect()
    }
}
