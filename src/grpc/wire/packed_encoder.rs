//! Encodes ladders as rows of indexes, straight from the cursor.
//!
//! A word gets its index when a ladder first has it, so a short stream of a large answer
//! sends few words. Only the part of the row that the cursor changed is written again.

use crate::engine::{Halt, Ladder, Ladders, Meter};
use crate::proto::PackedLadders;

const UNSENT: u32 = u32::MAX;

pub(crate) struct PackedEncoder {
    /// For each node of the DAG.
    indexes: Vec<u32>,
    words_sent: u32,
    row: Vec<u8>,
    width: usize,
    largest: usize,
    message: PackedLadders,
    word_bytes: usize,
}

impl PackedEncoder {
    pub(crate) fn new(dag: &Ladders, meter: &dyn Meter) -> Result<Self, Halt> {
        let nodes = dag.words().len();
        meter.spend(2 * nodes)?;
        meter.hold(4 * nodes)?;
        let width = match nodes {
            ..=0x100 => 1,
            0x101..=0x1_0000 => 2,
            _ => 4,
        };
        Ok(Self {
            indexes: vec![UNSENT; nodes],
            words_sent: 0,
            row: vec![0; dag.length() * width],
            width,
            largest: dag.length() * (width + 6 + dag.words().longest()),
            message: PackedLadders {
                length: dag.length() as i32,
                index_width: width as i32,
                ..Default::default()
            },
            word_bytes: 0,
        })
    }

    /// Must be given every ladder of its cursor, in order.
    #[inline]
    pub(crate) fn push(&mut self, ladder: Ladder) {
        match self.width {
            1 => self.rewrite::<1>(ladder),
            2 => self.rewrite::<2>(ladder),
            _ => self.rewrite::<4>(ladder),
        }
        self.message.indexes.extend_from_slice(&self.row);
    }

    #[inline]
    fn rewrite<const WIDTH: usize>(&mut self, ladder: Ladder) {
        let cells = self.row.as_chunks_mut::<WIDTH>().0;
        for (&node, cell) in ladder.nodes[..ladder.changed].iter().zip(cells) {
            let index = &mut self.indexes[node as usize];
            if *index == UNSENT {
                let word = ladder.words.get(node as usize);
                (*index, self.words_sent) = (self.words_sent, self.words_sent + 1);
                self.word_bytes += 3 + word.len();
                self.message.new_words.push(word.into());
            }
            cell.copy_from_slice(&index.to_le_bytes()[..WIDTH]);
        }
    }

    /// About the size of the message so far.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.word_bytes + self.message.indexes.len()
    }

    /// Takes the ladders that were pushed, if there are any.
    pub(crate) fn take(&mut self) -> Option<PackedLadders> {
        let room = Vec::with_capacity(self.message.indexes.len());
        self.word_bytes = 0;
        let indexes = std::mem::replace(&mut self.message.indexes, room);
        let new_words = std::mem::take(&mut self.message.new_words);
        (!indexes.is_empty()).then_some(PackedLadders { new_words, indexes, ..self.message })
    }

    /// No ladder adds more to a message.
    pub(crate) fn largest(&self) -> usize {
        self.largest
    }

    pub(crate) fn memory(&self) -> usize {
        4 * self.indexes.len() + self.row.len() + self.message.indexes.capacity()
    }
}
