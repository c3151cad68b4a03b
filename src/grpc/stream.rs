//! Paces every stream: no faster than its client reads, and never at others' expense.
//!
//! The transport stops polling when the client stops reading, so a stream cannot watch
//! over itself. Each has a task that is awake to its deadline, the stall timer and
//! shutdown, and frees its state and permit when one of them comes. Neither holds a thread
//! while it waits.
//!
//! Light chunks are made as the transport asks for them, since handing each from task to
//! task would cost as much as making it. Heavy ones are made by the task, one ahead.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_stream::Stream;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::chunk::{Chunk, Items, Source};
use super::work::Job;
use super::{Call, Error, Service};

/// How long a stream may keep its worker before other calls get a turn.
const SLICE: Duration = Duration::from_micros(250);

/// The transport's end. It ends OK only after a chunk that says it is the last.
pub(crate) struct Messages {
    chunk: Chunk,
    rest: Option<Rest>,
    service: Service,
}

struct Rest {
    state: Arc<Mutex<State>>,
    /// Where the task delivers chunks, if they are heavy.
    heavy: Option<ReceiverStream<Chunk>>,
    slice_ends: Instant,
    yields: u8,
    _task: AbortOnDropHandle<()>,
}

/// What the transport and the task share.
enum State {
    Light { refill: Box<dyn FnMut() -> Result<Chunk, Error> + Send>, last_read: Instant },
    Heavy,
    Ended(Error),
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Messages {
    pub(super) fn new(first: Chunk, service: &Service) -> Self {
        service.ladders_sent.fetch_add(first.ladders, Ordering::Relaxed);
        Self { chunk: first, rest: None, service: service.clone() }
    }

    /// Arranges for whatever follows the first chunk. A short stream needs no task.
    pub(super) fn followed_by<I: Items>(
        mut self,
        mut source: Source<I>,
        mut job: Job,
        call: Arc<Call>,
        permit: OwnedSemaphorePermit,
    ) -> Self {
        if self.chunk.is_last {
            return self;
        }
        let (state, producer, heavy) = if source.items.is_heavy() {
            let (sender, receiver) = mpsc::channel(1);
            (State::Heavy, Some((source, job, sender)), Some(ReceiverStream::new(receiver)))
        } else {
            let refill = Box::new(move || source.next_chunk(&mut job));
            (State::Light { refill, last_read: Instant::now() }, None, None)
        };
        let state = Arc::new(Mutex::new(state));
        let (service, shared) = (self.service.clone(), Arc::clone(&state));
        let task = tokio::spawn(async move {
            // Dropped after the error is stored, so that the transport wakes to find it.
            let sender = producer.as_ref().map(|(.., sender)| sender.clone());
            let running = async {
                match producer {
                    Some((source, job, sender)) => produce(&service, source, job, sender).await,
                    None => Err(stalled(&shared, service.limits.stall_timeout).await),
                }
            };
            let ended = tokio::select! {
                biased;
                error = call.interrupted() => Err(error),
                ended = running => ended,
            };
            if let Err(error) = ended {
                call.ended_as.get_or_init(|| error.kind().0);
                *lock(&shared) = State::Ended(error);
            }
            drop((sender, permit));
        });
        self.rest = Some(Rest {
            state,
            heavy,
            slice_ends: Instant::now() + SLICE,
            yields: 0,
            _task: AbortOnDropHandle::new(task),
        });
        self
    }
}

/// Completes once the transport has asked for nothing for `timeout`.
async fn stalled(state: &Mutex<State>, timeout: Duration) -> Error {
    loop {
        let idle = match &*lock(state) {
            State::Light { last_read, .. } => last_read.elapsed(),
            _ => timeout,
        };
        if idle >= timeout {
            return Error::Stalled(timeout);
        }
        tokio::time::sleep(timeout - idle).await;
    }
}

async fn produce<I: Items>(
    service: &Service,
    mut source: Source<I>,
    mut job: Job,
    sender: mpsc::Sender<Chunk>,
) -> Result<(), Error> {
    let timeout = service.limits.stall_timeout;
    loop {
        let room = tokio::time::timeout(timeout, sender.reserve()).await;
        let room = room.map_err(|_| Error::Stalled(timeout))?.map_err(|_| Error::Cancelled)?;
        let work = move |job: &mut Job| Ok((source.next_chunk(job)?, source));
        let chunk: Chunk;
        ((chunk, source), job) = service.workers.run_heavy(job, work).await?;
        let is_last = chunk.is_last;
        room.send(chunk);
        if is_last {
            return Ok(());
        }
    }
}

impl Rest {
    fn poll_chunk(&mut self, cx: &mut Context<'_>) -> Poll<Result<Chunk, Error>> {
        if let Some(heavy) = &mut self.heavy
            && let Some(chunk) = ready!(Pin::new(heavy).poll_next(cx))
        {
            return Poll::Ready(Ok(chunk));
        }
        let now = Instant::now();
        if now >= self.slice_ends {
            // Twice, because tonic's encoder takes the first as a cue to flush and polls again.
            if self.yields < 2 {
                self.yields += 1;
                // Wakes this task only after the worker has looked at its sockets.
                ready!(pin!(tokio::task::yield_now()).poll(cx));
            }
            (self.yields, self.slice_ends) = (0, now + SLICE);
        }
        Poll::Ready(match &mut *lock(&self.state) {
            State::Light { refill, last_read } => {
                *last_read = now;
                catch_unwind(AssertUnwindSafe(refill)).unwrap_or(Err(Error::Panicked))
            }
            State::Ended(error) => Err(error.clone()),
            // The task is gone, and has left neither a last chunk nor an error.
            State::Heavy => Err(Error::Panicked),
        })
    }
}

impl Stream for Messages {
    type Item = Result<Bytes, Status>;

    #[inline]
    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            if let Some(message) = self.chunk.next() {
                return Poll::Ready(Some(Ok(message)));
            }
            let Some(rest) = &mut self.rest else {
                return Poll::Ready(None);
            };
            let chunk = ready!(rest.poll_chunk(cx));
            self.rest.take_if(|_| chunk.as_ref().map_or(true, |chunk| chunk.is_last));
            self.chunk = chunk.map_err(Status::from)?;
            self.service.ladders_sent.fetch_add(self.chunk.ladders, Ordering::Relaxed);
        }
    }
}
