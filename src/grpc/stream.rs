//! Paces every stream: no faster than its client reads, and never at others' expense.
//!
//! Light chunks are made as the transport asks for them, since handing each from task to
//! task would cost as much as making it. Heavy ones are made on the blocking pool, one
//! ahead. No thread ever waits for a client, and dropping a stream frees all that it holds.

use std::pin::Pin;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::task::coop;
use tokio_stream::Stream;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::chunk::{Chunk, Items, Source};
use super::work::Job;
use super::{Error, Service};

/// Tokio lets a task do 128 things before other tasks get a turn. Counting this many bytes
/// as one of them makes a stream's turn at most some 250 microseconds.
const BYTES_PER_OPERATION: usize = 4 << 10;
/// Compressing is that much slower than producing.
const GZIP_WEIGHT: usize = 32;

/// Marks a response that holds state until its client has read it all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HoldsState;

/// A stream's messages. It ends OK only after a chunk that says it is the last.
pub(crate) struct Messages {
    chunk: Chunk,
    rest: Option<(Rest, OwnedSemaphorePermit)>,
    service: Service,
}

enum Rest {
    Light(Box<dyn FnMut() -> Result<Chunk, Error> + Send>),
    Heavy { chunks: ReceiverStream<Result<Chunk, Error>>, _producer: AbortOnDropHandle<()> },
}

impl Messages {
    pub(super) fn new(first: Chunk, service: &Service) -> Self {
        service.ladders_sent.fetch_add(first.ladders, Ordering::Relaxed);
        Self { chunk: first, rest: None, service: service.clone() }
    }

    /// Arranges for what follows a first chunk that is not the last.
    pub(super) fn continue_from<I: Items>(
        &mut self,
        mut source: Source<I>,
        mut job: Job,
        permit: OwnedSemaphorePermit,
    ) {
        let rest = if source.items.is_heavy() {
            let (sender, receiver) = mpsc::channel(1);
            let producer = tokio::spawn(produce(self.service.clone(), source, job, sender));
            Rest::Heavy { chunks: receiver.into(), _producer: AbortOnDropHandle::new(producer) }
        } else {
            Rest::Light(Box::new(move || source.next_chunk(&mut job)))
        };
        self.rest = Some((rest, permit));
    }
}

async fn produce<I: Items>(
    service: Service,
    mut source: Source<I>,
    mut job: Job,
    sender: mpsc::Sender<Result<Chunk, Error>>,
) {
    while let Ok(room) = sender.reserve().await {
        let work = move |job: &mut Job| Ok((source.next_chunk(job)?, source));
        let chunk;
        ((chunk, source), job) = match service.workers.run_heavy(job, work).await {
            Ok(made) if !made.0.0.is_last => made,
            last => return room.send(last.map(|((chunk, _), _)| chunk)),
        };
        room.send(Ok(chunk));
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
            let chunk = match &mut self.rest {
                None => return Poll::Ready(None),
                Some((Rest::Light(refill), _)) => {
                    // Stays pending until the task has really yielded. Pending once would
                    // not do: tonic's encoder takes that as a cue to flush, and polls again.
                    ready!(coop::poll_proceed(cx)).made_progress();
                    refill()
                }
                Some((Rest::Heavy { chunks, .. }, _)) => {
                    ready!(Pin::new(chunks).poll_next(cx)).unwrap_or(Err(Error::Panicked))
                }
            };
            self.rest.take_if(|_| chunk.as_ref().map_or(true, |chunk| chunk.is_last));
            self.chunk = chunk.map_err(Status::from)?;
            self.service.ladders_sent.fetch_add(self.chunk.ladders, Ordering::Relaxed);
            let weight = if self.service.compress { GZIP_WEIGHT } else { 1 };
            use_turn(self.chunk.size() * weight, cx);
        }
    }
}
