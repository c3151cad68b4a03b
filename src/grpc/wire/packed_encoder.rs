//! Encodes ladders as rows of indexes, straight from the cursor.
//!
//! A word gets its index when a ladder first has it, so a short stream of a large answer
//! sends few words. Past a row's head, only what the cursor changed is looked up again.

use crate::engine::{Halt, Ladder, Ladders, Meter};
use crate::proto::PackedLadders;

const UNSENT: u32 = u32::MAX;
/// These first words change with nearly every ladder, and go straight into the message. Copying
/// them just after writing them would stall the processor.
const HEAD: usize = 4;

pub(crate) struct PackedEncoder {
    table: WordTable,
    /// The last row, but for its head.
    row: Vec<u8>,
    rows: Vec<u8>,
    width: usize,
    largest: usize,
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
    fn write<const WIDTH: usize>(&mut self, nodes: &[u32], ladders: &Ladders, row: &mut [u8]) {
        for (&node, cell) in nodes.iter().zip(&mut row.as_chunks_mut::<WIDTH>().0[..nodes.len()]) {
            let index = match self.indexes[node as usize] {
                UNSENT => self.add(node, ladders),
                index => index,
            };
            cell.copy_from_slice(&index.to_le_bytes()[..WIDTH]);
        }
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
    pub(crate) fn new(dag: &Ladders, meter: &dyn Meter) -> Result<Self, Halt> {
        let (nodes, words) = (dag.node_count(), dag.words().len());
        meter.spend(2 * nodes)?;
        meter.hold(4 * (nodes + words))?;
        let width = match words {
            ..=0x100 => 1,
            0x101..=0x1_0000 => 2,
            _ => 4,
        };
        Ok(Self {
            table: WordTable {
                indexes: vec![UNSENT; nodes],
                word_indexes: vec![UNSENT; words],
                ..WordTable::default()
            },
            rows: Vec::new(),
            row: vec![0; dag.length() * width],
            width,
            largest: dag.length() * (width + 6 + dag.words().longest()),
        })
    }

    /// Must be given every ladder of its cursor, in order.
    #[inline]
    pub(crate) fn push(&mut self, ladder: Ladder) {
        match self.width {
            1 => self.push_as::<1>(ladder),
            2 => self.push_as::<2>(ladder),
            _ => self.push_as::<4>(ladder),
        }
    }

    #[inline]
    fn push_as<const WIDTH: usize>(&mut self, ladder: Ladder) {
        if ladder.changed > HEAD || ladder.nodes.len() < HEAD {
            self.table.write::<WIDTH>(
                &ladder.nodes[..ladder.changed],
                ladder.ladders,
                &mut self.row,
            );
        }
        let start = self.rows.len();
        self.rows.extend_from_slice(&self.row);
        if let Some(head) = ladder.nodes.first_chunk::<HEAD>() {
            self.table.write::<WIDTH>(head, ladder.ladders, &mut self.rows[start..]);
        }
    }

    /// About the size of the message so far.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.table.new_bytes + self.rows.len()
    }

    /// Takes the ladders that were pushed, if there are any.
    pub(crate) fn take(&mut self) -> Option<PackedLadders> {
        let room = Vec::with_capacity(self.rows.len());
        self.table.new_bytes = 0;
        let message = PackedLadders {
            indexes: std::mem::replace(&mut self.rows, room),
            new_words: std::mem::take(&mut self.table.new_words),
            length: (self.row.len() / self.width) as i32,
            index_width: self.width as i32,
        };
        Some(message).filter(|message| !message.indexes.is_empty())
    }

    /// No ladder adds more to a message.
    pub(crate) fn largest(&self) -> usize {
        self.largest
    }

    pub(crate) fn memory(&self) -> usize {
        4 * (self.table.indexes.len() + self.table.word_indexes.len())
            + self.row.len()
            + self.rows.capacity()
    }
}
