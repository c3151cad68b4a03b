//! Spots a client that starts and cancels calls without end, HTTP/2's "rapid reset" attack.
//!
//! An honest client may also cancel many calls at once, as when it gives up on a *fan-out* of
//! parallel calls. So a few such bursts are allowed, and only a sustained rate is not.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use http::Response;
use http_body::{Body, Frame};
use tokio::sync::Notify;

use super::rate::Rate;

/// How many times over a connection may cancel all the calls that it can have open.
pub(super) const FAN_OUTS_AT_ONCE: u32 = 4;

/// The calls of one connection that were cancelled before any of their answer was sent.
#[derive(Debug)]
pub(super) struct Resets {
    rate: Rate,
    flooded: Notify,
}

impl Resets {
    pub(super) fn new(max_calls: usize) -> Arc<Self> {
        let each_second = max_calls as u32;
        let rate = Rate::new(
            each_second.saturating_mul(FAN_OUTS_AT_ONCE),
            each_second,
            Duration::from_secs(1),
        );
        Arc::new(Self { rate, flooded: Notify::new() })
    }

    /// Completes once the client has cancelled more calls than it may.
    pub(super) async fn flooded(&self) {
        self.flooded.notified().await;
    }

    /// Counts the call as cancelled if `answer`, or the body that it gives, is dropped unread.
    pub(super) fn watch<B, F: Future<Output = Response<B>>>(
        self: &Arc<Self>,
        answer: F,
    ) -> impl Future<Output = Response<Counted<B>>> + use<B, F>
    where
        B: Body,
    {
        let mut unread = Unread(Some(Arc::clone(self)));
        answer.map(|response| {
            unread.0.take_if(|_| response.body().is_end_stream());
            response.map(|body| Counted { body, unread })
        })
    }
}

/// Counts one cancelled call when it is dropped, unless it has been emptied.
struct Unread(Option<Arc<Resets>>);

impl Drop for Unread {
    fn drop(&mut self) {
        if let Some(resets) = self.0.as_ref().filter(|resets| !resets.rate.take().is_zero()) {
            resets.flooded.notify_one();
        }
    }
}

pub(super) struct Counted<B> {
    body: B,
    unread: Unread,
}

impl<B: Body<Data = Bytes> + Unpin> Body for Counted<B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, B::Error>>> {
        self.unread.0 = None;
        Pin::new(&mut self.body).poll_frame(cx)
    }

    fn size_hint(&self) -> http_body::SizeHint {
        self.body.size_hint()
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
