//! A dictionary's graphs at a glance.

use std::collections::BTreeMap;

use super::graph::RuledGraph;
use super::index::Searcher;
use super::ladders;
use super::meter::{Halt, Meter};
use super::search::Diameter;
use super::words::WordId;

/// The graph whose nodes are the words and whose links are the moves. Every figure is exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The words that the rules leave.
    pub word_count: usize,
    /// Pairs of words that are one move apart.
    pub link_count: u64,
    /// For each size, how many components have it. A word with no move is one of size 1.
    pub component_sizes: BTreeMap<usize, usize>,
    /// For each number of moves, how many words have it.
    pub degrees: BTreeMap<usize, usize>,
    /// The first words with no move, by code point.
    pub isolated_words: Vec<String>,
    /// The first words with the most moves, by code point.
    pub busiest_words: Vec<String>,
    /// The longest of all shortest ladders, if any word has a move: the
    /// [`best`](crate::Ladders::best) for the first such begin word, and then end word.
    pub hardest: Option<Vec<String>>,
}

impl Survey {
    /// No two of the graphs may share a word.
    pub(super) fn of<'a>(
        searchers: impl Iterator<Item = &'a Searcher<'static>>,
        max_examples: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let mut survey = Self::default();
        for searcher in searchers {
            survey.add_words(searcher.graph(), max_examples, meter)?;
            survey.add_components(searcher, meter)?;
        }
        survey.word_count = survey.degrees.values().sum();
        let link_ends = survey.degrees.iter().map(|(&moves, &words)| moves as u64 * words as u64);
        survey.link_count = link_ends.sum::<u64>() / 2;
        for examples in [&mut survey.isolated_words, &mut survey.busiest_words] {
            examples.sort();
            examples.truncate(max_examples);
        }
        Ok(survey)
    }

    fn add_words(&mut self, graph: RuledGraph, most: usize, meter: &dyn Meter) -> Result<(), Halt> {
        let degrees = degrees(graph, meter)?;
        let most_before = self.degrees.keys().last().copied();
        let mut tally = vec![0; degrees.iter().map(|entry| entry.1 + 1).max().unwrap_or(0)];
        degrees.iter().for_each(|&(_, moves)| tally[moves] += 1);
        for (moves, words) in tally.into_iter().enumerate().filter(|entry| entry.1 > 0) {
            *self.degrees.entry(moves).or_default() += words;
        }
        let most_moves = self.degrees.keys().last().copied();
        if most_moves > most_before {
            self.busiest_words.clear();
        }
        for (examples, wanted) in
            [(&mut self.isolated_words, Some(0)), (&mut self.busiest_words, most_moves)]
        {
            for &(id, _) in degrees.iter().filter(|entry| Some(entry.1) == wanted).take(most) {
                let word = graph.words().word(id);
                meter.hold(96 + 2 * word.len())?;
                examples.push(word.into());
            }
        }
        Ok(())
    }

    fn add_components(&mut self, searcher: &Searcher, meter: &dyn Meter) -> Result<(), Halt> {
        let components = searcher.components(meter)?;
        for members in components.members.iter() {
            *self.component_sizes.entry(members.len()).or_default() += 1;
        }
        let to_match = self.hardest.as_ref().map_or(1, |words| words.len() - 1);
        let Some(Diameter { steps, ends }) = searcher.diameter(components, to_match, meter)? else {
            return Ok(());
        };
        let [begin, end] = ends.map(|id| searcher.graph().words().word(id));
        if steps > to_match || self.hardest.as_ref().is_none_or(|words| begin < &*words[0]) {
            let ladders = ladders::ladders(searcher, begin, end, meter)?.found();
            self.hardest = Some(ladders.expect("they are connected").metered_best(meter)?.words);
        }
        Ok(())
    }
}

/// Each word in play, in order, with its number of moves. A large group is counted once, so this
/// takes time linear in the graph as it is stored.
fn degrees(graph: RuledGraph, meter: &dyn Meter) -> Result<Vec<(WordId, usize)>, Halt> {
    let (adjacency, count) = (graph.adjacency(), graph.words().len());
    meter.spend(2 * count * adjacency.steps_per_word)?;
    meter.peak(32 * count + 8 * adjacency.members.len())?;
    let in_play = |ids: &[WordId]| match graph.is_restricted() {
        true => ids.iter().filter(|&&id| graph.in_play(id)).count(),
        false => ids.len(),
    };
    let sizes: Vec<usize> = adjacency.members.iter().map(in_play).collect();
    let degree = |id| {
        let in_groups = adjacency.groups.get(id).iter().map(|&group| sizes[group as usize] - 1);
        (id, in_play(adjacency.links.get(id)) + in_groups.sum::<usize>())
    };
    Ok((0..count as WordId).filter(|&id| graph.in_play(id)).map(degree).collect())
}
