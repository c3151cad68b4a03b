//! The ladders of a given length whose words fit given patterns, with no word twice.
//!
//! It first builds the DAG of all such walks. Coming back to a word takes at least two steps, and
//! can never climb, so with fewer to spare, or in a directed graph, the walks are the ladders.
//! Otherwise the walks are unfolded.

use super::dag::ParentDag;
use super::set::Ladders;
use super::shortest::{self, Answer};
use crate::engine::graph::Direction;
use crate::engine::index::Searcher;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::walk_layers;
use crate::engine::words::{self, StringList, WordId};

/// `length` gives the words in each ladder from those in a shortest one. `rungs` is empty, or has a
/// pattern for each word between the ends.
pub(crate) fn shaped(
    searcher: &Searcher,
    [begin, end]: [&str; 2],
    length: impl FnOnce(usize) -> usize,
    rungs: &StringList,
    meter: &dyn Meter,
) -> Result<Answer<Ladders>, Halt> {
    let least = match shortest::length(searcher, begin, end, meter)? {
        Answer::Found(least) => least,
        Answer::EndNotListed => return Ok(Answer::EndNotListed),
        _ => return Ok(Answer::NotConnected),
    };
    let (length, graph) = (length(least), searcher.graph());
    if length == least && rungs.is_empty() {
        return shortest::ladders(searcher, begin, end, meter);
    } else if length < least || begin == end || length - 2 > graph.words().len() {
        return Ok(Answer::NoneOfThatShape);
    }
    let mut found = walks(searcher, [begin, end], length, rungs, meter)?;
    if let Some(mut ladders) = found.take_if(|_| length >= least + 2 && !graph.is_directed()) {
        ladders.unfold(graph, meter)?;
        found =
            ladders.dag.trimmed(&mut ladders.word_of, meter)?.map(|dag| Ladders { dag, ..ladders });
    }
    Ok(found.map_or(Answer::NoneOfThatShape, Answer::Found))
}

/// The walks of `length` words, which is at least 3, that have their ends only at their ends.
fn walks(
    searcher: &Searcher,
    [begin, end]: [&str; 2],
    length: usize,
    rungs: &StringList,
    meter: &dyn Meter,
) -> Result<Option<Ladders>, Halt> {
    let (graph, mut scratch) = (searcher.graph(), searcher.scratch(meter)?);
    let (words, ends) = (graph.words(), [begin, end].map(|word| graph.find(word)));
    let firsts = graph.neighbours(begin, Direction::Forward, meter)?;
    let lasts = graph.neighbours(end, Direction::Backward, meter)?;
    let fits = |layer, id| {
        !ends.contains(&Some(id))
            && (rungs.is_empty() || words::fits(rungs.get(layer), words.word(id)))
    };
    let Some(layers) =
        walk_layers(graph, [&firsts, &lasts], length - 2, fits, &mut scratch, meter)?
    else {
        return Ok(None);
    };

    // The ends need not be listed, so they have no ids, and their entries are filled in later.
    let (mut dag, mut ids) = (ParentDag::with_capacity(length, 0), vec![0]);
    dag.push_full_layer(1);
    let mut previous: &[WordId] = &[];
    for range in layers.ranges {
        let (layer, memory) = (&layers.words[range], dag.memory());
        match previous {
            [] => dag.push_full_layer(layer.len()),
            _ => dag.push_layer(
                graph,
                Direction::Forward,
                [previous, layer],
                &mut scratch.slots,
                meter,
            )?,
        }
        meter.hold(dag.memory() - memory)?;
        ids.extend(layer);
        previous = layer;
    }
    dag.push_full_layer(1);
    ids.push(0);
    drop(layers.words);
    let Some(dag) = dag.trimmed(&mut ids, meter)? else {
        return Ok(None);
    };

    // Each word is stored once, however many nodes have it. A slot counts if it points back.
    meter.spend(16 * ids.len())?;
    let (mut ladders, mut distinct) = (Ladders::with_capacity(0, 0, 0), Vec::<WordId>::new());
    let [first, between @ .., last] = &mut ids[..] else { unreachable!("it has both ends") };
    for id in between {
        let slot = &mut scratch.slots[*id as usize];
        if distinct.get(*slot as usize) != Some(id) {
            *slot = distinct.len() as u32;
            distinct.push(*id);
            ladders.push_word(words.word(*id), words.score(*id));
        }
        *id = *slot;
    }
    [*first, *last] = [0, 1].map(|more| distinct.len() as u32 + more);
    [begin, end].iter().for_each(|word| ladders.push_word(word, graph.score_of(word)));
    meter.hold(ladders.memory())?;
    Ok(Some(Ladders { dag, word_of: ids, ..ladders }))
}
