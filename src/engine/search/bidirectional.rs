//! Layered, bidirectional breadth-first search.
//!
//! Two frontiers grow a whole layer at a time, the one with the smaller front first. They
//! share no word until they meet, so the first meeting gives the distance, and the words
//! they then share are one full layer of the shortest ladders. The other layers are
//! traced outward from it, which leaves out every dead end.

use super::frontier::Frontier;
use super::layers::{Layers, Tracer};
use super::scratch::Scratch;
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// The frontier to grow next, the other one, and the direction in which the first grows.
#[inline]
fn next_side<'a>(
    forward: &'a mut Frontier,
    backward: &'a mut Frontier,
) -> (&'a mut Frontier, &'a Frontier, Direction) {
    match forward.front().len() <= backward.front().len() {
        true => (forward, backward, Direction::Forward),
        false => (backward, forward, Direction::Backward),
    }
}

/// Grows the frontiers until they meet, and returns the steps between their seeds.
/// With `STOP_EARLY` the last layer is left unfinished.
pub(crate) fn meet<const STOP_EARLY: bool>(
    graph: RuledGraph,
    begin: &Anchor,
    end: &Anchor,
    scratch: &mut Scratch,
    meter: &dyn Meter,
) -> Result<Option<usize>, Halt> {
    let (forward, backward) = (&mut scratch.forward, &mut scratch.backward);
    forward.start(begin.seeds());
    backward.start(end.seeds());
    let mut met = forward.front().iter().copied().any(backward.has_reached());
    while !met {
        let (near, far, direction) = next_side(forward, backward);
        if near.front().is_empty() {
            return Ok(None);
        }
        near.sort_large_front();
        let shared = far.has_reached();
        let goal = move |id| STOP_EARLY && shared(id);
        met = near.grow(graph, direction, meter, goal)?
            || !STOP_EARLY && near.front().iter().copied().any(shared);
    }
    Ok(Some(forward.depth() + backward.depth()))
}

pub(crate) fn layers(
    graph: RuledGraph,
    begin: &Anchor,
    end: &Anchor,
    scratch: &mut Scratch,
    meter: &dyn Meter,
) -> Result<Option<Layers>, Halt> {
    let Some(steps) = meet::<false>(graph, begin, end, scratch, meter)? else {
        return Ok(None);
    };
    let Scratch { forward, backward, scans, slots } = scratch;
    let (mut tracer, shared) = (Tracer::new(graph, steps, scans, slots), backward.has_reached());
    tracer.found.extend(forward.front().iter().filter(|&&id| shared(id)));
    trace_outward(tracer, forward.depth(), [forward, backward], meter).map(Some)
}

/// The same for two words that are known to be `steps` apart, which is 1 or more.
///
/// The search goes on only from words that it `may_pass`, which must hold for all those on a
/// ladder. Its last layer, the largest, is only read for the words that the other side has.
pub(crate) fn known_layers(
    graph: RuledGraph,
    [begin, end]: [WordId; 2],
    steps: usize,
    may_pass: impl Fn(WordId) -> bool,
    scratch: &mut Scratch,
    meter: &dyn Meter,
) -> Result<Layers, Halt> {
    let Scratch { forward, backward, scans, slots } = scratch;
    forward.start(&[begin]);
    backward.start(&[end]);
    for _ in 1..steps {
        let (near, _, direction) = next_side(forward, backward);
        near.sort_large_front();
        near.grow(graph, direction, meter, |_| false)?;
        near.narrow_front(&may_pass);
    }
    let mut tracer = Tracer::new(graph, steps, scans, slots);
    let (near, far, direction) = next_side(forward, backward);
    tracer.gather(near.front(), direction, meter, far.has_reached())?;
    let middle = forward.depth() + usize::from(direction == Direction::Forward);
    trace_outward(tracer, middle, [forward, backward], meter)
}

/// `tracer` has found the words of layer `middle`.
fn trace_outward(
    mut tracer: Tracer,
    middle: usize,
    [forward, backward]: [&Frontier; 2],
    meter: &dyn Meter,
) -> Result<Layers, Halt> {
    let steps = tracer.layers.ranges.len() - 1;
    tracer.close_layer(middle, meter)?;
    for layer in (0..middle).rev() {
        tracer.trace_within(layer, Direction::Backward, forward, layer, meter)?;
    }
    for layer in middle + 1..=steps {
        tracer.trace_within(layer, Direction::Forward, backward, steps - layer, meter)?;
    }
    Ok(tracer.layers)
}
