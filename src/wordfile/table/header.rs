//! Finds a table's header.

use super::titles::{Top, heads_numbers, names_only_words};
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::line::{Case, are_alike, is_capitalised};
use crate::wordfile::names::{Name, is_all_names, is_known, names_both};
use crate::wordfile::number::{Cell, count_from_zero, is_digits, is_near_number, is_text};
use crate::wordfile::options::Options;
use crate::wordfile::rows::{MAX_TITLES, Row};

#[derive(Debug, Default)]
pub(super) struct Header {
    /// Empty if there is no header.
    pub(super) names: Vec<String>,
    /// The header as the file has it. With none, only the line of the first row is set.
    pub(super) row: Row,
    /// How many rows above it are titles.
    pub(super) titles: usize,
}

impl Header {
    /// `sample` is not empty.
    pub(super) fn find(sample: &[Row], is_spaced: bool, options: &Options) -> Result<Self> {
        let names = sample.iter().flat_map(|row| row.new_keys.clone()).collect();
        let none = Self { names, row: Row { line: sample[0].line, ..Row::default() }, titles: 0 };
        if !none.names.is_empty() {
            return Ok(none);
        } else if is_spaced && options.header != Some(false) && is_vector_of_r(sample) {
            let names = vec![String::new(), "x".into()];
            return Ok(Self { names, row: sample[0].clone(), titles: 0 });
        }
        let top = Top { sample, is_spaced, has_header: options.header == Some(true) };
        // A title may have a stated name too, so the header is the first row with most of them.
        let stated = |at: usize| options.names_in(&sample[at]);
        let is_named = |&at: &usize| match options.names().next() {
            _ if options.header == Some(false) => false,
            Some(_) => stated(at) > 0,
            None => names_both(&sample[at].filled()) && top.fits(at),
        };
        let rank = |&at: &usize| (stated(at), sample[at].size() > 1 && top.fits(at));
        let mut places = 0..sample.len().min(MAX_TITLES);
        let named = places.clone().filter(is_named).rev().max_by_key(rank);
        let at = named.or(places.find(|&at| !top.is_title(at))).unwrap_or(0);
        let (row, below) = (&sample[at], top.below(at));
        let is_sure = named.is_some() || options.names().next().is_some();
        let is_header =
            options.header.or(is_sure.then_some(true)).or((!top.fits(at)).then_some(false));
        let Some(is_header) = is_header.or_else(|| looks_like_header(row, below)) else {
            let doubt = FileError::quoting(row.line, &row.text(), "could be a header or a row");
            return Err(doubt.ask(options.origin, "header", &["true", "false"]));
        };
        if !is_header {
            // A word alone above the first score is a row, unless it is written as no row is.
            let is_like = |word: &str| {
                options.header.is_some()
                    || !is_capitalised(word)
                    || is_capitalised(row.cells.text())
            };
            let is_word = |lone: &Row| !lone.text().contains(' ') && is_like(&lone.text());
            let named = sample[..at].iter().rposition(names_only_words).map_or(0, |name| name + 1);
            let titles = (named..at).find(|&lone| is_word(&sample[lone])).unwrap_or(at);
            return Ok(Self { titles, ..none });
        }
        let unnamed = has_row_names(row, below).then_some("");
        let names: Vec<String> = unnamed.into_iter().chain(row.filled()).map(Into::into).collect();
        if let [next, rest @ ..] = below
            && (next.size() == names.len() || !is_spaced && next.size() < names.len())
            && (!next.has_number() && heads_numbers(next, rest) && next.cells != row.cells)
        {
            let cause = "has text above numbers, as a second header row has; keep one row of \
                         names, and put \"#\" before the other, or correct the number";
            return Err(FileError::quoting(next.line, &next.text(), cause));
        }
        Ok(Self { names, row: row.clone(), titles: at })
    }

    /// Empty for a column that has none.
    pub(super) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    /// True for the header itself. Files joined end to end repeat it.
    pub(super) fn is(&self, row: &Row) -> bool {
        row.cell(0) == self.row.cell(0) && row.filled() == self.row.filled()
    }
}

/// Whether `row`, which is the first below any titles, is a header, if that can be told.
fn looks_like_header(row: &Row, below: &[Row]) -> Option<bool> {
    let (names, column) = (row.filled(), |at: usize| below.iter().map(move |row| row.cell(at)));
    let is_like_its_column = |at: usize| are_alike(column(at).chain([row.cell(at)]));
    let stands_out = |at: usize| column(at).all(|cell| Case::of(cell) != Case::of(names[at]));
    let has_known = names.iter().any(|name| is_known(name));
    // In `cat,yes,no`, "no" is a value like those below it, and not short for "number".
    let is_a_value =
        |at| below.iter().any(|other| other.cell(at) == row.cell(at) && other.cells != row.cells);
    let is_gap = |name: &&str| !name.is_empty() && Cell::parse(name) == Cell::Missing;
    let lacks_score = names.iter().skip(1).any(is_gap) && !Name::of(row.cell(0)).is_words();
    if heads_numbers(row, below) || row.cell(0).is_empty() && !column(0).any(str::is_empty) {
        // `bat,unknown` above `bet,2` may be a row whose score is at fault.
        (has_known || !is_like_its_column(0)).then_some(true)
    } else if names.iter().any(|name| is_near_number(name)) || row.has_number() || lacks_score {
        let are_numbered = names.len() > 1 && count_from_zero(names.iter().copied());
        Some(are_numbered && below.iter().all(|row| is_text(row.cell(0))))
    } else if is_all_names(row.cells.iter())
        || !below.is_empty() && (0..names.len()).all(stands_out)
    {
        Some(true)
    } else if (0..names.len()).any(|at| Name::of(names[at]) != Name::Unknown && !is_a_value(at)) {
        (!(0..names.len()).all(is_like_its_column) && names.iter().all(|n| is_text(n)))
            .then_some(true)
    } else {
        Some(false)
    }
}

/// R's `write.table` and pandas' `to_string` start each row with a name or a number, for which the
/// header has no cell.
fn has_row_names(header: &Row, below: &[Row]) -> bool {
    let has_name = |row: &Row| match (is_digits(row.cell(0)), Name::of(header.cell(0))) {
        (true, Name::Ids | Name::Ranks) if is_text(row.cell(1)) => {
            row.cell(1).contains(char::is_numeric)
        }
        // A decimal comma makes a CSV's rows longer too, but never puts a word second.
        (true, _) => is_text(row.cell(1)) || !row.written.starts_with(&format!("{},", row.cell(0))),
        (false, name) => name.is_scores() && !is_text(row.cell(1)),
    };
    let indent = |row: &Row| row.written.len() - row.written.trim_start_matches(' ').len();
    let is_left_of_names = |row: &Row| indent(row) + row.cell(0).len() < indent(header);
    let is_longer = |row: &Row| row.cells.len() == header.size() + 1 && has_name(row);
    below.iter().any(|row| row.size() > header.size())
        && (below.iter().all(is_longer) || below.iter().all(is_left_of_names))
}

/// R writes a vector with such row names too, and names its one column x.
fn is_vector_of_r(rows: &[Row]) -> bool {
    let [header, below @ ..] = rows else { return false };
    let is_named_x =
        |first: &Row| header.written == "\"x\"" || header.written == "x" && first.cell(0) == "1";
    below.first().is_some_and(is_named_x) && below.iter().all(|row| row.size() == 2)
}
