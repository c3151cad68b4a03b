//! What every call passes through on its way to a service, one concern a file.

mod deadline;
mod protocol;
mod shedding;
mod watched_body;

use std::convert::Infallible;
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
use crate::grpc::{CallMemory, Error, Protocol, SERVICE_NAME, Service};
use crate::proto::{REVISION, REVISION_HEADER};

/// Marks a request that came on a connection past the limit, which is there for probes only.
#[derive(Clone, Copy, Debug)]
pub(super) struct PastConnectionLimit(pub(super) usize);

#[derive(Clone, Debug)]
pub(crate) struct Middleware {
    routes: Routes,
    admission: Arc<Admission>,
}

#[derive(Debug)]
struct Admission {
    service: Service,
    tokens: Option<watch::Receiver<Tokens>>,
    telemetry: Arc<Telemetry>,
    shedder: Shedder,
    /// The word-ladder calls that began before the drain.
    calls: TaskTracker,
    shutdown: Arc<CancellationToken>,
}

impl Middleware {
    pub(super) fn new(
        routes: Routes,
        service: Service,
        tokens: Option<watch::Receiver<Tokens>>,
        telemetry: Arc<Telemetry>,
    ) -> Self {
        let (shedder, calls, shutdown) = Default::default();
        let admission = Admission { service, tokens, telemetry, shedder, calls, shutdown };
        Self { routes: routes.prepare(), admission: Arc::new(admission) }
    }

    /// The service for a client in the same process, with no socket between them.
    pub(crate) fn in_process(service: Service) -> Self {
        Self::new(Routes::new(service.clone()), service, None, Arc::default())
    }

    pub(super) fn service(&self) -> &Service {
        &self.admission.service
    }

    pub(super) fn telemetry(&self) -> &Arc<Telemetry> {
        &self.admission.telemetry
    }

    pub(super) async fn earlier_calls_finished(&self) {
        self.admission.calls.close();
        self.admission.calls.wait().await;
    }

    /// Ends every call, now and from now on, with UNAVAILABLE.
    pub(super) fn interrupt_calls(&self) {
        self.admission.shutdown.cancel();
    }

    pub(super) fn handle(
        mut self,
        mut request: Request<Body>,
    ) -> impl Future<Output = Response<WatchedBody>> + Send + use<> {
        let admission = self.admission;
        let record = admission.telemetry.start(&mut request);
        let (service, _) = routes::split_path(request.uri().path());
        let mut call = OpenCall {
            deadline: Deadline::new(request.headers(), Arc::clone(&admission.shutdown)),
            service: admission.service.clone(),
            record,
            memory: None,
            protocol: Protocol::of(request.extensions()),
            _in_flight: (service == SERVICE_NAME && !admission.calls.is_closed())
                .then(|| admission.calls.token()),
        };
        let answer = match protocol::refusal(&request) {
            Some(refusal) => Ok(std::future::ready(Ok(refusal)).left_future()),
            None => admission.admit(&request, &call.deadline).map(|memory| {
                call.memory = Some(memory.clone());
                request.extensions_mut().insert(memory);
                self.routes.call(request).right_future()
            }),
        };
        async move {
            let answered = async {
                let response = match answer {
                    Ok(answer) => match AssertUnwindSafe(answer).catch_unwind().await {
                        Ok(Ok(response)) => response,
                        Err(_) => refuse(Error::Panicked),
                    },
                    Err(error) => refuse(error),
                };
                admission.shedder.pace(response, &call).await
            };
            let mut response = tokio::select! {
                biased;
                response = answered => response,
                error = call.deadline.interrupted() => refuse(error),
            };
            response.headers_mut().insert(REVISION_HEADER, REVISION.into());
            WatchedBody::wrap(response, call)
        }
    }
}

fn refuse(error: Error) -> Response<Body> {
    Status::from(error).into_http()
}

impl Admission {
    /// A health check always gets in, and any health call needs no token.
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
        self.clone().handle(request).map(|response| Ok(response.map(Body::new))).boxed()
    }
}

#[cfg(test)]
mod tests {
    use tonic::server::NamedService;
    use tonic_health::pb::HealthCheckRequest;
    use tonic_health::pb::health_client::HealthClient;

    use super::*;
    use crate::catalog::Catalog;
    use crate::grpc::Limits;
    use crate::proto::AllLaddersRequest;
    use crate::proto::word_ladder_service_client::WordLadderServiceClient;

    fn service() -> Service {
        Service::new(
            Catalog::new(None, 0),
            crate::server::daily::schedule(),
            Limits::defaults(),
            false,
        )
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
            Routes::new(Panics),
            service(),
            None,
            Arc::default(),
        ));
        let status = client.check(HealthCheckRequest::default()).await.unwrap_err();
        assert_eq!(status.code(), tonic::Code::Internal);
    }
}
