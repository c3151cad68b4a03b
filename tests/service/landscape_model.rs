//! Small random landscapes, and their answers worked out from the contract move by move.

use std::collections::{BTreeMap, BTreeSet};

use word_ladder::proto::climb_request::Choice;
use word_ladder::proto::peaks_response::Peak;
use word_ladder::proto::{ClimbRequest, PeaksRequest, Rules};

use crate::model::{Model, Scores};
use crate::support::calls::Ask;
use crate::support::lists::Random;

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";

pub fn peaks_request(ask: &Ask) -> PeaksRequest {
    let Ask { list: word_list, scores: word_scores, dictionary, rules, .. } = ask.clone();
    let (rules, with_basins) = (Some(rules), true);
    PeaksRequest { word_list, word_scores, dictionary, rules, with_basins, limit: None }
}

pub fn climb_request(ask: &Ask, choice: Choice, max_ladders: i32) -> ClimbRequest {
    let PeaksRequest { word_list, word_scores, dictionary, rules, .. } = peaks_request(ask);
    ClimbRequest {
        begin_word: ask.begin.clone(),
        end_word: ask.end.clone(),
        word_list,
        dictionary,
        rules,
        word_scores,
        choice: choice.into(),
        max_ladders,
        max_words: None,
    }
}

/// The same question, with scores that rise along its list.
pub fn sloping(ask: &Ask) -> Ask {
    Ask { scores: (0..ask.list.len()).map(|at| at as f64).collect(), ..ask.clone() }
}

/// Every word with one of the first `sizes[n]` letters at position `n`.
pub fn every_word(sizes: &[usize]) -> Vec<String> {
    sizes.iter().fold(vec![String::new()], |words, &size| {
        let letters = ALPHABET[..size].iter().map(|&letter| letter as char);
        letters.flat_map(|letter| words.iter().map(move |word| format!("{word}{letter}"))).collect()
    })
}

/// A table of scores and the rules to ask about it. Scores and gains are whole tenths, so the model
/// compares them exactly, while the service gets decimals that doubles cannot hold.
pub struct Landscape {
    pub ask: Ask,
    tenths: BTreeMap<String, i64>,
    min_gain: i64,
    pub in_play: Vec<String>,
    /// For each word with a score, its neighbours in play.
    near: BTreeMap<String, Vec<String>>,
}

pub type Ladder = (Vec<String>, f64);

impl Landscape {
    /// One with many ties, and so few walks that all can be written out.
    pub fn small(seed: usize) -> Self {
        let lengths =
            |sizes: &[usize]| (1..=sizes.len()).flat_map(|n| every_word(&sizes[..n])).collect();
        let is_anagram = |word: &String| {
            word.matches('a').count() == 2 && "bcd".chars().all(|letter| word.contains(letter))
        };
        // Groups of over 32 words are not expanded into links.
        let (words, levels) = match seed % 8 {
            0 => (every_word(&[2; 5]), 8),
            1 => (every_word(&[3; 3]), 6),
            2 => (every_word(&[4, 4]), 12),
            3 => (every_word(&[36]), 5),
            4 => (every_word(&[36, 2]), 3),
            5 => (lengths(&[2; 4]), 5),
            6 => (lengths(&[36, 1]), 3),
            _ => {
                let anagrams = every_word(&[4; 5]).into_iter().filter(is_anagram);
                (anagrams.chain(["aabca", "aabcb", "abcd", "bbbbb"].map(Into::into)).collect(), 3)
            }
        };
        Self::new(words, levels, seed)
    }

    /// Nearly all of `words`, each with one of `levels` scores.
    pub fn new(words: Vec<String>, levels: usize, seed: usize) -> Self {
        let mut random = Random::new(seed as u64);
        let (mut scores, mut tenths) = (Scores::new(), BTreeMap::new());
        let lowest = [-2, 0, 10, 1_000_000][random.below(4)];
        for word in words {
            let score = (random.below(25) > 0).then(|| lowest + random.below(levels) as i64);
            if random.below(25) > 0 {
                tenths.extend(score.map(|score| (word.clone(), score)));
                scores.insert(word, score.map(|score| score as f64 / 10.0));
            }
        }
        let min_gain = (random.below(2) * random.below(1 + levels / 2)) as i64;
        let avoided = random.below(2) * 12;
        let rules = Rules {
            avoid: scores.keys().filter(|_| random.below(100) < avoided).cloned().collect(),
            min_score: (random.below(5) == 0).then_some((lowest + 1) as f64 / 10.0),
            add_or_drop: random.below(2) == 0,
            rearrange: random.below(2) == 0,
            ..Rules::default()
        };
        let model = Model { scores: &scores, rules: &rules };
        let neighbours = |word: &String| {
            let all = model.neighbors(word, None).into_iter().map(|entry| entry.0);
            (word.clone(), all.filter(|other| tenths.contains_key(other)).collect())
        };
        let near = tenths.keys().map(neighbours).collect();
        let in_play = tenths.keys().filter(|word| model.in_play(word)).cloned().collect();
        let ask = Ask {
            list: scores.keys().cloned().collect(),
            scores: scores.values().map(|score| score.unwrap_or(f64::NAN)).collect(),
            rules: Rules {
                min_gain: min_gain as f64 / 10.0,
                uphill: random.below(2) == 0,
                ..rules
            },
            ..Ask::default()
        };
        Self { ask, tenths, min_gain, in_play, near }
    }

    pub fn scored_words(&self) -> Vec<&String> {
        self.tenths.keys().collect()
    }

    pub fn score(&self, word: &str) -> f64 {
        self.tenths[word] as f64 / 10.0
    }

    fn gain(&self, from: &str, to: &str) -> i64 {
        self.tenths[to] - self.tenths[from]
    }

    pub fn uphill<'a>(&'a self, from: &'a str) -> impl Iterator<Item = &'a String> + Clone {
        self.near[from].iter().filter(move |to| self.gain(from, to) > self.min_gain)
    }

    /// `first`, and all the words that moves which pass `follows` lead to.
    fn closure(&self, first: Vec<String>, follows: impl Fn(i64) -> bool) -> BTreeSet<String> {
        let (mut found, mut open) = (BTreeSet::new(), first);
        while let Some(from) = open.pop() {
            if found.insert(from.clone()) {
                open.extend(
                    self.near[&from].iter().filter(|to| follows(self.gain(&from, to))).cloned(),
                );
            }
        }
        found
    }

    pub fn peaks(&self) -> Vec<Peak> {
        let (mut plateaus, rank) =
            (BTreeSet::new(), |word: &String| (-self.tenths[word], word.clone()));
        let mut seen = BTreeSet::new();
        for word in &self.in_play {
            if seen.contains(word) {
                continue;
            }
            let plateau = self.closure(vec![word.clone()], |gain| gain.abs() <= self.min_gain);
            if plateau.iter().flat_map(|word| self.uphill(word)).all(|to| plateau.contains(to)) {
                plateaus.insert(plateau.iter().map(rank).collect::<BTreeSet<_>>());
            }
            seen.extend(plateau);
        }
        let peak = |plateau: BTreeSet<(i64, String)>| {
            let words: Vec<String> = plateau.into_iter().map(|entry| entry.1).collect();
            let basin = self.closure(words.clone(), |gain| -gain > self.min_gain).len();
            Peak { score: Some(self.score(&words[0])), basin: Some(basin as i64), words }
        };
        plateaus.into_iter().map(peak).collect()
    }

    /// Each step that the walk may take, and its chance.
    pub fn steps<'a>(&'a self, from: &'a str, choice: Choice) -> Vec<(&'a String, f64)> {
        let most = self.uphill(from).map(|to| self.gain(from, to)).max();
        let weight = |to: &String| match choice {
            Choice::Equal => 1,
            Choice::Greedy => i64::from(Some(self.gain(from, to)) == most),
            Choice::ByGain | Choice::Unspecified => self.gain(from, to),
        };
        let total: i64 = self.uphill(from).map(weight).sum();
        let chances = self.uphill(from).map(|to| (to, weight(to) as f64 / total as f64));
        chances.filter(|step| step.1 > 0.0).collect()
    }

    /// The walks of one word. With no `begin`, each word in play has one.
    pub fn beginnings(&self, begin: &str) -> Vec<Ladder> {
        let words = if begin.is_empty() { self.in_play.clone() } else { vec![begin.into()] };
        words.iter().map(|word| (vec![word.clone()], 1.0 / words.len() as f64)).collect()
    }

    /// Every walk, whether or not it has come to a stop.
    pub fn every_walk(&self, begin: &str, choice: Choice) -> Vec<Ladder> {
        let (mut walks, mut next) = (self.beginnings(begin), 0);
        while let Some((words, chance)) = walks.get(next).cloned() {
            for (to, share) in self.steps(&words[words.len() - 1], choice) {
                walks.push(([&words[..], std::slice::from_ref(to)].concat(), chance * share));
            }
            next += 1;
        }
        walks
    }
}
