//! The service as the transport sees it: an HTTP request in, an HTTP response out.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;
use http::{Request, Response};
use tokio::sync::Semaphore;
use tonic::Status;
use tonic::body::Body;

use super::budget::{Budget, CallMemory, Job, RequestBody, ResponseBody, Uploads, Workers};
use super::limits::Limits;
use super::report::{self, Phase, Report};
use super::rpc::{Input, METHODS, SERVICE_NAME};
use super::schedule::Schedule;
use super::wire::{Encoding, Error, Protocol};
use crate::catalog::Catalog;

/// What the transport holds of a stream that is not being read: its buffer and two chunks.
const STREAM_TRANSIT_BYTES: usize = 320 << 10;

/// Marks a response that holds state until its client has read it all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HoldsState;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Service(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    catalog: Catalog,
    schedule: Arc<Schedule>,
    limits: Arc<Limits>,
    /// Whether answers are compressed for clients that accept it.
    compress: bool,
    budget: Arc<Budget>,
    uploads: Uploads,
    workers: Arc<Workers>,
    stream_permits: Arc<Semaphore>,
    ladders_sent: Arc<AtomicU64>,
}

impl Service {
    pub(crate) fn new(
        catalog: Catalog,
        schedule: Schedule,
        limits: Limits,
        compress: bool,
    ) -> Self {
        let (budget, limits) = (Budget::new(&limits), Arc::new(limits));
        Self(Arc::new(Shared {
            uploads: Uploads::new(Arc::clone(&budget), &limits),
            workers: Workers::new(Arc::clone(&budget), Arc::clone(&limits), catalog.tabulator()),
            stream_permits: Arc::new(Semaphore::new(limits.max_streams)),
            ladders_sent: Arc::default(),
            catalog,
            schedule: schedule.into(),
            budget,
            limits,
            compress,
        }))
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.0.schedule
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.0.limits
    }

    pub(crate) fn budget(&self) -> &Arc<Budget> {
        &self.0.budget
    }

    pub(crate) fn open_streams(&self) -> usize {
        self.0.limits.max_streams - self.0.stream_permits.available_permits()
    }

    pub(crate) fn ladders_sent(&self) -> u64 {
        self.0.ladders_sent.load(Ordering::Relaxed)
    }
}

impl Shared {
    async fn answer(&self, request: Request<Body>) -> Result<Response<Body>, Error> {
        let (mut head, body) = request.into_parts();
        let name = head.uri.path().get(SERVICE_NAME.len() + 2..);
        let number = METHODS.iter().position(|method| Some(method.name) == name);
        let number = number.ok_or_else(|| Error::Protocol(Status::unimplemented("")))?;
        let encoding = Encoding::of_method(number, Protocol::of(&head.extensions));
        let encoding = encoding.compressed_if(self.compress, &head.headers);
        let report = head.extensions.remove::<Report>();
        let (method, memory) = (&METHODS[number], head.extensions.remove::<CallMemory>());
        let declares_gzip = encoding.declares_gzip(&head.headers)?;
        drop(head);

        report::enter(&report, Phase::Receive);
        let upload = match encoding.protocol.has_prefixes() {
            true => self.uploads.framed(body, declares_gzip).await?,
            false => Box::pin(self.uploads.whole(body, declares_gzip)).await?,
        };
        let permit = method.streams.then(|| Arc::clone(&self.stream_permits).try_acquire_owned());
        let permit = permit.transpose().map_err(|_| {
            Error::busy("too many streams are open", "max-streams", self.limits.max_streams)
        })?;
        let (dictionaries, schedule) = (self.catalog.snapshot(), Arc::clone(&self.schedule));
        let work = move |upload: &RequestBody, job: &Job| {
            (method.handler)(
                Input { upload, dictionaries: &dictionaries, schedule: &schedule, encoding },
                job,
            )
        };
        let (reply, job) = self.workers.run(upload, &report, work).await?;

        let rest = reply.rest.filter(|_| reply.first.end.is_none());
        let in_transit = match rest {
            Some(_) => STREAM_TRANSIT_BYTES,
            None => reply.first.bytes.len().min(2 * STREAM_TRANSIT_BYTES),
        };
        memory.iter().try_for_each(|memory| memory.cover(in_transit))?;
        let counter = method.streams.then(|| {
            report::enter(&report, Phase::Stream);
            (Arc::clone(&self.ladders_sent), report)
        });
        let mut response = Response::new(ResponseBody::new(reply.first, counter));
        reply.head.write(encoding, response.headers_mut());
        if let Some(source) = rest {
            response.body_mut().continue_from(source, job, &self.workers, permit);
            response.extensions_mut().insert(HoldsState);
        }
        Ok(response.map(Body::new))
    }
}

impl tonic::server::NamedService for Service {
    const NAME: &str = SERVICE_NAME;
}

impl tower::Service<Request<Body>> for Service {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let shared = Arc::clone(&self.0);
        Box::pin(async move {
            Ok(shared.answer(request).await.unwrap_or_else(|error| Status::from(error).into_http()))
        })
    }
}
