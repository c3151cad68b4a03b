//! Gathers a file's words, and what was left out.

use super::{FileError, WordFile};
use crate::engine::DictionaryBuilder;
use crate::engine::excerpt;

#[derive(Debug, Default)]
pub(super) struct Collector {
    words: DictionaryBuilder,
    pub(super) warnings: Vec<String>,
    skipped: Noted,
    marked_up: Noted,
}

/// How many entries are of some kind, where the first is ("line 3"), and how it starts.
#[derive(Debug, Default)]
struct Noted(Option<(usize, String, String)>);

impl Noted {
    fn note(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.0.get_or_insert_with(|| (0, place(), excerpt(entry))).0 += 1;
    }

    fn message(self, verb: &str, one: &str, many: &str) -> Option<String> {
        self.0.map(|(count, place, text)| match count {
            1 => format!("{verb} 1 {one}, at {place}: {text}"),
            _ => format!("{verb} {count} {many}, the first at {place}: {text}"),
        })
    }
}

/// Any character may be a letter, but these more often mean a form that was not recognised.
fn is_markup(c: char) -> bool {
    matches!(
        c,
        '[' | ']'
            | '{'
            | '}'
            | '('
            | ')'
            | '<'
            | '>'
            | '"'
            | '`'
            | ':'
            | '='
            | '|'
            | '“'
            | '”'
            | '，'
            | '、'
            | '；'
    )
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
    // A Markdown fence, or a line of comment from source code.
    if text.starts_with("```") || text.starts_with("// ") {
        return "";
    }
    let starts_comment = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let comment = text.match_indices('#').map(|(at, _)| at).find(starts_comment);
    comment.map_or(text, |at| trim(&text[..at]))
}

/// The lines that have content, each with its number.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(content)).filter(|(_, line)| !line.is_empty())
}

/// `text` without a pair of quotation marks around it. Excel keeps zeros as `="001"`.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’'), ("=\"", '"')];
    let inner = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.into_iter().find_map(inner).map_or(text, trim)
}

impl Collector {
    /// Adds a word. An entry that is neither a word nor blank is skipped.
    pub(super) fn add(&mut self, entry: &str, score: Option<f64>, place: impl FnOnce() -> String) {
        match self.words.add(entry, score) {
            Ok(()) if entry.contains(is_markup) => self.marked_up.note(entry, place),
            Err(_) if !entry.is_empty() => self.skip(entry, place),
            _ => {}
        }
    }

    pub(super) fn skip(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.skipped.note(entry, place);
    }

    /// For a form in which every entry is quoted, so that its punctuation is surely meant.
    pub(super) fn trust_punctuation(&mut self) {
        self.marked_up = Noted::default();
    }

    pub(super) fn finish(mut self) -> Result<WordFile, FileError> {
        let skipped = (self.skipped).message(
            "skipped",
            "entry that is not one word",
            "entries that are not one word",
        );
        if self.words.is_empty() {
            let why = skipped.map_or_else(String::new, |skipped| format!(" ({skipped})"));
            return Err(FileError::new(format!("has no words{why}; put one word on each line")));
        }
        let marked_up = (self.marked_up).message(
            "counted brackets, quotes or separators as letters in",
            "word",
            "words",
        );
        self.warnings.extend(skipped.into_iter().chain(marked_up));
        Ok(WordFile { words: self.words, warnings: self.warnings })
    }
}
