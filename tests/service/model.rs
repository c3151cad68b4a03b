//! What every call should answer, worked out from the contract with a reference solver.

use std::collections::{BTreeMap, BTreeSet};

use word_ladder::proto::check_ladder_response::fault::Reason;
use word_ladder::proto::{Outcome, Rules, Shape};

use crate::support::reference::{AddOrDrop, Anagrams, Solver, sort_ladders};

/// Words in ASCII, of one length unless steps may change that, with their scores.
pub type Scores = BTreeMap<String, Option<f64>>;

pub struct Model<'a> {
    pub scores: &'a Scores,
    pub rules: &'a Rules,
}

fn text(word: &[u8]) -> &str {
    str::from_utf8(word).unwrap()
}

impl Model<'_> {
    fn is_move(&self, a: &str, b: &str) -> bool {
        let drops_to =
            |a: &str, b: &str| (0..a.len()).any(|at| [&a[..at], &a[at + 1..]].concat() == b);
        let same_count = |letter: char| a.matches(letter).count() == b.matches(letter).count();
        a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 1
            || self.rules.add_or_drop && (drops_to(a, b) || drops_to(b, a))
            || self.rules.rearrange && a != b && a.chars().chain(b.chars()).all(same_count)
    }

    /// The ladder that `Solve` picks from all the shortest, and its lowest score between the ends.
    pub fn best(&self, ladders: &[Vec<String>]) -> Option<(Vec<String>, f64)> {
        let rank = |word: &String| self.score(word).unwrap_or(f64::NEG_INFINITY);
        let between = |ladder: &Vec<String>| {
            ladder.iter().skip(1).rev().skip(1).map(rank).fold(f64::INFINITY, f64::min)
        };
        let key = |ladder: &Vec<String>| {
            (
                between(ladder),
                ladder
                    .iter()
                    .rev()
                    .map(|word| (rank(word), std::cmp::Reverse(word.clone())))
                    .collect::<Vec<_>>(),
            )
        };
        let best = ladders.iter().max_by(|a, b| key(a).partial_cmp(&key(b)).unwrap())?;
        Some((best.clone(), between(best)))
    }

    pub fn score(&self, word: &str) -> Option<f64> {
        self.scores.get(word).copied().flatten()
    }

    pub fn lacks_score(&self, word: &str) -> bool {
        self.rules.uphill && self.score(word).is_none()
    }

    pub fn in_play(&self, word: &str) -> bool {
        self.scores.contains_key(word)
            && !self.rules.avoid.iter().any(|avoided| avoided.eq_ignore_ascii_case(word))
            && self.rules.min_score.is_none_or(|min| self.score(word).is_some_and(|s| s >= min))
            && !self.lacks_score(word)
    }

    pub fn accepts_end(&self, word: &str) -> bool {
        self.rules.allow_unlisted_end || self.in_play(word)
    }

    /// True if `uphill` refuses this end word, rather than finding it unlisted.
    pub fn refuses_end(&self, word: &str) -> bool {
        self.lacks_score(word) && (self.scores.contains_key(word) || self.rules.allow_unlisted_end)
    }

    fn climbs(&self, from: &str, to: &str) -> bool {
        !self.rules.uphill
            || self
                .score(from)
                .zip(self.score(to))
                .is_some_and(|(a, b)| b - a > self.rules.min_gain)
    }

    /// The words in play, and `end` if it is accepted.
    fn words<'a>(&'a self, end: Option<&'a str>) -> BTreeSet<&'a str> {
        let listed = self.scores.keys().map(String::as_str).filter(|word| self.in_play(word));
        listed.chain(end.filter(|end| self.accepts_end(end))).collect()
    }

    fn solver<'a>(&'a self, end: Option<&'a str>) -> impl Solver<'a, u8> {
        let words: Vec<_> = self.words(end).into_iter().map(str::as_bytes).collect();
        Anagrams::new(
            AddOrDrop::new(words.clone(), self.rules.add_or_drop),
            words,
            self.rules.rearrange,
        )
    }

    pub fn ladders(&self, begin: &str, end: &str) -> (Outcome, Vec<Vec<String>>) {
        let may_step = |from: &[u8], to: &[u8]| self.climbs(text(from), text(to));
        let found = self.solver(Some(end)).ladders(begin.as_bytes(), end.as_bytes(), may_step);
        let spell = |ladder: Vec<&[u8]>| ladder.into_iter().map(|word| text(word).into()).collect();
        let mut ladders: Vec<Vec<String>> = found.into_iter().map(spell).collect();
        sort_ladders(&mut ladders);
        let outcome = match ladders.is_empty() {
            false => Outcome::Found,
            true if self.accepts_end(end) => Outcome::NotConnected,
            true => Outcome::EndNotListed,
        };
        (outcome, ladders)
    }

    /// By depth-first search, unless that finds more than `most` ladders.
    pub fn shaped(
        &self,
        begin: &str,
        end: &str,
        shape: &Shape,
        most: usize,
    ) -> Option<(Outcome, Vec<Vec<String>>)> {
        let (outcome, shortest) = self.ladders(begin, end);
        let length = match (shortest.first(), shape.length as usize, shape.rungs.len()) {
            (None, ..) => return Some((outcome, vec![])),
            (Some(ladder), 0, 0) => ladder.len() + shape.extra_steps as usize,
            (_, length, 0) => length,
            (.., rungs) => rungs + 2,
        };
        let fits =
            |word: &str, at: usize| match shape.rungs.get(at - 1).map(|rung| rung.to_lowercase()) {
                Some(rung) if !rung.is_empty() => {
                    rung.len() == word.len()
                        && rung.bytes().zip(word.bytes()).all(|(a, b)| a == b'?' || a == b)
                }
                _ => true,
            };
        let (solver, steps_left) =
            (self.solver(Some(end)), BTreeMap::from_iter(self.distances(end)));
        let (mut open, mut ladders) = (vec![vec![begin]], Vec::new());
        while let Some(path) = open.pop() {
            let last = path[path.len() - 1];
            if path.len() == length {
                ladders
                    .extend((last == end).then(|| path.iter().map(|&word| word.into()).collect()));
            } else if last != end {
                solver.neighbours(last.as_bytes(), |next| {
                    let (next, at) = (text(next), path.len());
                    let is_near =
                        steps_left.get(next).is_some_and(|&steps| at + (steps as usize) < length);
                    let is_shortcut =
                        |from: &&str| self.is_move(from, next) && self.climbs(from, next);
                    if is_near
                        && self.climbs(last, next)
                        && fits(next, at)
                        && !path.contains(&next)
                        && !(shape.no_shortcuts && path[..at - 1].iter().any(is_shortcut))
                    {
                        open.push([&path[..], &[next]].concat());
                    }
                });
            }
            if ladders.len() > most {
                return None;
            }
        }
        sort_ladders(&mut ladders);
        Some((if ladders.is_empty() { Outcome::NoneOfThatShape } else { outcome }, ladders))
    }

    /// Steps to `end`, nearest first and then by code point.
    pub fn distances(&self, end: &str) -> Vec<(String, i32)> {
        let may_step_back = |from: &[u8], to: &[u8]| self.climbs(text(to), text(from));
        let reached = self.solver(None).explore(end.as_bytes(), may_step_back);
        let mut all: Vec<_> =
            reached.iter().map(|(word, r)| (text(word).to_owned(), r.steps as i32)).collect();
        all.sort_by(|a, b| (a.1, &a.0).cmp(&(b.1, &b.0)));
        all
    }

    pub fn neighbors(&self, word: &str, end: Option<&str>) -> Vec<(String, Option<i32>)> {
        let steps: BTreeMap<_, _> =
            end.map(|end| self.distances(end)).into_iter().flatten().collect();
        let legal = self
            .words(end)
            .into_iter()
            .filter(|to| self.is_move(word, to) && self.climbs(word, to));
        let mut moves: Vec<_> = legal.map(|to| (to.to_owned(), steps.get(to).copied())).collect();
        moves.sort_by_key(|&(_, steps)| steps.unwrap_or(i32::MAX));
        moves
    }

    pub fn faults(&self, played: &[String], end: &str) -> Vec<(i32, Reason)> {
        let judge = |from: &str, to: &str| match () {
            () if !self.is_move(from, to) => Some(Reason::NotOneLetterApart),
            () if !self.in_play(to) && to != end && to != played[0] => Some(Reason::NotListed),
            () if !self.lacks_score(from) && !self.climbs(from, to) => Some(Reason::NotUphill),
            () => None,
        };
        let moves = (1..).zip(played.windows(2));
        moves.filter_map(|(index, pair)| Some((index, judge(&pair[0], &pair[1])?))).collect()
    }

    /// Every end word that `begin` makes a puzzle with: its length, and whether it has one solution.
    pub fn puzzles_from<'a>(
        &'a self,
        begins: impl Iterator<Item = &'a str>,
        end: Option<&'a str>,
    ) -> Vec<([String; 2], i32, bool)> {
        let solver = self.solver(end);
        let mut puzzles = Vec::new();
        for begin in begins {
            let reached =
                solver.explore(begin.as_bytes(), |from, to| self.climbs(text(from), text(to)));
            for (&word, goal) in reached.iter().filter(|(_, goal)| goal.steps > 0) {
                let mut back = goal;
                while let [only] = back.parents[..] {
                    back = &reached[only];
                }
                puzzles.push((
                    [begin.into(), text(word).into()],
                    goal.steps as i32 + 1,
                    back.steps == 0,
                ));
            }
        }
        puzzles
    }
}
