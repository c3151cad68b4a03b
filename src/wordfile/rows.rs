//! Splits text into rows of cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::error::{FileError, Result};
use super::line::{before_comment, content, is_plain, is_table_rule, trim, unquote};
use super::number::{is_date, is_number};
use super::text::Text;
use crate::engine::StringList;

/// In order of trust.
pub(super) const CSV_SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
pub(super) const UNCLOSED: &str = "has a quotation mark that is never closed; \
    close or remove it, or copy the file again if it was cut short";
/// How many rows may be titles.
pub(super) const MAX_TITLES: usize = 50;
/// A quotation that has not closed by this size never will.
const MAX_QUOTED_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// Without padding, comments and quotation marks.
    pub(super) cells: StringList,
    /// As the file has it. A row of JSON has nothing here.
    pub(super) written: String,
    /// In JSON, the names of the columns that no earlier row has.
    pub(super) new_keys: Vec<String>,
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

    /// For a message.
    pub(super) fn text(&self) -> String {
        self.filled().join(" ")
    }

    /// A row that starts with a date counts too, since no header or phrase does.
    pub(super) fn has_number(&self) -> bool {
        self.cells.iter().any(is_number) || is_date(self.cell(0))
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + self.cells.memory() + self.written.len()
    }
}

/// Splits at one separator.
pub(super) struct Splitter {
    pub(super) separator: char,
    /// Only a line with quotation marks needs it, and it is slow to make.
    csv: Option<Reader>,
}

impl Splitter {
    pub(super) fn new(separator: char) -> Self {
        Self { separator, csv: None }
    }

    /// The cells, with their padding and comments. None if `text` ends inside quotation marks.
    pub(super) fn split(&mut self, text: &str) -> Option<StringList> {
        let (record, mut cells) = ([text.as_bytes(), b"\n"].concat(), StringList::new());
        let (mut rest, mut cell) = (&record[..], vec![0; record.len()]);
        let make = || ReaderBuilder::new().delimiter(self.separator as u8).build();
        let csv = self.csv.get_or_insert_with(make);
        csv.reset();
        while let (ReadFieldResult::Field { record_end }, read, size) =
            csv.read_field(rest, &mut cell)
        {
            cells.push(&String::from_utf8_lossy(&cell[..size]));
            rest = &rest[read..];
            if record_end {
                return Some(cells);
            }
        }
        None
    }

    /// The cells, without those. A quotation mark that is never closed is plain text here.
    pub(super) fn cells(&mut self, text: &str) -> StringList {
        let bare = |cell| if is_plain(cell) { cell } else { unquote(content(cell)) };
        let quoted = text.contains('"').then(|| self.split(text)).flatten();
        match &quoted {
            Some(cells) => cells.iter().map(bare).collect(),
            None => text.split(self.separator).map(bare).collect(),
        }
    }

    /// Here a space stands for any run of white space.
    pub(super) fn row(&mut self, line: usize, written: &str) -> Row {
        if self.separator != ' ' {
            return Row {
                line,
                cells: self.cells(written),
                written: written.into(),
                ..Row::default()
            };
        }
        let cells =
            self.cells(&Vec::from_iter(before_comment(written).split_whitespace()).join(" "));
        // Text that was pasted from a page is padded with no-break spaces.
        Row { line, cells, written: written.replace('\u{a0}', " "), ..Row::default() }
    }
}

/// Excel's first line, `sep=;`.
pub(super) fn declared_separator(text: &str) -> Option<char> {
    let line = text.lines().find(|line| !trim(line).is_empty()).filter(|line| line.len() < 99)?;
    let line = line.trim_matches(['"', ' ']).to_ascii_lowercase();
    let mut rest = line.strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| c.is_ascii_punctuation() || *c == '\t')?;
    rest.all(|c| c == separator).then_some(separator)
}

/// The rows of a text that are neither empty nor comments.
pub(super) struct Rows<'a> {
    text: Text<'a>,
    splitter: Splitter,
    /// That of the widest row so far.
    width: usize,
    /// About the first lines that look like rows, but are not read as rows.
    pub(super) warning: Option<String>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(mut text: Text<'a>, separator: char) -> Result<Self> {
        if declared_separator(text.rest()).is_some() {
            while text.next_line()?.is_some_and(|(_, line)| trim(line).is_empty()) {}
        }
        Ok(Self { text, splitter: Splitter::new(separator), width: 0, warning: None })
    }

    fn read(&mut self) -> Result<Option<Row>> {
        let (separator, meter) = (self.splitter.separator, self.text.meter);
        while let Some((line, written)) = self.text.next_line()? {
            meter.peak(24 * written.len())?;
            let (mut written, after_hash) = (written.to_owned(), written.strip_prefix('#'));
            // A first column may be headed `#`, which does not make the header a comment.
            let is_header = after_hash.is_some_and(|rest| rest.starts_with(separator));
            let is_numbered = |rest: &str| rest.split(separator).next().is_some_and(is_number);
            if content(&written).is_empty() && !(is_header && self.width < 2 && separator != ' ') {
                if after_hash.is_some_and(|rest| is_numbered(rest) && rest.contains(separator)) {
                    let warning = "rows that start with \"#\" are left out as comments";
                    self.warning.get_or_insert(format!("{warning}, the first at line {line}"));
                }
                continue;
            }
            if separator != ' ' && written.contains('"') {
                self.close_quotation(line, &mut written)?;
            }
            let row = self.splitter.row(line, &written);
            if row.size() > 0 && !is_table_rule(&written) {
                self.width = self.width.max(row.size());
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// Adds the lines that a quoted cell runs over.
    fn close_quotation(&mut self, first: usize, written: &mut String) -> Result<()> {
        let (separator, width) = (self.splitter.separator, self.width.max(2));
        let is_row = |line: &str| line.matches(separator).count() + 1 >= width;
        // Most programs write TSV with no quoting, so there a mark that would swallow rows is text.
        let next = self.text.rest().lines().next().filter(|next| !trim(next).is_empty());
        if separator == '\t' && is_row(written) && next.is_none_or(is_row) {
            return Ok(());
        }
        let mut is_open = self.splitter.split(written).is_none();
        while is_open {
            let next = self.text.next_line()?.filter(|_| written.len() < MAX_QUOTED_BYTES);
            let (_, next) = next.ok_or_else(|| FileError::at(first, UNCLOSED))?;
            // A line that goes on inside a quotation splits as one that opens it does.
            is_open = self.splitter.split(&format!("\"{next}")).is_none();
            written.extend(["\n", next]);
        }
        if written.contains('\n') && written.lines().all(is_row) {
            let warning = "opens a quoted cell that holds what look like rows; check its marks";
            self.warning.get_or_insert(format!("line {first} {warning}"));
        }
        Ok(self.text.meter.peak(24 * written.len())?)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
