//! A server from start to stop. It binds, serves, and then *drains*: it fails health checks, lets
//! open calls finish, and closes.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::{Instant, sleep, timeout};

use super::connection::Connections;
use super::error::ServerError;
use super::health::Health;
use super::middleware::Middleware;
use super::reloader::{ReloadSignal, Reloader};
use super::telemetry::{self, Metrics, Telemetry};
use super::tls::TlsFiles;
use super::{listener, routes, transport, web};
use crate::catalog::{Catalog, Entry, Sources};
use crate::options::Options;
use crate::service::Service;

/// How long new calls are still taken after SIGTERM, so that load balancers have time to see
/// NOT_SERVING. `--drain-delay` overrides it.
const SUPERVISED_DELAY: Duration = Duration::from_secs(2);
/// Time for the last statuses to reach clients that are still reading.
const FLUSH_TIME: Duration = Duration::from_millis(200);

/// Who stops a server: a person or the embedding program, or else a supervisor such as Kubernetes,
/// with SIGTERM. Only under a supervisor is there likely to be a load balancer to wait for.
pub(super) enum Shutdown {
    ByOwner,
    BySupervisor,
}

/// A gRPC server that is bound to its address and ready to serve.
///
/// ```
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// use word_ladder::proto::LengthRequest;
/// use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
///
/// let server = word_ladder::Server::bind(["--listen", "127.0.0.1:0"]).await?;
/// let url = format!("http://{}", server.local_addr());
/// tokio::spawn(server.serve(std::future::pending()));
///
/// let request = LengthRequest {
///     begin_word: "cold".into(),
///     end_word: "warm".into(),
///     dictionary: "en".into(),
///     ..Default::default()
/// };
/// let mut client = WordLadderServiceClient::connect(url).await?;
/// assert_eq!(client.length(request).await?.into_inner().length, Some(5));
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Server {
    connections: Connections,
    listener: TcpListener,
    address: SocketAddr,
    metrics: Option<(TcpListener, Arc<Metrics>)>,
    middleware: Middleware,
    health: Health,
    reloader: Reloader,
    drain_delay: Option<Duration>,
    drain_timeout: Duration,
    stop_at_eof: bool,
}

impl Server {
    /// Loads the files and binds the addresses. The caller has checked `options`.
    pub(super) async fn configure(
        options: Options,
        in_memory: Vec<Entry>,
    ) -> Result<Self, ServerError> {
        let catalog = Catalog::new(in_memory, options.room_for_indexes());
        let service = Service::new(catalog, options.limits.clone(), options.compress);
        let recorder =
            options.metrics_listen.as_ref().map(|_| Arc::new(Metrics::new(service.clone())));
        let mut reloader = Reloader::new(recorder.clone());
        options.reload_file.iter().for_each(|file| reloader.follow(file.clone()));
        let tls = TlsFiles::of(&options).map(|files| reloader.load_tls(files)).transpose()?;
        let tokens =
            options.token_file.clone().map(|file| reloader.load_tokens(file)).transpose()?;
        let sources =
            Sources { folder: options.dictionaries.clone(), file: options.catalog.clone() };
        if !sources.is_empty() || options.calendar.is_some() {
            reloader.load_dictionaries(service.clone(), sources, options.calendar.clone()).await?;
        }

        let (listener, address) = listener::bind("--listen", &options.listen).await?;
        let mut metrics = None;
        if let (Some(listen), Some(recorder)) = (&options.metrics_listen, &recorder) {
            let (listener, address) = listener::bind("--metrics-listen", listen).await?;
            tracing::info!("metrics at http://{address}/metrics");
            metrics = Some((listener, Arc::clone(recorder)));
        }
        if !address.ip().to_canonical().is_loopback() && options.tls_cert.is_none() {
            tracing::warn!(
                "serving beyond loopback in plain text; see --tls-cert and --token-file"
            );
        }

        let health = Health::default();
        let standard = routes::standard(health.clone())?;
        let telemetry = Telemetry::new(recorder, &options);
        let middleware = Middleware::new(service, standard, tokens, telemetry.into());
        let web = (!options.no_web).then(|| {
            let (origins, is_tls) = (options.allow_origin.clone(), tls.is_some());
            tracing::info!("page at {}", web::page_url(address, is_tls));
            web::router(middleware.clone(), &health, web::Origins::new(origins, address, is_tls))
        });
        Ok(Self {
            connections: Connections::new(&options, tls, middleware.clone(), web),
            listener,
            address,
            metrics,
            middleware,
            health,
            reloader,
            drain_delay: options.drain_delay,
            drain_timeout: options.drain_timeout,
            stop_at_eof: options.stop_at_eof,
        })
    }

    /// The address that was bound, with the port that the system chose for port 0.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    pub(super) fn reload_signal(&self) -> ReloadSignal {
        self.reloader.signal.clone()
    }

    /// Serves until `shutdown` completes or, with `stop_at_eof`, standard input ends. Then it
    /// gives open calls the drain timeout to finish, and closes every connection.
    pub async fn serve(self, shutdown: impl Future<Output = ()>) {
        let input_ended = end_of_input(self.stop_at_eof);
        let stop = async {
            tokio::select! {
                () = shutdown => {}
                () = input_ended => {}
            }
            Shutdown::ByOwner
        };
        self.serve_until(stop).await;
    }

    pub(super) async fn serve_until(self, shutdown: impl Future<Output = Shutdown>) {
        let _metrics = (self.metrics)
            .map(|(listener, metrics)| telemetry::expose(metrics, &self.health, listener));
        let _reloading = self.reloader.start();
        let Health { draining, closing } = self.health;
        let serving = transport::serve(self.listener, self.connections, closing.clone());
        tracing::info!("listening on {}", self.address);

        let drain = async {
            let delay = match (shutdown.await, self.drain_delay) {
                (_, Some(delay)) => delay,
                (Shutdown::BySupervisor, None) => SUPERVISED_DELAY.min(self.drain_timeout / 2),
                (Shutdown::ByOwner, None) => Duration::ZERO,
            };
            tracing::info!("draining");
            draining.cancel();
            // The port stays open for a while, so that health probes see NOT_SERVING. It closes
            // well before the drain timeout, so that the last calls to get in can finish too.
            let began = Instant::now();
            let earlier_calls = self.middleware.earlier_calls_finished();
            let _finished_or_not =
                tokio::join!(sleep(delay), timeout(self.drain_timeout / 2, earlier_calls));
            closing.cancel();
            sleep(self.drain_timeout.saturating_sub(began.elapsed())).await;
            self.middleware.interrupt_calls();
            sleep(FLUSH_TIME).await;
        };
        tokio::select! {
            () = serving => {}
            () = drain => {}
        }
        let telemetry = Arc::clone(self.middleware.telemetry());
        if telemetry.follows_calls() {
            let _flushed = tokio::task::spawn_blocking(move || telemetry.flush()).await;
        }
        tracing::info!("stopped");
    }
}

/// Completes when standard input ends, or never if it is not watched.
pub(super) async fn end_of_input(is_watched: bool) {
    if !is_watched {
        return std::future::pending().await;
    }
    let (alive, ended) = tokio::sync::oneshot::channel::<()>();
    std::thread::spawn(move || {
        let _ended_or_broke = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        drop(alive);
    });
    let _never_sent = ended.await;
}
