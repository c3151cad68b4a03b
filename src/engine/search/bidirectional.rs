//! Layered, bidirectional breadth-first search.
//!
//! Two frontiers grow a whole layer at a time, the one with the smaller front first. They
//! share no word until they meet, so the first meeting gives the distance, and the words
//! they then share are one full layer of the shortest ladders. The other layers are
//! traced outward from it, which leaves out every dead end.

use super::layers::{Layers, Tracer};
use super::scratch::Scratch;
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};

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
        let (near, far, direction) = if forward.front().len() <= backward.front().len() {
            (&mut *forward, &*backward, Direction::Forward)
        } else {
            (&mut *backward, &*forward, Direction::Backward)
        };
        if near.front().is_empty() {
            return Ok(None);
        }
        near.sort_large_front();
        let shared = far.has_reached();
        let goal = move |id| STOP_EARLY && shared(id);
        met = near.grow(graph, direction, &mut scratch.scans, meter, goal)?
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
    let (forward, backward) = (&scratch.forward, &scratch.backward);
    let middle = forward.depth();
    let shared = backward.has_reached();
    let mut tracer = Tracer::new(graph, steps, &mut scratch.scans, &mut scratch.slots);
    tracer.found.extend(forward.front().iter().filter(|&&id| shared(id)));
    tracer.close_layer(middle, meter)?;
    for layer in (0..middle).rev() {
        tracer.trace_within(layer, Direction::Backward, forward, layer, meter)?;
    }
    for layer in middle + 1..=steps {
        tracer.trace_within(layer, Direction::Forward, backward, steps - layer, meter)?;
    }
    Ok(Some(tracer.layers))
}
