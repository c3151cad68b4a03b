//! The options of a server, behind its flags, its `WORD_LADDER_*` variables and its builder.
//!
//! To add an option, add a field to `Options` or `Limits`. Its comment is its `--help`, and the
//! documentation of its builder method. The `options!` macro says what else follows from it.

#[macro_use]
mod declare;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::FromArgMatches;
use declare::Field;
use tracing::level_filters::LevelFilter;
use values::{
    Address, Safeguard, SafeguardParser, Size, is_collector, is_count, is_origin, is_path,
    is_positive, is_positive_size, is_positive_time, is_request_size, is_size, parse_level,
    parse_size,
};
pub use values::{IntoAddress, LogFormat};
pub(crate) use values::{Origin, parse_positive_size, unless_empty};

use crate::catalog::Entry;
use crate::engine::CORES;

/// Sets up a [`Server`](crate::Server). It has a method for each flag of `word-ladder serve`, with
/// the same name, default and checks.
///
/// Start from the defaults with [`Server::builder`](crate::Server::builder), or from flags and
/// variables with [`from_flags`](Self::from_flags).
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
    pub(crate) options: Options,
    /// Dictionaries that the program holds in memory, which no flag can name.
    pub(crate) in_memory: Vec<Entry>,
}

options! {
    /// All that can be set about a server.
    struct Options at (options) {
        /// The address to serve on, such as 0.0.0.0:50051 or localhost:50051; port 0 picks a free
        /// port
        #[arg(value_name = "ADDR", default_value = "127.0.0.1:50051")]
        listen: Address,

        /// Serve each word file of this folder as a dictionary, named after the file
        #[arg(value_name = "DIR")]
        dictionaries: Option<PathBuf>,

        /// Serve the dictionaries that this TOML file describes
        #[arg(value_name = "FILE")]
        catalog: Option<PathBuf>,

        /// Answer DailyPuzzle from this file, which `word-ladder calendar` writes
        #[arg(value_name = "FILE")]
        calendar: Option<PathBuf>,

        /// Whenever this file is touched, made or replaced, read the dictionaries, the calendar,
        /// the certificates and the tokens again, as `serve` does on SIGHUP
        #[arg(value_name = "FILE")]
        reload_file: Option<PathBuf> where is_path,

        /// Memory for indexes of distances, which speed up searches in named dictionaries; by
        /// default a quarter of --max-memory-bytes, up to 256MiB; 0 builds none
        #[arg(value_name = "SIZE")]
        distance_index_bytes: Option<Size> where is_size,

        /// Compress answers with gzip for clients that accept it
        compress: bool,

        /// How long open calls get to finish once the server is told to stop
        #[arg(value_name = "TIME", default_value = "5s")]
        drain_timeout: Duration,

        /// How much of the drain timeout the server still takes new calls for, while its health
        /// check fails, so that load balancers have time to notice; by default 2s after SIGTERM,
        /// and otherwise none
        #[arg(value_name = "TIME")]
        drain_delay: Option<Duration>,

        /// Stop when standard input ends, as a pipe from the parent process does when that dies
        stop_at_eof: bool,

        /// Ask clients to reconnect after about this long, so that they find new replicas; open
        /// calls go on
        #[arg(value_name = "TIME")]
        max_connection_age: Option<Duration> where is_positive_time,

        /// Serve gRPC only: no HTTP/1.1, Connect, JSON, gRPC-Web or web page
        no_web: bool,

        /// Serve Prometheus metrics on this address, at /metrics, and the health checks without TLS
        #[arg(value_name = "ADDR", help_heading = "Observability")]
        metrics_listen: Option<Address>,

        /// Send traces to this OpenTelemetry collector over gRPC, such as `http://localhost:4317`
        #[arg(value_name = "URL", help_heading = "Observability")]
        otlp_endpoint: Option<String> where is_collector,

        /// How logs are written to standard error; text by default
        #[arg(value_name = "FORMAT", help_heading = "Observability")]
        log_format: Option<LogFormat>,

        /// How much is logged: off, error, warn, info (the default) or debug, which adds the
        /// message of each failed call
        #[arg(value_name = "LEVEL", help_heading = "Observability")]
        log_level: Option<LevelFilter>,

        /// Log one line for each finished call, whatever the log level
        #[arg(help_heading = "Observability")]
        log_calls: bool,

        /// Let web pages of this site call the server, such as `https://games.example`, or of any
        /// site with "*"; separate several with commas, or repeat the option
        #[arg(value_name = "ORIGIN", value_delimiter = ',', help_heading = "Security")]
        allow_origin: Vec<Origin> where is_origin,

        /// Serve TLS with this certificate chain (PEM); the file is read again when it changes
        #[arg(value_name = "FILE", help_heading = "Security")]
        tls_cert: Option<Safeguard>,

        /// The private key of that certificate (PEM)
        #[arg(value_name = "FILE", help_heading = "Security")]
        tls_key: Option<Safeguard>,

        /// Accept only clients with a certificate from this authority (PEM)
        #[arg(value_name = "FILE", help_heading = "Security")]
        tls_client_ca: Option<Safeguard>,

        /// Require one of this file's bearer tokens, one a line and of 16 characters or more, on
        /// every call but health checks; the file is read again when it changes
        #[arg(value_name = "FILE", help_heading = "Security")]
        token_file: Option<Safeguard>,

        /// The most connections open at once
        #[arg(value_name = "N", default_value_t = 4096, help_heading = "Limits")]
        max_connections: usize where is_count,
    }
    with {
        #[command(flatten)]
        pub(crate) limits: Limits,

        /// True if OpenTelemetry's own variables may name a collector when `otlp_endpoint` does not.
        #[arg(skip = true)]
        pub(crate) reads_otel_endpoint: bool,
    }
}

options! {
    /// What one call, and all calls together, may cost. The service sees no other option.
    #[command(next_help_heading = "Limits")]
    struct Limits at (options.limits) {
        /// The largest request, both as it is sent and once it is decompressed
        #[arg(value_name = "SIZE", default_value = "32MiB")]
        max_request_bytes: Size where is_request_size,

        /// The most entries in all the lists of one request together
        #[arg(value_name = "N", default_value_t = 2_000_000)]
        max_words: usize where is_count,

        /// The longest word, or other entry of a list, in a request
        #[arg(value_name = "SIZE", default_value = "4096")]
        max_word_bytes: Size where is_positive_size,

        /// The most streaming calls open at once, over all connections
        #[arg(value_name = "N", default_value_t = 1024)]
        max_streams: usize where is_count,

        /// The most long searches at once, 8 for each core by default; a search is long after about
        /// a tenth of a second
        #[arg(value_name = "N", default_value_t = 8 * *CORES)]
        max_long_searches: usize where is_count,

        /// The memory that all requests, searches and open streams share
        #[arg(value_name = "SIZE", default_value = "1GiB")]
        max_memory_bytes: Size where is_positive_size,

        /// The most decimal digits in a count of ladders, or in an offset into them
        #[arg(value_name = "N", default_value_t = 100_000)]
        max_count_digits: usize where is_count,

        /// The most search steps spent on finding one puzzle; the default is up to some ten seconds
        #[arg(value_name = "N", default_value_t = 1_000_000_000)]
        max_puzzle_steps: u64 where is_positive,

        /// End a call whose client has stopped sending its request, or reading its answer, for this
        /// long
        #[arg(value_name = "TIME", default_value = "5m")]
        stall_timeout: Duration where is_positive_time,
    }
    with {
        /// A client in the same process lifts `max_memory_bytes`. A search for longer ladders has
        /// no other bound, so it then goes by this.
        #[arg(skip)]
        pub(crate) memory_for_shapes: Option<usize>,
    }
}

impl Options {
    /// Reads `flags`, and the variables of the options that they leave out.
    pub(crate) fn parse<S: Into<OsString> + Clone>(
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Self, clap::Error> {
        Self::from_arg_matches(&Self::command().try_get_matches_from(flags)?)
    }

    pub(crate) fn room_for_indexes(&self) -> usize {
        self.distance_index_bytes.unwrap_or((self.limits.max_memory_bytes / 4).min(256 << 20))
    }

    /// Checks each option, and then those that depend on each other.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.check_fields()?;
        self.limits.check_fields()?;
        let (has_cert, has_key) = (self.tls_cert.is_some(), self.tls_key.is_some());
        let delay = self.drain_delay.unwrap_or_default();
        let conflict = if !delay.is_zero() && delay >= self.drain_timeout {
            "--drain-delay is a part of --drain-timeout, and must be less than it"
        } else if self.no_web && !self.allow_origin.is_empty() {
            "--allow-origin has no use with --no-web"
        } else if has_cert != has_key {
            "--tls-cert and --tls-key must be given together"
        } else if self.tls_client_ca.is_some() && !has_cert {
            "--tls-client-ca needs --tls-cert and --tls-key"
        } else {
            return Ok(());
        };
        Err(conflict.into())
    }
}
