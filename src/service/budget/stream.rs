//! Paces every stream: no faster than its client reads, and never at others' expense.
//!
//! Light chunks are made as the transport asks for them, since handing each from task to
//! task would cost as much as making it. Heavy ones are made on the blocking pool, one
//! ahead. No thread ever waits for a client, and dropping a stream frees all that it holds.

use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http_body::Frame;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::task::coop;
use tokio_stream::Stream;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::job::{Job, LINGER};
use super::source::{CHUNK_BYTES, Chunk, Source};
use super::workers::Workers;
use crate::service::report::Report;
use crate::service::wire::{Error, trailers};

/// Tokio lets a task do 128 things before other tasks get a turn. Counting this many bytes
/// as one of them makes a stream's turn at most some 250 microseconds.
const BYTES_PER_OPERATION: usize = 4 << 10;
/// A step of a search takes about as long as writing this many bytes.
const BYTES_PER_STEP: usize = 3;

/// A call's messages and its status, which is OK only after a chunk that says so.
pub(crate) struct ResponseBody {
    chunk: Chunk,
    rest: Option<(Rest, Option<OwnedSemaphorePermit>)>,
    /// Where a stream counts its ladders: for the server, and for the call.
    ladders_sent: Option<(Arc<AtomicU64>, Option<Report>)>,
}

enum Rest {
    Light(Box<(Source, Job, Arc<Workers>)>),
    Heavy { chunks: ReceiverStream<Chunk>, _producer: AbortOnDropHandle<()> },
}

impl ResponseBody {
    pub(crate) fn new(
        first: Chunk,
        ladders_sent: Option<(Arc<AtomicU64>, Option<Report>)>,
    ) -> Self {
        Self { chunk: first, rest: None, ladders_sent }
    }

    /// Arranges for what follows a first chunk that is not the last.
    pub(crate) fn continue_from(
        &mut self,
        source: Source,
        job: Job,
        workers: &Arc<Workers>,
        permit: Option<OwnedSemaphorePermit>,
    ) {
        let rest = if source.is_heavy() {
            let (sender, receiver) = mpsc::channel(1);
            let producer = tokio::spawn(produce(Arc::clone(workers), source, job, sender));
            Rest::Heavy { chunks: receiver.into(), _producer: AbortOnDropHandle::new(producer) }
        } else {
            Rest::Light(Box::new((source, job, Arc::clone(workers))))
        };
        self.rest = Some((rest, permit));
    }
}

/// Messages that are made but not yet sent.
#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<Chunk>>);

impl Outbox {
    fn put(&self, next: Chunk) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).append(next);
    }

    fn take(&self) -> Chunk {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Sends full chunks, since clients limit how many small frames they will hold. But no message
/// waits longer than `LINGER` for those after it, which may never come.
async fn produce(
    workers: Arc<Workers>,
    mut source: Source,
    mut job: Job,
    sender: mpsc::Sender<Chunk>,
) {
    let outbox = Outbox::default();
    while sender.reserve().await.is_ok() {
        let filled = outbox.clone();
        let fill = move |job: &Job| {
            let mut made = 0;
            loop {
                let chunk = source.next_chunk(job);
                let is_last = chunk.end.is_some();
                made += chunk.bytes.len();
                filled.put(chunk);
                if is_last || made >= CHUNK_BYTES || job.has_lingered() {
                    return Ok((source, is_last));
                }
            }
        };
        let mut making = pin!(workers.resume(job, fill));
        let made = loop {
            match tokio::time::timeout(LINGER, &mut making).await {
                Ok(made) => break made,
                Err(_) => {
                    sender.try_reserve().into_iter().for_each(|room| room.send(outbox.take()))
                }
            }
        };
        let is_last;
        ((source, is_last), job) = match made {
            Ok((Ok(made), job)) => (made, job),
            Ok((Err(error), _)) | Err(error) => {
                outbox.put(Chunk::failed(error));
                let _gone = sender.send(outbox.take()).await;
                return;
            }
        };
        if sender.send(outbox.take()).await.is_err() || is_last {
            return;
        }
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

impl http_body::Body for ResponseBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        loop {
            if !self.chunk.bytes.is_empty() {
                if let Some((sent, report)) = &self.ladders_sent {
                    sent.fetch_add(self.chunk.ladders, Ordering::Relaxed);
                    report
                        .iter()
                        .for_each(|call| call.findings().ladders_sent += self.chunk.ladders);
                }
                use_turn(self.chunk.bytes.len(), cx);
                let bytes = std::mem::take(&mut self.chunk.bytes);
                return Poll::Ready(Some(Ok(Frame::data(bytes.into()))));
            }
            if let Some(end) = self.chunk.end.take() {
                return Poll::Ready(Some(trailers(end).map(Frame::trailers)));
            }
            self.chunk = match &mut self.rest {
                None => return Poll::Ready(None),
                Some((Rest::Light(light), _)) => {
                    let (source, job, _) = &mut **light;
                    ready!(coop::poll_proceed(cx)).made_progress();
                    job.refuel();
                    let chunk = source.next_chunk(job);
                    use_turn(BYTES_PER_STEP * source.last_steps(), cx);
                    chunk
                }
                Some((Rest::Heavy { chunks, .. }, _)) => ready!(Pin::new(chunks).poll_next(cx))
                    .unwrap_or_else(|| Chunk::failed(Error::Panicked)),
            };
            if self.chunk.end.is_some() {
                self.rest = None;
            } else if let Some((Rest::Light(light), permit)) = self
                .rest
                .take_if(|rest| matches!(&rest.0, Rest::Light(light) if light.0.is_heavy()))
            {
                let (source, job, workers) = *light;
                self.continue_from(source, job, &workers, permit);
            }
        }
    }
}
