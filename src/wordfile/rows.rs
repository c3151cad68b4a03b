//! Splits a table's text into rows of cells.

use super::error::FileError;
use super::layout::MAX_TITLE_LINES;
use super::line::{Cells, bare, cells, content, declared_separator, trim, unquote};
use super::names::{has_number, names_a_column};
use super::text::Text;
use crate::engine::StringList;

/// As many as a spreadsheet has.
pub(super) const MAX_COLUMNS: usize = 16_384;
/// A quotation that has not closed by this size never will.
const MAX_QUOTED_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// Without padding, comments and quotation marks.
    pub(super) cells: StringList,
    /// As the file has it. A row of JSON has nothing here.
    pub(super) written: String,
}

impl Row {
    /// Empty if the row stops short of it.
    #[inline]
    pub(super) fn cell(&self, column: usize) -> &str {
        if column < self.cells.len() { self.cells.get(column) } else { "" }
    }

    /// The number of cells up to the last that holds anything.
    pub(super) fn size(&self) -> usize {
        (0..self.cells.len()).rfind(|&at| !self.cell(at).is_empty()).map_or(0, |last| last + 1)
    }

    /// The cells up to the last that holds anything.
    pub(super) fn filled(&self) -> Vec<&str> {
        self.cells.iter().take(self.size()).collect()
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + self.cells.memory() + self.written.len()
    }
}

/// Where a table's rows come from.
pub(super) trait Source {
    /// Fills `row` with the next that is neither empty nor a comment. Returns false at the end.
    fn next(&mut self, row: &mut Row) -> Result<bool, FileError>;

    /// None for JSON.
    fn separator(&self) -> Option<char> {
        None
    }

    /// The keys that JSON has shown so far, which name its columns.
    fn keys(&mut self) -> Option<&mut Vec<String>> {
        None
    }

    /// What was left out, now that the words are known to be in `column`.
    fn warnings(&self, _column: usize) -> Vec<String> {
        Vec::new()
    }
}

pub(super) struct Rows<'a> {
    text: Text<'a>,
    separator: char,
    /// That of the widest row so far.
    width: usize,
    has_data: bool,
    /// The first line that starts with `#` but looks like a row.
    commented_row: Option<usize>,
    /// The first row with a quoted cell that holds what look like rows.
    swallowing_row: Option<usize>,
}

pub(super) fn unclosed(line: usize) -> FileError {
    let cause = "has a quotation mark that is never closed; close or remove it, \
                 or copy the file again if it was cut short";
    FileError::at(line, cause)
}

pub(super) fn too_wide(line: usize) -> FileError {
    FileError::at(line, format!("has over {MAX_COLUMNS} columns; keep only those in use"))
}

impl<'a> Rows<'a> {
    pub(super) fn new(mut text: Text<'a>, separator: char) -> Result<Self, FileError> {
        if declared_separator(text.rest()?).is_some() {
            while text.next_line()?.is_some_and(|(_, line)| trim(line).is_empty()) {}
        }
        let (width, has_data, commented_row, swallowing_row) = Default::default();
        Ok(Self { text, separator, width, has_data, commented_row, swallowing_row })
    }

    /// A first column may be headed `#`, which does not make the header a comment.
    fn is_comment(&mut self, row: &Row) -> bool {
        let start = row.written.trim_start_matches(' ');
        let Some(rest) = start.strip_prefix('#') else { return content(start).is_empty() };
        if self.separator != ' ' && rest.starts_with(self.separator) && row.line <= MAX_TITLE_LINES
        {
            let names: Vec<&str> = Cells::new(rest, self.separator).take(MAX_COLUMNS).collect();
            let is_first = !self.has_data && !has_number(&names);
            if is_first || names_a_column(&names) {
                return false;
            }
        }
        if !rest.starts_with(' ') && rest.contains(self.separator) {
            self.commented_row.get_or_insert(row.line);
        }
        true
    }

    fn ends_open(&self, text: &str) -> bool {
        let mut cells = Cells::new(text, self.separator);
        cells.by_ref().for_each(drop);
        cells.is_open
    }

    /// Adds the lines that a quoted cell runs over.
    fn close_quotation(&mut self, row: &mut Row) -> Result<(), FileError> {
        let (separator, width) = (self.separator, self.width.max(2));
        let is_whole = |line: &str| line.matches(separator).count() + 1 >= width;
        // Most programs write TSV with no quoting, so there a mark that would swallow rows is text.
        let is_row = |line: &str| is_whole(line) || trim(line).is_empty() && !line.contains('"');
        if separator == '\t' && is_whole(&row.written) && self.text.peek_line()?.is_none_or(is_row)
        {
            return Ok(());
        }
        let mut are_all_rows = true;
        loop {
            let (_, line) = self.text.next_line()?.ok_or_else(|| unclosed(row.line))?;
            if row.written.len() > MAX_QUOTED_BYTES {
                return Err(unclosed(row.line));
            }
            are_all_rows &= is_whole(line);
            row.written.extend(["\n", line]);
            if line.matches('"').count() % 2 == 1 {
                self.text.meter.spend(row.written.len())?;
                if !self.ends_open(&row.written) {
                    self.swallowing_row = self.swallowing_row.or(are_all_rows.then_some(row.line));
                    return Ok(());
                }
            }
        }
    }
}

/// The text of a cell, in which two quotation marks between the outer ones stand for one.
pub(super) fn unescaped(cell: &str) -> Option<String> {
    let inner = trim(cell).strip_prefix('"')?.strip_suffix('"')?;
    Some(inner.replace("\"\"", "\""))
}

impl Source for Rows<'_> {
    fn next(&mut self, row: &mut Row) -> Result<bool, FileError> {
        while let Some((number, line)) = self.text.next_line()? {
            row.line = number;
            line.clone_into(&mut row.written);
            self.text.meter.peak(2 * row.written.len())?;
            if self.is_comment(row) {
                continue;
            }
            let is_spaced = self.separator == ' ';
            if !is_spaced && row.written.contains('"') && self.ends_open(&row.written) {
                self.close_quotation(row)?;
            }
            row.cells.clear();
            let text = if is_spaced { content(&row.written) } else { &row.written };
            for cell in Cells::new(text, self.separator) {
                match cell.ends_with('"').then(|| unescaped(cell)).flatten() {
                    Some(inner) => row.cells.push(unquote(content(&inner))),
                    None => row.cells.push(bare(cell)),
                }
                if row.cells.len() > MAX_COLUMNS {
                    return Err(too_wide(number));
                }
            }
            // A Markdown table has a rule under its header.
            let is_rule = self.separator == '|'
                && text.contains("--")
                && cells(text, '|').iter().all(|cell| cell.chars().all(|c| "-:".contains(c)));
            if !row.cells.text().is_empty() && !is_rule {
                self.width = self.width.max(row.cells.len());
                self.has_data |= row.size() > 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn separator(&self) -> Option<char> {
        Some(self.separator)
    }

    fn warnings(&self, column: usize) -> Vec<String> {
        let comments = self.commented_row.filter(|_| column > 0).map(|line| {
            format!("rows that start with \"#\" are left out as comments, the first at line {line}")
        });
        let swallowed = self.swallowing_row.map(|line| {
            format!(
                "line {line} opens a quoted cell that holds what look like rows; check its marks"
            )
        });
        comments.into_iter().chain(swallowed).collect()
    }
}
