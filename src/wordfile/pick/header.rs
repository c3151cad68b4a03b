//! Finds a table's header, if it has one.

use std::ops::ControlFlow::{Break, Continue};

use super::layout::MAX_TITLE_LINES;
use super::names::{self, has_number, is_header, names_both, names_scores, names_words};
use super::profile::Profile;
use crate::wordfile::error::FileError;
use crate::wordfile::line::declared_separator;
use crate::wordfile::number::Cell;
use crate::wordfile::options::Options;
use crate::wordfile::rows::{self, Dialect, Row};

/// The row that may be the header: the first with several cells, or a later one that names
/// the columns.
#[derive(Debug, Default)]
pub(super) struct Top {
    pub(super) index: usize,
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    pub(super) names_a_column: bool,
}

/// What the top row turns out to be, once the rows below it are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Header,
    /// Taken as the header on evidence weak enough to ambiguity.
    LikelyHeader,
    Data,
}

/// True for several words, and not a word and its values, if they were split at spaces.
pub(super) fn is_phrase(row: &Row) -> bool {
    row.cells().len() > 2 && row.cells().skip(1).any(|cell| Cell::parse(cell) == Cell::Text)
}

/// True for a row split at spaces that is wider than those below, as "Scrabble word scores" is.
fn is_wide_title(row: &Row) -> bool {
    let below = row.lines_below().take(MAX_TITLE_LINES);
    let widest = below.map(|line| line.split_whitespace().count()).max();
    widest.is_some_and(|widest| widest < row.cells().len())
}

impl Top {
    fn new(index: usize, row: &Row, names_a_column: bool) -> Self {
        Self {
            index,
            line: row.line(),
            cells: row.cells().map(Into::into).collect(),
            names_a_column,
        }
    }

    /// `grid` is the width of the rows of a table that is set out with spaces.
    pub(super) fn find(
        text: &str,
        dialect: Dialect,
        grid: Option<usize>,
        options: &Options,
    ) -> Result<Self, FileError> {
        let stated: Vec<&str> = options.columns().filter(names::is_name).collect();
        let is_spaced = dialect.separator == ' ';
        let (mut first, mut top) = (None, None::<Self>);
        let mut is_below_data = false;
        rows::each(text, dialect, |index, row| {
            let cells: Vec<&str> = row.cells().collect();
            if !stated.is_empty() && stated.iter().all(|name| names::holds(&cells, name)) {
                top = Some(Self::new(index, row, true));
                return Ok(Break(()));
            }
            first.get_or_insert_with(|| Self::new(index, row, false));
            // "Three letter words" is a title, however wide the rows below it are.
            let is_on_grid = grid == Some(cells.len()) && !names::holds(&cells[2..], "words");
            let is_grid_prose = is_on_grid && !has_number(&cells);
            let is_lone_name = index == 0
                && matches!(cells[..], [name] if names_words(name))
                && declared_separator(text).is_some();
            // Below the first row of data, "word,NA" and "word,noun" are rows like the rest.
            let names_a_column = names_both(&cells)
                || !is_below_data && is_header(&cells, dialect.separator)
                || is_lone_name
                || is_grid_prose
                    && cells[1..].iter().any(|cell| names_scores(cell))
                    && !top.as_ref().is_some_and(|top| top.names_a_column);
            let is_prose = || cells.iter().take(2).all(|cell| Cell::parse(cell) == Cell::Text);
            let is_title = cells.len() < 2
                || cells[0].contains(' ')
                || is_spaced && !is_on_grid && (is_prose() || is_phrase(row));
            is_below_data |= !is_title && !names_a_column && !is_grid_prose;
            if names_a_column && !(is_spaced && is_wide_title(row)) || top.is_none() && !is_title {
                top = Some(Self::new(index, row, names_a_column));
                is_below_data |= names_a_column;
            }
            let is_settled = top.is_some() && names_both(&cells) && stated.is_empty();
            Ok(if is_settled || index >= MAX_TITLE_LINES { Break(()) } else { Continue(()) })
        })?;
        let is_stated = options.header.is_some() || options.columns().next().is_some();
        let mut top = top.or(first.filter(|_| is_stated)).unwrap_or_default();
        top.names_a_column = options.header.unwrap_or(top.names_a_column || !stated.is_empty());
        Ok(top)
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).collect()
    }

    /// `below` describes the rows after this one.
    pub(super) fn role(&self, below: &[Profile], options: &Options) -> Role {
        let is_named = options.columns().any(|column| names::is_name(&column));
        if let Some(is_header) = options.header.or(is_named.then_some(true)) {
            return if is_header { Role::Header } else { Role::Data };
        }
        let names = self.names();
        let has_numbers = below.iter().any(Profile::is_numeric);
        let heads_numbers = |(name, profile): (&&str, &Profile)| {
            profile.is_numeric() && Cell::parse(name) == Cell::Text
        };
        let heads_an_index = names.first() == Some(&"") && !below[0].is_empty();
        if self.names_a_column && (has_numbers || names::is_all_names(&names)) {
            Role::Header
        } else if self.names_a_column
            || heads_an_index
            || names.iter().zip(below).any(heads_numbers)
            || !has_numbers && names::has_usual_name(&names)
        {
            Role::LikelyHeader
        } else {
            Role::Data
        }
    }
}
