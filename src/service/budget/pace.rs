//! Keeps a stream that searches as it sends from holding up an I/O thread.
//!
//! Such a stream is mostly quick, so it starts out light, and each chunk has an allowance of steps.
//! When that runs out the search *pauses*, and the chunk ends with what it has. If chunks stay nearly
//! empty, the stream is *slow*, and moves to the blocking pool for good. There the first item of a
//! message may take any time, and only the others have the allowance.

use std::cell::Cell;

use super::job::Job;
use crate::engine::{Halt, Meter};
use crate::service::wire::Error;

/// The steps for a chunk, by the number of nearly empty ones just before it: from 200 microseconds.
const ALLOWANCES: [usize; 3] = [150_000, 300_000, 600_000];
/// A chunk of fewer bytes is nearly empty.
const FEW_BYTES: usize = 4 << 10;

#[derive(Debug, Default)]
pub(crate) struct Pace {
    /// The steps of the current chunk.
    steps: Cell<usize>,
    allowance: usize,
    is_paused: Cell<bool>,
    /// How many chunks in a row were nearly empty.
    misses: usize,
}

impl Pace {
    pub(crate) fn is_slow(&self) -> bool {
        self.misses >= ALLOWANCES.len()
    }

    /// True if the current chunk must end.
    pub(super) fn is_paused(&self) -> bool {
        self.is_paused.get()
    }

    pub(super) fn steps(&self) -> usize {
        self.steps.get()
    }

    /// The chunk has `bytes` so far.
    pub(crate) fn begin_message(&mut self, bytes: usize) {
        if bytes == 0 {
            self.misses = if self.is_paused() || self.is_slow() { self.misses } else { 0 };
            self.allowance = *ALLOWANCES.get(self.misses).unwrap_or(&ALLOWANCES[0]);
            (self.steps, self.is_paused) = Default::default();
        }
    }

    /// Takes the `result` of writing a message under this meter. The chunk has `bytes` now.
    pub(crate) fn end_message(
        &mut self,
        result: Result<(), Error>,
        bytes: usize,
        job: &Job,
    ) -> Result<(), Error> {
        // Only this meter's own halt is a pause. The job's may have come after it.
        if !self.is_paused() || job.has_stopped() || !matches!(result, Err(Error::Halted)) {
            result?;
        }
        if self.is_slow() {
            job.spend(self.steps())?;
        } else if self.is_paused() {
            self.misses = if bytes < FEW_BYTES { self.misses + 1 } else { 0 };
        }
        Ok(())
    }
}

impl Meter for Pace {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        self.steps.set(self.allowance.min(self.steps().saturating_add(steps)));
        self.is_paused.set(self.steps() == self.allowance);
        if self.is_paused() { Err(Halt) } else { Ok(()) }
    }
}
