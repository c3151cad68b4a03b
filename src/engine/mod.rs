//! The engine. It is synchronous and knows nothing of sockets, messages or files.
//!
//! Imports run one way: `solver`, `dictionary`, `graph_cache`, `survey`, `game`, `ladders`,
//! `search`, `graph`, `moves`, `words`.

mod dictionary;
mod game;
mod graph;
mod graph_cache;
mod id_lists;
mod ladders;
mod meter;
mod mix;
mod moves;
mod parallel;
mod search;
mod solver;
mod survey;
pub(crate) mod words;

pub use dictionary::{Dictionary, DictionaryBuilder};
pub use game::{Fault, FaultReason, Puzzle, Puzzles, Verdict};
pub use graph::Rules;
pub use ladders::{
    Answer, Batch, BestLadder, Blocks, Cursor, Ladder, LadderGraph, Ladders, Measure, OwnedLadders,
    Shuffled, WordNode,
};
pub use meter::CancelToken;
pub use search::{WordDistance, WordsByDistance};
pub use solver::{PuzzleSpec, QueryError, QuestionError, QuestionErrorKind, Shape, Solver};
pub use survey::Survey;
pub use words::{Folding, FoldingError, FoldingSpec, WordError};

pub(crate) use graph::GraphKey;
pub(crate) use ladders::{Rows, decimal};
pub(crate) use meter::{CORES, Halt, Meter, SharedWork, Unmetered, WorkHandle};
pub(crate) use search::SearchIndex;
pub(crate) use solver::{WordSource, at_least};
pub(crate) use words::{StringList, excerpt};
