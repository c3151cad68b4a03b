//! The server: its configuration, its listeners, and its life from start to drain.

mod builder;
mod config;
mod connection;
mod error;
mod exporter;
mod health;
mod listener;
mod logging;
mod middleware;
mod process;
mod rate;
mod reloader;
mod resets;
mod routes;
mod running;
mod tls;
mod transport;
mod web;

pub use builder::ServerBuilder;
pub(crate) use config::Config;
pub use error::ServerError;
pub use logging::LogFormat;
pub(crate) use middleware::{Middleware, read_tokens};
pub(crate) use process::serve_as_process;
pub use running::Server;
pub(crate) use tls::read_pem;
