//! Every way that a call fails, and the one mapping to a gRPC status.

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use http::{HeaderMap, HeaderValue};
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::bad_request::BadRequest;
use crate::engine::{Halt, QuestionError, QuestionErrorKind as Kind, WordError};
use crate::field_names::BadField;
use crate::proto::ERROR_DOMAIN;

const RETRY_DELAY: Duration = Duration::from_secs(1);

/// Messages hold users' text only as an [`excerpt`](crate::engine::excerpt).
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{field}")]
    Invalid { reason: &'static str, field: Box<BadField> },
    /// `choices` is a JSON array of the values that `option` may be given.
    #[error("text: {cause}")]
    AmbiguousText { cause: String, option: &'static str, choices: String },
    /// The client has a newer contract than this server, or has misspelt a field in JSON.
    #[error("{holder}: has a field that this server does not know: {which}")]
    UnknownField { holder: String, which: String },
    #[error("this server does not know that call; {0}")]
    UnknownCall(String),
    /// Becomes a `PastLimit` once the limit is at hand.
    #[error("{0}")]
    WordTooLong(QuestionError),
    #[error("{field}: there is no dictionary {name}; this server has {known}")]
    UnknownDictionary { field: &'static str, name: String, known: String },
    #[error("{field}: the words are not those of fingerprint {pinned}; this server has {current}")]
    DictionaryChanged { field: &'static str, pinned: String, current: String },
    /// `playable` are the first and the last day that have begun, if any has.
    #[error("date: {cause}")]
    NoSuchDay { cause: String, playable: Option<[time::Date; 2]> },
    #[error("{cause}; the server's limit is {limit} (--{flag})")]
    PastLimit { cause: String, flag: &'static str, limit: u64, waiting_helps: bool },
    /// A `PastLimit` for a count, whose status also says about what the count is.
    #[error("{cause}; the server's limit is {limit} (--max-memory-bytes)")]
    TooManyToCount { cause: QuestionError, limit: usize },
    #[error("{0}")]
    TooRareToSample(QuestionError),
    #[error("send a token that this server knows, as \"authorization: Bearer TOKEN\"")]
    Unauthenticated,
    #[error("the deadline passed before the call was finished")]
    DeadlineExceeded,
    #[error("the server is shutting down; try again, or resume the stream")]
    ShuttingDown,
    #[error("the call made no progress for {} (--stall-timeout)", humantime::format_duration(*.0))]
    Stalled(Duration),
    #[error("the call was cancelled")]
    Cancelled,
    /// The engine was halted. `Job::explain` replaces this with the reason.
    #[error("the search was halted")]
    Halted,
    #[error("the server failed; its log has the cause")]
    Panicked,
    /// A fault in gRPC itself, with the status that other servers give for it.
    #[error("{}", .0.message())]
    Protocol(Status),
}

impl Error {
    pub(crate) fn invalid(field: &str, reason: &'static str, cause: impl Display) -> Self {
        let field =
            BadField { name: field.into(), cause: cause.to_string(), ..BadField::default() };
        Self::Invalid { reason, field: field.into() }
    }

    pub(crate) fn malformed(field: &str, cause: impl Display) -> Self {
        Self::invalid(field, "MALFORMED_REQUEST", cause)
    }

    pub(crate) fn word_too_long(field: impl Display, bytes: usize, limit: usize) -> Self {
        Self::too_large(format!("{field}: a word has {bytes} bytes"), "max-word-bytes", limit)
    }

    pub(crate) fn too_many_entries(limit: usize) -> Self {
        Self::too_large("the request has too many entries", "max-words", limit)
    }

    pub(crate) fn waiting_helps(&self) -> bool {
        matches!(self, Self::PastLimit { waiting_helps: true, .. })
    }

    pub(crate) fn is_final_limit(&self) -> bool {
        matches!(self, Self::PastLimit { waiting_helps: false, .. })
    }

    /// A limit that the same request will always pass.
    pub(crate) fn too_large(cause: impl Display, flag: &'static str, limit: usize) -> Self {
        Self::past_limit(cause, flag, limit as u64, false)
    }

    /// A limit that other calls have used up.
    pub(crate) fn busy(cause: impl Display, flag: &'static str, limit: usize) -> Self {
        Self::past_limit(cause, flag, limit as u64, true)
    }

    pub(crate) fn past_limit(
        cause: impl Display,
        flag: &'static str,
        limit: u64,
        waiting_helps: bool,
    ) -> Self {
        Self::PastLimit { cause: cause.to_string(), flag, limit, waiting_helps }
    }

    /// The status code, and the reason for `google.rpc.ErrorInfo`.
    pub(crate) fn kind(&self) -> (Code, &'static str) {
        match self {
            Self::Invalid { reason, .. } => (Code::InvalidArgument, reason),
            Self::AmbiguousText { .. } => (Code::InvalidArgument, "AMBIGUOUS_TEXT"),
            Self::UnknownField { .. } | Self::UnknownCall(_) => {
                (Code::Unimplemented, "SERVER_TOO_OLD")
            }
            Self::UnknownDictionary { .. } => (Code::NotFound, "UNKNOWN_DICTIONARY"),
            Self::NoSuchDay { .. } => (Code::NotFound, "NO_SUCH_DAY"),
            Self::DictionaryChanged { .. } => (Code::FailedPrecondition, "DICTIONARY_CHANGED"),
            Self::PastLimit { .. } | Self::WordTooLong(_) | Self::TooManyToCount { .. } => {
                (Code::ResourceExhausted, "LIMIT_EXCEEDED")
            }
            Self::TooRareToSample(_) => (Code::ResourceExhausted, "TOO_RARE_TO_SAMPLE"),
            Self::Unauthenticated => (Code::Unauthenticated, "UNAUTHENTICATED"),
            Self::DeadlineExceeded => (Code::DeadlineExceeded, "DEADLINE_EXCEEDED"),
            Self::ShuttingDown => (Code::Unavailable, "SHUTTING_DOWN"),
            Self::Stalled(_) => (Code::Unavailable, "STALLED"),
            Self::Cancelled => (Code::Cancelled, "CANCELLED"),
            Self::Halted | Self::Panicked => (Code::Internal, "INTERNAL"),
            Self::Protocol(status) => (status.code(), ""),
        }
    }
}

impl From<Halt> for Error {
    fn from(_: Halt) -> Self {
        Self::Halted
    }
}

impl From<QuestionError> for Error {
    fn from(error: QuestionError) -> Self {
        let reason = match error.kind() {
            Kind::NotAWord(WordError::Empty) => "EMPTY_WORD",
            Kind::NotAWord(_) => "NOT_A_WORD",
            Kind::LengthMismatch { .. } => "LENGTH_MISMATCH",
            Kind::OutOfRange => "OUT_OF_RANGE",
            Kind::NoScores => "NO_SCORES",
            Kind::EndNotListed => "END_NOT_LISTED",
            Kind::NoWords => "NO_WORDS",
            Kind::WordTooLong => return Self::WordTooLong(error),
            Kind::NotAmong => "NOT_AMONG_THE_LADDERS",
            Kind::TooRare => return Self::TooRareToSample(error),
            Kind::Halted | Kind::TooLarge | Kind::TooMany => return Self::Halted,
        };
        Self::Invalid { reason, field: Box::new((&error).into()) }
    }
}

/// The trailers of a call that has sent its headers.
pub(crate) fn trailers(end: Result<(), Error>) -> Result<HeaderMap, Status> {
    let mut trailers = HeaderMap::new();
    match end {
        Ok(()) => drop(trailers.insert(Status::GRPC_STATUS, HeaderValue::from_static("0"))),
        Err(error) => Status::from(error).add_header(&mut trailers)?,
    }
    Ok(trailers)
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let (code, reason) = error.kind();
        let message = error.to_string();
        tracing::debug!(?code, reason, "call failed: {message}");
        let mut details = ErrorDetails::new();
        let mut metadata = HashMap::new();
        // A stub with a retry policy reads no details. This tells it how long to wait, or not to.
        let pushback = if error.waiting_helps() { RETRY_DELAY.as_millis() as i64 } else { -1 };
        match error {
            Error::Invalid { field, .. } => {
                return BadRequest { reason: reason.into(), field: *field }.into();
            }
            Error::AmbiguousText { cause, option, choices } => {
                details.add_bad_request_violation("text", cause);
                metadata.insert("field".into(), "text".into());
                metadata.insert("option".into(), option.into());
                metadata.insert("choices".into(), choices);
            }
            Error::UnknownField { holder, .. } => {
                metadata.insert("field".into(), holder);
            }
            Error::UnknownDictionary { field, .. } => {
                metadata.insert("field".into(), field.into());
            }
            Error::DictionaryChanged { field, current, .. } => {
                metadata.insert("field".into(), field.into());
                metadata.insert("current".into(), current);
            }
            Error::NoSuchDay { playable: Some([first, last]), .. } => {
                metadata.insert("first_day".into(), first.to_string());
                metadata.insert("last_day".into(), last.to_string());
            }
            Error::PastLimit { flag, limit, waiting_helps, .. } => {
                metadata.insert("flag".into(), format!("--{flag}"));
                metadata.insert("limit".into(), limit.to_string());
                if waiting_helps {
                    details.set_retry_info(Some(RETRY_DELAY));
                }
            }
            Error::TooManyToCount { cause, limit } => {
                metadata.insert("flag".into(), "--max-memory-bytes".into());
                metadata.insert("limit".into(), limit.to_string());
                let estimate = cause.estimated_count().map(|count| format!("{count:.2e}"));
                metadata.extend(estimate.map(|count| ("estimated_count".into(), count)));
            }
            Error::Protocol(status) => return status,
            _ => {}
        }
        details.set_error_info(reason, ERROR_DOMAIN, metadata);
        let mut status = Self::with_error_details(code, message, details);
        if code == Code::ResourceExhausted {
            status.metadata_mut().insert("grpc-retry-pushback-ms", pushback.into());
        }
        status
    }
}
