//! Word ladders: their length, their exact count, and all of them, one at a time.
//!
//! | Cargo feature | Adds |
//! | --- | --- |
//! | none | The engine, [`Dictionary`] and [`Solver`], and the built-in lists. It builds for wasm32 |
//! | `wordfile` | `wordfile`, which reads word lists and tables of scores |
//! | `client` | `proto`, with the messages and stubs, and `client`, which retries and resumes |
//! | `calendar` | `calendar`, a stored schedule of daily puzzles; and `client` |
//! | `server` | `Server`, which runs the service; and all of the above |
//! | `traces`, a default | The export of traces over OTLP; and `server` |
//! | `cli`, a default | The `word-ladder` command, and all of the above but `traces` |

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "parts are there for the features that are off")
)]

#[cfg(feature = "client")]
mod bad_request;
mod built_in;
#[cfg(feature = "calendar")]
pub mod calendar;
#[cfg(feature = "server")]
mod catalog;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "client")]
pub mod client;
mod engine;
mod field_names;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "server")]
mod options;
#[cfg(feature = "client")]
mod pin;
#[cfg(feature = "client")]
pub mod proto;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "wordfile")]
pub mod wordfile;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use engine::*;
pub use num_bigint::BigUint;
#[cfg(feature = "server")]
pub use options::{IntoAddress, LogFormat, ServerBuilder};
#[cfg(feature = "server")]
pub use server::{Server, ServerError};
