//! A response's body, which carries its call's bookkeeping to the call's true end.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderMap, Response};
use http_body::Frame;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::body::Body;
use tonic::{Code, Status};

use super::metrics::Record;
use crate::grpc::{Call, Error, Service};

/// Lives as long as its call does, and records it on drop.
pub(super) struct Progress {
    pub(super) call: Arc<Call>,
    pub(super) service: Service,
    pub(super) record: Option<Record>,
    pub(super) _in_flight: Option<TaskTrackerToken>,
}

impl Progress {
    /// Records the call if `headers` hold its final status.
    fn observe(&mut self, headers: &HeaderMap) {
        if self.record.is_some()
            && let Some(code) = headers.get(Status::GRPC_STATUS)
            && let Some(record) = self.record.take()
        {
            record.finish(Code::from_bytes(code.as_bytes()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(record) = self.record.take() {
            record.finish(match self.call.ended_as.get() {
                Some(&code) => code,
                None if self.call.is_overdue() => Code::DeadlineExceeded,
                None => Code::Cancelled,
            });
        }
    }
}

pub(crate) struct Outgoing {
    body: Body,
    progress: Progress,
    /// Made only if the body has to wait, which a unary answer never does.
    interrupted: Option<BoxFuture<'static, Error>>,
}

impl Outgoing {
    pub(super) fn wrap(response: Response<Body>, mut progress: Progress) -> Response<Self> {
        progress.observe(response.headers());
        response.map(|body| Self { body, progress, interrupted: None })
    }

    /// Ends a body that is waiting, such as a health `Watch`, when its call must end.
    fn poll_interrupted(&mut self, cx: &mut Context<'_>) -> Poll<Result<Frame<Bytes>, Status>> {
        let interrupted = self.interrupted.get_or_insert_with(|| {
            let call = Arc::clone(&self.progress.call);
            Box::pin(async move { call.interrupted().await })
        });
        let status = Status::from(ready!(interrupted.as_mut().poll(cx)));
        self.body = Body::empty();
        let mut trailers = HeaderMap::new();
        Poll::Ready(status.add_header(&mut trailers).map(|()| Frame::trailers(trailers)))
    }
}

impl http_body::Body for Outgoing {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let frame = match Pin::new(&mut self.body).poll_frame(cx) {
            Poll::Ready(None) => return Poll::Ready(None),
            Poll::Ready(Some(frame)) => frame?,
            Poll::Pending => ready!(self.poll_interrupted(cx))?,
        };
        let progress = &mut self.progress;
        if let Some(trailers) = frame.trailers_ref() {
            progress.observe(trailers);
        }
        Poll::Ready(Some(Ok(frame.map_data(|data| {
            if let Some(record) = &progress.record {
                record.sent(count_messages(&data));
            }
            progress.service.meter_outgoing(data)
        }))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

/// tonic's frames hold whole messages, each after a flag byte and its size.
fn count_messages(mut frame: &[u8]) -> u64 {
    let mut count = 0;
    while let Some((&[_, size @ ..], rest)) = frame.split_first_chunk::<5>() {
        frame = rest.get(u32::from_be_bytes(size) as usize..).unwrap_or_default();
        count += 1;
    }
    count
}
