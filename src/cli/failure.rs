//! How a command ends when it has no answer.

use std::error::Error;
use std::fmt::Display;
use std::io;

use tonic::Status;

#[derive(Debug)]
pub(super) enum Failure {
    /// The question was fine and the answer is "no": no ladder, no puzzle, not legal.
    No(String),
    Error(String),
    /// The reader has what it wanted, as with `| head`.
    OutputClosed,
}

impl Failure {
    pub(super) fn error(cause: impl Display) -> Self {
        Self::Error(cause.to_string())
    }

    pub(super) fn cause_of(status: &Status) -> String {
        match status.source() {
            Some(source) => format!("the connection to the server failed: {}", root_cause(source)),
            None if status.message().is_empty() => status.code().description().into(),
            None => status.message().replace("rules.allow_unlisted_end", "--allow-unlisted-end"),
        }
    }

    pub(super) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Error(format!("cannot write the output: {error}")),
        }
    }
}

/// The innermost cause, which is the one that says what happened.
pub(super) fn root_cause(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.last().unwrap_or(error).to_string()
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self::Error(Self::cause_of(&status))
    }
}
