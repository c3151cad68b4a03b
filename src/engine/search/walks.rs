//! The words that can stand at each place of a walk of a given length.
//!
//! A walk, unlike a ladder, may come back to a word. So a word's places depend on no other choice,
//! and one sweep from the far end finds them.

use super::layers::{Layers, Tracer};
use super::scratch::Scratch;
use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// `count` layers, for walks from one of `firsts` to one of `lasts` whose every word
/// `fits` its layer. Every word on such a walk is there, with some others. Gives none if it
/// finds that there is no walk, or that there are too few words for one that repeats none.
pub(crate) fn walk_layers(
    graph: RuledGraph,
    [firsts, lasts]: [&[WordId]; 2],
    count: usize,
    fits: impl Fn(usize, WordId) -> bool,
    scratch: &mut Scratch,
    meter: &dyn Meter,
) -> Result<Option<Layers>, Halt> {
    let Scratch { forward, scans, slots, .. } = scratch;
    forward.start(firsts);
    while forward.depth() + 1 < count && !forward.front().is_empty() {
        forward.grow(graph, Direction::Forward, scans, meter, |_| false)?;
    }
    if forward.reached().len() < count {
        return Ok(None);
    }
    meter.hold(16 * count)?;
    let mut tracer = Tracer::new(graph, count - 1, scans, slots);
    for layer in (0..count).rev() {
        let is_near_enough = |id| forward.depth_of(id).is_some_and(|depth| depth <= layer);
        match layer + 1 == count {
            true => tracer.found.extend(lasts.iter().filter(|&&id| is_near_enough(id))),
            false => tracer.gather(layer, Direction::Backward, meter, is_near_enough)?,
        }
        meter.spend(48 * tracer.found.len())?;
        tracer.found.retain(|&id| fits(layer, id));
        if tracer.found.is_empty() {
            return Ok(None);
        }
        tracer.close_layer(layer, meter)?;
    }
    Ok(Some(tracer.layers))
}
