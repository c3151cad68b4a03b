//! The engine. It is synchronous and knows nothing of sockets, messages or files.
//!
//! Imports run one way: `solver`, `dictionary`, `lazy_index`, `game`, `ladders`, `search`, `graph`, `words`.

mod dictionary;
mod game;
mod graph;
mod ladders;
mod lazy_index;
mod meter;
mod mix;
mod search;
mod solver;
pub(crate) mod words;

pub use dictionary::{Dictionary, DictionaryBuilder};
pub use game::{Fault, FaultReason, Puzzle, Puzzles, Verdict};
pub use graph::Rules;
pub use ladders::{Answer, Batch, BestLadder, Cursor, Ladder, Ladders, Measure, Shuffled};
pub use search::{WordDistance, WordsByDistance};
pub use solver::{PuzzleSpec, QueryError, QuestionError, QuestionErrorKind, Solver};
pub use words::WordError;

pub(crate) use ladders::decimal;
pub(crate) use meter::{Halt, Meter, SharedWork, Unmetered};
pub(crate) use search::SearchIndex;
pub(crate) use solver::{WordSource, at_least};
pub(crate) use words::{Folding, FoldingSpec, StringList, excerpt};
