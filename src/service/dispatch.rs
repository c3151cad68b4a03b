//! The service as the transport sees it: an HTTP request in, an HTTP response out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use http::{Request, Response};
use tokio::sync::Semaphore;
use tonic::body::Body;

use super::budget::{Budget, CallMemory, Job, RequestBody, ResponseBody, Uploads, Workers};
use super::report::{self, Phase, Report};
use super::rpc::{Input, METHODS, Method, SERVICE_NAME};
use super::schedule::Schedule;
use super::wire::{Encoding, Error, Protocol};
use crate::catalog::Catalog;
use crate::options::Limits;

/// The most that the transport holds of a stream whose client is not reading: its send buffer and
/// two chunks.
const STREAM_TRANSIT_BYTES: usize = 320 << 10;

/// Marks a response that keeps memory in use until its client has read it all, and so must be
/// ended if the client stalls.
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
    pub(crate) fn new(catalog: Catalog, limits: Limits, compress: bool) -> Self {
        let (budget, limits) = (Budget::new(&limits), Arc::new(limits));
        Self(Arc::new(Shared {
            uploads: Uploads::new(Arc::clone(&budget), &limits),
            workers: Workers::new(Arc::clone(&budget), Arc::clone(&limits), catalog.tabulator()),
            stream_permits: Arc::new(Semaphore::new(limits.max_streams)),
            ladders_sent: Arc::default(),
            catalog,
            schedule: Arc::default(),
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

    /// Reads the request's headers now, so that a call that waits does not hold them.
    pub(crate) fn answer(
        &self,
        request: Request<Body>,
        memory: CallMemory,
    ) -> Result<impl Future<Output = Result<Response<Body>, Error>> + use<>, Error> {
        let (mut head, body) = request.into_parts();
        let name = head.uri.path().get(SERVICE_NAME.len() + 2..);
        let number = METHODS.iter().position(|method| Some(method.name) == name);
        let number =
            number.ok_or_else(|| Error::UnknownCall("it may be older than the client".into()))?;
        let encoding = Encoding::of_method(number, Protocol::of(&head.extensions));
        let encoding = encoding.compressed_if(self.0.compress, &head.headers);
        let declares_gzip = encoding.declares_gzip(&head.headers)?;
        let (shared, report) = (Arc::clone(&self.0), head.extensions.remove::<Report>());
        Ok(async move {
            report::enter(&report, Phase::Receive);
            let upload = match encoding.protocol.has_prefixes() {
                true => shared.uploads.framed(body, declares_gzip).await?,
                false => Box::pin(shared.uploads.whole(body, declares_gzip)).await?,
            };
            shared.respond(&METHODS[number], upload, encoding, &memory, report).await
        })
    }
}

impl Shared {
    async fn respond(
        &self,
        method: &'static Method,
        upload: RequestBody,
        encoding: Encoding,
        memory: &CallMemory,
        report: Option<Report>,
    ) -> Result<Response<Body>, Error> {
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
        job.start_answer(in_transit)?;
        memory.cover(in_transit)?;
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
