//! Why a file cannot be read.

use std::fmt;

/// The cause, with the way out, and the line if there is one to blame.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl FileError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at(None, cause)
    }

    pub(crate) fn at(line: impl Into<Option<usize>>, cause: impl fmt::Display) -> Self {
        Self { line: line.into(), cause: cause.to_string() }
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
        Self::new(format!("cannot be read: {error}"))
    }
}
