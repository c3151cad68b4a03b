//! A graph is a set of words and a set of moves. Rules are a view of it.

mod adjacency;
mod group_scans;
mod min_gain;
mod near;
mod ruled;
mod rules;
mod word_graph;

pub(super) use adjacency::Adjacency;
pub(super) use group_scans::GroupScans;
pub(super) use min_gain::MinGain;
pub(super) use ruled::{Anchor, Direction, Filter, RuledGraph};
pub use rules::Rules;
pub(crate) use word_graph::GraphKey;
pub(super) use word_graph::{Lengths, SetsByLength, WordGraph};
