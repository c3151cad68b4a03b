//! Answers many pairs, in their order.
//!
//! Each pair joins the larger of two groups: the pairs with its begin word, and those with its
//! end word. One search from that word answers the whole group, but it reads the whole graph,
//! which one pair's search seldom does. So a group shares a search as soon as what pairs have
//! cost so far says that this is cheaper, if the job could have the memory for it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::one_to_many::{self, measure_all};
use super::shortest::{Answer, Measure, measure};
use crate::engine::graph::{Direction, GraphKey};
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter, Passing, Unmetered, unmetered};
use crate::engine::words::{StringList, letter_count};

/// Begin words and end words. A side with one word serves every pair.
#[derive(Debug, Default)]
pub(crate) struct PairList {
    pub(crate) sides: [StringList; 2],
    pub(crate) len: usize,
    /// The lengths that were at hand, if any were looked for.
    pub(crate) known: Vec<Option<Answer<u16>>>,
}

impl PairList {
    /// Where a pair's word stands in `side`.
    #[inline]
    pub(crate) fn place(side: &StringList, pair: usize) -> usize {
        pair.min(side.len() - 1)
    }

    #[inline(always)]
    pub(crate) fn get(&self, pair: usize) -> [&str; 2] {
        let [begins, ends] = &self.sides;
        [begins.get(Self::place(begins, pair)), ends.get(Self::place(ends, pair))]
    }

    /// For each pair, its place in its group.
    fn groups(&self, meter: &dyn Meter) -> Result<Vec<Member>, Halt> {
        if let Some(side) = self.sides.iter().rposition(|side| side.len() == 1) {
            let (len, shares_end) = (self.len as u32, side == 1);
            meter.spend(self.len)?;
            let member = |pair| Member { later: len - pair - 1, next: pair + 1, shares_end };
            return Ok((0..len).map(member).collect());
        }
        let (mut numbers, mut sizes) = ([Vec::new(), Vec::new()], Vec::<u32>::new());
        for (side, numbers) in self.sides.iter().zip(&mut numbers) {
            let mut known: HashMap<&str, u32> = HashMap::default();
            for pair in 0..self.len {
                meter.spend(16)?;
                meter.peak(20 * self.len + 64 * sizes.len())?;
                let number = *known.entry(side.get(pair)).or_insert_with(|| {
                    sizes.push(0);
                    sizes.len() as u32 - 1
                });
                sizes[number as usize] += 1;
                numbers.push(number as usize);
            }
        }
        let mut heads = vec![Member::default(); sizes.len()];
        let mut members = vec![Member::default(); self.len];
        for pair in (0..self.len).rev() {
            let shares_end = sizes[numbers[1][pair]] >= sizes[numbers[0][pair]];
            let head = &mut heads[numbers[usize::from(shares_end)][pair]];
            members[pair] = Member { shares_end, ..*head };
            (head.next, head.later) = (pair as u32, head.later + 1);
        }
        Ok(members)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    /// How many pairs of the group come after this one, and the first of them.
    later: u32,
    next: u32,
    shares_end: bool,
}

/// The answers to many pairs, in their order. Each is made when it is asked for.
#[derive(Debug)]
pub struct Batch {
    pairs: PairList,
    /// Each with the pairs that it has answered alone, and the steps that they took.
    searchers: BTreeMap<GraphKey, (Searcher<'static>, usize, usize)>,
    with_counts: bool,
    members: Vec<Member>,
    /// Answers that a shared search has found ahead of their turn.
    ready: Vec<Option<Answer<Measure>>>,
    ready_memory: usize,
    next: usize,
}

impl Batch {
    pub(in crate::engine) fn new(
        pairs: PairList,
        searchers: BTreeMap<GraphKey, Searcher<'static>>,
        with_counts: bool,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let needs_search = with_counts || !searchers.values().all(Searcher::has_instant_distances);
        let members = if needs_search { pairs.groups(meter)? } else { Vec::new() };
        meter.hold(size_of_val(&members[..]))?;
        let searchers =
            searchers.into_iter().map(|(key, searcher)| (key, (searcher, 0, 0))).collect();
        Ok(Self {
            pairs,
            searchers,
            with_counts,
            members,
            ready: Vec::new(),
            ready_memory: 0,
            next: 0,
        })
    }

    /// Memory that it has gained since it was made.
    pub(crate) fn ready_memory(&self) -> usize {
        self.ready_memory + size_of_val(&self.ready[..])
    }

    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.next == self.pairs.len
    }

    #[inline]
    pub(crate) fn metered_next(
        &mut self,
        meter: &impl Meter,
    ) -> Result<Option<Answer<Measure>>, Halt> {
        if self.is_finished() {
            return Ok(None);
        }
        meter.spend(16)?;
        let pair = self.next;
        self.next += 1;
        match self.pairs.known.get(pair) {
            Some(Some(answer)) => Ok(Some(answer.map(Measure::uncounted))),
            _ => self.search(pair, meter),
        }
    }

    fn search(&mut self, pair: usize, meter: &dyn Meter) -> Result<Option<Answer<Measure>>, Halt> {
        meter.spend(48)?;
        if let Some(answer) = self.take_ready(pair) {
            return Ok(Some(answer));
        }

        let [begin, end] = self.pairs.get(pair);
        let letters = letter_count(begin);
        let (_, (searcher, alone, steps)) = (self.searchers.iter_mut())
            .find(|(key, _)| key.lengths.include(letters))
            .expect("every pair has a searcher");
        let member = self.members.get(pair).copied().unwrap_or_default();
        let adjacency = searcher.graph().adjacency();
        let shared_cost = adjacency.steps_for_all() * (1 + 2 * usize::from(self.with_counts));
        let unready = (self.pairs.len - self.ready.len()) * size_of::<Option<Answer<Measure>>>();
        if member.later == 0
            || (*steps / (*alone).max(1)).saturating_mul(member.later as usize) < shared_cost
            || !meter
                .could_hold(unready + one_to_many::memory_for(1 + member.later as usize, adjacency))
        {
            let meter = Passing::new(meter);
            let answer = measure(searcher, begin, end, self.with_counts, &meter)?;
            (*alone, *steps) = (*alone + 1, steps.saturating_add(meter.steps()));
            return Ok(Some(answer));
        }

        if self.ready.is_empty() {
            meter.hold(unready)?;
            self.ready.resize(self.pairs.len, None);
        }
        let after = |&pair: &usize| {
            Some(self.members[pair]).filter(|m| m.later > 0).map(|m| m.next as usize)
        };
        let group = std::iter::successors(Some(pair), after);
        let direction = if member.shares_end { Direction::Backward } else { Direction::Forward };
        let words = group.clone().map(|pair| self.pairs.get(pair));
        let (mut places, meter) = (group, Passing::new(meter));
        measure_all(searcher, words, direction, self.with_counts, &meter, |answer| {
            self.ready_memory += count_bytes(&answer);
            self.ready[places.next().expect("each pair has one answer")] = Some(answer);
        })?;
        Ok(self.take_ready(pair))
    }

    fn take_ready(&mut self, pair: usize) -> Option<Answer<Measure>> {
        let answer = self.ready.get_mut(pair)?.take()?;
        self.ready_memory -= count_bytes(&answer);
        Some(answer)
    }
}

fn count_bytes(answer: &Answer<Measure>) -> usize {
    match answer {
        Answer::Found(Measure { count: Some(count), .. }) => 32 + count.bits() as usize / 8,
        _ => 0,
    }
}

impl Iterator for Batch {
    type Item = Answer<Measure>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        unmetered(|_| self.metered_next(&Unmetered))
    }
}
