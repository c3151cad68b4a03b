//! Bytes to messages and back, and the one mapping of errors to statuses.

mod decode;
mod encoding;
mod error;
pub(super) mod fields;
mod framing;
mod gzip;
mod json;
mod json_answer;
mod ladder_encoder;
mod metered;
mod packed_encoder;
mod scan;
mod write;

pub(super) use decode::{Decoded, decode, decode_for_trial};
pub(super) use encoding::Head;
pub(crate) use encoding::{DESCRIPTORS, Encoding, Protocol, descriptor};
pub(crate) use error::{Error, trailers};
pub(super) use framing::MESSAGE_BYTES;
pub(crate) use framing::{Framer, PREFIX_BYTES, Prefix, messages_in};
pub(crate) use gzip::inflate;
pub(super) use gzip::inflated_size;
pub(crate) use json::from_json;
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
    if let Some(method) =
        Encoding::of_method(bytes.len() % super::METHODS.len(), Protocol::JsonLines).json
        && let Ok(binary) = from_json(bytes, &method.input(), &LIMITS, &Unmetered)
    {
        assert_all_agree(&binary);
    }
}
