//! Pairs as the rows of a table, or as two words on each line.

use super::top::{Top, bare_pair, two_words};
use super::{Pairs, Wishes, names};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::{Cells, content, declared_separator, trim, unquote};
use crate::wordfile::rows::{Row, Rows, Source, unescaped};
use crate::wordfile::text::Text;

/// How many rows are looked at, and so how many may be titles.
const SAMPLE_ROWS: usize = 50;
/// In order of trust.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) struct Table {
    rows: Rows<'static>,
    separator: char,
    top: Top,
    /// The rows that were read to find the top, and have not been passed on yet.
    sample: Vec<Row>,
}

fn separator(head: &str) -> char {
    let lines: Vec<&str> =
        head.lines().filter(|line| !content(line).is_empty()).take(SAMPLE_ROWS).collect();
    // What looks like a comment may be part of a cell, as in "Ladder #1,cold,warm".
    let is_usual = |&separator: &char| {
        lines.iter().any(|line| content(line).contains(separator))
            && 2 * lines.iter().filter(|line| trim(line).contains(separator)).count() >= lines.len()
    };
    declared_separator(head).or(SEPARATORS.into_iter().find(is_usual)).unwrap_or(' ')
}

impl Table {
    pub(super) fn new(mut text: Text<'static>, wishes: &Wishes) -> Result<Self, FileError> {
        let separator = separator(text.rest()?);
        let (mut rows, mut sample, mut row) =
            (Rows::new(text, separator)?, Vec::new(), Row::default());
        while sample.len() < SAMPLE_ROWS && rows.next(&mut row)? {
            sample.push(row.clone());
        }
        Ok(Self { rows, separator, top: Top::of(&sample, wishes)?, sample })
    }

    pub(super) fn read(&mut self, wishes: &Wishes, pairs: &mut Pairs) -> Result<(), FileError> {
        pairs.other_names = self.others(self.top.header.iter().cloned());
        let first_pair = self.top.titles + usize::from(!self.top.header.is_empty());
        for (at, row) in std::mem::take(&mut self.sample).iter().enumerate() {
            if at < self.top.titles {
                let (line, title) = (row.line, excerpt(&row.filled().join(" ")));
                pairs.warnings.push(format!("line {line} is left out as a title: {title}"));
            } else if at >= first_pair {
                self.take(row, wishes, pairs)?;
            }
        }
        let mut row = Row::default();
        while !pairs.is_full() && self.rows.next(&mut row)? {
            self.take(&row, wishes, pairs)?;
        }
        Ok(())
    }

    fn take(&self, row: &Row, wishes: &Wishes, pairs: &mut Pairs) -> Result<(), FileError> {
        pairs.bytes += row.written.len() + 1;
        // Files joined end to end repeat their header. One of two names could be a pair.
        if !(self.top.header.len() > 2 && row.filled() == self.top.header) {
            let others =
                wishes.keeps_columns.then(|| self.others(self.whole_cells(row).into_iter()));
            pairs.push(row.line, self.ends_of(row)?, others);
        }
        Ok(())
    }

    /// The row's cells with whatever follows a `#` in them.
    fn whole_cells(&self, row: &Row) -> Vec<String> {
        let text = if self.separator == ' ' { content(&row.written) } else { &row.written };
        let whole = |cell| {
            unescaped(cell).map_or_else(|| unquote(trim(cell)).into(), |cell| trim(&cell).into())
        };
        let mut cells: Vec<String> = Cells::new(text, self.separator).map(whole).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }

    fn others(&self, cells: impl Iterator<Item = String>) -> Vec<String> {
        let others = cells.enumerate().filter(|(column, _)| !self.top.ends.contains(column));
        others.map(|(_, cell)| cell).collect()
    }

    fn ends_of<'a>(&self, row: &'a Row) -> Result<[&'a str; 2], FileError> {
        let Top { header, ends: columns, is_certain, .. } = &self.top;
        let (width, size) = (header.len(), row.size());
        let ends_come_first = columns[0].max(columns[1]) == 1;
        if let Some(words) = bare_pair(row).filter(|_| ends_come_first && width <= 2) {
            return Ok(columns.map(|column| words[column]));
        }
        // A cell that is missing or split may have moved the ends.
        let has_moved = size > width || self.separator == ' ' && size < width;
        if width > 0 && has_moved && !(ends_come_first && two_words(row) == Some([0, 1])) {
            return Err(FileError::at(
                row.line,
                format!("has {size} cells, but the header has {width}"),
            ));
        }
        let ends = columns.map(|column| row.cell(column));
        let is_blank = ends == ["", ""] && self.separator != ' ';
        if is_blank || *is_certain && !ends.contains(&"") || two_words(row) == Some(*columns) {
            return Ok(ends);
        }
        let way_out = if *is_certain && size.max(width) > 2 {
            let lacking = if ends[0].is_empty() { "begin" } else { "end" };
            format!("fill in its {lacking} word, or put \"#\" before the row")
        } else if size > 2 {
            format!("to say which columns are the ends, {}", names::FLAGS)
        } else {
            "put two words on each line, and \"#\" before a title".into()
        };
        let written = excerpt(&row.filled().join(&self.separator.to_string()));
        Err(FileError::at(row.line, format!("{written} is not a pair; {way_out}")))
    }
}
