//! The headers of requests and responses.

use http::{HeaderMap, HeaderValue, header};
use tonic::Status;
use tonic::metadata::MetadataValue;

use super::error::Error;
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, Outcome};

const ENCODING: &str = "grpc-encoding";
const ACCEPT_ENCODING: &str = "grpc-accept-encoding";

/// True if the request's message may be compressed.
pub(crate) fn declares_gzip(headers: &HeaderMap) -> Result<bool, Error> {
    match headers.get(ENCODING).map(HeaderValue::as_bytes) {
        None | Some(b"identity") => Ok(false),
        Some(b"gzip") => Ok(true),
        Some(other) => {
            let other = other[..other.len().min(32)].escape_ascii();
            let message = format!("Content is compressed with `{other}` which isn't supported");
            let mut status = Status::unimplemented(message);
            status
                .metadata_mut()
                .insert(ACCEPT_ENCODING, MetadataValue::from_static("gzip,identity"));
            Err(Error::Protocol(status))
        }
    }
}

pub(crate) fn accepts_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|list| list.split(',').any(|encoding| encoding.trim() == "gzip"))
}

/// What a stream says before its messages.
#[derive(Debug, Default)]
pub(crate) struct Head {
    /// Empty for a `word_list`.
    pub(crate) pin: String,
    pub(crate) outcome: Option<Outcome>,
}

impl Head {
    pub(crate) fn write(self, gzip: bool, headers: &mut HeaderMap) {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
        if gzip {
            headers.insert(ENCODING, HeaderValue::from_static("gzip"));
        }
        if let Some(outcome) = self.outcome {
            headers.insert(OUTCOME_HEADER, HeaderValue::from_static(outcome.as_str_name()));
        }
        if !self.pin.is_empty()
            && let Ok(pin) = self.pin.try_into()
        {
            headers.insert(DICTIONARY_HEADER, pin);
        }
    }
}
