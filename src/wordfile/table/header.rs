//! Finds a table's header, and the titles above it.

use super::profile::{is_near_number, profiles};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{Case, are_alike};
use crate::wordfile::names::{Name, has_name, is_all_names, is_known, names_both};
use crate::wordfile::number::{is_digits, is_text};
use crate::wordfile::options::Options;
use crate::wordfile::rows::{MAX_TITLES, Row};

/// How many rows show what stands under a name.
const ROWS_BELOW: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Header {
    /// Empty if there is no header.
    pub(super) names: Vec<String>,
    /// The header as the file has it. With none, only the line of the first row is set.
    pub(super) row: Row,
    /// How many rows are titles. The header, if it is a row, comes next.
    pub(super) titles: usize,
}

impl Header {
    /// `sample` is not empty.
    pub(super) fn find(
        sample: &[Row],
        separator: Option<char>,
        options: &Options,
    ) -> Result<Self, FileError> {
        let none = Self { row: Row { line: sample[0].line, ..Row::default() }, ..Self::default() };
        if !sample[0].new_keys.is_empty() {
            return Ok(Self {
                names: sample.iter().flat_map(|row| row.new_keys.clone()).collect(),
                ..none
            });
        }
        let (top, is_spaced) = (0..sample.len().min(MAX_TITLES), separator == Some(' '));
        let below = |at: usize| &sample[at + 1..sample.len().min(at + 1 + ROWS_BELOW)];
        let fits = |at: usize| !is_spaced || heads_spaced_rows(&sample[at], below(at));
        let is_title = |at: usize| match &sample[at].filled()[..] {
            [] => true,
            [only] => !Name::of(only).is_scores() && below(at).iter().any(|row| row.size() > 1),
            [first, second, ..] if is_spaced => {
                let is_on_grid = sample[at].has_number() && below(at).iter().all(|r| r.size() > 2);
                is_text(first) && is_text(second) && !fits(at) && !is_on_grid
            }
            row => {
                row[0].contains(' ')
                    && !has_name(row, Name::is_words)
                    && !heads_numbers(&sample[at], below(at))
            }
        };
        // A title may have a stated name too, so the header is the first row with most of them.
        let stated =
            |&at: &usize| (options.names_in(&sample[at]), sample[at].size() > 1 && fits(at));
        let named = match options.header {
            Some(false) => None,
            _ if options.names().next().is_none() => {
                top.clone().find(|&at| names_both(&sample[at].filled()) && fits(at))
            }
            _ => {
                top.clone().filter(|&at| options.names_in(&sample[at]) > 0).rev().max_by_key(stated)
            }
        };
        let at = named.or(top.clone().find(|&at| !is_title(at))).unwrap_or(0);
        let (row, below) = (&sample[at], below(at));
        let is_header = match options.header {
            Some(is_header) => is_header,
            None if options.names().next().is_some() || named.is_some() => true,
            None => {
                fits(at)
                    && is_header(row, below).ok_or_else(|| {
                        let cause = format!(
                            "{} could be a header or a row",
                            excerpt(&row.filled().join(" "))
                        );
                        options.origin.ambiguous(row.line, cause, "header", ["true", "false"])
                    })?
            }
        };
        if !is_header {
            // A word alone above the first score is a row, unless it is written as no row is.
            let is_capitalised = |row: &Row| Case::of(row.cells.text()) == Case::Capitalised;
            let is_word = |lone: &Row| {
                lone.size() == 1
                    && !lone.cell(0).contains(' ')
                    && (!is_capitalised(lone) || is_capitalised(row))
            };
            return Ok(Self {
                titles: sample[..at].iter().position(is_word).unwrap_or(at),
                ..none
            });
        }
        let unnamed = has_row_names(row, below, separator).then_some("");
        let names = unnamed.into_iter().chain(row.filled()).map(Into::into).collect();
        let header = Self { names, row: row.clone(), titles: at };
        header.refuse_second_row(below, is_spaced).map(|()| header)
    }

    /// Empty for a column that has none.
    pub(super) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// True for the header itself. Files joined end to end repeat it.
    pub(super) fn is(&self, row: &Row) -> bool {
        row.cell(0) == self.row.cell(0) && row.filled() == self.row.filled()
    }

    /// Refuses a first row of data that has only names above the numbers, such as their units.
    fn refuse_second_row(&self, data: &[Row], is_spaced: bool) -> Result<(), FileError> {
        let Some((row, below)) = data.split_first() else { return Ok(()) };
        let may_be_one =
            row.size() == self.names.len() || !is_spaced && row.size() < self.names.len();
        if !may_be_one || row.has_number() || !heads_numbers(row, below) || self.is(row) {
            return Ok(());
        }
        let cause = "has text above numbers, as a second header row has; keep one row of names, \
                     and put \"#\" before the other, or correct the number";
        Err(FileError::at(row.line, format!("{} {cause}", excerpt(&row.filled().join(" ")))))
    }
}

/// Whether `row`, which is the first below any titles, is a header, if that can be told.
fn is_header(row: &Row, below: &[Row]) -> Option<bool> {
    let (names, column) = (row.filled(), |at: usize| below.iter().map(move |row| row.cell(at)));
    let is_like_its_column = |at: usize| are_alike(column(at).chain([row.cell(at)]));
    let has_known = names.iter().any(|name| is_known(name));
    let is_over_index =
        row.cell(0).is_empty() && !below.is_empty() && !column(0).any(str::is_empty);
    if is_over_index || heads_numbers(row, below) {
        // `bat,unknown` above `bet,2` may be a row whose score is at fault.
        return (has_known || below.len() < 2 || !is_like_its_column(0)).then_some(true);
    } else if row.has_number() || names.iter().any(|name| is_near_number(name)) {
        return Some(false);
    } else if is_all_names(&names) || below.is_empty() {
        return Some(has_known);
    }
    let stands_out = |at: usize| column(at).all(|cell| Case::of(cell) != Case::of(names[at]));
    let recurs = |at: usize| !is_text(names[at]) || column(at).any(|cell| cell == names[at]);
    if below.len() > 1 && (0..names.len()).all(stands_out) {
        Some(true)
    } else if !has_name(&names, |name| name != Name::Unknown) || (0..names.len()).any(recurs) {
        Some(false)
    } else {
        (!(0..names.len()).all(is_like_its_column)).then_some(true)
    }
}

/// True if the row has a name above a column of numbers.
fn heads_numbers(row: &Row, below: &[Row]) -> bool {
    let mut columns = row.cells.iter().zip(profiles(below, row.size()));
    columns.any(|(cell, column)| column.is_numeric() && is_text(cell) && !is_near_number(cell))
}

/// Between spaces, a title splits as a header does. A header has a usual name, and most rows are
/// as wide as it is.
fn heads_spaced_rows(row: &Row, below: &[Row]) -> bool {
    let width = row.size();
    let is_as_wide = |other: &&Row| match other.size() {
        size if width <= 2 => size <= width + 1,
        size => {
            size >= width || size > 2 && other.gapped.as_ref().is_some_and(|g| g.len() >= width)
        }
    };
    // In "English words" and "My word scores", "word" stands above numbers.
    let mut columns = row.cells.iter().zip(profiles(below, width)).skip(1);
    let is_title = columns
        .any(|(name, column)| Name::of(name) == Name::Words && column.is_numeric())
        && below.iter().any(|other| is_text(other.cell(0)));
    row.cells.iter().any(is_known)
        && !is_title
        && 2 * below.iter().filter(is_as_wide).count() >= below.len()
}

/// R's `write.table` starts each row with a name or a number, for which the header has no cell.
fn has_row_names(header: &Row, below: &[Row], separator: Option<char>) -> bool {
    let has_name = |row: &Row| match is_digits(row.cell(0)) {
        // A decimal comma makes a CSV's rows longer too, but never puts a word second.
        true => separator != Some(',') || is_text(row.cell(1)) || row.written.starts_with('"'),
        false => Name::of(header.cell(0)).is_scores() && !is_text(row.cell(1)),
    };
    !below.is_empty() && below.iter().all(|row| row.size() == header.size() + 1 && has_name(row))
}
