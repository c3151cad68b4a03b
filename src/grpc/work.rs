//! Runs jobs within their limits, each on the thread that suits it.
//!
//! A job's cost is not known until it runs. So it is first tried where it stands, with a
//! little fuel, and if that runs out it starts again on the blocking pool. Light work pays
//! for no thread hop, and heavy work costs an I/O thread only that fuel.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::memory::{Budget, Reservation};
use super::{Error, Limits};
use crate::engine::{Halt, Meter};

/// Some 200 microseconds of work.
const LIGHT_STEPS: u64 = 150_000;
/// What a call may use outside the budget, so that small calls work while it is full.
pub(super) const UNMETERED_BYTES: usize = 128 << 10;
/// How long a job may queue for memory before it is refused.
const MEMORY_WAIT: Duration = Duration::from_secs(10);
/// More than the cores, so that a few long searches do not keep short ones waiting.
const HEAVY_JOBS_PER_CORE: usize = 4;

/// The meter of one job.
#[derive(Debug)]
pub(super) struct Job {
    fuel: u64,
    /// Present on the blocking pool.
    cancelled: Option<CancellationToken>,
    /// Steps left, and the limit they started from.
    puzzle_steps: Option<(u64, u64)>,
    memory: Reservation,
    held: usize,
    max_digits: usize,
    stop: Option<Stop>,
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
        match (self.fuel.checked_sub(steps + 1), &self.cancelled) {
            (Some(fuel), _) => self.fuel = fuel,
            (None, None) => return Err(self.halt(Stop::OutOfFuel)),
            (None, Some(token)) if token.is_cancelled() => {
                return Err(self.halt(Stop::Failed(Error::Cancelled)));
            }
            (None, Some(_)) => self.fuel = LIGHT_STEPS,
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
    heavy_slots: Arc<Semaphore>,
    max_digits: usize,
}

impl Workers {
    pub(super) fn new(memory: Arc<Budget>, limits: &Limits) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            memory,
            heavy_slots: Arc::new(Semaphore::new(HEAVY_JOBS_PER_CORE * cores)),
            max_digits: limits.max_count_digits,
        }
    }

    fn job(&self) -> Job {
        Job {
            fuel: LIGHT_STEPS,
            cancelled: None,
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
        let slot = Arc::clone(&self.heavy_slots).acquire_owned().await;
        let cancelled = CancellationToken::new();
        job.cancelled = Some(cancelled.clone());
        let _cancel_on_drop = cancelled.drop_guard();
        let running = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            let result = work(&mut job);
            Ok((job.explain(result)?, job))
        });
        running.await.unwrap_or(Err(Error::Panicked))
    }
}
