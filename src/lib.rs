//! Shortest word ladders: their length, their exact count, and all of them, one at a time.
//!
//! | Cargo feature | Adds |
//! | --- | --- |
//! | none | The engine: [`Dictionary`] and [`Solver`]. It has no async code, and builds for wasm32 |
//! | `client` | `proto`, with the messages and the client of the gRPC service |
//! | `server` | `Server`, which runs that service |
//! | `cli`, the default | The `word-ladder` command, and all of the above |

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "parts are there for the features that are off")
)]

#[cfg(feature = "server")]
mod catalog;
#[cfg(feature = "cli")]
mod cli;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "server")]
mod grpc;
#[cfg(feature = "client")]
pub mod proto;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod wordfile;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use engine::{
    Answer, Batch, BestLadder, Cursor, Dictionary, DictionaryBuilder, Fault, FaultReason, Ladder,
    Ladders, Measure, Puzzle, PuzzleSpec, Puzzles, QueryError, QuestionError, QuestionErrorKind,
    Rules, Shuffled, Solver, Verdict, WordDistance, WordError, WordsByDistance,
};
pub use num_bigint::BigUint;
#[cfg(feature = "server")]
pub use server::{LogFormat, Server, ServerBuilder, ServerError};
