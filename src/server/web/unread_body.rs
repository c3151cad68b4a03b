//! Reads out a small request that was answered without being read.
//!
//! HTTP/2 would otherwise reset the stream. That is allowed, but curl 7 then reports a framing
//! error in place of the answer, which is the very message that says what to send.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use bytes::Bytes;
use http_body::{Body as _, Frame, SizeHint};
use http_body_util::BodyExt;

const MOST_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) async fn read_out_on_drop(request: Request) -> Request {
    match request.version() {
        http::Version::HTTP_2 => request.map(|body| Body::new(ReadOutOnDrop(body))),
        _ => request,
    }
}

struct ReadOutOnDrop(Body);

impl http_body::Body for ReadOutOnDrop {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.0).poll_frame(cx)
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl Drop for ReadOutOnDrop {
    fn drop(&mut self) {
        if matches!(self.size_hint().exact(), Some(1..=MOST_BYTES)) {
            let mut body = std::mem::take(&mut self.0);
            let read_out = async move { while let Some(Ok(_)) = body.frame().await {} };
            tokio::spawn(tokio::time::timeout(PATIENCE, read_out));
        }
    }
}
