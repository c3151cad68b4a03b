//! The service: from an encoded request to encoded answers.
//!
//! A request is metered as it arrives (`upload`), then decoded (`decode`), validated
//! (`query`) and answered (`ladders`, `games`, `puzzles`) as one job (`work`). Streams go on through
//! `stream`.

mod call;
mod chunk;
mod decode;
mod error;
mod games;
mod ladder_items;
mod ladders;
mod limits;
mod memory;
mod puzzles;
mod query;
mod service;
mod stream;
mod undecoded;
mod upload;
mod work;

pub(crate) use call::Call;
pub(crate) use error::Error;
pub(crate) use limits::{Limits, parse_size};
pub(crate) use memory::Reservation;
pub(crate) use service::Service;
pub(crate) use stream::HoldsState;
pub(crate) use undecoded::word_ladder_service_server::{SERVICE_NAME, WordLadderServiceServer};
pub(crate) use upload::Upload;

pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

pub(crate) const DICTIONARY_HEADER: &str = "wordladder-dictionary";
pub(crate) const OUTCOME_HEADER: &str = "wordladder-outcome";
