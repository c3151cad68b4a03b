//! The word lists inside the library. Their fingerprints are a promise, so they never change.

use crate::engine::{Dictionary, DictionaryBuilder};

/// What puzzles and calendars are played on, unless the user names other words.
pub(crate) const GAME_DICTIONARY: &str = "en-game-2";

const GAME: &str = include_str!("../data/en-game.tsv");
const GAME_ENDS: &str = include_str!("../data/en-game-ends.tsv");

/// Texts with a word on each line. In a text with scores, each word has a tab and its score.
pub(crate) type Parts = &'static [&'static str];

/// A static, so that the binary holds what two lists share only once.
pub(crate) static LISTS: [(&str, Parts); 6] = [
    ("en", &[include_str!("../data/en.txt")]),
    ("en-common", &[include_str!("../data/en-common.txt")]),
    ("en-game", &[GAME]),
    ("en-game-2", &[GAME, include_str!("../data/en-game-2.more.tsv")]),
    ("en-game-2-ends", &[GAME_ENDS, include_str!("../data/en-game-2-ends.more.tsv")]),
    ("en-game-ends", &[GAME_ENDS]),
];

/// What a dictionary states of itself. Its fingerprint does not cover this.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    /// Where its puzzles should take their ends from; empty for anywhere.
    pub(crate) ends_dictionary: String,
    /// The least score of a word that is fit to show.
    pub(crate) polite_score: Option<f64>,
}

/// The facts of a built-in list, which also hold for a dictionary that takes its name.
pub(crate) fn facts(name: &str) -> Facts {
    let (ends_dictionary, polite_score) = match name {
        "en" => ("en-common", None),
        "en-game" => ("en-game-ends", Some(1.0)),
        "en-game-2" => ("en-game-2-ends", Some(1.0)),
        _ => ("", None),
    };
    Facts { ends_dictionary: ends_dictionary.into(), polite_score }
}

/// For a list without scores, the list whose scores say which of its words are familiar and polite.
pub(crate) fn scored_twin(name: &str) -> Option<&'static str> {
    matches!(name, "en" | "en-common").then_some("en-game")
}

pub(crate) fn read(list: Parts) -> DictionaryBuilder {
    let mut words = DictionaryBuilder::default();
    for part in list {
        let (has_scores, mut fields) = (part.contains('\t'), part.split_ascii_whitespace());
        while let Some(word) = fields.next() {
            let score = has_scores.then(|| fields.next()?.parse().ok()).flatten();
            words.add(word, score).expect("built-in lists hold only words");
        }
    }
    words
}

impl Dictionary {
    /// A fresh copy of `en`, `en-common`, `en-game`, `en-game-2`, or the `-ends` of those two.
    ///
    /// ```
    /// let english = word_ladder::Dictionary::built_in("en").expect("it is built in");
    /// assert_eq!(english.length("cold", "warm"), Ok(Some(5)));
    /// ```
    pub fn built_in(name: &str) -> Option<Self> {
        LISTS.iter().find(|list| list.0 == name).map(|list| read(list.1).build())
    }
}
