//! The messages and client generated from `wordladder.v1`.
//!
//! Fields may be added, so build messages with `..Default::default()`.

#![allow(missing_docs)]

tonic::include_proto!("wordladder.v1");

/// The response header in which a stream names its dictionary, as "name@fingerprint".
pub const DICTIONARY_HEADER: &str = "wordladder-dictionary";
/// The response header in which a stream of ladders or nodes gives its [`Outcome`].
pub const OUTCOME_HEADER: &str = "wordladder-outcome";
/// The response header that gives the server's [`REVISION`]. Absent means 1.
pub const REVISION_HEADER: &str = "wordladder-revision";

include!(concat!(env!("OUT_DIR"), "/revisions.rs"));

/// prost derives neither trait for a message with a float. A server never sends NaN, and equal
/// scores can differ in their bits, so the hash takes other fields only.
macro_rules! eq_and_hash {
    ($($message:ty: $($field:ident),+;)+) => {$(
        impl Eq for $message {}

        impl std::hash::Hash for $message {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                $(self.$field.hash(state);)+
            }
        }
    )+};
}

eq_and_hash! {
    WordDistance: word, steps;
    ladder_graph_response::Node: word, layer, parents, count;
    list_dictionaries_response::Dictionary: name, fingerprint;
}
