//! Finds a table's header, if it has one.

use std::ops::ControlFlow::{Break, Continue};

use super::FileError;
use super::columns::{self, Profile};
use super::layout::{MAX_TITLE_LINES, declared_separator};
use super::number::Cell;
use super::rows;

/// The row that may be the header: the first with several cells, or a later one that names
/// the columns.
#[derive(Debug, Default)]
pub(super) struct Top {
    pub(super) index: usize,
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    names_a_column: bool,
}

/// What the top row turns out to be, once the rows below it are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Header,
    /// Taken as the header on evidence weak enough to warn of.
    LikelyHeader,
    Data,
}

impl Top {
    pub(super) fn find(text: &str, separator: char) -> Result<Self, FileError> {
        let mut top: Option<Self> = None;
        let mut is_below_data = false;
        rows::each(text, separator, |index, row| {
            let cells: Vec<&str> = row.cells().collect();
            let is_lone_name = index == 0
                && matches!(cells[..], [name] if columns::names_words(name))
                && declared_separator(text).is_some();
            // Below the first row of data, "word,NA" and "word,noun" are rows like the rest.
            let names_a_column = columns::names_both(&cells)
                || !is_below_data && columns::is_header(&cells, separator)
                || is_lone_name;
            let is_prose = || cells.iter().take(2).all(|cell| Cell::parse(cell) == Cell::Text);
            let is_title = cells.len() < 2
                || cells[0].contains(' ')
                || separator == ' ' && (is_prose() || row.is_phrase(separator));
            is_below_data |= !is_title && !names_a_column;
            if names_a_column && !row.is_title_above(separator) || top.is_none() && !is_title {
                let cells = cells.iter().map(|&cell| cell.into()).collect();
                top = Some(Self { index, line: row.line().0, cells, names_a_column });
                is_below_data = true;
            }
            let is_settled = top.is_some() && columns::names_both(&cells);
            Ok(if is_settled || index >= MAX_TITLE_LINES { Break(()) } else { Continue(()) })
        })?;
        Ok(top.unwrap_or_default())
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).collect()
    }

    /// `below` describes the rows after this one.
    pub(super) fn role(&self, below: &[Profile]) -> Role {
        let names = self.names();
        let has_numbers = below.iter().any(Profile::is_numeric);
        let heads_numbers = |(name, profile): (&&str, &Profile)| {
            profile.is_numeric() && Cell::parse(name) == Cell::Text
        };
        let heads_an_index = names.first() == Some(&"") && !below[0].is_empty();
        if self.names_a_column && (has_numbers || columns::is_all_names(&names)) {
            Role::Header
        } else if self.names_a_column
            || heads_an_index
            || names.iter().zip(below).any(heads_numbers)
            || !has_numbers && columns::has_usual_name(&names)
        {
            Role::LikelyHeader
        } else {
            Role::Data
        }
    }
}
