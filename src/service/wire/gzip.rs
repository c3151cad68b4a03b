//! Compression, metered like any other work so that it stays off the I/O threads.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::error::Error;
use super::metered::MeteredInput;
use crate::engine::Meter;

const STEP: usize = 16 << 10;
/// A gzip stream may have many members, and each costs this much to set a decoder up.
const MEMBER_STEPS: usize = 8000;

/// The size that a gzip stream claims in its last four bytes. It is only a hint.
pub(crate) fn inflated_size(gzip: &[u8]) -> usize {
    gzip.last_chunk().map_or(gzip.len(), |&size| u32::from_le_bytes(size) as usize)
}

/// Reading input and starting a member are metered too, since a stream can go on doing either
/// with no output. No bytes at all are an empty message, which clients do not compress.
pub(crate) fn inflate(gzip: &[u8], limit: usize, meter: &dyn Meter) -> Result<Vec<u8>, Error> {
    let (mut input, mut plain) = (MeteredInput::new(gzip, 8, meter), Vec::new());
    while !input.is_empty() {
        meter.spend(MEMBER_STEPS)?;
        let mut member = GzDecoder::new(&mut input);
        loop {
            meter.peak(STEP)?;
            let read = member.by_ref().take(STEP as u64).read_to_end(&mut plain);
            let read =
                read.map_err(|error| Error::malformed("request", format!("is not gzip: {error}")))?;
            meter.spend(4 * read)?;
            meter.hold(read)?;
            if plain.len() > limit {
                let cause = "the request is too large once inflated";
                return Err(Error::too_large(cause, "max-request-bytes", limit));
            }
            if read < STEP {
                break;
            }
        }
    }
    Ok(plain)
}

pub(super) fn deflate(plain: &[u8], out: &mut Vec<u8>, meter: &dyn Meter) -> Result<(), Error> {
    let mut deflater = GzEncoder::new(out, Compression::default());
    for piece in plain.chunks(STEP) {
        meter.spend(20_000 + 32 * piece.len())?;
        deflater.write_all(piece).expect("a vector grows");
    }
    deflater.try_finish().expect("a vector grows");
    Ok(())
}
