//! Encodes ladders as rows of indexes, straight from the cursor.
//!
//! A word gets its index when a ladder first has it, so a short stream of a large answer
//! sends few words.

use prost::Message;

use super::fields::{all_ladders_response::PACKED, packed_ladders::INDEXES};
use super::write::{header_len, write_header};
use crate::engine::{Cursor, Halt, Ladder, Ladders, Meter, Rows};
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
    One(Rows<[u8; 1]>),
    Two(Rows<[u8; 2]>),
    Four(Rows<[u8; 4]>),
}

macro_rules! with_rows {
    ($any:expr, $rows:ident => $body:expr) => {
        match $any {
            AnyRows::One($rows) => $body,
            AnyRows::Two($rows) => $body,
            AnyRows::Four($rows) => $body,
        }
    };
}

/// The words that the client has, or is about to get.
#[derive(Default)]
struct WordTable {
    /// For each node of the DAG, and for each of its words. Many nodes may have one word.
    indexes: Vec<u32>,
    word_indexes: Vec<u32>,
    len: u32,
    new_words: Vec<String>,
    new_bytes: usize,
}

impl WordTable {
    #[inline(always)]
    fn cell<const WIDTH: usize>(&mut self, ladders: &Ladders, node: u32) -> [u8; WIDTH] {
        let index = match self.indexes[node as usize] {
            UNSENT => self.add(node, ladders),
            index => index,
        };
        std::array::from_fn(|at| index.to_le_bytes()[at])
    }

    #[cold]
    fn add(&mut self, node: u32, ladders: &Ladders) -> u32 {
        let word = ladders.word_of(node);
        if self.word_indexes[word] == UNSENT {
            self.new_bytes += 3 + ladders.words().get(word).len();
            self.new_words.push(ladders.words().get(word).into());
            (self.word_indexes[word], self.len) = (self.len, self.len + 1);
        }
        self.indexes[node as usize] = self.word_indexes[word];
        self.word_indexes[word]
    }
}

impl PackedEncoder {
    /// It will be given up to `in_order` ladders by a cursor.
    pub(crate) fn new(dag: &Ladders, in_order: u64, meter: &dyn Meter) -> Result<Self, Halt> {
        let (nodes, words) = (dag.node_count(), dag.words().len());
        meter.spend(2 * nodes)?;
        meter.hold(4 * (nodes + words))?;
        let (width, rows) = match words {
            ..=0x100 => (1, AnyRows::One(Rows::new(dag, in_order, meter)?)),
            0x101..=0x1_0000 => (2, AnyRows::Two(Rows::new(dag, in_order, meter)?)),
            _ => (4, AnyRows::Four(Rows::new(dag, in_order, meter)?)),
        };
        Ok(Self {
            table: WordTable {
                indexes: vec![UNSENT; nodes],
                word_indexes: vec![UNSENT; words],
                ..WordTable::default()
            },
            rows,
            length: dag.length(),
            width,
            largest: dag.length() * (width + 6 + dag.words().longest()),
        })
    }

    /// Adds one ladder, and returns about the size of the message so far.
    pub(crate) fn push(&mut self, ladder: Ladder) -> usize {
        with_rows!(&mut self.rows, rows => {
            rows.push(ladder, |dag, node| self.table.cell(dag, node));
            self.table.new_bytes + rows.cells() * self.width
        })
    }

    /// Adds the next ladders: up to `most`, and up to the one that takes the message to `bytes`.
    /// Returns how many, and whether there may be more.
    pub(crate) fn extend(&mut self, cursor: &mut Cursor, most: u64, bytes: usize) -> (u64, bool) {
        let (table, row_bytes, mut count) = (&mut self.table, self.length * self.width, 0);
        let fitting = |new_bytes: usize| {
            most.min(bytes.saturating_sub(new_bytes).div_ceil(row_bytes).max(1) as u64) as usize
        };
        let (mut room, mut words) = (fitting(0), table.len);
        with_rows!(&mut self.rows, rows => while count < room {
            match rows.advance(cursor, room - count, |dag, node| table.cell(dag, node)) {
                0 => return (count as u64, false),
                more => count += more,
            }
            if words != table.len {
                (room, words) = (fitting(table.new_bytes), table.len);
            }
        });
        (count as u64, true)
    }

    /// Writes an `AllLaddersResponse` with the ladders that were added since the last one.
    pub(crate) fn write(&mut self, out: &mut Vec<u8>) {
        let indexes = with_rows!(&mut self.rows, rows => rows.take().as_flattened());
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
            + with_rows!(&self.rows, rows => rows.memory())
    }
}
