//! Reads and discards the rest of a request that was refused, so that the refusal arrives.
//!
//! Many clients read nothing until they have sent everything. If the server closes the connection
//! or resets the stream first, they report only that, and the user never sees the error that says
//! what was wrong.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use http::{HeaderValue, Version, header};
use http_body::{Body as _, Frame, SizeHint};
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout};

use crate::service::{Service, Share};

/// The memory reserved for what hyper buffers meanwhile. It is too large to count as a small
/// reservation, so discarding never uses the room that the budget keeps for small calls.
const BUFFER_BYTES: usize = 128 << 10;
/// How much is discarded beyond `--max-request-bytes` before giving up.
const EXTRA_BYTES: usize = 256 << 20;
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// When memory is getting short, a body that takes longer than this to bring `BUFFER_BYTES` is
/// given up on.
const LIVELY_TIME: Duration = Duration::from_secs(1);
/// The most time spent on one body.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) async fn read_out(
    State(service): State<Service>,
    request: Request,
    next: Next,
) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let (is_http1, has_ended) = (request.version() < Version::HTTP_2, Arc::<AtomicBool>::default());
    let is_coming = !request.headers().contains_key(header::EXPECT) || !is_http1;
    let watched =
        |body| ReadOutOnDrop { body, service, is_coming, has_ended: Arc::clone(&has_ended) };
    let mut response = next.run(request.map(watched).map(Body::new)).await;
    // The rest of the body may never be read, so this connection cannot carry another request.
    if is_http1 && !has_ended.load(Ordering::Relaxed) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

struct ReadOutOnDrop {
    body: Body,
    service: Service,
    /// False while the client waits for "100 Continue".
    is_coming: bool,
    has_ended: Arc<AtomicBool>,
}

impl http_body::Body for ReadOutOnDrop {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        self.is_coming = true;
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        self.has_ended.store(frame.is_none() || self.body.is_end_stream(), Ordering::Relaxed);
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for ReadOutOnDrop {
    fn drop(&mut self) {
        if !self.is_coming || self.has_ended.load(Ordering::Relaxed) {
            return;
        }
        let most = self.service.limits().max_request_bytes.saturating_add(EXTRA_BYTES);
        let memory = self.service.budget().open(Share::Transport);
        if self.size_hint().lower() <= most as u64
            && self.service.budget().has_room_to_spare()
            && memory.grow_to(BUFFER_BYTES).is_ok()
        {
            let (body, service) = (std::mem::take(&mut self.body), self.service.clone());
            tokio::spawn(async move {
                let _whole_or_given_up = timeout(PATIENCE, discard(body, most, &service)).await;
                drop(memory);
            });
        }
    }
}

async fn discard(mut body: Body, most: usize, service: &Service) -> Option<()> {
    let (mut read, mut lively_at) = (0, Instant::now());
    while read <= most && (lively_at.elapsed() < LIVELY_TIME || service.budget().is_calm()) {
        let frame = timeout(LONGEST_PAUSE, body.frame()).await.ok()??.ok()?;
        let size = frame.data_ref().map_or(0, Bytes::len);
        if read % BUFFER_BYTES + size >= BUFFER_BYTES {
            lively_at = Instant::now();
        }
        read += size;
        tokio::task::coop::consume_budget().await;
    }
    None
}
