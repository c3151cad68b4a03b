//! The server: its listeners and connections, and its life from start to stop.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod builder;
mod codes;
mod connection;
mod daily;
mod error;
mod health;
mod in_process;
mod lingering;
mod listener;
mod middleware;
mod pem;
mod process;
mod rate;
mod reloader;
mod resets;
mod routes;
mod running;
mod telemetry;
mod tls;
mod tokens;
mod transport;
mod watched_files;
mod web;

#[cfg(fuzzing)]
pub use web::fuzzing::web_call;

pub use error::ServerError;
#[cfg(feature = "cli")]
pub(crate) use pem::{PemFile, client_tls};
pub(crate) use process::serve_as_process;
pub use running::Server;
pub(crate) use tokens::read_tokens;
