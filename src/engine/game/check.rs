//! Judges a player's moves.

use crate::engine::graph::RuledGraph;
use crate::engine::index::Searcher;
use crate::engine::ladders;
use crate::engine::meter::{Halt, Meter};

/// The verdict on a ladder, whole or partly played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// One for each illegal move, in order.
    pub faults: Vec<Fault>,
    /// True if there are no faults and the last word is the goal.
    pub complete: bool,
    /// The words in a shortest ladder from the first word to the goal, if there is one.
    pub shortest_length: Option<usize>,
}

/// One illegal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The position of the word moved to, counted from 0.
    pub index: usize,
    /// What is wrong with the move.
    pub reason: FaultReason,
}

/// Why a move is illegal. The first that applies is the one reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultReason {
    /// The word is not one move from the word before.
    NotOneLetterApart,
    /// The word is not in the dictionary.
    NotListed,
    /// The word is in the dictionary, but the rules exclude it.
    Excluded,
    /// The move does not raise the score, as the rules ask.
    NotUphill,
}

/// `moves` are folded, and need not be words.
pub(crate) fn check<E: From<Halt>>(
    searcher: &Searcher,
    begin: &str,
    moves: impl Iterator<Item = Result<String, E>>,
    end: Option<&str>,
    meter: &dyn Meter,
) -> Result<Verdict, E> {
    let (mut faults, mut last) = (Vec::new(), begin.to_owned());
    for (next, index) in moves.zip(1..) {
        let next = next?;
        if let Some(reason) = fault(searcher.graph(), &last, &next, [Some(begin), end]) {
            meter.hold(64)?;
            faults.push(Fault { index, reason });
        }
        last = next;
    }
    let shortest = end.map(|end| ladders::length(searcher, begin, end, meter)).transpose()?;
    Ok(Verdict {
        complete: faults.is_empty() && end == Some(&last),
        shortest_length: shortest.and_then(|answer| answer.found()),
        faults,
    })
}

/// `ends` may be moved to, listed or not.
fn fault(graph: RuledGraph, from: &str, to: &str, ends: [Option<&str>; 2]) -> Option<FaultReason> {
    if !graph.is_move(from, to) {
        Some(FaultReason::NotOneLetterApart)
    } else if !ends.contains(&Some(to)) && graph.find(to).is_none() {
        Some(graph.listed(to).map_or(FaultReason::NotListed, |_| FaultReason::Excluded))
    } else if !graph.lacks_score(from) && !graph.climbs_between(from, to) {
        // A word without a score was a fault already, which the next move does not share.
        Some(FaultReason::NotUphill)
    } else {
        None
    }
}
