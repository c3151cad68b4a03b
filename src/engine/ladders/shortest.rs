//! The questions about a pair of normalised words: how long, and which ladders.

use num_bigint::BigUint;

use super::set::Ladders;
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// What was found between two words, or why there is no ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer<T> {
    /// There is a ladder. Equal words always have one, of length 1.
    Found(T),
    /// The end word is allowed, but no chain of words reaches it.
    NotConnected,
    /// The end word is not in the dictionary, or the rules exclude it.
    EndNotListed,
    /// There are ladders, but none of the [`Shape`](crate::Shape) that was asked for.
    NoneOfThatShape,
}

impl<T> Answer<T> {
    /// What was found, if there is a ladder.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(value) => Some(value),
            _ => None,
        }
    }

    /// Goes on from what was found. If that gives nothing, there is none of that shape.
    pub(crate) fn and_then<U, E>(
        self,
        then: impl FnOnce(T) -> Result<Option<U>, E>,
    ) -> Result<Answer<U>, E> {
        Ok(match self {
            Self::Found(value) => then(value)?.map_or(Answer::NoneOfThatShape, Answer::Found),
            Self::NotConnected => Answer::NotConnected,
            Self::EndNotListed => Answer::EndNotListed,
            Self::NoneOfThatShape => Answer::NoneOfThatShape,
        })
    }

    pub(crate) fn as_ref(&self) -> Answer<&T> {
        match self {
            Self::Found(value) => Answer::Found(value),
            Self::NotConnected => Answer::NotConnected,
            Self::EndNotListed => Answer::EndNotListed,
            Self::NoneOfThatShape => Answer::NoneOfThatShape,
        }
    }

    #[inline]
    pub(in crate::engine) fn map<U>(self, map: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(value) => Answer::Found(map(value)),
            Self::NotConnected => Answer::NotConnected,
            Self::EndNotListed => Answer::EndNotListed,
            Self::NoneOfThatShape => Answer::NoneOfThatShape,
        }
    }
}

/// The size of the answer for one pair.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measure {
    /// The words in each ladder, both ends included.
    pub length: usize,
    /// The number of ladders, if it was asked for.
    pub count: Option<BigUint>,
}

impl Measure {
    pub(super) fn uncounted(length: impl Into<usize>) -> Self {
        Self { length: length.into(), count: None }
    }
}

/// How a pair of words stands to the graph.
pub(super) enum Ends {
    /// They are one word, or neighbours with nothing listed between them: this many words.
    Direct(usize),
    Anchored(Anchor, Anchor),
    EndNotListed,
}

#[inline]
pub(super) fn ends(
    graph: RuledGraph,
    begin: &str,
    end: &str,
    meter: &dyn Meter,
) -> Result<Ends, Halt> {
    if begin == end {
        return Ok(Ends::Direct(1));
    }
    let Some(to) = graph.anchor_end(end, meter)? else {
        return Ok(Ends::EndNotListed);
    };
    let from = graph.anchor(begin, Direction::Forward, meter)?;
    if has_nothing_between(graph, [begin, end], [&from, &to]) {
        return Ok(Ends::Direct(2));
    }
    Ok(Ends::Anchored(from, to))
}

/// True for neighbours that are both outside the graph, which no search of it would join directly.
#[inline]
pub(super) fn has_nothing_between(
    graph: RuledGraph,
    [begin, end]: [&str; 2],
    anchors: [&Anchor; 2],
) -> bool {
    anchors.iter().all(|anchor| anchor.gap() == 1)
        && graph.is_move(begin, end)
        && graph.climbs_between(begin, end)
}

/// The words in a shortest ladder.
#[inline]
pub(crate) fn length(
    searcher: &Searcher,
    begin: &str,
    end: &str,
    meter: &dyn Meter,
) -> Result<Answer<usize>, Halt> {
    Ok(match ends(searcher.graph(), begin, end, meter)? {
        Ends::Direct(length) => Answer::Found(length),
        Ends::EndNotListed => Answer::EndNotListed,
        Ends::Anchored(from, to) => match searcher.steps_between(&from, &to, meter)? {
            Some(steps) => Answer::Found(from.gap() + steps + to.gap() + 1),
            None => Answer::NotConnected,
        },
    })
}

#[inline]
pub(super) fn measure(
    searcher: &Searcher,
    begin: &str,
    end: &str,
    with_count: bool,
    meter: &dyn Meter,
) -> Result<Answer<Measure>, Halt> {
    if !with_count {
        return Ok(length(searcher, begin, end, meter)?.map(Measure::uncounted));
    }
    let ladders = ladders(searcher, begin, end, meter)?;
    let count = match &ladders {
        Answer::Found(dag) => Some(dag.metered_count(meter)?),
        _ => None,
    };
    Ok(ladders.map(|dag| Measure { length: dag.length(), count }))
}

pub(crate) fn ladders(
    searcher: &Searcher,
    begin: &str,
    end: &str,
    meter: &dyn Meter,
) -> Result<Answer<Ladders>, Halt> {
    let graph = searcher.graph();
    let (from, to) = match ends(graph, begin, end, meter)? {
        Ends::Anchored(from, to) => (from, to),
        Ends::EndNotListed => return Ok(Answer::EndNotListed),
        Ends::Direct(length) => {
            let mut ladders = Ladders::with_capacity(length, length, end.len());
            [begin, end][..length].iter().for_each(|word| ladders.push_end(graph, word));
            return Ok(Answer::Found(ladders));
        }
    };
    let mut scratch = searcher.scratch(meter)?;
    let Some(layers) = searcher.layers(&from, &to, &mut scratch, meter)? else {
        return Ok(Answer::NotConnected);
    };
    let outside = from.gap() + to.gap();
    let (depth, nodes) = (layers.ranges.len() + outside, layers.words.len() + outside);
    meter.peak(nodes * (24 + end.len()))?;
    let (mut ladders, words) = (Ladders::with_capacity(depth, nodes, end.len()), graph.words());
    if from.gap() == 1 {
        ladders.push_end(graph, begin);
    }
    let mut previous: &[WordId] = &[];
    for range in layers.ranges {
        let (layer, memory) = (&layers.words[range], ladders.memory());
        // Every word here has a parent, so a lone word is the parent of all that follow it.
        if previous.len() <= 1 {
            meter.spend(16 * layer.len())?;
            ladders.dag.push_full_layer(layer.len());
        } else {
            ladders.dag.push_layer(
                graph,
                Direction::Forward,
                [previous, layer],
                &mut scratch.slots,
                meter,
            )?;
        }
        layer.iter().for_each(|&id| ladders.push_word(words.word(id), words.score(id)));
        meter.hold(ladders.memory() - memory)?;
        previous = layer;
    }
    if to.gap() == 1 {
        ladders.push_end(graph, end);
    }
    Ok(Answer::Found(ladders))
}

impl Ladders {
    /// Adds a layer of one word, which follows every word of the layer before, if any.
    fn push_end(&mut self, graph: RuledGraph, word: &str) {
        self.dag.push_full_layer(1);
        self.push_word(word, graph.score_of(word));
    }
}
