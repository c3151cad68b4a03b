//! Reads words and scores from a table: first its header, then what each column holds,
//! then the rows.

use std::ops::ControlFlow::Continue;

use super::FileError;
use super::collector::Collector;
use super::columns::{self, Columns, Profile};
use super::header::{Role, Top};
use super::number::{Cell, Marks};
use super::rows::{self, Row};
use super::warnings::Reading;
use crate::engine::excerpt;
use crate::engine::words;

pub(super) fn read(
    text: &str,
    separator: char,
    collector: &mut Collector,
) -> Result<(), FileError> {
    let top = Top::find(text, separator)?;
    let names = top.names();
    let mut profiles = vec![Profile::default(); names.len()];
    let mut row_count = 0;
    rows::each(text, separator, |index, row| {
        row_count += 1;
        let is_phrase = row.is_phrase(separator) && row.cells().len() != names.len();
        if index > top.index && !is_phrase {
            observe(&mut profiles, row.cells());
        }
        Ok(Continue(()))
    })?;
    let role = top.role(&profiles);
    let header = (role != Role::Data).then_some(&names[..]);
    if header.is_none() {
        observe(&mut profiles, names.iter().copied());
    }
    let columns =
        columns::choose(header, &profiles).map_err(|cause| FileError::at(top.line, cause))?;

    let reading = Reading { text, separator, top: &top, role, profiles: &profiles, row_count };
    collector.warnings.extend(reading.warnings(&columns));

    let table = Table {
        marks: columns.score.map(|score| profiles[score].marks).unwrap_or_default(),
        width: header.map_or(profiles.len(), <[_]>::len),
        columns,
        separator,
    };
    rows::each(text, separator, |index, row| {
        match header {
            Some(_) if index < top.index => skip(row, collector),
            // Files joined end to end repeat their header.
            Some(names) if row.cells().eq(names.iter().copied()) => {}
            _ => table.read_row(row, collector)?,
        }
        Ok(Continue(()))
    })
}

fn observe<'a>(profiles: &mut Vec<Profile>, cells: impl ExactSizeIterator<Item = &'a str>) {
    profiles.resize(profiles.len().max(cells.len()), Profile::default());
    (profiles.iter_mut().zip(cells)).for_each(|(profile, cell)| profile.observe(cell));
}

fn skip(row: &Row, collector: &mut Collector) {
    let text = row.cells().collect::<Vec<_>>().join(" ");
    collector.skip(&text, || format!("line {}", row.line().0));
}

struct Table {
    columns: Columns,
    marks: Marks,
    width: usize,
    separator: char,
}

impl Table {
    fn read_row(&self, row: &Row, collector: &mut Collector) -> Result<(), FileError> {
        let entry = row.cell(self.columns.word);
        if entry.contains('\n') {
            return Err(
                row.error("has a quoted word that runs over lines; check the quotation marks")
            );
        }
        let written = self.columns.score.map_or("", |score| row.cell(score));
        let cell = Cell::parse(written);
        let is_wide = row.cells().len() > self.width;
        let is_phrase = self.separator == ' ' && (is_wide || cell == Cell::Text);
        if is_phrase || words::normalise(entry).is_err() {
            skip(row, collector);
            return Ok(());
        }
        if is_wide {
            let (cells, width) = (row.cells().len(), self.width);
            return Err(row.error(format!(
                "has {cells} cells, but the header has {width}; \
                 put quotes around a cell that holds {:?}",
                self.separator
            )));
        }
        let bad_score = |cause: &str| row.error(format!("the score {} {cause}", excerpt(written)));
        let score = match cell {
            Cell::Missing => None,
            Cell::Number(value, _) => Some(value),
            Cell::Text => return Err(bad_score("is not a number; correct it, or leave it empty")),
            Cell::Ambiguous { mark, decimal, grouped } => match self.marks.is_decimal(mark) {
                Some(true) => Some(decimal),
                Some(false) => Some(grouped),
                None => {
                    let cause =
                        format!("could be {decimal} or {grouped}; write it as one of those");
                    return Err(bad_score(&cause));
                }
            },
        };
        collector.add(entry, score, || format!("line {}", row.line().0));
        Ok(())
    }
}
