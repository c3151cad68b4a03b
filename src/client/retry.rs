//! Whether a failed call is worth making again, and how soon: the policy of every client package.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::StatusExt;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// Where the next try takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resume<'a> {
    /// The whole call is made again.
    Start,
    /// At this `offset` of the ladders, if they are shuffled or none has come.
    Offset(&'a str),
    /// After this ladder, the last that has come.
    After(&'a [String]),
    /// At the pair of this index.
    Pair(usize),
}

/// The pause before the next try, if `status` may pass, after `failures` earlier ones in a row.
/// Until a server `has_answered`, a failed connection is taken for a wrong setting, such as TLS.
pub(super) fn pause(status: &Status, failures: u32, has_answered: bool) -> Option<Duration> {
    let advised = status.get_details_retry_info().and_then(|info| info.retry_delay);
    // tonic gives a failed connection various codes, but always a source. Behind a proxy, a lost
    // replica is INTERNAL. The server's own faults have a reason.
    let was_cut = status.source().is_some()
        || status.code() == Code::Internal && status.get_details_error_info().is_none();
    let may_pass =
        status.code() == Code::Unavailable || advised.is_some() || has_answered && was_cut;
    let back_off = LONGEST_PAUSE.min(FIRST_PAUSE * (1 << failures.min(16)));
    let pause = back_off.max(advised.unwrap_or_default());
    let jitter = pause / 5000 * (RandomState::new().hash_one(()) % 1000) as u32;
    may_pass.then(|| pause.saturating_add(jitter))
}

#[cfg(test)]
mod tests {
    use tonic_types::ErrorDetails;

    use super::*;

    #[test]
    fn pauses_double_obey_retry_info_and_vary_by_a_fifth() {
        let minute = ErrorDetails::with_retry_info(Some(Duration::from_secs(60)));
        let busy = Status::with_error_details(Code::ResourceExhausted, "", minute);
        let (down, cut) = (Status::unavailable(""), Status::internal(""));
        for (status, failures, least) in
            [(&down, 0, 100), (&cut, 3, 800), (&down, 99, 5000), (&busy, 0, 60_000)]
        {
            let pauses = [(); 50].map(|()| pause(status, failures, true).unwrap().as_micros());
            assert!(pauses.iter().all(|pause| (1000 * least..1200 * least).contains(pause)));
            assert!(pauses.iter().any(|pause| *pause != pauses[0]));
        }
        assert_eq!(pause(&Status::resource_exhausted(""), 0, true), None);
    }
}
