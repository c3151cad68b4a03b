//! Picks the ends of puzzles, in an order that a seed fixes for good.
//!
//! Daily games depend on this order, so none of the following may change:
//!
//! - Every pair of ends belongs to one *host*. That is the given end if there is one, the
//!   begin word in a directed graph, and otherwise the word that a coin picks, so that a pair and
//!   its reverse count once. The host is the begin word unless it is a given end word.
//! - Hosts take turns in the order of their keys, round after round, and each has its
//!   *partners* queued in the order of theirs.
//! - On its turn a host takes the first of its next `WINDOW` partners that has not been used
//!   in this round. If there is none, or it has been used itself, it passes. So no word
//!   comes twice in a round, however many puzzles it is an end of.
//!
//! Keys come from SplitMix64 over the seed and the words' ids. How many partners are
//! fetched at once is only a matter of speed.

use std::collections::VecDeque;

use super::partners::Partners;
use crate::engine::ladders;
use crate::engine::meter::{Halt, Meter};
use crate::engine::mix::mix;
use crate::engine::words::WordId;

const WINDOW: usize = 16;
/// Stands for the host that the request gives, which may be unlisted.
const GIVEN: WordId = WordId::MAX;

#[derive(Debug)]
struct Host {
    id: WordId,
    queue: VecDeque<WordId>,
    /// How many partners have been queued so far, and whether that is all of them.
    fetched: usize,
    exhausted: bool,
}

impl Host {
    fn new(id: WordId) -> Self {
        Self { id, queue: VecDeque::new(), fetched: 0, exhausted: false }
    }
}

#[derive(Debug)]
pub(super) struct Pairs {
    pub(super) partners: Partners,
    /// For each word, the last round that used it.
    used_in: Vec<u64>,
    round: u64,
    hosts: Vec<Host>,
    turn: usize,
    pub(super) queue_memory: usize,
}

fn host_key(seed: u64, host: WordId) -> u64 {
    mix(mix(seed, 0), host.into())
}

/// The coin that picks the host of a pair.
fn hosts_pair(seed: u64, host: WordId, partner: WordId) -> bool {
    let pair = u64::from(host.min(partner)) << 32 | u64::from(host.max(partner));
    let lower_hosts = mix(mix(seed, 1), pair) >> 63 == 1;
    lower_hosts == (host < partner)
}

impl Pairs {
    pub(super) fn new(partners: Partners, meter: &dyn Meter) -> Result<Self, Halt> {
        let wanted = &partners.wanted;
        let count = wanted.eligible.len();
        meter.hold(count * (8 + size_of::<Host>()))?;
        let mut hosts = vec![GIVEN];
        if wanted.begin.is_none() && wanted.end.is_none() {
            hosts = (0..count as WordId).filter(|&id| wanted.eligible[id as usize]).collect();
            hosts.sort_by_cached_key(|&id| host_key(wanted.seed, id));
        }
        Ok(Self {
            partners,
            used_in: vec![0; count],
            round: 1,
            hosts: hosts.into_iter().map(Host::new).collect(),
            turn: 0,
            queue_memory: 0,
        })
    }

    /// The begin and end words of the next puzzle, or none if there are no more.
    pub(super) fn next(&mut self, meter: &dyn Meter) -> Result<Option<[&str; 2]>, Halt> {
        if self.partners.wanted.begin.is_some() && self.partners.wanted.end.is_some() {
            return self.only_puzzle(meter);
        }
        loop {
            if self.turn == self.hosts.len() {
                (self.hosts).retain(|host| !host.exhausted || !host.queue.is_empty());
                (self.turn, self.round) = (0, self.round + 1);
            }
            if self.hosts.is_empty() {
                return Ok(None);
            }
            meter.spend(WINDOW)?;
            let taken = self.take_turn(meter)?;
            self.turn += 1;
            if let Some((host, partner)) = taken {
                let words = self.partners.searcher.graph().words();
                let partner = words.word(partner);
                return Ok(Some(match (&self.partners.wanted.begin, &self.partners.wanted.end) {
                    (Some(begin), _) => [begin, partner],
                    (_, Some(end)) => [partner, end],
                    _ => [words.word(host), partner],
                }));
            }
        }
    }

    fn only_puzzle(&mut self, meter: &dyn Meter) -> Result<Option<[&str; 2]>, Halt> {
        let (Some(begin), Some(end), Some(_)) =
            (&self.partners.wanted.begin, &self.partners.wanted.end, self.hosts.pop())
        else {
            return Ok(None);
        };
        let Some(ladders) = ladders::ladders(&self.partners.searcher, begin, end, meter)?.found()
        else {
            return Ok(None);
        };
        let is_unique = ladders.words().len() == ladders.length();
        let wanted = &self.partners.wanted;
        let is_friendly = match wanted.min_solution_score.filter(|_| ladders.length() > 2) {
            Some(least) => ladders.metered_best(meter)?.lowest_score >= Some(least),
            None => true,
        };
        let fits =
            wanted.lengths.contains(&ladders.length()) && (is_unique || !wanted.unique_solution);
        Ok((fits && is_friendly).then_some([begin, end]))
    }

    fn take_turn(&mut self, meter: &dyn Meter) -> Result<Option<(WordId, WordId)>, Halt> {
        let host = &self.hosts[self.turn];
        let id = host.id;
        if self.used_in.get(id as usize) == Some(&self.round) {
            return Ok(None);
        }
        if host.queue.len() < WINDOW && !host.exhausted {
            self.refill(meter)?;
        }
        let queue = &mut self.hosts[self.turn].queue;
        let is_free = |&partner: &WordId| self.used_in[partner as usize] != self.round;
        let free = queue.iter().take(WINDOW).position(is_free);
        let Some(partner) = free.and_then(|at| queue.remove(at)) else {
            return Ok(None);
        };
        for word in [id, partner] {
            if let Some(round) = self.used_in.get_mut(word as usize) {
                *round = self.round;
            }
        }
        Ok(Some((id, partner)))
    }

    /// Queues the current host's next partners: more each time, since each time is a search.
    fn refill(&mut self, meter: &dyn Meter) -> Result<(), Halt> {
        let Host { id, fetched, .. } = self.hosts[self.turn];
        let seed = self.partners.wanted.seed;
        let hosts_all = id == GIVEN || self.partners.searcher.graph().is_directed();
        let mut partners = Vec::new();
        self.partners.each(id, meter, |partner| {
            if hosts_all || hosts_pair(seed, id, partner) {
                partners.push((mix(host_key(seed, id), partner.into()), partner));
            }
        })?;
        let wanted = 4 * fetched + 2 * WINDOW;
        let exhausted = partners.len() <= wanted;
        if !exhausted {
            partners.select_nth_unstable(wanted);
            partners.truncate(wanted);
        }
        meter.spend(16 * partners.len())?;
        partners.sort_unstable();

        let host = &mut self.hosts[self.turn];
        let capacity = host.queue.capacity();
        (host.queue).extend(partners[fetched..].iter().map(|&(_, partner)| partner));
        (host.fetched, host.exhausted) = (partners.len(), exhausted);
        let grown = 4 * (host.queue.capacity() - capacity);
        self.queue_memory += grown;
        meter.hold(grown)
    }
}
