//! Words, their graph as a graph library would hold it, and random connected pairs.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::support::lists::Random;
use crate::support::reference::{AddOrDrop, Solver};

pub const ENGLISH: &str = include_str!("../../data/en.txt");
pub const PAIRS: usize = 10_000;

pub struct Workload {
    /// Sorted; a word's id is its index.
    pub words: Vec<String>,
    pub adjacency: Vec<Vec<u32>>,
    pub pairs: Vec<(u32, u32)>,
}

impl Workload {
    pub fn new(file: Option<&Path>) -> Self {
        let text = file.map_or(ENGLISH.into(), |file| std::fs::read_to_string(file).unwrap());
        Self::of_length(&text, 5, PAIRS)
    }

    pub fn of_length(text: &str, letters: usize, pairs: usize) -> Self {
        let fits =
            |word: &&str| word.len() == letters && word.bytes().all(|b| b.is_ascii_lowercase());
        let words: BTreeSet<&str> = text.lines().filter(fits).collect();
        Self::over(words.into_iter().map(Into::into).collect()).with_pairs(pairs)
    }

    /// With steps that add or drop a letter.
    pub fn of_every_length(text: &str, pairs: usize) -> Self {
        let words: BTreeSet<&str> = text.split_whitespace().collect();
        Self::linked(words.into_iter().map(Into::into).collect(), true).with_pairs(pairs)
    }

    fn with_pairs(self, pairs: usize) -> Self {
        let mut workload = self;
        assert!(
            workload.adjacency.iter().any(|links| !links.is_empty()),
            "no two words are neighbours"
        );

        let ids: Vec<u32> = (0..workload.words.len() as u32).collect();
        let components =
            pathfinding::prelude::connected_components(&ids, |&id| workload.neighbours(id));
        let component = pathfinding::undirected::connected_components::component_index(&components);
        let mut random = Random::new(1);
        let mut any = || random.below(ids.len()) as u32;
        let drawn = std::iter::repeat_with(|| (any(), any()));
        workload.pairs =
            drawn.filter(|(a, b)| a != b && component[a] == component[b]).take(pairs).collect();
        workload
    }

    /// Distinct words of one length, with no pairs.
    pub fn over(words: Vec<String>) -> Self {
        Self::linked(words, false)
    }

    fn linked(words: Vec<String>, add_or_drop: bool) -> Self {
        let ids: HashMap<&[u8], u32> = words.iter().map(String::as_bytes).zip(0..).collect();
        let patterns = AddOrDrop::new(words.iter().map(String::as_bytes), add_or_drop);
        let links = |word: &String| {
            let mut links = Vec::new();
            patterns.neighbours(word.as_bytes(), |other| links.push(ids[other]));
            links
        };
        Self { adjacency: words.iter().map(links).collect(), pairs: Vec::new(), words }
    }

    pub fn word(&self, id: u32) -> &str {
        &self.words[id as usize]
    }

    pub fn neighbours(&self, id: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.adjacency[id as usize].iter().copied()
    }

    pub fn spelled_pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|&(begin, end)| (self.word(begin), self.word(end)))
    }
}
