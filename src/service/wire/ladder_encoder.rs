//! Encodes ladders straight from the cursor.
//!
//! Ladders in a row share their last words, so the encoded ladder is kept against the end of
//! a buffer and only the words before the shared part are written again.

use super::fields::{all_ladders_response::LADDERS, ladder::WORDS};
use super::write::{MAX_HEADER_BYTES, write_header};
use crate::engine::{Halt, Ladder, Meter, NodeWords};

/// A field up to this size is copied as this many bytes, which takes one instruction and no
/// call. The excess lands on words yet to be written, or on as much padding.
const SHORT_COPY: usize = 16;

/// Writes the `ladders` of `AllLaddersResponse`.
pub(crate) struct LadderEncoder {
    /// Each word as a field of `Ladder`, and for each node where its word starts and ends.
    fields: Vec<u8>,
    bounds: Vec<[u32; 2]>,
    ladder: Vec<u8>,
    /// Where each word of the ladder starts in `ladder`, and where the last ends.
    starts: Vec<usize>,
}

impl LadderEncoder {
    /// For ladders of `length` words.
    pub(crate) fn new(all: NodeWords, length: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        let words = all.words;
        let size = words.memory() + MAX_HEADER_BYTES * words.len();
        meter.spend(size + 4 * all.node_count())?;
        meter.hold(2 * size + 8 * all.node_count())?;
        let mut fields = Vec::with_capacity(SHORT_COPY + size);
        fields.resize(SHORT_COPY, 0);
        let mut word_bounds = Vec::with_capacity(words.len());
        for word in words.iter() {
            let start = fields.len() as u32;
            write_header(WORDS, word.len(), &mut fields);
            fields.extend_from_slice(word.as_bytes());
            word_bounds.push([start, fields.len() as u32]);
        }
        let nodes = 0..all.node_count() as u32;
        let bounds: Vec<_> = nodes.map(|node| word_bounds[all.word_of(node)]).collect();
        let widest =
            word_bounds.iter().map(|[start, end]| (end - start) as usize).max().unwrap_or(0);
        // No ladder has a word twice.
        let longest = fields.len().min(SHORT_COPY + length.saturating_mul(widest));
        Ok(Self { ladder: vec![0; longest], starts: vec![longest; length + 1], fields, bounds })
    }

    /// Must be given every ladder of its cursor, in order.
    #[inline]
    pub(crate) fn write(&mut self, ladder: Ladder, out: &mut Vec<u8>) {
        let mut start = self.starts[ladder.changed];
        let changed = ladder.nodes[..ladder.changed].iter().zip(&mut self.starts);
        for (&node, word_start) in changed.rev() {
            let ends = self.bounds[node as usize].map(|at| at as usize);
            let size = ends[1] - ends[0];
            let (to, from) = (&mut self.ladder[..start], &self.fields[..ends[1]]);
            match (to.last_chunk_mut::<SHORT_COPY>(), from.last_chunk()) {
                (Some(to), Some(from)) if size <= SHORT_COPY => *to = *from,
                _ => to[start - size..].copy_from_slice(&from[ends[0]..]),
            }
            start -= size;
            *word_start = start;
        }
        let ladder = &self.ladder[start..];
        write_header(LADDERS, ladder.len(), out);
        out.extend_from_slice(ladder);
    }

    /// No encoded ladder is larger.
    pub(crate) fn largest(&self) -> usize {
        self.ladder.len()
    }

    pub(crate) fn memory(&self) -> usize {
        self.fields.len() + self.ladder.len() + 8 * (self.bounds.len() + self.starts.len())
    }
}
