//! Finds a table's header, and the titles above it.

use super::profile::{Profile, is_near_number};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::layout::MAX_TITLE_LINES;
use crate::wordfile::line::{Case, are_alike};
use crate::wordfile::names::{
    self, Name, has_name, has_number, is_all_names, names_a_column, names_both,
};
use crate::wordfile::number::{is_digits, is_text};
use crate::wordfile::options::Options;
use crate::wordfile::rows::Row;

/// How many rows show what stands under a name.
const ROWS_BELOW: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Header {
    /// Empty if there is no header.
    pub(super) names: Vec<String>,
    /// The line of the header, or else of the first row of data.
    pub(super) line: usize,
    /// How many rows come before the data.
    pub(super) rows: usize,
    /// The header as the file has it, and whether that is a table of text and not JSON.
    pub(super) row: Row,
    pub(super) is_text: bool,
    /// The keys from this place on are stated, but were not in the first records.
    pub(super) unseen: std::ops::Range<usize>,
    pub(super) warning: Option<String>,
}

impl Header {
    /// A key that is stated may first appear after the sample, so it is given a column now.
    pub(super) fn of_keys(
        keys: &mut Vec<String>,
        sample: &[Row],
        is_whole: bool,
        options: &Options,
    ) -> Self {
        let seen = keys.len();
        for name in options.names().filter(|_| !is_whole) {
            if !keys.iter().any(|key| key.eq_ignore_ascii_case(name)) {
                keys.push(name.into());
            }
        }
        let line = sample.first().map_or(1, |row| row.line);
        Self { names: keys.clone(), line, unseen: seen..keys.len(), ..Self::default() }
    }

    pub(super) fn find(
        sample: &[Row],
        separator: Option<char>,
        options: &Options,
    ) -> Result<Self, FileError> {
        let is_spaced = separator == Some(' ');
        let top: Vec<Vec<&str>> = sample.iter().take(MAX_TITLE_LINES).map(Row::filled).collect();
        let below = |at: usize| &sample[at + 1..sample.len().min(at + 1 + ROWS_BELOW)];
        let fits = |at: usize| !is_spaced || heads_spaced_rows(&top[at], below(at));
        let is_title = |at: usize| {
            let (row, next) = (&top[at], top.get(at + 1));
            let is_prose = is_spaced && row.iter().take(2).all(|cell| is_text(cell));
            let is_lone_name = row.len() == 1
                && (Name::of(row[0]).is_scores() || next.is_none_or(|n| n.len() == 1));
            let is_on_grid = || has_number(row) && below(at).iter().all(|r| r.size() > 2);
            match row.len() {
                1 => !(is_lone_name && Name::of(row[0]) != Name::Unknown),
                _ if is_spaced => is_prose && !fits(at) && !is_on_grid(),
                _ => row[0].contains(' ') && !names_a_column(row) && !heads_numbers(row, below(at)),
            }
        };
        let first = (0..top.len()).find(|&at| !is_title(at));
        let stated =
            |at: &usize| options.names().filter(|name| names::holds(&top[*at], name)).count();
        // A title may be a name too, so the header is the row with most of them.
        let by_stated = (0..top.len())
            .rev()
            .max_by_key(|at| (stated(at), stated(at) > 0 && fits(*at) && top[*at].len() > 1));
        let by_usual = || (0..top.len()).find(|&at| names_both(&top[at]) && fits(at));
        let found = match options.header {
            Some(false) => None,
            _ if options.names().next().is_some() => {
                by_stated.filter(|at| stated(at) > 0).or(first)
            }
            _ => by_usual(),
        };
        let at = found.or(first).unwrap_or(0);
        let Some(row) = sample.get(at) else { return Ok(Self::default()) };
        let mut header = Self { line: row.line, is_text: separator.is_some(), ..Self::default() };
        let is_header = match options.header {
            Some(is_header) => is_header,
            None => found.is_some() || fits(at) && header.is_at(&top[at], below(at), options)?,
        };
        if is_header {
            (header.rows, header.row) = (at + 1, row.clone());
            let unnamed = has_row_names(row, below(at), separator).then(String::new);
            header.names = unnamed.into_iter().chain(top[at].iter().map(|&n| n.into())).collect();
        } else {
            // A word alone above the first score is a row, unless it is written as no row is.
            let case = top[at].iter().map(|cell| Case::of(cell)).find(|&case| case != Case::None);
            let is_word = |row: &[&str]| {
                row.len() == 1
                    && (Case::of(row[0]) != Case::Capitalised || case == Some(Case::Capitalised))
            };
            header.rows = top[..at].iter().position(|row| is_word(row)).unwrap_or(at);
        }
        Ok(header)
    }

    /// Whether `row`, which is the first below any titles, is a header.
    fn is_at(&mut self, row: &[&str], below: &[Row], options: &Options) -> Result<bool, FileError> {
        let columns = profiles(below, row.len());
        let column = |at: usize| below.iter().map(move |row| row.cell(at));
        let is_like_its_column = |at: usize| are_alike(column(at).chain([row[at]]));
        let is_known = |cell: &&str| Name::of(cell) != Name::Unknown || names::is_measure(cell);
        if row[0].is_empty() && !columns[0].is_empty() && column(0).all(|cell| !cell.is_empty()) {
            return Ok(true);
        } else if columns.iter().any(Profile::is_numeric) && heads_numbers(row, below) {
            if !row.iter().any(is_known) && is_like_its_column(0) {
                self.warning = Some(format!("line {} is left out as the header", self.line));
            }
            return Ok(true);
        } else if has_number(row) || row.iter().any(|cell| is_near_number(cell)) {
            return Ok(false);
        } else if is_all_names(row) || below.is_empty() {
            return Ok(has_name(row, |name| name != Name::Unknown));
        }
        let stands_out = |at: usize| column(at).all(|cell| Case::of(cell) != Case::of(row[at]));
        let recurs = |at: usize| column(at).any(|cell| cell == row[at]) && !row[at].is_empty();
        if below.len() > 1 && (0..row.len()).all(stands_out) {
            return Ok(true);
        } else if !has_name(row, |name| name != Name::Unknown)
            || (0..row.len()).any(recurs)
            || !row.iter().all(|c| is_text(c))
        {
            return Ok(false);
        } else if !(0..row.len()).all(is_like_its_column) {
            return Ok(true);
        }
        let cause = format!("{} could be a header or a row", excerpt(&row.join(" ")));
        Err(options.origin.ambiguous(self.line, cause, "header", ["true", "false"]))
    }

    /// Empty for a column that has none.
    pub(super) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    pub(super) fn width(&self) -> Option<usize> {
        Some(self.names.len()).filter(|&width| width > 0)
    }

    /// Files joined end to end repeat their header.
    pub(super) fn is_repeated(&self, row: &Row) -> bool {
        !self.row.cells.is_empty()
            && row.cell(0) == self.row.cell(0)
            && row.filled() == self.row.filled()
    }

    /// Refuses a first row of data that has only names above the numbers, such as their units.
    pub(super) fn refuse_second_row(
        &self,
        data: &[Row],
        separator: Option<char>,
    ) -> Result<(), FileError> {
        let Some((first, below)) = data.split_first().filter(|_| self.is_text) else {
            return Ok(());
        };
        let (row, below) = (first.filled(), &below[..below.len().min(ROWS_BELOW)]);
        let may_be_one = self.width() >= Some(row.len())
            && (separator != Some(' ') || self.width() == Some(row.len()));
        if !may_be_one || has_number(&row) || !heads_numbers(&row, below) || self.is_repeated(first)
        {
            return Ok(());
        }
        let cause = format!(
            "{} has text above numbers, as a second header row has; keep one row of names, and put \
             \"#\" before the other, or correct the number",
            excerpt(&row.join(" "))
        );
        Err(FileError::at(first.line, cause))
    }
}

fn profiles(rows: &[Row], width: usize) -> Vec<Profile> {
    let mut profiles = vec![Profile::default(); width];
    for row in rows {
        profiles.iter_mut().zip(row.cells.iter()).for_each(|(profile, cell)| profile.observe(cell));
    }
    profiles
}

/// True if the row has a name above a column of numbers.
fn heads_numbers(row: &[&str], below: &[Row]) -> bool {
    let is_name = |cell: &str| is_text(cell) && !is_near_number(cell);
    row.iter()
        .zip(profiles(below, row.len()))
        .any(|(cell, column)| column.is_numeric() && is_name(cell))
}

/// With white space between cells, a title splits as a header does. A header has a usual name,
/// and most rows are as wide as it is.
fn heads_spaced_rows(row: &[&str], below: &[Row]) -> bool {
    let width = row.len();
    let has_exact_row = below.iter().any(|other| other.size() == width);
    let is_as_wide = |other: &&Row| match other.size() {
        size if size >= width => size <= width + 1 || width > 2,
        size => {
            width == 2 || (size > 2 || has_exact_row) && other.written.split(' ').count() >= width
        }
    };
    // In "English words" and "My word scores", "word" stands above numbers.
    let is_misplaced =
        |(name, column): (&&str, Profile)| Name::of(name) == Name::Words && column.is_numeric();
    let is_title = row.iter().zip(profiles(below, width)).skip(1).any(is_misplaced)
        && below.iter().any(|other| is_text(other.cell(0)));
    let is_named =
        has_name(row, |name| name != Name::Unknown) || row.iter().any(|n| names::is_measure(n));
    is_named && !is_title && 2 * below.iter().filter(is_as_wide).count() >= below.len()
}

/// R's `write.table` starts each row with a name or a number, for which the header has no cell.
fn has_row_names(header: &Row, below: &[Row], separator: Option<char>) -> bool {
    let is_longer = |row: &Row| row.size() == header.size() + 1;
    // A decimal comma makes a CSV's rows longer too, but never puts a word second.
    let is_numbered = |row: &Row| {
        is_digits(row.cell(0))
            && (separator != Some(',') || is_text(row.cell(1)) || row.written.starts_with('"'))
    };
    let is_named = |row: &Row| {
        is_text(row.cell(0)) && Name::of(header.cell(0)).is_scores() && !is_text(row.cell(1))
    };
    !below.is_empty()
        && below.iter().all(|row| is_longer(row) && (is_numbered(row) || is_named(row)))
}
