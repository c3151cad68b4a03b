//! One connection, from its handshake to its close.
//!
//! This drives hyper as `tonic::transport::Server` does. That type is not used because it
//! runs a deadline timer of its own, which says CANCELLED whenever it beats ours, and because
//! it cannot close a connection whose client will not.

use std::convert::Infallible;
use std::hash::BuildHasher;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tower::Service;

use super::lingering::LingeringSocket;
use super::middleware::{Middleware, PastConnectionLimit, is_grpc};
use super::resets::{FAN_OUTS_AT_ONCE, Resets};
use super::telemetry::Peer;
use super::tls::Tls;
use crate::options::Options;

/// How long a new connection has to finish TLS and send HTTP/2's preface or HTTP/1's headers.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
/// What an HTTP/2 client sends first: 24 fixed bytes, and the header of a SETTINGS frame.
const PREFACE_BYTES: usize = 24 + 9;
/// How long a connection may go on making calls if it is past `--max-connections`, or may take over
/// its handshake once the server is closing.
const MOMENT: Duration = Duration::from_secs(1);
/// Pings find clients that vanished without closing their connection.
const KEEPALIVE: Duration = Duration::from_secs(120);
/// How many calls beyond `--max-streams` one connection may have open. At HTTP/2's own limit a
/// client queues all further calls, unary ones too, so streams alone must never reach it.
const SPARE_CALLS: usize = 1024;
/// The flow-control window of a connection. It is several times that of one call, so that a large
/// upload leaves room for small calls.
const CONNECTION_WINDOW: u32 = 4 << 20;
/// How much of one answer hyper may buffer. The memory that a stream reserves assumes this size.
const SEND_BUFFER_BYTES: usize = 128 << 10;

/// How every connection is served.
#[derive(Debug)]
pub(super) struct Connections {
    http: auto::Builder<TokioExecutor>,
    tls: Option<watch::Receiver<Tls>>,
    middleware: Middleware,
    /// Answers every request that is not gRPC. None with `--no-web`.
    web: Option<axum::Router>,
    pub(super) limit: usize,
    max_calls: usize,
    max_age: Option<Duration>,
    handshake_timeout: Duration,
    stall_timeout: Duration,
}

trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Socket for S {}

impl Connections {
    pub(super) fn new(
        options: &Options,
        tls: Option<watch::Receiver<Tls>>,
        middleware: Middleware,
        web: Option<axum::Router>,
    ) -> Self {
        let (limits, max_calls) = (&options.limits, options.limits.max_streams + SPARE_CALLS);
        let handshake_timeout = HANDSHAKE_TIMEOUT.min(limits.stall_timeout.max(MOMENT));
        let mut http = auto::Builder::new(TokioExecutor::new());
        http.http1()
            .timer(TokioTimer::new())
            .header_read_timeout(handshake_timeout)
            .max_buf_size(SEND_BUFFER_BYTES);
        http.http2()
            .timer(TokioTimer::new())
            .max_concurrent_streams(max_calls as u32)
            // A client may cancel all its calls before the server has looked at any.
            .max_pending_accept_reset_streams(FAN_OUTS_AT_ONCE as usize * max_calls)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .keep_alive_interval(KEEPALIVE)
            // A client that has stopped reading may not answer pings either, and pings must not end
            // its calls before the stall timeout would.
            .keep_alive_timeout(limits.stall_timeout.clamp(KEEPALIVE, 30 * KEEPALIVE));
        Self {
            http: if web.is_some() { http } else { http.http2_only() },
            web,
            tls,
            middleware,
            limit: options.max_connections,
            max_calls,
            max_age: options.max_connection_age,
            handshake_timeout,
            stall_timeout: limits.stall_timeout,
        }
    }

    pub(super) async fn serve(
        &self,
        socket: TcpStream,
        is_past_limit: bool,
        closing: CancellationToken,
    ) -> io::Result<()> {
        let (greeted, resets) = (CancellationToken::new(), Resets::new(self.max_calls));
        let silent = async {
            let closed = async {
                closing.cancelled().await;
                sleep(MOMENT).await;
            };
            greeted.run_until_cancelled(timeout(self.handshake_timeout, closed)).await
        };
        tokio::select! {
            ended = self.converse(socket, is_past_limit, &greeted, &resets, &closing) => ended,
            Some(_) = silent => Err(io::Error::other("the client did not finish its handshake")),
            () = resets.flooded() => Err(io::Error::other("the client cancels calls without end")),
            () = sleep(2 * MOMENT), if is_past_limit => Ok(()),
        }
    }

    /// Serves calls until the client leaves. The connection is *retired*, which tells the client to
    /// make no more calls on it, when it is too old, when the server is closing, or when the
    /// authority of its client certificate is withdrawn. `greeted` fires once the handshake is
    /// done.
    async fn converse(
        &self,
        socket: TcpStream,
        is_past_limit: bool,
        greeted: &CancellationToken,
        resets: &Arc<Resets>,
        closing: &CancellationToken,
    ) -> io::Result<()> {
        let age = if is_past_limit { Some(MOMENT) } else { self.max_age.map(jittered) };
        let peer = socket.peer_addr().ok().filter(|_| self.middleware.telemetry().follows_calls());
        let tls = self.tls.as_ref().map(|current| current.borrow().clone());
        let is_retired = Arc::new(AtomicBool::new(false));
        let socket = LingeringSocket::new(socket, Arc::clone(&is_retired), self.stall_timeout);
        let socket: Box<dyn Socket> = match &tls {
            None => Box::new(socket),
            Some(tls) => Box::new(TlsAcceptor::from(Arc::clone(&tls.config)).accept(socket).await?),
        };
        let (mut awaited, has_preface) = (PREFACE_BYTES, greeted.clone());
        let socket = InspectReader::new(socket, move |read: &[u8]| {
            if awaited > 0 && read.len() >= awaited {
                has_preface.cancel();
            }
            awaited = awaited.saturating_sub(read.len());
        });
        let answer = hyper::service::service_fn(|request: http::Request<Incoming>| {
            let mut request = request.map(Body::new);
            if is_past_limit {
                request.extensions_mut().insert(PastConnectionLimit(self.limit));
            }
            if let Some(peer) = peer {
                request.extensions_mut().insert(Peer(peer));
            }
            let is_grpc = request.version() == http::Version::HTTP_2 && is_grpc(&request);
            let response = resets.watch(match self.web.as_ref().filter(|_| !is_grpc) {
                Some(web) => web
                    .clone()
                    .call(request)
                    .map(|Ok(response)| response.map(Body::new))
                    .boxed()
                    .left_future(),
                None => self
                    .middleware
                    .handle(request)
                    .map(|response| response.map(Body::new))
                    .right_future(),
            });
            async { Ok::<_, Infallible>(response.await) }
        });
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(socket), answer));
        let retired = async {
            tokio::select! {
                _ = timeout(age.unwrap_or(Duration::MAX), closing.cancelled()) => {}
                Some(()) = self.authority_withdrawn(tls.as_ref()) => {}
            }
            greeted.cancelled().await;
        };
        tokio::select! {
            biased;
            ended = &mut connection => return ended.map_err(io::Error::other),
            () = retired => connection.as_mut().graceful_shutdown(),
        }
        is_retired.store(true, Ordering::Relaxed);
        // The client has been told to call elsewhere. Its open calls go on, however long.
        connection.await.map_err(io::Error::other)
    }

    /// Completes once a reload drops one of the client authorities of `used`, the TLS setup that
    /// let this client in.
    async fn authority_withdrawn(&self, used: Option<&Tls>) -> Option<()> {
        let (mut current, used) = (self.tls.clone()?, used?);
        current.wait_for(|tls| !tls.trusts_all_of(used)).await.ok().map(drop)
    }
}

/// Up to a tenth less, so that connections made together are not all made again together.
fn jittered(age: Duration) -> Duration {
    let random = std::hash::RandomState::new().hash_one(()) % 1000;
    age - age / 10_000 * random as u32
}
