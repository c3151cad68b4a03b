//! Tells a text's layout from its first lines.

use std::collections::HashSet;

use super::error::FileError;
use super::line::{Case, are_alike, cells, content, declared_separator, only_cell};
use super::lists::{List, after_bullet};
use super::names::{self, has_number, is_all_names, names_a_column, names_both};
use super::number::{is_digits, is_number, is_text};
use super::options::{Format, Options};
use super::{hunspell, json};
use crate::engine::{Meter, excerpt};

/// How much is looked at: lines, their bytes, and the bytes of one.
const SAMPLE_LINES: usize = 2000;
const SAMPLE_BYTES: usize = 1 << 18;
const LINE_BYTES: usize = 1 << 16;
/// How many lines of title may stand above a header.
pub(super) const MAX_TITLE_LINES: usize = 50;
/// In order of trust: a decimal comma makes a false case for the comma.
const SEPARATORS: [char; 5] = ['\t', ';', ' ', ',', '|'];
const CSV_SEPARATORS: [char; 3] = [';', ',', '|'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    List(List),
    Hunspell,
    /// Columns with this between them. A space stands for any white space.
    Table(char),
    /// A value that starts at this byte.
    Json {
        start: usize,
    },
}

/// The first lines that have content, and their numbers.
pub(super) struct Sample<'a> {
    pub(super) lines: Vec<&'a str>,
    pub(super) numbers: Vec<usize>,
}

impl<'a> Sample<'a> {
    pub(super) fn of(head: &'a str, meter: &dyn Meter) -> Result<Self, FileError> {
        let cut = |line: &'a str| {
            let end = (0..=line.len().min(LINE_BYTES)).rfind(|&end| line.is_char_boundary(end));
            content(&line[..end.unwrap_or(0)])
        };
        let lines = (1..).zip(head.lines().map(cut)).filter(|(_, line)| !line.is_empty());
        let mut bytes = 0;
        let has_room = |(_, line): &(usize, &str)| {
            bytes += line.len();
            bytes <= SAMPLE_BYTES
        };
        let (numbers, lines) = lines.take(SAMPLE_LINES).take_while(has_room).unzip();
        // Each line is split in several ways, and each cell of a split takes 16 bytes.
        meter.spend(256 * bytes)?;
        meter.peak(32 * bytes)?;
        Ok(Self { lines, numbers })
    }

    /// The first line of a kind, if at least one line in `share` is of it.
    fn find(&self, share: usize, is_of_kind: impl Fn(&str) -> bool) -> Option<(usize, &str)> {
        let mut found = (0..self.lines.len()).filter(|&at| is_of_kind(self.lines[at]));
        let first = found.next()?;
        (share * (1 + found.count()) >= self.lines.len())
            .then(|| (self.numbers[first], self.lines[first]))
    }
}

/// `head` is the text that `sample` is taken from.
pub(super) fn of(head: &str, sample: &Sample, options: &Options) -> Result<Layout, FileError> {
    let (lines, column) = (&sample.lines[..], options.columns().next());
    let among = |choices: &[char]| {
        let used = || choices.iter().copied().rfind(|&s| lines.iter().any(|l| l.contains(s)));
        let found = declared_separator(head).or_else(|| by_stated_names(lines, choices, options));
        found.or_else(|| separator(lines, choices)).or_else(used).unwrap_or(',')
    };
    // A table of one column is a list.
    let table =
        |separator| match column.is_some() || lines.iter().any(|l| cells(l, separator).len() > 1) {
            true => Layout::Table(separator),
            false => Layout::List(List::Lines),
        };
    let layout = match options.format {
        Some(Format::Lines) => Layout::List(List::Lines),
        Some(Format::Commas) => Layout::List(List::Run(',')),
        Some(Format::Words) => Layout::List(List::Run(' ')),
        Some(Format::Definitions) => Layout::List(List::Definitions),
        Some(Format::Csv) => table(among(&CSV_SEPARATORS)),
        Some(Format::Tsv) => table('\t'),
        Some(Format::Spaces) => table(' '),
        Some(Format::Hunspell) => Layout::Hunspell,
        Some(Format::Json) => Layout::Json { start: json::find(head).unwrap_or(0) },
        None => match json::find(head) {
            Some(start) => Layout::Json { start },
            None if lines.is_empty() && column.is_none() => Layout::List(List::Lines),
            None if column.is_some() || declared_separator(head).is_some() => {
                refuse_other_text(sample)?;
                Layout::Table(among(&SEPARATORS))
            }
            None => refuse_other_text(sample).and_then(|()| detect(sample, options))?,
        },
    };
    match (layout, column) {
        (Layout::Json { .. }, _) => Ok(layout),
        _ if options.within.is_some() => {
            Err(FileError::new("is not JSON, which `within` needs; leave that out"))
        }
        (Layout::Table(_), _) | (_, None) => Ok(layout),
        (_, Some(column)) => {
            let cause = "in this format; leave out the columns, or choose the format of a table";
            Err(FileError::new(format!("has no column {} {cause}", excerpt(column))))
        }
    }
}

fn detect(sample: &Sample, options: &Options) -> Result<Layout, FileError> {
    let lines = &sample.lines[..];
    let is_item = |line: &str| after_bullet(line).is_some_and(|item| !has_columns(item, ' '));
    if has_affix_flags(sample) {
        return Err(hunspell::unasked(options));
    } else if sample.find(2, is_item).is_some() {
        return Ok(Layout::List(List::Bullets));
    } else if let Some(separator) = SEPARATORS.into_iter().find(|&s| is_run(lines, s)) {
        return Ok(Layout::List(List::Run(separator)));
    }
    let separator = separator(lines, &SEPARATORS);
    let is_plainly_a_table = separator.is_some_and(|separator| {
        has_header(lines, separator) || lines.iter().any(|line| has_number(&cells(line, separator)))
    });
    let ambiguous = |(number, line), cause: &str, formats: &[&str]| {
        // Only a file with a word alone on a line can be read line by line.
        let has_lone_word = lines.iter().any(|l| only_cell(l).is_some_and(|w| !w.contains(' ')));
        let formats = formats.iter().copied().filter(|&format| format != "lines" || has_lone_word);
        let cause = format!("{} could be {cause}", excerpt(line));
        Err(options.origin.ambiguous(number, cause, "format", formats))
    };
    if let Some(phrase) = first_phrase(sample).filter(|_| !is_plainly_a_table) {
        let cause = "a word and its definition, several words, or a phrase to leave out";
        return ambiguous(phrase, cause, &["definitions", "words", "lines"]);
    }
    let is_mostly_lone =
        || 2 * lines.iter().filter(|l| cells(l, ' ').len() == 1).count() > lines.len();
    if separator == Some(' ')
        && !has_header(lines, ' ')
        && is_mostly_lone()
        && let Some(scored) = sample.find(lines.len(), |line| has_columns(line, ' '))
    {
        let cause = "a heading, or a word with a score, which most lines lack";
        return ambiguous(scored, cause, &["lines", "spaces"]);
    }
    Ok(separator.map_or(Layout::List(List::Lines), Layout::Table))
}

/// Formats whose markup would otherwise pass for words.
fn refuse_other_text(sample: &Sample) -> Result<(), FileError> {
    let Some((&first, &top)) = sample.lines.first().zip(sample.numbers.first()) else {
        return Ok(());
    };
    let start: String = first.chars().take(9).flat_map(char::to_lowercase).collect();
    let is_setting = |cell: &&str| cell.split_once('=').is_some_and(|(name, _)| is_letters(name));
    let has_settings = |line: &str| line.split(',').take(2).filter(is_setting).count() == 2;
    let has_joined_count = |line: &str| {
        line.split_once(['*', '+']).is_some_and(|(word, counts)| {
            is_letters(word) && counts.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let (line, cause) = if ["<!doctype", "<html", "<?xml"].iter().any(|tag| start.starts_with(tag))
    {
        (top, "is HTML or XML; save the words as plain text or CSV".into())
    } else if first.len() > 1 && first.starts_with('>') {
        (
            top,
            "is a FASTA header; put each whole sequence on one line, without the \">\" lines"
                .into(),
        )
    } else if let Some((number, line)) = sample.find(2, has_settings) {
        let cause = "has a name and \"=\" before each value, as Android's word lists have; \
                     keep only the values, as in the,222";
        (number, format!("{} {cause}", excerpt(line)))
    } else if let Some((number, line)) = sample.find(10, has_joined_count) {
        let cause = "has a mark and counts joined to its word, as Knuth's words.dat has; \
                     keep only the words, one on each line";
        (number, format!("{} {cause}", excerpt(line)))
    } else {
        return Ok(());
    };
    Err(FileError::at(line, cause))
}

fn is_letters(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

/// True for Hunspell's `bat/SM`. Without the count that starts its files, the flags must be capitals.
fn has_affix_flags(sample: &Sample) -> bool {
    let has_count = is_digits(sample.lines[0]);
    let is_flagged = |line: &str| {
        let entry = line.split([' ', '\t']).next().unwrap_or_default();
        entry.split_once('/').is_some_and(|(word, flags)| match has_count {
            true => !word.is_empty() && !word.contains([',', ';']),
            false => {
                Case::of(word) == Case::Lower
                    && is_letters(flags)
                    && Case::of(flags) == Case::Upper
                    && !word.contains([',', ';', '|'])
            }
        })
    };
    sample.find(4, is_flagged).is_some()
}

/// How many lines at the top are titles above words with `separator` between them.
pub(super) fn titles_of_run(lines: &[&str], separator: char) -> usize {
    let is_title = |line: &&&str| match separator {
        ' ' => {
            let last = lines[lines.len() - 1];
            let is_unlike_the_words = Case::of(last) != Case::Capitalised;
            line.contains(' ') && Case::of(line) == Case::Capitalised && is_unlike_the_words
        }
        _ => !line.contains(separator) && line.contains(' '),
    };
    lines.iter().take_while(is_title).count()
}

/// True for several words on a line, with no columns to them.
fn is_run(lines: &[&str], separator: char) -> bool {
    let lines = &lines[titles_of_run(lines, separator)..];
    let filled = |line| cells(line, separator).into_iter().filter(|cell| !cell.is_empty());
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| filled(line).collect()).collect();
    let Some(first) = rows.first().filter(|first| first.len() > 1) else { return false };
    let words = || rows.iter().flatten().copied();
    // Among genotypes such as 00101, another of the same width is no score.
    let is_score = |cell: &str| {
        is_number(cell) && !(is_digits(first[0]) && is_digits(cell) && cell.len() == first[0].len())
    };
    if is_all_names(first) || words().any(is_score) {
        return false;
    }
    let is_ragged = rows.iter().any(|row| row.len() != first.len());
    let are_most_full = 2 * rows.iter().filter(|row| row.len() > 1).count() >= rows.len();
    let are_most_new = || 4 * words().collect::<HashSet<_>>().len() > 3 * words().count();
    if separator != ' ' {
        let (last, wrapped) = (lines[lines.len() - 1], &lines[..lines.len() - 1]);
        // A spreadsheet with an empty last column also ends every line so, but adds no spaces.
        let is_padded = !wrapped.is_empty() && last.ends_with(separator) && !lines[0].contains(' ');
        let is_wrapped = wrapped.iter().all(|line| line.ends_with(separator)) && !is_padded;
        let is_loose = is_ragged && are_most_full && are_alike(words()) && !has_number(first);
        return (is_wrapped || is_loose && are_most_new()) && !has_columns(lines[0], ' ');
    }
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "'’-*".contains(c));
    let is_table = rows.len() > 1 && names_a_column(first) && !are_alike(words())
        || lines.iter().any(|line| line.contains('\t'))
        || has_number(first) && !is_ragged && (rows.len() > 1 || first.len() == 2);
    // Words of several sizes could be prose, which has articles and mixes cases.
    let is_no_prose = || {
        let has_article =
            |row: &Vec<&str>| row.get(1).is_some_and(|w| ["a", "an", "the", "to"].contains(w));
        (rows.len() == 1
            || rows.iter().filter(|row| row.len() > 2).count() > usize::from(rows[1].len() == 1))
            && words().all(|word| Case::of(word) == Case::of(first[0]) && is_text(word))
            && 10 * rows.iter().filter(|row| has_article(row)).count() < rows.len()
    };
    are_most_full
        && !is_table
        && words().all(is_plain)
        && (rows.len() == 1 || are_most_new())
        && (are_alike(words()) || is_no_prose())
}

/// The first line of several words, if there are more than titles and a few phrases would explain.
fn first_phrase<'a>(sample: &'a Sample) -> Option<(usize, &'a str)> {
    let lines = &sample.lines;
    let is_phrase = |line: &str| {
        let start = line.split_once(' ').map(|(start, _)| start);
        start.is_some_and(|start| !start.contains([',', ';', '|'])) && !line.contains('\t')
    };
    let is_definition = |line: &str| {
        let row: Vec<&str> = line.split_whitespace().collect();
        let is_headword = Case::of(row[0]) == Case::Upper && Case::of(line) == Case::Capitalised;
        is_phrase(line) && (row.len() > 2 || is_headword) && !has_columns(line, ' ')
    };
    let titles = lines.iter().take_while(|line| is_phrase(line)).count();
    let count = |is_of_kind: &dyn Fn(&str) -> bool| lines.iter().filter(|l| is_of_kind(l)).count();
    let phrases = count(&is_phrase);
    if phrases == titles && titles < lines.len() && titles <= 2 * (lines.len() - titles) {
        return None;
    }
    let definition = sample.find(10, is_definition).filter(|_| count(&is_definition) > 1);
    definition.or(sample.find(2, is_phrase).filter(|_| 2 * phrases > lines.len()))
}

/// The first of `choices` that splits a stated name out of a line near the top.
fn by_stated_names(lines: &[&str], choices: &[char], options: &Options) -> Option<char> {
    let is_header =
        |row: Vec<&str>| row.len() > 1 && options.names().any(|n| names::holds(&row, n));
    let top = || lines.iter().take(MAX_TITLE_LINES);
    // The names in `a, b, c` are also between spaces.
    let (spaces, others) = choices.iter().partition::<Vec<char>, _>(|&&choice| choice == ' ');
    others.into_iter().chain(spaces).find(|&s| top().any(|line| is_header(cells(line, s))))
}

/// Which of `choices` makes a table of the lines.
fn separator(lines: &[&str], choices: &[char]) -> Option<char> {
    // As in `bat: 5` and `bat=5`.
    let is_before_scores = |&sign: &char| {
        let is_scored = |l: &&&str| {
            l.split_once(sign).is_some_and(|(w, s)| is_letters(w.trim()) && is_number(s.trim()))
        };
        choices.contains(&' ')
            && 3 * lines.iter().filter(is_scored).count() >= 2 * lines.len().max(1)
    };
    (choices.iter().copied().find(|&separator| has_header(lines, separator)))
        .or_else(|| [':', '='].into_iter().find(is_before_scores))
        .or_else(|| most_used_separator(lines, choices))
}

fn has_header(lines: &[&str], separator: char) -> bool {
    let fits: Vec<bool> = match separator {
        ' ' => lines.iter().map(|line| has_columns(line, ' ')).collect(),
        _ => lines.iter().map(|line| line.contains(separator)).collect(),
    };
    (0..lines.len().min(MAX_TITLE_LINES)).any(|at| {
        let (row, below) = (cells(lines[at], separator), &fits[at + 1..]);
        // A title such as "Word list" splits too, but not as most lines below it do.
        let needed = match separator {
            ' ' if lines.iter().skip(at).take(2).any(|l| l.contains(['\t', ';', '|'])) => {
                return false;
            }
            ' ' if lines[at].contains(',') => return false,
            ' ' if names_both(&row) => below.len().div_ceil(4).max(1),
            ' ' => below.len().div_ceil(2).max(1),
            _ if names_both(&row) => 0,
            _ => below.len().div_ceil(2),
        };
        names_a_column(&row) && below.iter().filter(|&&fits| fits).count() >= needed
    })
}

/// True if the line has several cells. Phrases have spaces too, so those count only beside numbers.
fn has_columns(line: &str, separator: char) -> bool {
    let row = cells(line, separator);
    let Some((first, rest)) = row.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return false;
    };
    if separator != ' ' {
        return row.iter().filter(|cell| !cell.is_empty()).count() > 1;
    }
    let are_values = has_number(rest) || !rest.iter().any(|cell| is_text(cell));
    let has_other_separator = first.contains([',', ';', '|']) || [",", ";", "|"].contains(&rest[0]);
    !has_other_separator && (are_values || rest.len() == 1 && is_number(first))
}

/// The separator that most lines have, if enough have one.
fn most_used_separator(lines: &[&str], choices: &[char]) -> Option<char> {
    let split = |separator| lines.iter().filter(move |line| has_columns(line, separator));
    let counted: Vec<_> = choices.iter().map(|&s| (split(s).count(), s)).collect();
    let most = counted.iter().map(|&(uses, _)| uses).max()?;
    // A more trusted separator wins even with a title or a header against it.
    let (uses, separator) =
        counted.into_iter().find(|&(uses, _)| uses > 0 && 3 * uses >= 2 * most)?;
    // Most scores may be missing, but a "catch 22" among the words does not make a table.
    let scored = split(separator).filter(|line| has_number(&cells(line, separator))).count();
    (2 * uses >= lines.len() || scored >= 2 && 10 * scored >= lines.len()).then_some(separator)
}
