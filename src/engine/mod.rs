//! The solver. It is synchronous and knows nothing of sockets, messages or files.
//!
//! A query travels one way: `word` normalises its ends, a `dictionary` gives the `shelf`
//! of that word length, a `board` lays the rules over the shelf's `graph`, `search` finds
//! the layers, `dag` links them, and `count` and `cursor` read the result.

mod board;
mod count;
mod cursor;
mod dag;
mod dictionary;
mod graph;
mod meter;
mod packed;
mod play;
mod puzzles;
mod query;
mod search;
mod shelf;
mod sweep;
mod table;
mod wave;
mod wildcard;
pub(crate) mod word;

pub use cursor::{Cursor, Ladder};
pub use dag::Ladders;
pub use dictionary::Dictionary;
pub use query::QueryError;
pub use word::WordError;

pub(crate) use board::{Board, Rules};
pub(crate) use dictionary::DictionaryBuilder;
#[cfg(test)]
pub(crate) use meter::Unmetered;
pub(crate) use meter::{Halt, Meter};
pub(crate) use packed::Packed;
pub(crate) use play::Fault;
pub(crate) use puzzles::{PuzzleSpec, Puzzles};
pub(crate) use query::Answer;
pub(crate) use shelf::Shelf;
pub(crate) use sweep::Rings;

/// A word's rank, by code point, among the words of its length.
type WordId = u32;
