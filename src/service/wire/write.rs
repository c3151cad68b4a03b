//! Writes length-delimited fields.
//!
//! A repeated field is encoded as its entries end to end. So an item of a stream is written
//! once, as a field of its response, and a message is any run of whole items.

use super::fields::Field;
use super::scan::DELIMITED;

/// A key and the longest length that can follow it.
pub(super) const MAX_HEADER_BYTES: usize = 6;

/// The key of `field`, whose number is below 16, and the `size` of its value.
#[inline(always)]
pub(super) fn write_header(field: Field, size: usize, out: &mut Vec<u8>) {
    debug_assert!(field.number < 16);
    let key = (field.number as u8) << 3 | DELIMITED as u8;
    // prost writes a byte at a time, through a call that costs as much as a ladder.
    match size {
        ..0x80 => out.extend_from_slice(&[key, size as u8]),
        0x80..0x4000 => out.extend_from_slice(&[key, size as u8 | 0x80, (size >> 7) as u8]),
        _ => {
            out.push(key);
            prost::encode_length_delimiter(size, out).expect("a vector grows");
        }
    }
}

pub(super) fn header_len(size: usize) -> usize {
    1 + prost::length_delimiter_len(size)
}

pub(crate) fn write_message(field: Field, message: &impl prost::Message, out: &mut Vec<u8>) {
    write_header(field, message.encoded_len(), out);
    message.encode(out).expect("a vector grows");
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;
    use crate::service::wire::fields::ladder::WORDS;

    #[test]
    fn headers_are_as_prost_writes_them() {
        for size in 0..0x4100 {
            let mut ours = Vec::new();
            write_header(WORDS, size, &mut ours);
            let theirs = crate::proto::Ladder { words: vec!["x".repeat(size)] }.encode_to_vec();
            assert_eq!(ours, theirs[..theirs.len() - size]);
        }
    }
}
