//! Shares the cores among heavy jobs, so that long work yields to short work of every size.
//!
//! It is a multilevel feedback queue. A job's *level* rises with the CPU time that it has used.
//! Each level has one slot for each core, in which its jobs take turns, so a job waits only for
//! others of about its own size. The operating system shares the cores among the levels.
//!
//! A job that has done `SHORT_STEPS` is *long*, and needs one of the `--max-long-searches` permits.
//! If endless searches held them all, no other long call could ever finish. So there are a few
//! *overflow* permits besides. A job with one of those may go on until it has done both
//! `OVERFLOW_STEPS` and half as many steps as the longest job.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use crate::engine::CORES;
use crate::service::wire::Error;

/// The CPU time at which a job moves up from each level. The last level has no end.
const LEVEL_MILLIS: [u64; 4] = [16, 128, 1024, 8192];
const LEVELS: usize = LEVEL_MILLIS.len() + 1;
/// How long a job runs before the next job of its level gets a turn.
const SLICE: Duration = Duration::from_millis(4);
/// A job is long after this many steps: about a tenth of a second.
const SHORT_STEPS: u64 = 30_000_000;
const OVERFLOW_STEPS: u64 = 10 * SHORT_STEPS;
/// One of Tokio's worker threads counts as using a core for this long after it last woke.
const AWAKE: Duration = Duration::from_millis(5);
/// How many short jobs may have a thread at once, for each core and each level.
const THREADS_PER_CORE: usize = 16;

#[derive(Debug)]
pub(super) struct Scheduler {
    threads: [Arc<Semaphore>; LEVELS],
    slots: [Arc<Semaphore>; LEVELS],
    long_permits: Arc<Semaphore>,
    overflow_permits: Arc<Semaphore>,
    /// The steps of each job that has a long permit.
    long_jobs: Mutex<Vec<Weak<AtomicU64>>>,
    max_long: usize,
    /// For each of Tokio's worker threads, its count of sleeps and wakings, and when it was last
    /// seen to be active.
    io_threads: Mutex<Vec<(u64, Instant)>>,
}

fn cores() -> usize {
    *CORES
}

fn level(cpu_time: Duration) -> usize {
    LEVEL_MILLIS.partition_point(|&millis| Duration::from_millis(millis) <= cpu_time)
}

impl Scheduler {
    pub(super) fn new(max_long: usize) -> Arc<Self> {
        let each_level = |permits| [(); LEVELS].map(|()| Arc::new(Semaphore::new(permits)));
        Arc::new(Self {
            threads: each_level(THREADS_PER_CORE * cores()),
            slots: each_level(cores()),
            long_permits: Arc::new(Semaphore::new(max_long)),
            overflow_permits: Arc::new(Semaphore::new(2 * cores())),
            long_jobs: Mutex::default(),
            max_long,
            io_threads: Mutex::default(),
        })
    }

    /// Waits until a job that has used `cpu_time`, or is likely to, may have a thread.
    pub(super) async fn admit(
        self: &Arc<Self>,
        cpu_time: Duration,
        cancelled: CancellationToken,
    ) -> ScheduledJob {
        ScheduledJob {
            permit: Arc::clone(&self.threads[level(cpu_time)]).acquire_owned().await.ok(),
            scheduler: Arc::clone(self),
            cancelled,
            kind: Permit::Short,
            steps: Arc::default(),
            cpu_time,
            slot: None,
        }
    }

    /// How many cores are in use neither by a job nor by one of Tokio's worker threads.
    fn idle_cores(&self) -> usize {
        let (runtime, now) = (Handle::current().metrics(), Instant::now());
        let mut threads = self.io_threads.lock().unwrap_or_else(PoisonError::into_inner);
        threads.resize(runtime.num_workers(), (0, now));
        let mut busy = self.slots.iter().map(|slots| cores() - slots.available_permits()).sum();
        for (thread, (count, woke)) in threads.iter_mut().enumerate() {
            // The count is even while the thread is awake.
            let latest = runtime.worker_park_unpark_count(thread);
            if std::mem::replace(count, latest) != latest || latest % 2 == 0 {
                *woke = now;
            }
            busy += usize::from(now - *woke < AWAKE);
        }
        cores().saturating_sub(busy)
    }

    /// The steps of the longest job, after adding `newcomer` to the long ones.
    fn longest(&self, newcomer: Option<&Arc<AtomicU64>>) -> u64 {
        let mut jobs = self.long_jobs.lock().unwrap_or_else(PoisonError::into_inner);
        jobs.retain(|job| job.strong_count() > 0);
        jobs.extend(newcomer.map(Arc::downgrade));
        let steps = jobs.iter().filter_map(|job| Some(job.upgrade()?.load(Ordering::Relaxed)));
        steps.max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Permit {
    Short,
    Overflow,
    /// It may run for as long as it needs to.
    Long,
}

/// A job that has a thread of the blocking pool.
#[derive(Debug)]
pub(super) struct ScheduledJob {
    scheduler: Arc<Scheduler>,
    cancelled: CancellationToken,
    permit: Option<OwnedSemaphorePermit>,
    kind: Permit,
    steps: Arc<AtomicU64>,
    cpu_time: Duration,
    /// The slot that the job is running in, and when its turn began.
    slot: Option<(OwnedSemaphorePermit, Instant)>,
}

impl ScheduledJob {
    /// Lets the job run for as long as it needs, without a `--max-long-searches` permit.
    pub(super) fn exempt_from_limit(&mut self) {
        self.kind = Permit::Long;
    }

    pub(super) fn idle_cores(&self) -> usize {
        self.scheduler.idle_cores()
    }

    pub(super) fn cpu_time(&self) -> Duration {
        self.cpu_time + self.slot.as_ref().map_or(Duration::ZERO, |(_, since)| since.elapsed())
    }

    /// Records `steps` more steps of work, and blocks until it is this job's turn. Fails if the job
    /// is cancelled, or has become long and can get no permit.
    pub(super) fn proceed(&mut self, steps: u64) -> Result<(), Error> {
        if self.cancelled.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let steps = steps + self.steps.fetch_add(steps, Ordering::Relaxed);
        if steps > SHORT_STEPS && self.kind != Permit::Long {
            self.become_long(steps)?;
        }
        if self.slot.as_ref().is_some_and(|(_, since)| since.elapsed() < SLICE) {
            return Ok(());
        }
        self.cpu_time = self.cpu_time();
        self.slot = None;
        let slot = Arc::clone(&self.scheduler.slots[level(self.cpu_time)]).acquire_owned();
        let slot = Handle::current().block_on(self.cancelled.run_until_cancelled(slot));
        self.slot = Some((slot.and_then(Result::ok).ok_or(Error::Cancelled)?, Instant::now()));
        Ok(())
    }

    fn become_long(&mut self, steps: u64) -> Result<(), Error> {
        let scheduler = &self.scheduler;
        if let Ok(slot) = Arc::clone(&scheduler.long_permits).try_acquire_owned() {
            scheduler.longest(Some(&self.steps));
            (self.permit, self.kind) = (Some(slot), Permit::Long);
            return Ok(());
        }
        let cause = "too many long searches are running";
        let busy = || Error::busy(cause, "max-long-searches", scheduler.max_long);
        if steps > OVERFLOW_STEPS && steps > scheduler.longest(None) / 2 {
            return Err(busy());
        }
        if self.kind == Permit::Short {
            let slot = Arc::clone(&scheduler.overflow_permits).try_acquire_owned();
            (self.permit, self.kind) = (Some(slot.map_err(|_| busy())?), Permit::Overflow);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(flavor = "multi_thread", worker_threads = 1)]
    async fn a_core_is_idle_only_if_no_job_and_no_call_wants_it() {
        let scheduler = Scheduler::new(1);
        let is_all_idle = |_| {
            std::thread::sleep(AWAKE);
            scheduler.idle_cores() == cores()
        };
        assert!((0..10_000).any(is_all_idle));
        tokio::spawn(async {}).await.unwrap();
        assert_eq!(scheduler.idle_cores(), cores() - 1);
        let _jobs = scheduler.slots[2].acquire_many(cores() as u32).await;
        assert_eq!(scheduler.idle_cores(), 0);
    }
}
