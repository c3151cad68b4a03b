//! The messages and client generated from `wordladder.v1`.
//!
//! Fields may be added, so build messages with `..Default::default()`.

#![allow(missing_docs)]

tonic::include_proto!("wordladder.v1");

/// The response header in which a stream names its dictionary, as "name@fingerprint".
pub const DICTIONARY_HEADER: &str = "wordladder-dictionary";
/// The response header in which a stream of ladders or nodes gives its [`Outcome`].
pub const OUTCOME_HEADER: &str = "wordladder-outcome";
/// The response header that gives the server's [`REVISION`].
pub const REVISION_HEADER: &str = "wordladder-revision";
/// A server of this revision or a later one refuses a field that it does not know. So a client can
/// trust its answers, and the number need not rise when the contract gains a field.
pub const REVISION: u16 = 4;
/// The domain of every error's `google.rpc.ErrorInfo`.
pub const ERROR_DOMAIN: &str = "wordladder.v1";
