//! Encodes ladders and graph nodes straight from the DAG.

use prost::encoding::{self, WireType};

use super::Error;
use super::chunk::{HEAVY_ITEM_BYTES, Items};
use super::work::Job;
use crate::engine::{Cursor, Ladders, Meter, Packed};
use crate::proto::ladder_graph_response::Node;

/// The number of `Ladder.words`, and of the list in each streamed response.
pub(super) const FIRST_FIELD: u32 = 1;
/// A key and the longest length that can follow it.
const MAX_HEADER_BYTES: usize = 6;
/// A field up to this size is copied as this many bytes, which takes one instruction and no
/// call. The excess lands on words yet to be written, or on as much padding.
const SHORT_COPY: usize = 16;

/// The ladders of `AllLaddersResponse`.
///
/// Ladders in a row share their last words, so the encoded ladder is kept against the end
/// of a buffer and only the words before the shared part are written again.
pub(super) struct LadderItems {
    cursor: Cursor,
    /// Each node's word as a field of `Ladder`, and where each ends.
    fields: Vec<u8>,
    field_ends: Vec<usize>,
    ladder: Vec<u8>,
    /// Where each word of the ladder starts in `ladder`, and where the last ends.
    starts: Vec<usize>,
}

impl LadderItems {
    pub(super) fn new(cursor: Cursor, job: &mut Job) -> Result<Self, Error> {
        let dag = cursor.ladders();
        let words = dag.words();
        let size = words.memory() + MAX_HEADER_BYTES * words.len();
        job.spend(size)?;
        job.hold(2 * size)?;
        let mut fields = Vec::with_capacity(SHORT_COPY + size);
        fields.resize(SHORT_COPY, 0);
        let mut field_ends = Vec::with_capacity(words.len() + 1);
        field_ends.push(SHORT_COPY);
        for word in words.iter() {
            write_header(word.len(), &mut fields);
            fields.extend_from_slice(word.as_bytes());
            field_ends.push(fields.len());
        }
        let field_size = |node: u32| field_ends[node as usize + 1] - field_ends[node as usize];
        let widest = |layer| dag.layer(layer).map(field_size).max().unwrap_or(0);
        let longest = SHORT_COPY + (0..dag.length()).map(widest).sum::<usize>();
        Ok(Self {
            ladder: vec![0; longest],
            starts: vec![longest; dag.length() + 1],
            cursor,
            fields,
            field_ends,
        })
    }
}

#[inline(always)]
fn write_header(size: usize, out: &mut Vec<u8>) {
    const KEY: u8 = (FIRST_FIELD as u8) << 3 | WireType::LengthDelimited as u8;
    // prost writes a byte at a time, through a call that costs as much as the ladder.
    match size {
        ..0x80 => out.extend_from_slice(&[KEY, size as u8]),
        0x80..0x4000 => out.extend_from_slice(&[KEY, size as u8 | 0x80, (size >> 7) as u8]),
        _ => {
            out.push(KEY);
            encoding::encode_varint(size as u64, out);
        }
    }
}

impl Items for LadderItems {
    const ARE_LADDERS: bool = true;

    #[inline]
    fn write_next(&mut self, out: &mut Vec<u8>, _: &mut Job) -> Result<bool, Error> {
        let Some(ladder) = self.cursor.advance() else {
            return Ok(false);
        };
        let mut start = self.starts[ladder.changed];
        let changed = ladder.nodes[..ladder.changed].iter().zip(&mut self.starts);
        for (&node, word_start) in changed.rev() {
            let ends = &self.field_ends[node as usize..][..2];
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
        write_header(ladder.len(), out);
        out.extend_from_slice(ladder);
        Ok(true)
    }

    fn is_heavy(&self) -> bool {
        self.ladder.len() >= HEAVY_ITEM_BYTES
    }

    fn memory(&self) -> usize {
        let offsets = self.field_ends.len() + self.starts.len();
        self.cursor.memory() + self.fields.len() + self.ladder.len() + 8 * offsets
    }
}

/// The nodes of `LadderGraphResponse`.
pub(super) struct NodeItems {
    dag: Ladders,
    counts: Packed,
    next: u32,
    layer: usize,
    /// No encoded node is larger.
    largest: usize,
}

impl NodeItems {
    pub(super) fn new(dag: Ladders, job: &mut Job) -> Result<Self, Error> {
        let counts = dag.counts_through(job)?;
        let size = |node: u32| MAX_HEADER_BYTES + dag.words().get(node as usize).len();
        let layers = (0..dag.length()).map(|layer| dag.layer(layer).map(size).sum::<usize>());
        // The begin word has the greatest count, and parents come from one layer.
        let largest = counts.get(0).len() + 2 * layers.max().unwrap_or(0);
        Ok(Self { dag, counts, next: 0, layer: 0, largest })
    }
}

impl Items for NodeItems {
    fn write_next(&mut self, out: &mut Vec<u8>, _: &mut Job) -> Result<bool, Error> {
        if self.next as usize == self.counts.len() {
            return Ok(false);
        }
        self.layer += usize::from(self.next == self.dag.layer(self.layer).end);
        let word = |node: u32| self.dag.words().get(node as usize).to_owned();
        let mut parents = Vec::new();
        self.dag.collect_parents(self.next, &mut parents);
        let node = Node {
            word: word(self.next),
            layer: Some(self.layer as i32),
            parents: parents.into_iter().map(word).collect(),
            count: self.counts.get(self.next as usize).into(),
        };
        encoding::message::encode(FIRST_FIELD, &node, out);
        self.next += 1;
        Ok(true)
    }

    fn is_heavy(&self) -> bool {
        self.largest >= HEAVY_ITEM_BYTES
    }

    fn memory(&self) -> usize {
        self.dag.memory() + self.counts.memory()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_are_as_prost_writes_them() {
        for size in 0..0x4100 {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            write_header(size, &mut ours);
            encoding::encode_key(FIRST_FIELD, WireType::LengthDelimited, &mut theirs);
            encoding::encode_varint(size as u64, &mut theirs);
            assert_eq!(ours, theirs);
        }
    }
}
