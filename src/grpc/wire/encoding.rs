//! How a call's messages are written, as its headers say.

use std::sync::LazyLock;

use http::{HeaderMap, HeaderValue, header};
use prost_reflect::{DescriptorPool, MethodDescriptor};
use tonic::Status;
use tonic::metadata::MetadataValue;

use super::error::Error;
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, Outcome};

pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
const ENCODING: &str = "grpc-encoding";
const ACCEPT_ENCODING: &str = "grpc-accept-encoding";

/// The methods, in the order of the contract.
static METHODS: LazyLock<Vec<MethodDescriptor>> = LazyLock::new(|| {
    let pool = DescriptorPool::decode(DESCRIPTORS).expect("the build made them");
    pool.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect()
});

/// Marks a request whose body is JSON, and whose answer is to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IsJson;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Encoding {
    Grpc {
        /// Whether the answer is compressed.
        gzip: bool,
    },
    /// With no frames. Each message of the answer is one line.
    Json(&'static MethodDescriptor),
}

impl Encoding {
    pub(crate) fn json(method: usize) -> Self {
        Self::Json(&METHODS[method])
    }

    pub(crate) fn grpc(headers: &HeaderMap, may_compress: bool) -> Self {
        let accepted = headers.get(ACCEPT_ENCODING).filter(|_| may_compress);
        let accepted = accepted.and_then(|value| value.to_str().ok()).unwrap_or_default();
        Self::Grpc { gzip: accepted.split(',').any(|encoding| encoding.trim() == "gzip") }
    }

    /// True if encoding is work of its own, which must be metered.
    pub(crate) fn is_costly(self) -> bool {
        !matches!(self, Self::Grpc { gzip: false })
    }

    /// True if the request's message may be compressed.
    pub(crate) fn declares_gzip(self, headers: &HeaderMap) -> Result<bool, Error> {
        let name = match self {
            Self::Grpc { .. } => ENCODING,
            Self::Json(_) => "content-encoding",
        };
        match headers.get(name).map(HeaderValue::as_bytes) {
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
}

/// What a stream says before its messages.
#[derive(Debug, Default)]
pub(crate) struct Head {
    /// Empty for a `word_list`.
    pub(crate) pin: String,
    pub(crate) outcome: Option<Outcome>,
}

impl Head {
    pub(crate) fn write(self, encoding: Encoding, headers: &mut HeaderMap) {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
        if let Encoding::Grpc { gzip: true } = encoding {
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
