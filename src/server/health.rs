//! gRPC's standard health service. tonic has one, but it ends a `Watch` of an unknown service name,
//! which the specification says must stay open.

use axum::Router;
use axum::routing::get;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use http::{StatusCode, header};
use tokio_util::sync::CancellationToken;
use tonic::{Request, Response, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_server};

use crate::service::SERVICE_NAME;

#[derive(Clone, Debug, Default)]
pub(crate) struct Health {
    /// Fires when shutdown begins. The status is NOT_SERVING from then on.
    pub(super) draining: CancellationToken,
    /// Fires when the port closes. It ends each `Watch`, which would never end by itself.
    pub(super) closing: CancellationToken,
}

impl Health {
    /// `GET /healthz`. Its answer has no body, which lets nginx keep the connection.
    pub(super) fn routes<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        let draining = self.draining.clone();
        let check = async move || {
            let is_draining = draining.is_cancelled();
            let status = if is_draining { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK };
            (status, [(header::CACHE_CONTROL, "no-store")])
        };
        Router::new().route("/healthz", get(check))
    }

    /// The empty name stands for the whole server.
    fn status(&self, name: &str) -> ServingStatus {
        match name {
            "" | SERVICE_NAME if self.draining.is_cancelled() => ServingStatus::NotServing,
            "" | SERVICE_NAME => ServingStatus::Serving,
            _ => ServingStatus::ServiceUnknown,
        }
    }
}

fn response(status: ServingStatus) -> HealthCheckResponse {
    HealthCheckResponse { status: status.into() }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        match self.status(&request.get_ref().service) {
            ServingStatus::ServiceUnknown => Err(Status::not_found("service not registered")),
            status => Ok(Response::new(response(status))),
        }
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let first = self.status(&request.get_ref().service);
        let (health, name) = (self.clone(), request.into_inner().service);
        let changes = futures_util::stream::unfold(first, move |last| {
            let (health, name) = (health.clone(), name.clone());
            async move {
                health.draining.cancelled().await;
                match health.status(&name) {
                    status if status != last => return Some((status, status)),
                    _ => health.closing.cancelled().await,
                }
                None
            }
        });
        let statuses = tokio_stream::once(first).chain(changes);
        Ok(Response::new(statuses.map(response).map(Ok).boxed()))
    }
}
