//! The options of `word-ladder serve`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, Command, FromArgMatches};
use tracing::level_filters::LevelFilter;

use super::error::Cause;
use super::telemetry::{LogFormat, Logger};
use super::web::parse_origin;
use crate::service::{Limits, parse_positive_time, parse_size, positive};

#[derive(Args, Debug)]
pub(crate) struct Config {
    /// The address to serve on; port 0 picks a free one
    #[arg(long, env = "WORD_LADDER_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1:50051")]
    pub(super) listen: String,

    /// A folder of word files to serve by name; SIGHUP reloads it
    #[arg(long, env = "WORD_LADDER_DICTIONARIES", value_name = "DIR")]
    pub(super) dictionaries: Option<PathBuf>,

    /// A TOML file that describes dictionaries to serve; SIGHUP reloads it
    #[arg(long, env = "WORD_LADDER_CATALOG", value_name = "FILE")]
    pub(super) catalog: Option<PathBuf>,

    /// A file of `word-ladder calendar` for DailyPuzzle to serve; SIGHUP reloads it
    #[arg(long, env = "WORD_LADDER_CALENDAR", value_name = "FILE")]
    pub(super) calendar: Option<PathBuf>,

    /// Reload as on SIGHUP whenever this file is touched, made or replaced
    #[arg(long, env = "WORD_LADDER_RELOAD_FILE", value_name = "FILE")]
    pub(super) reload_file: Option<PathBuf>,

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

    /// How much of that time it serves on as NOT_SERVING, for balancers to hear
    /// [default: 2s after SIGTERM, none after SIGINT]
    #[arg(long, env = "WORD_LADDER_DRAIN_DELAY", value_name = "TIME")]
    #[arg(value_parser = humantime::parse_duration)]
    pub(super) drain_delay: Option<Duration>,

    /// Stop as on SIGINT when standard input ends, as it does when the parent process dies
    #[arg(long, env = "WORD_LADDER_STOP_AT_EOF", value_parser = BoolishValueParser::new())]
    pub(super) stop_at_eof: bool,

    /// Ask clients to connect anew after about this long, so that they find new replicas;
    /// open calls go on
    #[arg(long, env = "WORD_LADDER_MAX_CONNECTION_AGE", value_name = "TIME")]
    #[arg(value_parser = parse_positive_time)]
    pub(super) max_connection_age: Option<Duration>,

    /// Serve gRPC only: no HTTP/1.1, Connect, JSON, gRPC-Web or page
    #[arg(long, env = "WORD_LADDER_NO_WEB", value_parser = BoolishValueParser::new())]
    pub(super) no_web: bool,

    /// Let pages of this origin call, such as https://games.example; "*" is any.
    /// Separate several with commas, or repeat the flag
    #[arg(long, env = "WORD_LADDER_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    #[arg(value_parser = parse_origin, help_heading = "Security")]
    pub(super) allow_origin: Vec<String>,

    /// Serve Prometheus metrics at http://ADDR/metrics
    #[arg(long, env = "WORD_LADDER_METRICS_LISTEN", value_name = "ADDR")]
    pub(super) metrics_listen: Option<String>,

    /// How logs are written to standard error [default: text]
    #[arg(long, env = "WORD_LADDER_LOG_FORMAT", value_name = "FORMAT")]
    pub(super) log_format: Option<LogFormat>,

    /// off, error, warn, info or debug, which adds each failed call [default: info]
    #[arg(long, env = "WORD_LADDER_LOG_LEVEL", value_name = "LEVEL")]
    pub(super) log_level: Option<LevelFilter>,

    /// Log one line for each finished call, at any --log-level
    #[arg(long, env = "WORD_LADDER_LOG_CALLS", value_parser = BoolishValueParser::new())]
    pub(super) log_calls: bool,

    /// Serve TLS with this certificate chain (PEM); a change to it is picked up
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

    /// Require one of these bearer tokens, one a line, on every call but health; a change to
    /// the file is picked up
    #[arg(long, env = "WORD_LADDER_TOKEN_FILE", value_name = "FILE")]
    #[arg(help_heading = "Security")]
    pub(super) token_file: Option<PathBuf>,

    /// The most connections open at once
    #[arg(long, env = "WORD_LADDER_MAX_CONNECTIONS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = 4096, value_parser = positive())]
    pub(super) max_connections: usize,

    #[command(flatten)]
    pub(super) limits: Limits,

    /// True if the `OTEL_*` variables are not to be read.
    #[arg(skip)]
    pub(super) ignores_environment: bool,
}

impl Config {
    pub(super) fn command() -> Command {
        Self::augment_args(Command::new("serve").no_binary_name(true))
    }

    pub(super) fn parse<S: Into<OsString> + Clone>(
        command: Command,
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Self, Cause> {
        let matches = command.try_get_matches_from(flags);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).map_err(Cause::Flags)
    }

    /// What no one flag can check.
    pub(super) fn check(&self) -> Result<(), Cause> {
        match self.drain_delay {
            Some(delay) if !delay.is_zero() && delay >= self.drain_timeout => Err(Cause::Option(
                "--drain-delay is a part of --drain-timeout, and must be less than it".into(),
            )),
            _ if self.no_web && !self.allow_origin.is_empty() => {
                Err(Cause::Option("--allow-origin has no use with --no-web".into()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn install_logger(&self) -> Option<Logger> {
        let level = self.log_level.unwrap_or(LevelFilter::INFO);
        Logger::install(self.log_format.unwrap_or_default(), level)
    }
}
