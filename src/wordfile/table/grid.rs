//! Keeps each cell of a row under its own name.
//!
//! With white space between cells, an empty cell or one with spaces in it would shift the rest of
//! its row. Such a row is mended if it shows which cell is which, and refused if it does not.

use super::header::Header;
use super::profile::Profile;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{Cells, bare, content};
use crate::wordfile::names::has_number;
use crate::wordfile::number::Cell;
use crate::wordfile::rows::Row;

pub(super) struct Grid {
    /// None for JSON, whose cells cannot move.
    separator: Option<char>,
    /// For each column, whether it holds numbers, if that is known.
    kinds: Vec<Option<bool>>,
}

/// True if an empty cell may be written in it, with one space on each side.
fn has_gap(row: &Row) -> bool {
    row.written.starts_with(' ') || content(&row.written).contains("  ")
}

/// The cells of a line that has one space between cells, and so two around an empty one. A space
/// at its end stands before an empty cell, or means nothing.
fn by_single_spaces(line: &str, width: usize) -> impl Iterator<Item = Vec<&str>> {
    let splits =
        [line, line.trim_end()].map(|line| line.split(' ').take(width + 1).collect::<Vec<_>>());
    splits.into_iter().filter(move |cells| cells.len() == width)
}

/// Without a header, rows of three cells or more are phrases unless nearly all have that width.
fn spaced_width(rows: &[Row]) -> usize {
    let has_width = |row: &&Row, width| {
        row.size() == width
            || row.size() > 2 && by_single_spaces(&row.written, width).next().is_some()
    };
    let is_shared = |&width: &usize| {
        width > 2 && 10 * rows.iter().filter(|row| has_width(row, width)).count() >= 9 * rows.len()
    };
    let widest =
        || rows.iter().map(Row::size).max().filter(|_| rows.iter().all(|row| row.size() > 2));
    rows.iter().take(10).map(Row::size).find(is_shared).or_else(widest).unwrap_or(2)
}

impl Grid {
    /// The kinds of the columns come from the rows whose cells are least likely to have moved.
    pub(super) fn of(header: &Header, rows: &[Row], separator: Option<char>) -> Self {
        let is_spaced = separator == Some(' ');
        let width =
            header.width().unwrap_or_else(|| if is_spaced { spaced_width(rows) } else { 0 });
        let kinds_of = |is_plain: &dyn Fn(&Row) -> bool| -> Vec<Option<bool>> {
            let mut columns = vec![Profile::default(); width];
            for row in rows.iter().filter(|row| is_plain(row)) {
                columns
                    .iter_mut()
                    .zip(row.cells.iter())
                    .for_each(|(column, cell)| column.observe(cell));
            }
            columns.iter().map(|column| (!column.is_empty()).then(|| column.is_numeric())).collect()
        };
        let is_single = |row: &Row| is_spaced && !has_gap(&header.row) && !has_gap(row);
        let exact = Some(kinds_of(&|row| is_single(row) && row.cells.len() == width));
        let with_notes = || {
            let kinds = kinds_of(&|row| {
                is_single(row) && row.cells.len() > width && has_number(&row.filled())
            });
            Some(kinds)
                .filter(|kinds| header.width().is_some() && kinds.last() == Some(&Some(false)))
        };
        let kinds = exact.filter(|kinds| kinds.contains(&Some(true))).or_else(with_notes);
        let is_full = |row: &Row| row.cells.len() == width || !is_spaced && row.cells.len() > width;
        Self { separator, kinds: kinds.unwrap_or_else(|| kinds_of(&is_full)) }
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.separator == Some(' ')
    }

    /// True if a row with text where its score should be is a phrase, as `hot dog` is.
    pub(super) fn has_phrases(&self) -> bool {
        self.is_spaced() && self.kinds.len() <= 2
    }

    /// The place of a number among texts, or of a text among numbers. The first cell cannot have moved.
    fn first_misfit<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Option<usize> {
        let is_misfit = |(cell, kind): (&str, &Option<bool>)| match Cell::parse(cell) {
            Cell::Missing => false,
            cell => kind.is_some_and(|is_numeric| is_numeric != cell.is_number()),
        };
        cells.zip(&self.kinds).skip(1).position(is_misfit).map(|at| at + 1)
    }

    /// Gives a row that is set out with spaces as many cells as the table has, if it shows how.
    pub(super) fn mend(&self, row: &mut Row) {
        let (width, size) = (self.kinds.len(), row.cells.len());
        let is_fine =
            || size == width && (!has_gap(row) || self.first_misfit(row.cells.iter()).is_none());
        if !self.is_spaced() || width <= 2 || is_fine() {
            return;
        }
        // A last column of notes takes the rest of the line.
        let has_notes = self.kinds[width - 1] == Some(false);
        let noted = (has_notes && size > width).then(|| row.cells.iter().take(width).collect());
        let gapped_and_noted =
            has_notes.then(|| row.written.trim_end().splitn(width, ' ').collect());
        let mut readings =
            by_single_spaces(&row.written, width).chain(noted).chain(gapped_and_noted);
        let fits = |cells: &Vec<&str>| {
            cells.len() == width && self.first_misfit(cells.iter().map(|cell| bare(cell))).is_none()
        };
        let mended = readings.find(fits).map(|cells| cells.into_iter().map(bare).collect());
        drop(readings);
        if let Some(cells) = mended {
            row.cells = cells;
        }
    }

    /// True for several words between spaces that are no row of the table.
    pub(super) fn is_phrase(&self, row: &Row) -> bool {
        let (width, size) = (self.kinds.len(), row.cells.len());
        self.is_spaced()
            && size != width
            && size > 1
            && match size > width {
                true => width <= 2 || self.first_misfit(row.cells.iter()).is_some(),
                false => !has_number(&row.filled()),
            }
    }

    /// Refuses a row that is too wide, or whose cells up to `last_read` may have moved.
    pub(super) fn check(
        &self,
        row: &Row,
        header: &Header,
        last_read: usize,
    ) -> Result<(), FileError> {
        let (width, size) = (self.kinds.len(), row.cells.len());
        let Some(separator) = self.separator.filter(|_| width > 0 && size != width) else {
            return Ok(());
        };
        let is_misfit = || self.first_misfit(row.cells.iter()).is_some_and(|at| at <= last_read);
        let way_out = match separator {
            ' ' if last_read == 0 || size == 1 => return Ok(()),
            ' ' if size < width
                && !is_misfit()
                && self.lacks_only_its_end(row, header, last_read) =>
            {
                return Ok(());
            }
            ' ' => "write NA for a gap, and put quotes around a cell with spaces".into(),
            _ if row.size() > width => format!("put quotes around a cell that holds {separator:?}"),
            _ if size < width && is_misfit() => "keep the separator of a cell that is empty".into(),
            _ => return Ok(()),
        };
        let top = if header.width().is_some() { "the header has" } else { "other rows have" };
        let size = if size > width { row.size() } else { size };
        Err(FileError::at(row.line, format!("has {size} cells, but {top} {width}; {way_out}")))
    }

    /// In columns that line up, a cell has moved if it stands under a later name. In others, a
    /// number may have moved if the next column has numbers too.
    fn lacks_only_its_end(&self, row: &Row, header: &Header, last_read: usize) -> bool {
        let last = last_read.min(row.cells.len() - 1);
        let indent = |line: &str, column: usize| {
            let cell = Cells::new(line, ' ').nth(column)?;
            Some(line[..cell.as_ptr().addr() - line.as_ptr().addr()].chars().count())
        };
        match indent(&header.row.written, last + 1).filter(|_| has_gap(row)) {
            Some(next) => indent(&row.written, last) < Some(next),
            None => self.kinds[last] != Some(true) || self.kinds[last + 1] != Some(true),
        }
    }
}
