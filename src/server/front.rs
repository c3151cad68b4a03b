//! What every call passes through: tokens, its deadline, the drain, panics and metrics.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::{Request, Response};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::Status;
use tonic::body::Body;
use tonic::service::Routes;

use super::auth::Tokens;
use super::metrics::Metrics;
use super::outgoing::{Outgoing, Progress};
use super::routes;
use crate::grpc::{Call, Error, SERVICE_NAME, Service, Upload};

#[derive(Clone, Debug)]
pub(crate) struct Front {
    routes: Routes,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    service: Service,
    tokens: Option<Tokens>,
    metrics: Option<Arc<Metrics>>,
    /// The word-ladder calls that began before the drain.
    calls: TaskTracker,
    shutdown: Arc<CancellationToken>,
}

impl Front {
    pub(super) fn new(
        routes: Routes,
        service: Service,
        tokens: Option<Tokens>,
        metrics: Option<Arc<Metrics>>,
    ) -> Self {
        Self {
            routes: routes.prepare(),
            shared: Arc::new(Shared {
                service,
                tokens,
                metrics,
                calls: TaskTracker::new(),
                shutdown: Arc::default(),
            }),
        }
    }

    /// The service for a client in the same process, with no socket between them.
    pub(crate) fn in_process(service: Service) -> Self {
        Self::new(routes::word_ladder(&service), service, None, None)
    }

    pub(super) async fn earlier_calls_finished(&self) {
        self.shared.calls.close();
        self.shared.calls.wait().await;
    }

    /// Ends every call, now and from now on, with UNAVAILABLE.
    pub(super) fn interrupt_calls(&self) {
        self.shared.shutdown.cancel();
    }
}

impl tower_service::Service<Request<Body>> for Front {
    type Response = Response<Outgoing>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let shared = &self.shared;
        let (service, method) = routes::split_path(request.uri().path());
        let is_ours = service == SERVICE_NAME;
        let call = Arc::new(Call::new(request.headers(), Arc::clone(&shared.shutdown)));
        let progress = Progress {
            call: Arc::clone(&call),
            service: shared.service.clone(),
            record: (shared.metrics.as_ref()).map(|metrics| metrics.start(service, method)),
            _in_flight: (is_ours && !shared.calls.is_closed()).then(|| shared.calls.token()),
        };
        let is_admitted = service == routes::HEALTH
            || (shared.tokens.as_ref()).is_none_or(|tokens| tokens.admit(request.headers()));
        let answer = if !is_admitted {
            Err(Error::Unauthenticated)
        } else if call.is_overdue() {
            Err(Error::DeadlineExceeded)
        } else {
            if is_ours {
                request = Upload::wrap(request, &shared.service, &call);
            }
            Ok(self.routes.call(request))
        };

        Box::pin(async move {
            let response = match answer {
                Ok(answer) => tokio::select! {
                    biased;
                    answer = AssertUnwindSafe(answer).catch_unwind() => match answer {
                        Ok(Ok(response)) => Ok(response),
                        Err(_) => Err(Error::Panicked),
                    },
                    error = call.interrupted() => Err(error),
                },
                Err(error) => Err(error),
            };
            let response = response.unwrap_or_else(|error| Status::from(error).into_http());
            Ok(Outgoing::wrap(response, progress))
        })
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
    use crate::server::{Transport, listener};

    #[derive(Clone)]
    struct Panics;

    impl NamedService for Panics {
        const NAME: &str = routes::HEALTH;
    }

    impl tower_service::Service<Request<Body>> for Panics {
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
        let request = crate::proto::AllLaddersRequest {
            begin_word: word(0),
            end_word: word(1023),
            word_list: (0..1024).map(word).collect(),
            ..Default::default()
        };
        let front =
            Front::in_process(Service::new(Catalog::new(None, 0), Limits::defaults(), false));
        let mut client =
            crate::proto::word_ladder_service_client::WordLadderServiceClient::new(front);
        let mut stream = client.all_ladders(request).await.unwrap().into_inner();
        let ready = std::iter::from_fn(|| stream.message().now_or_never()?.unwrap());
        assert!(ready.count() < 5000);
    }

    #[tokio::test]
    async fn a_panic_is_internal() {
        let service = Service::new(Catalog::new(None, 0), Limits::defaults(), false);
        let front = Front::new(Routes::new(Panics), service, None, None);
        let (listener, address) = listener::bind("--listen", "127.0.0.1:0").await.unwrap();
        let transport = Transport::new(&Limits::defaults(), None);
        tokio::spawn(transport.serve(listener, front, CancellationToken::new()));

        let endpoint = tonic::transport::Endpoint::new(format!("http://{address}")).unwrap();
        let mut client = HealthClient::new(endpoint.connect_lazy());
        let status = client.check(HealthCheckRequest::default()).await.unwrap_err();
        assert_eq!(status.code(), tonic::Code::Internal);
    }
}
