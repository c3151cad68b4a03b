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
use std::pin::Pin;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::task::coop;
use tokio_stream::Stream;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::chunk::{Chunk, Items, Source};
use super::work::Job;
use super::{Call, Error, Service};

/// Tokio lets a task do 128 things before other tasks get a turn. Counting this many bytes
/// as one of them makes a stream's turn at most some 250 microseconds.
const BYTES_PER_OPERATION: usize = 4 << 10;
/// Compressing is that much slower than producing.
const GZIP_WEIGHT: usize = 32;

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
    _task: AbortOnDropHandle<()>,
}

/// What the transport and the task share. Ending it frees all that the stream holds.
enum State {
    Open {
        /// Makes the next chunk, if they are light.
        refill: Option<Box<dyn FnMut() -> Result<Chunk, Error> + Send>>,
        last_read: Instant,
        _permit: OwnedSemaphorePermit,
    },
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
        let (mut refill, mut producer, mut heavy) = (None, None, None);
        if source.items.is_heavy() {
            let (sender, receiver) = mpsc::channel(1);
            (producer, heavy) = (Some((source, job, sender)), Some(ReceiverStream::new(receiver)));
        } else {
            refill = Some(Box::new(move || source.next_chunk(&mut job)) as _);
        }
        let state = State::Open { refill, last_read: Instant::now(), _permit: permit };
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
            if let Err(error) = &ended {
                call.ended_as.get_or_init(|| error.kind().0);
            }
            // After a last chunk, nobody reads this error.
            *lock(&shared) = State::Ended(ended.err().unwrap_or(Error::Cancelled));
            drop(sender);
        });
        self.rest = Some(Rest { state, heavy, _task: AbortOnDropHandle::new(task) });
        self
    }
}

/// Completes once the transport has asked for nothing for `timeout`.
async fn stalled(state: &Mutex<State>, timeout: Duration) -> Error {
    loop {
        let idle = match &*lock(state) {
            State::Open { last_read, .. } => last_read.elapsed(),
            State::Ended(error) => return error.clone(),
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
        // Stays pending until the task has really yielded. Pending once would not do: tonic's
        // encoder takes that as a cue to flush, and polls again.
        ready!(coop::poll_proceed(cx)).made_progress();
        Poll::Ready(match &mut *lock(&self.state) {
            State::Open { refill: Some(refill), last_read, .. } => {
                *last_read = Instant::now();
                catch_unwind(AssertUnwindSafe(refill)).unwrap_or(Err(Error::Panicked))
            }
            // The task is gone, and has left neither a last chunk nor an error.
            State::Open { refill: None, .. } => Err(Error::Panicked),
            State::Ended(error) => Err(error.clone()),
        })
    }
}

/// Frees the permit before the client can hear of the end and call again.
impl Drop for Rest {
    fn drop(&mut self) {
        *lock(&self.state) = State::Ended(Error::Cancelled);
    }
}

/// Counts `bytes` of output toward the task's turn.
fn use_turn(bytes: usize, cx: &mut Context<'_>) {
    for _ in 0..bytes / BYTES_PER_OPERATION {
        if coop::has_budget_remaining()
            && let Poll::Ready(operation) = coop::poll_proceed(cx)
        {
            operation.made_progress();
        }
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
            let weight = if self.service.compress { GZIP_WEIGHT } else { 1 };
            use_turn(self.chunk.size() * weight, cx);
        }
    }
}
