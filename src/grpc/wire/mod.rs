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

/// Reads `bytes` as JSON and as gzip, and checks that the decoder reads them as prost does.
#[cfg(fuzzing)]
pub fn fuzz_request(bytes: &[u8]) {
    use crate::engine::Unmetered;
    use decode::oracle::{LIMITS, assert_all_agree};

    assert_all_agree(bytes);
    let _plain_or_an_error = inflate(bytes, 1 << 16, &Unmetered);
    if let Encoding::Json(method) = Encoding::json(bytes.len() % super::METHODS.len())
        && let Ok(binary) = from_json(bytes, &method.input(), &LIMITS, &Unmetered)
    {
        assert_all_agree(&binary);
    }
}
