//! How a caller bounds the engine's time and memory.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// The meter refused to go on. Only the meter knows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt;

/// Is told what a question will cost before the cost is spent, and may refuse. By default it
/// allows everything.
pub trait Meter {
    /// A step is about one link followed: a nanosecond or two.
    fn spend(&self, _steps: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Memory that stays in use until the job ends.
    fn hold(&self, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Memory in use now on top of what is held. It does not add up from call to call.
    fn peak(&self, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// The job is sure to need this much on top of what it holds, later on. Nothing is set aside,
    /// but a job that can never have so much is halted now.
    fn foresee(&self, _bytes: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// False if [`foresee`](Self::foresee) would halt. It is for work that has a leaner way too.
    fn could_hold(&self, _bytes: usize) -> bool {
        true
    }

    /// How many cores the job may use just now, besides its own.
    fn idle_cores(&self) -> usize {
        0
    }

    /// A count has grown to at least this many decimal digits.
    fn check_digits(&self, _digits: usize) -> Result<(), Halt> {
        Ok(())
    }
}

/// Stops a [`Solver`](crate::Solver) from another thread, at its next step. Clones share one flag.
///
/// ```
/// # use word_ladder::{CancelToken, Dictionary, QuestionErrorKind, Solver};
/// let (dictionary, token) = (Dictionary::new(["cot", "dot"]), CancelToken::default());
/// let solver = Solver::new(&dictionary).cancelled_by(&token);
/// assert!(solver.ladders("cat", "dot").is_ok());
/// token.clone().cancel();
/// assert_eq!(solver.ladders("cat", "dot").unwrap_err().kind(), QuestionErrorKind::Halted);
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Cancels every question that has this token, now and from now on.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Meter for CancelToken {
    fn idle_cores(&self) -> usize {
        Unmetered.idle_cores()
    }

    fn spend(&self, _: usize) -> Result<(), Halt> {
        if self.0.load(Ordering::Relaxed) { Err(Halt) } else { Ok(()) }
    }
}

/// No limits.
#[derive(Clone, Copy, Debug)]
pub struct Unmetered;

impl Meter for Unmetered {
    fn idle_cores(&self) -> usize {
        *CORES - 1
    }
}

/// No limits, but it leaves the other cores alone.
pub(super) struct OneCore;

impl Meter for OneCore {}

/// Meters a part of a job that frees its memory when it ends. So what the part holds is only a
/// peak to the job.
pub(super) struct Passing<'a> {
    job: &'a dyn Meter,
    steps: Cell<usize>,
    held: Cell<usize>,
}

impl<'a> Passing<'a> {
    pub(super) fn new(job: &'a dyn Meter) -> Self {
        Self { job, steps: Cell::new(0), held: Cell::new(0) }
    }

    /// What the part has spent so far.
    pub(super) fn steps(&self) -> usize {
        self.steps.get()
    }
}

impl Meter for Passing<'_> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.job.spend(steps)
    }

    fn hold(&self, bytes: usize) -> Result<(), Halt> {
        self.held.set(self.held.get() + bytes);
        self.peak(0)
    }

    fn peak(&self, bytes: usize) -> Result<(), Halt> {
        self.job.peak(self.held.get() + bytes)
    }

    fn idle_cores(&self) -> usize {
        self.job.idle_cores()
    }

    fn check_digits(&self, digits: usize) -> Result<(), Halt> {
        self.job.check_digits(digits)
    }
}

/// Offers so many idle cores, and notes the memory that is held and the most that was in use.
#[cfg(test)]
#[derive(Default)]
pub(crate) struct Gauge {
    pub(crate) idle_cores: usize,
    pub(crate) held: Cell<usize>,
    pub(crate) most: Cell<usize>,
}

#[cfg(test)]
impl Meter for Gauge {
    fn hold(&self, bytes: usize) -> Result<(), Halt> {
        self.held.set(self.held.get() + bytes);
        self.peak(0)
    }

    fn peak(&self, bytes: usize) -> Result<(), Halt> {
        self.most.set(self.most.get().max(self.held.get() + bytes));
        Ok(())
    }

    fn foresee(&self, bytes: usize) -> Result<(), Halt> {
        self.peak(bytes)
    }

    fn idle_cores(&self) -> usize {
        self.idle_cores
    }
}

#[inline]
pub(super) fn unmetered<T>(job: impl FnOnce(&dyn Meter) -> Result<T, Halt>) -> T {
    job(&Unmetered).expect("only a meter halts the engine")
}
