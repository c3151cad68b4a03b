//! What the client knows of each call. `build.rs` takes it from the contract.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::proto;

/// The request of one of the service's calls.
pub trait Call: prost::Message + Clone + 'static {
    /// One message of its answer.
    type Response: prost::Message + Default + 'static;
    #[doc(hidden)]
    const PATH: &str;

    /// Names the dictionary by its pin, so that later tries get the same words.
    #[doc(hidden)]
    fn pin(&mut self, _pin: &str) {}

    /// The call and each later field that it sets, with the revision that brought them.
    #[doc(hidden)]
    fn parts_in_use(&self) -> Vec<(&'static str, u16)> {
        Vec::new()
    }
}

/// A call with one answer.
pub trait UnaryCall: Call {}

/// A call whose answer is a stream.
pub trait StreamingCall: Call {}

fn is_set<T: Default + PartialEq>(field: &T) -> bool {
    *field != T::default()
}

include!(concat!(env!("OUT_DIR"), "/calls.rs"));

pub(super) fn too_old(part: &str, needed: u16, revision: u16) -> Status {
    let facts = [
        ("field", part.into()),
        ("needed", needed.to_string()),
        ("revision", revision.to_string()),
    ];
    let metadata: HashMap<_, _> = facts.map(|(key, value)| (key.to_owned(), value)).into();
    Status::with_error_details(
        Code::Unimplemented,
        format!("{part} needs a server of revision {needed}, and this one has revision {revision}"),
        ErrorDetails::with_error_info("SERVER_TOO_OLD", "wordladder.v1", metadata),
    )
}
