//! Why a calendar cannot be read, filled or written.

/// The calendar and its file are as they were. A message names each field of a
/// [`Plan`](super::Plan) by its flag, as `--end-gap`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CalendarError {
    /// No puzzle is left for some day. The message names the wish to relax.
    #[error("{0}")]
    NoPuzzle(String),
    /// The file or the plan is at fault.
    #[error("{0}")]
    Invalid(String),
    /// A call to the service failed.
    #[error("{}", .0.message())]
    Call(#[from] tonic::Status),
}

impl From<crate::engine::QuestionError> for CalendarError {
    fn from(error: crate::engine::QuestionError) -> Self {
        Self::Invalid(error.to_string())
    }
}
