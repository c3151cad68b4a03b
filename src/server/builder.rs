//! Starts a server inside another program. The methods that set options come from `options`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::error::{Cause, ServerError};
use super::running::Server;
use super::telemetry::Logger;
use crate::catalog::{Entry, NAME_RULE, is_allowed_name};
use crate::engine::{Dictionary, excerpt};
use crate::options::{Options, ServerBuilder};

impl Server {
    /// Starts from the built-in dictionaries and the default options. No environment variable
    /// changes an option or turns traces on.
    pub fn builder() -> ServerBuilder {
        let options = Options { reads_otel_endpoint: false, ..Options::defaults() };
        ServerBuilder { options, in_memory: Vec::new() }
    }

    /// Binds a server with the flags and the variables of `word-ladder serve`. It is
    /// [`ServerBuilder::from_flags`] and then [`ServerBuilder::bind`].
    pub async fn bind<S: Into<OsString> + Clone>(
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Self, ServerError> {
        let builder = ServerBuilder::from_flags(flags)?;
        builder.bind().await
    }
}

impl ServerBuilder {
    /// Starts from the flags and the variables of `word-ladder serve`. A flag overrides its
    /// variable, and a method overrides both, except that [`allow_origin`](Self::allow_origin) adds.
    ///
    /// ```
    /// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// use word_ladder::{Dictionary, ServerBuilder};
    ///
    /// let server = ServerBuilder::from_flags(["--listen", "localhost:0"])?
    ///     .dictionary("pets", &Dictionary::new(["cat", "cot", "dot", "dog"]))
    ///     .bind()
    ///     .await?;
    /// assert!(server.local_addr().ip().is_loopback());
    /// # Ok(()) }
    /// ```
    pub fn from_flags<S: Into<OsString> + Clone>(
        flags: impl IntoIterator<Item = S>,
    ) -> Result<Self, ServerError> {
        Ok(Self { options: Options::parse(flags).map_err(Cause::Flags)?, in_memory: Vec::new() })
    }

    /// Serves TLS with this certificate chain and private key (PEM).
    pub fn tls(self, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        self.tls_cert(certificate).tls_key(key)
    }

    /// Serves a copy of `words` under `name`, which may be that of a built-in list.
    pub fn dictionary(mut self, name: &str, words: &Dictionary) -> Self {
        self.in_memory.push(Entry::new(name, words.to_builder()));
        self
    }

    /// Checks every option, loads the dictionaries, and only then binds the addresses.
    ///
    /// Logs go to `tracing`. If a log option is set and the process has no subscriber yet, it
    /// gets one that writes to standard error.
    pub async fn bind(self) -> Result<Server, ServerError> {
        let Self { options, in_memory } = self;
        if let Some(entry) = in_memory.iter().find(|entry| !is_allowed_name(entry.name())) {
            let cause = format!("{} cannot name a dictionary: {NAME_RULE}", excerpt(entry.name()));
            return Err(Cause::Option(cause).into());
        }
        options.check().map_err(Cause::Option)?;
        let sets_logger = options.log_format.is_some() || options.log_level.is_some();
        if sets_logger || options.log_calls {
            match Logger::install(&options) {
                Some(logger) => logger.detach(),
                None if sets_logger => {
                    tracing::warn!("the log options are not used: this process has a logger");
                }
                None => {}
            }
        }
        Server::configure(options, in_memory).await
    }
}
