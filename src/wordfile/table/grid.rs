//! Keeps each cell of a row under its own name.
//!
//! Between spaces, an empty cell or one with spaces in it would shift the rest of its row. Such a
//! row is mended if it shows which cell is which, and refused if it does not.

use super::column::columns;
use super::header::Header;
use crate::engine::StringList;
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::line::is_letters;
use crate::wordfile::number::{is_number, is_text};
use crate::wordfile::rows::Row;

pub(super) struct Grid {
    is_spaced: bool,
    /// For each column, whether it holds numbers, if that is known.
    kinds: Vec<Option<bool>>,
}

fn has_gap(row: &Row) -> bool {
    row.written.starts_with(' ') || row.written.trim_end().contains("  ")
}

impl Grid {
    pub(super) fn of(header: &Header, rows: &[Row], is_spaced: bool) -> Self {
        let mut width = header.names.len();
        if width == 0 && is_spaced {
            // Rows of three cells or more are phrases, unless nearly all have that many.
            let are_all_gapped = rows.iter().all(has_gap);
            let whole = rows.iter().filter(|row| row.size() > 1 && has_gap(row) == are_all_gapped);
            let mut sizes: Vec<usize> = whole.map(Row::size).collect();
            sizes.sort_unstable();
            width = sizes.get(sizes.len() / 10).copied().unwrap_or(2);
        }
        // The kinds come from the rows whose cells are least likely to have moved.
        let is_unlike = |row: &Row| is_spaced && has_gap(row) != has_gap(&header.row);
        let doubt = |row: &Row| (!row.has_number(), is_unlike(row), row.cells.len() > width);
        let full = || rows.iter().filter(|row| row.cells.len() >= width);
        let least = full().map(doubt).min();
        let columns = columns(full().filter(|row| Some(doubt(row)) == least), width);
        let kinds = columns.iter().map(|column| (column.distinct > 0).then_some(column.is_numeric));
        Self { is_spaced, kinds: kinds.collect() }
    }

    /// True if a cell up to column `last` is a number among texts, or a text among numbers.
    fn has_moved(&self, cells: &StringList, last: usize) -> bool {
        let mut cells = cells.iter().zip(&self.kinds).skip(1).take(last);
        cells.any(|(cell, kind)| kind.is_some_and(|k| if k { is_text } else { is_number }(cell)))
    }

    /// Gives a row between spaces as many cells as the table has, if it shows how.
    pub(super) fn mend(&self, row: &mut Row) {
        let width = self.kinds.len();
        if !self.is_spaced || width <= 2 || row.cells.len() == width && !has_gap(row) {
            return;
        }
        // A last column of notes takes the rest of the line.
        let is_note = |cells: &StringList| {
            self.kinds[width - 1] == Some(false) && !cells.get(width - 1).is_empty()
        };
        let is_as_wide =
            |cells: &StringList| is_note(cells) || cells.iter().skip(width).all(str::is_empty);
        let fits = |c: &&StringList| c.len() >= width && is_as_wide(c) && !self.has_moved(c, width);
        let mended = [&row.cells].into_iter().chain(&row.gapped).find(fits);
        if let Some(cells) = mended.map(|cells| cells.iter().take(width).collect()) {
            row.cells = cells;
        }
    }

    /// True for several words between spaces that are no row of the table, as `hot dog` is.
    pub(super) fn is_phrase(&self, row: &Row) -> bool {
        let (width, size) = (self.kinds.len(), row.cells.len());
        match size {
            _ if !self.is_spaced || size < 2 => false,
            _ if size < width => !row.has_number(),
            _ if size > width => width <= 2 || self.has_moved(&row.cells, width),
            _ => width == 2 && is_letters(row.cell(1)) && self.has_moved(&row.cells, width),
        }
    }

    /// Refuses a row that is too wide, or whose cells up to column `last` may have moved.
    pub(super) fn check(&self, row: &Row, header: &Header, last: usize) -> Result<()> {
        let (width, size) = (self.kinds.len(), row.cells.len());
        // Between spaces, a number may have moved if the next column has numbers too, unless it
        // stands clear of that column's name.
        let may_have_moved = || {
            let last = last.min(size - 1);
            let next = header.row.written.rfind(header.name(last + 1)).filter(|_| has_gap(row));
            let is_clear = next.is_some_and(|next| row.written.trim_end().len() < next);
            self.is_spaced
                && last > 0
                && self.kinds[last..=last + 1] == [Some(true); 2]
                && !is_clear
        };
        let way_out = match size < width {
            _ if width == 0 || row.written.is_empty() || self.is_spaced && last == 0 => None,
            true if self.has_moved(&row.cells, last) || may_have_moved() => {
                Some("write NA for a gap")
            }
            _ => (row.size() > width).then_some("put quotes around a cell that holds a separator"),
        };
        let cause = |way_out| format!("has {size} cells, but the table has {width}; {way_out}");
        way_out.map_or(Ok(()), |way_out| Err(FileError::at(row.line, cause(way_out))))
    }
}
