//! The word lists inside the binary. Their fingerprints are a promise, so they never change.

use super::entry::Entry;
use crate::engine::DictionaryBuilder;

pub(super) fn all() -> [Entry; 2] {
    [
        Entry::lazy("en", || read(include_str!("../../data/en.txt"))),
        Entry::lazy("en-common", || read(include_str!("../../data/en-common.txt"))),
    ]
}

fn read(text: &str) -> DictionaryBuilder {
    let mut words = DictionaryBuilder::default();
    for line in text.lines() {
        words.add(line, None).expect("built-in lists hold only words");
    }
    words
}
