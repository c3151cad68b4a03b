//! Picks the ends of puzzles, in an order that a seed fixes for good.
//!
//! Daily games depend on this order, so none of the following may change:
//!
//! - Every pair of ends belongs to one *host*. That is the given end if there is one, the
//!   begin word under `uphill`, and otherwise the word that a coin picks, so that a pair and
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
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::{Anchor, Direction};
use super::sweep::Sweep;
use super::{Board, Halt, Meter, Shelf, WordId};

const WINDOW: usize = 16;
/// Stands for the host that the request gives, which may be unlisted.
const GIVEN: WordId = WordId::MAX;

/// Which puzzles are wanted. Words are normalised and of the board's length.
#[derive(Debug)]
pub(crate) struct PuzzleSpec {
    pub(crate) begin: Option<String>,
    pub(crate) end: Option<String>,
    /// Words in the shortest ladder; at least 2.
    pub(crate) lengths: RangeInclusive<usize>,
    pub(crate) unique_solution: bool,
    pub(crate) seed: u64,
    /// If set, the ends that are picked must be among these words.
    pub(crate) ends_from: Option<Arc<Shelf>>,
}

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

/// The puzzles of one request. Memory follows the words plus the puzzles given so far.
#[derive(Debug)]
pub(crate) struct Puzzles {
    board: Board,
    spec: PuzzleSpec,
    /// For each word, whether it may be picked as an end.
    eligible: Vec<bool>,
    /// For each word, the last round that used it.
    used_in: Vec<u64>,
    round: u64,
    hosts: Vec<Host>,
    turn: usize,
    queue_memory: usize,
}

/// SplitMix64's output function on `state + value`: a bijection in each argument.
fn mix(state: u64, value: u64) -> u64 {
    let mut z = state.wrapping_add(value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

impl Puzzles {
    pub(crate) fn new(board: Board, spec: PuzzleSpec, meter: &mut dyn Meter) -> Result<Self, Halt> {
        let count = board.shelf.len();
        meter.spend(64 * count)?;
        meter.hold(count * (9 + size_of::<Host>()))?;
        let is_eligible = |id| {
            let among = |ends: &Arc<Shelf>| ends.find(board.shelf.word(id)).is_some();
            board.in_play(id) && spec.ends_from.as_ref().is_none_or(among)
        };
        let mut puzzles = Self {
            eligible: (0..count as WordId).map(is_eligible).collect(),
            used_in: vec![0; count],
            round: 1,
            hosts: Vec::new(),
            turn: 0,
            queue_memory: 0,
            board,
            spec,
        };
        let mut hosts = vec![GIVEN];
        if puzzles.spec.begin.is_none() && puzzles.spec.end.is_none() {
            let ids = 0..count as WordId;
            hosts = ids.filter(|&id| puzzles.eligible[id as usize]).collect();
            hosts.sort_by_cached_key(|&id| puzzles.host_key(id));
        }
        puzzles.hosts = hosts.into_iter().map(Host::new).collect();
        Ok(puzzles)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Memory that the generator has gained since it was made.
    pub(crate) fn queue_memory(&self) -> usize {
        self.queue_memory
    }

    fn host_key(&self, host: WordId) -> u64 {
        mix(mix(self.spec.seed, 0), host.into())
    }

    fn partner_key(&self, host: WordId, partner: WordId) -> u64 {
        mix(self.host_key(host), partner.into())
    }

    fn hosts_pair(&self, host: WordId, partner: WordId) -> bool {
        if host == GIVEN || self.board.uphill {
            return true;
        }
        let pair = u64::from(host.min(partner)) << 32 | u64::from(host.max(partner));
        let lower_hosts = mix(mix(self.spec.seed, 1), pair) >> 63 == 1;
        lower_hosts == (host < partner)
    }

    /// The begin and end words of the next puzzle, or none if there are no more.
    pub(crate) fn next(&mut self, meter: &mut dyn Meter) -> Result<Option<[&str; 2]>, Halt> {
        if self.spec.begin.is_some() && self.spec.end.is_some() {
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
                let partner = self.board.shelf.word(partner);
                return Ok(Some(match (&self.spec.begin, &self.spec.end) {
                    (Some(begin), _) => [begin, partner],
                    (_, Some(end)) => [partner, end],
                    _ => [self.board.shelf.word(host), partner],
                }));
            }
        }
    }

    fn only_puzzle(&mut self, meter: &mut dyn Meter) -> Result<Option<[&str; 2]>, Halt> {
        let (Some(begin), Some(end), Some(_)) =
            (&self.spec.begin, &self.spec.end, self.hosts.pop())
        else {
            return Ok(None);
        };
        let Some(ladders) = self.board.ladders(begin, end, meter)?.found() else {
            return Ok(None);
        };
        let is_unique = ladders.words().len() == ladders.length();
        let wanted = self.spec.lengths.contains(&ladders.length())
            && (is_unique || !self.spec.unique_solution);
        Ok(wanted.then_some([begin, end]))
    }

    fn take_turn(&mut self, meter: &mut dyn Meter) -> Result<Option<(WordId, WordId)>, Halt> {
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
    fn refill(&mut self, meter: &mut dyn Meter) -> Result<(), Halt> {
        let Host { id, fetched, .. } = self.hosts[self.turn];
        let mut partners = self.partners(id, meter)?;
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

    /// Every partner of `host`, with its key.
    fn partners(&self, host: WordId, meter: &mut dyn Meter) -> Result<Vec<(u64, WordId)>, Halt> {
        let (board, spec) = (&self.board, &self.spec);
        let direction = match spec.end {
            Some(_) => Direction::Backward,
            None => Direction::Forward,
        };
        let anchor = match spec.begin.as_ref().or(spec.end.as_ref()) {
            Some(given) => board.anchor(given, direction, meter)?,
            None => Anchor::Inside(host),
        };
        let mut sweep = Sweep::new(board, &anchor, direction);
        if spec.unique_solution {
            sweep = sweep.counting_ways();
        }
        let mut partners = Vec::new();
        while let Some(steps) = sweep.advance(spec.lengths.end() - 1, meter)? {
            if !spec.lengths.contains(&(steps + 1)) {
                continue;
            }
            meter.spend(4 * sweep.layer().len())?;
            meter.peak(16 * (partners.len() + sweep.layer().len()))?;
            let suits = |&&id: &&WordId| {
                self.eligible[id as usize]
                    && self.hosts_pair(host, id)
                    && (!spec.unique_solution || sweep.has_one_way(id))
            };
            let keyed = |&id: &WordId| (self.partner_key(host, id), id);
            partners.extend(sweep.layer().iter().filter(suits).map(keyed));
        }
        Ok(partners)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn mix_is_splitmix64() {
        let outputs = [0, 1].map(|index| super::mix(0, index));
        assert_eq!(outputs, [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    }
}
