//! The layouts that hold only words.

mod top;

use std::borrow::Cow;

use top::Top;

use super::collector::Collector;
use super::error::{FileError, Result};
use super::layout::Line;
use super::line::{
    Case, are_even, are_same, content, is_capitalised, is_letters, is_plain, only_cell, trim,
    unquote,
};
use super::number::is_digits;
use super::rows::UNCLOSED;
use super::text::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum List {
    /// One word on each line.
    Lines,
    /// The same, after a bullet or a number.
    Bullets,
    /// The first word of each line.
    Definitions,
    /// Words with this between them. A space stands for any white space.
    Run(char),
}

/// The item in a line such as `- cat`, `2. cat` or `* [x] cat`.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let is_bullet = |c| "•◦‣⁃·▪▫■□●○►▸→✓✔☐\u{f0b7}".contains(c);
    let item = line.strip_prefix(is_bullet).or_else(|| {
        let (start, item) = line.split_once(char::is_whitespace)?;
        let label = start.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
        let is_numbered = label.is_some_and(|label| is_digits(label) || label.len() == 1);
        (is_numbered || ["-", "*", "+", "–", "—"].contains(&start)).then_some(item)
    });
    let item = trim(item?);
    Some(["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| item.strip_prefix(tick)).unwrap_or(item))
}

impl List {
    pub(super) fn read(self, mut text: Text, top: Top, words: &mut Collector) -> Result<()> {
        let Top { last_title, header, has_symbols } = top;
        let is_stated = words.options.format.is_some();
        let format = match self {
            Self::Run(',') => "commas",
            Self::Run(' ') => "words",
            _ => "lines",
        };
        (words.is_list, words.has_bullets) = (!is_stated, self == Self::Bullets);
        words.letters_if = (!is_stated && self != Self::Bullets).then(|| ("format", format.into()));
        // In a file of quoted words, a last quotation that is open shows that it was cut short.
        let (mut has_quoting, mut open_line) = (false, None);
        while let Some((number, line)) = text.next_line()? {
            let is_plain = is_plain(line);
            let line = if is_plain { line } else { content(line) };
            if line.is_empty() || number == header {
                continue;
            }
            if !is_plain && !is_stated && !has_symbols && is_rule(line) {
                words.skip(line, number);
                continue;
            }
            let marks = if is_plain { 0 } else { line.matches('"').count() };
            has_quoting |= marks > 1 && line.starts_with('"');
            open_line = (has_quoting && marks % 2 == 1 && !line.ends_with('"')).then_some(number);
            let is_between = |c: char, s: char| if s == ' ' { c.is_whitespace() } else { c == s };
            let (entries, separator) = match self {
                _ if number <= last_title => (None, '\n'),
                Self::Bullets if Case::of(line) != Case::Lower => (after_bullet(line), ','),
                _ if is_plain => (Some(line), '\n'),
                Self::Bullets => (after_bullet(line), ','),
                Self::Lines if !is_stated && is_heading(line) => (None, '\n'),
                Self::Lines => (only_cell(line), '\n'),
                Self::Run(separator) => (Some(line), separator),
                Self::Definitions => {
                    let mut parts = line.split(|c: char| c.is_whitespace() || ",;:".contains(c));
                    (parts.next().map(unquote), '\n')
                }
            };
            match entries {
                None => words.skip(line, number),
                Some(word) if separator == '\n' => _ = words.add(word, number)?,
                Some(run) => {
                    let is_sentence = !is_stated && self != Self::Bullets;
                    let run = if is_sentence {
                        without_prose((number, run), separator, words)
                    } else {
                        run.into()
                    };
                    for entry in run.split(|c| is_between(c, separator)) {
                        words.add(only_cell(entry).unwrap_or(entry), number)?;
                    }
                }
            }
        }
        open_line.map_or(Ok(()), |number| Err(FileError::at(number, UNCLOSED)))
    }
}

/// A line of words without what makes it a sentence, as in `Pets: cat, cot, and dog.`
fn without_prose<'a>(
    (number, line): Line<'a>,
    separator: char,
    words: &mut Collector,
) -> Cow<'a, str> {
    let is_label = |label: &str| is_capitalised(label) && !label.contains([',', ';', '\t', '"']);
    let (label, line) =
        line.split_once(": ").filter(|(label, _)| is_label(label)).unwrap_or(("", line));
    words.skip(label, number);
    // Abbreviations have full stops of their own.
    let line = line
        .strip_suffix('.')
        .filter(|rest| !rest.contains('.') && !rest.ends_with(" etc"))
        .unwrap_or(line);
    // "salt and pepper" is a phrase, but "cot and dog" are two words of one puzzle.
    let is_last = |&(others, last): &(&str, &str)| {
        let before = others.rsplit(',').next().map_or(others, trim);
        separator == ',' && is_letters(last) && (before.is_empty() || are_even([before, last]))
    };
    match line.rsplit_once(" and ").filter(is_last) {
        Some((others, last)) => format!("{others},{last}").into(),
        None => line.into(),
    }
}

/// True for a line such as `-----` or `***`, and for the marks that close a long text in code.
fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.starts_with(['-', '=', '*', '_', '~']) && are_same(line.bytes())
        || matches!(line.trim_end_matches(';').trim_end_matches(".split()"), "`" | "\"\"\"" | "'''")
}

/// True for `Animals:` and `[Animals]`.
fn is_heading(line: &str) -> bool {
    let name = line.strip_suffix(':').or_else(|| line.strip_prefix('[')?.strip_suffix(']'));
    name.is_some_and(|name| name.contains(char::is_alphabetic))
}
