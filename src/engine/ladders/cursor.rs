//! Lists ladders by an iterative depth-first walk from the end word back to the begin word.
//!
//! It works as an odometer. Each layer has a wheel of choices, the parents of the word
//! after it, and the wheel nearest the begin word turns fastest. The DAG has no dead ends,
//! so every turn gives a ladder.

use std::ops::Range;

use num_bigint::BigUint;

use super::dag::Node;
use super::set::{Ladders, NodeWords};
use crate::engine::meter::{Halt, Meter, unmetered};

/// Yields each ladder once, in one reused buffer.
///
/// Ladders are compared word by word from the end word back, and words by code point.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub(super) ladders: Ladders,
    pub(super) path: Vec<Node>,
    /// For each layer but the last, the range of `dag.parents` from the current choice on.
    wheels: Vec<(usize, usize)>,
    /// From here on, `dag.parents` is working space with a slot for each node. A wheel that
    /// is merged from spans lives in the slots of its own layer.
    merged_at: usize,
    merging: Vec<Node>,
    state: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Fresh,
    Turning,
    Done,
}

/// One ladder, borrowed from a [`Cursor`], a [`Listing`](crate::Listing) or a [`Shuffled`](crate::Shuffled).
#[derive(Clone, Copy)]
pub struct Ladder<'a> {
    pub(crate) words: NodeWords<'a>,
    pub(crate) nodes: &'a [Node],
    /// How many of the first words may differ from the ladder before. The rest do not.
    pub(crate) changed: usize,
}

impl<'a> Ladder<'a> {
    /// The words, from the begin word to the end word.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let all = self.words;
        self.nodes.iter().map(move |&node| all.words.get(all.word_of(node)))
    }
}

impl std::fmt::Debug for Ladder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.words()).finish()
    }
}

impl Ladders {
    /// A cursor before the first ladder.
    pub fn into_cursor(self) -> Cursor {
        self.into_cursor_at(&BigUint::ZERO)
    }

    /// A cursor that has skipped `offset` ladders, at about the cost of counting them.
    pub fn into_cursor_at(self, offset: &BigUint) -> Cursor {
        unmetered(|meter| self.seek(offset, meter))
    }

    /// The first ladder, without a cursor.
    pub(crate) fn first(&self) -> Vec<String> {
        let mut merged = Vec::new();
        let parent = |&child: &Node| self.dag.parents_of(child, &mut merged).first().copied();
        let path = std::iter::successors(Some(self.dag.last_layer().start), parent);
        let mut words: Vec<String> = path.map(|node| self.word(node).into()).collect();
        words.reverse();
        words
    }

    pub(crate) fn seek(self, offset: &BigUint, meter: &dyn Meter) -> Result<Cursor, Halt> {
        if *offset == BigUint::ZERO {
            return self.cursor_at(None, Phase::Fresh, meter);
        }
        match self.ladder_at(offset, meter)? {
            None => self.cursor_at(None, Phase::Done, meter),
            found => self.cursor_at(found, Phase::Fresh, meter),
        }
    }

    /// A cursor that has skipped `offset` of the ladders that follow `ladder`, if that is one of them.
    pub(super) fn seek_after(
        self,
        ladder: &[String],
        offset: &BigUint,
        meter: &dyn Meter,
    ) -> Result<Option<Cursor>, Halt> {
        let Some(path) = self.path_of(ladder, meter)? else { return Ok(None) };
        if *offset != BigUint::ZERO {
            let rank = self.rank_of(&path, meter)?;
            return self.seek(&(rank + 1u8 + offset), meter).map(Some);
        }
        let mut cursor = self.cursor_at(Some(path), Phase::Turning, meter)?;
        if cursor.advance().is_some() {
            cursor.state = Phase::Fresh;
        }
        Ok(Some(cursor))
    }

    /// The nodes of `ladder`, if it is one of these.
    pub(crate) fn path_of(
        &self,
        ladder: &[String],
        meter: &dyn Meter,
    ) -> Result<Option<Vec<Node>>, Halt> {
        let (mut path, mut merged) = (Vec::new(), Vec::new());
        let mut choices = &[self.dag.last_layer().start][..];
        for word in ladder.iter().rev() {
            let Some(&node) = choices.iter().find(|&&node| self.word(node) == word) else {
                return Ok(None);
            };
            meter.spend(16 + 16 * self.dag.parent_count(node))?;
            path.push(node);
            choices = self.dag.parents_of(node, &mut merged);
        }
        path.reverse();
        Ok(Some(path).filter(|path| path.len() == self.length()))
    }

    /// A cursor whose wheels show `start`, or else the first ladder.
    fn cursor_at(
        mut self,
        start: Option<Vec<Node>>,
        state: Phase,
        meter: &dyn Meter,
    ) -> Result<Cursor, Halt> {
        let last = self.length() - 1;
        let merged_at = self.dag.parents.len();
        if !self.dag.spans.is_empty() {
            meter.hold(8 * self.dag.node_count())?;
            self.dag.parents.resize(merged_at + self.dag.node_count(), 0);
        }
        meter.hold(20 * last)?;
        let mut cursor = Cursor {
            path: vec![self.layer(last).start; last + 1],
            wheels: vec![(0, 0); last],
            ladders: self,
            merged_at,
            merging: Vec::new(),
            state,
        };
        for layer in (0..last).rev() {
            let (mut at, end) = cursor.wheel(layer, cursor.path[layer + 1]);
            if let Some(start) = &start {
                at += cursor.ladders.dag.parents[at..end]
                    .partition_point(|&node| node < start[layer]);
            }
            cursor.wheels[layer] = (at, end);
            cursor.path[layer] = cursor.ladders.dag.parents[at];
        }
        Ok(cursor)
    }
}

impl Cursor {
    /// The next ladder. The cost is that of the words that change.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<Ladder<'_>> {
        let changed = match self.state {
            Phase::Turning => {
                // Layer 0 is always the begin word.
                let turned = self.turn_wheel(1)?;
                self.reset_wheels(1..turned);
                turned + 1
            }
            Phase::Fresh => {
                self.state = Phase::Turning;
                self.path.len()
            }
            Phase::Done => return None,
        };
        Some(Ladder { words: self.ladders.node_words(), nodes: &self.path, changed })
    }

    pub(crate) fn memory(&self) -> usize {
        self.ladders.memory() + 20 * self.path.len() + 4 * self.merging.capacity()
    }

    /// Turns the first wheel from `lowest` on that has a choice left, and returns its layer. The
    /// wheels below that are stale until they are reset, from the highest down.
    #[inline(always)]
    pub(super) fn turn_wheel(&mut self, lowest: usize) -> Option<usize> {
        let mut wheels = self.wheels.iter_mut().enumerate().skip(lowest);
        let Some((turned, wheel)) = wheels.find(|(_, (at, end))| at + 1 < *end) else {
            self.state = Phase::Done;
            return None;
        };
        wheel.0 += 1;
        self.path[turned] = self.ladders.dag.parents[wheel.0];
        Some(turned)
    }

    /// Sets each wheel of `layers`, from the highest down, to the first parent of the word after it.
    #[inline(always)]
    pub(super) fn reset_wheels(&mut self, layers: Range<usize>) {
        // Each step waits for this, so it is kept in a register and not read back from `path`.
        let mut node = self.path[layers.end];
        for layer in layers.rev() {
            let wheel = self.wheel(layer, node);
            node = self.ladders.dag.parents[wheel.0];
            self.wheels[layer] = wheel;
            self.path[layer] = node;
        }
    }

    /// The choices for `layer` when `child` follows it.
    #[inline(always)]
    fn wheel(&mut self, layer: usize, child: Node) -> (usize, usize) {
        match self.ladders.dag.links(child) {
            (parents, []) => (parents.start, parents.end),
            _ => self.merge_wheel(layer, child),
        }
    }

    /// Each parent merged leads to at least one ladder, which pays for it.
    #[cold]
    fn merge_wheel(&mut self, layer: usize, child: Node) -> (usize, usize) {
        self.ladders.dag.parents_of(child, &mut self.merging);
        let start = self.merged_at + self.ladders.dag.layer(layer).start as usize;
        let end = start + self.merging.len();
        self.ladders.dag.parents[start..end].copy_from_slice(&self.merging);
        (start, end)
    }
}

/// Yields each ladder as words of its own, which costs an allocation for each word.
///
/// ```
/// let dictionary = word_ladder::Dictionary::new(["cot", "cog", "dot", "dog"]);
/// let ladders = dictionary.ladders("cat", "dog")?.into_iter().flatten();
/// assert!(ladders.map(|words| words.join(" ")).eq(["cat cot cog dog", "cat cot dot dog"]));
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedLadders(Cursor);

impl Iterator for OwnedLadders {
    type Item = Vec<String>;

    fn next(&mut self) -> Option<Vec<String>> {
        Some(self.0.advance()?.words().map(Into::into).collect())
    }
}

impl IntoIterator for Cursor {
    type Item = Vec<String>;
    type IntoIter = OwnedLadders;

    fn into_iter(self) -> OwnedLadders {
        OwnedLadders(self)
    }
}

impl IntoIterator for Ladders {
    type Item = Vec<String>;
    type IntoIter = OwnedLadders;

    fn into_iter(self) -> OwnedLadders {
        self.into_cursor().into_iter()
    }
}
