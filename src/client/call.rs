//! What the client knows of each call. `build.rs` takes it from the contract.

use crate::proto;

/// The request of one of the service's calls.
pub trait Call: prost::Message + Clone + 'static {
    /// One message of its answer.
    type Response: prost::Message + Default + 'static;
    #[doc(hidden)]
    const PATH: &str;
    /// True for a call of gRPC itself, such as a health check, which any revision answers rightly.
    #[doc(hidden)]
    const IS_STANDARD: bool = false;

    /// Names the dictionary by its pin, so that later tries get the same words.
    #[doc(hidden)]
    fn pin(&mut self, _pin: &str) {}
}

/// A call with one answer.
pub trait UnaryCall: Call {}

/// A call whose answer is a stream.
pub trait StreamingCall: Call {}

include!(concat!(env!("OUT_DIR"), "/calls.rs"));
