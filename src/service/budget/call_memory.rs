//! The memory that a call reserves before anything else is done for it.

use std::sync::Arc;

use bytes::Bytes;

use super::memory::{Budget, Reservation, Share};
use crate::service::wire::Error;

/// What every open call is charged: for its task, its HTTP/2 stream, its headers, and a small
/// request or answer.
pub(super) const CALL_BYTES: usize = 16 << 10;
/// A request or an answer up to this size is included in `CALL_BYTES`.
pub(super) const INCLUDED_BYTES: usize = 4 << 10;

/// The memory of a call and of the answer that is on its way. It is given back once the call has
/// ended and hyper has dropped every frame, which is when the client has read them or left.
#[derive(Clone, Debug)]
pub(crate) struct CallMemory(Arc<Reservation>);

struct Held(Bytes, #[expect(dead_code, reason = "it is only held")] CallMemory);

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl CallMemory {
    pub(crate) fn new(budget: &Arc<Budget>) -> Result<Self, Error> {
        let reservation = budget.open(Share::Transport);
        reservation.grow_to(CALL_BYTES)?;
        Ok(Self(Arc::new(reservation)))
    }

    /// Reserves even if the budget is full, for a call that is never refused, such as a health
    /// check.
    pub(crate) fn overdrawn(budget: &Arc<Budget>) -> Self {
        Self(Arc::new(budget.open(Share::Transport).overdraw(CALL_BYTES)))
    }

    /// Makes room for this much of the answer to be in transit at once.
    pub(crate) fn cover(&self, bytes: usize) -> Result<(), Error> {
        self.0.grow_to(CALL_BYTES + bytes.saturating_sub(INCLUDED_BYTES))
    }

    /// Ties the reservation to `frame`, so that it lasts until the frame is dropped.
    pub(crate) fn attach(&self, frame: Bytes) -> Bytes {
        Bytes::from_owner(Held(frame, self.clone()))
    }
}
