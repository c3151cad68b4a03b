//! Lists ladders many at a time, as numbers.

use super::cursor::Cursor;
use super::listing::{Listing, RowWriter};
use super::set::NodeWords;
use crate::engine::meter::unmetered;

/// A block is read while it is still in the fastest cache.
const BLOCK_CELLS: usize = 4 << 10;

/// Yields the ladders of a [`Cursor`] or a [`Listing`] in blocks, which is several times faster on a large answer.
///
/// ```
/// let dictionary = word_ladder::Dictionary::new(["cot", "cog", "dot", "dog"]);
/// let ladders = dictionary.ladders("cat", "dog")?.expect("they are connected");
/// let mut blocks = ladders.into_cursor().into_blocks();
/// let words: Vec<String> = blocks.words().map(Into::into).collect();
/// let mut uses = vec![0; words.len()];
/// while let Some(block) = blocks.advance() {
///     block.iter().for_each(|&index| uses[index as usize] += 1);
/// }
/// assert!(words.iter().zip(uses).any(|(word, uses)| word == "cot" && uses == 2));
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blocks {
    listing: Listing,
    writer: RowWriter<u32>,
}

impl Cursor {
    /// The ladders that are left, in blocks. That takes up to twice their memory again, or 640 KiB.
    pub fn into_blocks(self) -> Blocks {
        Listing::from(self).into_blocks()
    }
}

impl Listing {
    /// The ladders that are left, in blocks. For longer ladders that takes up to some 16 MiB.
    pub fn into_blocks(mut self) -> Blocks {
        let writer = unmetered(|meter| RowWriter::new(&mut self, u64::MAX, meter));
        Blocks { listing: self, writer }
    }
}

impl Blocks {
    /// One or more whole ladders, end to end. Each is [`length`](Self::length) indexes into
    /// [`words`](Self::words), from the begin word to the end word.
    pub fn advance(&mut self) -> Option<&[u32]> {
        let index = |words: NodeWords, node| words.word_of(node) as u32;
        let (most, mut count) = (BLOCK_CELLS.div_ceil(self.length()), 0);
        while count < most {
            match unmetered(|meter| {
                self.writer.advance(&mut self.listing, most - count, index, meter)
            }) {
                0 => break,
                more => count += more,
            }
        }
        (count > 0).then(|| self.writer.rows.take())
    }

    /// The number of words in each ladder.
    pub fn length(&self) -> usize {
        self.listing.length()
    }

    /// Every word on the ladders, once, and perhaps others.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.listing.node_words().words.iter()
    }
}
