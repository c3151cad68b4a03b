//! The engine. It is synchronous and knows nothing of sockets, messages or files.
//!
//! Imports run one way: `solver`, `dictionary`, `graph_cache`, `survey`, `landscape`, `game`,
//! `ladders`, `index`, `search`, `graph`, `moves`, `words`.

mod dictionary;
mod game;
mod graph;
mod graph_cache;
mod id_lists;
mod index;
mod ladders;
mod landscape;
mod meter;
mod mix;
mod moves;
mod parallel;
mod search;
mod shared_work;
mod solver;
mod survey;
pub(crate) mod words;

pub use dictionary::{Dictionary, DictionaryBuilder};
pub use game::{Fault, FaultReason, Puzzle, Puzzles, Verdict};
pub use graph::Rules;
pub use ladders::{
    Answer, Batch, BestLadder, Blocks, Cursor, Ladder, LadderGraph, Ladders, Listing, Measure,
    OwnedLadders, Sample, Shuffled, WordNode,
};
pub use landscape::{Choice, Climb, LikelyLadder, LikelyLadders, Peak, Peaks, Visit, Visits};
pub use meter::CancelToken;
#[cfg(all(test, feature = "wordfile"))]
pub(crate) use meter::Gauge;
pub use search::{WordDistance, WordsByDistance};
pub use solver::{
    ClimbSpec, Familiarity, Input, Neighbors, PuzzleSpec, QuestionError, QuestionErrorKind, Shape,
    Solver,
};
pub use survey::Survey;
pub use words::{Folding, FoldingError, FoldingSpec, WordError};

pub(crate) use graph::GraphKey;
pub(crate) use index::SearchIndex;
pub(crate) use ladders::{NodeWords, RowWriter, decimal};
pub(crate) use meter::{CORES, Halt, Meter, Unmetered};
pub(crate) use shared_work::{Host, SharedWork, WorkHandle};
pub(crate) use solver::{WordSource, at_least};
pub(crate) use words::{Census, StringList, excerpt};
