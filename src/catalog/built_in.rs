//! The word lists inside the binary. Their fingerprints are a promise, so they never change.

use super::entry::Entry;
use crate::engine::DictionaryBuilder;

pub(super) fn all() -> [Entry; 4] {
    [
        Entry::lazy("en", || read(include_str!("../../data/en.txt"))),
        Entry::lazy("en-common", || read(include_str!("../../data/en-common.txt"))),
        Entry::lazy("en-game", || read(include_str!("../../data/en-game.tsv"))),
        Entry::lazy("en-game-ends", || read(include_str!("../../data/en-game-ends.tsv"))),
    ]
}

/// A line is a word, and perhaps a tab and its score.
fn read(text: &str) -> DictionaryBuilder {
    let mut words = DictionaryBuilder::default();
    for line in text.lines() {
        let (word, score) =
            line.split_once('\t').map_or((line, None), |(w, s)| (w, s.parse().ok()));
        words.add(word, score).expect("built-in lists hold only words");
    }
    words
}
