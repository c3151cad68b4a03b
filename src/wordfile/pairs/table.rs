//! Pairs as the rows of a table, or as two words on each line.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use super::{Pairs, Wishes, names};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{content, declared_separator, trim};
use crate::wordfile::pick::{self, Layout};
use crate::wordfile::rows::{self, Dialect, Row};

/// How many rows are looked at, and so how many may be titles.
const SAMPLE_ROWS: usize = 50;
/// In order of trust.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) struct Table {
    dialect: Dialect,
    /// Empty if there is none.
    header: Vec<String>,
    ends: [usize; 2],
    /// True if a header or a flag says where the ends are.
    is_certain: bool,
    /// The rows of the first block that come before the pairs.
    top: usize,
}

struct Sampled {
    line: usize,
    cells: Vec<String>,
    /// Where its ends seem to be.
    ends: Option<[usize; 2]>,
    /// True for two words of one size, which no title is likely to be.
    is_surely_a_pair: bool,
}

impl Sampled {
    fn names(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).collect()
    }
}

/// Two words and no more, with any separators between them.
fn bare_pair<'a>(row: &'a Row) -> Option<[&'a str; 2]> {
    let parts = row
        .raw_cells()
        .flat_map(|cell| cell.split(|c: char| c.is_whitespace() || ",;|".contains(c)));
    let parts = parts.take_while(|part| !part.starts_with('#')).map(|part| part.trim_matches('"'));
    let mut words = parts.filter(|part| !part.is_empty());
    Some([words.next()?, words.next()?]).filter(|_| words.next().is_none())
}

/// The first run of cells that are words, and no numbers or dates, if it has exactly two.
fn two_words(row: &Row) -> Option<[usize; 2]> {
    let is_word = |column| {
        let cell = row.cell(column);
        cell.contains(char::is_alphabetic) && !cell.contains(char::is_whitespace)
    };
    let first = (0..row.width()).find(|&column| is_word(column) && is_word(column + 1))?;
    (!is_word(first + 2)).then_some([first, first + 1])
}

fn sample(text: &str, dialect: Dialect) -> Result<Vec<Sampled>, FileError> {
    let mut sample = Vec::new();
    rows::each(text, dialect, |index, row| {
        let (bare, words) = (bare_pair(row), two_words(row));
        let pair = bare.or(words.map(|ends| ends.map(|column| row.cell(column))));
        sample.push(Sampled {
            line: row.line(),
            cells: row.cells().map(Into::into).collect(),
            ends: words.or(bare.map(|_| [0, 1])),
            is_surely_a_pair: pair.is_some_and(|[a, b]| a.chars().count() == b.chars().count()),
        });
        Ok(if index + 1 < SAMPLE_ROWS { Continue(()) } else { Break(()) })
    })?;
    // "Word List" would pass for a pair, but for being written unlike every row below it.
    if let [first, below @ ..] = &mut sample[..]
        && let [title] = &first.cells[..]
        && title.starts_with(char::is_uppercase)
        && title.contains(' ')
        && title.contains(char::is_lowercase)
        && !below.is_empty()
        && below.iter().all(|row| row.cells.len() > 1)
    {
        (first.ends, first.is_surely_a_pair) = (None, false);
    }
    Ok(sample)
}

/// True if the first row has a name where every other has a number or a date.
fn starts_with_names(sample: &[Sampled]) -> bool {
    let [first, below @ ..] = sample else { return false };
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let heads_numbers = |(at, name): (usize, &String)| {
        !name.is_empty() && below.iter().all(|row| row.cells.get(at).is_some_and(has_digit))
    };
    !below.is_empty()
        && !first.cells.iter().any(has_digit)
        && first.cells.iter().enumerate().any(heads_numbers)
}

fn dialect(text: &str) -> Dialect {
    let lines: Vec<&str> =
        text.lines().filter(|line| !content(line).is_empty()).take(SAMPLE_ROWS).collect();
    // What looks like a comment may be part of a cell, as in "Ladder #1,cold,warm".
    let is_usual = |&separator: &char| {
        lines.iter().any(|line| content(line).contains(separator))
            && 2 * lines.iter().filter(|line| trim(line).contains(separator)).count() >= lines.len()
    };
    let separator = declared_separator(text).or(SEPARATORS.into_iter().find(is_usual));
    Dialect { separator: separator.unwrap_or(' '), has_quoting: true }
}

/// The header's place among the rows, and its columns of the ends.
fn header(sample: &[Sampled], wishes: &Wishes) -> Result<Option<(usize, [usize; 2])>, FileError> {
    let stated = |row: &Sampled, ends| names::stated(ends, &row.names(), row.cells.len());
    let by_name =
        wishes.ends.as_ref().filter(|ends| ends.iter().any(|end| end.parse::<usize>().is_err()));
    if let Some(ends) = wishes.ends.as_ref().filter(|_| starts_with_names(sample))
        && let Ok(ends) = stated(&sample[0], ends)
        && sample[0].cells.len() >= sample[1].cells.len()
    {
        return Ok(Some((0, ends)));
    }
    for (at, row) in sample.iter().enumerate() {
        let loose: Vec<&str> =
            row.cells.iter().flat_map(|cell| cell.split([' ', ',', ';', '|'])).collect();
        let found = match by_name {
            Some(ends) => stated(row, ends).ok(),
            None => {
                names::usual(&row.names()).or(names::usual(&loose).filter(|_| loose.len() == 2))
            }
        };
        // Two words in one cell may be a title over a wider header.
        let ends_the_search = row.is_surely_a_pair && row.cells.len() > 1 && by_name.is_none();
        if found.is_some() || ends_the_search {
            return Ok(found.map(|ends| (at, ends)));
        }
    }
    let widest = sample.iter().rev().max_by_key(|row| row.cells.len());
    match by_name.zip(widest) {
        Some((ends, row)) => {
            stated(row, ends).map(|_| None).map_err(|cause| FileError::at(row.line, cause))
        }
        None => Ok(None),
    }
}

impl Table {
    pub(super) fn pick(
        text: &str,
        wishes: &Wishes,
        warnings: &mut Vec<String>,
    ) -> Result<Self, FileError> {
        let dialect = dialect(text);
        let sample = sample(text, dialect)?;
        let found = header(&sample, wishes)?;
        let names = found.map_or(Vec::new(), |(at, _)| sample[at].names());
        let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let stated = wishes.ends.as_ref().map(|ends| names::stated(ends, &names, width));
        let known = stated.transpose().map_err(FileError::new)?.or(found.map(|(_, ends)| ends));

        let mut votes = BTreeMap::new();
        sample
            .iter()
            .filter_map(|row| row.ends)
            .for_each(|ends| *votes.entry(ends).or_insert(0) += 1);
        let likeliest =
            votes.into_iter().rev().max_by_key(|&(_, votes)| votes).map(|(ends, _)| ends);
        let ends = known.or(likeliest).unwrap_or([0, 1]);
        let is_a_pair = |row: &Sampled| match known {
            Some(ends) => {
                ends.iter().all(|&at| row.cells.get(at).is_some_and(|cell| !cell.contains(' ')))
            }
            None => row.ends == Some(ends) || row.is_surely_a_pair,
        };
        // With no pair at all, the first row gets the error.
        let titles = found.map(|(at, _)| at).or(sample.iter().position(is_a_pair)).unwrap_or(0);
        warnings.extend(sample[..titles].iter().map(|Sampled { line, cells, .. }| {
            format!("line {line} is taken as a title: {}", excerpt(&cells.join(" ")))
        }));
        let guessed = found.filter(|_| {
            wishes.ends.is_none()
                || wishes.ends.iter().flatten().all(|end| end.parse::<usize>().is_ok())
        });
        warnings.extend(
            guessed.map(|(at, _)| format!("line {} is taken as the header", sample[at].line)),
        );
        let (header, top) =
            (names.into_iter().map(Into::into).collect(), titles + usize::from(found.is_some()));
        Ok(Self { dialect, header, ends, is_certain: known.is_some(), top })
    }

    pub(super) fn read(
        &mut self,
        text: &str,
        wishes: &Wishes,
        pairs: &mut Pairs,
    ) -> Result<(), FileError> {
        pick::refuse_cut_quotation(text, Layout::Table(self.dialect.separator))?;
        let (top, mut counted) = (std::mem::take(&mut self.top), (0, 1));
        pairs.other_names = self.others(self.header.iter().map(String::as_str));
        rows::each(text, self.dialect, |index, row| {
            // Files joined end to end repeat their header.
            if index >= top && !(self.header.len() > 2 && row.cells().eq(&self.header)) {
                let others = wishes.keeps_columns.then(|| self.others(row.whole_cells()));
                pairs.push(row.line_after(&mut counted), self.ends_of(row)?, others);
            }
            Ok(Continue(()))
        })
    }

    fn others<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Vec<String> {
        let others = cells.enumerate().filter(|(column, _)| !self.ends.contains(column));
        others.map(|(_, cell)| cell.into()).collect()
    }

    fn ends_of<'a>(&self, row: &'a Row) -> Result<[&'a str; 2], FileError> {
        let (width, size) = (self.header.len(), row.cells().len());
        let ends_come_first = self.ends[0].max(self.ends[1]) == 1;
        if let Some(words) = bare_pair(row).filter(|_| ends_come_first && width <= 2) {
            return Ok(self.ends.map(|column| words[column]));
        }
        // A cell that is missing or split may have moved the ends.
        let has_moved = size > width || self.dialect.separator == ' ' && size < width;
        if width > 0 && has_moved && !(ends_come_first && two_words(row) == Some([0, 1])) {
            return Err(row.error(format!("has {size} cells, but the header has {width}")));
        }
        let ends = self.ends.map(|column| row.cell(column));
        let is_blank = ends == ["", ""] && self.dialect.separator != ' ';
        if is_blank || self.is_certain && !ends.contains(&"") || two_words(row) == Some(self.ends) {
            return Ok(ends);
        }
        let cells: Vec<&str> = row.cells().collect();
        let way_out = if self.is_certain && size.max(width) > 2 {
            let lacking = if ends[0].is_empty() { "begin" } else { "end" };
            format!("fill in its {lacking} word, or put \"#\" before the row")
        } else if size > 2 {
            format!("to say which columns are the ends, {}", names::FLAGS)
        } else {
            "put two words on each line, and \"#\" before a title".into()
        };
        let written = excerpt(&cells.join(&self.dialect.separator.to_string()));
        Err(row.error(format!("{written} is not a pair; {way_out}")))
    }
}
