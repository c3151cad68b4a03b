//! How a command ends when it has no answer.

use std::error::Error;
use std::fmt::Display;
use std::io;

use tonic::Status;

use crate::bad_request::BadRequest;
use crate::calendar::CalendarError;
use crate::field_names::BadField;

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
            None => BadRequest::of(status)
                .map_or_else(|| status.message().into(), |bad| in_terms_of_flags(bad.field)),
        }
    }

    pub(super) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Error(format!("cannot write the output: {error}")),
        }
    }
}

/// The error's message, with its way out named as a flag: `rules.add_or_drop` is `--add-or-drop`.
pub(super) fn in_terms_of_flags(field: BadField) -> String {
    let flag = |name: &String| format!("--{}", name.trim_start_matches("rules.").replace('_', "-"));
    BadField { remedy: field.remedy.as_ref().map(flag), ..field }.to_string()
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

impl From<CalendarError> for Failure {
    fn from(error: CalendarError) -> Self {
        match error {
            CalendarError::NoPuzzle(why) => Self::No(why),
            CalendarError::Invalid(cause) => Self::Error(cause),
            CalendarError::Call(status) => status.into(),
        }
    }
}
