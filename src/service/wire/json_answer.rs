//! Writes an answer in protobuf's JSON mapping, by the contract's descriptors.
//!
//! Decoded for printing, a list of small messages takes a hundred times its size. So a long message is
//! written a piece at a time, and the pieces of one list are joined.

use std::collections::BTreeSet;

use prost_reflect::{DynamicMessage, MessageDescriptor};

use super::error::Error;
use super::scan;
use crate::engine::Meter;

const PIECE_BYTES: usize = 8 << 10;

pub(super) fn to_json(
    message: &[u8],
    kind: &MessageDescriptor,
    out: &mut Vec<u8>,
    meter: &dyn Meter,
) -> Result<(), Error> {
    if message.len() <= PIECE_BYTES {
        return write(message, kind, out, meter);
    }
    let numbers = || scan::fields(message).map(|span| span.number);
    if !numbers().is_sorted() {
        // The entries of two lists may take turns on the wire, but JSON has each key only once.
        let mut grouped = Vec::with_capacity(message.len());
        for number in numbers().collect::<BTreeSet<_>>() {
            meter.spend(message.len())?;
            let spans = scan::fields(message).filter(|span| span.number == number);
            spans.for_each(|span| grouped.extend_from_slice(span.bytes));
        }
        return to_json(&grouped, kind, out, meter);
    }
    let (start, mut rest, mut last) = (out.len(), message, None);
    let mut spans = scan::fields(message).peekable();
    while let Some(first) = spans.next() {
        let mut size = first.bytes.len();
        while let Some(next) =
            spans.next_if(|next| next.number == first.number && size < PIECE_BYTES)
        {
            size += next.bytes.len();
        }
        let (piece, at) = (rest.split_off(..size).unwrap_or_default(), out.len());
        write(piece, kind, out, meter)?;
        if out[at..] == *b"{}" {
            out.truncate(at);
        } else if last.replace(first.number) == Some(first.number) {
            let list =
                out[at..].iter().position(|&byte| byte == b'[').expect("only a list comes twice");
            out.splice(at - "]}".len()..=at + list, *b",");
        } else if at > start {
            out.splice(at - 1..=at, *b",");
        }
    }
    Ok(())
}

fn write(
    piece: &[u8],
    kind: &MessageDescriptor,
    out: &mut Vec<u8>,
    meter: &dyn Meter,
) -> Result<(), Error> {
    meter.spend(32 * piece.len())?;
    // A piece is larger only if it is one value, which has no list of messages in it.
    let tree = (128 * piece.len().min(2 * PIECE_BYTES)).max(48 * piece.len());
    meter.peak(tree + 2 * out.len())?;
    let message = DynamicMessage::decode(kind.clone(), piece).expect("the server encoded it");
    serde_json::to_writer(out, &message).expect("a vector grows");
    Ok(())
}
