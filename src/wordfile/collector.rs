//! Gathers a file's words, and refuses those that cannot be what its author meant.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::WordFile;
use super::error::{FileError, Kind, Result};
use super::line::are_even;
use super::number::{is_digits, is_number};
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
    /// True for a list whose format is not stated.
    pub(super) is_list: bool,
    pub(super) has_bullets: bool,
    entries: Entries,
    warnings: Vec<String>,
    seen: Seen,
}

/// The entries that may tell of a misreading.
#[derive(Debug, Default)]
struct Seen {
    skipped: Tally,
    /// Those of the skipped that are a word and a score.
    scored: Tally,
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
        let (letters_if, is_list, has_bullets, entries, warnings, seen) = Default::default();
        Self { options, bounds, letters_if, is_list, has_bullets, entries, warnings, seen }
    }

    pub(super) fn meter(&self) -> &'a dyn Meter {
        self.bounds.meter
    }

    /// Adds a word and returns true, or skips an entry that is not one.
    #[inline]
    pub(super) fn add(&mut self, entry: &str, line: usize) -> Result<bool> {
        let Bounds { meter, max_words, max_word_bytes } = self.bounds;
        let is_too_long = entry.len() > max_word_bytes;
        if is_too_long && !entry.contains(char::is_whitespace) {
            let kind = Kind::WordTooLong(entry.len());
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
        // Outside ASCII, every character that is looked for has a byte that is not one of these.
        let is_dull = |byte| matches!(byte, b'a'..=b'z' | 0x80..=0xaf | 0xb2..=0xe1);
        if !entry.bytes().all(is_dull) {
            self.inspect(entry, line);
        }
        Ok(true)
    }

    fn inspect(&mut self, entry: &str, line: usize) {
        let (seen, bytes) = (&mut self.seen, entry.as_bytes());
        let is_camel = |two: &[u8]| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase();
        self.entries.has_inner_capital |= bytes.windows(2).any(is_camel);
        if entry.contains(is_markup) && entry.contains(char::is_alphanumeric) {
            seen.marked_up.note(entry, line);
        }
        if entry.contains(['I', 'İ', 'ı']) {
            seen.turkish += usize::from(entry.contains('ı') || words::has_dotted_capital(entry));
            entry.contains(['I', 'İ']).then(|| seen.capital_i.note(entry, line));
        }
    }

    pub(super) fn skip(&mut self, entry: &str, line: usize) {
        if entry.is_empty() {
            return;
        }
        self.seen.skipped.note(entry, line);
        let cells = entry.split_once(['\t', ',', ';']);
        if cells.is_some_and(|(word, score)| !word.contains(' ') && is_number(score.trim())) {
            self.seen.scored.note(entry, line);
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// `scored` has a score for each word that was added, or none at all.
    pub(super) fn finish(mut self, mut scored: Scored) -> Result<WordFile> {
        let Tally { count, line, first } = &self.seen.skipped;
        let (one, many) =
            ("entry that is not one word,", "entries that are not one word, the first");
        let what = if *count == 1 { one } else { many };
        let skipped =
            (*count > 0).then(|| format!("skipped {count} {what} at line {line}: {first}"));
        if self.entries.words.is_empty() && (skipped.is_some() || !self.options.may_be_empty) {
            let why = skipped.map_or_else(String::new, |skipped| format!(" ({skipped})"));
            return Err(FileError::new(format!("has no words{why}; put one word on each line")));
        }
        self.warnings.extend(skipped);
        self.refuse_odd_entries()?;
        self.settle_zeros(&scored)?;
        repeats::settle(&self.entries, &mut scored, self.options, self.bounds.meter)?;
        let folding = self.options.folding.clone();
        let words = DictionaryBuilder::of_folded(self.entries.words, scored.scores, folding);
        Ok(WordFile { words, warnings: self.warnings })
    }

    fn refuse_odd_entries(&self) -> Result<()> {
        let (words, Options { folding, origin, .. }) = (&self.entries.words, self.options);
        let Seen { skipped, scored, marked_up, turkish, capital_i } = &self.seen;
        let doubt = |at: &Tally, cause| FileError::at(at.line, format!("{} {cause}", at.first));
        // A few words may have brackets. Many do not, and neither do just the two ends of a list.
        if let Some((option, value)) = self.letters_if.as_ref().filter(|_| marked_up.count > 0) {
            let (first, last) = (words.get(0), words.get(words.len() - 1));
            let is_enclosed = first.contains(['[', '(', '{']) && last.ends_with([']', ')', '}']);
            if is_enclosed || 10 * marked_up.count >= words.len() {
                let cause =
                    "has brackets, quotes or separators, which must go unless they are letters";
                return Err(doubt(marked_up, cause).ask(*origin, option, &[value]));
            }
        }
        // A title or a phrase is left out, but not half of a list.
        if self.is_list && skipped.count >= words.len() {
            if skipped.first.contains([',', ';']) {
                let cause = "has other separators; put the same one between all words";
                return Err(doubt(skipped, cause));
            } else if self.has_bullets && skipped.count > 2 {
                let cause = "is not one word, nor are most entries; put one word on each line";
                return Err(doubt(skipped, cause));
            }
        }
        if self.is_list && scored.count > 2 {
            let cause =
                "has a score, but most lines have none; put a header such as word,score on top";
            return Err(doubt(scored, cause));
        }
        // A few Turkish names do not make a list Turkish.
        let is_settled = folding.has_language() || folding.keeps_case();
        if capital_i.count > 0 && 100 * turkish >= words.len() && !is_settled {
            let cause = "has a capital I, and the words look Turkish, which has two kinds of it";
            return Err(doubt(capital_i, cause).ask(*origin, "language", &["tr", "az", "en"]));
        }
        Ok(())
    }

    /// A spreadsheet saves the genotype 0011 as the number 11.
    fn settle_zeros(&mut self, scored: &Scored) -> Result<()> {
        let (words, Options { pad_zeros, origin, .. }) = (&mut self.entries.words, self.options);
        let is_whole_number =
            |word: &str| is_digits(word) && (word == "0" || !word.starts_with('0'));
        let is_assay = scored.is_genetic || scored.scores.iter().any(|score| !score.is_nan());
        let is_whole = |word: &str| word.parse().is_ok_and(|n: f64| n.fract() == 0.0);
        let may_be_numbers = is_assay && *pad_zeros != Some(false) && words.iter().all(is_whole);
        let mut rewritten = words.iter().take_while(|_| may_be_numbers);
        if let Some(word) = rewritten.find(|word| word.contains(['.', '+'])) {
            let cause = "shows that the words were saved as numbers, which loses their zeros";
            let way_out =
                format!("to take them as they are, {}", origin.hint("pad-zeros", "false"));
            let fault = format!("{} {cause}; save that column as text", excerpt(word));
            return Err(FileError::new(fault).or(&way_out));
        }
        drop(rewritten);
        if *pad_zeros == Some(true) {
            let width = words.iter().filter(|w| is_digits(w)).map(str::len).max().unwrap_or(0);
            self.bounds.meter.hold(2 * width * words.len())?;
            let zeros = |word: &str| if is_digits(word) { width - word.len() } else { 0 };
            *words = words.iter().map(|word| "0".repeat(zeros(word)) + word).collect();
        } else if pad_zeros.is_none() && is_assay && words.iter().all(is_whole_number) {
            let cause = "the words are digits of several lengths, as if a spreadsheet had lost \
                         their leading zeros";
            let doubt = FileError::new(cause).ask(*origin, "pad-zeros", &["true", "false"]);
            are_even(words.iter()).then_some(()).ok_or(doubt.or("save that column as text"))?;
        }
        Ok(())
    }
}
