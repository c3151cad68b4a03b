//! Gathers a file's words, and what was left out.

use super::error::FileError;
use super::notes::{Ambiguity, Notes};
use super::options::Options;
use crate::engine::{DictionaryBuilder, excerpt, words};

#[derive(Debug)]
pub(super) struct Collector {
    words: DictionaryBuilder,
    skipped: Noted,
    marked_up: Noted,
    dotted: Noted,
    mixed: Noted,
    count: usize,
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
    !c.is_ascii_alphanumeric() && "[]{}()<>\"`:=|“”，、；".contains(c)
}

/// True for `abaci+1` and `cat/S`, and not for `it's`, `x-ray`, `00101` or a sequence with a stop.
fn mixes_letters_and_signs(entry: &str) -> bool {
    let is_sign =
        |byte: u8| byte.is_ascii() && !byte.is_ascii_alphabetic() && !b"'-*".contains(&byte);
    entry.bytes().any(is_sign) && entry.contains(char::is_alphabetic)
}

impl Collector {
    pub(super) fn new(options: &Options) -> Self {
        let words = DictionaryBuilder::folded(options.folding.clone());
        let [skipped, marked_up, dotted, mixed] = Default::default();
        Self { words, skipped, marked_up, dotted, mixed, count: 0 }
    }

    /// Adds a word. An entry that is neither a word nor blank is skipped.
    pub(super) fn add(&mut self, entry: &str, score: Option<f64>, place: impl Fn() -> String) {
        if self.words.add(entry, score).is_err() {
            return self.skip(entry, place);
        }
        self.count += 1;
        if entry.contains(is_markup) {
            self.marked_up.note(entry, &place);
        } else if mixes_letters_and_signs(entry) {
            self.mixed.note(entry, &place);
        }
        if words::has_dotted_capital(entry) {
            self.dotted.note(entry, place);
        }
    }

    pub(super) fn skip(&mut self, entry: &str, place: impl FnOnce() -> String) {
        if !entry.is_empty() {
            self.skipped.note(entry, place);
        }
    }

    /// For a form in which every entry is quoted, so that its punctuation is surely meant.
    pub(super) fn trust_punctuation(&mut self) {
        [self.marked_up, self.mixed] = Default::default();
    }

    pub(super) fn finish(self, notes: &mut Notes) -> Result<DictionaryBuilder, FileError> {
        let options = notes.options;
        let skipped = (self.skipped).message(
            "skipped",
            "entry that is not one word",
            "entries that are not one word",
        );
        if self.words.is_empty() && (skipped.is_some() || !options.may_be_empty) {
            let why = skipped.map_or_else(String::new, |skipped| format!(" ({skipped})"));
            return Err(FileError::new(format!("has no words{why}; put one word on each line")));
        }
        notes.warn(skipped);

        let verb = "counted brackets, quotes or separators as letters in";
        let marked_up = self.marked_up.message(verb, "word", "words");
        if options.format.is_some() || !options.word_columns.is_empty() {
            notes.warn(marked_up);
        } else {
            let way_out = format!("if they are letters, {}", options.hint("format", &["lines"]));
            notes.ambiguous(marked_up.map(|guess| Ambiguity::new(None, guess, way_out).terse()))?;
        }

        if self.mixed.0.as_ref().is_some_and(|&(mixed, ..)| 2 * mixed > self.count) {
            let mixed =
                self.mixed.message("counted digits or signs as letters in", "word", "words");
            notes.warn(
                mixed.map(|mixed| mixed + "; if they are not, check the format and the column"),
            );
        }

        let verb = "lower-cased I to i, not ı, and left the dot of İ as an accent in";
        let dotted = self.dotted.message(verb, "word", "words");
        let way_out = format!("for Turkish, {}", options.hint("language", &["tr"]));
        let dotted = dotted.filter(|_| !options.folding.has_language());
        notes.ambiguous(dotted.map(|guess| Ambiguity::new(None, guess, way_out)))?;
        Ok(self.words)
    }
}
