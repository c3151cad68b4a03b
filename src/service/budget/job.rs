//! The meter of one job: all the work of a call, from decoding to encoding.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::call_memory::CALL_BYTES;
use super::memory::{OwnUse, Reservation};
use super::scheduler::ScheduledJob;
use crate::engine::{Halt, Host, Meter, SharedWork};
use crate::options::Limits;
use crate::service::report::{self, Phase, Report};
use crate::service::wire::Error;

/// The steps between two checkpoints: some 200 microseconds of work.
const FUEL: u64 = 150_000;
/// What a running job may use without asking the budget. The number of threads bounds the total.
pub(super) const UNMETERED_BYTES: usize = 128 << 10;
/// Memory is reserved in steps of this much, so that the budget's lock is seldom taken.
const GRAIN: usize = 16 << 10;
/// How long a stream may hold back what it has, to fill a frame.
pub(super) const LINGER: Duration = Duration::from_millis(25);

pub(crate) struct Job {
    /// Steps left until the next checkpoint. On an I/O thread the job halts there, and is run again
    /// on the blocking pool. On the pool it checks for cancellation and lets other jobs run.
    fuel: Cell<u64>,
    /// Set while it runs on the blocking pool, with the time at which that began.
    scheduled: RefCell<Option<(ScheduledJob, Instant)>>,
    pub(super) cpu_time: Duration,
    has_lingered: Cell<bool>,
    puzzle_steps_left: Cell<Option<u64>>,
    memory: Option<Reservation>,
    held: Cell<usize>,
    pub(super) own_use: Cell<OwnUse>,
    /// The most that it has asked the budget for, granted or not.
    pub(super) wanted: Cell<usize>,
    /// True if it is only to find out whether its call could ever fit.
    pub(crate) is_trial: bool,
    limits: Arc<Limits>,
    stop: Cell<Option<Stop>>,
    pub(crate) report: Option<Report>,
}

/// Why a job halted the engine.
pub(super) enum Stop {
    /// It is too long for an I/O thread.
    OutOfFuel,
    /// It needs this done first, such as a graph built.
    Needs(Vec<Arc<dyn SharedWork>>),
    Failed(Error),
}

impl Job {
    /// With no `memory`, what it holds is outside the budget.
    pub(in crate::service) fn new(limits: &Arc<Limits>, memory: Option<Reservation>) -> Self {
        Self {
            fuel: Cell::new(FUEL),
            scheduled: RefCell::new(None),
            cpu_time: Duration::ZERO,
            has_lingered: Cell::new(false),
            puzzle_steps_left: Cell::new(None),
            memory,
            held: Cell::new(0),
            own_use: Cell::default(),
            wanted: Cell::new(0),
            is_trial: false,
            limits: Arc::clone(limits),
            stop: Cell::new(None),
            report: None,
        }
    }

    pub(crate) fn enter(&self, phase: Phase) {
        report::enter(&self.report, phase);
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn held(&self) -> usize {
        self.held.get()
    }

    /// True once a stream's job has run so long that what it has should be sent.
    #[inline]
    pub(crate) fn has_lingered(&self) -> bool {
        self.has_lingered.get()
    }

    /// Starts the count of steps toward `--max-puzzle-steps` afresh.
    pub(crate) fn limit_puzzle_steps(&self) {
        self.puzzle_steps_left.set(Some(self.limits.max_puzzle_steps));
    }

    /// Keeps `bytes` reserved for what the job leaves behind, and frees the rest.
    pub(super) fn settle(&self, bytes: usize) -> Result<(), Error> {
        self.held.set(bytes);
        self.memory.iter().try_for_each(|memory| {
            memory.shrink_to(bytes);
            if bytes > memory.bytes() { self.grow(memory, bytes) } else { Ok(()) }
        })
    }

    fn grow(&self, memory: &Reservation, bytes: usize) -> Result<(), Error> {
        self.wanted.set(bytes.max(self.wanted.get()));
        memory.budget().check_alone(bytes, self.own_use.get())?;
        memory.grow_to(bytes)
    }

    /// Fails if the job could never have `bytes` more than it holds.
    fn check_alone(&self, bytes: usize) -> Result<(), Error> {
        let metered = (self.held.get() + bytes).saturating_sub(UNMETERED_BYTES);
        self.memory
            .iter()
            .try_for_each(|memory| memory.budget().check_alone(metered, self.own_use.get()))
    }

    /// Notes that the request is freed, and that `bytes` of the answer will be in transit. Fails if
    /// those could never fit beside the job.
    pub(crate) fn start_answer(&self, bytes: usize) -> Result<(), Error> {
        let own = OwnUse { in_transit: CALL_BYTES + bytes, ..self.own_use.get() };
        self.own_use.set(own);
        self.memory.iter().try_for_each(|memory| memory.budget().check_alone(memory.bytes(), own))
    }

    pub(super) fn refuel(&self) {
        self.fuel.set(FUEL);
    }

    /// Runs `work` under the scheduler, on a thread that may block.
    pub(super) fn run_as<T>(
        &mut self,
        mut scheduled: ScheduledJob,
        work: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        scheduled.proceed(0)?;
        self.has_lingered.set(false);
        self.scheduled = RefCell::new(Some((scheduled, Instant::now())));
        let result = work(self);
        self.cpu_time = self.scheduled.take().map_or(self.cpu_time, |(job, _)| job.cpu_time());
        result
    }

    pub(super) fn has_stopped(&self) -> bool {
        let stop = self.stop.take();
        let has_stopped = stop.is_some();
        self.stop.set(stop);
        has_stopped
    }

    pub(super) fn take_stop(&self) -> Option<Stop> {
        self.stop.take()
    }

    /// The engine reports only that it was halted. If this job halted it for an error, such as a
    /// limit, this gives that error in place of `error`.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match self.stop.take() {
            Some(Stop::Failed(reason)) => reason,
            other => {
                self.stop.set(other);
                error
            }
        }
    }

    #[cold]
    fn halt(&self, stop: Stop) -> Halt {
        self.stop.set(Some(stop));
        Halt
    }

    fn fail(&self, error: Error) -> Halt {
        self.halt(Stop::Failed(error))
    }

    #[cold]
    fn checkpoint(&self, steps: u64) -> Result<(), Halt> {
        let Some((scheduled, began)) = &mut *self.scheduled.borrow_mut() else {
            return Err(self.halt(Stop::OutOfFuel));
        };
        scheduled
            .proceed(FUEL - self.fuel.replace(FUEL) + steps)
            .map_err(|error| self.fail(error))?;
        self.has_lingered.set(began.elapsed() >= LINGER);
        Ok(())
    }
}

impl Meter for Job {
    #[inline]
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        let steps = steps as u64;
        if let Some(left) = self.puzzle_steps_left.get() {
            let left = left.checked_sub(steps).ok_or_else(|| {
                let cause = "the next puzzle was not found in time, and there may be none";
                let limit = self.limits.max_puzzle_steps;
                self.fail(Error::past_limit(cause, "max-puzzle-steps", limit, false))
            })?;
            self.puzzle_steps_left.set(Some(left));
        }
        // Each call costs one step more, so that calls of no steps reach a checkpoint too.
        let Some(fuel) = self.fuel.get().checked_sub(steps + 1) else {
            return self.checkpoint(steps);
        };
        self.fuel.set(fuel);
        Ok(())
    }

    #[inline]
    fn hold(&self, bytes: usize) -> Result<(), Halt> {
        self.held.set(self.held.get() + bytes);
        self.peak(0)
    }

    #[inline]
    fn peak(&self, bytes: usize) -> Result<(), Halt> {
        let metered = (self.held.get() + bytes).saturating_sub(UNMETERED_BYTES);
        match &self.memory {
            Some(memory) if metered > memory.bytes() => {
                self.grow(memory, metered.next_multiple_of(GRAIN)).map_err(|error| self.fail(error))
            }
            _ => Ok(()),
        }
    }

    fn foresee(&self, bytes: usize) -> Result<(), Halt> {
        self.check_alone(bytes).map_err(|error| self.fail(error))
    }

    fn could_hold(&self, bytes: usize) -> bool {
        self.check_alone(bytes).is_ok()
    }

    fn idle_cores(&self) -> usize {
        self.scheduled.borrow().as_ref().map_or(0, |(scheduled, _)| scheduled.idle_cores())
    }

    fn check_digits(&self, digits: usize) -> Result<(), Halt> {
        let limit = self.limits.max_count_digits;
        if digits <= limit {
            return Ok(());
        }
        Err(self.fail(Error::too_large("the count has too many digits", "max-count-digits", limit)))
    }
}

impl Host for Job {
    fn set_indexing(&self, is_indexing: bool) {
        // What a stream indexes as it goes is a part of the stream.
        let is_streaming = |report: &Report| {
            report.findings().phases.last().is_some_and(|last| last.0 == Phase::Stream)
        };
        if !self.report.as_ref().is_some_and(is_streaming) {
            self.enter(if is_indexing { Phase::Index } else { Phase::Search });
        }
    }

    /// One graph may be heard of several times, so only the largest counts.
    fn borrows(&self, bytes: usize) {
        let own = self.own_use.get();
        self.own_use.set(OwnUse { borrowed: own.borrowed.max(bytes), ..own });
    }

    fn finish_first(&self, work: Vec<Arc<dyn SharedWork>>) -> Result<(), Halt> {
        Err(self.halt(Stop::Needs(work)))
    }
}
