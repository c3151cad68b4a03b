//! Runs jobs within their limits, each on the thread that suits it.
//!
//! A job's cost is not known until it runs. So it is first tried where it stands, with a
//! little fuel, and if that runs out it starts again on the blocking pool. Light work pays
//! for no thread hop, and heavy work costs an I/O thread only that fuel.
//!
//! The pool has a few slots, which jobs queue for. A job that turns out to be long trades its
//! slot for one of `--max-long-searches`, so that short jobs never wait behind long ones.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use super::limits::cores;
use super::memory::{Budget, Reservation};
use super::{Error, Limits};
use crate::engine::{Halt, Meter};

/// Some 200 microseconds of work.
const LIGHT_STEPS: u64 = 150_000;
/// What a call may use outside the budget, so that small calls work while it is full.
pub(super) const UNMETERED_BYTES: usize = 128 << 10;
/// A job is long after this many: about a tenth of a second.
const SHORT_STEPS: u64 = 30_000_000;
/// How long a job may queue for memory before it is refused.
const MEMORY_WAIT: Duration = Duration::from_secs(10);
const SLOTS_PER_CORE: usize = 2;

/// The meter of one job.
#[derive(Debug)]
pub(super) struct Job {
    fuel: u64,
    on_pool: Option<OnPool>,
    /// Steps left, and the limit they started from.
    puzzle_steps: Option<(u64, u64)>,
    memory: Reservation,
    held: usize,
    max_digits: usize,
    stop: Option<Stop>,
}

/// What a job has while it runs on the blocking pool.
#[derive(Debug)]
struct OnPool {
    cancelled: CancellationToken,
    slot: Option<OwnedSemaphorePermit>,
    /// Steps left until the job is long.
    short_for: Option<u64>,
    long_slots: Arc<Semaphore>,
    max_long: usize,
}

impl OnPool {
    /// Lets the job go on, after `steps` more, or says why it may not.
    fn check(&mut self, steps: u64) -> Result<(), Error> {
        if self.cancelled.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if let Some(left) = self.short_for {
            self.short_for = left.checked_sub(steps);
            if self.short_for.is_none() {
                let busy = |_| {
                    Error::busy(
                        "too many long searches are running",
                        "max-long-searches",
                        self.max_long,
                    )
                };
                self.slot = Some(Arc::clone(&self.long_slots).try_acquire_owned().map_err(busy)?);
            }
        }
        Ok(())
    }
}

#[derive(Debug)]
enum Stop {
    OutOfFuel,
    Failed(Error),
}

impl Job {
    pub(super) fn held(&self) -> usize {
        self.held
    }

    /// Starts the count of steps toward `--max-puzzle-steps` afresh.
    pub(super) fn limit_puzzle_steps(&mut self, limit: u64) {
        self.puzzle_steps = Some((limit, limit));
    }

    /// Keeps `bytes` reserved for what the job leaves behind, and frees the rest.
    pub(super) fn settle(&mut self, bytes: usize) -> Result<(), Error> {
        self.held = bytes;
        let metered = bytes.saturating_sub(UNMETERED_BYTES);
        self.memory.shrink_to(metered);
        self.memory.grow_to(metered)
    }

    fn halt(&mut self, stop: Stop) -> Halt {
        self.stop = Some(stop);
        Halt
    }

    /// Puts the reason for a halt in place of the halt.
    fn explain<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        match self.stop.take() {
            Some(Stop::Failed(error)) => Err(error),
            _ => result,
        }
    }
}

impl Meter for Job {
    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        let steps = steps as u64;
        if let Some((left, limit)) = self.puzzle_steps {
            let Some(left) = left.checked_sub(steps) else {
                let cause = "the next puzzle was not found in time, and there may be none";
                let error = Error::past_limit(cause, "max-puzzle-steps", limit, false);
                return Err(self.halt(Stop::Failed(error)));
            };
            self.puzzle_steps = Some((left, limit));
        }
        // The one step more makes a run of free calls end in a check too.
        match (self.fuel.checked_sub(steps + 1), &mut self.on_pool) {
            (Some(fuel), _) => self.fuel = fuel,
            (None, None) => return Err(self.halt(Stop::OutOfFuel)),
            (None, Some(on_pool)) => {
                let checked = on_pool.check(LIGHT_STEPS - self.fuel + steps);
                checked.map_err(|error| self.halt(Stop::Failed(error)))?;
                self.fuel = LIGHT_STEPS;
            }
        }
        Ok(())
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.held += bytes;
        self.peak(0)
    }

    fn peak(&mut self, bytes: usize) -> Result<(), Halt> {
        let metered = (self.held + bytes).saturating_sub(UNMETERED_BYTES);
        (self.memory.grow_to(metered)).map_err(|error| self.halt(Stop::Failed(error)))
    }

    fn digits(&mut self, digits: usize) -> Result<(), Halt> {
        if digits <= self.max_digits {
            return Ok(());
        }
        let cause = "the count has too many digits";
        let error = Error::too_large(cause, "max-count-digits", self.max_digits);
        Err(self.halt(Stop::Failed(error)))
    }
}

#[derive(Debug)]
pub(super) struct Workers {
    pub(super) memory: Arc<Budget>,
    slots: Arc<Semaphore>,
    long_slots: Arc<Semaphore>,
    max_long: usize,
    max_digits: usize,
}

impl Workers {
    pub(super) fn new(memory: Arc<Budget>, limits: &Limits) -> Self {
        Self {
            memory,
            slots: Arc::new(Semaphore::new(SLOTS_PER_CORE * cores())),
            long_slots: Arc::new(Semaphore::new(limits.max_long_searches)),
            max_long: limits.max_long_searches,
            max_digits: limits.max_count_digits,
        }
    }

    fn job(&self) -> Job {
        Job {
            fuel: LIGHT_STEPS,
            on_pool: None,
            puzzle_steps: None,
            memory: self.memory.open(),
            held: 0,
            max_digits: self.max_digits,
            stop: None,
        }
    }

    /// Runs `work`, perhaps twice. If it is heavy, it first queues for `expected_bytes`, so
    /// that large jobs wait for each other and do not all fail half done.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        expected_bytes: usize,
        work: impl Fn(&mut Job) -> Result<T, Error> + Send + 'static,
    ) -> Result<(T, Job), Error> {
        let mut light = self.job();
        let result = work(&mut light);
        if !matches!(light.stop, Some(Stop::OutOfFuel)) {
            return Ok((light.explain(result)?, light));
        }
        drop(light);
        // Boxed, to keep the future of a light call small.
        Box::pin(async {
            let mut job = self.job();
            let room = job.memory.queue_for(expected_bytes.saturating_sub(UNMETERED_BYTES));
            let admitted = tokio::time::timeout(MEMORY_WAIT, room).await;
            admitted.map_err(|_| self.memory.busy())?;
            self.run_heavy(job, work).await
        })
        .await
    }

    /// Runs `work` on the blocking pool. Dropping the future stops it at its next step.
    pub(super) async fn run_heavy<T: Send + 'static>(
        &self,
        mut job: Job,
        work: impl FnOnce(&mut Job) -> Result<T, Error> + Send + 'static,
    ) -> Result<(T, Job), Error> {
        let cancelled = CancellationToken::new();
        job.on_pool = Some(OnPool {
            cancelled: cancelled.clone(),
            slot: Arc::clone(&self.slots).acquire_owned().await.ok(),
            short_for: Some(SHORT_STEPS),
            long_slots: Arc::clone(&self.long_slots),
            max_long: self.max_long,
        });
        let _cancel_on_drop = cancelled.drop_guard();
        let running = tokio::task::spawn_blocking(move || {
            let result = work(&mut job);
            job.on_pool = None;
            Ok((job.explain(result)?, job))
        });
        running.await.unwrap_or(Err(Error::Panicked))
    }
}
