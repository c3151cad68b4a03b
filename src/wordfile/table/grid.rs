//! Keeps each cell of a row under its own name.
//!
//! Between spaces, an empty cell or one with spaces in it would shift the rest of its row. If the
//! columns line up, such a row is cut where they start. If not, it is mended where its numbers
//! show which cell is which, and is otherwise refused.

use super::column::columns;
use super::header::Header;
use crate::engine::StringList;
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::line::{before_comment, is_capitalised, is_letters, trim, unquote};
use crate::wordfile::number::{is_number, is_text};
use crate::wordfile::rows::{Row, Splitter};

/// Cutting a row costs the table's width, however short the row is.
const MAX_LINED_UP: usize = 64;

pub(super) struct Grid {
    /// None unless spaces part the cells.
    splitter: Option<Splitter>,
    /// For each column, whether it holds numbers, if that is known.
    kinds: Vec<Option<bool>>,
    /// The character at which each column starts, if they line up.
    starts: Option<Vec<usize>>,
}

fn is_padded(row: &Row) -> bool {
    row.written.starts_with(' ') || row.written.trim_end().contains("  ")
}

/// True if the row may have an empty cell, first, last or between two spaces.
fn has_gap(row: &Row) -> bool {
    is_padded(row) || row.written.ends_with(' ')
}

/// The width of a table with no header. Rows with fewer numbers than most lack a cell. Rows with
/// more words have phrases, unless nearly all have that many.
fn usual_width(rows: &[Row]) -> usize {
    let numbers = |row: &Row| row.cells.iter().filter(|cell| !is_text(cell)).count();
    let usual = quantile(rows.iter().map(numbers), 0.7);
    let doubt = |row: &Row| (row.size() < 2, numbers(row) < usual, has_gap(row));
    let least = rows.iter().map(doubt).min();
    quantile(rows.iter().filter(|row| Some(doubt(row)) == least).map(Row::size), 0.1).max(2)
}

fn quantile(counts: impl Iterator<Item = usize>, share: f64) -> usize {
    let mut counts = Vec::from_iter(counts);
    let at = (counts.len() as f64 * share) as usize;
    *counts.select_nth_unstable(at).1
}

/// Where the first `width` columns start, if blanks run down the rows between them.
fn starts(header: &Header, rows: &[Row], width: usize) -> Option<Vec<usize>> {
    let mut is_inked = Vec::new();
    for row in rows.iter().filter(|row| row.has_number()).chain([&header.row]) {
        is_inked.resize(is_inked.len().max(row.written.len()), false);
        let letters = is_inked.iter_mut().zip(before_comment(&row.written).chars());
        letters.for_each(|(is_inked, letter)| *is_inked |= !letter.is_whitespace());
    }
    let starts = (0..is_inked.len()).filter(|&at| is_inked[at] && (at == 0 || !is_inked[at - 1]));
    let starts: Vec<usize> = starts.take(width).collect();
    // Rows line up by chance too, so one must fill every column, and it or the header be padded.
    let is_full = |row: &Row| {
        cut(row, &starts).is_some_and(|cells| !cells.iter().any(str::is_empty))
            && (is_padded(row) || is_padded(&header.row))
    };
    let names = cut(&header.row, &starts).filter(|_| starts.len() == width)?;
    let are_named = names.iter().zip(&header.names).all(|(found, name)| found == name);
    (are_named && rows.iter().any(is_full)).then_some(starts)
}

/// The cells of `row`, unless one runs into the next column.
fn cut(row: &Row, starts: &[usize]) -> Option<StringList> {
    let (mut rest, mut cells, mut done) = (before_comment(&row.written), StringList::new(), 0);
    for &start in starts.iter().skip(1) {
        let end = rest.char_indices().nth(start - done).map_or(rest.len(), |(end, _)| end);
        let (cell, after) = rest.split_at(end);
        if !after.is_empty() && !cell.ends_with(' ') {
            return None;
        }
        cells.push(unquote(trim(cell)));
        (rest, done) = (after, start);
    }
    cells.push(unquote(trim(rest)));
    Some(cells)
}

impl Grid {
    /// Also mends `rows`, which are not empty.
    pub(super) fn of(header: &Header, rows: &mut [Row], is_spaced: bool) -> Self {
        let has_names = !header.names.is_empty();
        let width = if has_names || !is_spaced { header.names.len() } else { usual_width(rows) };
        let starts = (is_spaced && (3..=MAX_LINED_UP).contains(&width))
            .then(|| starts(header, rows, width))
            .flatten();
        let splitter = is_spaced.then(|| Splitter::new(' '));
        let mut grid = Self { splitter, kinds: vec![None; width], starts };
        if grid.starts.is_some() {
            rows.iter_mut().for_each(|row| grid.mend(row));
        }
        // The kinds come from the rows whose cells are least likely to have moved.
        let is_unlike = |row: &Row| is_spaced && has_gap(row) != has_gap(&header.row);
        let doubt = |row: &Row| (!row.has_number(), is_unlike(row), row.cells.len() > width);
        let full = || rows.iter().filter(|row| row.cells.len() >= width);
        let least = full().map(doubt).min();
        let columns = columns(full().filter(|row| Some(doubt(row)) == least), width);
        grid.kinds = columns.iter().map(|c| (c.distinct > 0).then_some(c.is_numeric)).collect();
        rows.iter_mut().for_each(|row| grid.mend(row));
        grid
    }

    /// True for a number among texts, or a text among numbers. A first cell cannot have moved.
    fn is_misplaced(&self, column: usize, cell: &str) -> bool {
        column > 0 && self.kinds[column].is_some_and(|k| if k { is_text } else { is_number }(cell))
    }

    /// Gives a row between spaces as many cells as the table has, if it shows how.
    pub(super) fn mend(&mut self, row: &mut Row) {
        let width = self.kinds.len();
        let is_odd = |row: &Row| (row.cells.len() != width || has_gap(row)) && !self.is_phrase(row);
        if self.splitter.is_none() || width <= 2 || !is_odd(row) {
            return;
        }
        // A row that was typed out of line keeps its cells, unless they run on in a note.
        let is_whole = row.cells.len() == width && self.placed(&row.cells).is_some();
        let may_cut = !is_whole || self.kinds[width - 1] == Some(false);
        let between_cells = if is_whole { " " } else { "  " };
        let is_in_line =
            |cells: &StringList| !cells.iter().take(width - 1).any(|c| c.contains(between_cells));
        let starts = self.starts.as_ref().filter(|_| may_cut);
        let lined_up = starts.and_then(|starts| cut(row, starts)).filter(is_in_line);
        let mended = lined_up.or_else(|| self.placed(&row.cells)).or_else(|| {
            // Two single spaces in a row have an empty cell between them.
            let cells = self.splitter.as_mut()?.cells(before_comment(&row.written));
            self.placed(&cells)
        });
        row.cells = mended.unwrap_or(std::mem::take(&mut row.cells));
    }

    /// `parts` as one cell for each column. Those that are left over belong to a cell of text:
    /// the last cell if it can be. Where any of several could have them, all become phrases.
    fn placed(&self, parts: &StringList) -> Option<StringList> {
        let (width, mut parts) = (self.kinds.len(), Vec::from_iter(parts.iter()));
        while parts.len() > width && parts.pop_if(|last| last.is_empty()).is_some() {}
        let spare = parts.len().checked_sub(width)?;
        let end = (0..width).find(|&c| self.is_misplaced(c, parts[c])).unwrap_or(width);
        if spare == 0 {
            return (end == width).then(|| parts.into_iter().collect());
        }
        let start = (0..width).rfind(|&c| self.is_misplaced(c, parts[c + spare])).unwrap_or(0);
        let mut texts = (start..end).filter(|&c| self.kinds[c] == Some(false));
        let last = texts.next_back()?;
        let first = texts.next().filter(|_| last + 1 < width).unwrap_or(last);
        let is_phrase = parts[first..=last + spare].iter().all(|part| is_text(part));
        let cell = |c: usize| match c {
            _ if c < first => parts[c..=c].join(" "),
            _ if c < last => parts[c..=c + 1].join(" "),
            _ => parts[if c == last { c } else { c + spare }..=c + spare].join(" "),
        };
        let is_note = last + 1 == width && !parts[last].is_empty();
        (is_phrase || is_note).then(|| (0..width).map(cell).collect())
    }

    /// True for several words that are no row of the table, as `hot dog` and `End of list` are.
    pub(super) fn is_phrase(&self, row: &Row) -> bool {
        let (width, size) = (self.kinds.len(), row.cells.len());
        match width {
            _ if row.size() == 1 => row.cell(0).contains(' '),
            _ if self.splitter.is_none() || size < 2 => false,
            ..=2 => size > width || is_letters(row.cell(1)) && self.is_misplaced(1, row.cell(1)),
            _ if has_gap(row) || !row.cells.iter().all(is_text) => false,
            _ if size == width && !is_capitalised(row.cell(0)) => false,
            _ => self.kinds.iter().take(size).any(|&kind| kind == Some(true)),
        }
    }

    /// Refuses a row that is too wide, or whose cells up to column `last` may have moved.
    pub(super) fn check(&self, row: &Row, last: usize) -> Result<()> {
        let (width, size, is_spaced) = (self.kinds.len(), row.cells.len(), self.splitter.is_some());
        let has_moved = || {
            let last = last.min(size - 1);
            // Between spaces, a number may belong to the next column if that has numbers too.
            is_spaced && last > 0 && self.kinds[last..=last + 1] == [Some(true); 2]
                || (0..=last).any(|column| self.is_misplaced(column, row.cell(column)))
        };
        let way_out = match size < width {
            _ if width == 0 || row.written.is_empty() || is_spaced && last == 0 => None,
            true => has_moved().then_some("write NA for a gap"),
            _ => (row.size() > width).then_some("put quotes around a cell that holds a separator"),
        };
        let cause = |way_out| format!("has {size} cells, but the table has {width}; {way_out}");
        way_out.map_or(Ok(()), |way_out| Err(FileError::at(row.line, cause(way_out))))
    }
}
