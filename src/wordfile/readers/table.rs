//! Reads words and scores from the columns of a table.

use std::ops::ControlFlow::Continue;

use crate::engine::words;
use crate::wordfile::collector::Collector;
use crate::wordfile::error::FileError;
use crate::wordfile::number::{Cell, Marks};
use crate::wordfile::rows::{self, Dialect, Row};

#[derive(Debug)]
pub(in crate::wordfile) struct Table {
    pub(in crate::wordfile) dialect: Dialect,
    /// Its index among the rows, and its cells.
    pub(in crate::wordfile) header: Option<(usize, Vec<String>)>,
    pub(in crate::wordfile) width: usize,
    pub(in crate::wordfile) columns: Columns,
    pub(in crate::wordfile) conditions: Conditions,
    /// The decimal marks of the scores.
    pub(in crate::wordfile) marks: Marks,
}

#[derive(Debug)]
pub(in crate::wordfile) struct Columns {
    /// Never empty.
    pub(in crate::wordfile) words: Vec<usize>,
    pub(in crate::wordfile) score: Option<usize>,
}

/// Columns, each with the values that a row may have there.
#[derive(Debug)]
pub(in crate::wordfile) struct Conditions(pub(in crate::wordfile) Vec<(usize, Vec<String>)>);

impl Conditions {
    pub(in crate::wordfile) fn admit(&self, row: &Row) -> bool {
        self.0.iter().all(|(column, values)| values.iter().any(|value| value == row.cell(*column)))
    }

    pub(in crate::wordfile) fn test(&self, column: usize) -> bool {
        self.0.iter().any(|&(tested, _)| tested == column)
    }
}

fn skip(row: &Row, collector: &mut Collector) {
    let text = row.cells().collect::<Vec<_>>().join(" ");
    collector.skip(&text, || format!("line {}", row.line()));
}

impl Table {
    pub(super) fn read(&self, text: &str, collector: &mut Collector) -> Result<(), FileError> {
        rows::each(text, self.dialect, |index, row| {
            match &self.header {
                Some((top, _)) if index < *top => skip(row, collector),
                // Files joined end to end repeat their header.
                Some((_, names)) if row.cells().eq(names) => {}
                _ if self.conditions.admit(row) => self.read_row(row, collector)?,
                _ => {}
            }
            Ok(Continue(()))
        })
    }

    fn read_row(&self, row: &Row, collector: &mut Collector) -> Result<(), FileError> {
        let entries = || self.columns.words.iter().map(|&column| row.cell(column));
        if entries().any(|entry| entry.contains('\n')) {
            return Err(
                row.error("has a quoted word that runs over lines; check the quotation marks")
            );
        }
        let written = self.columns.score.map_or("", |score| row.cell(score));
        let cell = Cell::parse(written);
        let (cells, width, separator) = (row.cells().len(), self.width, self.dialect.separator);
        let is_phrase = separator == ' ' && (cells > width || cell == Cell::Text);
        if is_phrase || entries().all(|entry| words::normalise(entry).is_err()) {
            skip(row, collector);
            return Ok(());
        }
        if cells > width {
            return Err(row.error(format!(
                "has {cells} cells, but the header has {width}; \
                 put quotes around a cell that holds {separator:?}"
            )));
        }
        let score = self.marks.score(cell, written).map_err(|cause| row.error(cause))?;
        entries().for_each(|entry| collector.add(entry, score, || format!("line {}", row.line())));
        Ok(())
    }
}
