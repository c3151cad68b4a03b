//! The legal steps between the words of a region, in one direction.
//!
//! Small groups of words are links. A large group stays a group: its words are stored once, from
//! the lowest to the highest, and those that one word may step to are a start or an end of it.

use std::ops::Range;

use crate::engine::id_lists::IdLists;

/// A word's number in its region. Numbers follow code-point order, but for the two ends.
pub(super) type Word = u32;

/// A large group's number, and the start and the end of a part of it in [`Steps::members`].
pub(super) type Span = [u32; 3];

#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    /// For each word, the words that it is linked to, in no order.
    pub(super) links: IdLists,
    /// For each word, its spans, end to end. Empty if there is no large group.
    pub(super) spans: IdLists,
    /// For each large group, its words.
    pub(super) members: IdLists,
}

impl Steps {
    #[inline]
    pub(super) fn spans_of(&self, word: Word) -> &[Span] {
        match word as usize >= self.spans.len() {
            true => &[],
            false => self.spans.get(word).as_chunks().0,
        }
    }

    #[inline]
    pub(super) fn words_in(&self, [group, start, end]: Span) -> &[Word] {
        &self.members.get(group)[start as usize..end as usize]
    }

    /// Shows `visit` every word one step from `word`, and returns how many there are.
    #[inline(always)]
    pub(super) fn each_from(&self, word: Word, mut visit: impl FnMut(Word)) -> usize {
        let mut count = self.links.get(word).len();
        self.links.get(word).iter().for_each(|&next| visit(next));
        for &span in self.spans_of(word) {
            count += self.words_in(span).len();
            self.words_in(span).iter().for_each(|&next| visit(next));
        }
        count
    }

    pub(super) fn memory(&self) -> usize {
        self.links.memory() + self.spans.memory() + self.members.memory()
    }
}

/// Steps from many words, and reads each word of a large group only once.
pub(super) struct Spreader<'a> {
    steps: &'a Steps,
    /// For each large group, the part that has not been read, and the round in which that holds.
    unread: Vec<(Range<u32>, usize)>,
    round: usize,
}

impl<'a> Spreader<'a> {
    pub(super) fn new(steps: &'a Steps) -> Self {
        Self { steps, unread: vec![(0..0, 0); steps.members.len()], round: 1 }
    }

    /// Makes every group unread again.
    pub(super) fn forget(&mut self) {
        self.round += 1;
    }

    /// Shows `visit` each word one step from `word`, or has shown it before. Returns the cost.
    #[inline]
    pub(super) fn spread(&mut self, word: Word, mut visit: impl FnMut(Word)) -> usize {
        let mut cost = 4 + self.steps.links.get(word).len();
        self.steps.links.get(word).iter().for_each(|&next| visit(next));
        for &[group, start, end] in self.steps.spans_of(word) {
            let (unread, round) = &mut self.unread[group as usize];
            if std::mem::replace(round, self.round) != self.round {
                *unread = 0..u32::MAX;
            }
            let new = [group, start.max(unread.start), end.min(unread.end)];
            if new[1] < new[2] {
                *unread = if start == 0 { end..unread.end } else { unread.start..start };
                self.steps.words_in(new).iter().for_each(|&next| visit(next));
            }
            cost += 4 + new[2].saturating_sub(new[1]) as usize;
        }
        cost
    }
}
