//! The memory budget of `--max-memory-bytes`. A call reserves bytes here before it uses them.
//!
//! Each kind of use has a *share*, a cap of its own, so that none can starve another: uploads that
//! filled the budget would leave no room to answer them. The shares add up to more than the budget,
//! so the total is checked too. Its last sixteenth is only for small reservations, which keeps
//! small calls working under load. Idle cached graphs are dropped before a call is refused or kept
//! waiting.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

use super::eviction::Evictables;
use crate::options::Limits;
use crate::service::wire::Error;

const FLAG: &str = "max-memory-bytes";
/// A reservation up to this size is *small*.
pub(super) const SMALL_BYTES: usize = 32 << 10;
/// At least this much is kept for small reservations, however small the budget is.
const LEAST_SMALL_ROOM: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Share {
    /// Open calls, and answers that are on their way.
    Transport,
    /// Requests, from their first byte until they are answered.
    Requests,
    /// Indexes, searches, counts, and the state of open streams.
    Work,
}

/// What a call keeps in use itself, besides the memory of its job. Waiting cannot free it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OwnUse {
    /// The call and its request, or later its answer.
    pub(super) in_transit: usize,
    /// The cached graphs that it works on.
    pub(super) borrowed: usize,
}

#[derive(Debug)]
pub(crate) struct Budget {
    /// The flag's value, for messages.
    total: usize,
    /// The most that may be in use after a large reservation: in all, and in each share. Small ones
    /// may go `small_room` past the first, and half of that past the second.
    ceiling: usize,
    shares: [usize; 3],
    small_room: usize,
    ledger: Mutex<Ledger>,
    pub(super) evictables: Evictables,
}

#[derive(Debug, Default)]
struct Ledger {
    used: [usize; 3],
    /// Jobs that wait for room, by the power of two of their size and then by arrival.
    queue: BTreeMap<QueueKey, (usize, oneshot::Sender<Reservation>)>,
    arrivals: u64,
}

type QueueKey = (u32, u64);

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Arc<Self> {
        let total = limits.max_memory_bytes;
        let requests = limits.max_request_bytes.clamp(total / 4, total / 2);
        Arc::new(Self {
            total,
            ceiling: total - total / 16,
            shares: [total / 2, requests, total - total / 4],
            small_room: LEAST_SMALL_ROOM.max(total / 16),
            ledger: Mutex::default(),
            evictables: Evictables::default(),
        })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn used(&self, share: Share) -> usize {
        self.ledger().used[share as usize]
    }

    /// Makes an empty reservation, which can then grow.
    pub(crate) fn open(self: &Arc<Self>, share: Share) -> Reservation {
        Reservation { budget: Arc::clone(self), share, bytes: AtomicUsize::new(0) }
    }

    /// True while the room that is kept for small calls is in use.
    pub(crate) fn is_crowded(&self) -> bool {
        let used = self.ledger().used;
        used.iter().sum::<usize>() > self.ceiling
            || used.iter().zip(self.shares).any(|(&used, share)| used > share)
    }

    /// True while there is enough room to keep a refused call open, to delay its refusal or to
    /// discard its request.
    pub(crate) fn has_room_to_spare(&self) -> bool {
        self.is_transport_within(3)
    }

    /// True while there is so much room that a refused call may stay open even if it sends little.
    pub(crate) fn is_calm(&self) -> bool {
        self.is_transport_within(2)
    }

    /// True if open calls use at most this many quarters of their share, and the budget is not
    /// full.
    fn is_transport_within(&self, quarters: usize) -> bool {
        let (used, share) = (self.ledger().used, self.shares[Share::Transport as usize]);
        used[Share::Transport as usize] <= share / 4 * quarters
            && used.iter().sum::<usize>() <= self.ceiling
    }

    pub(super) fn busy(&self) -> Error {
        Error::busy("other calls are using the memory that this one needs", FLAG, self.total)
    }

    fn too_large(&self) -> Error {
        Error::too_large(
            "the call needs more memory than the server can give to one",
            FLAG,
            self.total,
        )
    }

    /// The most work that a call could reserve with no other call on the server.
    pub(super) fn most_for_one(&self, own: OwnUse) -> usize {
        let most =
            self.shares[Share::Work as usize].min(self.ceiling.saturating_sub(own.in_transit));
        most.saturating_sub(own.borrowed).max(SMALL_BYTES)
    }

    /// Fails if a call could not reserve `bytes` of work however long it waited.
    pub(super) fn check_alone(&self, bytes: usize, own: OwnUse) -> Result<(), Error> {
        if bytes <= self.most_for_one(own) { Ok(()) } else { Err(self.too_large()) }
    }

    /// Fails if a new reservation of `bytes` would, without making one.
    pub(super) fn check_room(&self, share: Share, bytes: usize) -> Result<(), Error> {
        self.make_room(share, 0, bytes).map(drop)
    }

    /// Drops cached graphs until a reservation can grow `from` one size `to` another. It returns
    /// the ledger still locked, so that no other call takes the room first.
    fn make_room(
        &self,
        share: Share,
        from: usize,
        to: usize,
    ) -> Result<MutexGuard<'_, Ledger>, Error> {
        loop {
            let ledger = self.ledger();
            let Err(error) = self.check(&ledger, share, from, to) else {
                return Ok(ledger);
            };
            // Graphs count in the share for work, so dropping them cannot help another share that
            // is itself full.
            let is_own_share_full = share != Share::Work
                && ledger.used[share as usize] + to - from > self.shares[share as usize];
            drop(ledger);
            if !error.waiting_helps() || is_own_share_full || !self.evictables.evict_one() {
                return Err(error);
            }
        }
    }

    fn check(&self, ledger: &Ledger, share: Share, from: usize, to: usize) -> Result<(), Error> {
        let extra = if to <= SMALL_BYTES { self.small_room } else { 0 };
        let (limit, more) = (self.shares[share as usize] + extra / 2, to - from);
        if to > limit {
            return Err(self.too_large());
        }
        let fits = ledger.used[share as usize] + more <= limit
            && ledger.used.iter().sum::<usize>() + more <= self.ceiling + extra;
        if fits { Ok(()) } else { Err(self.busy()) }
    }

    /// Waits for room for `bytes` of work, or for half the share if that is less. Smaller jobs
    /// go first, and only those that get their room are woken.
    pub(super) async fn queue_for(self: &Arc<Self>, bytes: usize, own: OwnUse) -> Reservation {
        let share = self.shares[Share::Work as usize];
        // More than this would never be granted.
        let grantable =
            (share - share / 4).saturating_sub(own.borrowed).min(self.most_for_one(own));
        let bytes = bytes.min(share / 2).min(grantable);
        let Some(size) = bytes.checked_ilog2() else {
            return self.open(Share::Work);
        };
        let (sender, granted) = oneshot::channel();
        let _waiting = {
            let mut ledger = self.ledger();
            ledger.arrivals += 1;
            let place = (size, ledger.arrivals);
            ledger.queue.insert(place, (bytes, sender));
            self.grant(ledger);
            Waiting(self, place)
        };
        granted.await.unwrap_or_else(|_| self.open(Share::Work))
    }

    /// Gives room to the jobs that wait. It leaves a quarter of the share, for running jobs that
    /// need more than they expected.
    fn grant(self: &Arc<Self>, mut ledger: MutexGuard<'_, Ledger>) {
        let share = self.shares[Share::Work as usize];
        let mut granted = Vec::new();
        while let Some((_, &(bytes, _))) = ledger.queue.first_key_value()
            && ledger.used[Share::Work as usize] + bytes <= share - share / 4
            && self.check(&ledger, Share::Work, 0, bytes).is_ok()
        {
            ledger.used[Share::Work as usize] += bytes;
            granted.extend(ledger.queue.pop_first());
        }
        let is_short = !ledger.queue.is_empty();
        // If a job has left, its reservation is dropped below, and dropping one takes this lock.
        drop(ledger);
        for (_, (bytes, sender)) in granted {
            let reservation = self.open(Share::Work);
            reservation.bytes.store(bytes, Ordering::Relaxed);
            let _gone = sender.send(reservation);
        }
        // Freeing a graph's memory calls `grant` again, so this repeats until no job waits or no
        // graph is idle.
        if is_short {
            self.evictables.evict_one();
        }
    }
}

/// Leaves the queue on drop.
struct Waiting<'a>(&'a Budget, QueueKey);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.ledger().queue.remove(&self.1);
    }
}

/// Bytes of one share, given back on drop.
#[derive(Debug)]
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    share: Share,
    bytes: AtomicUsize,
}

impl Reservation {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub(super) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Grows to at least `bytes`, or fails at once.
    pub(crate) fn grow_to(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.bytes() {
            self.set(&mut *self.budget.make_room(self.share, self.bytes(), bytes)?, bytes);
        }
        Ok(())
    }

    /// Records memory that is in use already, or may not be refused, even past the budget.
    pub(crate) fn overdraw(self, bytes: usize) -> Self {
        self.set(&mut self.budget.ledger(), bytes);
        self
    }

    pub(super) fn shrink_to(&self, bytes: usize) {
        if bytes < self.bytes() {
            let mut ledger = self.budget.ledger();
            self.set(&mut ledger, bytes);
            self.budget.grant(ledger);
        }
    }

    fn set(&self, ledger: &mut Ledger, bytes: usize) {
        let used = &mut ledger.used[self.share as usize];
        *used = *used + bytes - self.bytes.swap(bytes, Ordering::Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn budget(total: usize) -> Arc<Budget> {
        Budget::new(&Limits { max_memory_bytes: total, ..Limits::defaults() })
    }

    #[test]
    fn the_shares_together_stay_within_any_budget() {
        for total in [16 << 20, 48 << 20, 100 << 20, 1 << 30] {
            let (budget, mut held) = (budget(total), Vec::new());
            for bytes in [1 << 20, SMALL_BYTES] {
                let before = held.len();
                for share in [Share::Requests, Share::Work, Share::Transport] {
                    let reserve = || Some(budget.open(share)).filter(|r| r.grow_to(bytes).is_ok());
                    held.extend(std::iter::from_fn(reserve));
                }
                assert!(held.len() > before, "no room for {bytes} in {total}");
            }
            let used: usize = held.iter().map(Reservation::bytes).sum();
            assert!(used <= total && used > total - total / 8, "{used} of {total}");
        }
    }

    #[test]
    fn a_call_does_not_wait_for_room_that_it_holds_itself() {
        for (in_transit, borrowed) in [(0, 30 << 20), (0, 47 << 20), (32 << 20, 20 << 20)] {
            let (budget, own) = (budget(64 << 20), OwnUse { in_transit, borrowed });
            let _upload = budget.open(Share::Requests).overdraw(in_transit);
            let _graph = budget.open(Share::Work).overdraw(borrowed);
            let room = budget.queue_for(24 << 20, own).now_or_never().unwrap();
            let most = budget.most_for_one(own);
            assert!(room.grow_to(most).is_ok() && room.grow_to(most + 1).is_err());
        }
    }

    #[test]
    fn freed_room_goes_to_the_smallest_waiting_job_and_not_to_one_that_left() {
        let budget = budget(64 << 20);
        let running = [24 << 20, 12 << 20]
            .map(|bytes| budget.queue_for(bytes, OwnUse::default()).now_or_never());
        let mut waiting = [20 << 20, 1 << 20, 10 << 20]
            .map(|bytes| budget.queue_for(bytes, OwnUse::default()).boxed());
        assert!(waiting.iter_mut().all(|job| job.now_or_never().is_none()));
        let ([large, left, small], [_first, second]) = (waiting, running);
        drop((left, second));
        assert_eq!(budget.used(Share::Work), 34 << 20);
        assert!(small.now_or_never().is_some() && large.now_or_never().is_none());
    }
}
