//! Runs each job on the thread that suits it.
//!
//! A job's cost is not known until it runs. So it is first tried where it stands, with a
//! little fuel, and if that runs out it starts again on the blocking pool. Light work pays
//! for no thread hop, and heavy work costs an I/O thread only that fuel.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::job::{Job, Stop, UNMETERED_BYTES};
use super::memory::{Budget, OwnUse, Reservation, Share};
use super::scheduler::{ScheduledJob, Scheduler};
use super::uploads::RequestBody;
use crate::catalog::Tabulator;
use crate::engine::{SharedWork, WorkHandle};
use crate::options::Limits;
use crate::service::report::{self, Phase, Report};
use crate::service::wire::{Error, inflated_size};

/// A request's list, its index and a search over it take up to this many times its size.
const MEMORY_PER_REQUEST_BYTE: usize = 12;
/// A request takes at least this long for each of its bytes.
const TIME_PER_REQUEST_BYTE: Duration = Duration::from_nanos(10);
/// How long a job may queue for memory before it is refused.
const MEMORY_WAIT: Duration = Duration::from_secs(10);

/// An error comes with the memory that the work had asked for by then.
type Underway = Shared<BoxFuture<'static, Result<WorkHandle, (Error, usize)>>>;

#[derive(Debug)]
pub(crate) struct Workers {
    budget: Arc<Budget>,
    scheduler: Arc<Scheduler>,
    limits: Arc<Limits>,
    /// Jobs that expect to need about the same memory, to within a power of two, share one of these.
    /// See `room_and_thread`.
    turnstiles: [tokio::sync::Mutex<()>; usize::BITS as usize],
    /// The shared work that is running, by its address.
    underway: Mutex<HashMap<usize, Underway>>,
    /// Shared work that has proved too large for the budget, and so is not tried again.
    hopeless: Mutex<Vec<(Weak<dyn SharedWork>, Error)>>,
    tabulator: Tabulator,
}

impl Workers {
    pub(crate) fn new(budget: Arc<Budget>, limits: Arc<Limits>, tabulator: Tabulator) -> Arc<Self> {
        let scheduler = Scheduler::new(limits.max_long_searches);
        let turnstiles = std::array::from_fn(|_| Default::default());
        let (underway, hopeless) = Default::default();
        Arc::new(Self { budget, scheduler, limits, turnstiles, underway, hopeless, tabulator })
    }

    /// Runs `work` on `upload`, as often as it takes to find it the right thread and indexes.
    pub(crate) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        upload: RequestBody,
        report: &Option<Report>,
        work: impl Fn(&RequestBody, &Job) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Result<(T, Job), Error> {
        let stop = {
            let job = self.job(self.budget.open(Share::Work), upload.own_use(), report);
            match work(&upload, &job) {
                Ok(value) => return Ok((value, job)),
                Err(error) => job.take_stop().unwrap_or(Stop::Failed(error)),
            }
        };
        // Boxed, to keep the future of a light call small.
        Box::pin(self.run_heavy(stop, report, Arc::new((upload, work)))).await
    }

    fn job(&self, room: Reservation, own_use: OwnUse, report: &Option<Report>) -> Job {
        let mut job = Job::new(&self.limits, Some(room));
        job.own_use.set(own_use);
        job.report.clone_from(report);
        job
    }

    /// Fails if `work` shows, in a trial that keeps no words, that the budget could never hold it.
    async fn try_out(
        &self,
        size: usize,
        own_use: OwnUse,
        work: impl FnOnce(&Job) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let mut job = self.job(self.budget.open(Share::Work), own_use, &None);
        (job.is_trial, job.cpu_time) = (true, TIME_PER_REQUEST_BYTE * size as u32);
        let (result, job) = self.resume(job, work).await?;
        // Any other fault is for the real run to report.
        result
            .map_err(|error| job.explain(error))
            .err()
            .filter(Error::is_final_limit)
            .map_or(Ok(()), Err)
    }

    /// Runs a job on the blocking pool. It first queues for the memory that it is likely to need,
    /// so that large jobs wait for each other and do not all fail half done.
    async fn run_heavy<T: Send + 'static>(
        self: &Arc<Self>,
        mut stop: Stop,
        report: &Option<Report>,
        task: Arc<(
            RequestBody,
            impl Fn(&RequestBody, &Job) -> Result<T, Error> + Send + Sync + 'static,
        )>,
    ) -> Result<(T, Job), Error> {
        let upload = &task.0;
        let size = if upload.is_gzip { inflated_size(&upload.bytes) } else { upload.bytes.len() };
        let size = size.min(self.limits.max_request_bytes);
        let most = self.budget.most_for_one(upload.own_use());
        if size.saturating_mul(MEMORY_PER_REQUEST_BYTE) > most && !matches!(stop, Stop::Failed(_)) {
            let task = Arc::clone(&task);
            self.try_out(size, upload.own_use(), move |job| task.1(&task.0, job).map(drop)).await?;
        }
        // Holding these keeps the graphs that it waited for from being evicted before it runs.
        let (mut handles, mut borrowed) = (Vec::new(), 0);
        loop {
            if let Stop::Failed(error) = stop {
                return Err(error);
            }
            upload.enter_queue()?;
            let own_use = |borrowed| OwnUse { borrowed, ..upload.own_use() };
            match stop {
                Stop::Needs(needs) => {
                    report::enter(report, Phase::Index);
                    for work in needs {
                        let blame = |(error, wanted)| {
                            self.budget
                                .check_alone(wanted, own_use(borrowed))
                                .err()
                                .unwrap_or(error)
                        };
                        handles.push(self.share(Arc::clone(&work)).await.map_err(blame)?);
                        borrowed += work.kept_bytes();
                    }
                }
                Stop::OutOfFuel | Stop::Failed(_) => {}
            }
            report::enter(report, Phase::WaitForRoom);
            let cancelled = CancellationToken::new();
            let (room, scheduled) =
                self.room_and_thread(size, own_use(borrowed), cancelled.clone()).await?;
            let _cancel_on_drop = cancelled.drop_guard();
            let job = self.job(room, own_use(borrowed), report);
            let task = Arc::clone(&task);
            stop = match on_pool(job, scheduled, move |job| task.1(&task.0, job)).await? {
                (Ok(value), job) => return Ok((value, job)),
                (Err(error), job) => job.take_stop().unwrap_or(Stop::Failed(error)),
            };
        }
    }

    /// Waits for what a request of `size` bytes is likely to need. Room comes first, since the
    /// streams that will free some need threads to do so. But only one job of each size may hold room
    /// while it waits for a thread, or a long queue would fill the budget with memory not in use.
    async fn room_and_thread(
        &self,
        size: usize,
        own_use: OwnUse,
        cancelled: CancellationToken,
    ) -> Result<(Reservation, ScheduledJob), Error> {
        let bytes = size.saturating_mul(MEMORY_PER_REQUEST_BYTE).saturating_sub(UNMETERED_BYTES);
        let latest = Instant::now() + MEMORY_WAIT;
        let _turn = match bytes.checked_ilog2() {
            Some(power) => Some(self.turnstiles[power as usize].lock().await),
            None => None,
        };
        // Room that is free is given however late it is.
        let room = timeout_at(latest, self.budget.queue_for(bytes, own_use)).await;
        let room = room.map_err(|_| self.budget.busy())?;
        Ok((room, self.scheduler.admit(TIME_PER_REQUEST_BYTE * size as u32, cancelled).await))
    }

    /// Runs `work` on the blocking pool. Dropping the future stops it at its next step.
    pub(super) async fn resume<T: Send + 'static>(
        &self,
        job: Job,
        work: impl FnOnce(&Job) -> Result<T, Error> + Send + 'static,
    ) -> Result<(Result<T, Error>, Job), Error> {
        let cancelled = CancellationToken::new();
        let scheduled = self.scheduler.admit(job.cpu_time, cancelled.clone()).await;
        let _cancel_on_drop = cancelled.drop_guard();
        on_pool(job, scheduled, work).await
    }

    /// Has `work` done once, whatever becomes of the calls that wait for it. They hold no thread.
    fn share(self: &Arc<Self>, work: Arc<dyn SharedWork>) -> Underway {
        let address = Arc::as_ptr(&work).cast::<()>().addr();
        let start = || {
            let workers = Arc::clone(self);
            let task = tokio::spawn(async move {
                let result = workers.finish(&work).await;
                workers.underway().remove(&address);
                workers.tabulator.wake();
                result
            });
            task.map(|result| result.unwrap_or(Err((Error::Panicked, 0)))).boxed().shared()
        };
        self.underway().entry(address).or_insert_with(start).clone()
    }

    async fn finish(&self, work: &Arc<dyn SharedWork>) -> Result<WorkHandle, (Error, usize)> {
        let weak = Arc::downgrade(work);
        if let Some((_, error)) = self.hopeless().iter().find(|(other, _)| other.ptr_eq(&weak)) {
            return Err((error.clone(), 0));
        }
        let mut scheduled = self.scheduler.admit(Duration::ZERO, CancellationToken::new()).await;
        scheduled.exempt_from_limit();
        let job =
            Job::new(&self.limits, work.is_evictable().then(|| self.budget.open(Share::Work)));
        let running = Arc::clone(work);
        let ran = on_pool(job, scheduled, move |job| Ok(running.run(job)?)).await;
        let (result, job) = ran.map_err(|error| (error, 0))?;
        let result = result.map_err(|error| job.explain(error));
        let handle =
            result.and_then(|handle| job.settle(job.held()).map(|()| handle)).map_err(|error| {
                work.evict();
                if error.is_final_limit() {
                    let mut hopeless = self.hopeless();
                    hopeless.retain(|(other, _)| other.strong_count() > 0);
                    hopeless.push((weak, error.clone()));
                }
                (error, job.wanted.get())
            })?;
        if work.is_evictable() {
            let bytes = job.held();
            work.keep(Box::new(job), bytes);
            self.budget.evictables.add(work);
        }
        Ok(handle)
    }

    fn hopeless(&self) -> MutexGuard<'_, Vec<(Weak<dyn SharedWork>, Error)>> {
        self.hopeless.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn underway(&self) -> MutexGuard<'_, HashMap<usize, Underway>> {
        self.underway.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn on_pool<T: Send + 'static>(
    mut job: Job,
    scheduled: ScheduledJob,
    work: impl FnOnce(&Job) -> Result<T, Error> + Send + 'static,
) -> Result<(Result<T, Error>, Job), Error> {
    let running = tokio::task::spawn_blocking(move || (job.run_as(scheduled, work), job));
    running.await.map_err(|_| Error::Panicked)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    #[tokio::test]
    async fn of_the_jobs_that_wait_for_a_thread_one_of_each_size_holds_room() {
        let (limits, tabulator) = (Limits::defaults(), Catalog::new([], 0).tabulator());
        let workers = Workers::new(Budget::new(&limits), Arc::new(limits), tabulator);
        let start = |size| {
            workers.room_and_thread(size, OwnUse::default(), CancellationToken::new()).boxed()
        };
        let take = || tokio::task::unconstrained(start(0)).now_or_never();
        let running: Vec<_> = std::iter::from_fn(take).collect();
        let mut waiting = [100_000, 100_000, 100_000, 50_000, 50_000].map(start);
        assert!(waiting.iter_mut().all(|job| job.now_or_never().is_none()));
        let expected = 150_000 * MEMORY_PER_REQUEST_BYTE - 2 * UNMETERED_BYTES;
        assert_eq!(workers.budget.used(Share::Work), expected);
        drop(running);
        assert!(futures_util::future::try_join_all(waiting).await.is_ok());
    }
}
