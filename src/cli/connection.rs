//! The way to the service: a server's address, or this process.

use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use http::{HeaderMap, HeaderValue, Request, Response, Uri};
use tonic::body::Body;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Error, Identity};

use super::failure::{Failure, root_cause};
use super::options::Remote;
use super::revision::RevisionCheck;
use crate::catalog::Catalog;
use crate::grpc::{Limits, Service};
use crate::server::{Middleware, read_pem, read_tokens};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Finds a server that vanished without closing the connection.
const KEEPALIVE: Duration = Duration::from_secs(30);
/// h2 holds small frames in proportion to this, and hangs up past that. A stream's own window
/// bounds the memory.
const CONNECTION_WINDOW: u32 = 1 << 30;
/// The most that `grpc-timeout` can say in seconds: over three years.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(99_999_999);

#[derive(Clone)]
pub(super) struct Connection {
    peer: Peer,
    /// Added to every call.
    headers: HeaderMap,
    pub(super) revision: RevisionCheck,
}

#[derive(Clone)]
enum Peer {
    InProcess(Middleware),
    Remote(Channel),
}

impl Connection {
    pub(super) fn in_process(catalog: Catalog, options: &Remote) -> Result<Self, Failure> {
        if options.tls_ca.is_some() || options.tls_cert.is_some() || options.token_file.is_some() {
            return Err(Failure::error("the TLS and token options need --server"));
        }
        // Limits protect a server from its clients. Here both are the user.
        let defaults = Limits::defaults();
        let limits = Limits {
            max_puzzle_steps: options.max_puzzle_steps.unwrap_or(defaults.max_puzzle_steps),
            max_word_bytes: usize::MAX,
            max_memory_bytes: usize::MAX / 2,
            max_count_digits: usize::MAX,
            stall_timeout: LONGEST_TIMEOUT,
            ..defaults
        };
        let service = Service::new(catalog, limits, false);
        Self::new(Peer::InProcess(Middleware::in_process(service)), options)
    }

    pub(super) async fn remote(server: &str, options: &Remote) -> Result<Self, Failure> {
        let fail =
            |cause: &dyn std::fmt::Display| Failure::Error(format!("--server {server}: {cause}"));
        let has_tls_options = options.tls_ca.is_some() || options.tls_cert.is_some();
        let url = match (server.contains("://"), has_tls_options) {
            (true, _) => server.to_owned(),
            (false, true) => format!("https://{server}"),
            (false, false) => format!("http://{server}"),
        };
        let url: Uri = url.parse().map_err(|error| fail(&error))?;
        let endpoint = Endpoint::from(url.clone())
            .connect_timeout(CONNECT_TIMEOUT)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .http2_keep_alive_interval(KEEPALIVE);
        let endpoint = match url.scheme_str() {
            Some("https") => {
                (endpoint.tls_config(tls(options)?)).map_err(|e| fail(&root_cause(&e)))?
            }
            Some("http") if has_tls_options => return Err(fail(&"the TLS options need https://")),
            Some("http") => endpoint,
            _ => return Err(fail(&"must start with http:// or https://")),
        };
        let channel = endpoint.connect().await;
        let channel = channel.map_err(|e| fail(&format!("cannot connect: {}", root_cause(&e))))?;
        Self::new(Peer::Remote(channel), options)
    }

    fn new(peer: Peer, options: &Remote) -> Result<Self, Failure> {
        let mut request = tonic::Request::new(());
        if let Some(timeout) = options.timeout {
            request.set_timeout(timeout.min(LONGEST_TIMEOUT));
        }
        let mut headers = request.into_parts().0.into_headers();
        if let Some(path) = &options.token_file {
            let tokens = read_tokens(path).map_err(Failure::error)?;
            let bearer = HeaderValue::try_from(format!("Bearer {}", tokens[0]));
            let mut bearer = bearer.map_err(Failure::error)?;
            bearer.set_sensitive(true);
            headers.insert(http::header::AUTHORIZATION, bearer);
        }
        Ok(Self { peer, headers, revision: RevisionCheck::default() })
    }
}

fn tls(options: &Remote) -> Result<ClientTlsConfig, Failure> {
    let read = |flag, path, kind| read_pem(flag, path, kind).map_err(Failure::error);
    let mut tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
    tls = match &options.tls_ca {
        Some(path) => {
            tls.ca_certificate(Certificate::from_pem(read("--tls-ca", path, "CERTIFICATE")?))
        }
        None => tls.with_native_roots(),
    };
    if let (Some(cert), Some(key)) = (&options.tls_cert, &options.tls_key) {
        let cert = read("--tls-cert", cert, "CERTIFICATE")?;
        tls = tls.identity(Identity::from_pem(cert, read("--tls-key", key, "PRIVATE KEY")?));
    }
    Ok(tls)
}

impl tower_service::Service<Request<Body>> for Connection {
    type Response = Response<Body>;
    type Error = Error;
    type Future = BoxFuture<'static, Result<Response<Body>, Error>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        match &mut self.peer {
            Peer::InProcess(_) => Poll::Ready(Ok(())),
            Peer::Remote(channel) => channel.poll_ready(cx),
        }
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        request.headers_mut().extend(self.headers.clone());
        match &mut self.peer {
            Peer::InProcess(middleware) => {
                middleware.call(request).map_err(|never| match never {}).boxed()
            }
            Peer::Remote(channel) => {
                let revision = self.revision.clone();
                channel.call(request).map_ok(move |response| revision.apply(response)).boxed()
            }
        }
    }
}
