//! A depth-first search from one word toward one end of the ladder, with no recursion.
//!
//! A word's *height* is the number of steps that are left from it to that end. Going backward, it
//! is the word's layer, and the search meets the ladders in their order.

use super::region::Region;
use super::steps::Word;
use crate::engine::graph::Direction;

/// A height holds this many choices at once, and finds the others when it comes to them. So a long
/// ladder through a large group does not take their product in memory.
const MOST_CHOICES: usize = 1024;

/// The choices that are left for one height. They lie after those of the height above.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    next: usize,
    end: usize,
    has_more: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Trail {
    direction: Direction,
    /// By height. Only the words from `height` to `top` are placed.
    pub(super) path: Vec<Word>,
    pub(super) height: usize,
    pub(super) top: usize,
    /// For each word, how many placed words keep it from being the next: itself, and under
    /// `no_shortcuts` its neighbours, but for the last one placed.
    pub(super) bans: Vec<u32>,
    frames: Vec<Frame>,
    choices: Vec<Word>,
    /// Work that the meter has not heard of.
    pub(super) cost: usize,
}

impl Trail {
    /// With only `word` placed, at the height `top`, which is at least 2.
    pub(super) fn new(region: &Region, direction: Direction, word: Word, top: usize) -> Self {
        let mut trail = Self {
            direction,
            path: vec![word; top + 1],
            height: top,
            top,
            bans: vec![0; region.len()],
            frames: vec![Frame::default(); top + 1],
            choices: Vec::new(),
            cost: 0,
        };
        trail.bans[word as usize] = 1;
        trail
    }

    /// Starts again from another word at the same height.
    pub(super) fn restart(&mut self, region: &Region, word: Word) {
        self.retreat(region, self.top);
        self.bans[self.path[self.top] as usize] -= 1;
        self.path[self.top] = word;
        self.bans[word as usize] += 1;
    }

    /// Places the next word of the search and returns its height, or none at the end. It goes
    /// below the last word only if told to `descend`, which it cannot from height 1.
    #[inline(always)]
    pub(super) fn place_next(&mut self, region: &Region, descend: bool) -> Option<usize> {
        if descend {
            self.height -= 1;
            self.gather(region, 0);
        } else if self.height == self.top {
            return None;
        } else {
            self.bans[self.path[self.height] as usize] -= 1;
        }
        loop {
            let frame = &mut self.frames[self.height];
            if frame.next < frame.end {
                let word = self.choices[frame.next];
                frame.next += 1;
                self.path[self.height] = word;
                self.bans[word as usize] += 1;
                self.cost += 4;
                return Some(self.height);
            }
            let has_more = frame.has_more;
            self.lift_bans(region);
            if has_more {
                self.gather(region, self.path[self.height] + 1);
                continue;
            }
            self.height += 1;
            if self.height == self.top {
                return None;
            }
            self.bans[self.path[self.height] as usize] -= 1;
        }
    }

    /// Takes back every word below `height`.
    pub(super) fn retreat(&mut self, region: &Region, height: usize) {
        while self.height < height {
            self.bans[self.path[self.height] as usize] -= 1;
            self.lift_bans(region);
            self.height += 1;
        }
    }

    /// Finds the choices of the current height, from the word `least` on.
    #[inline(always)]
    fn gather(&mut self, region: &Region, least: Word) {
        let (steps, from) = (region.steps(self.direction), self.path[self.height + 1]);
        let layer = match self.direction {
            Direction::Backward => self.height,
            Direction::Forward => region.last_layer - self.height,
        };
        let start = self.frames[self.height + 1].end;
        let mut end = self.sift(region, steps.links.get(from), (least, layer), start);
        for &span in steps.spans_of(from) {
            end = self.sift(region, steps.words_in(span), (least, layer), end);
        }
        let has_more = end > start + MOST_CHOICES;
        if has_more {
            self.choices[start..end].select_nth_unstable(MOST_CHOICES);
            end = start + MOST_CHOICES;
        }
        if self.direction == Direction::Backward || has_more {
            self.choices[start..end].sort_unstable();
        }
        self.frames[self.height] = Frame { next: start, end, has_more };
    }

    /// Puts those of `words` that are choices at `start`, and returns where they end.
    #[inline(always)]
    fn sift(
        &mut self,
        region: &Region,
        words: &[Word],
        (least, layer): (Word, usize),
        start: usize,
    ) -> usize {
        if self.choices.len() < start + words.len() {
            self.choices.resize(start + words.len(), 0);
        }
        let (choices, bans, mut count) = (&mut self.choices[start..], &mut self.bans[..], 0);
        let is_free = |word: Word| (bans[word as usize] == 0) & (word >= least);
        region.each_allowed(words, layer, |word, is_allowed| {
            // Whether a word is a choice is a coin toss, so this has no branch.
            choices[count] = word;
            count += usize::from(is_allowed & is_free(word));
        });
        if region.no_shortcuts {
            words.iter().for_each(|&word| bans[word as usize] += 1);
        }
        self.cost += 8 + words.len();
        start + count
    }

    /// Undoes the bans of [`gather`](Self::gather).
    #[inline(always)]
    fn lift_bans(&mut self, region: &Region) {
        if region.no_shortcuts {
            let (steps, from) = (region.steps(self.direction), self.path[self.height + 1]);
            self.cost += steps.each_from(from, |word| self.bans[word as usize] -= 1);
        }
    }

    pub(super) fn memory(&self) -> usize {
        4 * (self.bans.len() + self.choices.capacity()) + 28 * self.path.len()
    }
}
