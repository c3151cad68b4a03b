//! A response's body that is ended on time even if its client has stopped reading.
//!
//! hyper stops polling a body when the client stops reading, so the body itself cannot notice a
//! timeout. A body that may last therefore gets a task, which waits for the deadline, the stall
//! timeout or shutdown. The task then drops the body, which frees the stream's state, permit and
//! memory, and keeps the error for when the client reads again.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use http::{HeaderMap, Response};
use http_body::{Body as _, Frame};
use http_body_util::StreamBody;
use tokio_util::task::AbortOnDropHandle;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::body::Body;
use tonic::{Code, Status};

use super::deadline::Deadline;
use crate::server::telemetry::{Ending, Record};
use crate::service::{
    CallMemory, Error, HoldsState, Protocol, Reservation, Service, Share, messages_in, trailers,
};

/// hyper holds a frame until the client has read it, and we cannot free it sooner. So a frame
/// larger than this, which only one huge message makes, is handed over in small copies.
const LARGE_FRAME_BYTES: usize = 512 << 10;
const SLICE_BYTES: usize = 64 << 10;

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// What a call holds until it ends. If it is dropped before its status is known, it is recorded as
/// cancelled, or as past its deadline.
pub(super) struct OpenCall {
    pub(super) deadline: Deadline,
    pub(super) memory: Option<CallMemory>,
    pub(super) protocol: Protocol,
    pub(super) service: Service,
    pub(super) record: Option<Record>,
    pub(super) _in_flight: Option<TaskTrackerToken>,
}

impl OpenCall {
    fn finish(&mut self, ending: &Ending) {
        if let Some(record) = self.record.take() {
            record.finish(ending);
        }
    }

    /// Records the call if `headers` hold its final status.
    fn observe(&mut self, headers: &HeaderMap) {
        if self.record.is_some()
            && let Some(ending) = Ending::in_headers(headers)
        {
            self.finish(&ending);
        }
    }
}

impl Drop for OpenCall {
    fn drop(&mut self) {
        if self.record.is_some() {
            self.finish(&match self.deadline.is_overdue() {
                true => Ending::of_error(&Error::DeadlineExceeded),
                false => Ending::new(Code::Cancelled, ""),
            });
        }
    }
}

pub(crate) struct WatchedBody {
    state: Arc<Mutex<State>>,
    /// Started only if the body may last, which a small answer never does.
    watcher: Option<AbortOnDropHandle<()>>,
}

enum State {
    Open(Open),
    /// With the error that is yet to be sent, if any.
    Ended(Option<Error>),
}

struct Open {
    body: Body,
    call: OpenCall,
    /// What is left of a large frame.
    unsent: Option<(Bytes, Reservation)>,
    /// When hyper last polled the body. None for as long as the body may be a small, quick one.
    last_read: Option<Instant>,
    /// Set while the body has nothing to send. Such a wait is the server's, so it is no stall.
    waiting: Option<Waker>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    /// Ends the call with `error`. A message that is partly sent is finished first, or the client
    /// would see a broken message in place of the error. The rest of that message stays in the
    /// memory budget until it is read.
    fn fail(&mut self, error: Error) {
        if let Self::Open(open) = self {
            open.call.finish(&Ending::of_error(&error));
            if let Some((unsent, memory)) = &mut open.unsent {
                *unsent = Bytes::copy_from_slice(unsent);
                *memory = open.call.service.budget().open(Share::Transport).overdraw(unsent.len());
                let status = trailers(Err(error)).map(Frame::trailers);
                open.body = Body::new(StreamBody::new(tokio_stream::once(status)));
                return;
            }
            let waiting = open.waiting.take();
            *self = Self::Ended(Some(error));
            waiting.into_iter().for_each(Waker::wake);
        }
    }
}

impl WatchedBody {
    pub(super) fn wrap(response: Response<Body>, mut call: OpenCall) -> Response<Self> {
        call.observe(response.headers());
        let holds_state = response.extensions().get::<HoldsState>().is_some();
        response.map(|body| {
            let last_read = holds_state.then(Instant::now);
            let open = Open { body, call, unsent: None, last_read, waiting: None };
            let mut watched = Self { state: Arc::new(State::Open(open).into()), watcher: None };
            watched.watch_if_lasting();
            watched
        })
    }

    fn watch_if_lasting(&mut self) {
        if self.watcher.is_none()
            && let State::Open(Open { call, last_read: Some(_), .. }) = &*lock(&self.state)
        {
            let (deadline, state) = (call.deadline.clone(), Arc::clone(&self.state));
            let timeout = call.service.limits().stall_timeout;
            self.watcher = Some(AbortOnDropHandle::new(tokio::spawn(async move {
                let interrupted = async {
                    let error = deadline.interrupted().await;
                    lock(&state).fail(error);
                    std::future::pending().await
                };
                tokio::select! {
                    () = interrupted => {}
                    () = stalled(&state, timeout) => lock(&state).fail(Error::Stalled(timeout)),
                }
            })));
        }
    }
}

/// Completes once the client has read nothing for `timeout`, although there was more to read.
async fn stalled(state: &Mutex<State>, timeout: Duration) {
    let mut idle = Duration::ZERO;
    while idle < timeout {
        tokio::time::sleep(timeout - idle).await;
        idle = match &*lock(state) {
            State::Open(Open { waiting: None, last_read: Some(at), .. }) => at.elapsed(),
            _ => Duration::ZERO,
        };
    }
}

impl Open {
    fn poll(&mut self, cx: &mut Context<'_>) -> Polled {
        let polled = self.poll_frame(cx);
        self.waiting = polled.is_pending().then(|| cx.waker().clone());
        if self.last_read.is_some() || self.waiting.is_some() || self.unsent.is_some() {
            self.last_read = Some(Instant::now());
        }
        match &self.call.memory {
            Some(memory) => polled.map_ok(|frame| frame.map_data(|data| memory.attach(data))),
            None => polled,
        }
    }

    fn poll_frame(&mut self, cx: &mut Context<'_>) -> Polled {
        loop {
            if let Some((unsent, _)) = &mut self.unsent {
                let slice = Bytes::copy_from_slice(&unsent[..unsent.len().min(SLICE_BYTES)]);
                unsent.advance(slice.len());
                self.unsent.take_if(|(unsent, _)| unsent.is_empty());
                return Poll::Ready(Some(Ok(Frame::data(slice))));
            }
            let Some(frame) = ready!(Pin::new(&mut self.body).poll_frame(cx)).transpose()? else {
                return Poll::Ready(None);
            };
            if let (Some(data), Some(record)) = (frame.data_ref(), &self.call.record) {
                record.sent(|| match self.call.protocol {
                    Protocol::ConnectUnary { .. } => 1,
                    Protocol::JsonLines => data.iter().filter(|&&byte| byte == b'\n').count(),
                    _ => messages_in(data).count(),
                });
            }
            match frame.data_ref().filter(|data| data.len() > LARGE_FRAME_BYTES) {
                Some(data) => {
                    let memory = self.call.service.budget().open(Share::Work).overdraw(data.len());
                    self.unsent = Some((data.clone(), memory));
                }
                None => return Poll::Ready(Some(Ok(frame))),
            }
        }
    }
}

impl http_body::Body for WatchedBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled {
        let mut state = lock(&self.state);
        let polled = loop {
            match &mut *state {
                State::Open(open) => match catch_unwind(AssertUnwindSafe(|| open.poll(cx))) {
                    Ok(Poll::Ready(Some(Ok(frame)))) if frame.is_trailers() => {
                        frame.trailers_ref().into_iter().for_each(|t| open.call.observe(t));
                        *state = State::Ended(None);
                        return Poll::Ready(Some(Ok(frame)));
                    }
                    Ok(polled) => break polled,
                    Err(_) => state.fail(Error::Panicked),
                },
                State::Ended(error) => {
                    return Poll::Ready(
                        error.take().map(|error| trailers(Err(error)).map(Frame::trailers)),
                    );
                }
            }
        };
        drop(state);
        self.watch_if_lasting();
        polled
    }

    fn is_end_stream(&self) -> bool {
        match &*lock(&self.state) {
            State::Open(open) => open.unsent.is_none() && open.body.is_end_stream(),
            State::Ended(error) => error.is_none(),
        }
    }
}
