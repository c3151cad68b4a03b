//! The service: from an encoded request to encoded answers.
//!
//! `dispatch` takes a request in and has `budget` run one job, in which `wire` decodes it, a
//! handler in `rpc` puts it to the engine's solver, and `wire` encodes the answer.

mod budget;
mod dispatch;
mod report;
mod rpc;
mod schedule;
mod wire;

pub(crate) use budget::{CallMemory, Reservation, Share};
pub(crate) use dispatch::{HoldsState, Service};
#[cfg(feature = "traces")]
pub(crate) use report::Phase;
pub(crate) use report::{Findings, Report};
pub(crate) use rpc::{METHODS, SERVICE_NAME};
pub(crate) use wire::fields::engine_rules;
#[cfg(fuzzing)]
pub use wire::fuzz_request;
pub(crate) use wire::{
    DESCRIPTORS, Encoding, Error, Framer, PREFIX_BYTES, Prefix, Protocol, descriptor, from_json,
    inflate, messages_in, trailers,
};

pub(crate) use crate::options::Limits;

/// Runs a wait that most calls never reach, such as a timer. It is boxed only when it is first
/// polled, so it does not enlarge the call's own future, which is copied several times.
pub(crate) async fn boxed_on_poll<F: Future>(start: impl FnOnce() -> F) -> F::Output {
    Box::pin(start()).await
}
