//! Lists ladders many at a time, as numbers.

use super::cursor::Cursor;
use super::rows::Rows;
use super::set::Ladders;
use crate::engine::meter::unmetered;

/// A block is read while it is still in the fastest cache.
const BLOCK_CELLS: usize = 4 << 10;

/// Yields the ladders of a [`Cursor`] in blocks, which is several times faster on a large answer.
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
    cursor: Cursor,
    rows: Rows<u32>,
}

impl Cursor {
    /// The ladders that are left, in blocks. That takes up to twice their memory again, or 640 KiB.
    pub fn into_blocks(self) -> Blocks {
        Blocks { rows: unmetered(|meter| Rows::new(&self.ladders, u64::MAX, meter)), cursor: self }
    }
}

impl Blocks {
    /// One or more whole ladders, end to end. Each is [`length`](Self::length) indexes into
    /// [`words`](Self::words), from the begin word to the end word.
    pub fn advance(&mut self) -> Option<&[u32]> {
        let index = |ladders: &Ladders, node| ladders.word_of(node) as u32;
        let (most, mut count) = (BLOCK_CELLS.div_ceil(self.length()), 0);
        while count < most {
            match self.rows.advance(&mut self.cursor, most - count, index) {
                0 => break,
                more => count += more,
            }
        }
        (count > 0).then(|| self.rows.take())
    }

    /// The number of words in each ladder.
    pub fn length(&self) -> usize {
        self.cursor.ladders.length()
    }

    /// Every word on the ladders, once, and perhaps a few others.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cursor.ladders.words().iter()
    }
}
