//! Writes ladders as rows of cells, mostly by copying what it wrote before.
//!
//! One layer is the *cut*, and the words of a ladder before it are its *head*. The heads that lead
//! to one node of the cut are the same *block* each time that the cursor comes to that node. So the
//! cursor walks a block only once. After that it is copied, and given the ending of the moment.

use std::ops::Range;

use super::cursor::{Cursor, Ladder};
use super::dag::Node;
use super::set::{Ladders, NodeWords};
use crate::engine::meter::{Halt, Meter};

/// Cells are copied this many at a time, which needs no call. The excess lands on cells that are
/// yet to be written, or on some to spare. A head is one such copy.
pub(super) const CHUNK: usize = 8;
/// The blocks may take this many cells, or twice the memory of the DAG if that is more.
const LEAST_ROOM: usize = 160 << 10;

/// `C` is one cell: whatever stands for a word.
#[derive(Clone, Debug)]
pub(crate) struct Rows<C> {
    /// The rows that have not been taken are the first `filled` cells.
    out: Vec<C>,
    filled: usize,
    /// The last row. Its head is stale while blocks are copied.
    pub(super) row: Vec<C>,
    length: usize,
    cut: usize,
    /// The blocks without the begin word, end to end, of which the first `noted` heads are known.
    heads: Vec<C>,
    noted: u32,
    /// For each node of the cut, its heads, if they are known.
    blocks: Vec<Range<u32>>,
    first_node: Node,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Fresh,
    /// With the place in `blocks` of the one that is being noted, if the walk began at its start.
    Walking(Option<usize>),
    /// The heads that are left.
    Copying(Range<u32>),
}

impl<C: Copy + Default> Rows<C> {
    /// Reserves all the memory for blocks that a listing of `wanted` ladders can gain from.
    pub(super) fn new(ladders: &Ladders, wanted: u64, meter: &dyn Meter) -> Result<Self, Halt> {
        let (dag, length) = (&ladders.dag, ladders.length());
        let room = LEAST_ROOM.max(2 * dag.memory() / size_of::<C>()).min(1 << 28);
        // With a cut at the last layer no block comes twice, so none is kept.
        let (mut cut, mut cells, mut ways) = (length - 1, 0, vec![1u64]);
        for layer in 1..(length - 1).min(CHUNK + 1) {
            ways = dag.fold_forward(layer, &ways, meter)?;
            let heads = ways.iter().copied().fold(0, u64::saturating_add);
            if heads > (wanted / 8).min((room / layer) as u64) {
                break;
            }
            (cut, cells) = (layer, heads as usize * (layer - 1));
        }
        let rows = Self {
            cut,
            heads: vec![C::default(); cells + CHUNK],
            blocks: vec![0..0; dag.layer(cut).len()],
            first_node: dag.layer(cut).start,
            ..Self::without_blocks(length)
        };
        meter.hold(rows.memory())?;
        Ok(rows)
    }

    /// For ladders that come from no cursor.
    pub(super) fn without_blocks(length: usize) -> Self {
        Self {
            out: Vec::new(),
            filled: 0,
            row: vec![C::default(); length + 2 * CHUNK],
            length,
            cut: length - 1,
            heads: Vec::new(),
            noted: 0,
            blocks: Vec::new(),
            first_node: 0,
            state: State::Fresh,
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<C>() * (self.out.len() + self.row.len() + self.heads.len())
            + size_of_val(&self.blocks[..])
    }

    /// The cells that have not been taken.
    pub(crate) fn cells(&self) -> usize {
        self.filled
    }

    /// The rows that were written since the last call, end to end.
    pub(crate) fn take(&mut self) -> &[C] {
        &self.out[..std::mem::take(&mut self.filled)]
    }

    /// Writes a ladder from anywhere. `cell` is asked for its new nodes, from the begin word on.
    #[inline]
    pub(crate) fn push(&mut self, ladder: Ladder, mut cell: impl FnMut(NodeWords, Node) -> C) {
        for (slot, &node) in self.row.iter_mut().zip(&ladder.nodes[..ladder.changed]) {
            *slot = cell(ladder.words, node);
        }
        let cells = self.claim(1);
        self.out[cells][..self.length].copy_from_slice(&self.row[..self.length]);
    }

    /// Writes from one to `most` of the next ladders, or none at the end, and says how many. It must
    /// always be given the same cursor, which nothing else may move.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        cursor: &mut Cursor,
        most: usize,
        mut cell: impl FnMut(NodeWords, Node) -> C,
    ) -> usize {
        match &self.state {
            State::Copying(left) if !left.is_empty() => self.copy_heads(left.clone(), most),
            State::Copying(_) => match cursor.turn_wheel(self.cut) {
                Some(turned) => self.enter_block(cursor, turned, most, cell),
                None => 0,
            },
            &State::Walking(noted) => match cursor.turn_wheel(1) {
                Some(turned) if turned < self.cut => self.walk(cursor, turned, turned + 1, cell),
                Some(turned) => {
                    noted.into_iter().for_each(|at| self.blocks[at].end = self.noted);
                    self.enter_block(cursor, turned, most, cell)
                }
                None => 0,
            },
            State::Fresh => {
                let Some(first) = cursor.advance() else { return 0 };
                self.push(Ladder { changed: self.length, ..first }, &mut cell);
                self.state = State::Walking(None);
                1
            }
        }
    }

    /// The cursor has turned a wheel at the cut or above it.
    #[inline(always)]
    fn enter_block(
        &mut self,
        cursor: &mut Cursor,
        turned: usize,
        most: usize,
        mut cell: impl FnMut(NodeWords, Node) -> C,
    ) -> usize {
        cursor.reset_wheels(self.cut..turned);
        let at = (cursor.path[self.cut] - self.first_node) as usize;
        let Range { start, end } = self.blocks[at];
        if start >= end {
            self.blocks[at].start = self.noted;
            self.state = State::Walking(Some(at));
            return self.walk(cursor, self.cut, turned + 1, cell);
        }
        for layer in self.cut..turned + 1 {
            self.row[layer] = cell(cursor.ladders.node_words(), cursor.path[layer]);
        }
        self.copy_heads(start..end, most)
    }

    /// Writes the first ladder through the cursor's node at `layer`.
    #[inline(never)]
    fn walk(
        &mut self,
        cursor: &mut Cursor,
        layer: usize,
        changed: usize,
        cell: impl FnMut(NodeWords, Node) -> C,
    ) -> usize {
        cursor.reset_wheels(1..layer);
        self.push(
            Ladder { words: cursor.ladders.node_words(), nodes: &cursor.path, changed },
            cell,
        );
        if let State::Walking(Some(_)) = self.state {
            let head = &self.row[1..self.cut];
            self.heads[self.noted as usize * head.len()..][..head.len()].copy_from_slice(head);
            self.noted += 1;
        }
        1
    }

    #[inline(always)]
    fn copy_heads(&mut self, left: Range<u32>, most: usize) -> usize {
        let (cut, length, count) = (self.cut, self.length, most.min(left.len()));
        self.state = State::Copying(left.start + count as u32..left.end);
        let cells = self.claim(count);
        // An ending runs on into the begin word of the next row, so a head is a cell shorter.
        (self.out[cells.start], self.row[length]) = (self.row[0], self.row[0]);
        let (size, ending) = (cut - 1, &self.row[cut..]);
        let (heads, out) = (&self.heads[left.start as usize * size..], &mut self.out[cells][1..]);
        const HALF: usize = CHUNK / 2;
        match (size.div_ceil(HALF), (length - size).div_ceil(CHUNK)) {
            (..=1, 1) => {
                join::<C, HALF>(heads, size, padded::<C, CHUNK>(ending), length, count, out)
            }
            (_, 1) => join::<C, CHUNK>(heads, size, padded::<C, CHUNK>(ending), length, count, out),
            (_, 2) => join::<C, CHUNK>(
                heads,
                size,
                padded::<C, { 2 * CHUNK }>(ending),
                length,
                count,
                out,
            ),
            _ => join::<C, CHUNK>(heads, size, &ending[..length - size], length, count, out),
        }
        count
    }

    /// Writes the last row from `cut` on after each of the `heads` whose bit is `picked`, up to `most`
    /// of them. The heads lack the begin word, and a chunk follows them. Returns how many it wrote,
    /// and the bits of the others.
    #[inline(always)]
    pub(super) fn copy_picked(
        &mut self,
        heads: &[C],
        cut: usize,
        mut picked: u64,
        most: usize,
    ) -> (usize, u64) {
        let (length, count) = (self.length, most.min(picked.count_ones() as usize));
        let cells = self.claim(count);
        (self.out[cells.start], self.row[length]) = (self.row[0], self.row[0]);
        let (size, ending, out) = (cut - 1, &self.row[cut..], &mut self.out[cells][1..]);
        let starts = (0..count).map(|_| {
            let head = picked.trailing_zeros() as usize;
            picked &= picked - 1;
            head * size
        });
        match (length - size).div_ceil(CHUNK / 2) {
            ..=2 => join_at(heads, starts, size, padded::<C, CHUNK>(ending), length, out),
            3 => join_at(heads, starts, size, padded::<C, { 3 * CHUNK / 2 }>(ending), length, out),
            4 => join_at(heads, starts, size, padded::<C, { 2 * CHUNK }>(ending), length, out),
            _ => join_at(heads, starts, size, &ending[..length - size], length, out),
        }
        (count, picked)
    }

    /// The cells of the next `count` rows, and three chunks to spare.
    #[inline(always)]
    fn claim(&mut self, count: usize) -> Range<usize> {
        let cells = self.filled..self.filled + count * self.length + 3 * CHUNK;
        if self.out.len() < cells.end {
            self.out.resize(cells.end, C::default());
        }
        self.filled += count * self.length;
        cells
    }
}

#[inline(always)]
fn padded<C: Copy, const N: usize>(cells: &[C]) -> [C; N] {
    *cells.first_chunk().expect("a row has cells to spare")
}

/// Writes `count` rows of `length` cells: the next `size` of `heads`, and `ending`.
#[inline(always)]
fn join<C: Copy, const MOST: usize>(
    mut heads: &[C],
    size: usize,
    ending: impl AsRef<[C]>,
    length: usize,
    count: usize,
    mut out: &mut [C],
) {
    let ending = ending.as_ref();
    // Neither bound is ever passed. Stating them leaves two checks for each row, in place of six.
    let (size, length) = (size.min(MOST), length.min(MOST + ending.len()));
    for _ in 0..count {
        let row = &mut out[..MOST + ending.len()];
        row[..MOST].copy_from_slice(&heads[..MOST]);
        row[size..][..ending.len()].copy_from_slice(ending);
        (heads, out) = (&heads[size..], &mut out[length..]);
    }
}

/// As [`join`], for the heads that begin at `starts`.
#[inline(always)]
fn join_at<C: Copy>(
    heads: &[C],
    starts: impl Iterator<Item = usize>,
    size: usize,
    ending: impl AsRef<[C]>,
    length: usize,
    mut out: &mut [C],
) {
    let ending = ending.as_ref();
    let (size, length) = (size.min(CHUNK), length.min(CHUNK + ending.len()));
    for start in starts {
        let row = &mut out[..CHUNK + ending.len()];
        row[..CHUNK].copy_from_slice(&heads[start..start + CHUNK]);
        row[size..][..ending.len()].copy_from_slice(ending);
        out = &mut out[length..];
    }
}
