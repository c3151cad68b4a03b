//! Tells the titles above a table from its header and its rows.

use super::column::columns;
use crate::wordfile::line::is_capitalised;
use crate::wordfile::names::{Name, is_known};
use crate::wordfile::number::{is_digits, is_near_number, is_text};
use crate::wordfile::rows::Row;

/// How many rows show what stands under a name.
const ROWS_BELOW: usize = 200;

/// The first rows of a table.
pub(super) struct Top<'a> {
    pub(super) sample: &'a [Row],
    pub(super) is_spaced: bool,
    /// True if the user says so.
    pub(super) has_header: bool,
}

impl<'a> Top<'a> {
    pub(super) fn below(&self, at: usize) -> &'a [Row] {
        &self.sample[at + 1..self.sample.len().min(at + 1 + ROWS_BELOW)]
    }

    /// True if the row has the shape of a header for those below it.
    pub(super) fn fits(&self, at: usize) -> bool {
        let (row, below) = (&self.sample[at], self.below(at));
        let is_as_wide = below.first().is_some_and(|next| next.size() == row.size());
        !self.is_spaced || self.has_header && is_as_wide || heads_spaced_rows(row, below)
    }

    pub(super) fn is_title(&self, at: usize) -> bool {
        let (row, below) = (&self.sample[at], self.below(at));
        // pandas prints the name of an index on a line of its own, below those of the columns.
        let is_above_index =
            row.written.starts_with(' ') && below.first().is_some_and(names_only_words);
        let heads_rows = |next| self.fits(at + 1) && heads_numbers(next, self.below(at + 1));
        match &row.filled()[..] {
            [] => true,
            _ if self.is_spaced && (is_above_index || counts_alleles(row, below)) => true,
            [only] => !Name::of(only).is_scores() && below.iter().any(|row| row.size() > 1),
            names if !self.is_spaced => {
                names[0].contains(' ') && !names.iter().any(|n| is_known(n))
            }
            // "My word list" splits as a header does, but the true header follows it.
            [first, ..] if is_capitalised(first) && below.first().is_some_and(heads_rows) => true,
            [first, second, ..] => {
                let is_prose = is_text(second) && !row.has_number();
                !self.fits(at) && (is_prose || is_capitalised(first) && heads_numbers(row, below))
            }
        }
    }
}

pub(super) fn names_only_words(row: &Row) -> bool {
    row.size() == 1 && Name::of(row.cell(0)).is_words()
}

/// A landscape in MAGELLAN's format starts with the number of alleles at each locus.
fn counts_alleles(row: &Row, below: &[Row]) -> bool {
    let has_loci = |other: &Row| {
        let is_allele = |(count, allele): (&str, &str)| is_digits(count) && allele < count;
        other.size() == row.size() + 1 && row.cells.iter().zip(other.cells.iter()).all(is_allele)
    };
    row.size() > 1 && !below.is_empty() && below.iter().all(has_loci)
}

/// True if the row has a name above a column of numbers.
pub(super) fn heads_numbers(row: &Row, below: &[Row]) -> bool {
    let mut columns = row.cells.iter().zip(columns(below, row.size()));
    columns.any(|(cell, column)| column.is_numeric && is_text(cell) && !is_near_number(cell))
}

/// Between spaces, a title splits as a header does. A header has a usual name, and most rows are
/// as wide as it is. In "English words", "words" stands above numbers.
fn heads_spaced_rows(row: &Row, below: &[Row]) -> bool {
    let width = row.size();
    let has_full_row = below.iter().any(|other| other.size() >= width.min(3));
    let is_as_wide = |other: &&Row| match width {
        ..=2 => other.size() <= width + 1,
        _ => has_full_row && other.written.split(char::is_whitespace).count() >= width,
    };
    let mut later = row.cells.iter().zip(columns(below, width)).skip(1);
    let is_title = later.any(|(name, column)| Name::of(name) == Name::Words && column.is_numeric)
        && below.iter().any(|other| is_text(other.cell(0)));
    let fits = 2 * below.iter().filter(is_as_wide).count() >= below.len();
    fits && !is_title && row.cells.iter().any(is_known)
}
