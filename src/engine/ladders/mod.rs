//! The shortest ladders between two words: their parent DAG, and the ways to read it.

mod batch;
mod best;
mod count;
mod cursor;
mod dag;
mod linking;
mod one_to_many;
mod permutation;
mod shortest;
mod shuffle;
mod unrank;

pub use batch::Batch;
pub(super) use batch::PairList;
pub use best::BestLadder;
pub(crate) use count::decimal;
pub use cursor::{Cursor, Ladder};
pub use dag::Ladders;
pub use shortest::{Answer, Measure};
pub(super) use shortest::{ladders, length};
pub use shuffle::Shuffled;
