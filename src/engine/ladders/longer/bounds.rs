//! How much a question about longer ladders may cost, and why it is refused.

use std::cell::Cell;

use crate::engine::meter::{Halt, Meter};

/// Nodes and their links are numbered in 32 bits, and each takes at least four bytes.
const MOST_BYTES: u64 = 8 << 30;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// For a DAG of the ladders.
    pub(crate) bytes: usize,
    /// For a count, a sample or an offset.
    pub(crate) steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Refusal {
    Halted,
    /// The DAG needs too much memory.
    TooLarge,
    /// Counting takes too long. With about how many ladders there are, if that can be told.
    TooMany(Option<f64>),
    /// Too few random walks are ladders.
    TooRare,
    /// The ladder to start after is not one of them.
    NotAmong,
}

impl From<Halt> for Refusal {
    fn from(_: Halt) -> Self {
        Self::Halted
    }
}

/// A meter for an attempt, which is given up if it costs too much.
pub(super) struct Capped<'a> {
    inner: &'a dyn Meter,
    most_bytes: usize,
    held: Cell<usize>,
    steps_left: Cell<u64>,
    is_past: Cell<bool>,
}

impl<'a> Capped<'a> {
    /// The result of `attempt`, unless it takes more than `most` bytes. None of them stay held.
    pub(super) fn bytes<T>(
        most: usize,
        meter: &'a dyn Meter,
        attempt: impl FnOnce(&dyn Meter) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        Self::run(MOST_BYTES.min(most as u64) as usize, u64::MAX, meter, attempt)
    }

    /// The result of `attempt`, unless it takes more than `most` steps.
    pub(super) fn steps<T>(
        most: u64,
        meter: &'a dyn Meter,
        attempt: impl FnOnce(&dyn Meter) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        Self::run(usize::MAX, most, meter, attempt)
    }

    fn run<T>(
        most_bytes: usize,
        most_steps: u64,
        inner: &'a dyn Meter,
        attempt: impl FnOnce(&dyn Meter) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let (held, steps_left, is_past) = (0.into(), most_steps.into(), false.into());
        let capped = Self { inner, most_bytes, held, steps_left, is_past };
        match attempt(&capped) {
            Err(Halt) if capped.is_past.get() => Ok(None),
            result => result.map(Some),
        }
    }

    fn give_up(&self) -> Halt {
        self.is_past.set(true);
        Halt
    }
}

impl Meter for Capped<'_> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        let left = self.steps_left.get().checked_sub(steps as u64);
        self.steps_left.set(left.ok_or_else(|| self.give_up())?);
        self.inner.spend(steps)
    }

    fn hold(&self, bytes: usize) -> Result<(), Halt> {
        self.held.set(self.held.get().saturating_add(bytes));
        self.peak(0)
    }

    fn peak(&self, bytes: usize) -> Result<(), Halt> {
        match self.held.get().saturating_add(bytes) {
            all if all > self.most_bytes => Err(self.give_up()),
            all => self.inner.peak(all),
        }
    }

    fn idle_cores(&self) -> usize {
        self.inner.idle_cores()
    }
}
