//! Whether a broken call is worth making again, and how soon.

use std::error::Error;
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::StatusExt;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Retries {
    allowed: u32,
    /// In a row, with nothing received between them.
    failures: u32,
}

impl Retries {
    pub(super) fn new(allowed: u32) -> Self {
        Self { allowed, failures: 0 }
    }

    pub(super) fn made_progress(&mut self) {
        self.failures = 0;
    }

    /// The pause before the next try, if there is to be one. `has_begun` is true once any
    /// call has been answered.
    pub(super) fn pause_after(&mut self, status: &Status, has_begun: bool) -> Option<Duration> {
        let advised = status.get_details_retry_info().and_then(|info| info.retry_delay);
        // tonic gives a failed connection various codes, but always a source. A message
        // that was cut short is INTERNAL.
        let was_cut = status.source().is_some() || status.code() == Code::Internal;
        let is_broken = status.code() == Code::Unavailable || has_begun && was_cut;
        if !is_broken && advised.is_none() || self.failures >= self.allowed {
            return None;
        }
        let pause = advised.unwrap_or(FIRST_PAUSE * (1 << self.failures.min(16)));
        self.failures += 1;
        Some(pause.min(LONGEST_PAUSE))
    }
}
