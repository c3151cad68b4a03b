//! When a call must end: at its deadline, or when a shutdown has waited long enough for it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::service::Error;

/// A call is ended up to this long before its deadline, so that the server's status reaches the
/// client before the client's own timer fires.
const DEADLINE_MARGIN: Duration = Duration::from_millis(5);

#[derive(Clone, Debug)]
pub(super) struct Deadline {
    at: Option<Instant>,
    shutdown: Arc<CancellationToken>,
}

impl Deadline {
    pub(super) fn new(headers: &http::HeaderMap, shutdown: Arc<CancellationToken>) -> Self {
        let header = headers.get("grpc-timeout");
        let timeout = header.and_then(|value| parse_timeout(value.to_str().ok()?));
        let early = |timeout: Duration| timeout - DEADLINE_MARGIN.min(timeout / 20);
        Self {
            at: timeout.and_then(|timeout| Instant::now().checked_add(early(timeout))),
            shutdown,
        }
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.at.is_some_and(|at| Instant::now() >= at)
    }

    pub(super) fn time_left(&self) -> Duration {
        self.at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()))
    }

    /// Completes when the call must end, finished or not.
    pub(super) async fn interrupted(&self) -> Error {
        let Some(deadline) = self.at else {
            self.shutdown.cancelled().await;
            return Error::ShuttingDown;
        };
        let shutdown = timeout_at(deadline, self.shutdown.cancelled()).await;
        shutdown.map_or(Error::DeadlineExceeded, |()| Error::ShuttingDown)
    }
}

/// Reads a `grpc-timeout` header, which is digits and a unit: "250m" is 250 ms.
fn parse_timeout(text: &str) -> Option<Duration> {
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(digits.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeouts_parse_in_every_unit() {
        let nanos = |text| parse_timeout(text).map(|timeout| timeout.as_nanos());
        assert_eq!(
            ["2n", "2u", "2m", "2S", "2M", "2H"].map(nanos),
            [1, 1_000, 1_000_000, 1_000_000_000, 60_000_000_000, 3_600_000_000_000]
                .map(|n| Some(2 * n))
        );
        assert_eq!(["", "S", "5", "-1S", "1é"].map(nanos), [None; 5]);
    }
}
