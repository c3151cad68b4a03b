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
/// The revision of this contract. A server ignores request fields that are newer than it is.
pub const REVISION: u16 = 2;

// prost derives neither for a message with a float. A server never sends NaN, and equal scores
// can differ in their bits, so the hash leaves the score out.

impl Eq for WordDistance {}

impl std::hash::Hash for WordDistance {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.word, self.steps).hash(state);
    }
}

impl Eq for ladder_graph_response::Node {}

impl std::hash::Hash for ladder_graph_response::Node {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.word, self.layer, &self.parents, &self.count).hash(state);
    }
}
