//! Paces every stream: no faster than its client reads, and never at others' expense.
//!
//! A task owns the stream's state and hands chunks to the transport through a channel with
//! room for one. The transport stops polling when the client stops reading, but the task
//! is still awake to its deadline, the stall timer and shutdown, and frees everything when
//! one of them comes. While it waits it holds no thread.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_stream::Stream;
use tokio_stream::wrappers::ReceiverStream;
use tonic::Status;

use super::chunk::{Chunk, Items, Source};
use super::work::Job;
use super::{Call, Error, Service};

type Delivery = Result<Chunk, Error>;

/// The transport's end. It ends OK only after a chunk that says it is the last.
pub(crate) struct Messages {
    chunk: Chunk,
    rest: Option<ReceiverStream<Delivery>>,
    service: Service,
}

impl Messages {
    pub(super) fn new(first: Chunk, service: &Service) -> Self {
        service.ladders_sent.fetch_add(first.ladders, Ordering::Relaxed);
        Self { chunk: first, rest: None, service: service.clone() }
    }

    /// Starts a task for whatever follows the first chunk. A short stream needs none.
    pub(super) fn followed_by<I: Items>(
        mut self,
        source: Source<I>,
        job: Job,
        call: Arc<Call>,
        permit: OwnedSemaphorePermit,
    ) -> Self {
        if self.chunk.is_last {
            return self;
        }
        // The second slot is kept for an error, which must not wait for the client.
        let (sender, receiver) = mpsc::channel(2);
        let error_slot = sender.clone().try_reserve_owned();
        let (service, capacity) = (self.service.clone(), self.chunk.capacity_for_next());
        tokio::spawn(async move {
            let _permit = permit;
            let error = tokio::select! {
                biased;
                error = call.interrupted() => error,
                () = sender.closed() => return,
                produced = produce(&service, source, job, capacity, &sender) => match produced {
                    Ok(()) => return,
                    Err(error) => error,
                },
            };
            call.ended_as.get_or_init(|| error.kind().0);
            if let Ok(slot) = error_slot {
                slot.send(Err(error));
            }
        });
        self.rest = Some(ReceiverStream::new(receiver));
        self
    }
}

async fn produce<I: Items>(
    service: &Service,
    mut source: Source<I>,
    mut job: Job,
    mut capacity: usize,
    sender: &mpsc::Sender<Delivery>,
) -> Result<(), Error> {
    let stall_timeout = service.limits.stall_timeout;
    loop {
        let room = tokio::time::timeout(stall_timeout, sender.reserve()).await;
        let room = room.map_err(|_| Error::Stalled(stall_timeout))?;
        let room = room.map_err(|_| Error::Cancelled)?;
        let chunk;
        if source.items.is_heavy() {
            let work = move |job: &mut Job| Ok((source.next_chunk(0, job)?, source));
            ((chunk, source), job) = service.workers.run_heavy(job, work).await?;
        } else {
            chunk = source.next_chunk(capacity, &mut job)?;
        }
        capacity = chunk.capacity_for_next();
        let is_last = chunk.is_last;
        room.send(Ok(chunk));
        if is_last {
            return Ok(());
        }
        // Resumes only after the worker has polled its sockets and run other tasks.
        tokio::task::yield_now().await;
    }
}

impl Stream for Messages {
    type Item = Result<Bytes, Status>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            if let Some(message) = self.chunk.next() {
                return Poll::Ready(Some(Ok(message)));
            }
            if self.chunk.is_last {
                return Poll::Ready(None);
            }
            let delivery = match &mut self.rest {
                Some(rest) => ready!(Pin::new(rest).poll_next(cx)),
                None => None,
            };
            match delivery.unwrap_or(Err(Error::Panicked)) {
                Ok(chunk) => {
                    (self.service.ladders_sent).fetch_add(chunk.ladders, Ordering::Relaxed);
                    self.chunk = chunk;
                }
                Err(error) => {
                    self.chunk = Chunk::last();
                    return Poll::Ready(Some(Err(error.into())));
                }
            }
        }
    }
}
