//! Keeps each cell of a row under its own name.
//!
//! Between spaces, an empty cell or one with spaces in it would shift the rest of its row. Such a
//! row is mended if it shows which cell is which, and refused if it does not.

use super::header::Header;
use super::profile::profiles;
use crate::engine::StringList;
use crate::wordfile::error::FileError;
use crate::wordfile::number::Cell;
use crate::wordfile::rows::Row;

pub(super) struct Grid {
    /// None for JSON, whose cells cannot move.
    separator: Option<char>,
    /// For each column, whether it holds numbers, if that is known.
    kinds: Vec<Option<bool>>,
}

fn has_gap(row: &Row) -> bool {
    row.gapped.is_some() && (row.written.starts_with(' ') || row.written.trim_end().contains("  "))
}

impl Grid {
    pub(super) fn of(header: &Header, rows: &[Row], separator: Option<char>) -> Self {
        let mut width = header.names.len();
        if width == 0 && separator == Some(' ') {
            // Rows of three cells or more are phrases, unless nearly all have that many.
            let mut sizes: Vec<_> = rows
                .iter()
                .filter(|row| row.size() > 1)
                .map(|row| (has_gap(row), row.size()))
                .collect();
            sizes.sort_unstable();
            sizes.retain({
                let least = sizes.first().map(|s| s.0);
                move |size| Some(size.0) == least
            });
            width = sizes.get(sizes.len() / 10).map_or(2, |&(_, size)| size);
        }
        // The kinds come from the rows whose cells are least likely to have moved.
        let doubt = |row: &Row| {
            (!row.has_number(), has_gap(row) != has_gap(&header.row), row.cells.len() > width)
        };
        let full = || rows.iter().filter(|row| row.cells.len() >= width);
        let least = full().map(doubt).min();
        let columns = profiles(full().filter(|row| Some(doubt(row)) == least), width);
        let kinds = columns.iter().map(|column| (!column.is_empty()).then(|| column.is_numeric()));
        Self { separator, kinds: kinds.collect() }
    }

    /// The place of a number among texts, or of a text among numbers. The first cell cannot move.
    fn first_misfit(&self, cells: &StringList) -> Option<usize> {
        let is_misfit = |(cell, kind): (&str, &Option<bool>)| match Cell::parse(cell) {
            Cell::Missing => false,
            cell => *kind == Some(cell == Cell::Text),
        };
        cells.iter().zip(&self.kinds).skip(1).position(is_misfit).map(|at| at + 1)
    }

    /// Gives a row between spaces as many cells as the table has, if it shows how.
    pub(super) fn mend(&self, row: &mut Row) {
        let width = self.kinds.len();
        if self.separator != Some(' ') || width <= 2 || row.cells.len() == width && !has_gap(row) {
            return;
        }
        // A last column of notes takes the rest of the line.
        let has_notes = self.kinds[width - 1] == Some(false);
        let fits = |cells: &&StringList| {
            let is_as_wide = has_notes || cells.iter().skip(width).all(str::is_empty);
            cells.len() >= width && is_as_wide && self.first_misfit(cells).is_none()
        };
        // Spaces that line the columns up stand for no empty cells.
        let is_single = |cells: &&StringList| {
            cells.len() <= width + 1 || !cells.get(cells.len().min(width) - 1).is_empty()
        };
        let gapped = row.gapped.iter().filter(is_single);
        let cells = [&row.cells].into_iter().chain(gapped).find(fits);
        if let Some(cells) = cells.map(|cells| cells.iter().take(width).collect()) {
            row.cells = cells;
        }
    }

    /// True for several words between spaces that are no row of the table, as `hot dog` is.
    pub(super) fn is_phrase(&self, row: &Row) -> bool {
        let (width, size) = (self.kinds.len(), row.cells.len());
        self.separator == Some(' ')
            && size > 1
            && match size > width {
                true => width <= 2 || self.first_misfit(&row.cells).is_some(),
                false if size == width => {
                    width == 2
                        && self.first_misfit(&row.cells).is_some()
                        && row.cell(1).chars().all(char::is_alphabetic)
                }
                false => !row.has_number(),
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
        let has_moved = self.first_misfit(&row.cells).is_some_and(|at| at <= last_read);
        // A number may have moved if the next column has numbers too, unless it stands clear of
        // that column's name.
        let may_have_moved = || {
            let last = last_read.min(size - 1);
            let next = header.row.written.rfind(header.name(last + 1)).filter(|_| has_gap(row));
            let is_clear = next.is_some_and(|next| row.written.trim_end().len() < next);
            self.kinds[last..=last + 1] == [Some(true); 2] && !is_clear
        };
        let way_out = match separator {
            ' ' if last_read == 0 || size == 1 => return Ok(()),
            ' ' if size < width && !has_moved && !may_have_moved() => return Ok(()),
            ' ' => "write NA for a gap, and put quotes around a cell with spaces".into(),
            _ if row.size() > width => format!("put quotes around a cell that holds {separator:?}"),
            _ if size < width && has_moved => "keep the separator of a cell that is empty".into(),
            _ => return Ok(()),
        };
        let top = if header.names.is_empty() { "other rows have" } else { "the header has" };
        Err(FileError::at(row.line, format!("has {size} cells, but {top} {width}; {way_out}")))
    }
}
