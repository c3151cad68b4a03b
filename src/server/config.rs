//! The options of `word-ladder serve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;

use crate::grpc::{Limits, parse_size};

#[derive(Args, Debug)]
pub(crate) struct Config {
    /// The address to serve on; port 0 picks a free one
    #[arg(long, env = "WORD_LADDER_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1:50051")]
    pub(super) listen: String,

    /// A folder of word files to serve by name; SIGHUP reloads it
    #[arg(long, env = "WORD_LADDER_DICTIONARIES", value_name = "DIR")]
    pub(super) dictionaries: Option<PathBuf>,

    /// Memory for the distance tables of named dictionaries; 0 builds none
    #[arg(long, env = "WORD_LADDER_DISTANCE_INDEX_BYTES", value_name = "SIZE")]
    #[arg(default_value = "256MiB", value_parser = parse_size)]
    pub(super) distance_index_bytes: usize,

    /// Compress answers with gzip for clients that accept it
    #[arg(long, env = "WORD_LADDER_COMPRESS", value_parser = BoolishValueParser::new())]
    pub(super) compress: bool,

    /// How long calls get to finish after SIGTERM or SIGINT
    #[arg(long, env = "WORD_LADDER_DRAIN_TIMEOUT", value_name = "TIME")]
    #[arg(default_value = "5s", value_parser = humantime::parse_duration)]
    pub(super) drain_timeout: Duration,

    /// Serve Prometheus metrics at http://ADDR/metrics
    #[arg(long, env = "WORD_LADDER_METRICS_LISTEN", value_name = "ADDR")]
    pub(super) metrics_listen: Option<String>,

    /// How logs are written to standard error
    #[arg(long, env = "WORD_LADDER_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text")]
    pub(crate) log_format: LogFormat,

    /// off, error, warn, info or debug, which adds each failed call
    #[arg(long, env = "WORD_LADDER_LOG_LEVEL", value_name = "LEVEL")]
    #[arg(default_value = "info")]
    pub(crate) log_level: LevelFilter,

    /// Serve TLS with this certificate chain (PEM)
    #[arg(long, env = "WORD_LADDER_TLS_CERT", value_name = "FILE")]
    #[arg(requires = "tls_key", help_heading = "Security")]
    pub(super) tls_cert: Option<PathBuf>,

    /// The certificate's private key (PEM)
    #[arg(long, env = "WORD_LADDER_TLS_KEY", value_name = "FILE")]
    #[arg(requires = "tls_cert", help_heading = "Security")]
    pub(super) tls_key: Option<PathBuf>,

    /// Accept only clients with a certificate from this authority (PEM)
    #[arg(long, env = "WORD_LADDER_TLS_CLIENT_CA", value_name = "FILE")]
    #[arg(requires = "tls_cert", help_heading = "Security")]
    pub(super) tls_client_ca: Option<PathBuf>,

    /// Require one of these bearer tokens, one a line, on every call but health
    #[arg(long, env = "WORD_LADDER_TOKEN_FILE", value_name = "FILE")]
    #[arg(help_heading = "Security")]
    pub(super) token_file: Option<PathBuf>,

    #[command(flatten)]
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}
