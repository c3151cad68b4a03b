//! Tells a text's layout from its first lines.

use std::collections::HashSet;

use super::error::FileError;
use super::line::{Case, are_alike, are_same, content, only_cell};
use super::lists::{List, after_bullet};
use super::names::{Name, has_name, is_all_names, names_both};
use super::number::{is_digits, is_number, is_text};
use super::options::{Format, Options};
use super::rows::{MAX_TITLES, Row, Splitter, declared_separator};
use super::text::Text;
use super::{hunspell, json};
use crate::engine::excerpt;

/// How much is looked at: lines, and their characters.
const SAMPLE_LINES: usize = 2000;
const SAMPLE_CHARACTERS: usize = 1 << 16;
/// In order of trust: a decimal comma makes a false case for the comma.
const SEPARATORS: [char; 7] = ['\t', ';', ':', '=', ' ', ',', '|'];
pub(super) const CSV_SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    List(List),
    Hunspell,
    /// Columns with this between them.
    Table(char),
    /// A value that starts at this byte.
    Json(usize),
}

/// The first lines that have content, each with its number.
pub(super) type Sample<'a> = [(usize, &'a str)];

pub(super) fn sample<'a>(text: &'a Text) -> Result<Vec<(usize, &'a str)>, FileError> {
    let lines = (1..).zip(text.rest().lines().map(content)).filter(|(_, line)| !line.is_empty());
    let cut = lines.take(SAMPLE_LINES).scan(SAMPLE_CHARACTERS, |room, (number, line)| {
        let line = line.char_indices().nth(*room).map_or(line, |(end, _)| &line[..end]);
        *room = room.saturating_sub(line.len());
        (!line.is_empty()).then_some((number, line))
    });
    let sample: Vec<_> = cut.collect();
    // Each line is split in several ways.
    let bytes: usize = sample.iter().map(|(_, line)| line.len() + 16).sum();
    text.meter.spend(128 * bytes)?;
    text.meter.peak(32 * bytes)?;
    Ok(sample)
}

/// `head` is the text that `sample` is taken from.
pub(super) fn of(head: &str, sample: &Sample, options: &Options) -> Result<Layout, FileError> {
    let (column, declared) = (options.columns().next(), declared_separator(head));
    let is_used = |&separator: &char| sample.iter().any(|(_, line)| line.contains(separator));
    let among = |choices: &[char]| {
        let found = declared.or_else(|| separator(sample, choices, options));
        let any = || choices.iter().copied().filter(|&c| c != ':' && c != '=').rfind(is_used);
        found.or_else(any).unwrap_or(',')
    };
    // A table of one column is a list.
    let table = |separator| match column.is_some() || is_used(&separator) {
        true => Layout::Table(separator),
        false => Layout::List(List::Lines),
    };
    let layout = match (options.format, json::find(head)) {
        (Some(Format::Lines), _) => Layout::List(List::Lines),
        (Some(Format::Commas), _) => Layout::List(List::Run(',')),
        (Some(Format::Words), _) => Layout::List(List::Run(' ')),
        (Some(Format::Definitions), _) => Layout::List(List::Definitions),
        (Some(Format::Csv), _) => table(among(&CSV_SEPARATORS[1..])),
        (Some(Format::Tsv), _) => table('\t'),
        (Some(Format::Spaces), _) => table(' '),
        (Some(Format::Hunspell), _) => Layout::Hunspell,
        (Some(Format::Json), start) | (None, start @ Some(_)) => Layout::Json(start.unwrap_or(0)),
        (None, None) if sample.is_empty() => table(','),
        (None, None) => {
            match refuse_other_text(sample).map(|()| column.or(declared.and(Some(""))))? {
                Some(_) => Layout::Table(among(&SEPARATORS)),
                None => detect(sample, options)?,
            }
        }
    };
    match (layout, column) {
        (Layout::Json(_), _) => Ok(layout),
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

/// The first line of a kind, if at least one line in `share` is of it.
fn find<'a>(
    sample: &Sample<'a>,
    share: usize,
    is_of_kind: impl Fn(&str) -> bool,
) -> Option<(usize, &'a str)> {
    let mut found = sample.iter().copied().filter(|(_, line)| is_of_kind(line));
    found.next().filter(|_| share * (1 + found.count()) >= sample.len())
}

fn split(sample: &Sample, separator: char) -> Vec<Row> {
    let mut splitter = Splitter::new(separator);
    sample.iter().map(|&(number, line)| splitter.row(number, line)).collect()
}

fn detect(sample: &Sample, options: &Options) -> Result<Layout, FileError> {
    let is_scored = |text: &str| text.split_whitespace().skip(1).any(is_number);
    let is_item = |line: &str| after_bullet(line).is_some_and(|item| !is_scored(item));
    let has_count = is_digits(sample[0].1);
    if find(sample, 4, |line| hunspell::has_flags(line, has_count)).is_some() {
        return Err(hunspell::unasked(options));
    } else if find(sample, 2, is_item).is_some() {
        return Ok(Layout::List(List::Bullets));
    } else if let Some(separator) =
        ['\t', ';', ' ', ',', '|'].into_iter().find(|&s| is_run(sample, s))
    {
        return Ok(Layout::List(List::Run(separator)));
    }
    let separator = separator(sample, &SEPARATORS, options);
    let rows = separator.map_or(Vec::new(), |separator| split(sample, separator));
    let is_headed = rows.iter().take(MAX_TITLES).any(|row| names_words(row) && row.size() > 1);
    let is_lone = |line: &str| only_cell(line).is_some_and(|word| !word.contains(' '));
    let lone = sample.iter().filter(|(_, line)| is_lone(line)).count();
    let ambiguous = |(number, line), cause: &str, formats: &[&str]| {
        let formats = formats.iter().copied().filter(|&format| format != "lines" || lone > 0);
        let cause = format!("{} could be {cause}", excerpt(line));
        Err(options.origin.ambiguous(number, cause, "format", formats))
    };
    if let Some(line) = phrase(sample).filter(|_| !is_headed && !rows.iter().any(Row::has_number)) {
        let cause = "a word and its definition, several words, or a phrase to leave out";
        return ambiguous(line, cause, &["definitions", "words", "lines"]);
    }
    let is_sparse = separator == Some(' ') && !is_headed && 2 * lone > sample.len();
    if let Some(line) = find(sample, sample.len(), is_scored).filter(|_| is_sparse) {
        let cause = "a heading, or a word with a score, which most lines lack";
        return ambiguous(line, cause, &["lines", "spaces"]);
    }
    Ok(separator.map_or(Layout::List(List::Lines), Layout::Table))
}

/// Formats whose markup would otherwise pass for words.
fn refuse_other_text(sample: &Sample) -> Result<(), FileError> {
    let is_tag = |line: &str| {
        ["<!doctype", "<html", "<?xml"].iter().any(|tag| line.to_lowercase().starts_with(tag))
    };
    let is_setting = |cell: &&str| cell.split_once('=').is_some_and(|(name, _)| is_letters(name));
    let has_settings = |line: &str| line.split(',').take(2).filter(is_setting).count() == 2;
    let has_joined_count = |line: &str| {
        let parts = line.split_once(['*', '+']);
        parts.is_some_and(|(word, counts)| is_letters(word) && counts.starts_with(char::is_numeric))
    };
    let kinds = [
        (find(&sample[..1], 1, is_tag), "starts HTML or XML; save the words as plain text or CSV"),
        (
            find(&sample[..1], 1, |line| line.len() > 1 && line.starts_with('>')),
            "is a FASTA header; put each whole sequence on one line, without the \">\" lines",
        ),
        (
            find(sample, 2, has_settings),
            "has a name and \"=\" before each value, as Android's word lists have; \
             keep only the values, as in the,222",
        ),
        (
            find(sample, 10, has_joined_count),
            "has a mark and counts joined to its word, as Knuth's words.dat has; \
             keep only the words, one on each line",
        ),
    ];
    match kinds.into_iter().find_map(|(line, cause)| Some((line?, cause))) {
        Some(((number, line), cause)) => {
            Err(FileError::at(number, format!("{} {cause}", excerpt(line))))
        }
        None => Ok(()),
    }
}

pub(super) fn is_letters(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

/// How many lines at the top are titles above words with `separator` between them.
pub(super) fn titles_of_run(sample: &Sample, separator: char) -> usize {
    let is_capitalised = |line| Case::of(line) == Case::Capitalised;
    let is_title = |line| match separator {
        ' ' => is_capitalised(line) && !is_capitalised(sample[sample.len() - 1].1),
        _ => !line.contains(separator),
    };
    sample.iter().take_while(|(_, line)| line.contains(' ') && is_title(line)).count()
}

/// True for several words on a line, with no columns to them.
fn is_run(sample: &Sample, separator: char) -> bool {
    let lines = &sample[titles_of_run(sample, separator)..];
    if !lines.first().is_some_and(|(_, line)| line.contains(separator)) {
        return false;
    }
    let split = split(lines, separator);
    let filled = split.iter().map(|row| row.cells.iter().filter(|cell| !cell.is_empty()).collect());
    let rows: Vec<Vec<&str>> = filled.collect();
    let (first, words) = (&rows[0], || rows.iter().flatten().copied());
    // Among genotypes such as 00101, another of the same width is no score.
    let is_score = |cell| {
        is_number(cell) && !(is_digits(cell) && is_digits(first[0]) && cell.len() == first[0].len())
    };
    if first.len() < 2 || is_all_names(first) || words().any(is_score) {
        return false;
    }
    let is_ragged = !are_same(rows.iter().map(Vec::len));
    // A table repeats its labels, and a list with a few phrases has one word on most lines.
    let is_loose = 2 * rows.iter().filter(|row| row.len() > 1).count() >= rows.len()
        && (rows.len() == 1 || 4 * words().collect::<HashSet<_>>().len() > 3 * words().count());
    if separator != ' ' {
        let (wrapped, last) = (&lines[..lines.len() - 1], lines[lines.len() - 1].1);
        // A spreadsheet with an empty last column also ends every line so, but adds no spaces.
        let is_padded =
            !wrapped.is_empty() && last.ends_with(separator) && !lines[0].1.contains(' ');
        let is_wrapped = wrapped.iter().all(|(_, line)| line.ends_with(separator)) && !is_padded;
        let is_list = is_ragged && is_loose && are_alike(words()) && !split[0].has_number();
        // In `bat 1,5` the comma is a decimal mark.
        return (is_wrapped || is_list) && !first[0].split(' ').skip(1).any(is_number);
    }
    let is_table = lines.iter().any(|(_, line)| line.contains('\t'))
        || split[0].has_number() && !is_ragged && (rows.len() > 1 || first.len() == 2);
    let is_word = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "'’-*".contains(c));
    // Words of several sizes could be phrases or definitions, which are not in order.
    let is_ordered = rows.len() == 1 || first.len() > 2 && words().is_sorted();
    let is_list =
        are_alike(words()) || is_ordered && are_same(words().map(Case::of)) && words().all(is_text);
    is_loose && !is_table && is_list && words().all(is_word)
}

/// The first line of several words, if there are more than titles and a few phrases would explain.
fn phrase<'a>(sample: &Sample<'a>) -> Option<(usize, &'a str)> {
    let is_phrase = |line: &str| {
        line.split_once(' ').is_some_and(|(start, _)| !start.contains(CSV_SEPARATORS))
            && !line.contains('\t')
    };
    let is_definition = |line: &str| {
        let has_headword = line.split(' ').next().map(Case::of) == Some(Case::Upper);
        let is_long = line.split_whitespace().count() > 2;
        is_phrase(line) && (is_long || has_headword && Case::of(line) == Case::Capitalised)
    };
    let titles = sample.iter().take_while(|(_, line)| is_phrase(line)).count();
    let phrases = sample.iter().filter(|(_, line)| is_phrase(line)).count();
    if phrases == titles && 3 * titles <= 2 * sample.len() {
        return None;
    }
    let definitions = sample.iter().filter(|(_, line)| is_definition(line)).count();
    let definition = find(sample, 10, is_definition).filter(|_| definitions > 1);
    definition.or(find(sample, 2, is_phrase).filter(|_| 2 * phrases > sample.len()))
}

/// `word,50` is no header, but a word and its score.
fn names_words(row: &Row) -> bool {
    let names = row.filled();
    names_both(&names) || has_name(&names, Name::is_words) && !row.has_number()
}

/// Which of `choices` makes a table of the lines: that of a header, or else of most rows.
fn separator(sample: &Sample, choices: &[char], options: &Options) -> Option<char> {
    let mut counted = Vec::new();
    for &separator in choices.iter().filter(|&&s| sample.iter().any(|(_, line)| line.contains(s))) {
        let rows = split(sample, separator);
        let uses = || rows.iter().filter(|row| has_columns(row, separator));
        let is_most = 2 * uses().count() >= rows.len();
        let is_sure = |row: &Row| options.names_in(row) > 0 || names_both(&row.filled());
        let is_header = |row: &Row| row.size() > 1 && (is_sure(row) || is_most && names_words(row));
        let is_headed = rows.iter().take(MAX_TITLES).any(is_header);
        // A title has spaces, too.
        if is_headed && CSV_SEPARATORS.contains(&separator) {
            return Some(separator);
        }
        // Most scores may be missing, but a "catch 22" among the words does not make a table.
        let scored = uses().filter(|row| row.has_number()).count();
        let is_enough = is_most || is_headed || scored >= 2 && 10 * scored >= rows.len();
        counted.push((uses().count(), is_enough.then_some(separator)));
    }
    let most = counted.iter().map(|&(uses, _)| uses).max()?;
    // A more trusted separator wins even with a title or a header against it.
    counted.into_iter().find(|&(uses, _)| uses > 0 && 3 * uses >= 2 * most)?.1
}

/// True if the row has several cells. Phrases have spaces too, so those count only beside numbers.
fn has_columns(row: &Row, separator: char) -> bool {
    let [first, rest @ ..] = &row.filled()[..] else { return false };
    match separator {
        _ if rest.is_empty() => false,
        ':' | '=' => is_letters(first) && rest.len() == 1 && is_number(rest[0]),
        ' ' if first.contains(CSV_SEPARATORS) || [",", ";", "|"].contains(&rest[0]) => false,
        ' ' => {
            let are_values = rest.iter().any(|c| is_number(c)) || !rest.iter().any(|c| is_text(c));
            are_values || rest.len() == 1 && is_number(first)
        }
        _ => row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1,
    }
}
