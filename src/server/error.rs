//! Why a server cannot start.

use std::io;
use std::path::PathBuf;

use crate::catalog::LoadError;

/// A server could not start. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ServerError(#[from] Cause);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Flags(clap::Error),
    #[error("{0}")]
    Option(String),
    #[error("{flag} {path:?}: {cause}")]
    File { flag: String, path: PathBuf, cause: String },
    #[error("{0}")]
    Dictionaries(#[from] LoadError),
    #[error("{flag}: cannot listen on {address}: {cause}")]
    Listen { flag: &'static str, address: String, cause: io::Error },
    #[error("cannot set the process up: {0}")]
    Process(io::Error),
    #[error("cannot describe the service: {0}")]
    Reflection(#[from] tonic_reflection::server::Error),
    #[error("a task failed: {0}")]
    Task(#[from] tokio::task::JoinError),
}

impl Cause {
    pub(super) fn file(flag: &str, path: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { flag: flag.into(), path: path.into(), cause: cause.to_string() }
    }
}
