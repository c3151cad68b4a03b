//! How a command ends when it has no answer.

use std::error::Error;
use std::fmt::Display;
use std::io;

use tonic::Status;
use tonic_types::StatusExt;

use crate::calendar::CalendarError;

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
        let too_old =
            status.get_details_error_info().filter(|info| info.reason == "SERVER_TOO_OLD");
        if let Some(facts) = too_old.map(|info| info.metadata) {
            let [field, revision, needed] = ["field", "revision", "needed"]
                .map(|key| facts.get(key).map_or("", String::as_str));
            return format!(
                "the server is too old for {}: it has revision {revision} of the contract, and that needs {needed}",
                flag_of(field)
            );
        }
        match status.source() {
            Some(source) => format!("the connection to the server failed: {}", root_cause(source)),
            None if status.message().is_empty() => status.code().description().into(),
            // Advice that ends with a rule names its flag here.
            None => match status.message().rsplit_once(" rules.") {
                Some((text, rule)) if !rule.contains(' ') => format!("{text} {}", flag_of(rule)),
                _ => status.message().into(),
            },
        }
    }

    pub(super) fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Error(format!("cannot write the output: {error}")),
        }
    }
}

/// The flag or command for a field or a call of the contract.
fn flag_of(part: &str) -> String {
    match part.rsplit('.').next().unwrap_or(part) {
        "shuffle_seed" => "--shuffle".into(),
        "with_rungs" => "--rungs".into(),
        "DailyPuzzle" => "daily".into(),
        "BatchLength" => "batch".into(),
        call if call == "calendar" || call.starts_with(char::is_uppercase) => call.to_lowercase(),
        field => format!("--{}", field.replace('_', "-")),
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

impl From<CalendarError> for Failure {
    fn from(error: CalendarError) -> Self {
        match error {
            CalendarError::NoPuzzle(why) => Self::No(why),
            CalendarError::Invalid(cause) => Self::Error(cause),
            CalendarError::Call(status) => status.into(),
        }
    }
}
