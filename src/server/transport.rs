//! HTTP/2 connections, from accept to close.
//!
//! This drives hyper as `tonic::transport::Server` does. That type is not used because it
//! runs a deadline timer of its own, which says CANCELLED whenever it beats ours, and because
//! it cannot close a connection whose client will not.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http2;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::rustls::ServerConfig;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tower_service::Service;

use super::{Front, listener};
use crate::grpc::Limits;

/// For a new connection to say something, and to finish TLS.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
/// Pings find clients that vanished without closing their connection.
const KEEPALIVE: Duration = Duration::from_secs(120);
/// On each connection, calls beyond `--max-streams`. HTTP/2 would hold further ones back,
/// unary calls included, so its own limit must not be the one that streams reach.
const SPARE_CALLS: u32 = 1024;
/// Several streams' windows, so that a large upload leaves room for small calls.
const CONNECTION_WINDOW: u32 = 4 << 20;

#[derive(Clone, Debug)]
pub(super) struct Transport {
    http: http2::Builder<TokioExecutor>,
    tls: Option<Arc<ServerConfig>>,
}

impl Transport {
    pub(super) fn new(limits: &Limits, tls: Option<ServerConfig>) -> Self {
        let mut http = http2::Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .max_concurrent_streams(limits.max_streams as u32 + SPARE_CALLS)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .keep_alive_interval(KEEPALIVE)
            // A client that has paused may not answer pings, and is owed its stall timeout.
            .keep_alive_timeout(limits.stall_timeout.clamp(KEEPALIVE, 30 * KEEPALIVE));
        Self { http, tls: tls.map(Arc::new) }
    }

    /// Serves until `closing`, and then until every client has taken its answers and left.
    /// Dropping the future closes every connection.
    pub(super) async fn serve(
        self,
        listener: TcpListener,
        front: Front,
        closing: CancellationToken,
    ) {
        let mut connections = JoinSet::new();
        while let Some(socket) = closing.run_until_cancelled(listener::accept(&listener)).await {
            while connections.try_join_next().is_some() {}
            let connection = self.clone().connection(socket, front.clone(), closing.clone());
            connections.spawn(async {
                if let Err(error) = connection.await {
                    tracing::debug!("connection failed: {error}");
                }
            });
        }
        drop(listener);
        while connections.join_next().await.is_some() {}
    }

    async fn connection(
        self,
        socket: TcpStream,
        front: Front,
        closing: CancellationToken,
    ) -> io::Result<()> {
        let handshake = tokio::time::timeout(HANDSHAKE_TIMEOUT, self.handshake(socket));
        let Some(socket) = closing.run_until_cancelled(handshake).await else {
            return Ok(());
        };
        let socket = TokioIo::new(socket??);
        let mut connection = self.http.serve_connection(socket, front);
        let ended = match closing.run_until_cancelled(&mut connection).await {
            Some(ended) => ended,
            None => {
                Pin::new(&mut connection).graceful_shutdown();
                connection.await
            }
        };
        ended.map_err(io::Error::other)
    }

    async fn handshake(&self, socket: TcpStream) -> io::Result<Box<dyn Socket>> {
        socket.peek(&mut [0]).await?;
        Ok(match &self.tls {
            None => Box::new(socket),
            Some(tls) => {
                Box::new(tokio_rustls::TlsAcceptor::from(Arc::clone(tls)).accept(socket).await?)
            }
        })
    }
}

impl hyper::service::Service<http::Request<Incoming>> for Front {
    type Response = <Self as Service<http::Request<Body>>>::Response;
    type Error = <Self as Service<http::Request<Body>>>::Error;
    type Future = <Self as Service<http::Request<Body>>>::Future;

    fn call(&self, request: http::Request<Incoming>) -> Self::Future {
        Service::call(&mut self.clone(), request.map(Body::new))
    }
}

trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Socket for S {}
