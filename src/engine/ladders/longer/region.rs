//! The part of a graph that ladders of one length can use, with numbers of its own.
//!
//! A word's *layer* is its place in a ladder, counted from 0 at the begin word. It cannot be less
//! than the word's distance from the begin word, and must leave room to reach the end word. The
//! rules are applied once, here, so that nothing else in this folder knows of them.

use super::extract::{NONE, Numbers, distances};
use super::steps::{Spreader, Steps, Word};
use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::moves::Moves;
use crate::engine::words::{self, StringList, WordId};

/// With fewer extra steps than this, many words cannot stand in every layer that their distances
/// allow, and it costs little to find out which.
const FEW_EXTRA_STEPS: usize = 4;

/// Which ladders between two different words.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    pub(crate) ends: [&'a str; 2],
    pub(crate) moves: Moves,
    /// The words in a shortest ladder.
    pub(crate) least: usize,
    /// The words in each ladder: at least 3.
    pub(crate) length: usize,
    /// Empty, or a pattern for each word between the ends.
    pub(crate) rungs: &'a StringList,
    pub(crate) no_shortcuts: bool,
}

/// The layers in which a word can stand are among `count` from the `first` on.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    first: u32,
    count: u32,
}

impl Window {
    #[inline(always)]
    fn has(self, layer: usize) -> bool {
        (layer as u32).wrapping_sub(self.first) < self.count
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// The words that may stand between the ends, in order, and then the begin and the end word.
    pub(super) words: StringList,
    /// NaN for none.
    pub(super) scores: Vec<f64>,
    /// The end word's layer.
    pub(super) last_layer: usize,
    pub(super) no_shortcuts: bool,
    pub(super) moves: Moves,
    /// False if every walk of this length is one of the ladders.
    pub(super) needs_unfolding: bool,
    /// For each word between the ends, the fewest steps from the begin word.
    pub(super) from_begin: Vec<u32>,
    /// The layers that have a pattern.
    pub(super) shown: Vec<usize>,
    windows: Vec<Window>,
    /// If a word cannot stand in every layer of its window: for each word its first bit, and the
    /// bits, one for each of those layers.
    places: Option<(Vec<usize>, Vec<u64>)>,
    /// No step leads to an end. Only a directed graph has other steps forward than backward.
    backward: Steps,
    forward: Option<Steps>,
}

impl Region {
    /// None if it is plain already that there is no such ladder.
    pub(super) fn new(
        graph: RuledGraph,
        outline: Outline,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let Outline { ends, moves, least, length, rungs, no_shortcuts } = outline;
        let (all, last_layer) = (graph.words(), length as u32 - 1);
        let firsts = graph.neighbours(ends[0], Direction::Forward, meter)?;
        let lasts = graph.neighbours(ends[1], Direction::Backward, meter)?;
        meter.spend(all.len())?;
        meter.hold(12 * all.len())?;
        let [begin_id, end_id] = ends.map(|word| graph.find(word).unwrap_or(NONE));
        let from_begin = distances(graph, &firsts, Direction::Forward, meter, |id, steps| {
            (steps < last_layer) & (id != begin_id) & (id != end_id)
        })?;
        let mut to_end = distances(graph, &lasts, Direction::Backward, meter, |id, steps| {
            from_begin[id as usize].wrapping_sub(1) < last_layer - steps
        })?;

        let (mut ids, mut windows) = (Vec::new(), Vec::new());
        for (id, (&before, after)) in from_begin.iter().zip(&mut to_end).enumerate() {
            // A neighbour of an end that stands anywhere else is a shortcut.
            let first = if no_shortcuts && *after == 1 { last_layer - 1 } else { before };
            let last = if no_shortcuts && before == 1 { 1 } else { last_layer - *after };
            if std::mem::replace(after, NONE) > 0 && first <= last {
                *after = ids.len() as u32;
                ids.push(id as WordId);
                windows.push(Window { first, count: last + 1 - first });
            }
        }
        if ids.len() < length - 2 {
            return Ok(None);
        }
        windows.extend([Window::default(); 2]);
        let numbers = Numbers { graph, ids: &ids, number_of: &to_end };
        let steps = |direction| numbers.steps(direction, [&firsts, &lasts], meter);
        meter.spend(16 * ids.len())?;
        let mut region = Self {
            words: ids.iter().map(|&id| all.word(id)).chain(ends).collect(),
            scores: (ids.iter().map(|&id| all.score(id)))
                .chain(ends.map(|word| graph.score_of(word)))
                .collect(),
            last_layer: length - 1,
            no_shortcuts,
            moves,
            // Coming back to a word takes two steps to spare, and cannot climb. A shortcut takes one.
            needs_unfolding: match no_shortcuts {
                true => length > least,
                false => length >= least + 2 && !graph.is_directed(),
            },
            from_begin: ids.iter().map(|&id| from_begin[id as usize]).collect(),
            shown: (1..=rungs.len()).filter(|layer| !rungs.get(layer - 1).is_empty()).collect(),
            windows,
            places: None,
            backward: steps(Direction::Backward)?,
            forward: graph.is_directed().then(|| steps(Direction::Forward)).transpose()?,
        };
        meter.hold(region.words.memory() + 20 * ids.len())?;
        if !rungs.is_empty() || graph.is_directed() || length < least + FEW_EXTRA_STEPS {
            region.find_places(rungs, meter)?;
        }
        Ok(Some(region))
    }

    /// Leaves each word only the layers in which some walk from end to end has it.
    fn find_places(&mut self, rungs: &StringList, meter: &dyn Meter) -> Result<(), Halt> {
        let fits = |region: &Self, word: Word, layer: usize| {
            let pattern = if rungs.is_empty() { "" } else { rungs.get(layer - 1) };
            region.allows(word, layer) && words::fits(pattern, region.words.get(word as usize))
        };
        // Patterns can leave a word a few of very many layers, so bits wait for narrow windows.
        if !rungs.is_empty() {
            let mut windows = vec![Window::default(); self.len()];
            let keeps = |word, layer| fits(self, word, layer);
            self.sweep(Direction::Backward, self.last_layer, meter, keeps, |layer, words| {
                for &word in &*words {
                    let (Window { first, count }, layer) =
                        (&mut windows[word as usize], layer as u32);
                    (*first, *count) =
                        (layer, if *count == 0 { 1 } else { *first + *count - layer });
                }
                Ok(())
            })?;
            self.windows = windows;
        }
        let (mut starts, mut total) = (Vec::with_capacity(self.len()), 0);
        for window in &self.windows {
            starts.push(total);
            total += window.count as usize;
        }
        meter.hold(8 * starts.len() + total / 4)?;
        meter.spend(total / 64)?;
        self.places = Some((starts, vec![u64::MAX; total.div_ceil(64)]));
        let to_end =
            self.sweep_places(Direction::Backward, self.last_layer, meter, |word, layer| {
                fits(self, word, layer)
            })?;
        self.places.iter_mut().for_each(|places| places.1.clone_from(&to_end));
        let both =
            self.sweep_places(Direction::Forward, self.last_layer, meter, |word, layer| {
                self.allows(word, layer)
            })?;
        self.places.iter_mut().for_each(|places| places.1.clone_from(&both));
        Ok(())
    }

    /// The number of words, the ends included.
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// The words in each ladder.
    pub(crate) fn length(&self) -> usize {
        self.last_layer + 1
    }

    /// The end from which steps in `direction` start.
    pub(super) fn origin(&self, direction: Direction) -> Word {
        self.len() as Word - if direction == Direction::Forward { 2 } else { 1 }
    }

    #[inline]
    pub(super) fn steps(&self, direction: Direction) -> &Steps {
        self.forward.as_ref().filter(|_| direction == Direction::Forward).unwrap_or(&self.backward)
    }

    pub(super) fn is_directed(&self) -> bool {
        self.forward.is_some()
    }

    /// True if the layers of each word are known one by one, and not just by its distances.
    pub(super) fn has_places(&self) -> bool {
        self.places.is_some()
    }

    /// False if no ladder has `word` in `layer`.
    #[inline(always)]
    pub(super) fn allows(&self, word: Word, layer: usize) -> bool {
        match &self.places {
            None => self.windows[word as usize].has(layer),
            Some((_, bits)) => self.is_placed(bits, word, layer),
        }
    }

    /// Shows `visit` each of `words`, and what [`allows`](Self::allows) says of it.
    #[inline(always)]
    pub(super) fn each_allowed(
        &self,
        words: &[Word],
        layer: usize,
        mut visit: impl FnMut(Word, bool),
    ) {
        let windows = &self.windows[..];
        match &self.places {
            None => words.iter().for_each(|&word| visit(word, windows[word as usize].has(layer))),
            Some((_, bits)) => {
                words.iter().for_each(|&word| visit(word, self.is_placed(bits, word, layer)))
            }
        }
    }

    /// Reads the result of [`sweep_places`](Self::sweep_places).
    #[inline]
    pub(super) fn is_placed(&self, bits: &[u64], word: Word, layer: usize) -> bool {
        self.place(word, layer).is_some_and(|at| bits[at / 64] >> (at % 64) & 1 == 1)
    }

    #[inline]
    fn place(&self, word: Word, layer: usize) -> Option<usize> {
        let (Window { first, count }, (starts, _)) =
            (self.windows[word as usize], self.places.as_ref()?);
        let within = (layer as u32).wrapping_sub(first);
        (within < count).then(|| starts[word as usize] + within as usize)
    }

    /// Shows `visit` the layers that are fewer than `depth` steps from an end, each with the words
    /// to which a walk from that end can come if it `keeps` every word. It stops at an empty layer.
    pub(super) fn sweep(
        &self,
        direction: Direction,
        depth: usize,
        meter: &dyn Meter,
        keeps: impl Fn(Word, usize) -> bool,
        mut visit: impl FnMut(usize, &mut [Word]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (mut spreader, mut seen_at) =
            (Spreader::new(self.steps(direction)), vec![0; self.len()]);
        let (mut words, mut next) = (vec![self.origin(direction)], Vec::new());
        for steps in 1..depth as u32 {
            let mut cost = 16;
            for word in words.drain(..) {
                cost += spreader.spread(word, |to| {
                    if std::mem::replace(&mut seen_at[to as usize], steps) != steps {
                        next.push(to);
                    }
                });
            }
            meter.spend(cost + 16 * next.len())?;
            let layer = match direction {
                Direction::Forward => steps as usize,
                Direction::Backward => self.last_layer - steps as usize,
            };
            words.extend(next.drain(..).filter(|&word| keeps(word, layer)));
            if words.is_empty() {
                break;
            }
            visit(layer, &mut words)?;
            spreader.forget();
        }
        Ok(())
    }

    /// The same, as a bit for each word and layer. The region must [have places](Self::has_places).
    pub(super) fn sweep_places(
        &self,
        direction: Direction,
        depth: usize,
        meter: &dyn Meter,
        keeps: impl Fn(Word, usize) -> bool,
    ) -> Result<Vec<u64>, Halt> {
        let mut bits = vec![0; self.places.as_ref().map_or(0, |places| places.1.len())];
        self.sweep(direction, depth, meter, keeps, |layer, words| {
            let places = words.iter().filter_map(|&word| self.place(word, layer));
            places.for_each(|at| bits[at / 64] |= 1 << (at % 64));
            Ok(())
        })?;
        Ok(bits)
    }

    /// The number of a word that may stand between the ends.
    pub(super) fn find(&self, word: &str) -> Option<Word> {
        let (mut low, mut high) = (0, self.len() - 2);
        while low < high {
            let middle = low.midpoint(high);
            match self.words.get(middle).cmp(word) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle as Word),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// How many pairs of a word and a layer it [`allows`](Self::allows).
    pub(super) fn place_count(&self) -> usize {
        match &self.places {
            None => self.windows.iter().map(|window| window.count as usize).sum(),
            Some((_, bits)) => bits.iter().map(|bits| bits.count_ones() as usize).sum(),
        }
    }

    /// About the steps that it takes to read every link once.
    pub(super) fn size(&self) -> usize {
        self.backward.memory() / 4
    }

    pub(super) fn memory(&self) -> usize {
        let places = self.places.as_ref().map_or(0, |(starts, bits)| starts.len() + bits.len());
        let steps = self.backward.memory() + self.forward.as_ref().map_or(0, Steps::memory);
        self.words.memory() + 20 * self.len() + 8 * (places + self.shown.len()) + steps
    }
}
