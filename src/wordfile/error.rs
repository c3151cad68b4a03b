//! Why a file cannot be read.

use std::fmt;

use crate::engine::Halt;

/// The cause, with the way out, and the line if there is one to blame.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    line: Option<usize>,
    cause: String,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// The file has to be mended.
    Fault,
    Ambiguous(Ambiguity),
    /// The meter refused to go on.
    Halted,
    TooManyWords,
    WordTooLong {
        #[cfg_attr(not(feature = "server"), expect(dead_code))]
        bytes: usize,
    },
}

/// The option that settles which reading of a file is meant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// Its key in a catalog, such as "score-column".
    pub option: &'static str,
    /// What it may be set to. A choice has several values if the option takes a list.
    pub choices: Vec<Vec<String>>,
}

impl FileError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at(None, cause)
    }

    pub(crate) fn at(line: impl Into<Option<usize>>, cause: impl fmt::Display) -> Self {
        Self { line: line.into(), cause: cause.to_string(), kind: Kind::Fault }
    }

    pub(super) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Adds another way out to the message.
    pub(super) fn or(mut self, way_out: &str) -> Self {
        self.cause.extend(["; or, ", way_out]);
        self
    }

    /// The option to set, if the file has several readings.
    pub fn ambiguity(&self) -> Option<&Ambiguity> {
        match &self.kind {
            Kind::Ambiguous(ambiguity) => Some(ambiguity),
            _ => None,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(format!("cannot be read: {error}")))
    }
}

impl From<Halt> for FileError {
    fn from(_: Halt) -> Self {
        Self::new("was not read to its end").of_kind(Kind::Halted)
    }
}
