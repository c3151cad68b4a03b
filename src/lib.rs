//! Shortest word ladders: their length, their exact count, and all of them, one at a time.
//!
//! - [`Dictionary`] answers queries in-process.
//! - [`proto`] has the messages and the client of the gRPC service.
//! - [`Server`] runs that service.

mod catalog;
mod cli;
mod engine;
mod excerpt;
mod grpc;
mod server;

pub use engine::{Cursor, Dictionary, Ladder, Ladders, QueryError, WordError};
pub use num_bigint::BigUint;
pub use server::{Server, ServerError};

#[doc(hidden)]
pub use cli::main;

/// The messages and client generated from `wordladder.v1`.
///
/// Fields may be added, so build messages with `..Default::default()`.
#[allow(missing_docs)]
pub mod proto {
    tonic::include_proto!("wordladder.v1");
}
