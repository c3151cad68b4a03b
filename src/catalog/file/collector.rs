//! Gathers a file's words, and what was left out.

use super::{FileError, WordFile};
use crate::engine::DictionaryBuilder;
use crate::excerpt::excerpt;

#[derive(Debug, Default)]
pub(super) struct Collector {
    words: DictionaryBuilder,
    pub(super) warnings: Vec<String>,
    skipped: usize,
    /// Where the first skipped entry is ("line 3"), and how it starts.
    first_skipped: Option<(String, String)>,
}

/// Trims white space, and the invisible marks that come along with pasted text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
    })
}

/// A line or cell without its padding and its comment. A `#` inside a word is a letter.
pub(super) fn content(text: &str) -> &str {
    let text = trim(text);
    let starts_comment = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let comment = text.match_indices('#').map(|(at, _)| at).find(starts_comment);
    comment.map_or(text, |at| trim(&text[..at]))
}

/// The lines that have content, each with its number.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(content)).filter(|(_, line)| !line.is_empty())
}

/// `text` without a pair of quotation marks around it.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.into_iter().find_map(inner).map_or(text, trim)
}

impl Collector {
    /// Adds a word. An entry that is neither a word nor blank is skipped.
    pub(super) fn add(&mut self, entry: &str, score: Option<f64>, place: impl FnOnce() -> String) {
        if !entry.is_empty() && self.words.add(entry, score).is_err() {
            self.skip(entry, place);
        }
    }

    pub(super) fn skip(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.skipped += 1;
        (self.first_skipped).get_or_insert_with(|| (place(), excerpt(entry)));
    }

    pub(super) fn finish(mut self) -> Result<WordFile, FileError> {
        let skipped = self.first_skipped.map(|(place, text)| match self.skipped {
            1 => format!("skipped 1 entry that is not one word, at {place}: {text}"),
            n => format!("skipped {n} entries that are not one word, the first at {place}: {text}"),
        });
        if self.words.is_empty() {
            let why = skipped.map_or_else(String::new, |skipped| format!(" ({skipped})"));
            let cause = format!("has no words{why}; put one word on each line");
            return Err(FileError::new(cause));
        }
        self.warnings.extend(skipped);
        Ok(WordFile { words: self.words, warnings: self.warnings })
    }
}
