//! The messages and client generated from `wordladder.v1`.
//!
//! Fields may be added, so build messages with `..Default::default()`.

#![allow(missing_docs)]

tonic::include_proto!("wordladder.v1");

/// The response header in which a stream names its dictionary, as "name@fingerprint".
pub const DICTIONARY_HEADER: &str = "wordladder-dictionary";
/// The response header in which a stream of ladders or nodes gives its [`Outcome`].
pub const OUTCOME_HEADER: &str = "wordladder-outcome";
