//! Shortest paths in a graph whose words are numbers.
//!
//! Every search here is breadth-first. It asks the graph only for the words that are one step from
//! a layer, and works in [`Scratch`] space that outlives it, so it costs what it touches.

mod bfs;
pub(super) mod bidirectional;
pub(super) mod bit_parallel;
mod components;
mod diameter;
mod distances;
mod frontier;
mod layers;
mod scratch;

pub(super) use bfs::Bfs;
pub(super) use components::Components;
pub(super) use diameter::Diameter;
pub use distances::{WordDistance, WordsByDistance};
pub(super) use layers::{Layers, Tracer};
pub(super) use scratch::{PooledScratch, Scratch, ScratchPool};
