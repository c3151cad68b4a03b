//! The memory that a call reserves before anything else is done for it.

use std::sync::Arc;

use bytes::Bytes;

use super::memory::{Budget, Reservation, Share};
use crate::service::wire::Error;

/// An open call: its task, its HTTP/2 stream, its headers, and a small request or answer.
pub(super) const CALL_BYTES: usize = 16 << 10;
/// A request or an answer up to this size is part of that.
pub(super) const INCLUDED_BYTES: usize = 4 << 10;

/// The memory of a call and of its answer in transit. It is given back when the call has ended
/// and the transport has let go of every frame, which is up to the client.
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

    /// For a call that is never refused.
    pub(crate) fn overdrawn(budget: &Arc<Budget>) -> Self {
        Self(Arc::new(budget.open(Share::Transport).overdraw(CALL_BYTES)))
    }

    /// Makes room for this much of the answer to be in transit at once.
    pub(crate) fn cover(&self, bytes: usize) -> Result<(), Error> {
        self.0.grow_to(CALL_BYTES + bytes.saturating_sub(INCLUDED_BYTES))
    }

    /// `frame`, holding this reservation.
    pub(crate) fn attach(&self, frame: Bytes) -> Bytes {
        Bytes::from_owner(Held(frame, self.clone()))
    }
}
