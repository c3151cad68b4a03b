//! Meters a request's body on its way to tonic.
//!
//! The five bytes before a gRPC message give its size, so a request that is too large, or
//! that there is no memory for, is refused before it is buffered. A compressed message is
//! passed on as it is, marked as plain: tonic would inflate it on an I/O thread.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use bytes::{Bytes, BytesMut};
use http_body::Frame;
use tokio::time::{Sleep, sleep};
use tonic::Status;
use tonic::body::Body;

use super::memory::Reservation;
use super::work::UNMETERED_BYTES;
use super::{Call, Error, Service};

const PREFIX_BYTES: usize = 5;

/// What the handler must know of a message that is large or compressed.
#[derive(Debug)]
pub(super) struct Receipt {
    pub(super) gzip: bool,
    _memory: Reservation,
}

pub(crate) struct Upload {
    body: Body,
    service: Service,
    call: Arc<Call>,
    declares_gzip: bool,
    /// The start of a prefix that came in pieces.
    partial: BytesMut,
    /// Bytes still to come, once the prefix is known.
    expected: Option<usize>,
    stall: Option<Pin<Box<Sleep>>>,
}

impl Upload {
    /// Prepares `request` for the handlers of `service`.
    pub(crate) fn wrap(
        mut request: http::Request<Body>,
        service: &Service,
        call: &Arc<Call>,
    ) -> http::Request<Body> {
        let encoding = request.headers().get("grpc-encoding");
        let declares_gzip = encoding.is_some_and(|value| value == "gzip");
        request.extensions_mut().insert(Arc::clone(call));
        request.map(|body| {
            Body::new(Self {
                body,
                service: service.clone(),
                call: Arc::clone(call),
                declares_gzip,
                partial: BytesMut::new(),
                expected: None,
                stall: None,
            })
        })
    }

    /// The bytes to pass on for `data`, if any yet.
    fn admit(&mut self, mut data: Bytes) -> Result<Option<Bytes>, Error> {
        let expected = match self.expected {
            Some(expected) => expected,
            None => {
                if !self.partial.is_empty() || data.len() < PREFIX_BYTES {
                    self.partial.extend_from_slice(&data);
                    if self.partial.len() < PREFIX_BYTES {
                        return Ok(None);
                    }
                    data = self.partial.split().freeze();
                }
                self.admit_prefix(&mut data)?
            }
        };
        let left = expected.checked_sub(data.len());
        self.expected = Some(left.ok_or_else(|| malformed("has more than one message"))?);
        Ok(Some(data))
    }

    /// Returns the size of the whole body.
    fn admit_prefix(&self, data: &mut Bytes) -> Result<usize, Error> {
        let size = u32::from_be_bytes([data[1], data[2], data[3], data[4]]) as usize;
        let limit = self.service.limits.max_request_bytes;
        if size > limit {
            let cause = format!("the request has {size} bytes");
            return Err(Error::too_large(cause, "max-request-bytes", limit));
        }
        let gzip = self.declares_gzip && data[0] == 1;
        if gzip {
            let mut plain = BytesMut::from(std::mem::take(data));
            plain[0] = 0;
            *data = plain.freeze();
        }
        if gzip || size > UNMETERED_BYTES {
            let mut _memory = self.service.uploads.open();
            _memory.grow_to(size.saturating_sub(UNMETERED_BYTES))?;
            self.call.swap_receipt(Some(Receipt { gzip, _memory }));
        }
        Ok(PREFIX_BYTES + size)
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::invalid("request", "MALFORMED_REQUEST", cause)
}

impl http_body::Body for Upload {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        loop {
            let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(cx) else {
                let timeout = self.service.limits.stall_timeout;
                let stall = self.stall.get_or_insert_with(|| Box::pin(sleep(timeout)));
                ready!(stall.as_mut().poll(cx));
                return Poll::Ready(Some(Err(Error::Stalled(timeout).into())));
            };
            self.stall = None;
            let admitted = match frame.transpose()?.map(Frame::into_data) {
                Some(Ok(data)) => self.admit(data),
                Some(Err(_trailers)) => continue,
                None if self.expected == Some(0) => return Poll::Ready(None),
                None => Err(malformed("ends before its message does")),
            };
            if let Some(data) = admitted.map_err(Status::from)? {
                return Poll::Ready(Some(Ok(Frame::data(data))));
            }
        }
    }
}
