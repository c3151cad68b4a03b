//! Splits a table's text into rows of cells.

use std::ops::ControlFlow;

use csv::StringRecord;

use super::FileError;
use super::collector::{content, content_lines, trim, unquote};
use super::layout::{MAX_TITLE_LINES, declared_separator};
use super::number::Cell;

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

    /// True for a row split at spaces that has several words and not a word and its values.
    pub(super) fn is_phrase(&self, separator: char) -> bool {
        separator == ' '
            && self.cells().len() > 2
            && self.cells().skip(1).any(|cell| Cell::parse(cell) == Cell::Text)
    }

    /// True for a row split at spaces that is wider than those below, as "Scrabble word scores" is.
    pub(super) fn is_title_above(&self, separator: char) -> bool {
        let below = content_lines(&self.text[self.offset..]).skip(1).take(MAX_TITLE_LINES);
        let widest = below.map(|(_, line)| line.split_whitespace().count()).max();
        separator == ' ' && widest.is_some_and(|widest| widest < self.cells().len())
    }

    /// The row's line number and text. This counts lines from the top, so it is for messages.
    pub(super) fn line(&self) -> (usize, &str) {
        let (before, rest) = self.text.split_at(self.offset);
        let (number, line) = content_lines(rest).next().unwrap_or((1, ""));
        (before.matches('\n').count() + number, line)
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::at(self.line().0, cause)
    }
}

/// Shows `visit` each row with its index, until it breaks or fails.
pub(super) fn each(
    text: &str,
    separator: char,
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
