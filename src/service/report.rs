//! What a call did, for its log line and its trace.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::proto::Outcome;

/// A batch may index one word length after another. Past this many phases, the rest of the call
/// counts as part of the last one.
const MOST_PHASES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Receive,
    /// Queueing for memory, and then for a core.
    WaitForRoom,
    Decode,
    Index,
    Search,
    Stream,
}

/// What is known of a call so far. None of it is a user's own text, so all of it may be logged.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// "name@fingerprint", or nothing for a `word_list`.
    pub(crate) dictionary: Option<String>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) ladders_sent: u64,
    /// Each lasts from its time to that of the next.
    pub(crate) phases: Vec<(Phase, SystemTime)>,
}

/// A request carries one only if its call is logged or sampled. Clones share their findings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report(Arc<Mutex<Findings>>);

impl Report {
    pub(crate) fn findings(&self) -> MutexGuard<'_, Findings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Starts `phase`, in a call that has a report.
#[inline]
pub(super) fn enter(report: &Option<Report>, phase: Phase) {
    let Some(report) = report else { return };
    let phases = &mut report.findings().phases;
    if phases.len() < MOST_PHASES && phases.last().is_none_or(|last| last.0 != phase) {
        phases.push((phase, SystemTime::now()));
    }
}
