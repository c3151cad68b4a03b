//! A server's options as Rust values.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use tracing::level_filters::LevelFilter;

use super::config::Config;
use super::error::{Cause, ServerError};
use super::running::Server;
use super::telemetry::LogFormat;
use crate::catalog::{Entry, NAME_RULE, is_allowed_name};
use crate::engine::{Dictionary, excerpt};

/// Sets up a [`Server`]. Each option has the name and the default of a flag of
/// `word-ladder serve`. No environment variable is read, so it exports no traces.
///
/// ```
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// use word_ladder::proto::LengthRequest;
/// use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
/// use word_ladder::{Dictionary, Server};
///
/// let server = Server::builder()
///     .listen(([127, 0, 0, 1], 0))
///     .dictionary("pets", &Dictionary::new(["cat", "cot", "dot", "dog"]))
///     .max_streams(16)
///     .bind()
///     .await?;
/// let url = format!("http://{}", server.local_addr());
/// tokio::spawn(server.serve(std::future::pending()));
///
/// let request = LengthRequest {
///     begin_word: "cat".into(),
///     end_word: "dog".into(),
///     dictionary: "pets".into(),
///     ..Default::default()
/// };
/// let mut client = WordLadderServiceClient::connect(url).await?;
/// assert_eq!(client.length(request).await?.into_inner().length, Some(4));
/// assert!(Server::builder().max_streams(0).bind().await.is_err());
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[must_use]
pub struct ServerBuilder {
    /// Options go through the flags' own parser, so that there is one set of checks.
    flags: Vec<std::ffi::OsString>,
    dictionaries: Vec<Entry>,
}

/// Defines a setter for each flag, which `$text` turns into the flag's value.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) => $text:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $value: $type) -> Self {
            self.flag(stringify!($name), $text)
        }
    )*};
}

fn time(duration: Duration) -> String {
    humantime::format_duration(duration).to_string()
}

impl Server {
    /// Starts a server with the built-in dictionaries and the default options.
    pub fn builder() -> ServerBuilder {
        ServerBuilder { flags: Vec::new(), dictionaries: Vec::new() }
    }
}

impl ServerBuilder {
    fn flag(mut self, name: &str, value: impl AsRef<std::ffi::OsStr>) -> Self {
        let mut flag = std::ffi::OsString::from(format!("--{}=", name.replace('_', "-")));
        flag.push(value);
        self.flags.push(flag);
        self
    }

    fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.flags.retain(|other| other != flag);
        self.flags.extend(is_on.then(|| flag.into()));
        self
    }

    options! {
        /// The address to serve on. Port 0 picks a free one.
        listen(address: impl Into<SocketAddr>) => address.into().to_string();
        /// Serves Prometheus metrics on this address.
        metrics_listen(address: impl Into<SocketAddr>) => address.into().to_string();
        /// Serves each word file of this folder by name.
        dictionaries(folder: impl Into<PathBuf>) => folder.into();
        /// Serves the dictionaries that this TOML file describes.
        catalog(file: impl Into<PathBuf>) => file.into();
        /// Serves the days of this calendar through `DailyPuzzle`.
        calendar(file: impl Into<PathBuf>) => file.into();
        /// Reloads all that SIGHUP would whenever this file changes.
        reload_file(file: impl Into<PathBuf>) => file.into();
        /// Memory for the distance tables of named dictionaries. 0 builds none.
        distance_index_bytes(bytes: usize) => bytes.to_string();
        /// How long calls get to finish once shutdown begins.
        drain_timeout(timeout: Duration) => time(timeout);
        /// How much of that time it serves on as NOT_SERVING, for balancers to hear.
        drain_delay(delay: Duration) => time(delay);
        /// Asks clients to connect anew after about this long. Open calls go on.
        max_connection_age(age: Duration) => time(age);
        /// Logs to standard error in this format, unless the process has a `tracing` subscriber.
        log_format(format: LogFormat) => format!("{format:?}").to_lowercase();
        /// Logs to standard error at this level, unless the process has a `tracing` subscriber.
        log_level(level: LevelFilter) => level.to_string();
        /// Accepts only clients with a certificate from this authority (PEM).
        tls_client_ca(file: impl Into<PathBuf>) => file.into();
        /// Requires one of the bearer tokens in this file on every call but health.
        token_file(file: impl Into<PathBuf>) => file.into();
        /// Lets pages of this origin call. It may be given more than once.
        allow_origin(origin: &str) => origin;
        /// The most connections open at once.
        max_connections(count: usize) => count.to_string();
        /// The largest request, also after decompression.
        max_request_bytes(bytes: usize) => bytes.to_string();
        /// The most entries in all the lists of one request.
        max_words(count: usize) => count.to_string();
        /// The longest word or entry in a request.
        max_word_bytes(bytes: usize) => bytes.to_string();
        /// The most streams open at once, over all connections.
        max_streams(count: usize) => count.to_string();
        /// The most searches of over about a tenth of a second at once.
        max_long_searches(count: usize) => count.to_string();
        /// The memory that all calls share.
        max_memory_bytes(bytes: usize) => bytes.to_string();
        /// The most decimal digits in a count or an offset.
        max_count_digits(digits: usize) => digits.to_string();
        /// The most search steps spent on finding the next puzzle.
        max_puzzle_steps(steps: u64) => steps.to_string();
        /// How long a stream or an upload may make no progress.
        stall_timeout(timeout: Duration) => time(timeout);
    }

    /// Serves TLS with this certificate chain and private key (PEM).
    pub fn tls(self, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        self.flag("tls_cert", certificate.into()).flag("tls_key", key.into())
    }

    /// Compresses answers with gzip for clients that accept it.
    pub fn compress(self, compress: bool) -> Self {
        self.switch("--compress", compress)
    }

    /// Logs one line for each finished call.
    pub fn log_calls(self, log_calls: bool) -> Self {
        self.switch("--log-calls", log_calls)
    }

    /// Serves gRPC only: no HTTP/1.1, JSON, gRPC-Web or page.
    pub fn no_web(self, no_web: bool) -> Self {
        self.switch("--no-web", no_web)
    }

    /// Serves a copy of `words` under `name`, which may be that of a built-in list.
    pub fn dictionary(mut self, name: &str, words: &Dictionary) -> Self {
        self.dictionaries.push(Entry::new(name, words.to_builder()));
        self
    }

    /// Checks every option, loads the dictionaries, and only then binds the addresses.
    pub async fn bind(self) -> Result<Server, ServerError> {
        if let Some(entry) = self.dictionaries.iter().find(|entry| !is_allowed_name(entry.name())) {
            let name = excerpt(entry.name());
            return Err(
                Cause::Option(format!("{name} cannot name a dictionary: {NAME_RULE}")).into()
            );
        }
        let command = Config::command().mut_args(|arg| arg.env(None)).args_override_self(true);
        let config = Config { ignores_environment: true, ..Config::parse(command, self.flags)? };
        Server::embedded(config, self.dictionaries).await
    }
}
