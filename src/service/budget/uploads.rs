//! Receives a request's message, within the memory budget.
//!
//! The five bytes before a gRPC message give its size, so one that is too large, or that there is
//! no room for, is refused before it is read. Memory is reserved only as bytes arrive. An upload
//! that has nearly stopped is *quiet*, and is refused as soon as another needs its memory.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};
use tonic::body::Body;
use tonic::{Code, Status};

use super::call_memory::{CALL_BYTES, INCLUDED_BYTES};
use super::memory::{Budget, OwnUse, Reservation, SMALL_BYTES, Share};
use crate::options::Limits;
use crate::service::boxed_on_poll;
use crate::service::wire::{Error, PREFIX_BYTES, Prefix};

/// An upload is quiet if its next `LIVELY_BYTES` take longer than this.
const QUIET_TIME: Duration = Duration::from_secs(1);
const LIVELY_BYTES: usize = 128 << 10;
/// How long an upload waits for quiet ones to free their memory.
const EVICTION_TIME: Duration = Duration::from_millis(20);

/// A request's message, as it came.
#[derive(Debug)]
pub(crate) struct RequestBody {
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_gzip: bool,
    memory: Reservation,
}

impl RequestBody {
    pub(super) fn own_use(&self) -> OwnUse {
        OwnUse { in_transit: CALL_BYTES + self.memory.bytes(), borrowed: 0 }
    }

    /// Reserves memory for the call to wait for a core. A small request is refused if memory is
    /// short, so that waiting calls cannot fill the room that is kept for small ones.
    pub(crate) fn enter_queue(&self) -> Result<(), Error> {
        self.memory.grow_to(CALL_BYTES)?;
        let budget = self.memory.budget();
        // A large request already has its memory, and to refuse it now would waste its upload.
        let is_small = self.memory.bytes() <= SMALL_BYTES;
        if is_small && budget.is_crowded() { Err(budget.busy()) } else { Ok(()) }
    }
}

fn cut_short() -> Error {
    Error::malformed("request", "ends before its message does")
}

/// Reports a connection that breaks during an upload as a bad request, not as a server error.
fn broken(status: Status) -> Error {
    let is_from_transport = std::error::Error::source(&status).is_some();
    match status.code() {
        code if code != Code::Cancelled && is_from_transport => cut_short(),
        _ => Error::Protocol(status),
    }
}

#[derive(Debug)]
pub(crate) struct Uploads {
    budget: Arc<Budget>,
    /// Notified when an upload finds no room. Only quiet uploads wait on it.
    crowded: Notify,
    /// Each quiet upload holds a clone, so the reference count says whether there are any.
    quiet: Arc<()>,
    max_bytes: usize,
    stall_timeout: Duration,
}

impl Uploads {
    pub(crate) fn new(budget: Arc<Budget>, limits: &Limits) -> Self {
        let (max_bytes, stall_timeout) = (limits.max_request_bytes, limits.stall_timeout);
        Self { budget, crowded: Notify::new(), quiet: Arc::default(), max_bytes, stall_timeout }
    }

    /// Receives a gRPC body: five bytes with a flag and the size, and then the message.
    pub(crate) async fn framed(
        &self,
        mut body: Body,
        declares_gzip: bool,
    ) -> Result<RequestBody, Error> {
        let (mut prefix, mut filled) = ([0; PREFIX_BYTES], 0);
        let mut data = Bytes::new();
        while filled < PREFIX_BYTES {
            data = self.next_data(&mut body, None).await?.ok_or_else(cut_short)?;
            let piece = data.split_to(data.len().min(PREFIX_BYTES - filled));
            prefix[filled..][..piece.len()].copy_from_slice(&piece);
            filled += piece.len();
        }
        let Prefix { is_gzip, size } = Prefix::read(prefix, declares_gzip)?;
        self.receive(data, body, Some(size), is_gzip).await
    }

    /// Receives a body that is the bare message, as that of a unary Connect call is.
    pub(crate) async fn whole(&self, body: Body, is_gzip: bool) -> Result<RequestBody, Error> {
        let size = http_body::Body::size_hint(&body).exact();
        let size = size.map(|size| size.try_into().unwrap_or(usize::MAX));
        self.receive(Bytes::new(), body, size, is_gzip).await
    }

    async fn receive(
        &self,
        mut data: Bytes,
        mut body: Body,
        size: Option<usize>,
        is_gzip: bool,
    ) -> Result<RequestBody, Error> {
        let too_large = |size: String| {
            Error::too_large(
                format!("the request has {size} bytes"),
                "max-request-bytes",
                self.max_bytes,
            )
        };
        match size {
            Some(size) if size > self.max_bytes => return Err(too_large(size.to_string())),
            Some(size) if size > INCLUDED_BYTES => {
                self.with_room(|| self.budget.check_room(Share::Requests, size)).await?
            }
            _ => {}
        }
        let (mut bytes, memory) = (Vec::new(), self.budget.open(Share::Requests));
        let (most, mut quiet_at) = (size.unwrap_or(self.max_bytes), None);
        loop {
            let received = bytes.len() + data.len();
            match size {
                _ if received <= most => {}
                Some(_) => return Err(Error::malformed("request", "has more than one message")),
                None => return Err(too_large(format!("over {most}"))),
            }
            if received > bytes.capacity() {
                let capacity = most.min(size.map_or(0, |_| LIVELY_BYTES).max(2 * received));
                if capacity > INCLUDED_BYTES {
                    self.with_room(|| memory.grow_to(capacity)).await?;
                    quiet_at.get_or_insert_with(|| Instant::now() + QUIET_TIME);
                }
                bytes.reserve_exact(capacity - bytes.len());
            }
            if received / LIVELY_BYTES > bytes.len() / LIVELY_BYTES {
                quiet_at = Some(Instant::now() + QUIET_TIME);
            }
            bytes.extend_from_slice(&std::mem::take(&mut data));
            match self.next_data(&mut body, quiet_at).await? {
                Some(next) => data = next,
                None if size.is_none_or(|size| received == size) => {
                    return Ok(RequestBody { bytes, is_gzip, memory });
                }
                None => return Err(cut_short()),
            }
        }
    }

    /// Calls `reserve`. If memory is short, it has the quiet uploads refused and tries once more.
    async fn with_room(&self, reserve: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
        match reserve() {
            Err(error) if error.waiting_helps() && self.crowded_out() => {
                Box::pin(sleep(EVICTION_TIME)).await;
                reserve()
            }
            reserved => reserved,
        }
    }

    async fn next_data(
        &self,
        body: &mut Body,
        quiet_at: Option<Instant>,
    ) -> Result<Option<Bytes>, Error> {
        tokio::select! {
            biased;
            frame = body.frame() => {
                let frame = frame.transpose().map_err(broken)?;
                Ok(frame.and_then(|frame| frame.into_data().ok()))
            }
            error = boxed_on_poll(|| self.given_up(quiet_at)) => Err(error),
        }
    }

    /// Completes when an upload must go: it is quiet and in another's way, or it has stalled.
    async fn given_up(&self, quiet_at: Option<Instant>) -> Error {
        let evicted = async {
            sleep_until(quiet_at?).await;
            let _counted = Arc::clone(&self.quiet);
            self.crowded.notified().await;
            Some(())
        };
        tokio::select! {
            biased;
            Some(()) = evicted => self.budget.busy(),
            error = self.stalled() => error,
        }
    }

    /// Completes at the stall timeout, or after any silent second in which memory is short.
    async fn stalled(&self) -> Error {
        let mut left = self.stall_timeout;
        while left > QUIET_TIME {
            sleep(QUIET_TIME).await;
            left -= QUIET_TIME;
            if self.budget.is_crowded() {
                return self.budget.busy();
            }
        }
        sleep(left).await;
        Error::Stalled(self.stall_timeout)
    }

    /// Asks the quiet uploads to leave, and says whether there are any.
    fn crowded_out(&self) -> bool {
        let any = Arc::strong_count(&self.quiet) > 1;
        self.crowded.notify_waiters();
        any
    }
}
