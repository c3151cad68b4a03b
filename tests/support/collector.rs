//! An OTLP receiver on loopback.

use std::sync::{Arc, Mutex};

use opentelemetry_proto::tonic::collector::trace::v1::trace_service_server::{
    TraceService, TraceServiceServer,
};
use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTraceServiceRequest, ExportTraceServiceResponse,
};
use opentelemetry_proto::tonic::trace::v1::{ResourceSpans, Span};
use tonic::metadata::MetadataMap;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};

#[derive(Clone)]
pub struct Collector {
    pub url: String,
    pub received: Arc<Mutex<Vec<ResourceSpans>>>,
    /// Those of the last export.
    pub headers: Arc<Mutex<MetadataMap>>,
}

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        *self.headers.lock().unwrap() = request.metadata().clone();
        self.received.lock().unwrap().extend(request.into_inner().resource_spans);
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

impl Collector {
    /// It serves for as long as the runtime lives.
    pub fn start() -> Self {
        Self::start_as(Server::builder(), "http")
    }

    pub fn start_as(server: Server, scheme: &str) -> Self {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let url = format!("{scheme}://{}", incoming.local_addr().unwrap());
        let collector = Self { url, received: Arc::default(), headers: Arc::default() };
        let service = TraceServiceServer::new(collector.clone());
        tokio::spawn(server.serve_with_incoming(service, incoming));
        collector
    }

    pub fn spans(&self) -> Vec<Span> {
        let received = self.received.lock().unwrap();
        let scopes = received.iter().flat_map(|resource| &resource.scope_spans);
        scopes.flat_map(|scope| scope.spans.clone()).collect()
    }
}
