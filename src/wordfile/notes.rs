//! What a user is told of a reading.

use super::error::FileError;
use super::options::{Options, Origin};

/// A guess that may be wrong, and that an option would settle.
#[derive(Debug)]
pub(super) struct Doubt {
    line: Option<usize>,
    guess: String,
    way_out: String,
    is_terse: bool,
}

impl Doubt {
    pub(super) fn new(line: impl Into<Option<usize>>, guess: String, way_out: String) -> Self {
        Self { line: line.into(), guess, way_out, is_terse: false }
    }

    /// Keeps the way out from the warning, whose wording is released.
    pub(super) fn terse(self) -> Self {
        Self { is_terse: true, ..self }
    }
}

#[derive(Debug)]
pub(super) struct Notes<'a> {
    pub(super) options: &'a Options,
    warnings: Vec<String>,
    other_format: Option<String>,
}

impl<'a> Notes<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self { options, warnings: Vec::new(), other_format: None }
    }

    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.extend(warnings);
    }

    /// Warns of each doubt, or in a catalog fails on the first.
    pub(super) fn doubt(
        &mut self,
        doubts: impl IntoIterator<Item = Doubt>,
    ) -> Result<(), FileError> {
        for Doubt { line, guess, way_out, is_terse } in doubts {
            if self.options.origin == Origin::Catalog {
                let cause = format!("a catalog takes no guess ({guess}); {way_out}");
                return Err(FileError::at(line, cause));
            }
            self.warnings.push(if is_terse { guess } else { format!("{guess}; {way_out}") });
        }
        Ok(())
    }

    /// A doubt of the format itself, which may then be the real cause of any error.
    pub(super) fn doubt_format(&mut self, doubt: Option<Doubt>) -> Result<(), FileError> {
        let way_out = doubt.as_ref().map(|doubt| doubt.way_out.clone());
        self.doubt(doubt)?;
        self.other_format = way_out;
        Ok(())
    }

    pub(super) fn explain(self, mut error: FileError) -> FileError {
        error.cause.extend(self.other_format.map(|way_out| format!("; or, {way_out}")));
        error
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings
    }
}
