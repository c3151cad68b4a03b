//! Which words are one move apart, and the rules as a view of that graph.

mod adjacency;
mod drops;
mod id_lists;
mod near;
mod ruled;
mod rules;
mod wildcard;
mod word_graph;

pub(super) use adjacency::Adjacency;
pub(super) use id_lists::IdLists;
pub(super) use ruled::{Anchor, Direction, Filter, GroupScans, RuledGraph};
pub use rules::Rules;
pub(super) use word_graph::{Lengths, SetsByLength, WordGraph};
