//! Gathers a file's words, and refuses those that cannot be what its author meant.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::WordFile;
use super::error::{FileError, Kind};
use super::line::are_even;
use super::number::is_digits;
use super::options::Options;
use super::repeats::{self, Entries, Scored};
use crate::engine::{DictionaryBuilder, Meter, StringList, Unmetered, excerpt, words};

/// What a reading may cost.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a> {
    pub(crate) meter: &'a dyn Meter,
    /// Repeats count too.
    pub(crate) max_words: usize,
    pub(crate) max_word_bytes: usize,
}

impl Bounds<'_> {
    pub(super) const NONE: Self =
        Self { meter: &Unmetered, max_words: u32::MAX as usize, max_word_bytes: usize::MAX };
}

pub(super) struct Collector<'a> {
    pub(super) options: &'a Options,
    bounds: Bounds<'a>,
    /// The option that says that brackets and the like are letters, if they may be markup.
    pub(super) letters_if: Option<(&'static str, String)>,
    entries: Entries,
    warnings: Vec<String>,
    seen: Seen,
}

/// The entries that may tell of a misreading.
#[derive(Debug, Default)]
struct Seen {
    skipped: Tally,
    marked_up: Tally,
    /// Those with a letter that only Turkish and its kin have, and those with a capital I or İ.
    turkish: usize,
    capital_i: Tally,
}

/// How many entries are of some kind, and the line and the start of the first.
#[derive(Debug, Default)]
struct Tally {
    count: usize,
    line: usize,
    first: String,
}

impl Tally {
    fn note(&mut self, entry: &str, line: usize) {
        if self.count == 0 {
            (self.line, self.first) = (line, excerpt(entry));
        }
        self.count += 1;
    }
}

/// Any character may be a letter, but these more often mean a layout that was not recognised.
fn is_markup(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')' | '<' | '>' | '"' | '`' | ':' | '=' | '|')
        || matches!(c, '“' | '”' | '，' | '、' | '；')
}

impl<'a> Collector<'a> {
    pub(super) fn new(options: &'a Options, bounds: Bounds<'a>) -> Self {
        let (letters_if, entries, warnings, seen) = Default::default();
        Self { options, bounds, letters_if, entries, warnings, seen }
    }

    pub(super) fn meter(&self) -> &'a dyn Meter {
        self.bounds.meter
    }

    /// Adds a word and returns true, or skips an entry that is not one.
    #[inline]
    pub(super) fn add(&mut self, entry: &str, line: usize) -> Result<bool, FileError> {
        let Bounds { meter, max_words, max_word_bytes } = self.bounds;
        let is_too_long = entry.len() > max_word_bytes;
        if is_too_long && !entry.contains(char::is_whitespace) {
            let kind = Kind::WordTooLong { bytes: entry.len() };
            return Err(FileError::at(line, "has a word that is too long").of_kind(kind));
        }
        meter.spend(32 + 16 * entry.len().min(max_word_bytes))?;
        let word = if is_too_long { None } else { self.options.folding.normalise(entry).ok() };
        let Some(word) = word else {
            self.skip(entry, line);
            return Ok(false);
        };
        let Entries { words, spellings, .. } = &mut self.entries;
        if words.len() == max_words {
            return Err(FileError::at(line, "has too many words").of_kind(Kind::TooManyWords));
        }
        // Lists that grow can have twice the room that they use.
        meter.hold(2 * (StringList::cost(word.len()) + size_of::<u32>()))?;
        if word != entry {
            spellings.resize(words.len(), 0);
            spellings.push(FixedState::default().hash_one(entry) as u32 | 1);
        }
        words.push(&word);
        if !entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
            self.inspect(entry, line);
        }
        Ok(true)
    }

    fn inspect(&mut self, entry: &str, line: usize) {
        let (mut has_markup, mut has_capital_i, mut is_turkish) = (false, false, false);
        let mut before = ' ';
        for c in entry.chars() {
            has_markup |= is_markup(c);
            has_capital_i |= matches!(c, 'I' | 'İ');
            is_turkish |= c == 'ı';
            self.entries.has_inner_capital |= c.is_ascii_uppercase() && before.is_ascii_lowercase();
            before = c;
        }
        if has_markup && entry.contains(char::is_alphanumeric) {
            self.seen.marked_up.note(entry, line);
        }
        if has_capital_i {
            self.seen.capital_i.note(entry, line);
        }
        self.seen.turkish +=
            usize::from(is_turkish || has_capital_i && words::has_dotted_capital(entry));
    }

    pub(super) fn skip(&mut self, entry: &str, line: usize) {
        if !entry.is_empty() {
            self.seen.skipped.note(entry, line);
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// `scored` has a score for each word that was added, or none at all.
    pub(super) fn finish(mut self, mut scored: Scored) -> Result<WordFile, FileError> {
        let Tally { count, line, first } = &self.seen.skipped;
        let skipped = match count {
            0 => None,
            1 => Some(format!("skipped 1 entry that is not one word, at line {line}: {first}")),
            _ => Some(format!(
                "skipped {count} entries that are not one word, the first at line {line}: {first}"
            )),
        };
        if self.entries.words.is_empty() && (skipped.is_some() || !self.options.may_be_empty) {
            let why = skipped.map_or_else(String::new, |skipped| format!(" ({skipped})"));
            return Err(FileError::new(format!("has no words{why}; put one word on each line")));
        }
        self.warnings.extend(skipped);
        self.refuse_markup()?;
        self.refuse_turkish()?;
        self.settle_zeros(&scored)?;
        repeats::settle(&self.entries, &mut scored, self.options, self.bounds.meter)?;
        let folding = self.options.folding.clone();
        let words = DictionaryBuilder::of_folded(self.entries.words, scored.scores, folding);
        Ok(WordFile { words, warnings: self.warnings })
    }

    /// A few words may have such letters. Many do not, and neither do just the two ends of a list.
    fn refuse_markup(&self) -> Result<(), FileError> {
        let (words, Tally { count, line, first }) = (&self.entries.words, &self.seen.marked_up);
        let Some((option, value)) = self.letters_if.as_ref().filter(|_| *count > 0) else {
            return Ok(());
        };
        let is_enclosed = words.get(0).contains(['[', '(', '{'])
            && words.get(words.len() - 1).ends_with([']', ')', '}']);
        if 10 * count < words.len() && !is_enclosed {
            return Ok(());
        }
        let cause = format!(
            "{first} has brackets, quotes or separators in it, which must be removed unless they are letters"
        );
        Err(self.options.origin.ambiguous(*line, cause, option, [value]))
    }

    /// A few Turkish names do not make a list Turkish.
    fn refuse_turkish(&self) -> Result<(), FileError> {
        let (folding, Tally { count, line, first }) = (&self.options.folding, &self.seen.capital_i);
        let is_turkish = 100 * self.seen.turkish >= self.entries.words.len();
        if *count == 0 || !is_turkish || folding.has_language() || folding.keeps_case() {
            return Ok(());
        }
        let cause = format!(
            "the words look Turkish, and {first} has a capital that Turkish lower-cases in its own way"
        );
        Err(self.options.origin.ambiguous(*line, cause, "language", ["tr", "az", "en"]))
    }

    /// A spreadsheet saves the genotype 0011 as the number 11.
    fn settle_zeros(&mut self, scored: &Scored) -> Result<(), FileError> {
        let (words, stated) = (&mut self.entries.words, self.options.pad_zeros);
        let is_scored = scored.scores.iter().any(|score| !score.is_nan());
        let is_suspect = stated.is_none() && (is_scored || scored.is_genetic);
        if !(is_suspect || stated == Some(true)) || are_even(words.iter()) {
            return Ok(());
        }
        let width = words.iter().filter(|word| is_digits(word)).map(str::len).max().unwrap_or(0);
        if stated == Some(true) {
            self.bounds.meter.hold(2 * width * words.len())?;
            let zeros = |word: &str| if is_digits(word) { width - word.len() } else { 0 };
            *words = words.iter().map(|word| "0".repeat(zeros(word)) + word).collect();
        } else if words
            .iter()
            .all(|word| is_digits(word) && (word == "0" || !word.starts_with('0')))
        {
            let short = words.iter().find(|word| word.len() < width).unwrap_or_default();
            let cause = format!(
                "the words are digits of several lengths, as if a spreadsheet had lost the leading \
                 zeros of {}",
                excerpt(short)
            );
            let error = self.options.origin.ambiguous(None, cause, "pad-zeros", ["true", "false"]);
            return Err(error.or("save it again with that column as text"));
        }
        Ok(())
    }
}
