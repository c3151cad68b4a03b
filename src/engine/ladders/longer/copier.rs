//! Writes the ladders of a [`Walk`] as rows of cells, mostly by copying.
//!
//! The walk stops at one layer, the *cut*. The heads that lead to a word there are found once and
//! kept as a *block*. Each time that the walk comes to that word, the heads that do not clash with
//! its tail are copied. A higher cut gives more ladders for each stop, but larger blocks. So the cut
//! starts low, and rises as the ladders that have been written pay for it.

use std::ops::Range;

use super::bounds::Capped;
use super::heads::{HeadIndex, Indexer};
use super::steps::Word;
use super::walk::Walk;
use crate::engine::ladders::cursor::Ladder;
use crate::engine::ladders::dag::Node;
use crate::engine::ladders::rows::{CHUNK, Rows};
use crate::engine::ladders::set::NodeWords;
use crate::engine::meter::{Halt, Meter};

/// The cut falls if all blocks take more memory than this, or one has more heads or costs more.
const ROOM: usize = 16 << 20;
const MOST_HEADS: usize = 16 << 10;
const MOST_STEPS: u64 = 1 << 20;
/// The cut rises once each head has been copied this often, if a stop gives fewer ladders than this.
const REUSES: u64 = 32;
const ENOUGH_FOR_A_STOP: u64 = 128;
/// The blocks of the next cut are expected to be this many times larger.
const GROWTH: usize = 5;

#[derive(Clone, Debug, Default)]
struct Block<C> {
    /// Its rows are in the order of their words.
    index: HeadIndex,
    /// The heads without the begin word, end to end.
    words: Vec<Word>,
    /// The same as cells. A head gets its cells when it is first written, and then its bit.
    cells: Vec<C>,
    has_cells: Vec<u64>,
}

/// `C` is one cell: whatever stands for a word.
#[derive(Clone, Debug)]
pub(crate) struct Copier<C> {
    cut: usize,
    highest_cut: usize,
    /// None while the cut is 1, where every stop is one ladder.
    indexer: Option<Indexer>,
    blocks: Vec<Block<C>>,
    /// For each word, one more than the place of its block, or 0.
    block_of: Vec<u32>,
    /// All since the cut last moved.
    bytes: usize,
    heads: u64,
    stops: u64,
    ladders: u64,
    /// True if the walk has stopped at the cut, and the heads there are not yet picked.
    has_stopped: bool,
    /// A stop of which nothing has been written yet.
    next: Option<Stop>,
    /// The block of the current stop, its heads that are left, and the first chunk that has any.
    block: usize,
    left: Vec<u64>,
    chunk: usize,
}

/// What the walk has come to.
#[derive(Clone, Debug)]
enum Stop {
    Ladder,
    /// So many heads of a block go with the tail.
    Heads(usize),
    End,
}

impl<C: Copy + Default> Copier<C> {
    pub(crate) fn new(walk: &mut Walk) -> Self {
        walk.forget_last_ladder();
        Self {
            cut: 1,
            highest_cut: (CHUNK + 1).min(walk.length() - 3).max(1),
            indexer: None,
            blocks: Vec::new(),
            block_of: Vec::new(),
            bytes: 0,
            heads: 8,
            stops: 0,
            ladders: 0,
            has_stopped: false,
            next: None,
            block: 0,
            left: Vec::new(),
            chunk: 0,
        }
    }

    /// Writes from one to `most` of the next ladders, or none at the end, and says how many. It must
    /// always be given the same walk, which nothing else may move. `cell` is asked for a word only
    /// when a ladder that is written has it.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        walk: &mut Walk,
        rows: &mut Rows<C>,
        most: usize,
        mut cell: impl FnMut(NodeWords, Node) -> C,
        meter: &dyn Meter,
    ) -> Result<usize, Halt> {
        self.look_ahead(walk, meter)?;
        match self.next.take() {
            Some(Stop::End) => return Ok(0),
            Some(Stop::Ladder) => {
                // Copies leave the head of the last row stale.
                let ladder = walk.take_ladder();
                rows.push(Ladder { changed: ladder.changed.max(self.cut), ..ladder }, cell);
                return Ok(1);
            }
            Some(Stop::Heads(count)) => {
                let changed = walk.hand_out(count);
                for layer in [0].into_iter().chain(self.cut..changed) {
                    rows.row[layer] = cell(walk.node_words(), walk.trail.path[layer]);
                }
            }
            None => {}
        }
        Ok(self.copy(walk, rows, most, cell))
    }

    /// Goes on to the next stop, unless there is still something to write.
    #[inline(always)]
    pub(crate) fn look_ahead(&mut self, walk: &mut Walk, meter: &dyn Meter) -> Result<(), Halt> {
        if self.next.is_none() && !self.has_heads_left() {
            self.next = Some(self.next_stop(walk, meter)?);
        }
        Ok(())
    }

    /// Writes up to `most` heads of the current stop, which has some left.
    #[inline(always)]
    fn copy(
        &mut self,
        walk: &Walk,
        rows: &mut Rows<C>,
        most: usize,
        mut cell: impl FnMut(NodeWords, Node) -> C,
    ) -> usize {
        let (block, size) = (&mut self.blocks[self.block], self.cut - 1);
        let mut written = 0;
        let chunks = self.left.iter_mut().zip(&mut block.has_cells).enumerate().skip(self.chunk);
        for (chunk, (left, has_cells)) in chunks.filter(|(_, (left, _))| **left != 0) {
            let (first, lacking) = (64 * chunk * size, *left & !*has_cells);
            // Those before the first that lacks its cells.
            let mut picked = *left & lacking.wrapping_sub(1) & !lacking;
            if picked == 0 {
                picked = lacking & lacking.wrapping_neg();
                *has_cells |= picked;
                let head = first + picked.trailing_zeros() as usize * size;
                for at in head..head + size {
                    block.cells[at] = cell(walk.node_words(), block.words[at]);
                }
            }
            let (count, rest) =
                rows.copy_picked(&block.cells[first..], self.cut, picked, most - written);
            (*left, written, self.chunk) = (*left ^ picked ^ rest, written + count, chunk);
            if lacking != 0 || written == most {
                break;
            }
        }
        written
    }

    /// Passes over `count` ladders, or all that are left, and says how many. A copier that skips
    /// cannot write.
    pub(super) fn skip(
        &mut self,
        walk: &mut Walk,
        mut count: u64,
        meter: &dyn Meter,
    ) -> Result<u64, Halt> {
        let wanted = count;
        while count > 0 {
            let passed = match self.next_stop(walk, meter)? {
                Stop::End => break,
                Stop::Ladder => 1,
                Stop::Heads(heads) if heads as u64 <= count => heads,
                Stop::Heads(_) => {
                    walk.descends = true;
                    continue;
                }
            };
            walk.hand_out(passed);
            count -= passed as u64;
            meter.peak(self.bytes)?;
        }
        walk.forget_last_ladder();
        Ok(wanted - count)
    }

    #[inline(always)]
    fn has_heads_left(&mut self) -> bool {
        while self.left.get(self.chunk) == Some(&0) {
            self.chunk += 1;
        }
        self.chunk < self.left.len()
    }

    #[inline(never)]
    fn next_stop(&mut self, walk: &mut Walk, meter: &dyn Meter) -> Result<Stop, Halt> {
        loop {
            if !self.has_stopped {
                if self.ladders >= REUSES * self.heads
                    && self.ladders < ENOUGH_FOR_A_STOP * self.stops
                    && GROWTH * self.bytes < ROOM
                    && self.cut < self.highest_cut
                {
                    self.move_cut(walk, self.cut + 1);
                }
                self.stops += 1;
                match walk.come_to(self.cut, meter)? {
                    None => return Ok(Stop::End),
                    Some(1) => {
                        self.ladders += u64::from(self.cut == 1);
                        return Ok(Stop::Ladder);
                    }
                    Some(_) => self.has_stopped = true,
                }
            }
            let word = walk.trail.path[self.cut];
            let has_block =
                self.block_of[word as usize] > 0 || self.add_block(walk, word, meter)?;
            self.has_stopped = false;
            if !has_block {
                self.highest_cut = self.cut - 1;
                self.move_cut(walk, self.cut - 1);
                walk.descends = true;
                continue;
            }
            (self.block, self.chunk) = (self.block_of[word as usize] as usize - 1, 0);
            let index = &self.blocks[self.block].index;
            index.select_all(&mut self.left);
            let (Walk { region, trail, .. }, left) = (&mut *walk, &mut self.left[..]);
            let mut strike = |row: &(Word, Range<u32>)| {
                index.chunks(&row.1).iter().for_each(|&(at, bits)| left[at as usize] &= !bits);
            };
            let tail = &trail.path[self.cut + 1..trail.top];
            if region.no_shortcuts || tail.len() > index.rows.len() {
                index.rows.iter().filter(|row| trail.bans[row.0 as usize] > 0).for_each(strike);
                trail.cost += index.rows.len();
            } else {
                for word in
                    tail.iter().filter(|&&word| region.from_begin[word as usize] < self.cut as u32)
                {
                    let row = index.rows.binary_search_by_key(word, |row| row.0);
                    row.into_iter().for_each(|row| strike(&index.rows[row]));
                }
                trail.cost += 8 + 2 * tail.len();
            }
            let count = self.left.iter().map(|bits| bits.count_ones() as usize).sum();
            if count > 0 {
                self.ladders += count as u64;
                return Ok(Stop::Heads(count));
            }
        }
    }

    fn move_cut(&mut self, walk: &mut Walk, cut: usize) {
        walk.forget_last_ladder();
        walk.trail.cost += walk.region.len() / 4;
        self.indexer = (cut > 1).then(|| Indexer::new(&walk.region, cut));
        self.block_of = vec![0; walk.region.len()];
        self.blocks.clear();
        self.left.clear();
        (self.cut, self.bytes, self.heads, self.stops, self.ladders) = (cut, 0, 8, 0, 0);
    }

    /// False if the block is too large.
    #[cold]
    fn add_block(&mut self, walk: &Walk, word: Word, meter: &dyn Meter) -> Result<bool, Halt> {
        let Some(indexer) = self.indexer.as_mut().filter(|_| self.bytes < ROOM) else {
            return Ok(false);
        };
        let (region, Block { mut index, mut words, .. }) = (&walk.region, Block::<C>::default());
        indexer.start(region, word);
        let is_whole = Capped::steps(MOST_STEPS, meter, |meter| {
            indexer.fill(region, &mut index, [MOST_HEADS, usize::MAX], meter, |head| {
                words.extend(head)
            })
        })?;
        if is_whole != Some(true) {
            return Ok(false);
        }
        words.shrink_to_fit();
        index.rows.sort_unstable_by_key(|row| row.0);
        self.heads += index.count as u64;
        self.bytes += size_of::<Block<C>>() + index.memory() + (4 + size_of::<C>()) * words.len();
        let (cells, has_cells) =
            (vec![C::default(); words.len() + CHUNK], vec![0; index.count / 64 + 1]);
        self.blocks.push(Block { index, words, cells, has_cells });
        self.block_of[word as usize] = self.blocks.len() as u32;
        Ok(true)
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes + 4 * self.block_of.len() + self.indexer.as_ref().map_or(0, Indexer::memory)
    }
}
