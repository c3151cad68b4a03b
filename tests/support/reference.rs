//! Two plain solvers that share no code with the engine: oracles for the tests and
//! baselines for the benchmarks. A word is a slice of letters of any type.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

pub trait Letter: Copy + Ord + Hash {}
impl<L: Copy + Ord + Hash> Letter for L {}

pub trait Solver<'a, L: Letter + 'a> {
    /// Calls `visit` with each listed word that is one letter from `word`.
    fn neighbours(&self, word: &[L], visit: impl FnMut(&'a [L]));

    /// One-way BFS.
    fn length(&self, begin: &'a [L], end: &[L]) -> usize {
        let mut seen = HashSet::from_iter([begin]);
        let mut queue = VecDeque::from([(begin, 1)]);
        while let Some((word, length)) = queue.pop_front() {
            if word == end {
                return length;
            }
            self.neighbours(word, |next| {
                if seen.insert(next) {
                    queue.push_back((next, length + 1));
                }
            });
        }
        0
    }

    /// The steps from `begin` to each word that it reaches, and the words just before.
    fn explore(
        &self,
        begin: &'a [L],
        may_step: impl Fn(&[L], &[L]) -> bool,
    ) -> HashMap<&'a [L], Reached<'a, L>> {
        let mut reached = HashMap::from_iter([(begin, Reached { steps: 0, parents: vec![] })]);
        let mut queue = VecDeque::from([(begin, 1)]);
        while let Some((word, steps)) = queue.pop_front() {
            self.neighbours(word, |next| {
                if may_step(word, next) {
                    let entry = reached.entry(next).or_insert_with(|| {
                        queue.push_back((next, steps + 1));
                        Reached { steps, parents: vec![] }
                    });
                    if entry.steps == steps {
                        entry.parents.push(word);
                    }
                }
            });
        }
        reached
    }

    /// Every shortest ladder, in no order.
    fn ladders(
        &self,
        begin: &'a [L],
        end: &'a [L],
        may_step: impl Fn(&[L], &[L]) -> bool,
    ) -> Vec<Vec<&'a [L]>> {
        let reached = self.explore(begin, may_step);
        let Some(goal) = reached.get(end) else {
            return vec![];
        };
        let mut ladders = vec![vec![end]];
        for _ in 0..goal.steps {
            let extend = |tail: &Vec<&'a [L]>| -> Vec<Vec<&'a [L]>> {
                reached[tail[0]]
                    .parents
                    .iter()
                    .map(|&parent| [&[parent], &tail[..]].concat())
                    .collect()
            };
            ladders = ladders.iter().flat_map(extend).collect();
        }
        ladders
    }
}

pub struct Reached<'a, L> {
    pub steps: usize,
    pub parents: Vec<&'a [L]>,
}

/// Tries every letter at every position.
pub struct EveryLetter<'a, L> {
    words: HashSet<&'a [L]>,
    alphabet: Vec<L>,
}

impl<'a, L: Letter> EveryLetter<'a, L> {
    pub fn new(words: impl IntoIterator<Item = &'a [L]>, alphabet: Vec<L>) -> Self {
        Self { words: words.into_iter().collect(), alphabet }
    }
}

impl<'a, L: Letter> Solver<'a, L> for EveryLetter<'a, L> {
    fn neighbours(&self, word: &[L], mut visit: impl FnMut(&'a [L])) {
        let mut tried = word.to_vec();
        for (position, &original) in word.iter().enumerate() {
            for &letter in self.alphabet.iter().filter(|&&letter| letter != original) {
                tried[position] = letter;
                self.words.get(&tried[..]).copied().map(&mut visit);
            }
            tried[position] = original;
        }
    }
}

/// Looks up `*it`, `h*t` and `hi*`, each kept as the letters before and after its star.
pub struct Patterns<'a, L>(HashMap<[&'a [L]; 2], Vec<&'a [L]>>);

fn patterns<L>(word: &[L]) -> impl Iterator<Item = [&[L]; 2]> {
    (0..word.len()).map(|star| [&word[..star], &word[star + 1..]])
}

impl<'a, L: Letter> Patterns<'a, L> {
    /// `words` are distinct.
    pub fn new(words: impl IntoIterator<Item = &'a [L]>) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::default();
        for word in words {
            patterns(word).for_each(|pattern| index.entry(pattern).or_default().push(word));
        }
        Self(index)
    }
}

impl<'a, L: Letter> Solver<'a, L> for Patterns<'a, L> {
    fn neighbours(&self, word: &[L], mut visit: impl FnMut(&'a [L])) {
        let index: &HashMap<[&[L]; 2], Vec<&'a [L]>> = &self.0;
        let matches = patterns(word).filter_map(|pattern| index.get(&pattern)).flatten();
        matches.filter(|&&other| other != word).for_each(|other| visit(other));
    }
}

/// As [`Patterns`], and if it is asked to, also tries adding and dropping each letter.
pub struct AddOrDrop<'a, L> {
    same_length: Patterns<'a, L>,
    /// Empty unless it is asked to.
    words: HashSet<&'a [L]>,
    longer: HashMap<Vec<L>, HashSet<&'a [L]>>,
}

fn drops<L: Letter>(word: &[L]) -> HashSet<Vec<L>> {
    patterns(word).map(|halves| halves.concat()).collect()
}

impl<'a, L: Letter> AddOrDrop<'a, L> {
    pub fn new(all: impl IntoIterator<Item = &'a [L]> + Clone, is_on: bool) -> Self {
        let words: HashSet<_> = all.clone().into_iter().filter(|_| is_on).collect();
        let mut longer: HashMap<_, HashSet<_>> = HashMap::default();
        for &word in &words {
            drops(word)
                .into_iter()
                .for_each(|shorter| _ = longer.entry(shorter).or_default().insert(word));
        }
        Self { same_length: Patterns::new(all), words, longer }
    }
}

impl<'a, L: Letter> Solver<'a, L> for AddOrDrop<'a, L> {
    fn neighbours(&self, word: &[L], mut visit: impl FnMut(&'a [L])) {
        self.same_length.neighbours(word, &mut visit);
        if !self.words.is_empty() {
            let shorter =
                drops(word).into_iter().filter_map(|drop| self.words.get(&drop[..]).copied());
            shorter.chain(self.longer.get(word).into_iter().flatten().copied()).for_each(visit);
        }
    }
}

/// The moves of another solver, and if it is asked to, any other order of a word's letters.
pub struct Anagrams<'a, L, S>(S, HashMap<Vec<L>, Vec<&'a [L]>>);

fn sorted<L: Letter>(word: &[L]) -> Vec<L> {
    let mut letters = word.to_vec();
    letters.sort_unstable();
    letters
}

impl<'a, L: Letter, S> Anagrams<'a, L, S> {
    pub fn new(others: S, words: impl IntoIterator<Item = &'a [L]>, is_on: bool) -> Self {
        let mut by_letters: HashMap<_, Vec<_>> = HashMap::default();
        for word in words.into_iter().filter(|_| is_on) {
            by_letters.entry(sorted(word)).or_default().push(word);
        }
        Self(others, by_letters)
    }
}

impl<'a, L: Letter, S: Solver<'a, L>> Solver<'a, L> for Anagrams<'a, L, S> {
    fn neighbours(&self, word: &[L], mut visit: impl FnMut(&'a [L])) {
        self.0.neighbours(word, &mut visit);
        let anagrams = self.1.get(&sorted(word)).into_iter().flatten();
        anagrams.filter(|&&other| other != word).for_each(|other| visit(other));
    }
}

/// The contract's order: word by word from the end, and words by code point.
pub fn sort_ladders(ladders: &mut [Vec<String>]) {
    ladders.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
}
