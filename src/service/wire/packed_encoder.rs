//! Encodes ladders as rows of indexes, straight from the cursor.
//!
//! A word gets its index when a ladder first has it, so a short stream of a large answer
//! sends few words.

use prost::Message;

use super::fields::{all_ladders_response::PACKED, packed_ladders::INDEXES};
use super::write::{header_len, write_header};
use crate::engine::{Halt, Ladder, Listing, Meter, NodeWords, RowWriter};
use crate::proto::PackedLadders;

const UNSENT: u32 = u32::MAX;

pub(crate) struct PackedEncoder {
    table: WordTable,
    rows: AnyRows,
    length: usize,
    width: usize,
    largest: usize,
}

/// For each width of an index.
enum AnyRows {
    One(RowWriter<[u8; 1]>),
    Two(RowWriter<[u8; 2]>),
    Four(RowWriter<[u8; 4]>),
}

macro_rules! with_rows {
    ($any:expr, $writer:ident => $body:expr) => {
        match $any {
            AnyRows::One($writer) => $body,
            AnyRows::Two($writer) => $body,
            AnyRows::Four($writer) => $body,
        }
    };
}

/// The words that the client has, or is about to get.
#[derive(Default)]
struct WordTable {
    /// For each node, and for each word. Many nodes may have one word.
    indexes: Vec<u32>,
    word_indexes: Vec<u32>,
    len: u32,
    new_words: Vec<String>,
    new_bytes: usize,
}

impl WordTable {
    #[inline(always)]
    fn cell<const WIDTH: usize>(&mut self, all: NodeWords, node: u32) -> [u8; WIDTH] {
        let index = match self.indexes[node as usize] {
            UNSENT => self.add(node, all),
            index => index,
        };
        std::array::from_fn(|at| index.to_le_bytes()[at])
    }

    #[cold]
    fn add(&mut self, node: u32, all: NodeWords) -> u32 {
        let word = all.word_of(node);
        if self.word_indexes[word] == UNSENT {
            self.new_bytes += 3 + all.words.get(word).len();
            self.new_words.push(all.words.get(word).into());
            (self.word_indexes[word], self.len) = (self.len, self.len + 1);
        }
        self.indexes[node as usize] = self.word_indexes[word];
        self.word_indexes[word]
    }
}

impl PackedEncoder {
    /// For ladders of `length` words that are pushed one by one.
    pub(crate) fn new(all: NodeWords, length: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        let (nodes, words) = (all.node_count(), all.words.len());
        meter.spend(2 * nodes)?;
        meter.hold(4 * (nodes + words))?;
        let (width, rows) = match words {
            ..=0x100 => (1, AnyRows::One(RowWriter::of_length(length))),
            0x101..=0x1_0000 => (2, AnyRows::Two(RowWriter::of_length(length))),
            _ => (4, AnyRows::Four(RowWriter::of_length(length))),
        };
        Ok(Self {
            table: WordTable {
                indexes: vec![UNSENT; nodes],
                word_indexes: vec![UNSENT; words],
                ..WordTable::default()
            },
            rows,
            length,
            width,
            largest: length * (width + 6 + all.words.longest()),
        })
    }

    /// For up to `wanted` ladders of `listing`.
    pub(crate) fn in_order(
        listing: &mut Listing,
        wanted: u64,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut encoder = Self::new(listing.node_words(), listing.length(), meter)?;
        with_rows!(&mut encoder.rows, writer => *writer = RowWriter::new(listing, wanted, meter)?);
        Ok(encoder)
    }

    /// Searches for the next ladder, so that [`extend`](Self::extend) has one at once.
    pub(crate) fn look_ahead(
        &mut self,
        listing: &mut Listing,
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        with_rows!(&mut self.rows, writer => writer.look_ahead(listing, meter))
    }

    /// Adds one ladder, and returns about the size of the message so far.
    pub(crate) fn push(&mut self, ladder: Ladder) -> usize {
        with_rows!(&mut self.rows, writer => {
            writer.rows.push(ladder, |all, node| self.table.cell(all, node));
            self.table.new_bytes + writer.rows.cells() * self.width
        })
    }

    /// Adds the next ladders: up to `most`, and up to the one that takes the message to `bytes`.
    /// Returns how many, and whether there may be more or the search was halted.
    pub(crate) fn extend(
        &mut self,
        listing: &mut Listing,
        most: u64,
        bytes: usize,
        meter: &dyn Meter,
    ) -> (u64, Result<bool, Halt>) {
        let (table, row_bytes, mut count) = (&mut self.table, self.length * self.width, 0);
        let fitting = |new_bytes: usize| {
            most.min(bytes.saturating_sub(new_bytes).div_ceil(row_bytes).max(1) as u64) as usize
        };
        let (mut room, mut words) = (fitting(0), table.len);
        with_rows!(&mut self.rows, writer => while count < room {
            match writer.advance(listing, room - count, |all, node| table.cell(all, node), meter) {
                Ok(more @ 1..) => count += more,
                end => return (count as u64, end.map(|_| false)),
            }
            if words != table.len {
                (room, words) = (fitting(table.new_bytes), table.len);
            }
        });
        (count as u64, Ok(true))
    }

    /// Writes an `AllLaddersResponse` with the ladders that were added since the last one.
    pub(crate) fn write(&mut self, out: &mut Vec<u8>) {
        let indexes = with_rows!(&mut self.rows, writer => writer.rows.take().as_flattened());
        self.table.new_bytes = 0;
        // The indexes are left out of this, to be copied only once.
        let rest = PackedLadders {
            new_words: std::mem::take(&mut self.table.new_words),
            length: self.length as i32,
            index_width: self.width as i32,
            indexes: Vec::new(),
        };
        let size = rest.encoded_len() + header_len(indexes.len()) + indexes.len();
        out.reserve(header_len(size) + size);
        write_header(PACKED, size, out);
        rest.encode(out).expect("a vector grows");
        write_header(INDEXES, indexes.len(), out);
        out.extend_from_slice(indexes);
    }

    /// No ladder adds more to a message.
    pub(crate) fn largest(&self) -> usize {
        self.largest
    }

    pub(crate) fn memory(&self) -> usize {
        4 * (self.table.indexes.len() + self.table.word_indexes.len())
            + with_rows!(&self.rows, writer => writer.memory())
    }
}
