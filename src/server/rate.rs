//! A rate limiter, of the kind known as a token bucket.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

#[derive(Debug)]
pub(super) struct Rate {
    /// When the bucket will be full again.
    full_at: Mutex<Instant>,
    interval: Duration,
    burst: Duration,
    most_debt: Duration,
}

impl Rate {
    /// Allows a burst of `at_once` events, and then `each_second` a second. However many more come,
    /// none is told to wait longer than `most_debt`.
    pub(super) fn new(at_once: u32, each_second: u32, most_debt: Duration) -> Self {
        let interval = Duration::from_secs(1) / each_second;
        Self { full_at: Mutex::new(Instant::now()), interval, burst: interval * at_once, most_debt }
    }

    /// Counts one event, and returns how long it would have to wait to keep to the rate.
    pub(super) fn take(&self) -> Duration {
        let now = Instant::now();
        let mut full_at = self.full_at.lock().unwrap_or_else(PoisonError::into_inner);
        *full_at = (full_at.max(now) + self.interval).min(now + self.burst + self.most_debt);
        full_at.saturating_duration_since(now + self.burst)
    }
}
