//! How a call's messages are written, as its headers say.

use std::sync::LazyLock;

use http::{Extensions, HeaderMap, HeaderValue, header};
use prost_reflect::{DescriptorPool, MessageDescriptor, MethodDescriptor};
use tonic::Status;
use tonic::metadata::MetadataValue;

use super::error::Error;
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, Outcome};

pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
const ENCODING: &str = "grpc-encoding";
const ACCEPT_ENCODING: &str = "grpc-accept-encoding";

static CONTRACT: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the build made them"));

/// The methods, in the order of the contract.
static METHODS: LazyLock<Vec<MethodDescriptor>> = LazyLock::new(|| {
    CONTRACT.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect()
});

/// What the contract says of one of its messages.
pub(crate) fn descriptor(full_name: &str) -> MessageDescriptor {
    CONTRACT.get_message_by_name(full_name).expect("it is in the contract")
}

/// How a call came. The web layer marks each request that is not plain gRPC with this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Protocol {
    #[default]
    Grpc,
    GrpcWeb {
        is_json: bool,
    },
    /// The request and the answer are each one message, with no prefix.
    ConnectUnary {
        is_json: bool,
    },
    /// Messages have prefixes, as in gRPC.
    ConnectStream {
        is_json: bool,
    },
    /// The request is one JSON message, and each message of the answer is one line.
    JsonLines,
    /// It was turned away before its protocol was known.
    Unknown,
}

impl Protocol {
    pub(crate) fn of(extensions: &Extensions) -> Self {
        extensions.get().copied().unwrap_or_default()
    }

    pub(crate) fn has_prefixes(self) -> bool {
        !matches!(self, Self::ConnectUnary { .. } | Self::JsonLines)
    }

    pub(crate) fn is_json(self) -> bool {
        match self {
            Self::GrpcWeb { is_json }
            | Self::ConnectUnary { is_json }
            | Self::ConnectStream { is_json } => is_json,
            other => other == Self::JsonLines,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Encoding {
    pub(crate) protocol: Protocol,
    /// The method, if its messages are JSON.
    pub(crate) json: Option<&'static MethodDescriptor>,
    /// Whether the answer is compressed.
    pub(crate) gzip: bool,
}

impl Encoding {
    pub(crate) fn of_method(method: usize, protocol: Protocol) -> Self {
        Self { protocol, json: protocol.is_json().then(|| &METHODS[method]), gzip: false }
    }

    /// Compresses the answer if the client accepts that. Only a protocol that puts a prefix before
    /// each message has a way to say so.
    pub(crate) fn compressed_if(self, may_compress: bool, headers: &HeaderMap) -> Self {
        let accepted =
            (may_compress && self.protocol.has_prefixes()).then(|| headers.get(ACCEPT_ENCODING));
        let accepted = accepted.flatten().and_then(|value| value.to_str().ok()).unwrap_or_default();
        Self { gzip: accepted.split(',').any(|encoding| encoding.trim() == "gzip"), ..self }
    }

    /// True if encoding is work of its own, which must be metered.
    pub(crate) fn is_costly(self) -> bool {
        self.gzip || self.json.is_some()
    }

    /// True if the request's message may be compressed.
    pub(crate) fn declares_gzip(self, headers: &HeaderMap) -> Result<bool, Error> {
        let name = if self.protocol.has_prefixes() { ENCODING } else { "content-encoding" };
        let value = headers.get(name).map(|value| value.as_bytes().to_ascii_lowercase());
        match value.as_deref() {
            None | Some(b"identity") => Ok(false),
            Some(b"gzip" | b"x-gzip") => Ok(true),
            Some(other) => {
                let other = other[..other.len().min(32)].escape_ascii();
                let message =
                    format!("the compression `{other}` is not served; use gzip or identity");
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
        if encoding.gzip {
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
