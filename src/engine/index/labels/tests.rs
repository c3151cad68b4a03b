use std::cell::Cell;

use super::*;
use crate::engine::graph::{Anchor, Direction, Filter};
use crate::engine::meter::{Unmetered, unmetered};
use crate::engine::mix::mix;
use crate::engine::search::Bfs;
use crate::{Dictionary, Rules};

fn with_graph<T>(words: &[String], then: impl FnOnce(RuledGraph, &ScratchPool) -> T) -> T {
    let (dictionary, key) = (Dictionary::new(words), Rules::new().add_or_drop(true).graph(1));
    let index = dictionary.index(key, &Unmetered, &Unmetered).unwrap();
    then(RuledGraph::new(&index.graph, &Filter::default()), &index.scratch)
}

fn letter(number: u64) -> char {
    char::from_u32(0x4e00 + number as u32).unwrap()
}

/// `count` draws of a word, which has as many letters to choose from at each place as `sizes` says.
fn random(count: u64, sizes: &[u64]) -> Vec<String> {
    let word = |n| sizes.iter().zip(0..).map(|(size, at)| letter(mix(n, at) % size)).collect();
    (0..count).map(word).collect()
}

/// The bytes of the labels, once they have been checked against searches.
fn checked_bytes(words: &[String]) -> usize {
    with_graph(words, |graph, pool| {
        let labels = unmetered(|meter| Labels::build(graph, pool, usize::MAX, meter)).unwrap();
        let ids = 0..graph.words().len() as WordId;
        for from in ids.clone().step_by(ids.len() / 40) {
            let scratch = pool.take(graph.adjacency(), &Unmetered).unwrap();
            let mut bfs = Bfs::new(graph, scratch, &Anchor::Inside(from), Direction::Forward);
            while bfs.advance(usize::MAX, &Unmetered).unwrap().is_some() {}
            ids.clone().for_each(|to| assert_eq!(labels.steps(from, to), bfs.steps_to(to)));
        }
        labels.memory()
    })
}

#[test]
fn labels_have_every_distance_that_a_search_finds() {
    // Only links; several large components; only groups; and groups among links.
    checked_bytes(&random(3000, &[4; 7]));
    checked_bytes(&[random(2000, &[3; 8]), random(2000, &[2; 13])].concat());
    checked_bytes(&random(2500, &[20, 20, 40]));
    checked_bytes(&[random(2000, &[4; 7]), random(600, &[2, 2, 1, 1, 1, 2, 200])].concat());
}

#[test]
fn a_group_is_one_hub_however_large_it_is() {
    let words: Vec<_> = (0..5000).map(|number| letter(number).to_string()).collect();
    assert!(checked_bytes(&words) <= 5000 * (WORD_BYTES + ROOTS + size_of::<Block>()));
}

#[test]
fn a_component_that_is_too_deep_for_a_byte_gets_none() {
    let chain = |steps: u64| (0..=steps).map(|at| [letter(at / 2), letter(at.div_ceil(2))]);
    for (steps, is_built) in [(255, true), (256, false), (600, false)] {
        let words: Vec<_> = chain(steps).map(String::from_iter).collect();
        let labels = with_graph(&words, |graph, pool| {
            unmetered(|meter| Labels::build(graph, pool, usize::MAX, meter))
        });
        let across = labels.and_then(|labels| labels.steps(0, steps as WordId));
        assert_eq!(across, is_built.then_some(steps as usize));
    }
}

#[test]
fn labels_that_would_not_fit_are_given_up_early() {
    struct Steps(Cell<usize>);

    impl Meter for Steps {
        fn spend(&self, steps: usize) -> Result<(), Halt> {
            self.0.set(self.0.get() + steps);
            Ok(())
        }
    }

    with_graph(&random(12_000, &[4; 8]), |graph, pool| {
        let attempt = |max_bytes| {
            let steps = Steps(Cell::new(0));
            (Labels::build(graph, pool, max_bytes, &steps).unwrap(), steps.0.get())
        };
        let (labels, all_steps) = attempt(usize::MAX);
        let bytes = labels.unwrap().memory();
        for (max_bytes, share) in [(bytes - 1, 2), (bytes / 8, 100)] {
            let (labels, steps) = attempt(max_bytes);
            assert!(labels.is_none() && steps < all_steps / share, "{steps} of {all_steps}");
        }
    });
}
