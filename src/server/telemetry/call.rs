//! Who made a call, and how it ended.

use std::net::SocketAddr;

use http::HeaderMap;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::server::routes::Route;
use crate::service::{Error, Protocol, Report};

/// The address that a request's connection comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Peer(pub(crate) SocketAddr);

pub(super) struct Call {
    pub(super) route: &'static Route,
    pub(super) protocol: Protocol,
    pub(super) peer: Option<SocketAddr>,
    pub(super) report: Report,
}

impl Call {
    pub(super) fn protocol_name(&self) -> &'static str {
        match self.protocol {
            Protocol::Grpc => "grpc",
            Protocol::GrpcWeb { .. } => "grpc-web",
            Protocol::ConnectUnary { .. } | Protocol::ConnectStream { .. } => "connect",
            Protocol::JsonLines => "json-lines",
            Protocol::Unknown => "unknown",
        }
    }
}

/// How a call ended. The status's message is left out, since it may quote a user's words.
#[derive(Debug)]
pub(crate) struct Ending {
    pub(super) code: Code,
    /// Why the server refused or ended the call.
    pub(super) reason: Option<String>,
    /// The flag of the limit that the call exceeded, such as "--max-words".
    pub(super) limit: Option<String>,
}

impl Ending {
    /// `reason` is empty if the server had none.
    pub(crate) fn new(code: Code, reason: &str) -> Self {
        Self { code, reason: (!reason.is_empty()).then(|| reason.into()), limit: None }
    }

    pub(crate) fn of_error(error: &Error) -> Self {
        let (code, reason) = error.kind();
        Self::new(code, reason)
    }

    /// None if `headers` do not hold the final status.
    pub(crate) fn in_headers(headers: &HeaderMap) -> Option<Self> {
        let code = Code::from_bytes(headers.get(Status::GRPC_STATUS)?.as_bytes());
        let failure = (code != Code::Ok).then(|| Status::from_header_map(headers)).flatten();
        Some(match failure.and_then(|status| status.get_details_error_info()) {
            Some(mut info) => {
                Self { code, limit: info.metadata.remove("flag"), reason: Some(info.reason) }
            }
            None => Self::new(code, ""),
        })
    }
}
