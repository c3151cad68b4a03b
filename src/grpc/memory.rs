//! Budgets of bytes that calls reserve and give back on drop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::Notify;

use super::Error;

const FLAG: &str = "max-memory-bytes";

/// One share of `--max-memory-bytes`.
#[derive(Debug)]
pub(super) struct Budget {
    share: usize,
    /// The flag's value, for messages.
    total: usize,
    used: AtomicUsize,
    freed: Notify,
}

impl Budget {
    pub(super) fn new(share: usize, total: usize) -> Arc<Self> {
        Arc::new(Self { share, total, used: AtomicUsize::new(0), freed: Notify::new() })
    }

    pub(super) fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// A reservation of nothing yet.
    pub(super) fn open(self: &Arc<Self>) -> Reservation {
        Reservation { budget: Arc::clone(self), bytes: 0 }
    }

    /// Records memory that is in use already, even past the budget.
    pub(super) fn overdraw(self: &Arc<Self>, bytes: usize) -> Reservation {
        self.used.fetch_add(bytes, Ordering::Relaxed);
        let mut reservation = self.open();
        reservation.bytes = bytes;
        reservation
    }

    pub(super) fn busy(&self) -> Error {
        Error::busy("other calls are using the memory that this one needs", FLAG, self.total)
    }
}

#[derive(Debug)]
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Reservation {
    /// Grows to at least `bytes`, or fails at once.
    #[inline]
    pub(super) fn grow_to(&mut self, bytes: usize) -> Result<(), Error> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let budget = &self.budget;
        if bytes > budget.share {
            let cause = "the call needs more memory than the server can give to one";
            return Err(Error::too_large(cause, FLAG, budget.total));
        }
        self.grow_within(bytes, budget.share)
    }

    /// Waits for room for `bytes`, or for half the share if that is less. A quarter is left
    /// free, for running jobs that need more than they expected and for small ones.
    pub(super) async fn queue_for(&mut self, bytes: usize) {
        let budget = Arc::clone(&self.budget);
        let bytes = bytes.min(budget.share / 2);
        while bytes > self.bytes {
            let freed = budget.freed.notified();
            if self.grow_within(bytes, budget.share - budget.share / 4).is_err() {
                freed.await;
            }
        }
    }

    fn grow_within(&mut self, bytes: usize, ceiling: usize) -> Result<(), Error> {
        let add = |used: usize| Some(used + (bytes - self.bytes)).filter(|&used| used <= ceiling);
        (self.budget.used)
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, add)
            .map_err(|_| self.budget.busy())?;
        self.bytes = bytes;
        Ok(())
    }

    pub(super) fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            (self.budget.used).fetch_sub(self.bytes - bytes, Ordering::Relaxed);
            self.bytes = bytes;
            self.budget.freed.notify_waiters();
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
