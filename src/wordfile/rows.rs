//! Splits a table's text into rows of cells.

use std::ops::ControlFlow;

use csv::StringRecord;

use super::error::FileError;
use super::line::{content, content_lines, declared_separator, trim, unquote};

/// How a table's text is split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    /// A space stands for any white space.
    pub(super) separator: char,
    /// Whether quotation marks can hold separators and line ends in a cell.
    pub(super) has_quoting: bool,
}

/// A row that is neither empty nor a comment.
pub(super) struct Row<'a> {
    record: &'a StringRecord,
    text: &'a str,
    /// At the row, or at blank lines and comments just before it.
    offset: usize,
}

impl Row<'_> {
    /// Empty if the row stops short of it.
    pub(super) fn cell(&self, column: usize) -> &str {
        unquote(content(self.record.get(column).unwrap_or_default()))
    }

    /// Up to the last cell that holds anything.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        let last = (0..self.record.len()).rfind(|&column| !self.cell(column).is_empty());
        (0..last.map_or(0, |last| last + 1)).map(|column| self.cell(column))
    }

    /// Empty cells at its end count too.
    pub(super) fn width(&self) -> usize {
        self.record.len()
    }

    /// With their padding and comments.
    #[cfg(feature = "cli")]
    pub(super) fn raw_cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter()
    }

    /// As [`cells`](Self::cells), but what follows a `#` stays.
    #[cfg(feature = "cli")]
    pub(super) fn whole_cells(&self) -> impl Iterator<Item = &str> {
        let last = (0..self.record.len()).rfind(|&column| !trim(&self.record[column]).is_empty());
        self.record.iter().take(last.map_or(0, |last| last + 1)).map(|cell| unquote(trim(cell)))
    }

    /// The cells that run over several lines, each with its column.
    pub(super) fn long_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.record.iter().enumerate().filter(|(_, cell)| cell.contains('\n'))
    }

    /// The lines of content after this one.
    pub(super) fn lines_below(&self) -> impl Iterator<Item = &str> {
        content_lines(&self.text[self.offset..]).skip(1).map(|(_, line)| line)
    }

    /// This counts lines from the top, so it is for messages.
    pub(super) fn line(&self) -> usize {
        self.line_after(&mut (0, 1))
    }

    /// Counts on from an offset and its line, and moves those on to this row.
    pub(super) fn line_after(&self, (offset, line): &mut (usize, usize)) -> usize {
        *line += self.text[*offset..self.offset].matches('\n').count();
        *offset = self.offset;
        let below = content_lines(&self.text[self.offset..]).next();
        *line + below.map_or(0, |(number, _)| number - 1)
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::at(self.line(), cause)
    }
}

/// Shows `visit` each row with its index, until it breaks or fails.
pub(super) fn each(
    text: &str,
    Dialect { separator, has_quoting }: Dialect,
    mut visit: impl FnMut(usize, &Row) -> Result<ControlFlow<()>, FileError>,
) -> Result<(), FileError> {
    let mut is_declaration = declared_separator(text).is_some();
    let mut index = 0;
    let mut show = |record: &StringRecord, offset| {
        let row = Row { record, text, offset };
        let is_comment = record.get(0).is_some_and(|cell| trim(cell).starts_with('#'));
        if is_comment || row.cells().len() == 0 || std::mem::take(&mut is_declaration) {
            return Ok(ControlFlow::Continue(()));
        }
        index += 1;
        visit(index - 1, &row)
    };

    let mut record = StringRecord::new();
    if separator == ' ' {
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            record.clear();
            record.extend(content(line).split_whitespace());
            if show(&record, offset)?.is_break() {
                break;
            }
            offset += line.len();
        }
        return Ok(());
    }

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .quoting(has_quoting)
        .comment(Some(b'#'))
        .from_reader(text.as_bytes());
    let mut offset = 0;
    while reader.read_record(&mut record).map_err(FileError::new)? {
        let end = reader.position().byte() as usize;
        // A quotation mark that never closes would swallow the rows after it.
        if record.as_slice().contains('\n') {
            let lines = text[offset..end]
                .lines()
                .skip_while(|line| line.starts_with('#') || line.is_empty());
            if lines.map(|line| line.matches('"').count()).sum::<usize>() % 2 == 1 {
                let row = Row { record: &record, text, offset };
                return Err(
                    row.error("has a quotation mark that is never closed; close or remove it")
                );
            }
        }
        if show(&record, offset)?.is_break() {
            break;
        }
        offset = end;
    }
    Ok(())
}
