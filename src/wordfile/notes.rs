//! What a user is told of a reading.

use super::error::FileError;
use super::options::{Options, Origin};

/// A guess that may be wrong, and that an option would settle.
#[derive(Debug)]
pub(super) struct Ambiguity {
    line: Option<usize>,
    guess: String,
    way_out: String,
    is_terse: bool,
}

impl Ambiguity {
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

    /// Warns of each ambiguity, or in a catalog fails on the first.
    pub(super) fn ambiguous(
        &mut self,
        ambiguities: impl IntoIterator<Item = Ambiguity>,
    ) -> Result<(), FileError> {
        for Ambiguity { line, guess, way_out, is_terse } in ambiguities {
            if self.options.origin == Origin::Catalog {
                let cause = format!("a catalog takes no guess ({guess}); {way_out}");
                return Err(FileError::at(line, cause));
            }
            self.warnings.push(if is_terse { guess } else { format!("{guess}; {way_out}") });
        }
        Ok(())
    }

    /// An ambiguity of the format itself, which may then be the real cause of any error.
    pub(super) fn ambiguous_format(
        &mut self,
        ambiguity: Option<Ambiguity>,
    ) -> Result<(), FileError> {
        let way_out = ambiguity.as_ref().map(|ambiguity| ambiguity.way_out.clone());
        self.ambiguous(ambiguity)?;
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
