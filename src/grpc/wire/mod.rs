//! Bytes to messages and back, and the one mapping of errors to statuses.

mod decode;
mod error;
pub(super) mod fields;
mod framing;
mod gzip;
mod headers;
mod ladder_encoder;
mod scan;
mod write;

pub(super) use decode::{Decoded, decode};
pub(crate) use error::{Error, trailers};
pub(super) use framing::{Framer, MESSAGE_BYTES, PREFIX_BYTES, Prefix};
pub(super) use gzip::{inflate, inflated_size};
pub(super) use headers::{Head, accepts_gzip, declares_gzip};
pub(super) use ladder_encoder::LadderEncoder;
pub(super) use write::write_message;
