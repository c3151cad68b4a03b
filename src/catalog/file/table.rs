//! Reads words and scores from a table: first its header, then what each column holds,
//! then the rows.

use std::ops::ControlFlow::{Break, Continue};

use super::FileError;
use super::collector::Collector;
use super::columns::{self, Columns, Profile};
use super::layout::MAX_TITLE_LINES;
use super::number::{Cell, Marks};
use super::rows::{self, Row};
use crate::engine::word;
use crate::excerpt::excerpt;

/// The first row with several cells, or a later one that is plainly the header.
#[derive(Debug, Default)]
struct Top {
    index: usize,
    line: usize,
    cells: Vec<String>,
    names_a_column: bool,
}

pub(super) fn read(
    text: &str,
    separator: char,
    collector: &mut Collector,
) -> Result<(), FileError> {
    let top = find_top(text, separator)?;
    let names: Vec<&str> = top.cells.iter().map(String::as_str).collect();
    let mut profiles = vec![Profile::default(); names.len()];
    rows::each(text, separator, |index, row| {
        // Rows split at spaces may be phrases, which say nothing of the columns.
        if index > top.index
            && (separator != ' '
                || row.cells().len() <= 2
                || top.names_a_column
                || is_all_values(row))
        {
            observe(&mut profiles, row.cells());
        }
        Ok(Continue(()))
    })?;

    let heads_numbers = |(name, profile): (&&str, &Profile)| {
        profile.is_numeric() && Cell::parse(name) == Cell::Text
    };
    let has_header = top.names_a_column
        || names.iter().zip(&profiles).any(heads_numbers)
        || columns::has_usual_name(&names)
            && !names.iter().any(|name| Cell::parse(name).is_number())
            && !profiles.iter().any(Profile::is_numeric);
    if !has_header {
        observe(&mut profiles, names.iter().copied());
    }
    let header = has_header.then_some(&names[..]);
    let columns =
        columns::choose(header, &profiles).map_err(|cause| FileError::at(top.line, cause))?;
    if has_header && !top.names_a_column {
        let (line, name) = (top.line, excerpt(names.get(columns.word).unwrap_or(&"")));
        let warning = format!("line {line} is taken as the header, with the words under {name}");
        collector.warnings.push(warning);
    }

    let table = Table {
        marks: columns.score.map(|score| profiles[score].marks).unwrap_or_default(),
        width: if has_header { names.len() } else { profiles.len() },
        columns,
        separator,
    };
    rows::each(text, separator, |index, row| {
        if has_header && index < top.index {
            skip(row, collector);
        } else if !(has_header && row.cells().eq(names.iter().copied())) {
            table.read_row(row, collector)?;
        }
        Ok(Continue(()))
    })
}

fn is_all_values(row: &Row) -> bool {
    row.cells().skip(1).all(|cell| Cell::parse(cell) != Cell::Text)
}

fn observe<'a>(profiles: &mut Vec<Profile>, cells: impl ExactSizeIterator<Item = &'a str>) {
    profiles.resize(profiles.len().max(cells.len()), Profile::default());
    (profiles.iter_mut().zip(cells)).for_each(|(profile, cell)| profile.observe(cell));
}

fn find_top(text: &str, separator: char) -> Result<Top, FileError> {
    let mut top: Option<Top> = None;
    let mut seen_numbers = false;
    rows::each(text, separator, |index, row| {
        let cells: Vec<&str> = row.cells().collect();
        let is_lone_name = index == 0 && matches!(cells[..], [name] if columns::names_words(name));
        // Below the first numbers, "word,NA" is a row like the rest.
        let names_a_column = columns::names_both(&cells)
            || !seen_numbers && columns::is_header(&cells)
            || is_lone_name && super::layout::declared_separator(text).is_some();
        seen_numbers |= cells.iter().any(|cell| Cell::parse(cell).is_number());
        let is_phrase = separator == ' ' && cells.len() > 2 && !is_all_values(row);
        let is_sure = columns::names_both(&cells);
        if names_a_column
            && top.as_ref().is_none_or(|top| !top.names_a_column || is_sure || separator == ' ')
            || top.is_none() && cells.len() > 1 && !is_phrase
        {
            top = Some(Top {
                index,
                line: row.line().0,
                cells: cells.iter().map(|&cell| cell.into()).collect(),
                names_a_column,
            });
        }
        Ok(if is_sure || index >= MAX_TITLE_LINES { Break(()) } else { Continue(()) })
    })?;
    Ok(top.unwrap_or_default())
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
        if is_phrase || word::normalise(entry).is_err() {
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
        collector.add(entry, score, String::new);
        Ok(())
    }
}
