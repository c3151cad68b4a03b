//! Shares the cores among heavy jobs, so that long work yields to short work of every size.
//!
//! A job's *level* rises with the time that it has had. Each level has one slot for each core,
//! in which its jobs take turns, so a job waits only for others of about its own size. The
//! operating system shares the cores among the levels, and so none starves.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use crate::grpc::limits::cores;
use crate::grpc::wire::Error;

/// The time after which a job leaves each level but the last.
const LEVEL_MILLIS: [u64; 4] = [16, 128, 1024, 8192];
const LEVELS: usize = LEVEL_MILLIS.len() + 1;
const SLICE: Duration = Duration::from_millis(4);
/// A job is long after this many steps: about a tenth of a second.
const SHORT_STEPS: u64 = 30_000_000;
/// A long job past the limit may always take this many.
const GUEST_STEPS: u64 = 10 * SHORT_STEPS;
/// For each level that jobs enter at, how many may have a thread before they are long.
const THREADS_PER_CORE: usize = 16;

#[derive(Debug)]
pub(super) struct Scheduler {
    threads: [Arc<Semaphore>; LEVELS],
    slots: [Arc<Semaphore>; LEVELS],
    long_slots: Arc<Semaphore>,
    /// For long jobs past the limit, while they are not very long or much shorter than another.
    guest_slots: Arc<Semaphore>,
    /// The steps of each job that has a long slot.
    long_jobs: Mutex<Vec<Weak<AtomicU64>>>,
    max_long: usize,
}

fn level(had: Duration) -> usize {
    LEVEL_MILLIS.partition_point(|&millis| Duration::from_millis(millis) <= had)
}

impl Scheduler {
    pub(super) fn new(max_long: usize) -> Arc<Self> {
        let each_level = |permits| [(); LEVELS].map(|()| Arc::new(Semaphore::new(permits)));
        Arc::new(Self {
            threads: each_level(THREADS_PER_CORE * cores()),
            slots: each_level(cores()),
            long_slots: Arc::new(Semaphore::new(max_long)),
            guest_slots: Arc::new(Semaphore::new(2 * cores())),
            long_jobs: Mutex::default(),
            max_long,
        })
    }

    /// Waits until a job that `had` this much time, or is likely to take it, may have a thread.
    pub(super) async fn admit(
        self: &Arc<Self>,
        had: Duration,
        cancelled: CancellationToken,
    ) -> Turn {
        Turn {
            thread: Arc::clone(&self.threads[level(had)]).acquire_owned().await.ok(),
            scheduler: Arc::clone(self),
            cancelled,
            standing: Standing::Short,
            steps: Arc::default(),
            had,
            slot: None,
        }
    }

    fn longest(&self, newcomer: Option<&Arc<AtomicU64>>) -> u64 {
        let mut jobs = self.long_jobs.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|job| job.strong_count() > 0);
        jobs.extend(newcomer.map(Arc::downgrade));
        let steps = jobs.iter().filter_map(|job| Some(job.upgrade()?.load(Ordering::Relaxed)));
        steps.max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Short,
    Guest,
    /// It has a long slot, or needs none.
    Settled,
}

/// A job's standing while it has a thread.
#[derive(Debug)]
pub(super) struct Turn {
    scheduler: Arc<Scheduler>,
    cancelled: CancellationToken,
    /// One of the threads of its level, or a long or a guest slot in place of that.
    thread: Option<OwnedSemaphorePermit>,
    standing: Standing,
    steps: Arc<AtomicU64>,
    had: Duration,
    /// A slot of its level, and since when.
    slot: Option<(OwnedSemaphorePermit, Instant)>,
}

impl Turn {
    /// For work that may be as long as it needs to be.
    pub(super) fn exempt(&mut self) {
        self.standing = Standing::Settled;
    }

    pub(super) fn had(&self) -> Duration {
        self.had + self.slot.as_ref().map_or(Duration::ZERO, |(_, since)| since.elapsed())
    }

    /// Returns when the job may go on, after `steps` more, or says why it may not. Blocks.
    pub(super) fn proceed(&mut self, steps: u64) -> Result<(), Error> {
        if self.cancelled.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let steps = steps + self.steps.fetch_add(steps, Ordering::Relaxed);
        if steps > SHORT_STEPS && self.standing != Standing::Settled {
            self.become_long(steps)?;
        }
        if self.slot.as_ref().is_some_and(|(_, since)| since.elapsed() < SLICE) {
            return Ok(());
        }
        self.had = self.had();
        self.slot = None;
        let slot = Arc::clone(&self.scheduler.slots[level(self.had)]).acquire_owned();
        let slot = Handle::current().block_on(self.cancelled.run_until_cancelled(slot));
        self.slot = Some((slot.and_then(Result::ok).ok_or(Error::Cancelled)?, Instant::now()));
        Ok(())
    }

    fn become_long(&mut self, steps: u64) -> Result<(), Error> {
        let scheduler = &self.scheduler;
        if let Ok(slot) = Arc::clone(&scheduler.long_slots).try_acquire_owned() {
            scheduler.longest(Some(&self.steps));
            (self.thread, self.standing) = (Some(slot), Standing::Settled);
            return Ok(());
        }
        let cause = "too many long searches are running";
        let busy = || Error::busy(cause, "max-long-searches", scheduler.max_long);
        if steps > GUEST_STEPS && steps > scheduler.longest(None) / 2 {
            return Err(busy());
        }
        if self.standing == Standing::Short {
            let slot = Arc::clone(&scheduler.guest_slots).try_acquire_owned();
            (self.thread, self.standing) = (Some(slot.map_err(|_| busy())?), Standing::Guest);
        }
        Ok(())
    }
}
