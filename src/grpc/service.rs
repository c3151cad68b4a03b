//! Joins the generated server to the handlers, and holds what all calls share.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::Bytes;
use prost::Message;
use tokio::sync::Semaphore;
use tonic::metadata::MetadataValue;
use tonic::{Request, Response, Status};

use super::chunk::{Chunk, Items, Source};
use super::decode::{Encoded, Scoped, decode};
use super::memory::{Budget, Reservation};
use super::query::Query;
use super::stream::{HoldsState, Messages};
use super::undecoded::word_ladder_service_server::WordLadderService;
use super::upload::malformed;
use super::work::{Job, Workers};
use super::{Call, DICTIONARY_HEADER, Error, Limits, OUTCOME_HEADER, games, ladders};
use crate::catalog::Catalog;
use crate::proto::{self, Outcome, list_dictionaries_response};

/// Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Service(Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) catalog: Catalog,
    pub(crate) limits: Limits,
    /// Whether answers are compressed for clients that accept it.
    pub(crate) compress: bool,
    pub(super) uploads: Arc<Budget>,
    pub(super) workers: Workers,
    stream_permits: Arc<Semaphore>,
    pub(super) ladders_sent: AtomicU64,
}

impl Deref for Service {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

/// What a streaming handler gives: the response's headers, and its items if it has any.
pub(super) struct Streamed<I> {
    pub(super) pin: String,
    pub(super) outcome: Option<Outcome>,
    pub(super) source: Option<Source<I>>,
}

impl Service {
    pub(crate) fn new(catalog: Catalog, limits: Limits, compress: bool) -> Self {
        // Uploads have their own share, or they could fill the budget and leave no room
        // to answer any of them.
        let total = limits.max_memory_bytes;
        Self(Arc::new(Shared {
            catalog,
            uploads: Budget::new(limits.max_request_bytes.max(total / 4), total),
            workers: Workers::new(Budget::new(total - total / 4, total), &limits),
            stream_permits: Arc::new(Semaphore::new(limits.max_streams)),
            ladders_sent: AtomicU64::new(0),
            limits,
            compress,
        }))
    }

    pub(crate) fn open_streams(&self) -> usize {
        self.limits.max_streams - self.stream_permits.available_permits()
    }

    pub(crate) fn ladders_sent(&self) -> u64 {
        self.ladders_sent.load(Ordering::Relaxed)
    }

    pub(crate) fn reserved_bytes(&self) -> usize {
        self.uploads.used() + self.workers.memory.used()
    }

    /// Counts memory that is in use already against the budget.
    pub(crate) fn charge(&self, bytes: usize) -> Reservation {
        self.workers.memory.overdraw(bytes)
    }

    /// Decodes a request and runs `handler` on it, all as one job.
    async fn answer<M: Scoped, T: Send + 'static>(
        &self,
        request: Request<Bytes>,
        handler: impl Fn(&M, &mut Query) -> Result<T, Error> + Send + 'static,
    ) -> Result<(T, Job), Error> {
        let encoded = take_encoded(request);
        let (service, dictionaries) = (self.clone(), self.catalog.snapshot());
        let expected_bytes = encoded.expected_memory(&self.limits);
        let work = move |job: &mut Job| {
            let limits = &service.limits;
            let (message, scope) = decode(&encoded.plain(limits, job)?, limits, job)?;
            let mut query = Query {
                scope,
                limits,
                catalog: &service.catalog,
                dictionaries: &dictionaries,
                job,
            };
            handler(&message, &mut query)
        };
        self.workers.run(expected_bytes, work).await
    }

    async fn unary<M: Scoped + 'static, R: Message + 'static>(
        &self,
        request: Request<Bytes>,
        handler: fn(&M, &mut Query) -> Result<R, Error>,
    ) -> Result<Response<Bytes>, Status> {
        let encode =
            move |message: &M, query: &mut Query| Ok(handler(message, query)?.encode_to_vec());
        let (response, _) = self.answer(request, encode).await?;
        Ok(Response::new(response.into()))
    }

    async fn streaming<M: Scoped + 'static, I: Items>(
        &self,
        request: Request<Bytes>,
        handler: fn(&M, &mut Query) -> Result<Streamed<I>, Error>,
    ) -> Result<Response<Messages>, Status> {
        let permit = Arc::clone(&self.stream_permits).try_acquire_owned();
        let permit = permit.map_err(|_| {
            Error::busy("too many streams are open", "max-streams", self.limits.max_streams)
        })?;
        let start = move |message: &M, query: &mut Query| {
            let mut streamed = handler(message, query)?;
            let first = match &mut streamed.source {
                Some(source) => source.next_chunk(query.job)?,
                None => Chunk::last(),
            };
            Ok((streamed, first))
        };
        let ((streamed, first), job) = self.answer(request, start).await?;

        let rest = streamed.source.filter(|_| !first.is_last);
        let mut response = Response::new(Messages::new(first, self));
        if let Some(source) = rest {
            response.get_mut().continue_from(source, job, permit);
            response.extensions_mut().insert(HoldsState);
        }
        let headers = response.metadata_mut();
        if let Some(outcome) = streamed.outcome {
            headers.insert(OUTCOME_HEADER, MetadataValue::from_static(outcome.as_str_name()));
        }
        if !streamed.pin.is_empty()
            && let Ok(pin) = streamed.pin.try_into()
        {
            headers.insert(DICTIONARY_HEADER, pin);
        }
        Ok(response)
    }
}

fn take_encoded(request: Request<Bytes>) -> Encoded {
    let call = request.extensions().get::<Arc<Call>>();
    Encoded { receipt: call.and_then(|call| call.swap_receipt(None)), bytes: request.into_inner() }
}

type Answered<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl WordLadderService for Service {
    type AllLaddersStream = Messages;
    type LadderGraphStream = Messages;
    type DistancesStream = Messages;
    type GeneratePuzzlesStream = Messages;

    async fn length(&self, request: Request<Bytes>) -> Answered<Bytes> {
        self.unary(request, ladders::length).await
    }

    async fn all_ladders(&self, request: Request<Bytes>) -> Answered<Messages> {
        self.streaming(request, ladders::all_ladders).await
    }

    async fn count(&self, request: Request<Bytes>) -> Answered<Bytes> {
        self.unary(request, ladders::count).await
    }

    async fn ladder_graph(&self, request: Request<Bytes>) -> Answered<Messages> {
        self.streaming(request, ladders::ladder_graph).await
    }

    async fn neighbors(&self, request: Request<Bytes>) -> Answered<Bytes> {
        self.unary(request, games::neighbors).await
    }

    async fn distances(&self, request: Request<Bytes>) -> Answered<Messages> {
        self.streaming(request, games::distances).await
    }

    async fn check_ladder(&self, request: Request<Bytes>) -> Answered<Bytes> {
        self.unary(request, games::check_ladder).await
    }

    async fn generate_puzzles(&self, request: Request<Bytes>) -> Answered<Messages> {
        self.streaming(request, super::puzzles::generate_puzzles).await
    }

    async fn list_dictionaries(&self, request: Request<Bytes>) -> Answered<Bytes> {
        let (encoded, service) = (take_encoded(request), self.clone());
        let check = move |job: &mut Job| {
            let plain = encoded.plain(&service.limits, job)?;
            proto::ListDictionariesRequest::decode(&*plain).map_err(malformed)
        };
        self.workers.run(0, check).await?;
        let snapshot = self.catalog.snapshot();
        let dictionaries = snapshot.values().map(|entry| list_dictionaries_response::Dictionary {
            name: entry.name().into(),
            fingerprint: entry.fingerprint().into(),
            word_count: entry.dictionary.len() as i64,
            scored: Some(entry.dictionary.is_scored()),
        });
        let response = proto::ListDictionariesResponse { dictionaries: dictionaries.collect() };
        Ok(Response::new(response.encode_to_vec().into()))
    }
}
