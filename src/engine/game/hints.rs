//! The moves that are open to a player.

use crate::engine::graph::Direction;
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::WordsByDistance;

/// The legal moves from `word`: nearest to `end` first, then by code point.
pub(crate) fn hints(
    searcher: &Searcher,
    word: &str,
    end: Option<&str>,
    meter: &dyn Meter,
) -> Result<WordsByDistance, Halt> {
    let (graph, mut hints) = (searcher.graph(), WordsByDistance::default());
    let moves = graph.neighbours(word, Direction::Forward, meter)?;
    meter.hold(moves.len() * (128 + 2 * word.len()))?;
    let mut steps = vec![None; moves.len()];
    if let Some(end) = end {
        let anchor = graph.anchor(end, Direction::Backward, meter)?;
        steps = searcher.steps_to(&moves, &anchor, meter)?;
        if anchor.gap() == 1 && graph.is_move(word, end) && graph.climbs_between(word, end) {
            hints.push(end, Some(0), graph.score_of(end));
        }
    }
    let mut ranked: Vec<_> = moves.into_iter().zip(steps).collect();
    ranked.sort_by_key(|&(_, steps)| steps.unwrap_or(usize::MAX));
    for (id, steps) in ranked {
        hints.push(graph.words().word(id), steps, graph.words().score(id));
    }
    Ok(hints)
}
