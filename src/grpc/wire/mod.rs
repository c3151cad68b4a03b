//! Bytes to messages and back, and the one mapping of errors to statuses.

mod decode;
mod encoding;
mod error;
pub(super) mod fields;
mod framing;
mod gzip;
mod json;
mod ladder_encoder;
mod packed_encoder;
mod scan;
mod write;

pub(super) use decode::{Decoded, decode};
pub(crate) use encoding::{DESCRIPTORS, IsJson};
pub(super) use encoding::{Encoding, Head};
pub(crate) use error::{Error, trailers};
pub(super) use framing::{Framer, MESSAGE_BYTES, PREFIX_BYTES, Prefix};
pub(super) use gzip::{inflate, inflated_size};
pub(crate) use json::{from_json, to_json};
pub(super) use ladder_encoder::LadderEncoder;
pub(super) use packed_encoder::PackedEncoder;
pub(super) use write::write_message;
