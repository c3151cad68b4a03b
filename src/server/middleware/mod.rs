//! What every call passes through on its way to a service: the checks of its protocol and token,
//! its deadline, its memory and its telemetry.

mod deadline;
mod protocol;
mod shedding;
mod watched_body;

use std::convert::Infallible;
use std::future::ready;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll};

use deadline::Deadline;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::{Request, Response};
pub(super) use protocol::is_grpc;
use shedding::Shedder;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::Status;
use tonic::body::Body;
use tonic::service::Routes;
use tower::Service as _;
use watched_body::{OpenCall, WatchedBody};

use super::routes;
use super::telemetry::Telemetry;
use super::tokens::Tokens;
use crate::proto::{REVISION, REVISION_HEADER};
use crate::service::{CallMemory, Error, Protocol, SERVICE_NAME, Service, boxed_on_poll};

/// Marks a request whose connection is past `--max-connections`, and holds that limit. Only health
/// checks are answered on such a connection.
#[derive(Clone, Copy, Debug)]
pub(super) struct PastConnectionLimit(pub(super) usize);

/// Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Middleware(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    service: Service,
    /// Health and reflection, and UNIMPLEMENTED for any other service.
    standard: Routes,
    tokens: Option<watch::Receiver<Tokens>>,
    telemetry: Arc<Telemetry>,
    shedder: Shedder,
    /// The open calls that began before shutdown did, apart from health and reflection.
    calls: TaskTracker,
    shutdown: Arc<CancellationToken>,
}

impl Middleware {
    pub(super) fn new(
        service: Service,
        standard: Routes,
        tokens: Option<watch::Receiver<Tokens>>,
        telemetry: Arc<Telemetry>,
    ) -> Self {
        let (standard, (shedder, calls, shutdown)) = (standard.prepare(), Default::default());
        Self(Arc::new(Shared { service, standard, tokens, telemetry, shedder, calls, shutdown }))
    }

    /// The service for a client in the same process, with no socket between them.
    pub(crate) fn in_process(service: Service) -> Self {
        Self::new(service, Routes::default(), None, Arc::default())
    }

    pub(super) fn service(&self) -> &Service {
        &self.0.service
    }

    pub(super) fn telemetry(&self) -> &Arc<Telemetry> {
        &self.0.telemetry
    }

    pub(super) async fn earlier_calls_finished(&self) {
        self.0.calls.close();
        self.0.calls.wait().await;
    }

    /// Ends every call, now and from now on, with UNAVAILABLE.
    pub(super) fn interrupt_calls(&self) {
        self.0.shutdown.cancel();
    }

    pub(super) fn handle(
        &self,
        mut request: Request<Body>,
    ) -> impl Future<Output = Response<WatchedBody>> + Send + use<> {
        let shared = Arc::clone(&self.0);
        let is_ours = routes::split_path(request.uri().path()).0 == SERVICE_NAME;
        let mut call = OpenCall {
            record: shared.telemetry.start(&mut request),
            deadline: Deadline::new(request.headers(), Arc::clone(&shared.shutdown)),
            service: shared.service.clone(),
            memory: None,
            protocol: Protocol::of(request.extensions()),
            _in_flight: (is_ours && !shared.calls.is_closed()).then(|| shared.calls.token()),
        };
        let answer = (shared.dispatch(request, is_ours, &mut call))
            .unwrap_or_else(|error| ready(Err(error)).boxed());
        async move {
            let answered = async {
                let mut response = (AssertUnwindSafe(answer).catch_unwind().await)
                    .unwrap_or(Err(Error::Panicked))
                    .unwrap_or_else(refuse);
                if let Some(wait) = shared.shedder.delay(&response, &call) {
                    response = Box::pin(tokio::time::sleep(wait).map(|()| response)).await;
                }
                response
            };
            let mut response = tokio::select! {
                biased;
                response = answered => response,
                error = boxed_on_poll(|| call.deadline.interrupted()) => refuse(error),
            };
            response.headers_mut().insert(REVISION_HEADER, REVISION.into());
            WatchedBody::wrap(response, call)
        }
    }
}

fn refuse(error: Error) -> Response<Body> {
    Status::from(error).into_http()
}

impl Shared {
    /// Hands the request to its service, unless it is refused at once.
    fn dispatch(
        &self,
        request: Request<Body>,
        is_ours: bool,
        call: &mut OpenCall,
    ) -> Result<BoxFuture<'static, Result<Response<Body>, Error>>, Error> {
        if let Some(refusal) = protocol::refusal(&request) {
            return Ok(ready(Ok(refusal)).boxed());
        }
        let memory = call.memory.insert(self.admit(&request, &call.deadline)?).clone();
        Ok(match is_ours {
            // These calls skip tonic's router, which allocates several times for each call.
            true => self.service.answer(request, memory)?.boxed(),
            false => self.standard.clone().call(request).map(|Ok(r)| Ok(r)).boxed(),
        })
    }

    /// Lets a call in, and reserves its memory. Health calls need no token, and no limit applies to
    /// a health `Check`.
    fn admit(&self, request: &Request<Body>, deadline: &Deadline) -> Result<CallMemory, Error> {
        let (service, method) = routes::split_path(request.uri().path());
        let tokens = self.tokens.as_ref().filter(|_| service != routes::HEALTH);
        if tokens.is_some_and(|tokens| !tokens.borrow().admit(request.headers())) {
            Err(Error::Unauthenticated)
        } else if deadline.is_overdue() {
            Err(Error::DeadlineExceeded)
        } else if (service, method) == (routes::HEALTH, "Check") {
            Ok(CallMemory::overdrawn(self.service.budget()))
        } else if let Some(&PastConnectionLimit(limit)) = request.extensions().get() {
            Err(Error::busy("too many connections are open", "max-connections", limit))
        } else {
            CallMemory::new(self.service.budget())
        }
    }
}

impl tower::Service<Request<Body>> for Middleware {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        self.handle(request).map(|response| Ok(response.map(Body::new))).boxed()
    }
}

#[cfg(test)]
mod tests {
    use tonic::server::NamedService;
    use tonic_health::pb::HealthCheckRequest;
    use tonic_health::pb::health_client::HealthClient;

    use super::*;
    use crate::catalog::Catalog;
    use crate::proto::AllLaddersRequest;
    use crate::proto::word_ladder_service_client::WordLadderServiceClient;
    use crate::service::Limits;

    fn service() -> Service {
        Service::new(Catalog::new(None, 0), Limits::defaults(), false)
    }

    #[derive(Clone)]
    struct Panics;

    impl NamedService for Panics {
        const NAME: &str = routes::HEALTH;
    }

    impl tower::Service<Request<Body>> for Panics {
        type Response = Response<Body>;
        type Error = Infallible;
        type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

        fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
            Poll::Ready(Ok(()))
        }

        fn call(&mut self, _: Request<Body>) -> Self::Future {
            Box::pin(async { panic!("a fault in a handler") })
        }
    }

    #[tokio::test]
    async fn a_stream_that_is_always_ready_hands_its_worker_back() {
        let word = |bits: usize| format!("{bits:010b}");
        let request = AllLaddersRequest {
            begin_word: word(0),
            end_word: word(1023),
            word_list: (0..1024).map(word).collect(),
            ..Default::default()
        };
        let mut client = WordLadderServiceClient::new(Middleware::in_process(service()));
        let mut stream = client.all_ladders(request).await.unwrap().into_inner();
        for _turn in 0..3 {
            tokio::task::yield_now().await;
            let ready = std::iter::from_fn(|| {
                Some(stream.message().now_or_never()?.unwrap().expect("the stream goes on"))
            });
            let in_one_turn = ready.count();
            assert!((1000..5000).contains(&in_one_turn), "{in_one_turn}");
        }
    }

    #[tokio::test]
    async fn a_panic_is_internal() {
        let mut client = HealthClient::new(Middleware::new(
            service(),
            Routes::new(Panics),
            None,
            Arc::default(),
        ));
        let status = client.check(HealthCheckRequest::default()).await.unwrap_err();
        assert_eq!(status.code(), tonic::Code::Internal);
    }
}
