//! One plain reader for each format. None of them guesses.

mod hunspell;
mod json;
mod lists;
mod table;

pub(super) use hunspell::Affixes;
pub(super) use json::{Json, Shape};
pub(super) use table::{Columns, Conditions, Table};

use super::collector::Collector;
use super::error::FileError;

/// A format, with all that it takes to read a text in it.
#[derive(Debug)]
pub(super) enum Reader<'a> {
    /// `header` is the number of a line to pass over.
    Lines {
        header: Option<usize>,
    },
    Definitions {
        header: Option<usize>,
    },
    Run {
        separator: char,
    },
    Hunspell {
        has_count: bool,
        affixes: Affixes,
    },
    Table(Table),
    Json(Json<'a>),
}

impl Reader<'_> {
    pub(super) fn read(&self, text: &str, collector: &mut Collector) -> Result<(), FileError> {
        match self {
            Self::Lines { header } => lists::lines(text, *header, collector),
            Self::Definitions { header } => lists::definitions(text, *header, collector),
            Self::Run { separator } => lists::run(text, *separator, collector),
            Self::Hunspell { has_count, affixes } => affixes.read(text, *has_count, collector)?,
            Self::Table(table) => table.read(text, collector)?,
            Self::Json(json) => json.read(collector)?,
        }
        Ok(())
    }
}
