//! The server: its configuration, its listeners, and its life from start to drain.

mod auth;
mod config;
mod error;
mod front;
mod listener;
mod metrics;
mod outgoing;
mod routes;
mod signals;
mod tls;
mod transport;

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches};
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

pub(crate) use auth::read_tokens;
pub(crate) use config::{Config, LogFormat};
use error::Failure;
pub use error::ServerError;
pub(crate) use front::Front;
pub(crate) use signals::serve_until_signalled;
pub(crate) use tls::read_pem;

use crate::catalog::Catalog;
use crate::grpc::{SERVICE_NAME, Service};
use auth::Tokens;
use metrics::Metrics;
use transport::Transport;

/// The names that health is reported under: the whole server, and the service.
const HEALTH_NAMES: [&str; 2] = ["", SERVICE_NAME];
/// Time for the last statuses to reach clients that are still reading.
const FLUSH_TIME: Duration = Duration::from_millis(200);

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
    transport: Transport,
    listener: TcpListener,
    address: SocketAddr,
    metrics: Option<(TcpListener, Arc<Metrics>)>,
    front: Front,
    health: HealthReporter,
    service: Service,
    folder: Option<PathBuf>,
    drain_timeout: Duration,
}

impl Server {
    /// Configures a server with the flags and `WORD_LADDER_*` variables of `word-ladder serve`,
    /// loads its dictionaries, and only then binds its addresses. Logs go to `tracing`.
    pub async fn bind<S: Into<OsString> + Clone>(
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Self, ServerError> {
        let command = Config::augment_args(Command::new("serve").no_binary_name(true));
        let matches = command.try_get_matches_from(flags);
        let config = matches.and_then(|matches| Config::from_arg_matches(&matches));
        Self::configure(config.map_err(Failure::Flags)?).await
    }

    pub(crate) async fn configure(config: Config) -> Result<Self, ServerError> {
        let transport = Transport::new(&config.limits, tls::configure(&config)?);
        let tokens = config.token_file.as_deref().map(Tokens::read).transpose()?;

        let catalog = Catalog::new(None, config.distance_index_bytes);
        let service = Service::new(catalog, config.limits, config.compress);
        if let Some(folder) = &config.dictionaries {
            load(&service, folder.clone()).await?;
        }

        let (listener, address) = listener::bind("--listen", &config.listen).await?;
        let mut metrics = None;
        if let Some(listen) = &config.metrics_listen {
            let (listener, address) = listener::bind("--metrics-listen", listen).await?;
            tracing::info!("metrics at http://{address}/metrics");
            metrics = Some((listener, Arc::new(Metrics::new(service.clone()))));
        }
        if !address.ip().to_canonical().is_loopback() && config.tls_cert.is_none() {
            tracing::warn!(
                "serving beyond loopback in plain text; see --tls-cert and --token-file"
            );
        }

        let health = HealthReporter::new();
        for name in HEALTH_NAMES {
            health.set_service_status(name, ServingStatus::Serving).await;
        }
        let routes = routes::with_standard_services(&service, health.clone())?;
        let recorder = metrics.as_ref().map(|(_, metrics)| Arc::clone(metrics));
        Ok(Self {
            front: Front::new(routes, service.clone(), tokens, recorder),
            transport,
            listener,
            address,
            metrics,
            health,
            service,
            folder: config.dictionaries,
            drain_timeout: config.drain_timeout,
        })
    }

    /// The address that was bound, with the port that the system chose for port 0.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `shutdown` completes, then drains, and closes every connection.
    pub async fn serve(mut self, shutdown: impl Future<Output = ()>) {
        let _metrics = (self.metrics).map(|(listener, metrics)| metrics.expose(listener));
        let closing = CancellationToken::new();
        let serving = self.transport.serve(self.listener, self.front.clone(), closing.clone());
        tracing::info!("listening on {}", self.address);

        // The port stays open while earlier calls finish, so that probes hear NOT_SERVING.
        let drain = async {
            shutdown.await;
            tracing::info!("draining");
            for name in HEALTH_NAMES {
                self.health.set_service_status(name, ServingStatus::NotServing).await;
            }
            let _ = timeout(self.drain_timeout, async {
                self.front.earlier_calls_finished().await;
                for name in HEALTH_NAMES {
                    // Ends each `Watch`, which never would by itself.
                    self.health.clear_service_status(name).await;
                }
                closing.cancel();
                std::future::pending::<()>().await;
            })
            .await;
            self.front.interrupt_calls();
            closing.cancel();
            tokio::time::sleep(FLUSH_TIME).await;
        };
        tokio::select! {
            () = serving => {}
            () = drain => {}
        }
        tracing::info!("stopped");
    }
}

/// Reads the folder off the I/O threads, and logs what is served from then on.
async fn load(service: &Service, folder: PathBuf) -> Result<(), Failure> {
    let catalog_owner = service.clone();
    tokio::task::spawn_blocking(move || catalog_owner.catalog.load(&folder)).await??;
    for entry in service.catalog.snapshot().values() {
        let (words, scored) = (entry.dictionary.len(), entry.dictionary.is_scored());
        tracing::info!(words, scored, "serving {}", entry.pin());
    }
    Ok(())
}
